/* Inference and acting told in the first person, as Kumar and Shapiro's agent tells them. */
import type { Agent } from "../agent/agent.js";
import { addIfNew } from "../kernel/sets.js";
import type { TraceEvent } from "../kernel/trace.js";
import { isConnective, isInternal, NONDERIVABLE } from "../logic/formula.js";
import { atomOf, isNegative } from "../logic/literal.js";
import { isGround, type Structure } from "../logic/term.js";
import { EFFECT, IFDO, PRECONDITION } from "../reasoning/transformers.js";
import { listed } from "./wording/utterance.js";
import { isTransformer, sentence, Wording } from "./wording/wording.js";

export const INFERENCE_KINDS = ["wonder", "recall", "belief-added"] as const;
export const ACTING_KINDS = ["act", "look"] as const;

type Narrated = TraceEvent<(typeof INFERENCE_KINDS | typeof ACTING_KINDS)[number]>;

/** Narrates one command or sentence. It does not repeat itself until the agent has changed the world. */
export class Narrator {
  private readonly said = new Set<string>();
  /** Set once an act's effects are believed. The inference that follows is not worth telling of. */
  private isTidying = false;
  private isLooking = false;

  constructor(private readonly agent: Agent) {}

  /** The sentences that tell of an event. There are none if it is no news. */
  tell(event: Narrated): string[] {
    if (event.agent !== this.agent.name) return [];
    const wording = Wording.of(this.agent);
    return this.clauses(event, wording).map(sentence);
  }

  private clauses(event: Narrated, wording: Wording): string[] {
    switch (event.kind) {
      case "wonder":
        return this.isTidying ? [] : this.wondering(event.goal, wording);
      case "recall":
        if (this.isTidying || isInternal(event.literal) || isTransformer(event.literal)) return [];
        return [
          ...this.wondering(event.literal, wording),
          ...this.once(`I know ${wording.clause(event.literal)}`),
        ];
      case "belief-added":
        return isInternal(event.literal) ? [] : this.learning(event, wording);
      case "look":
        this.isLooking = true;
        return [
          `to find out ${wording.sought(event.sought)}, I must ${event.isAct ? wording.act(event.means) : "look"}`,
        ];
      case "act":
        this.isTidying = false;
        return [this.acting(event, wording)];
    }
  }

  private wondering(goal: Structure, wording: Wording): string[] {
    const [act] = goal.args;
    if (isInternal(goal) || goal.functor === NONDERIVABLE) return [];
    if (goal.functor === PRECONDITION && isGround(act!))
      return this.once(`I wonder if the act ${wording.act(act!)} has any preconditions`);
    return isTransformer(atomOf(goal)) && !goal.ground
      ? []
      : this.once(`I wonder if ${wording.clause(atomOf(goal), "anything")}`);
  }

  private learning({ literal, support }: TraceEvent<"belief-added">, wording: Wording): string[] {
    const clause = wording.clause(literal);
    this.once(`I know ${clause}`);
    if (support.kind === "perceived") return [`sensory-add: ${sentence(clause).slice(0, -1)}`];
    if (support.kind !== "derived") {
      this.isTidying = this.agent.executive.current !== undefined;
      return this.isTidying ? [`I now believe ${clause}`] : [];
    }
    // An effect is told when it comes about.
    if (literal.functor === EFFECT || (literal.functor === IFDO && support.premises.length === 1))
      return [];
    const premises = support.premises
      .map((each) => each.literal)
      .filter((each) => !isInternal(each));
    const isRule = (each: Structure): number => Number(isConnective(each) && !isNegative(each));
    const reasons = premises
      .sort((one, other) => isRule(one) - isRule(other))
      .map((each) => wording.clause(each));
    return [
      reasons.length > 0
        ? `since ${reasons.join(" and ")}, I infer ${clause}`
        : `I infer ${clause}`,
    ];
  }

  private acting({ act, stage, terms }: TraceEvent<"act">, wording: Wording): string {
    const name = wording.act(act);
    const conditions = (): string => listed(terms.map((each) => wording.clause(each)));
    switch (stage) {
      case "intended":
        return `I intend to do the act ${name}`;
      case "preconditions":
        return `the act ${name} has the following precondition${terms.length > 1 ? "s" : ""}: ${conditions()}`;
      case "satisfied":
        return terms.length > 1 ? "they are satisfied" : "it is satisfied";
      case "unsatisfied":
        return `I must first achieve that ${conditions()}`;
      case "plan":
        return `my plan to ${name} is to ${wording.act(terms[0]!)}`;
      case "doing":
        if (!this.isLooking) this.said.clear();
        this.isLooking = false;
        return `now doing: ${sentence(name).slice(0, -1)}`;
    }
  }

  private once(line: string): string[] {
    return addIfNew(this.said, line) ? [line] : [];
  }
}
