import type { BeliefStore } from "../beliefs/store.js";
import type { Clock } from "../kernel/clock.js";
import type { Limits } from "../kernel/limits.js";
import type { Random } from "../kernel/random.js";
import type { Span } from "../kernel/source.js";
import type { Trace } from "../kernel/trace.js";
import type { Structure, Term } from "../logic/term.js";
import type { Implication } from "../reasoning/implication.js";
import type { Reasoner } from "../reasoning/reasoner.js";
import type { Entrenchment } from "../reasoning/revision.js";
import { type Event } from "./event.js";
import type { Frame } from "./frame.js";
import type { Activity } from "./intention.js";
import type { PlanLibrary } from "./plan-library.js";
import type { Failure, Step } from "./plan.js";
import type { Wait } from "./waiting.js";

/** An action's result: at once, over several steps, or when something outside has answered. */
export type Effect = true | Failure | Activity | PromiseLike<true | Failure>;

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
}

/** What an executive needs of the agent whose intentions it runs. */
export interface Mind {
  readonly name: string;
  readonly beliefs: BeliefStore;
  readonly reasoner: Reasoner;
  /** The rules whose conclusions it keeps stored, and up to date between steps. */
  readonly implications: readonly Implication[];
  readonly surroundings: {
    readonly clock: Clock;
    readonly trace: Trace;
    readonly random: Random;
    readonly limits: Limits;
    /** Keeps the run alive until the promise settles or the returned function is called. */
    awaitOutside(work: PromiseLike<unknown>): () => void;
  };
  /** The trace event on whose account the agent is acting. */
  cause: number | undefined;
  /** Whether it has rules or policies that could bear on literals of this predicate. */
  reasonsAbout(literal: Structure): boolean;
  /** Starts an action in the environment. The wait is what to ask for its abort signal. */
  act(action: Structure, wait: Wait): Effect;
  /** Something has happened between cycles. */
  wake(): void;
}

/** What an agent needs in order to perform acts that are terms. */
export interface Repertoire {
  readonly print: (term: Term) => string;
  readonly order: Entrenchment;
  /** Whether there is an environment to try an act that the agent has no other way to do. */
  isForEnvironment(act: Structure): boolean;
  /** What does the act, if it is primitive. */
  primitiveFor(act: Structure): ((wait: Wait) => Effect) | undefined;
  /** The goal of performing an act. */
  goalFor(act: Structure, span: Span | undefined): Event;
  /** The steps that plan a way to a goal from the acts' preconditions and effects, and follow it. */
  planning(goal: Term, span: Span | undefined, next: Step | undefined): Step;
  /** Deals with the reasoner's conflict. The agent does nothing else until it has. */
  revise(): void;
}

/** Where languages, and the options of their agents, differ. */
export interface Conduct {
  readonly print: (term: Term) => string;
  /** The annotations that tell a failure plan what went wrong. */
  readonly describe: (failure: Failure, code: Term, span: Span | undefined) => readonly Term[];
  /** Whether a plan for the agent's own change of belief runs within the intention that made it. */
  readonly sameFocus: boolean;
  /** Whether a goal that ends a plan for the same predicate replaces that plan's frame. */
  readonly tailCalls: boolean;
  /** Whether a change of belief that no plan deals with is tried again when beliefs change. */
  readonly requeues: boolean;
  readonly repertoire?: Repertoire | undefined;
  /** Plans that are tried after the agent's own. */
  readonly defaults?: ((literal: Structure) => PlanLibrary | undefined) | undefined;
  /** Chooses among all applicable plan instances. Without it, the first is taken. */
  readonly selectOption?: ((options: readonly Frame[]) => Frame | undefined) | undefined;
}

export const withoutAnnotations: Conduct["describe"] = () => [];

export function plainConduct(print: Conduct["print"]): Conduct {
  return {
    print,
    describe: withoutAnnotations,
    sameFocus: true,
    tailCalls: true,
    requeues: false,
    repertoire: undefined,
    defaults: undefined,
    selectOption: undefined,
  };
}
