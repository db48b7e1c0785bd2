import { type Belief, type Support, UNEXPLAINED } from "../beliefs/belief.js";
import { Projection } from "../beliefs/projection.js";
import { BeliefStore, type BeliefWatcher } from "../beliefs/store.js";
import {
  type Conduct,
  type Effect,
  Event,
  Frame,
  type GoalObserver,
  type Mind,
  plan,
  type PlanLibrary,
  Step,
  type Wait,
} from "../intentions/configuration.js";
import { dropEvent, dropIntention } from "../intentions/goal-control.js";
import { intend } from "../intentions/adoption.js";
import { ReasoningCycle } from "../intentions/reasoning-cycle.js";
import { actAsWritten } from "../intentions/steps.js";
import { MICROSECOND } from "../kernel/clock.js";
import { Queue } from "../kernel/queue.js";
import { sourced } from "../logic/annotations.js";
import { type Annotations, atom, nameTerm, type Structure } from "../logic/term.js";
import { FailedActions } from "../search/failed-actions.js";
import type { Search } from "../search/motivation.js";
import { Engine } from "../reasoning/engine/engine.js";
import { Warnings } from "../reasoning/engine/warnings.js";
import { Implications } from "../reasoning/implications.js";
import { detached, Imagination } from "../reasoning/imagination.js";
import type { Implication } from "../reasoning/implication.js";
import type { Inference } from "../reasoning/projected-inference.js";
import type { Reasoner } from "../reasoning/reasoner.js";
import type { IsOutOfTime } from "../search/pacing.js";
import type { Message } from "./message.js";
import type { Embodiment, Situation, Skill } from "./skills.js";
import { BeliefMaintenance } from "./belief-maintenance.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    "belief-added": { readonly literal: Structure; readonly support: Support };
    "belief-removed": { readonly literal: Structure };
  }
}

declare module "../intentions/configuration.js" {
  interface Selectors {
    /** Undefined if the message that it has taken is refused. */
    takeMessage(mailbox: Queue<Message>): Message | undefined;
  }
}

/** What an agent needs of the society that it lives in. */
export type Surroundings = Mind["surroundings"] & {
  /** How agents look ahead, unless a plan says otherwise. */
  readonly search: Search;
  readonly isOutOfTime: IsOutOfTime;
  act(agent: Agent, action: Structure, wait: Wait): Effect;
  /** Brings the agent's beliefs into line with its percepts. */
  perceive(agent: Agent): void;
  /** Tells the scheduler that the agent has something to do. */
  wake(agent: Agent): void;
};

/** How many messages, events and steps a cycle may take; one of each by default. */
export interface Pace {
  readonly sense: number;
  readonly deliberate: number;
  readonly act: number;
}

/** The plans and settings that a language gives an agent to start from. Many agents may share one definition. */
export interface AgentDefinition {
  readonly plans: PlanLibrary;
  readonly conduct: Conduct;
  /** The front end's own record of the program that this came from, by which that can be replaced. */
  readonly origin?: object | undefined;
  readonly pace?: Pace | undefined;
  /** How many cycles pass from one perception to the next. */
  readonly cyclesPerPerception?: number | undefined;
  readonly skillsOf?: ((agent: Agent) => readonly Skill[]) | undefined;
  readonly receive?: ((agent: Agent, message: Message) => void) | undefined;
}

const USUAL_PACE: Pace = { sense: 1, deliberate: 1, act: 1 };
const NO_IMPLICATIONS: readonly Implication[] = [];
const SLEEPING = atom("jag_sleeping");
const AWAKING = atom("jag_awaking");

/** One mind: the place where its beliefs, its lookahead and its intentions meet. */
export class Agent implements Mind, BeliefWatcher {
  nextInQueue: Agent | undefined = undefined;
  isScheduled = false;
  isAlive = true;
  readonly beliefs = new BeliefStore();
  readonly executive: ReasoningCycle;
  readonly mailbox = new Queue<Message>();
  /** Whether its percepts have changed since it last looked. */
  hasNewPercepts = false;
  /** How many parts of its program have steps left to take before they are wholly loaded. */
  pendingLoads = 0;
  /** The state that lookahead is considering, while it runs. */
  imagined: Projection | undefined = undefined;
  embodiment: Embodiment | undefined = undefined;
  situation: Situation | undefined = undefined;
  /** An environment of the agent's own, in which it acts in place of the society's. */
  environment: Pick<Surroundings, "act"> | undefined = undefined;
  cause: number | undefined = undefined;
  private isAsleep = false;
  private cycles = 0;
  private lazyAttachments: Map<string, object> | undefined = undefined;
  private lazySource: Annotations | undefined = undefined;
  private lazyEngine: Engine | undefined = undefined;
  private lazyWorldRules: Implications | undefined = undefined;
  private lazyMaintenance: BeliefMaintenance | undefined = undefined;
  private lazyFailures: FailedActions | undefined = undefined;

