/* Lookahead, from an agent's beliefs to the goal of doing what seems best. */
import type { Projection } from "../beliefs/projection.js";
import type { Event, GoalEnd } from "../intentions/event.js";
import { MICROSECOND } from "../kernel/clock.js";
import type { Structure } from "../logic/term.js";
import { Atlas } from "../search/atlas.js";
import { beamSearch } from "../search/beam-search.js";
import type { BeamLevel, Decision, Motivation, Search } from "../search/motivation.js";
import { SearchMemory } from "../search/search-memory.js";
import type { Agent } from "./agent.js";
import { DeepSearch, type Sliced } from "./deep-search.js";
import { undertaking } from "./moves.js";
import type { Remembering } from "./skills.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    decision: Decision;
  }
}

const USUAL_DEPTH = 3;
const INDIFFERENCE: Motivation = {
  beam: [],
  stateValue: () => 0,
  hope: 0,
  isImpatient: true,
  sideEffects: () => 0,
};

export interface Choice {
  readonly action: Structure;
  readonly goal: Event;
}

/** Says what is best to do in a state of the given level, and does nothing. */
export function* decide(
  agent: Agent,
  search: Search,
  motivation: Motivation,
  level: number,
  remembering: Remembering,
): Sliced<Decision> {
  const { clock, trace } = agent.surroundings;
  const decision =
    search === "deep"
      ? yield* (agent.deepSearch ??= new DeepSearch(agent, motivation)).decide(
          motivation,
          level,
          remembering,
        )
      : remembering((memory) => searchBeam(agent, motivation, level, memory));
  clock.advance(decision.nodes * MICROSECOND);
  agent.cause = trace.emit("decision", {
    ...decision,
    agent: agent.name,
    cause: agent.cause,
    span: decision.best?.action.operator.span,
  });
  return decision;
}

function searchBeam(
  agent: Agent,
  motivation: Motivation,
  level: number,
  memory: SearchMemory,
): Decision {
  const { epoch } = motivation;
  const atlas = epoch === undefined ? undefined : (agent.atlas ??= new Atlas(agent.beliefs));
  const start = atlas?.open(memory, epoch!);
  return agent.imagining(
    (state) =>
      beamSearch(motivation, level, {
        ...agent.searchSetting(state),
        memory,
        known: atlas?.states,
      }),
    start,
  );
}

export function atOnce<Result>(work: Sliced<Result>): Result {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

/** Looks ahead with the agent's own operators and its world's. A number is the depth of a beam. */
export function* choose(
  agent: Agent,
  how: Search | number,
  appraise: ((state: Projection) => number) | undefined,
): Sliced<Choice | undefined> {
  const { embodiment, skills } = agent;
  embodiment?.prepare();
  const given = embodiment?.motivation() ?? INDIFFERENCE;
  const beam = Array.from(
    { length: typeof how === "number" ? how : given.beam.length || USUAL_DEPTH },
    (_, at): BeamLevel => {
      const { width, operators } = given.beam[at] ??
        given.beam.at(-1) ?? { width: Infinity, operators: [] };
      return { width, operators: [...operators, ...skills.map(({ operator }) => operator)] };
    },
  );
  const remembering: Remembering = embodiment?.remembering ?? ((work) => work(new SearchMemory()));
  const { best } = yield* decide(
    agent,
    how === "deep" ? how : "beam",
    { ...given, beam, appraise, epoch: undefined },
    embodiment?.level ?? 0,
    remembering,
  );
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
