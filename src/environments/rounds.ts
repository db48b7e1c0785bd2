/* Time-stepped simulation: agents choose their actions on the same percepts, and then all the actions are done. */
import type { Agent } from "../agent/agent.js";
import type { Effect } from "../intentions/configuration.js";
import { Failure } from "../intentions/step-result.js";
import { PendingAction } from "../intentions/steps.js";
import { type Alarm, MILLISECOND, type Timer } from "../kernel/clock.js";
import { checkAmount, checkChoice, checkOptions } from "../kernel/options.js";
import type { Society } from "../society/society.js";
import type { DeferredAction } from "./deferred-action.js";

export interface RoundOptions {
  /** The least that a round lasts, in logical time. By default it is 100. */
  readonly milliseconds?: number | undefined;
  /** The longest that it waits for agents that are still choosing. By default, a second and a millisecond for each agent. */
  readonly timeout?: number | undefined;
  /** What becomes of an action that an agent asks for while it has one pending. By default it is queued. */
  readonly secondAction?: "queue" | "fail" | "ignore" | undefined;
}

export interface RoundListener {
  /** Has every agent perceive again in its next cycle. If that finds news, it is to wake the rounds. */
  expirePercepts(): void;
  /** Called once a round's actions are done. Returns whether the environment changes by itself. */
  endRound(round: number): boolean;
}

/** In milliseconds: how often a round that is overdue looks whether it can end. */
const POLL = 1;
const POLL_WHILE_IDLE = 10;

export class Rounds implements Alarm {
  number = 1;
  /** By agent, with the one that is under way first. A queue stays when it is empty, so that the map is not rebuilt in each round. */
  private readonly pending = new Map<string, DeferredAction[]>();
  /** How many of those queues are not empty. */
  private actorCount = 0;
  /** When the round began, in microseconds. */
  private start = 0;
  /** Undefined while the rounds rest, because nothing could come of another. */
  private timer: Timer | undefined = undefined;

  constructor(
    private readonly society: Society,
    private readonly listener: RoundListener,
    public options: RoundOptions,
  ) {}

  /** Begins a round, unless one is under way. */
  wake(): void {
    if (this.timer) return;
    this.start = this.society.clock.microseconds;
    this.ringAfter(this.timeLeft);
  }

  /** The action that an agent is in the middle of. It was asked for in an earlier round, so all who look in one round see the same. */
  actionUnderWay(agent: string): DeferredAction | undefined {
    const deferred = this.actionOf(agent);
    return deferred && deferred.round < this.number ? deferred : undefined;
  }

  private actionOf(agent: string): DeferredAction | undefined {
    return this.pending.get(agent)?.find(({ wait }) => !wait.isAbandoned);
  }

  request(deferred: DeferredAction): Effect {
    const { pending, society } = this;
    const { name, executive } = deferred.agent;
    const { secondAction = "queue" } = this.options;
    if (secondAction !== "queue" && this.actionOf(name))
      return (
        secondAction === "ignore" ||
        new Failure(
          "action_failed",
          `${executive.conduct.print(deferred.action)} is a second action in one round`,
        )
      );
    const queue = pending.get(name);
    deferred.round = this.number;
    if (queue) queue.push(deferred);
    else pending.set(name, [deferred]);
    this.wake();
    if ((queue?.length ?? 1) === 1 && ++this.actorCount >= society.agents.size)
      this.ringAfter(this.timeLeft);
    return "pending";
  }

  forget({ name }: Agent): void {
    if (this.pending.get(name)?.length) this.actorCount--;
    this.pending.delete(name);
  }

  ring(): void {
    const { society, options } = this;
    const { timeout = 1000 + society.agents.size } = options;
    const lasted = (society.clock.microseconds - this.start) / MILLISECOND;
    if (society.isStopped) return;
    if (society.isHeld) return this.ringAfter(POLL_WHILE_IDLE);
    if (lasted < timeout)
      for (const agent of society.agents.values())
        if (!this.actionOf(agent.name) && (agent.isScheduled || awaitsOutside(agent)))
          return this.ringAfter(agent.isScheduled ? POLL : POLL_WHILE_IDLE);
    this.end();
  }

  private get timeLeft(): number {
    const { milliseconds = 100 } = this.options;
    return milliseconds - (this.society.clock.microseconds - this.start) / MILLISECOND;
  }

  /** The clock must move, or a round of no length would end again before any agent had a cycle. */
  private ringAfter(milliseconds: number): void {
    if (this.timer) this.timer.alarm = undefined;
    this.timer = this.society.setAlarm(Math.max(1 / MILLISECOND, milliseconds), this);
  }

  private end(): void {
    const { society, listener } = this;
    const hadActions = this.actorCount > 0;
    const due = this.takeDue();
    // This comes first so that the agents keep their order of turns, which is also their order in memory.
    listener.expirePercepts();
    // No agent should gain by its place in the project.
    const shuffled = [...due];
    society.random.shuffle(shuffled);
    for (const each of shuffled) if (!society.isStopped) each.perform();
    for (const each of due) each.report();
    if (society.isStopped) return;
    const isChanging = listener.endRound(this.number);
    if (society.isStopped) return;
    this.number++;
    this.timer = undefined;
    if (hadActions || isChanging) this.wake();
  }

  private takeDue(): DeferredAction[] {
    const due: DeferredAction[] = [];
    this.actorCount = 0;
    for (const queue of this.pending.values()) {
      while (queue[0]?.wait.isAbandoned) queue.shift();
      if (queue[0] && --queue[0].rounds <= 0) due.push(queue.shift()!);
      if (queue.length > 0) this.actorCount++;
    }
    return due;
  }
}

export function checkRoundOptions(options: RoundOptions): void {
  checkOptions("option of rounds", options, ["milliseconds", "timeout", "secondAction"]);
  checkAmount("milliseconds", options.milliseconds);
  checkAmount("timeout", options.timeout);
  checkChoice("secondAction", options.secondAction ?? "queue", ["queue", "fail", "ignore"]);
}

function awaitsOutside({ executive }: Agent): boolean {
  return executive.intentions().some(({ wait }) => wait?.awaited instanceof PendingAction);
}
