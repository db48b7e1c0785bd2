/* The variables in which the framework shows the state of a run. They are worked out when read. */
import { BeliefStore } from "../../../beliefs/store.js";
import { ASSUMED } from "../../../beliefs/belief.js";
import { planOf } from "../../../explain/decision.js";
import { literalToValue, toValue } from "../../lisp/terms.js";
import { toList, type Value } from "../../lisp/values.js";
import { factTable, StateNode } from "../fact-table.js";
import type { Gridworld } from "../gridworld.js";
import type { Simulation } from "../simulation.js";

export function globals(gridworld: Gridworld): Record<string, () => Value> {
  const { setting, evaluation } = gridworld;
  const whenRunning =
    (read: (simulation: Simulation) => Value, before: Value = null) =>
    (): Value =>
      gridworld.simulation ? read(gridworld.simulation) : before;
  const facts = (): Value => factTable(gridworld.simulation?.world.facts ?? setting.facts);
  const clock = whenRunning(({ world }) => world.clock, 0);
  return {
    "*world-facts*": facts,
    "*protected-facts*": facts,
    "*roadmap-knowledge*": () => {
      const store = new BeliefStore();
      for (const literal of setting.roadmap.facts) store.add(literal, ASSUMED);
      return factTable(store);
    },
    "*curr-state-node*": () => new StateNode(gridworld.world.agent.beliefs),
    "*node-now*": () => {
      const { imagined, beliefs } = gridworld.world.agent;
      evaluation.attachments.readImaginedState();
      return new StateNode(imagined ?? beliefs);
    },
    "*here*": whenRunning(({ world }) => world.perception.places().map(toValue)[0] ?? null),
    "*visited-objects*": whenRunning(({ world }) =>
      toList(world.perception.visitedObjects.keys().map(toValue).reverse()),
    ),
    "*visited-places*": whenRunning(({ world }) =>
      toList(world.perception.visitedPlaces.keys().map(toValue).reverse()),
    ),
    "*plan*": whenRunning(({ plan }) => toList(plan ? planOf(plan).map(literalToValue) : [])),
    "*event-queue*": whenRunning(({ activeEvents }) => toList(activeEvents.map(literalToValue))),
    "*total-value*": whenRunning(({ totalValue }) => totalValue, 0),
    "*ag-clock*": clock,
    "*real-clock*": clock,
    "*ag-history*": whenRunning(({ world }) => world.agentHistory.toValue()),
    "*real-history*": whenRunning(({ world }) => world.realHistory.toValue()),
  };
}
