/* The kinds of step that change goals and beliefs, or act. Each takes what it acts on as an expression. */
import type { Place } from "../beliefs/relation.js";
import type { Alarm, Timer } from "../kernel/clock.js";
import { isThenable } from "../kernel/thenable.js";
import { annotation, bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { among, type Goal } from "../logic/goal.js";
import { atomOf, isNegative, NEGATION } from "../logic/literal.js";
import {
  type Annotations,
  type Functor,
  isGround,
  isVariable,
  Structure,
  type Term,
  type Variable,
} from "../logic/term.js";
import { anonymous, renumbered, slotCount } from "../logic/variables.js";
import { solve } from "../reasoning/solve.js";
import { inquire } from "./asking.js";
import { addBelief, removeBelief } from "./belief-update.js";
import {
  type Activity,
  type Awaited,
  type Effect,
  Event,
  type Executive,
  type Frame,
  type GoalObserver,
  type Perform,
  Wait,
} from "./configuration.js";
import { endGoals } from "./goal-control.js";
import { candidatesFrom } from "./options.js";
import { clearAction } from "./prohibitions/door.js";
import { Failure, type StepResult } from "./step-result.js";

/** A literal worked out in a frame, or why there is none. For goals and beliefs, it has a source. */
export type LiteralExpression = (frame: Frame) => Structure | Failure;

/** An event worked out in a frame, or why there is none. Its `outputs` are the frame's slots. */
export type GoalExpression = (frame: Frame) => Event | Failure;

export function goalEvent(kind: Event["kind"], literal: Structure): Event {
  if (literal.ground) return new Event(kind, literal, 0);
  const outputs: number[] = [];
  const event = new Event(kind, renumbered(literal, outputs), outputs.length);
  event.outputs = outputs;
  return event;
}

/** Shared, since a goal with one result is the commonest kind. */
const LONE_OUTPUTS: readonly (readonly number[])[] = Array.from({ length: 16 }, (_, slot) => [
  slot,
]);

/** The same, from arguments that it may change. It is quick where at most one is an unbound variable. */
export function goalEventFrom(functor: Functor, args: Term[], annotations: Annotations): Event {
  let open = -1;
  for (let i = 0; i < args.length; i++) {
    const argument = args[i]!;
    if (isGround(argument)) continue;
    if (open >= 0 || !isVariable(argument))
      return goalEvent("+!", new Structure(functor, args, annotations));
    open = i;
  }
  const event = new Event(
    "+!",
    new Structure(functor, args, annotations, open < 0),
    open < 0 ? 0 : 1,
  );
  if (open < 0) return event;
  const { slot } = args[open] as Variable;
  event.outputs = LONE_OUTPUTS[slot] ?? [slot];
  args[open] = anonymous(0);
  return event;
}

/** `!g` waits for the goal; `!!g` starts it as an intention of its own. */
export function achieve(goal: GoalExpression, focus: "same" | "new"): Perform {
  const waits = focus === "same";
  return (frame, executive) => {
    const event = goal(frame);
    if (!(event instanceof Event)) return event;
    if (event.literal.annotations!.items.length > 1) setDeadline(executive, event);
    if (waits) {
      event.caller = frame;
      executive.post(event, executive.current);
      return "left";
    }
    event.outputs = undefined;
    executive.post(event.note({ span: frame.step!.span }));
    return "next";
  };
}

/** A goal annotated `hard_deadline(ms)` fails if it is not over by then. */
function setDeadline(executive: Executive, event: Event): void {
  const milliseconds = annotation(event.literal, "hard_deadline");
  if (typeof milliseconds !== "number") return;
  event.note({ observer: new Deadline(executive, milliseconds) });
}

export class Deadline implements GoalObserver, Alarm {
  readonly isSilent = true;
  private readonly timer: Timer;

  constructor(
    private readonly executive: Executive,
    private readonly milliseconds: number,
  ) {
    this.timer = executive.mind.surroundings.clock.after(milliseconds, this);
  }

  ring(): void {
    const { executive, milliseconds } = this;
    const failure = new Failure(
      "deadline_reached",
      `its deadline of ${milliseconds} ms was reached`,
    );
    endGoals(executive, (each) => each.isGoal && each.details?.observer === this, failure);
    executive.mind.wake();
  }

  ended(): void {
    this.timer.alarm = undefined;
  }
}

/** `?formula`. A literal that is not believed becomes a goal, if there are plans for that. */
export function test(
  formula: Goal,
  literal: LiteralExpression | undefined,
  written: Term,
): Perform {
  return (frame, executive) => {
    const findings = frame.pause?.curiosity.findings;
    const holds = inquire(formula, frame, executive);
    if (holds !== false) return holds === true ? "next" : holds;
    const goal = literal?.(frame);
    // As with any test goal, a plan may answer by binding the variables alone.
    if (
      goal instanceof Structure &&
      findings?.length &&
      solve(among(bare(goal), findings), frame, executive.mind.surroundings)
    )
      return "next";
    if (goal instanceof Structure && candidatesFrom(executive, frame, "+?", goal).length > 0) {
      executive.post(Object.assign(goalEvent("+?", goal), { caller: frame }), executive.current);
      return "left";
    }
    return new Failure(
      "test_goal_failed",
      `${executive.conduct.print(frame.resolve(written, 0, true))} is not believed`,
    );
  };
}

export function add(belief: LiteralExpression, place: Place, focus: "same" | "new"): Perform {
  return (frame, executive) => {
    const literal = belief(frame);
    if (!(literal instanceof Structure)) return literal;
    return raise(
      executive,
      frame,
      addBelief(executive.mind.beliefs, literal, frame.step!.span, place),
      focus,
    );
  };
}

export function remove(belief: LiteralExpression, focus: "same" | "new"): Perform {
  return (frame, executive) => {
    const pattern = belief(frame);
    if (!(pattern instanceof Structure)) return pattern;
    return raise(executive, frame, removeBelief(executive.mind.beliefs, pattern, frame), focus);
  };
}

/** `-+b`: removes the first belief of the same predicate and annotations, then adds this one. */
export function replace(belief: LiteralExpression): Perform {
  let pattern: Structure | undefined;
  return (frame, executive) => {
    const { beliefs } = executive.mind;
    const literal = belief(frame);
    if (!(literal instanceof Structure)) return literal;
    if (
      pattern?.annotations !== literal.annotations ||
      atomOf(pattern!).functor !== atomOf(literal).functor
    )
      pattern = anyLike(literal);
    const removal = removeBelief(beliefs, pattern!, new Bindings(slotCount(pattern!)));
    if (removal) executive.post(removal);
    return raise(executive, frame, addBelief(beliefs, literal, frame.step!.span), "same");
  };
}

function anyLike(literal: Structure): Structure {
  const { functor } = atomOf(literal);
  const first = slotCount(literal);
  const args = Array.from({ length: functor.arity }, (_, i) => anonymous(first + i));
  if (!isNegative(literal)) return new Structure(functor, args, literal.annotations);
  return new Structure(NEGATION, [new Structure(functor, args)], literal.annotations);
}

function raise(
  executive: Executive,
  frame: Frame,
  event: Event | undefined,
  focus: "same" | "new",
): StepResult {
  if (!event) return "next";
  if (focus === "new" || !executive.conduct.sameFocus) {
    executive.post(event);
    return "next";
  }
  event.caller = frame;
  executive.post(event, executive.current);
  return "left";
}

/** An outside action. By default it is the environment that does it. */
export function act(action: LiteralExpression, actuator?: Actuator): Perform {
  return (frame, executive) => {
    const intention = executive.current!;
    if (intention.activity) return advance(executive);
    const literal = frame.departure?.action ?? action(frame);
    if (!(literal instanceof Structure)) return literal;
    return (
      clearAction(literal, frame, executive) ??
      startAction(executive, new Wait(executive, intention, literal, true), actuator ?? ENVIRONMENT)
    );
  };
}

/** The step whose form is the very action to do. */
export const actAsWritten: Perform = act((frame) => frame.step!.form as Structure);

/**
 * Whatever does an outside action. It is kept while the action is pending, so that a restored society can
 * ask it again; so it must be an instance of a declared class, or a declared constant.
 */
export interface Actuator {
  /** The action is the wait's `reason`. */
  start(wait: Wait): Effect;
}

export const ENVIRONMENT: Actuator = {
  start: (wait) => wait.executive.mind.act(wait.reason as Structure, wait),
};

/** Even a result that is known at once is taken in the next cycle, after the agent has perceived. */
export function startAction(
  executive: Executive,
  wait: Wait,
  actuator: Actuator,
  effect = actuator.start(wait),
): StepResult {
  // The action may have removed its own agent.
  if (!wait.intention.top) {
    wait.cancel();
    return "left";
  }
  if (typeof effect === "object" && "advance" in effect) {
    wait.intention.activity = effect;
    return advance(executive);
  }
  executive.waits.begin(wait);
  awaitResult(wait, actuator, effect);
  return "left";
}

/** Ends an action's wait with its result, now or when that comes. */
export function awaitResult(
  wait: Wait,
  actuator: Actuator,
  effect: Exclude<Effect, Activity>,
): void {
  const end = (result: true | Failure | "pending"): void => {
    // What was awaited is over, so a restored run must not ask for it again.
    if (result === "pending") wait.awaited = undefined;
    else wait.end(result === true ? undefined : result);
  };
  if (effect === "pending") return;
  if (!isThenable(effect)) return end(effect);
  const release = wait.executive.mind.surroundings.awaitOutside(effect.then(end));
  wait.awaited = new PendingAction(wait, actuator, release);
}

/** An outside action whose promise has not settled. */
export class PendingAction implements Awaited {
  constructor(
    private readonly wait: Wait,
    private readonly actuator: Actuator,
    /** Stops the run from waiting for the promise. */
    private readonly release: () => void,
  ) {}

  abandon(): void {
    this.release();
  }

  /** A promise cannot be saved, so a restored society asks for the action again. */
  repeat(): void {
    const { wait, actuator } = this;
    if (wait.intention.wait !== wait || wait.ending) return;
    wait.isRepeat = true;
    awaitResult(wait, actuator, actuator.start(wait) as Exclude<Effect, Activity>);
  }
}

export function advance({ current }: Executive): StepResult {
  const status = current!.activity!.advance();
  if (status === "running") return "jumped";
  current!.activity = undefined;
  return status === "succeeded" ? "next" : new Failure("action_failed", "");
}
