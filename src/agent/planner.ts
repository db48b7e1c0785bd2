/*
 * Finds an agent a plan, by whatever means its operators allow. A few moves are tried blindly, which settles a small
 * problem. If that does not, the operators are grounded; and if they cannot be, the search that runs them goes on.
 */
import type { Projection } from "../beliefs/projection.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { Overflow } from "../kernel/limits.js";
import { rounded } from "../logic/arithmetic.js";
import { andor, NONDERIVABLE } from "../logic/formula.js";
import { conditionsOf } from "../logic/goal.js";
import { equal, hasFunctor, type Structure, type Term } from "../logic/term.js";
import { project } from "../reasoning/projected-inference.js";
import { isSameChange } from "../search/operator.js";
import type { IsOutOfTime, Unfinished } from "../search/pacing.js";
import type { Problem } from "../search/planning/best-first-search.js";
import { BlackBoxPlanner } from "../search/planning/black-box-planner.js";
import { type Finding, GroundPlanner, type Request } from "../search/planning/ground-planner.js";
import { Ungroundable } from "../search/planning/model.js";
import { initialFacts, makesValues, normalForm } from "../search/planning/normal-form.js";
import { describeObstacle, type Obstacle } from "../search/planning/obstacles.js";
import type { Agent } from "./agent.js";
import { modelOf, rulesFor } from "./model.js";
import type { Move } from "./moves.js";
import { type Condition, isMet, type Objective, partsOf } from "./objective.js";
import type { Setbacks } from "./setbacks.js";

export type Outcome =
  | {
      readonly status: "found";
      readonly moves: Move[];
      /** Whether it is known that no plan costs less. */
      readonly isOptimal: boolean;
    }
  | { readonly status: "impossible"; readonly obstacle: Obstacle | undefined };

/** How many moves are tried before grounding is. More are if operators make values, since grounding may then be in vain. */
const BLIND_MOVES = { plain: 1000, computed: 30_000 };
/** A part of the goal is blamed only if it holds in none of the states, which is not tested for more than so many. */
const MOST_STATES_TO_EXPLAIN = 20_000;

const MOST_REPEATS = 3;

interface Search {
  readonly blackBox: BlackBoxPlanner<Move>;
  /** The version of the agent's beliefs when the search began. */
  readonly version: number;
  /** Whether the search reads a copy of the beliefs, which cannot change under it. */
  readonly isDetached: boolean;
  /** What the ground planner has been asked for, and `none` once it has been given up on. */
  ambition: Request["ambition"] | "none" | undefined;
  blindMoves: number;
}

/** A ground planner, with the skills and rules that its task was made from. */
interface Grounded {
  readonly planner: GroundPlanner;
  readonly sources: readonly object[];
}

/** Plans for one objective, as often as it is asked to. The goal is taken not to hold yet. */
export class Planner implements Problem<Move> {
  /** The work of its latest search, in search nodes. */
  nodes = 0;
  /** If there are any, the moves that they speak against are not used. */
  setbacks: Setbacks | undefined = undefined;
  private search: Search | undefined = undefined;
  private grounded: Grounded | undefined = undefined;
  private isUngroundable = false;
  private repeats = 0;
  private readonly parts: readonly Condition[];

  constructor(
    private readonly agent: Agent,
    private readonly objective: Objective,
    private readonly mustBeOptimal = false,
  ) {
    this.parts = objective.condition ? partsOf(objective.condition) : [];
  }

  get isSearching(): boolean {
    return this.search !== undefined;
  }

  /** Whether beliefs have changed since the search under way began. */
  get isDisturbed(): boolean {
    return this.search !== undefined && this.search.version !== this.agent.beliefs.version;
  }

  get isDetached(): boolean {
    return this.search?.isDetached ?? false;
  }

  get leastCost(): number {
    return this.objective.generator.leastCost;
  }

  isGoal(state: Projection): boolean {
    return this.objective.isGoal(state);
  }

  unmetCount(state: Projection): number {
    return this.parts.reduce((count, part) => count + Number(!isMet(part, state)), 0);
  }

  moves(state: Projection): Move[] {
    return this.objective.generator.moves(state).filter((each) => this.allows(each));
  }

  /** A literal of each predicate that bears on a plan, if that is known. */
  relevantLiterals(): Structure[] | undefined {
    return this.grounded && [...this.grounded.planner.task.originals.values()];
  }

  abandonSearch(): void {
    this.search = undefined;
  }

