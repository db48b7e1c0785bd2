import { Agent, type AgentDefinition, type Surroundings } from "../agent/agent.js";
import type { Message } from "../agent/message.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import { CallLog, type Detail } from "../intentions/prohibitions/calls.js";
import { Failure } from "../intentions/step-result.js";
import { type Alarm, Clock, type ClockState, MILLISECOND, type Timer } from "../kernel/clock.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { DEFAULT_LIMITS, type Limits, Overflow, overflow } from "../kernel/limits.js";
import { mindMemory } from "../kernel/memory.js";
import { Queue } from "../kernel/queue.js";
import { Random } from "../kernel/random.js";
import type { RecordType } from "../kernel/record-types.js";
import type { Files } from "../kernel/source.js";
import { Trace } from "../kernel/trace.js";
import { charactersOf } from "../logic/names.js";
import type { Structure, Term } from "../logic/term.js";
import type { Search } from "../search/motivation.js";
import { Callback, type Caller, Sleep } from "./alarms.js";
import { Calendar, type CalendarState } from "./calendar.js";
import type { Defaults } from "./defaults.js";
import type { Environment, Population } from "./environment.js";
import type { Journal } from "./journal.js";
import { Outside } from "./outside.js";
import { locateOverflow } from "./overflow.js";
import { type Tool, TOOL_ACTION } from "./tool.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** An agent has asked its environment to do something. */
    action: { readonly action: Structure };
    message: {
      readonly receiver: string;
      readonly performative: Structure;
      readonly content: Term;
    };
  }
}

export interface SocietyOptions {
  /** The same files, seed and inputs give the same run. The default is 1. */
  readonly seed?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** How agents look ahead. The default is the beam. */
  readonly search?: Search | undefined;
  /** The date at which the calendar starts, in milliseconds since 1970. By default it is the real one. */
  readonly date?: number | undefined;
  /** Where programs find the files that they load as they run. Without it, there are none. */
  readonly files?: Files | undefined;
  /** What keeps it in a store. */
  readonly journal?: Journal<Society> | undefined;
}

export interface RunOptions {
  /** Skips the real time that waiting would take. The run is otherwise the same. */
  readonly fast?: boolean | undefined;
  /** Returns after this much logical time. */
  readonly milliseconds?: number | undefined;
  /** Returns as soon as this holds. It is asked between cycles. */
  readonly until?: (() => boolean) | undefined;
}

/**
 * Something that lasts as long as its society and has run state of its own, such as a front end or an
 * environment. Records refer to it as a constant, and it takes on its saved state when a snapshot is restored.
 */
export interface Participant<Saved extends object = object> {
  /** Any declarations that are particular to it, such as the constant for itself. */
  readonly records?: readonly RecordType[];
  save(): Saved;
  /** Throws a `ProgramError` if it could not take on this state. It is asked before anything has changed. */
  check?(saved: Saved): void;
  restore(saved: Saved): void;
}

/** What a tool keeps for a society, such as its history. It is saved whole, and closed when a snapshot replaces it. */
export interface Attachment {
  close?(): void;
}

export interface SocietyState {
  readonly agents: readonly Agent[];
  readonly ready: Queue<Agent>;
  readonly latest: Agent | undefined;
  readonly interrupted: Agent | undefined;
  readonly clock: ClockState;
  readonly calendar: CalendarState;
  readonly random: readonly number[];
  readonly limits: Limits;
  readonly search: Search;
  readonly defaults: Defaults | undefined;
  readonly attachments: Map<string, Attachment>;
  /** A snapshot from before version 0.5 has neither. */
  readonly tools?: ReadonlyMap<string, Tool> | undefined;
  readonly calls?: CallLog | undefined;
  readonly cycles: number;
  readonly messageCount: number;
  readonly eventCount: number;
  readonly isStopped: boolean;
}

/** Stands in for the outside, in a replay. */
export interface Playback {
  /** Does whatever the outside had done by now. */
  catchUp(): void;
  /** The run waits for the outside, which did nothing at this point. */
  starve(): void;
}

/** Why `run` returned. After `quiet`, nothing can happen unless it comes from outside. */
export type RunEnd = "quiet" | "stopped" | "paused";

/** How much logical time, in microseconds, passes between looks at the real time. */
const BATCH = 2000;
/** How many small things an agent is worth, in memory. */
const AGENT_COST = 16;

