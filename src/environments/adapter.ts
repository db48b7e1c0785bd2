/* A user's environment as one of its society's: it calls the user's methods, and keeps the run state that they build on. */
import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import { Failure } from "../intentions/step-result.js";
import { MILLISECOND } from "../kernel/clock.js";
import { describeThrown, ProgramError, type Trouble } from "../kernel/diagnostic.js";
import { checkAmount } from "../kernel/options.js";
import type { Picture } from "../kernel/picture.js";
import { constants, type RecordType } from "../kernel/record-types.js";
import { isThenable } from "../kernel/thenable.js";
import { charactersOf } from "../logic/names.js";
import { type Plain, type PlainStructure, toPlainStructure } from "../logic/plain.js";
import type { Structure } from "../logic/term.js";
import type { Environment } from "../society/environment.js";
import type { Participant, Society } from "../society/society.js";
import { DeferredAction, type Performer } from "./deferred-action.js";
import { type EffectTarget, effectsOn } from "./effects.js";
import { OUTSIDE } from "./grid/geometry.js";
import type { GridState } from "./grid/grid-state.js";
import { OwnState, type SavedOwnState, stateIn } from "./own-state.js";
import { withChanges } from "./picture-changes.js";
import { type RoundListener, Rounds } from "./rounds.js";
import { alert, type SavedSenses, Senses } from "./senses.js";
import {
  type ActionRequest,
  actionsOf,
  asEffect,
  checkedPercepts,
  refusingGenerator,
  checkUnrepeatable,
  guarded,
  interruption,
  misspeltMembers,
  placeOfThrow,
  requestFor,
  TAPING,
  type Taping,
  unrepeatableIn,
  type UserEnvironment,
} from "./user-environment.js";
import { type Effects, type Readings, World } from "./world.js";

export interface SavedEnvironment extends SavedSenses, SavedOwnState {
  readonly hadTimers?: boolean;
  readonly grid?: GridState | undefined;
  readonly rounds?: Rounds | undefined;
  readonly drawn?: Picture | undefined;
}

/** By which a snapshot knows the environment with this number. */
export function participantName(number: number): string {
  return ["world of actions", "environment"][number] ?? `environment ${number}`;
}