  constructor(
    readonly name: string,
    readonly surroundings: Surroundings,
    public definition: AgentDefinition,
  ) {
    this.executive = new ReasoningCycle(this, definition.plans, definition.conduct);
    this.beliefs.watch(this);
  }

  get source(): Annotations {
    return (this.lazySource ??= sourced(nameTerm(this.name)));
  }

  /** What front ends and tools keep for this agent, each under a name of its own. It is saved with the agent. */
  get attachments(): Map<string, object> {
    return (this.lazyAttachments ??= new Map());
  }

  /** Undefined if nothing is kept under that name. */
  attachment(name: string): object | undefined {
    return this.lazyAttachments?.get(name);
  }

  get engine(): Engine {
    const { limits, trace } = this.surroundings;
    return (this.lazyEngine ??= new Engine(this.beliefs, limits, new Warnings(trace, this.name)));
  }

  /** The rules of the world that it lives in, if any. */
  get worldRules(): Implications {
    return (this.lazyWorldRules ??= new Implications(this.engine, "always"));
  }

  get maintenance(): BeliefMaintenance {
    return (this.lazyMaintenance ??= new BeliefMaintenance(this));
  }

  get reasoner(): Reasoner {
    return this.lazyMaintenance?.reasoner ?? this.maintenance.makeReasoner();
  }

  get implications(): readonly Implication[] {
    return this.lazyMaintenance?.rules?.rules ?? NO_IMPLICATIONS;
  }

  /** The agent's plans that also serve as operators for planning and lookahead. */
  get skills(): readonly Skill[] {
    return this.definition.skillsOf?.(this) ?? [];
  }

  /** The rules and limits by which a search draws the consequences of a change in a projected state. */
  get inference(): Inference {
    const { rules, depthLimit = Infinity, engine } = this.worldRules;
    return { rules, depthLimit, growth: engine.growth };
  }

  get failedActions(): FailedActions {
    return (this.lazyFailures ??= new FailedActions(this.beliefs));
  }

  get isIdle(): boolean {
    return (
      this.executive.isIdle &&
      this.mailbox.first === undefined &&
      !this.hasNewPercepts &&
      (this.lazyMaintenance === undefined || this.lazyMaintenance.isSettled)
    );
  }

  /** One reasoning cycle: sense, deal with an event, and take a step. */
  cycle(): void {
    const { executive } = this;
    const { pace } = this.definition;
    this.surroundings.clock.advance(MICROSECOND);
    if (executive.unfinished !== undefined) return this.goOn();
    if (this.hasNewPercepts) this.sense();
    if (pace !== undefined || this.lazyMaintenance !== undefined)
      return this.cycleAt(pace ?? USUAL_PACE);
    if (this.mailbox.first !== undefined) this.takeMessage();
    executive.deliberate();
    executive.act();
  }

  /** Goes on with the cycle that was interrupted, unless its intention has been dropped or suspended since. */
  resumeCycle(): void {
    const { executive } = this;
    if (executive.interruption === undefined) return;
    const { stepsLeft } = executive.interruption;
    executive.goOn();
    if (stepsLeft !== undefined && this.endStep(stepsLeft)) this.takeSteps(stepsLeft);
  }

  /** Draws what follows from changes that were made between cycles. */
  settle(): void {
    this.lazyMaintenance?.settle();
  }

  /** To be called before the host asks a question, so that what earlier questions left behind can be forgotten. */
  expectQuestion(): void {
    this.lazyMaintenance?.forgetPrompted();
  }

  dropGoals(): void {
    const { executive } = this;
    for (const intention of executive.intentions()) dropIntention(executive, intention);
    for (const event of executive.pendingEvents()) dropEvent(executive, event);
  }

  reasonsAbout(literal: Structure): boolean {
    return this.lazyMaintenance?.reasoner?.concerns(literal) ?? false;
  }