  /** The move that now stands for one that was planned, if any does. */
  renewed(planned: Move, state: Projection): Move | undefined {
    const alike = this.objective.generator
      .movesLike(planned, state)
      .filter((each) => this.allows(each));
    return alike.find((each) => isSameChange(each, planned)) ?? alike[0];
  }

  /** Whether a plan leads from the agent's beliefs to the goal. Its moves are replaced by those that now apply. */
  leadsToGoal(moves: Move[]): boolean {
    return this.agent.imagining(
      (state) =>
        moves.every((planned, at) => {
          const move = this.renewed(planned, state);
          if (move) project(state, (moves[at] = move), this.agent.inference);
          return move !== undefined;
        }) && this.isGoal(state),
    );
  }

  /** Begins a search or goes on with one, for about so many nodes. */
  advance(allowance: number, isOutOfTime: IsOutOfTime): Outcome | Unfinished {
    const search = (this.search = this.searchToGoOn());
    const { projection } = search.blackBox.search.states;
    for (const [first, end] = [this.nodes, this.nodes + allowance]; this.nodes < end;) {
      if (this.nodes > first && isOutOfTime()) return "interrupted";
      const outcome = this.agent.imagining(() => this.step(search), projection);
      if (outcome === undefined) continue;
      const { isDisturbed } = this;
      this.search = undefined;
      return !isDisturbed || this.stillHolds(outcome) ? outcome : "searching";
    }
    return "searching";
  }

  /**
   * Whether what was found from beliefs that have since changed is true of the present ones. For the lack of a plan that
   * is not known, so the search is made again; but only a few times, since beliefs may never stand still.
   */
  private stillHolds(outcome: Outcome): boolean {
    if (outcome.status === "found") return this.leadsToGoal(outcome.moves);
    return ++this.repeats > MOST_REPEATS;
  }

  /** Beliefs that keep changing must not keep a search from ending, so one that is disturbed starts again on a copy. */
  private searchToGoOn(): Search {
    const { agent, search } = this;
    if (search && (search.isDetached || !this.isDisturbed)) return search;
    const isDetached = search !== undefined;
    const state = agent.newProjection(isDetached ? "copy" : "live");
    const { inference, surroundings, beliefs } = agent;
    const blackBox = new BlackBoxPlanner(
      this,
      state,
      inference,
      surroundings.limits,
      this.mustBeOptimal,
    );
    if (!search) this.nodes = 0;
    return {
      blackBox,
      version: beliefs.version,
      isDetached,
      ambition: undefined,
      blindMoves: BLIND_MOVES.plain,
    };
  }

  private step(search: Search): Outcome | undefined {
    const { blackBox, ambition } = search;
    if (ambition !== undefined && ambition !== "none") return this.stepGround(search);
    const before = blackBox.nodes;
    const status = blackBox.step();
    this.nodes += blackBox.nodes - before;
    if (status === "found")
      return { status, moves: blackBox.search.plan!, isOptimal: blackBox.isOptimal };
    // Where one state has very many moves, the rest of the allowance would not get through their successors.
    const isSpent =
      blackBox.nodes > search.blindMoves || blackBox.nodes - before > search.blindMoves / 10;
    if (ambition === undefined && (status === "impossible" || isSpent)) {
      const wanted = this.mustBeOptimal ? "optimal" : "good";
      this.beginGround(search, status === "impossible" ? "explain" : wanted);
      return undefined;
    }
    return status === "impossible" ? { status, obstacle: this.partNeverMet(search) } : undefined;
  }

  private beginGround(search: Search, ambition: Request["ambition"]): void {
    const { agent } = this;
    const { condition, generator } = this.objective;
    const { skills } = generator;
    search.ambition = "none";
    if (!condition || generator.hasActs || this.isUngroundable) return;
    this.unlessUngroundable(search, () => {
      const model = modelOf(agent, skills, condition);
      const sourcesFor = ({ task }: GroundPlanner): object[] => [
        ...skills,
        ...(agent.executive.prohibitions?.all ?? []),
        ...[...task.originals.values()].flatMap((each) => rulesFor(each, agent)),
      ];
      const { grounded } = this;
      if (!grounded || !areSame(grounded.sources, sourcesFor(grounded.planner))) {
        const planner = new GroundPlanner(normalForm(model), agent.surroundings.limits);
        this.grounded = { planner, sources: sourcesFor(planner) };
      }
      const { planner } = this.grounded!;
      const isEarly = ambition !== "explain" && search.blindMoves < BLIND_MOVES.computed;
      if (isEarly && !planner.isGrounded && makesValues(planner.task)) {
        [search.ambition, search.blindMoves] = [undefined, BLIND_MOVES.computed];
        return;
      }
      const barred = [...agent.failedActions.all(), ...(this.setbacks?.doubtful() ?? [])].flatMap(
        (each) =>
          skills.flatMap(({ operator }, schema) =>
            (each.operator ?? operator) === operator
              ? { schema, action: each.term, adds: each.change?.adds }
              : [],
          ),
      );
      planner.begin({ facts: initialFacts(planner.task, model), ambition, barred });
      search.ambition = ambition;
    });
  }

