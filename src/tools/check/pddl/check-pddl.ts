import type { Files, Source } from "../../../kernel/source.js";
import { DomainFinder, MissingDomain } from "../../../languages/pddl/domain-finder.js";
import { checkedDomain } from "../../../languages/pddl/domain.js";
import { readDefinition } from "../../../languages/pddl/expressions.js";
import { checkedProblem } from "../../../languages/pddl/problem.js";
import type { Findings } from "../finding.js";

/** Domains and problems, in any order. A problem whose domain is not to be found is checked for its shape alone. */
export function checkPddl(sources: readonly Source[], files: Files, findings: Findings): void {
  const domains = new DomainFinder(files);
  const readable = sources.filter((each) => findings.attempt(() => (domains.note(each), true)));
  for (const source of readable)
    findings.attempt(() => {
      if (readDefinition(source).kind === "domain") return void checkedDomain(source);
      try {
        checkedProblem(source, checkedDomain(domains.domainFor(source)));
      } catch (error) {
        if (!(error instanceof MissingDomain)) throw error;
        findings.adopt({ ...error.diagnostic, severity: "warning" });
      }
    });
}