  /** Does some work in a projected state, which functions that read beliefs then see too. */
  imagining<Result>(work: (state: Projection) => Result, state = this.newProjection()): Result {
    const { imagined } = this;
    this.imagined = state;
    try {
      return work(state);
    } finally {
      this.imagined = imagined;
    }
  }

  /** Posts `+jag_sleeping` when the agent has run out of things to do. Returns whether that gives it work. */
  fallAsleep(): boolean {
    if (this.isAsleep || !this.executive.plans.mindsIdleness) return false;
    this.isAsleep = true;
    this.executive.post(new Event("+", SLEEPING, 0));
    return !this.isIdle;
  }

  wake(): void {
    if (this.isAsleep && !this.executive.current) {
      this.isAsleep = false;
      this.executive.post(new Event("+", AWAKING, 0));
    }
    this.surroundings.wake(this);
  }

  perceive(): void {
    this.hasNewPercepts = false;
    this.cause = undefined;
    this.surroundings.perceive(this);
  }

  act(action: Structure, wait: Wait): Effect {
    return (
      this.embodiment?.attempt(action) ??
      (this.environment ?? this.surroundings).act(this, action, wait)
    );
  }

  /** Takes on one action as an intention of its own. */
  intend(action: Structure, observer: GoalObserver): void {
    const body = new Step(actAsWritten, action, undefined, undefined);
    const event = new Event("+", action, 0).note({ observer });
    event.cause = this.cause;
    intend(
      this.executive,
      new Frame(plan({ trigger: action, label: action, body }), event, this.beliefs),
      this.executive.newIntention(),
    );
    this.wake();
  }

  added(belief: Belief): void {
    const { trace } = this.surroundings;
    if (!trace.wants["belief-added"] || belief.body) return;
    const { literal } = belief;
    const foundation = belief.isDerived ? this.beliefs.supports().foundation(belief) : undefined;
    const support = foundation ?? belief.hypotheses[0] ?? UNEXPLAINED;
    const span = foundation?.rule.span ?? belief.span;
    trace.emit("belief-added", { literal, support, agent: this.name, cause: this.cause, span });
  }

  removed({ literal }: Belief): void {
    const { trace } = this.surroundings;
    if (!trace.wants["belief-removed"]) return;
    trace.emit("belief-removed", { literal, agent: this.name, cause: this.cause });
  }

  /** A state for a search to start from. One over a copy of the beliefs is unaffected by later changes to them. */
  newProjection(over: "live" | "copy" = "live"): Projection {
    const { rules, reasoner } = this.lazyMaintenance ?? {};
    const { limits } = this.surroundings;
    if (over === "copy") return detached(this.beliefs, rules, reasoner, limits);
    return rules || reasoner
      ? new Imagination(this.beliefs, rules, reasoner, limits)
      : new Projection(this.beliefs);
  }

  /** A long query stretches its cycle over several turns, in which the agent's beliefs stand still. */
  private goOn(): void {
    this.executive.goOn();
    if (this.executive.unfinished === undefined || this.executive.interruption) this.endStep(0);
  }

  private sense(): void {
    if (this.cycles++ % (this.definition.cyclesPerPerception ?? 1) === 0) this.perceive();
  }

  private cycleAt(pace: Pace): void {
    const { executive } = this;
    for (let i = 0; i < pace.sense && this.mailbox.first; i++) this.takeMessage();
    if (this.lazyMaintenance?.settle(true) === false) return;
    for (let i = 0; i === 0 || (i < pace.deliberate && executive.events.first); i++)
      executive.deliberate();
    const steps = pace.act === 1 ? 1 : Math.max(1, Math.min(pace.act, executive.readyCount));
    this.takeSteps(steps);
  }

  private takeSteps(count: number): void {
    for (let left = count - 1; left >= 0 && this.isAlive; left--) {
      this.executive.act();
      if (!this.endStep(left)) return;
    }
  }

  /** Draws what follows from a step, unless that was interrupted. Returns whether the cycle may take its other steps now. */
  private endStep(stepsLeft: number): boolean {
    const { interruption } = this.executive;
    if (interruption === undefined) return this.lazyMaintenance?.settle(true) !== false;
    interruption.stepsLeft = stepsLeft;
    return false;
  }

  private takeMessage(): void {
    const { selectors } = this.executive.conduct;
    const message =
      selectors === undefined ? this.mailbox.shift() : selectors.takeMessage(this.mailbox);
    if (message === undefined) return;
    this.cause = message.cause;
    this.definition.receive?.(this, message);
  }
}
