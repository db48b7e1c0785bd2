/* Having a query look again for what was found too long ago, before it trusts any of that. */
import { bare } from "../logic/annotations.js";
import { type BuiltIn, builtIn, type Goal, match, type Scope } from "../logic/goal.js";
import type { TermSet } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import { renumbered } from "../logic/variables.js";
import type { Executive } from "./configuration.js";
import type { Findings, Standard } from "./findings.js";
import { curiousQuestion, exhausting } from "./prior-looks.js";

/**
 * Where a literal's answers or their premises are stale: a goal that runs through all such beliefs, and so does their
 * looks. `refreshed` has the goals for which the query has done that already, and gains these.
 */
export function refreshing(
  literal: Structure,
  { bindings, base }: Scope,
  executive: Executive,
  standard: Standard,
  refreshed: TermSet,
): Goal | undefined {
  const findings = executive.findings as Findings;
  const goal = renumbered(bare(bindings.instance(literal, base)));
  const doubtful = findings.stale(goal, standard).length > 0 ? [goal] : [];
  if (executive.mind.reasonsAbout(goal)) {
    const answers = curiousQuestion([goal], executive).answers();
    doubtful.push(
      ...findings.staleBehind(
        answers.map((each) => each.literal),
        standard,
      ),
    );
  }
  const steps = doubtful
    .filter((each) => refreshed.add(each))
    .flatMap((each) => [
      exhausting([match(bindings.adopt(each))], 0),
      builtIn(new Disposal(findings, each, standard)),
    ]);
  return steps.length > 0 ? steps : undefined;
}

/** Once the looks are done: drops the stale answers that none of them was for. */
export class Disposal implements BuiltIn {
  constructor(
    private readonly findings: Findings,
    private readonly goal: Structure,
    private readonly standard: Standard,
  ) {}

  holds(): boolean {
    for (const each of this.findings.stale(this.goal, this.standard)) this.findings.discard(each);
    return true;
  }
}
