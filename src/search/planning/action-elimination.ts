/* Shortens a plan by leaving out a step, with the later ones that then cannot be taken (Nakhost and Müller 2010). */
import type { Work } from "./model.js";
import type { State, Transitions } from "./transitions.js";

/** The work is quadratic, so in a very long plan it stops after trying this many steps. */
const MOST_STEPS = 5_000_000;
const STEPS_IN_NODE = 50;

export function* withoutIdleSteps(
  given: readonly number[],
  transitions: Transitions,
): Work<number[]> {
  let plan = [...given];
  let state = transitions.initialState();
  for (let first = 0, steps = 0; first < plan.length && steps < MOST_STEPS;) {
    const rest = follow(plan, first + 1, state, transitions);
    steps += plan.length - first;
    yield (plan.length - first) / STEPS_IN_NODE;
    if (rest) {
      plan = plan.slice(0, first).concat(rest);
      continue;
    }
    const successor = transitions.newState();
    transitions.apply(plan[first++]!, state, successor);
    transitions.derive((state = successor));
  }
  return plan;
}

/** The steps from one on that can be taken, if they reach the goal. */
function follow(
  plan: readonly number[],
  first: number,
  start: State,
  transitions: Transitions,
): number[] | undefined {
  let [state, spare]: [State, State] = [start.slice(), transitions.newState()];
  const taken: number[] = [];
  for (let at = first; at < plan.length; at++) {
    if (!transitions.isApplicable(plan[at]!, state)) continue;
    transitions.apply(plan[at]!, state, spare);
    transitions.derive(spare);
    const former = state;
    state = spare;
    spare = former;
    taken.push(plan[at]!);
  }
  return transitions.isGoal(state) ? taken : undefined;
}
