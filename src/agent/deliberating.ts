/* Lookahead, from an agent's beliefs to the goal of doing what seems best. */
import type { Event, GoalEnd, GoalObserver } from "../intentions/configuration.js";
import { MICROSECOND } from "../kernel/clock.js";
import type { Structure } from "../logic/term.js";
import { BeamSearch } from "../search/beam-search.js";
import type {
  BeamLevel,
  Decision,
  Motivation,
  Prospect,
  Search,
  StateMeasure,
  Valuation,
} from "../search/motivation.js";
import { type IsOutOfTime, type Unfinished, UNPACED } from "../search/pacing.js";
import type { MemoryLoan } from "../search/search-memory.js";
import { StateCache } from "../search/state-cache.js";
import type { Agent } from "./agent.js";
import { type DeepDecision, DeepSearch } from "./deep-search.js";
import { borrowMemory, type Lookahead, searchSetting } from "./lookahead.js";
import type { Skill } from "./skills.js";
import { WorldAction } from "./world-actions.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    decision: Decision;
  }
}

const USUAL_DEPTH = 3;

/** Outside a world, all states have the same level. */
export const NO_LEVELS: Valuation = { stateValue: () => 0, sideEffects: () => 0 };
const WITHOUT_A_WORLD: Motivation = { beam: [], valuation: NO_LEVELS, hope: 0, isImpatient: true };

/** A world itself says what came of an action, so a failure there needs no report. */
export const LEFT_TO_THE_WORLD: GoalObserver = { ended: () => undefined };

/** A beam search, which takes one step however often it is interrupted. */
interface BeamUnderWay {
  readonly search: BeamSearch;
  readonly loan: MemoryLoan;
  /** The version of the beliefs that it reads. There is none for a copy, which cannot change. */
  readonly version: number | undefined;
}

/** The making of one decision. It says what is best to do, and does nothing. */
export class Deliberation {
  private readonly deep: DeepDecision | undefined;
  private beam: BeamUnderWay | undefined = undefined;

  constructor(
    private readonly lookahead: Lookahead,
    search: Search,
  ) {
    this.deep = search === "deep" ? { lookahead, replanning: undefined } : undefined;
  }

  /** Takes one of the agent's steps, and gives the decision once it is made. */
  advance(isOutOfTime: IsOutOfTime): Decision | Unfinished {
    const { lookahead, deep } = this;
    const { agent, motivation } = lookahead;
    const decision = deep
      ? attached(agent, "deep search", () => new DeepSearch(agent, motivation)).decide(
          deep,
          isOutOfTime,
        )
      : this.searchBeam(isOutOfTime);
    if (typeof decision === "string") return decision;
    const { clock, trace } = agent.surroundings;
    clock.advance(decision.nodes * MICROSECOND);
    agent.cause = trace.emit("decision", {
      ...decision,
      agent: agent.name,
      cause: agent.cause,
      span: decision.best?.action.operator.span,
    });
    return decision;
  }

  /** Takes all the steps that are left. */
  finish(): Decision {
    for (;;) {
      const decision = this.advance(UNPACED);
      if (typeof decision !== "string") return decision;
    }
  }

  private searchBeam(isOutOfTime: IsOutOfTime): Decision | "interrupted" {
    const { agent } = this.lookahead;
    const { search, loan } = (this.beam = this.beamToGoOn());
    const decision = loan.during(() =>
      agent.imagining(() => search.advance(isOutOfTime), search.setting.projection),
    );
    if (decision !== "interrupted") loan.giveBack();
    return decision;
  }

  /** If the host has changed beliefs during an interruption it may do so again, so the search starts afresh on a copy. */
  private beamToGoOn(): BeamUnderWay {
    const { beam, lookahead } = this;
    const { agent, motivation, level } = lookahead;
    const { version } = agent.beliefs;
    if (beam && (beam.version ?? version) === version) return beam;
    const loan = beam?.loan ?? borrowMemory(lookahead);
    const { memory } = loan;
    const { epoch } = motivation;
    const cache =
      // The cache has the actions of each state, whatever has been forbidden since.
      beam || epoch === undefined || agent.executive.prohibitions
        ? undefined
        : attached(agent, "state cache", () => new StateCache(agent.beliefs));
    const state = cache?.open(memory, epoch!) ?? agent.newProjection(beam ? "copy" : "live");
    const setting = { ...searchSetting(agent, state), memory, known: cache?.table };
    return {
      search: new BeamSearch(motivation, level, setting),
      loan,
      version: beam ? undefined : version,
    };
  }
}

function attached<Kept extends object>(agent: Agent, name: string, create: () => Kept): Kept {
  if (!agent.attachment(name)) agent.attachments.set(name, create());
  return agent.attachment(name) as Kept;
}

/** Lookahead with the given skills and the operators of the agent's world. A number is the depth of a beam. */
export function deliberationWith(
  agent: Agent,
  skills: readonly Skill[],
  how: Search | number,
  appraisal: StateMeasure | undefined,
): Deliberation {
  const { embodiment } = agent;
  embodiment?.prepare();
  const given = embodiment?.motivation() ?? WITHOUT_A_WORLD;
  const beam = Array.from(
    { length: typeof how === "number" ? how : given.beam.length || USUAL_DEPTH },
    (_, at): BeamLevel => {
      const { width, operators } = given.beam[at] ??
        given.beam.at(-1) ?? { width: Infinity, operators: [] };
      return { width, operators: [...operators, ...skills.map(({ operator }) => operator)] };
    },
  );
  const motivation = { ...given, beam, appraisal, epoch: undefined };
  const lookahead = { agent, motivation, level: embodiment?.level ?? 0, keeper: embodiment };
  return new Deliberation(lookahead, how === "deep" ? how : "beam");
}

/** The goal of carrying out what lookahead chose, which is the action of one of these skills or of the agent's world. */
export function goalOfDoing(agent: Agent, skills: readonly Skill[], best: Prospect): Event {
  const { action } = best;
  const skill = skills.find(({ operator }) => operator === action.operator);
  return skill
    ? skill.goalFor(action).note({ observer: new FailureNoter(agent, action.term) })
    : new WorldAction(agent, best, "lookahead")
        .goal()
        .note({ isOptional: true, observer: LEFT_TO_THE_WORLD });
}

/** Keeps an action that has failed from being chosen again while beliefs stay the same. */
export class FailureNoter implements GoalObserver {
  readonly isSilent = true;

  constructor(
    private readonly agent: Agent,
    private readonly action: Structure,
  ) {}

  ended(end: GoalEnd): void {
    if (end === "failed") this.agent.failedActions.add(this.action);
  }
}