/** Agents together. It owns time, chance and the trace, and gives each busy agent a cycle in turn. */
export class Society implements Surroundings {
  readonly clock = new Clock();
  readonly trace = new Trace(this.clock);
  readonly outside = new Outside();
  readonly calendar: Calendar;
  readonly random: Random;
  readonly limits: Limits;
  /** They are not saved: a restored run reads those of its new society. */
  readonly files: Files | undefined;
  readonly journal: Journal | undefined;
  search: Search;
  readonly agents = new Map<string, Agent>();
  readonly participants = new Map<string, Participant>();
  attachments = new Map<string, Attachment>();
  /** The wait of the outside action that is being started. */
  acting: Wait | undefined = undefined;
  environment: Environment | undefined = undefined;
  population: Population | undefined = undefined;
  /** By name: the actions that are done without the environment. */
  readonly actions = new Map<string, Environment["act"]>();
  /** By name: the actions that are another program's tools. */
  tools: ReadonlyMap<string, Tool> | undefined = undefined;
  calls: CallLog | undefined = undefined;
  /** The agent whose cycle is running. */
  current: Agent | undefined = undefined;
  /** The one that had the last cycle. */
  latest: Agent | undefined = undefined;
  defaults: Defaults | undefined = undefined;
  playback: Playback | undefined = undefined;
  /** Hears how far the clock is about to move, after a wait in real time. */
  onWait: ((microseconds: number) => void) | undefined = undefined;
  isStopped = false;
  /** Whether environments are starting only so that a snapshot can be restored. The saved run has printed what they print. */
  isPreparingToResume = false;
  /** How many cycles have run, of all agents together. */
  cycles = 0;
  messageCount = 0;
  /** How many actions have been asked for, by which a watcher paces the run. It is not saved. */
  actionCount = 0;
  /** Only agents with something to do are here, so idle ones cost nothing. */
  private ready = new Queue<Agent>();
  /** The agent in the middle of whose cycle `advance` ran out of time. It is not among those that are ready. */
  private interrupted: Agent | undefined = undefined;
  /** When `advance` is to return, in real milliseconds since the society was made. */
  private deadline = Infinity;
  private removedWhileReady = 0;
  private isPausing = false;
  private holds = 0;
  /** How many callers keep the society alive, and how far the clock was then ahead of real time, in microseconds. */
  private keepers = 0;
  private lead = 0;

  constructor({ seed = 1, limits, search = "beam", date, files, journal }: SocietyOptions = {}) {
    this.files = files;
    this.journal = journal;
    this.calendar = new Calendar(this.clock, () => this.outside.realTime(), date);
    this.search = search;
    this.random = new Random(seed);
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    journal?.attach(this);
  }

  get state(): SocietyState {
    if (this.holds > 0)
      throw new ProgramError("the run cannot be saved while its environment is starting");
    const isHosts = ({ alarm }: Timer): boolean =>
      alarm instanceof Callback && alarm.caller === "host";
    // What a listener has asked for is due before the next cycle, and would otherwise be lost.
    if (this.clock.state.timers.some(isHosts)) this.clock.ringDueTimers();
    const { ready, latest, search, defaults, attachments, cycles, messageCount, isStopped } = this;
    return {
      agents: [...this.agents.values()],
      ...{ ready, latest, search, defaults, attachments, cycles, messageCount, isStopped },
      interrupted: this.interrupted,
      tools: this.tools,
      calls: this.calls,
      clock: this.clock.state,
      calendar: this.calendar.state,
      random: this.random.state,
      limits: { ...this.limits },
      eventCount: this.trace.emitted,
    };
  }

  /** The agents that it had are removed. */
  set state({ agents, clock, calendar, random, limits, eventCount, ...rest }: SocietyState) {
    for (const attachment of this.attachments.values()) attachment.close?.();
    for (const agent of [...this.agents.values()]) this.dismiss(agent, "replaced");
    for (const agent of agents) this.agents.set(agent.name, agent);
    Object.assign(this, { tools: undefined, calls: undefined }, rest, { removedWhileReady: 0 });
    Object.assign(this.limits, limits);
    this.lead += clock.microseconds - this.clock.microseconds;
    this.clock.state = clock;
    this.calendar.state = calendar;
    this.random.state = random;
    this.trace.emitted = eventCount;
    this.outside.forgetSleeps();
  }

