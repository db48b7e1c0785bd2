import type { Agent } from "../agent/agent.js";
import type { Activity, Effect, Wait } from "../intentions/configuration.js";
import { type Actuator, awaitResult } from "../intentions/steps.js";
import type { Alarm } from "../kernel/clock.js";
import type { Structure } from "../logic/term.js";

export interface Performer {
  /** Does an action now. */
  perform(agent: Agent, action: Structure, wait: Wait): Effect;
  /** Called when a timer has had an action done. */
  changed(): void;
}

/** An action that is done when its time is up, or in a later round. It is data, so it is saved as it stands. */
export class DeferredAction implements Alarm, Actuator {
  /** The round in which it was asked for. */
  round = 0;
  private effect: Exclude<Effect, Activity> | undefined = undefined;

  constructor(
    private readonly performer: Performer,
    readonly agent: Agent,
    readonly wait: Wait,
    /** How many more rounds must end before it is done, if it waits for rounds. */
    public rounds = 0,
  ) {}

  get action(): Structure {
    return this.wait.reason as Structure;
  }

  /** Does the action, unless its goal has been dropped. Its intention waits on until `report`. */
  perform(): void {
    if (!this.wait.isAbandoned) this.effect = this.start(this.wait) as Exclude<Effect, Activity>;
  }

  report(): void {
    const { wait, effect } = this;
    this.effect = undefined;
    if (effect !== undefined && !wait.isAbandoned) awaitResult(wait, this, effect);
  }

  ring(): void {
    this.perform();
    this.report();
    this.performer.changed();
  }

  start(wait: Wait): Effect {
    return this.performer.perform(this.agent, this.action, wait);
  }
}
