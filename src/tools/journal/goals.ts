/* The goals that a host has given a stored society. Each has an id, by which a later process can learn what came of it. */
import type { Agent } from "../../agent/agent.js";
import type { GoalEnd, GoalObserver } from "../../intentions/configuration.js";
import type { Failure } from "../../intentions/step-result.js";
import { constants, type RecordType, state } from "../../kernel/record-types.js";
import { type Outcome, outcomeOf } from "../../library/goals.js";
import type { Structure, Term } from "../../logic/term.js";
import type { Participant } from "../../society/society.js";
import { decode, encode } from "../replay/tape.js";

/** A goal, as a store lists it. */
export interface GoalRecord {
  readonly id: string;
  readonly agent: string;
  /** As AgentSpeak writes it. */
  readonly goal: string;
  /** Undefined while it is being pursued. */
  readonly outcome: Outcome | undefined;
  /** When it came to its outcome, in ISO 8601. A store from before version 0.5 does not say. */
  readonly ended?: string;
}

export class StoredGoal implements GoalObserver {
  constructor(
    private readonly goals: Goals,
    readonly id: string,
    readonly agent: Agent,
    private readonly goal: Term,
    /** Undefined for a question, whose end is of use only to the process that asked. */
    readonly text: string | undefined,
  ) {}

  get record(): GoalRecord {
    return { id: this.id, agent: this.agent.name, goal: this.text ?? "", outcome: undefined };
  }

  ended(end: GoalEnd, instance: Structure | undefined, failure: Failure | undefined): void {
    const { goals } = this;
    if (goals.pending.get(this.id) !== this) return;
    goals.pending.delete(this.id);
    goals.onEnd?.(this, outcomeOf(this.goal, end, instance, failure));
  }
}

export class Goals implements Participant<Map<string, StoredGoal>> {
  pending = new Map<string, StoredGoal>();
  /** A replay has none, since the outcomes that it comes to are in the store already. */
  onEnd: ((goal: StoredGoal, outcome: Outcome) => void) | undefined = undefined;

  get records(): RecordType[] {
    return [...constants({ "stored goals": this }), state("stored goal", StoredGoal)];
  }

  save(): Map<string, StoredGoal> {
    return this.pending;
  }

  restore(saved: Map<string, StoredGoal>): void {
    this.pending = saved;
  }
}

export function textOfRecord(record: GoalRecord): string {
  return encode(record);
}

export function recordIn(text: string): GoalRecord {
  return decode(text) as GoalRecord;
}