export class EnvironmentAdapter
  implements
    Environment,
    Participant<SavedEnvironment>,
    Readings,
    EffectTarget,
    Performer,
    RoundListener
{
  readonly effects: Effects = effectsOn(this);
  readonly world: World;
  senses: Senses;
  grid: GridState | undefined = undefined;
  rounds: Rounds | undefined = undefined;
  timerCount = 0;
  /** What a replay has of the picture, since it cannot ask the module. */
  private drawn: Picture | undefined = undefined;
  /** What a replay has of the environment's own state, which it can only pass on. */
  carried: SavedOwnState | undefined = undefined;
  /** They are read once, so that a run and its recording agree. */
  private times: {
    [Name in "actionDuration" | "resultDelay"]?: UserEnvironment[Name] | undefined;
  } = {};
  private ownState: OwnState | undefined = undefined;
  private isStarted = false;
  private hasNewcomers = false;
  private lastWarning = "";
  private readonly taping: Taping | undefined;

  constructor(
    public society: Society,
    readonly environment: UserEnvironment,
    readonly number: number,
    /** Called when it comes to have something to show, to have perceived or to keep up to date. */
    readonly engage: () => void = () => undefined,
  ) {
    this.world = new World(this, society.journal?.watch(this.effects, number));
    this.senses = new Senses(society);
    this.taping = (environment as { [TAPING]?: Taping })[TAPING];
    society.participants.set(this.name, this);
  }

  get name(): string {
    return participantName(this.number);
  }

  get records(): RecordType[] {
    return constants({ [this.name]: this });
  }

  get now(): number {
    return this.society.clock.microseconds / MILLISECOND;
  }

  get round(): number {
    return this.rounds?.number ?? 0;
  }

  get artifacts(): Readings["artifacts"] {
    type Keeping = Participant & { readonly keeper: Readings["artifacts"] };
    return (this.society.participants.get("artifacts") as Keeping).keeper;
  }

  get takesAnyAction(): boolean {
    return this.environment.act !== undefined;
  }

  agents(): string[] {
    return [...this.society.agents.keys()];
  }

  pendingAction(agent: string): PlainStructure | undefined {
    const pending = this.rounds?.actionUnderWay(agent);
    return pending && toPlainStructure(pending.action);
  }

  /** Throws, or rejects with, whatever `init` does. */
  start(args: readonly (string | number)[]): Promise<void> | undefined {
    const started = (): void => {
      this.isStarted = true;
      this.taping?.reread?.();
      this.ownState = this.original && new OwnState(this.original);
      for (const [written, meant] of misspeltMembers(this.environment))
        this.warn(`the environment's ${written} is never used`, `Did you mean ${meant}?`);
      checkUnrepeatable(this.environment);
      const { actionDuration, resultDelay } = this.environment;
      checkAmount("resultDelay", resultDelay ?? 0);
      this.times = { actionDuration, resultDelay };
      for (const agent of [...this.society.agents.values()]) if (agent.isAlive) this.join(agent);
      this.redraw();
    };
    const starting = refusingGenerator("init", this.environment.init?.(this.world, ...args));
    if (isThenable(starting)) return Promise.resolve(starting).then(started);
    return void started();
  }

  claims(_: Agent, { functor }: Structure): boolean {
    return Object.hasOwn(actionsOf(this.environment), charactersOf(functor.name));
  }

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    const { society, environment, rounds } = this;
    let amount = rounds ? 1 : 0;
    const { actionDuration: duration } = this.times;
    if (duration !== undefined) {
      const measure = (): void => {
        const request = (): ActionRequest => requestFor(agent, action, wait, this.world);
        amount = typeof duration === "function" ? duration.call(environment, request()) : duration;
        checkAmount("actionDuration", amount ?? NaN);
      };
      const measured = guarded(society, agent, wait, measure, () => true);
      if (measured instanceof Failure) return measured;
    }
    if (amount === 0) {
      const effect = this.perform(agent, action, wait);
      if (!society.journal?.isRejoining) this.changed();
      return effect;
    }
    const deferred = new DeferredAction(this, agent, wait, amount);
    if (rounds) return rounds.request(deferred);
    wait.timer = society.clock.after(amount, deferred);
    return "pending";
  }

  perform(agent: Agent, action: Structure, wait: Wait): Effect {
    const { environment, world } = this;
    const isUnsafe =
      wait.isRepeat && unrepeatableIn(environment).includes(charactersOf(action.functor.name));
    const interrupted = isUnsafe && interruption(this.society, agent, wait);
    if (interrupted) return interrupted;
    const effect = asEffect(this.society, agent, wait, () => {
      const request = requestFor(agent, action, wait, world);
      if (!this.claims(agent, action))
        return environment.act?.(request, world) ?? this.takesAnyAction;
      return environment.actions![request.name]!.call(
        environment,
        request,
        ...(request.args as never[]),
      );
    });
    if (!this.society.journal?.isRejoining) this.senses.expireFor(agent);
    if (!isThenable(effect)) return this.delayed(effect, wait);
    return effect.then((result) => {
      this.senses.expireFor(agent);
      this.changed();
      return this.delayed(result, wait);
    });
  }

  /** The environment's code has run, and may have changed anything. In rounds, agents see that in the next. */
  changed(): void {
    if (this.rounds) this.rounds.wake();
    else if (this.grid?.sight === undefined) this.senses.expire();
    this.redraw();
  }

  /** The host or a user's action may change a grid too, and not only the environment's own methods. */
  cellChanged(index: number): void {
    const { grid, rounds, senses, society } = this;
    if (rounds) return rounds.wake();
    if (grid!.sight === undefined) return senses.expire();
    for (const name of grid!.witnessesOf(index)) {
      const agent = society.agents.get(name);
      if (agent) senses.expireFor(agent);
    }
  }

  /** Brings what `perceive` gives an agent up to date. Returns the percepts that have come or gone. */
  look(agent: Agent): readonly Structure[] {
    const { environment, senses } = this;
    if (this.hasNewcomers) this.redraw();
    if (!environment.perceive || senses.upToDate.has(agent)) return [];
    senses.upToDate.add(agent);
    const look = (): Structure[] =>
      senses.sense(agent, checkedPercepts(environment.perceive!(agent.name, this.world)));
    const news = this.safely("perceive", look) ?? [];
    if (news.length > 0) this.rounds?.wake();
    return news;
  }

  join(agent: Agent): void {
    if (!this.isStarted) return;
    if (this.environment.perceive) alert(agent);
    this.rounds?.wake();
    if (!this.environment.agentJoined) return;
    this.safely("agentJoined", () => this.environment.agentJoined!(agent.name, this.world));
    if (!this.rounds && this.grid?.sight === undefined) this.senses.expire();
    // A picture for each of a crowd would take quadratic time.
    this.hasNewcomers = true;
  }

  leave(agent: Agent): void {
    if (!this.isStarted) return;
    this.safely("agentLeft", () => this.environment.agentLeft?.(agent.name, this.world));
    if (this.grid?.places.has(agent.name)) this.effects.place(agent.name, OUTSIDE);
    this.changed();
  }

  forget(agent: Agent): void {
    this.senses.forget(agent);
    this.rounds?.forget(agent);
    this.grid?.forget(agent.name);
  }

  endRound(round: number): boolean {
    this.safely("afterRound", () => this.environment.afterRound?.(round, this.world));
    this.redraw();
    return this.environment.afterRound !== undefined;
  }

  expirePercepts(): void {
    this.senses.expire();
  }

  offered(): Structure[] {
    return this.senses.literals();
  }

  pictures(): Picture[] {
    const { original } = this;
    if (original?.picture && this.isStarted) return [original.picture(this.world)];
    const picture = this.taping?.redraw ? this.drawn : this.grid?.picture();
    return picture ? [picture] : [];
  }

  stop(): void {
    this.redraw();
    this.safely("stop", () => this.environment.stop?.());
  }

  save(): SavedEnvironment {
    const { original, grid, rounds, drawn } = this;
    const { shared, own, sensed, upToDate } = this.senses;
    // A store must be able to save at any time, and sees to the environment's timers itself.
    const { society } = this;
    const hadTimers = this.timerCount > 0 && !society.journal && society.hasEnvironmentTimers;
    if (hadTimers && !original?.restore)
      throw new ProgramError("the run cannot be saved while its environment has a timer set", {
        fix: "Give the environment save and restore methods, and set its timers again in restore.",
      });
    return { shared, own, sensed, upToDate, grid, rounds, drawn, hadTimers, ...this.saveOwn() };
  }

  saveOwn(): SavedOwnState | undefined {
    return this.ownState?.save(this.isSimulation) ?? this.carried;
  }

  /** Whether a snapshot leaves out data that the environment has in its fields. */
  get omitsFields(): boolean {
    return this.ownState?.omitsFields(this.isSimulation) ?? false;
  }

  private get isSimulation(): boolean {
    return (this.grid ?? this.rounds) !== undefined;
  }

  check(saved: SavedEnvironment): void {
    const isCarried = !this.original && this.society.journal;
    if (stateIn(saved) !== undefined && !this.original?.restore && !isCarried)
      throw new ProgramError(
        "the snapshot has what an environment saved, but this environment has no restore method",
      );
  }

  restore(saved: SavedEnvironment): void {
    this.takeOn(saved);
    if (!this.original && this.society.journal)
      this.carried = saved.fields ? { fields: saved.fields } : { state: stateIn(saved) };
    if (this.grid ?? this.rounds ?? this.senses.isInUse) this.engage();
    this.ownState?.restoreFields(saved, this.world);
    this.callRestore(saved);
    if (saved.hadTimers && this.timerCount === 0)
      this.warn("the environment had a timer set, and its restore has set none", undefined);
  }

  /** Calls the environment's `restore` while its world is a copy of the saved society, to learn whether it throws. */
  tryRestoring(copy: Society, saved: SavedEnvironment): void {
    const { society, senses, grid, rounds, drawn, timerCount } = this;
    this.society = copy;
    try {
      this.takeOn(saved);
      this.callRestore(saved);
    } finally {
      Object.assign(this, { society, senses, grid, rounds, drawn, timerCount });
    }
  }

  /** An exception or a rejection gets a warning, and the run goes on. `member` names what is being called. */
  safely<Result>(member: string, work: () => Result): Result | undefined {
    const threw = (error: unknown): undefined => {
      const place = `It was thrown in ${member}${placeOfThrow(error)}.`;
      return void this.warn(
        `the environment threw ${describeThrown(error)}`,
        place,
        "unhandled-failure",
      );
    };
    try {
      const result = refusingGenerator(member, work());
      if (isThenable(result)) {
        this.society.outside.needsTurn = true;
        result.then(() => this.changed(), threw);
      }
      return result;
    } catch (error) {
      return threw(error);
    }
  }

  /** What is called for every agent, or in every round, is not warned of as often. */
  warn(message: string, fix: string | undefined, trouble?: Trouble): void {
    if (message === this.lastWarning) return;
    this.lastWarning = message;
    this.society.trace.emit("warning", {
      diagnostic: { severity: "warning", message, fix, trouble },
    });
  }

  /** The user's own object. A replay has none. */
  get original(): UserEnvironment | undefined {
    return this.taping ? this.taping.original : this.environment;
  }

  private delayed<Result>(effect: Result, wait: Wait): Result | "pending" {
    const { resultDelay } = this.times;
    if (!resultDelay || effect !== true || wait.isAbandoned) return effect;
    wait.timer = this.society.setAlarm(resultDelay, wait);
    return "pending";
  }

  private takeOn(saved: SavedEnvironment): void {
    this.senses = new Senses(this.society, saved);
    this.grid = saved.grid ?? this.grid;
    this.rounds =
      saved.rounds ?? (this.rounds && new Rounds(this.society, this, this.rounds.options));
    if (!saved.rounds) this.rounds?.wake();
    this.drawn = saved.drawn;
    this.timerCount = 0;
  }

  private callRestore(saved: SavedEnvironment): void {
    this.original?.restore?.(stateIn(saved) as Plain, this.world);
  }

  private redraw(): void {
    const { taping } = this;
    this.hasNewcomers = false;
    if (!taping?.redraw || !this.isStarted) return;
    const changes = this.society.random.aside(() => taping.redraw!(this.world));
    this.drawn = withChanges(this.drawn, changes ?? {});
  }
}
