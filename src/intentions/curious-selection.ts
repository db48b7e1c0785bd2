/*
 * Choosing a plan where a context may need a look. The event then waits in a frame of its own, so that
 * it has an intention to pause in, and its goal can be seen, dropped or ended like any other.
 */
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { holds } from "../reasoning/solve.js";
import type { Look } from "../reasoning/transformers.js";
import { takeUp } from "./adoption.js";
import {
  byTask,
  type Conduct,
  type Event,
  type Executive,
  Frame,
  type Plan,
  plan,
  Step,
  type Task,
} from "./configuration.js";
import { Curiosity } from "./curiosity.js";
import { reportRejection } from "./goal-states.js";
import { isRelevant, lastResort } from "./options.js";
import type { StepResult } from "./step-result.js";

/** With `scope`, only the sub-plans of that plan instance are tried. */
export function curiousOption(
  executive: Executive,
  event: Event,
  scope?: Frame,
): Frame | undefined {
  const selection = new Selection(executive, event, scope);
  const first = selection.next();
  if (first === undefined || first instanceof Frame) return first;
  const { span } = selection.frame!.plan;
  const goOn = new Step(byTask, event.literal, span, undefined);
  selection.pending = first === "unfinished" ? undefined : first;
  const waiting = new Frame(
    plan({
      kind: event.kind,
      trigger: event.literal,
      label: selection.frame!.plan.label,
      body: goOn,
      span,
    }),
    event,
    executive.mind.beliefs,
  );
  waiting.enclosing = scope;
  waiting.task = selection;
  return waiting;
}

export class Selection implements Task {
  /** A look that is needed, and has yet to be started. */
  pending: Look | undefined = undefined;
  readonly curiosity: Curiosity;
  /** The instance whose context is being solved. */
  frame: Frame | undefined = undefined;
  private query: Query | undefined = undefined;
  private probe: Probe | undefined = undefined;
  private hasPaused = false;
  /** The agent's own way of choosing, if it has one, and the applicable instances found for it so far. */
  private readonly choose: Conduct["selectOption"];
  private readonly options: Frame[] = [];
  private readonly candidates: (readonly [Plan, Frame | undefined])[] = [];

  constructor(
    private readonly executive: Executive,
    private readonly event: Event,
    private readonly only: Frame | undefined,
  ) {
    const { kind, literal, intention, details } = event;
    const offer = (plans: readonly Plan[], enclosing?: Frame): void => {
      for (const each of details?.pursuit?.untried(plans) ?? plans)
        this.candidates.push([each, enclosing]);
    };
    this.choose = only ? undefined : executive.conduct.selectOption;
    if (only) {
      offer(only.plan.subPlans!.dispatch(kind, literal), only);
    } else {
      for (let scope = intention?.top?.scope; scope; scope = scope.enclosing)
        offer(scope.plan.subPlans!.dispatch(kind, literal), scope);
      offer(executive.plans.dispatch(kind, literal));
      if (!details?.pursuit && !this.choose)
        offer(executive.conduct.defaults?.(literal)?.dispatch(kind, literal) ?? []);
    }
    this.candidates.reverse();
    this.curiosity = new Curiosity(executive, intention?.top);
  }

  advance(frame: Frame): StepResult {
    const { executive, event, only } = this;
    const found = this.pending ?? this.next();
    this.pending = undefined;
    if (found === "unfinished") return executive.stretchStep();
    if (found && !(found instanceof Frame)) return this.curiosity.pauseFor(found, frame);
    const intention = executive.current!;
    intention.top = frame.below;
    takeUp(executive, event, found ?? (only ? undefined : lastResort(executive, event)), intention);
    return "left";
  }

  /** The chosen instance, or a look to do first, or the end of a slice of work. */
  next(): Frame | Look | "unfinished" | undefined {
    for (let query = this.query ?? this.nextQuery(); query; query = this.nextQuery()) {
      for (let progress = query.advance(); progress !== "exhausted"; progress = query.advance()) {
        if (progress === "unfinished") return progress;
        this.hasPaused ||= progress === "paused";
        if (progress === "paused") return query.look;
        const option = this.frame!.clone();
        if (this.hasPaused && !this.stillHolds(option)) continue;
        if (!this.choose) return option.clone();
        this.options.push(option.clone());
        if (this.executive.conduct.selectors?.weighsEverySolution(option.plan) === false) break;
      }
      if (this.probe && this.options.at(-1)?.plan !== this.frame!.plan)
        reportRejection(this.executive, this.frame!, this.probe);
      // The agent chooses among the plans of the innermost scope in which any applies.
      const isScopeOver = this.candidates.at(-1)?.[1] !== this.frame!.enclosing;
      const chosen = isScopeOver && this.choice();
      if (chosen) return chosen;
    }
    return this.choice();
  }

  /** What held before a look may hold no longer. The plan's rejection is then put down to that, and not to what was looked for. */
  private stillHolds(option: Frame): boolean {
    const probe = this.probe && new Probe(option.plan.context);
    if (holds(probe?.goal ?? option.plan.context, option)) return true;
    this.probe = probe;
    return false;
  }

  private choice(): Frame | undefined {
    return this.options.length > 0
      ? this.choose!(this.options.splice(0), this.executive)
      : undefined;
  }

  private nextQuery(): Query | undefined {
    const { beliefs, surroundings } = this.executive.mind;
    for (let next = this.candidates.pop(); next; next = this.candidates.pop()) {
      const frame = (this.frame = new Frame(next[0], this.event, beliefs));
      this.hasPaused = false;
      this.probe = surroundings.trace.wants["plan-rejected"]
        ? new Probe(frame.plan.context)
        : undefined;
      if (isRelevant(frame, next[1]))
        return (this.query = new Query(this.probe?.goal ?? frame.plan.context, beliefs, frame, 0, {
          limits: surroundings.limits,
          inquirer: this.curiosity,
        }));
    }
    return undefined;
  }
}
