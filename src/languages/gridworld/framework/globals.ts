/* The variables in which the framework shows the state of a run. They are worked out when read. */
import { planOf } from "../../../explain/decision.js";
import { atom } from "../../../logic/term.js";
import * as check from "../../lisp/checks.js";
import type { Accessor } from "../../lisp/instructions.js";
import { literalToValue, toTerm, toValue } from "../../lisp/terms.js";
import { LispArray, toList, type Value } from "../../lisp/values.js";
import { factTable, StateNode, storeOf } from "../fact-table.js";
import type { Simulation } from "../simulation.js";
import type { Simulator } from "../simulator.js";
import { statesAlongPlan } from "./foresight.js";

export function globals(simulator: Simulator): Record<string, Accessor> {
  const { lisp, setting } = simulator;

  /** Among several agents, it is an array with a value for each. */
  const byAgent = (run: Simulation, get: (run: Simulation) => Value): Value => {
    const { simulations } = simulator;
    return run.world.reality.cast.isMultiple
      ? new LispArray([simulations.length], simulations.map(get))
      : get(run);
  };
  /** Until a run starts it has the value `before`; starting one would undo any other. */
  const ofRun = (
    get: (run: Simulation) => Value,
    set: (run: Simulation, value: Value) => void,
    before: Value = null,
  ): Accessor => ({
    get: () => (simulator.simulation ? byAgent(simulator.simulation, get) : before),
    set: (value) => simulator.simulation && set(simulator.simulation, value),
  });
  const shown = (get: (run: Simulation) => Value): Accessor => ({
    get: () => (simulator.simulation ? byAgent(simulator.simulation, get) : null),
  });
  /** A variable that is one value even among several agents: that of the agent whose turn it is. */
  const shared = (accessor: Accessor): Accessor => ({
    ...accessor,
    get: () => {
      const value = accessor.get();
      return value instanceof LispArray
        ? value.items[simulator.simulations.indexOf(simulator.simulation!)]!
        : value;
    },
  });
  const visited = (which: "visitedObjects" | "visitedPlaces"): Accessor =>
    ofRun(
      ({ world }) => toList(world.perception[which].keys().map(toValue).reverse()),
      ({ world }, list) => {
        const members = lisp.items(list).map((member) => toTerm(member));
        world.perception[which].clear();
        for (const member of members.reverse()) world.perception[which].add(member);
      },
    );
  const history = (which: "agentHistory" | "realHistory"): Accessor =>
    ofRun(
      ({ world }) => world[which].toValue(),
      ({ world }, entries) => world[which].replace(entries),
    );
  const clock = ofRun(
    ({ world }) => world.clock,
    ({ world }, time) => (world.clock = check.number(time)),
    0,
  );
  const facts = { get: () => factTable(simulator.simulation?.world.facts ?? setting.facts) };

  /** A world may use such a name for a variable of its own, by setting it. */
  const yielding = (name: string, accessor: Accessor): Record<string, Accessor> => ({
    [name]: {
      ...accessor,
      set: (value) => Object.assign(lisp.binding(atom(name)), { value, accessor: undefined }),
    },
  });
  const { agent = "ag" } = simulator.copies;

  return {
    ...yielding(
      "*states*",
      shown((run) => toList(statesAlongPlan(run).map(factTable))),
    ),
    ...yielding("*event-timer*", { get: () => simulator.simulation?.world.elapsed ?? 0 }),
    [`*${agent}-clock*`]: clock,
    [`*${agent}-history*`]: history("agentHistory"),
    "*world-facts*": facts,
    "*protected-facts*": facts,
    "*roadmap-knowledge*": { get: () => factTable(storeOf(setting.roadmap.facts)) },
    "*curr-state-node*": {
      get: () =>
        byAgent(
          simulator.simulation ?? simulator.initialize(),
          ({ world }) => new StateNode(world.agent.beliefs),
        ),
    },
    "*node-now*": {
      get: () => {
        const { imagined, beliefs } = simulator.world.agent;
        // What is worked out from one imagined state must not be remembered for another.
        lisp.changes++;
        return new StateNode(imagined ?? beliefs);
      },
    },
    "*here*": shown(({ world }) => world.perception.places().map(toValue)[0] ?? null),
    "*plan*": shown(({ plan }) => toList(plan ? planOf(plan).map(literalToValue) : [])),
    "*event-queue*": shown(({ activeEvents }) => toList(activeEvents.map(literalToValue))),
    "*visited-objects*": visited("visitedObjects"),
    "*visited-places*": visited("visitedPlaces"),
    "*total-value*": ofRun(
      (run) => run.totalValue,
      (run, total) => (run.totalValue = check.number(total)),
      0,
    ),
    "*ag-clock*": clock,
    "*real-clock*": shared(clock),
    "*ag-history*": history("agentHistory"),
    "*real-history*": shared(history("realHistory")),
  };
}
