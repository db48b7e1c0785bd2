/* How an agent that has plans of its own carries out an action of the world that it lives in. */
import { type Event, type Perform, Step, type StepLinker } from "../intentions/configuration.js";
import { clearAction } from "../intentions/prohibitions/door.js";
import { advance } from "../intentions/steps.js";
import { goalWithBody } from "../intentions/task-steps.js";
import type { Action, Operator } from "../search/operator.js";
import type { Agent } from "./agent.js";
import type { ChosenAction, Skill } from "./skills.js";

/** One of the world's operators, as the planner uses it. */
export class WorldSkill implements Skill {
  constructor(
    private readonly agent: Agent,
    readonly operator: Operator,
  ) {}

  goalFor(action: Action): Event {
    return new WorldAction(this.agent, { action }, "planner").goal();
  }
}

export class WorldAction implements StepLinker {
  constructor(
    private readonly agent: Agent,
    private readonly chosen: ChosenAction,
    /** The world's events take a turn before each action. Lookahead has given them it already, and the planner has not. */
    private readonly chosenBy: "lookahead" | "planner",
  ) {}

  /** A goal whose plan has one step, which lasts as long as the action does. */
  goal(): Event {
    const { term, operator } = this.chosen.action;
    const step = new Step(this.linkStep(), term, operator.span, undefined, this);
    return goalWithBody(term, step, this.agent.executive);
  }

  linkStep(): Perform {
    return (frame, executive) => {
      const intention = executive.current!;
      const embodiment = this.agent.embodiment!;
      if (!intention.activity && !frame.departure && this.chosenBy === "planner")
        embodiment.prepare();
      if (!intention.activity) {
        const hindrance = clearAction(this.chosen.action.term, frame, executive);
        if (hindrance) return hindrance;
        intention.activity = embodiment.undertake(this.chosen);
      }
      return advance(executive);
    };
  }
}
