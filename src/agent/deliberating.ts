import type { Projection } from "../beliefs/projection.js";
import type { Event, GoalEnd } from "../intentions/event.js";
import type { Structure } from "../logic/term.js";
import type { BeamLevel, Motivation } from "../lookahead/beam-search.js";
import { SearchMemory } from "../lookahead/search-memory.js";
import type { Agent } from "./agent.js";
import { undertaking } from "./moves.js";

const USUAL_DEPTH = 3;

const INDIFFERENCE: Motivation = { beam: [], stateValue: () => 0, hope: 0, sideEffects: () => 0 };

export interface Choice {
  readonly action: Structure;
  readonly goal: Event;
}

/**
 * Looks ahead with the agent's own operators and its world's, and returns the best action, if any
 * applies. `estimate` values the state in which the lookahead ends.
 */
export function choose(
  agent: Agent,
  depth: number | undefined,
  estimate: ((state: Projection) => number) | undefined,
): Choice | undefined {
  const { embodiment, skills } = agent;
  embodiment?.prepare();
  const given = embodiment?.motivation() ?? INDIFFERENCE;
  const beam = Array.from(
    { length: depth ?? (given.beam.length || USUAL_DEPTH) },
    (_, at): BeamLevel => {
      const { width, operators } = given.beam[at] ??
        given.beam.at(-1) ?? { width: Infinity, operators: [] };
      return { width, operators: [...operators, ...skills.map(({ operator }) => operator)] };
    },
  );
  const motivation = { ...given, beam, hope: estimate ?? given.hope };
  const search = (memory: SearchMemory): ReturnType<Agent["deliberate"]> =>
    agent.deliberate(motivation, embodiment?.level ?? 0, memory);
  const { best } = embodiment ? embodiment.remembering(search) : search(new SearchMemory());
  if (!best) return void embodiment?.idle();
  const skill = skills.find(({ operator }) => operator === best.action.operator);
  const action = best.action.term;
  // A world says itself what came of an action, and its agent goes on either way.
  if (!skill)
    return {
      action,
      goal: undertaking(agent, best).note({
        isOptional: true,
        observer: { ended: () => undefined },
      }),
    };
  const ended = (end: GoalEnd): unknown => end === "failed" && agent.failedActions.add(action);
  return { action, goal: skill.goalFor(best.action).note({ observer: { ended, isSilent: true } }) };
}
