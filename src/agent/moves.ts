/* The moves that an agent has in a state: from its operators, and from what it believes about acts. */
import type { Projection } from "../beliefs/projection.js";
import type { Event } from "../intentions/configuration.js";
import type { Span } from "../kernel/source.js";
import { Bindings } from "../logic/bindings.js";
import { denial } from "../logic/formula.js";
import { TermMap } from "../logic/term-map.js";
import { equal, isStructure, Structure, type Term, variable } from "../logic/term.js";
import { hasComputation, slotCount } from "../logic/variables.js";
import { Imagination } from "../reasoning/imagination.js";
import { Question } from "../reasoning/question.js";
import type { Reasoner } from "../reasoning/reasoner.js";
import { automaticCulprits, setsBehind } from "../reasoning/revision.js";
import { EFFECT, PRECONDITION } from "../reasoning/transformers.js";
import { operatorsOf } from "../search/motivation.js";
import { type Action, actionsOf, type Operator } from "../search/operator.js";
import type { Costed } from "../search/planning/best-first-search.js";
import type { Agent, AgentDefinition } from "./agent.js";
import { AgentRestriction, searchBounds } from "./restriction.js";
import type { Skill } from "./skills.js";
import { WorldSkill } from "./world-actions.js";

const [ACT, WHAT] = [variable("?act", 0), variable("?what", 1)];

/** An action that the planner can choose, and the agent then do. */
export interface Move extends Costed {
  readonly term: Structure;
  /** A move that is made from beliefs about an act has no operator. */
  readonly operator?: Operator;
  /** The goal of carrying the move out. */
  goal(): Event;
}

export function hasMoves(agent: Agent): boolean {
  return agent.skills.length > 0 || agent.embodiment !== undefined || mayHaveEffects(agent);
}

/** The skills that an agent had when a search began. They change only if the agent is given an edited program. */
export class SkillSet {
  skills: readonly Skill[];
  private definition: AgentDefinition;

  constructor(private readonly agent: Agent) {
    this.skills = agent.skills;
    this.definition = agent.definition;
  }

  /** Takes on the skills of an edited program. Returns whether there is one, and they differ. */
  update(): boolean {
    const { agent, skills: former } = this;
    if (this.definition === agent.definition) return false;
    this.definition = agent.definition;
    this.skills = agent.skills;
    return (
      this.skills.length !== former.length || this.skills.some((each, at) => each !== former[at])
    );
  }
}

/** Lists moves, by the operators that the agent had when this was made or its program was last edited. */
export class MoveGenerator {
  private readonly own: SkillSet;
  private readonly worldSkills: readonly Skill[];
  readonly hasActs: boolean;

  constructor(
    private readonly agent: Agent,
    /** Where the program asked for a plan. Acts that go wrong are reported there. */
    private readonly span: Span | undefined,
  ) {
    const { embodiment } = agent;
    const operators = embodiment ? operatorsOf(embodiment.motivation()) : [];
    this.own = new SkillSet(agent);
    this.worldSkills = operators.map((each) => new WorldSkill(agent, each));
    this.hasActs = mayHaveEffects(agent);
  }

  get skills(): readonly Skill[] {
    this.own.update();
    return [...this.own.skills, ...this.worldSkills];
  }

  /** No move costs less. */
  get leastCost(): number {
    return this.skills.reduce((least, each) => Math.min(least, each.operator.leastCost), 1);
  }

  moves(state: Projection): Move[] {
    const moves: Move[] = [];
    for (const skill of this.skills)
      for (const action of actionsOf(skill.operator, state, searchBounds(this.agent)))
        moves.push(new OperatorMove(action, skill));
    return this.hasActs ? moves.concat(this.actMoves(state)) : moves;
  }

  /**
   * The moves of one operator, or of the acts, that have this term. An operator that is data has its variables
   * given first, by unifying some terms in them with their values.
   */
  movesLike(
    { term, operator }: Pick<Move, "term" | "operator">,
    state: Projection,
    [pattern, values]: readonly [Term, Term] = [operator?.form ?? 0, term],
  ): Move[] {
    const isAlike = (move: Move): boolean => equal(move.term, term);
    if (!operator) return this.actMoves(state).filter(isAlike);
    const skill = this.skills.find((each) => each.operator === operator);
    if (!skill) return [];
    const bindings = new Bindings(Math.max(operator.variableCount, slotCount(pattern)));
    if (operator.schema && !hasComputation(pattern) && !bindings.unify(pattern, 0, values, 0))
      return [];
    return actionsOf(operator, state, searchBounds(this.agent), undefined, bindings)
      .map((action) => new OperatorMove(action, skill))
      .filter(isAlike);
  }

  private actMoves(state: Projection): Move[] {
    if (!(state instanceof Imagination && state.hasReasoner)) return [];
    const restriction = new AgentRestriction(this.agent.executive);
    return actMoves(this.agent, state.reasoner, this.span).filter(({ term }) =>
      restriction.permitsStep({ term, kind: "goal" }, state),
    );
  }
}

export class OperatorMove implements Move {
  constructor(
    private readonly action: Action,
    private readonly skill: Skill,
  ) {}

  get term(): Structure {
    return this.action.term;
  }

  get operator(): Operator {
    return this.action.operator;
  }

  get adds(): readonly Structure[] {
    return this.action.adds;
  }

  get deletes(): readonly Structure[] {
    return this.action.deletes;
  }

  get cost(): number {
    return this.action.cost;
  }

  goal(): Event {
    return this.skill.goalFor(this.action);
  }
}

export class ActMove implements Move {
  readonly cost = 1;

  constructor(
    readonly term: Structure,
    readonly adds: readonly Structure[],
    readonly deletes: readonly Structure[],
    private readonly agent: Agent,
    private readonly span: Span | undefined,
  ) {}

  goal(): Event {
    return this.agent.executive.conduct.repertoire!.goalFor(this.term, this.span);
  }
}

/** Whether a formula of the logic follows in a projected state. */
export function follows(formula: Term, state: Projection): boolean {
  return new Question((state as Imagination).reasoner, [formula]).answers().length > 0;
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
      return new ActMove(term, adds, displacedBy(adds, agent, reasoner), agent, span);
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
    (each) => beliefs.find(each)?.isDerived !== false && reasoner.concerns(each),
  );
  const opposed = new Question(reasoner, derived)
    .answers()
    .flatMap(({ literal }) => beliefs.find(literal) ?? []);
  const culprits = opposed.flatMap((each) =>
    automaticCulprits(setsBehind([each], reasoner, order), reasoner, order),
  );
  return [...denials, ...culprits.map(({ literal }) => literal)];
}
