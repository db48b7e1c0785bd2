/* The moves that an agent has in a state: from its operators, and from what it believes about acts. */
import type { Projection } from "../beliefs/projection.js";
import { actGoal, EFFECT, PRECONDITION, scriptedGoal } from "../intentions/acts.js";
import type { Event } from "../intentions/event.js";
import { Step } from "../intentions/plan.js";
import { act } from "../intentions/steps.js";
import type { Span } from "../kernel/source.js";
import { denial } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { equal, isStructure, Structure, type Term, variable } from "../logic/term.js";
import type { Prospect } from "../search/motivation.js";
import { type Action, actionsOf } from "../search/operator.js";
import { Imagination } from "../reasoning/imagination.js";
import { Question } from "../reasoning/question.js";
import type { Reasoner } from "../reasoning/reasoner.js";
import { automaticCulprits, setsBehind } from "../reasoning/revision.js";
import type { Move } from "./achieving.js";
import type { Agent } from "./agent.js";
import type { Skill } from "./skills.js";

const [ACT, WHAT] = [variable("?act", 0), variable("?what", 1)];

export function hasMoves(agent: Agent): boolean {
  return agent.skills.length > 0 || agent.embodiment !== undefined || mayHaveEffects(agent);
}

/** Returns the function that lists them. */
export function movesOf(agent: Agent, span: Span | undefined): (state: Projection) => Move[] {
  const { limits } = agent.surroundings;
  const operators = new Set(
    agent.embodiment?.motivation().beam.flatMap((level) => level.operators),
  );
  const worldly = [...operators].map((operator): Skill => ({
    operator,
    goalFor: (action) => undertaking(agent, { action }, true),
  }));
  const skills = [...agent.skills, ...worldly];
  const hasActs = mayHaveEffects(agent);
  return (state) => [
    ...skills.flatMap((skill) =>
      actionsOf(skill.operator, state, limits).map((action) => asMove(action, skill)),
    ),
    ...(hasActs && state instanceof Imagination ? actMoves(agent, state.reasoner, span) : []),
  ];
}

/** The goal of doing an action in the agent's world. */
export function undertaking(
  agent: Agent,
  prospect: Pick<Prospect, "action"> & Partial<Prospect>,
  isUnprepared = false,
): Event {
  const { term, operator } = prospect.action;
  const goOn = act(() => term);
  const step = new Step(
    (frame, executive) => {
      const intention = executive.current!;
      if (!intention.activity && isUnprepared) agent.embodiment!.prepare();
      intention.activity ??= agent.embodiment!.undertake(prospect);
      return goOn(frame, executive);
    },
    term,
    operator.span,
    undefined,
  );
  return scriptedGoal(term, step, agent.executive);
}

/** Whether a formula of the logic follows in a projected state. */
export function follows(formula: Term, state: Projection): boolean {
  return new Question((state as Imagination).reasoner, [formula]).answers().length > 0;
}

function asMove(action: Action, skill: Skill): Move {
  return {
    term: action.term,
    operator: action.operator,
    adds: action.adds,
    deletes: action.deletes,
    goal: () => skill.goalFor(action),
  };
}

function mayHaveEffects(agent: Agent): boolean {
  const effects = new Structure(EFFECT, [ACT, WHAT]);
  return (
    agent.executive.conduct.repertoire !== undefined &&
    (agent.reasonsAbout(effects) ||
      agent.beliefs.predicates().some(({ name }) => name === EFFECT.name))
  );
}

/** An act's `Precondition` and `Effect` beliefs make it an operator (Kumar and Shapiro 1994, section 3.3.1). */
function actMoves(agent: Agent, reasoner: Reasoner, span: Span | undefined): Move[] {
  const effects = new TermMap<Structure[]>();
  // A question's variables take different values, and an act may have its effect's name, as `open(door)` does.
  const patterns = [WHAT, ACT].map((what) => new Structure(EFFECT, [ACT, what]));
  for (const { values } of new Question(reasoner, patterns).answers()) {
    const [each, what = each] = values;
    if (isStructure(each) && each.ground && isStructure(what) && what.ground)
      effects.set(each, [...(effects.get(each) ?? []), what]);
  }
  const acts = effects.keys() as Structure[];
  const needs = new Question(
    reasoner,
    acts.map((each) => new Structure(PRECONDITION, [each, ACT])),
  ).answers();
  const wanted = needs.map(({ values }) => values[0]!);
  const met = new Set(new Question(reasoner, wanted).answers().map(({ pattern }) => pattern));
  const barred = new Set(needs.filter((_, at) => !met.has(at)).map(({ pattern }) => pattern));
  return acts
    .filter((_, at) => !barred.has(at))
    .map((term) => {
      const adds = effects.get(term)!;
      return {
        term,
        adds,
        deletes: displacedBy(adds, agent, reasoner),
        goal: () => actGoal(term, span, agent.executive),
      };
    });
}

/** The hypotheses that revision would give up for these effects. */
function displacedBy(effects: readonly Structure[], agent: Agent, reasoner: Reasoner): Structure[] {
  const { beliefs } = reasoner;
  const { order } = agent.executive.conduct.repertoire!;
  const denials = effects
    .map((each) => denial(each) as Structure)
    .filter((each) => !effects.some((effect) => equal(effect, each)));
  // Only a denial that is derived leads to other hypotheses than itself.
  const derived = denials.filter(
    (each) => beliefs.find(each)?.depth !== 0 && reasoner.concerns(each),
  );
  const opposed = new Question(reasoner, derived).answers().map(({ belief }) => belief);
  const culprits = opposed.flatMap((each) =>
    automaticCulprits(setsBehind([each], order), reasoner, order),
  );
  return [...denials, ...culprits.map(({ literal }) => literal)];
}