  private stepGround(search: Search): Outcome | undefined {
    const finding = this.unlessUngroundable(search, () => this.grounded!.planner.advance());
    if (typeof finding === "number") this.nodes += Math.ceil(finding);
    if (typeof finding !== "object") return undefined;
    if (finding.status === "impossible")
      return {
        ...finding,
        obstacle:
          finding.obstacle ??
          (search.ambition === "explain" ? this.partNeverMet(search) : undefined),
      };
    const moves = this.movesFor(finding);
    if (moves) return { status: "found", moves, isOptimal: finding.isOptimal };
    // Unless beliefs have changed, the operators do otherwise when they are run than their model says.
    if (this.isDisturbed) search.ambition = undefined;
    else this.giveUpGround(search);
    return undefined;
  }

  /** Runs the operators of a ground plan. Undefined if they do not lead from the agent's beliefs to the goal. */
  private movesFor({ steps }: Finding & { status: "found" }): Move[] | undefined {
    const { agent } = this;
    const { generator } = this.objective;
    const { skills } = generator;
    return agent.imagining((state) => {
      const moves: Move[] = [];
      for (const { schema, action: term, pattern, instance } of steps) {
        const { operator } = skills[schema]!;
        const [move] = generator.movesLike({ term, operator }, state, [pattern, instance]);
        if (!move) return undefined;
        project(state, move, agent.inference);
        moves.push(move);
      }
      return this.isGoal(state) ? moves : undefined;
    });
  }

  /** A grounding may meet errors, or values without end, in states that no real sequence of actions reaches. */
  private unlessUngroundable<Result>(search: Search, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      const isInGrounding =
        error instanceof ProgramError &&
        !(error instanceof Overflow) &&
        !this.grounded?.planner.isGrounded;
      if (!(error instanceof Ungroundable) && !isInGrounding) throw error;
      this.giveUpGround(search);
      return undefined;
    }
  }

  private giveUpGround(search: Search): void {
    [search.ambition, this.grounded, this.isUngroundable] = ["none", undefined, true];
  }

  /** For a search that has been through every state. */
  private partNeverMet({ blackBox }: Search): Obstacle | undefined {
    const { states } = blackBox.search;
    let { parts } = this;
    if (parts.length < 2 || states.registry.size > MOST_STATES_TO_EXPLAIN) return undefined;
    for (let state = 0; state < states.registry.size && parts.length > 0; state++) {
      const projection = states.goTo(state);
      parts = parts.filter((each) => !isMet(each, projection));
    }
    const formulas = conditionsOf(parts[0]?.goal ?? []);
    const literal = parts[0] && andor(formulas.length, formulas.length, formulas);
    const isNegated = hasFunctor(literal, NONDERIVABLE);
    const part =
      literal === undefined
        ? undefined
        : { literal: isNegated ? literal.args[0]! : literal, isNegated };
    return { part, needs: [], isUnachievable: false };
  }

  private allows(move: Move): boolean {
    const { term, operator } = move;
    return (
      !this.agent.failedActions.includes(term, operator, move) &&
      !this.setbacks?.doubts(term, operator)
    );
  }
}

export function costOf(moves: readonly Move[]): number {
  return rounded(moves.reduce((sum, { cost }) => sum + cost, 0));
}

/** `circumstance` is a phrase to go after the goal. */
export function noPlanMessage(
  goal: Term,
  obstacle: Obstacle | undefined,
  agent: Agent,
  circumstance = "",
): string {
  const { print } = agent.executive.conduct;
  // To say only that the whole goal cannot be reached would add nothing.
  const isIdle =
    obstacle?.part &&
    equal(obstacle.part.literal, goal) &&
    obstacle.needs.length === 0 &&
    !obstacle.isUnachievable;
  const reason = obstacle && !isIdle && describeObstacle(obstacle, print);
  return `no sequence of actions leads to ${print(goal)}${circumstance}${reason ? `${circumstance ? ";" : ":"} ${reason}` : ""}`;
}

function areSame(one: readonly object[], other: readonly object[]): boolean {
  return one.length === other.length && one.every((each, at) => each === other[at]);
}
