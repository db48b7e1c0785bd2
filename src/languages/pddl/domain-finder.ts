import { ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source } from "../../kernel/source.js";
import { readDefinition, spanOf } from "./expressions.js";

/** Finds a problem's domain: among those that it has been shown, or else beside the problem's file. */
export class DomainFinder {
  /** By their files' names, the latest last. */
  private readonly known = new Map<string, Source>();

  constructor(private readonly files: Files | undefined) {}

  /** It does nothing with a problem, and throws for a file that is neither. */
  note(source: Source): void {
    if (readDefinition(source).kind !== "domain") return;
    this.known.delete(source.name);
    this.known.set(source.name, source);
  }

  /** Throws if there is none. */
  domainFor(problem: Source): Source {
    const { name, sections } = readDefinition(problem);
    const wanted = sections.find(({ items }) => items[0]?.name === ":domain")?.items[1];
    const stem = problem.name.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
    const isWanted = (each: Source | undefined): each is Source => {
      try {
        const found = each && readDefinition(each);
        return found?.kind === "domain" && (!wanted || found.name.name === wanted.name);
      } catch (error) {
        // It may be the domain, and its mistake is then the one to report.
        if (error instanceof ProgramError) return true;
        throw error;
      }
    };
    const known = [...this.known.values()].filter(isWanted);
    if (known.length > 0) return known.find((each) => each.name.includes(stem)) ?? known.at(-1)!;
    const stems = [`${stem}-domain`, `domain-${stem}`, `domain_${stem}`, "domain"];
    if (/^[\w-]+$/.test(wanted?.name ?? "")) stems.push(wanted!.name!, `${wanted!.name}-domain`);
    for (const each of stems) {
      const source = this.files?.read(`${each}.pddl`, problem);
      if (source?.name !== problem.name && isWanted(source)) return source;
    }
    throw new MissingDomain(`the domain ${wanted?.name ?? "of this problem"} is not to be found`, {
      span: spanOf(wanted ?? name),
      fix: "Give its file before this one, or keep it beside this one as domain.pddl.",
    });
  }
}

export class MissingDomain extends ProgramError {}
