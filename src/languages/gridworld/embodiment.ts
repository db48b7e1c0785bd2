import type { ChosenAction, Embodiment } from "../../agent/skills.js";
import type { Activity, Status } from "../../intentions/configuration.js";
import { equal, type Structure } from "../../logic/term.js";
import { judge, type Truth } from "../../reasoning/introspection.js";
import type { Motivation } from "../../search/motivation.js";
import { type Action, actionsOf } from "../../search/operator.js";
import type { MemoryLoan } from "../../search/search-memory.js";
import type { Gridworld } from "./gridworld.js";
import type { ActionUnderWay, Simulation } from "./simulation.js";

/** A world as the environment of an agent that has plans of its own. What it learns there raises events. */
export class WorldBody implements Embodiment {
  constructor(readonly gridworld: Gridworld) {}

  lendMemory(): MemoryLoan {
    return this.gridworld.evaluation.attachments.lendMemory();
  }

  get level(): number {
    return this.simulation.level;
  }

  /** The world starts when it is first needed, by when all its files have been loaded. */
  get simulation(): Simulation {
    return this.gridworld.simulation ?? this.perceiving(() => this.gridworld.initialize());
  }

  begin(): void {
    const { simulation } = this;
    this.perceiving(() => simulation.refresh());
  }

  prepare(): void {
    const { simulation } = this;
    this.perceiving(() => {
      simulation.refresh();
      simulation.advanceEvents();
    });
  }

  motivation(): Motivation {
    return this.simulation.motivation();
  }

  undertake(prospect: ChosenAction): Activity {
    const { simulation } = this;
    return new HostedAction(this.gridworld, simulation, simulation.undertake(prospect));
  }

  /** An action that the agent does not believe possible is tried all the same, and expected to do nothing. */
  attempt(term: Structure): Activity | undefined {
    const { name, arity } = term.functor;
    const operator = this.simulation.operatorNamed(name, arity);
    if (!operator || !term.ground) return undefined;
    this.prepare();
    const foreseen = actionsOf(
      operator,
      this.simulation.world.agent.beliefs,
      this.gridworld.society,
    );
    const unforeseen: Action = {
      operator,
      term,
      adds: [],
      deletes: [],
      hasWildcards: false,
      value: 0,
      duration: 1,
      cost: 1,
    };
    return this.undertake({
      action: foreseen.find((each) => equal(each.term, term)) ?? unforeseen,
    });
  }

  judge(literal: Structure): Truth {
    const { agent, perception } = this.simulation.world;
    return judge(literal, agent.beliefs, perception);
  }

  idle(): void {
    this.gridworld.stepOthers();
    this.simulation.world.tick();
  }

  private perceiving<Result>(work: () => Result): Result {
    return this.gridworld.host!.maintenance.perceiving(work);
  }
}

/** An action of the host's. When it is over, the world's other agents take their turns. */
export class HostedAction implements Activity {
  constructor(
    private readonly gridworld: Gridworld,
    private readonly simulation: Simulation,
    private readonly underWay: ActionUnderWay,
  ) {}

  advance(): Status {
    const { gridworld, simulation, underWay } = this;
    const status = gridworld.host!.maintenance.perceiving(() => underWay.execution.advance());
    if (status === "succeeded") simulation.reward(underWay, simulation.motivation());
    if (status !== "running") gridworld.stepOthers();
    return status;
  }
}
