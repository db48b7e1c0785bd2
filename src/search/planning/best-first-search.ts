/*
 * Search that needs no model: it runs operators in a projected state, and sees what changes. In order of `cost` it finds
 * a cheapest plan. In order of `novelty` it is best-first width search with goal counting (Francès, Ramírez, Lipovetzky
 * and Geffner 2017), for which a state's features are those of its literals that moves have been seen to change.
 */
import type { Projection } from "../../beliefs/projection.js";
import { mindMemory } from "../../kernel/memory.js";
import { type Change, type Inference, project } from "../../reasoning/projected-inference.js";
import { BucketQueue } from "../bucket-queue.js";
import { NoveltyTables } from "../novelty.js";
import { ProjectedStates } from "../projected-states.js";
import type { Status } from "./search.js";

export interface Costed extends Change {
  readonly cost: number;
}

export interface Problem<Move extends Costed> {
  /** No move costs less. */
  readonly leastCost: number;
  isGoal(state: Projection): boolean;
  /** How many parts of the goal do not hold. */
  unmetCount(state: Projection): number;
  /** What can be done in a state. */
  moves(state: Projection): readonly Move[];
}

/** More than any goal has parts. */
const NOVELTY_WEIGHT = 2 ** 20;

/** The state that it starts in is taken not to be a goal. */
export class BestFirstSearch<Move extends Costed> {
  /** How many moves it has tried. */
  nodes = 0;
  /** The most moves that lead to any state that it has expanded. */
  depth = 0;
  readonly states: ProjectedStates;
  private readonly open = new BucketQueue();
  private readonly novelty = new NoveltyTables(2);
  /** By state: the best way that is known to it. */
  private readonly ways: Way<Move>[] = [{ before: undefined, move: undefined, cost: 0, length: 0 }];
  private best: Way<Move> | undefined = undefined;

  constructor(
    private readonly problem: Problem<Move>,
    projection: Projection,
    private readonly inference: Inference,
    readonly order: "cost" | "novelty",
  ) {
    this.states = new ProjectedStates(projection);
    this.open.add(0, this.states.register());
  }

  /** The cheapest that it has come upon, if any. */
  get plan(): Move[] | undefined {
    const moves: Move[] = [];
    for (let way = this.best; way?.move; way = way.before) moves.push(way.move);
    return this.best && moves.reverse();
  }

  /** Expands one state. */
  step(): Status {
    const { open, ways, problem, states, order } = this;
    const key = open.leastKey;
    if (key === undefined) return this.best ? "found" : "impossible";
    if (this.isSettled(key)) return "found";
    const state = open.take();
    const before = ways[state]!;
    if (order === "cost" && before.cost < key) return "searching";
    this.depth = Math.max(this.depth, before.length);
    const projection = states.goTo(state);
    const mark = projection.mark();
    for (const move of problem.moves(projection)) {
      this.nodes++;
      mindMemory();
      project(projection, move, this.inference);
      this.reach({ before, move, cost: before.cost + move.cost, length: before.length + 1 });
      projection.undo(mark);
      if (this.isSettled(key)) return "found";
    }
    return "searching";
  }

  /** Whether it has a plan, and no state that is open under this key or a later one need be tried. */
  private isSettled(key: number): boolean {
    const { best } = this;
    return (
      best !== undefined && (this.order === "novelty" || best.cost <= key + this.problem.leastCost)
    );
  }

  private reach(way: Way<Move>): void {
    const { states, ways, problem, order } = this;
    if (way.cost >= (this.best?.cost ?? Infinity)) return;
    const state = states.register();
    if (state < ways.length && (order === "novelty" || ways[state]!.cost <= way.cost)) return;
    ways[state] = way;
    if (problem.isGoal(states.projection)) this.best = way;
    else this.open.add(order === "cost" ? way.cost : this.widthKey(), state);
  }

  private widthKey(): number {
    const { projection } = this.states;
    const unmet = this.problem.unmetCount(projection);
    const features = projection.fluents();
    return this.novelty.noveltyOf(features, features.length, unmet) * NOVELTY_WEIGHT + unmet;
  }
}

interface Way<Move> {
  readonly before: Way<Move> | undefined;
  readonly move: Move | undefined;
  readonly cost: number;
  readonly length: number;
}