  /** Whether an environment waits for a time, other than in an action, which would be asked for again. */
  get hasEnvironmentTimers(): boolean {
    const alarms = this.clock.state.timers.map(({ alarm }) => alarm);
    const sleepCount = alarms.filter((each) => each instanceof Sleep).length;
    return (
      alarms.some((each) => each instanceof Callback && each.caller === "environment") ||
      sleepCount > this.outside.pending
    );
  }

  /** An agent that already has the name is replaced. */
  createAgent(name: string, definition: AgentDefinition): Agent {
    if (this.agents.size >= this.limits.agents)
      throw overflow(
        "agents",
        this.limits.agents,
        "Look for agents that start each other for ever.",
      );
    mindMemory(AGENT_COST);
    const agent = new Agent(name, this, definition);
    agent.hasNewPercepts = this.environment?.perceive !== undefined;
    this.agents.set(name, agent);
    this.environment?.join?.(agent);
    return agent;
  }

  removeAgent(agent: Agent): void {
    this.dismiss(agent, "leaving");
  }

  private dismiss(agent: Agent, reason: "leaving" | "replaced"): void {
    const isMember = this.agents.get(agent.name) === agent;
    if (isMember) this.agents.delete(agent.name);
    agent.isAlive = false;
    agent.dropGoals();
    if (isMember && reason === "leaving") this.environment?.leave?.(agent);
    if (isMember) this.environment?.forget?.(agent);
    // The queue would keep the agent alive in a society that is not being run.
    if (agent.isScheduled && !this.current && ++this.removedWhileReady * 2 > this.ready.length) {
      this.ready.removeWhere(({ isAlive }) => !isAlive);
      this.removedWhileReady = 0;
    }
  }

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    return this.release(agent, wait, () => this.perform(agent, action, wait));
  }

  /** The one door by which outside actions leave. The action is the wait's reason, and `start` does it. */
  release(agent: Agent, wait: Wait, start: () => Effect): Effect {
    const { name, cause } = agent;
    const action = wait.reason as Structure;
    this.outside.turns++;
    this.actionCount++;
    if (this.trace.wants.action && !wait.isRepeat) {
      const span = wait.intention.top?.step?.span;
      this.trace.emit("action", { action, agent: name, cause, span });
    }
    return this.admit(agent, wait, start);
  }

  /** The same door, for an act that has had an event of its own. */
  admit(agent: Agent, wait: Wait, start: () => Effect): Effect {
    return this.journal ? this.journal.admit(agent, wait, start) : start();
  }

  /** From now on, agents' calls of the action with this name are put on record. */
  keepCalls(name: string, detail: Detail): void {
    (this.calls ??= new CallLog()).keep(name, detail);
  }

  private perform(agent: Agent, action: Structure, wait: Wait): Effect {
    const name = charactersOf(action.functor.name);
    const own = this.actions.get(this.tools?.has(name) ? TOOL_ACTION : name);
    if (own) return own(agent, action, wait);
    if (this.environment) return this.environment.act(agent, action, wait);
    return new Failure(
      "action_failed",
      `there is no environment to do ${agent.executive.conduct.print(action)}`,
    );
  }

  /** Whether there is anything to try an act that the agent has no other way to do. */
  hasEnvironmentFor(agent: Agent, action: Structure): boolean {
    const { environment } = this;
    const { name } = action.functor;
    if (agent.embodiment ?? (this.actions.has(name) || this.tools?.has(name))) return true;
    return environment?.takesAnyAction === true || environment?.claims?.(agent, action) === true;
  }

  perceive(agent: Agent): void {
    this.environment?.perceive?.(agent);
  }

  send(receiver: Agent, message: Message): void {
    if (receiver.mailbox.length >= this.limits.queueLength)
      throw overflow(
        `${receiver.name}'s unread messages`,
        this.limits.queueLength,
        "It reads one in each of its cycles. Have the senders wait, or ask for an answer.",
      );
    mindMemory();
    if (this.trace.wants.message) message.cause = this.announceMessage(receiver.name, message);
    receiver.mailbox.push(message);
    receiver.wake();
  }

  announceMessage(
    receiver: string,
    { sender, performative, content }: Message,
  ): number | undefined {
    const { current } = this;
    return this.trace.emit("message", {
      receiver,
      performative,
      content,
      agent: sender.name,
      cause: current?.cause,
      span: current === sender ? current.executive.current?.top?.step?.span : undefined,
    });
  }

  wake(agent: Agent): void {
    if (agent.isScheduled) return;
    agent.isScheduled = true;
    this.ready.push(agent);
    // The host may be working as an agent while the run waits, so `current` does not show that a cycle is running.
    this.outside.interrupt();
  }

  awaitOutside(work: PromiseLike<unknown>): () => void {
    return this.outside.track(work);
  }

  /** Until the returned function is called, the run is never quiet and its clock never falls behind real time. */
  keepAlive(): () => void {
    const release = this.awaitOutside(new Promise(() => undefined));
    if (this.keepers++ === 0)
      this.lead = this.clock.microseconds - this.outside.elapsed * MILLISECOND;
    return () => {
      this.keepUp();
      this.keepers--;
      release();
    };
  }

  get isKeptAlive(): boolean {
    return this.keepers > 0;
  }

  /** Brings the clock of a society that is kept alive up to real time. */
  keepUp(): void {
    if (this.keepers === 0 || this.current || this.journal) return;
    this.clock.advanceTo(Math.floor(this.lead + this.outside.elapsed * MILLISECOND));
  }

  /** Resolves after some logical time. Work that waits for this is not waiting for the outside. */
  sleep(milliseconds: number): Promise<void> {
    const { acting } = this;
    this.acting = undefined;
    const earlier = acting?.isRepeat ? (acting.sleep as Sleep | undefined) : undefined;
    if (earlier?.hasRung) return Promise.resolve();
    return new Promise((resolve) => {
      const sleep = earlier ?? new Sleep(undefined);
      sleep.wakeUp = this.outside.sleep(resolve);
      if (acting) acting.sleep = sleep;
      if (!earlier) this.setAlarm(milliseconds, sleep);
    });
  }

  after(milliseconds: number, ring: () => void, caller: Caller = "host"): void {
    this.setAlarm(milliseconds, new Callback(ring, caller));
  }

  /** It may be called from outside a cycle, while the run waits in real time. */
  setAlarm(milliseconds: number, alarm: Alarm): Timer {
    if (!this.current) this.outside.interrupt();
    return this.clock.after(milliseconds, alarm);
  }

  get isHeld(): boolean {
    return this.holds > 0;
  }

  /** No agent has a cycle until the work is done. It must not reject. */
  holdUntil(work: Promise<unknown>): void {
    this.holds++;
    this.awaitOutside(work.finally(() => this.holds--));
  }

  /** Makes `run` return before the next cycle. */
  pause(): void {
    this.isPausing = this.outside.needsTurn = true;
    this.outside.interrupt();
  }

  /** Runs code as an agent's own, outside its cycle. */
  as<Result>(agent: Agent, work: () => Result): Result {
    const { current, deadline } = this;
    this.current = agent;
    this.deadline = Infinity;
    try {
      return work();
    } finally {
      this.current = current;
      this.deadline = deadline;
    }
  }

  newMessageId(): number {
    return ++this.messageCount;
  }

  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.outside.interrupt();
    this.environment?.stop?.();
  }

  /** Gives the next busy agent a cycle, or `most` microseconds of them while it alone is busy. Returns false if none is. */
  step(most = 1): boolean {
    if (this.interrupted !== undefined) return this.resumeCycle(this.interrupted);
    const wasWaiting = this.outside.needsTurn;
    this.playback?.catchUp();
    this.clock.ringDueTimers();
    this.playback?.catchUp();
    if (this.outside.needsTurn && !wasWaiting) return true;
    const agent = this.isStopped || this.holds > 0 ? undefined : this.ready.shift();
    if (!agent) return false;
    this.current = this.latest = agent;
    try {
      for (const last = this.clock.microseconds + most; agent.isAlive;) {
        this.cycles++;
        agent.cycle();
        if (this.clock.microseconds >= last || !this.isUndisturbed || agent.isIdle) break;
      }
    } finally {
      this.endTurn(agent);
    }
    return true;
  }

  /** Whether an agent's cycle has been interrupted, and has yet to go on. */
  get isMidCycle(): boolean {
    return this.interrupted !== undefined;
  }

  private resumeCycle(agent: Agent): true {
    this.playback?.catchUp();
    this.interrupted = undefined;
    this.current = agent;
    try {
      if (!this.isStopped) agent.resumeCycle();
    } finally {
      this.endTurn(agent);
    }
    return true;
  }

  private endTurn(agent: Agent): void {
    this.current = agent.cause = undefined;
    if (agent.executive.interruption !== undefined && !this.isStopped) {
      this.interrupted = agent;
      return;
    }
    agent.isScheduled = agent.isAlive && (!agent.isIdle || agent.fallAsleep());
    if (agent.isScheduled) this.ready.push(agent);
  }

  /** A step, for which the clock may first jump to a timer that is due by `latest`. Returns whether anything happened. */
  stepOrJump(latest = Infinity): boolean {
    this.outside.needsTurn = false;
    if (this.step()) return true;
    const next = this.clock.nextTime();
    if (next === Infinity || next > latest || this.isStopped) return false;
    this.clock.advance(Math.max(0, next - this.clock.microseconds));
    this.step();
    return true;
  }

  /**
   * Runs until the clock reaches `end`, and returns true, or until so many milliseconds of real time are spent.
   * It stops between cycles, or inside a search, which then goes on first. So pacing never changes a run.
   */
  advance(end: number, budget = Infinity): boolean {
    const { clock, outside } = this;
    const isComplete = (): boolean => !this.interrupted && clock.microseconds >= end;
    this.deadline = outside.elapsed + budget;
    try {
      while (!isComplete() && this.stepOrJump(end)) if (this.isOutOfTime()) return isComplete();
    } finally {
      this.deadline = Infinity;
    }
    if (end < Infinity) clock.advanceTo(end);
    return true;
  }

  readonly isOutOfTime = (): boolean =>
    this.deadline < Infinity && this.outside.elapsed >= this.deadline;

  private get isUndisturbed(): boolean {
    return (
      this.ready.first === undefined &&
      !this.clock.isDue &&
      !this.outside.needsTurn &&
      !this.isStopped
    );
  }

  /** Gives one agent cycles until it is idle, whoever else is busy. */
  finish(agent: Agent): void {
    this.as(agent, () => {
      for (; !agent.isIdle; this.cycles++) agent.cycle();
    });
  }

  /** When every agent is idle the clock jumps to the next timer, and only that takes real time. */
  run(options: RunOptions = {}): Promise<RunEnd> {
    return this.runBatches(options).catch((error: unknown) => {
      throw error instanceof Overflow && this.latest ? locateOverflow(error, this.latest) : error;
    });
  }

  private async runBatches({
    fast = false,
    milliseconds = Infinity,
    until,
  }: RunOptions): Promise<RunEnd> {
    const { clock, outside, journal } = this;
    const deadline = clock.microseconds + milliseconds * MILLISECOND;
    const isMet = journal && until ? () => journal.aside(until) : until;
    const isPaused = (): boolean =>
      this.isPausing ||
      (!this.isMidCycle && (clock.microseconds >= deadline || (isMet?.() ?? false)));
    const isResting = (): boolean => !this.ready.first || this.isStopped || isPaused();
    const batch = (): void => {
      const end = clock.microseconds + BATCH;
      mindMemory(BATCH);
      if (until || deadline < Infinity || this.playback)
        while (clock.microseconds < end && !outside.needsTurn && !isPaused() && this.step());
      else while (clock.microseconds < end && !outside.needsTurn && this.step(BATCH));
    };
    this.isPausing = false;
    for (;;) {
      this.keepUp();
      if (journal) await journal.advance(batch, isResting);
      else batch();
      if (this.isStopped) return "stopped";
      if (outside.needsTurn || outside.hasBeenBusyLong()) await outside.takeTurn();
      if (isPaused()) return "paused";
      if (this.interrupted ?? (this.ready.first && this.holds === 0)) continue;
      if (journal?.hasWork ?? (this.playback && this.step())) continue;
      const next = clock.nextTime();
      if (next === Infinity && !outside.isPending) return "quiet";
      const jump = (Math.min(next, deadline) - clock.microseconds) / MILLISECOND;
      if (this.playback && jump === Infinity) this.playback.starve();
      else if (jump <= 0 || this.playback || (fast && !outside.isPending))
        clock.advance(Math.max(0, Math.round(jump * MILLISECOND)));
      else await this.wait(jump);
    }
  }

  private async wait(milliseconds: number): Promise<void> {
    const start = this.clock.microseconds;
    const passed = Math.round((await this.outside.wait(milliseconds)) * MILLISECOND);
    this.onWait?.(passed);
    this.clock.advanceTo(start + passed);
  }
}
