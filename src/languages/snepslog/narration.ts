/* Inference and acting told in the first person, as Kumar and Shapiro's agent tells them. */
import type { TraceEvent } from "../../kernel/trace.js";
import { isInternal } from "../../logic/formula.js";
import { atomOf } from "../../logic/literal.js";
import type { Term } from "../../logic/term.js";

export const INFERENCE_KINDS = ["wonder", "recall", "belief-added"] as const;

export class Narrator {
  private readonly said = new Set<string>();

  constructor(
    private readonly print: (term: Term) => string,
    private readonly isActing: () => boolean,
  ) {}

  /** It does not repeat itself until it has acted, or a new command has begun. */
  forget(): void {
    this.said.clear();
  }

  inference(event: TraceEvent<(typeof INFERENCE_KINDS)[number]>): string[] {
    const { print } = this;
    if (isInternal(event.kind === "wonder" ? event.goal : event.literal)) return [];
    if (event.kind === "wonder") return this.once(`I wonder if ${print(atomOf(event.goal))}`);
    const known = this.once(`I know ${print(event.literal)}`);
    if (event.kind === "recall") return known;
    if (event.support.kind !== "derived")
      return this.isActing() ? [`I now believe ${print(event.literal)}`] : [];
    const premises = event.support.premises.filter(({ literal }) => !isInternal(literal));
    return [
      ...premises.map(({ literal }, at) => `${at === 0 ? "Since" : "and"} ${print(literal)}`),
      `I infer ${print(event.literal)}`,
    ];
  }

  acting({ act, stage, terms }: TraceEvent<"act">): string[] {
    const name = this.print(act);
    const listed = terms.map(this.print).join(" and ");
    if (stage === "doing") this.forget();
    return [
      {
        intended: `I intend to do ${name}`,
        preconditions: `The act ${name} has the precondition${terms.length > 1 ? "s" : ""} ${listed}`,
        satisfied: terms.length > 1 ? "They are satisfied" : "It is satisfied",
        unsatisfied: `I must first achieve ${listed}`,
        plan: `My plan for ${name} is ${listed}`,
        doing: `Now doing: ${name}`,
      }[stage],
    ];
  }

  private once(line: string): string[] {
    return this.said.size < this.said.add(line).size ? [line] : [];
  }
}
