/*
 * Greedy best-first search, in which a state is made and evaluated only when it is taken from an open list. Open lists
 * take turns, so that where one heuristic is misled the search goes on by another: as in LAMA, by relaxed plan and by
 * landmarks, each with a list for preferred operators alone; and by novelty (Corrêa and Seipp 2025).
 */
import type { Random } from "../../kernel/random.js";
import { IntegerList } from "../integer-lists.js";
import { LEAST_NOVEL, NoveltyTables } from "../novelty.js";
import type { LandmarkCountHeuristic } from "./landmark-count.js";
import { DEAD_END, type RelaxedPlanHeuristic } from "./relaxed-plan.js";
import { NO_STATE, Search, type Status } from "./search.js";
import { atomOf } from "./task.js";
import { gatherTruths, type State, type Transitions } from "./transitions.js";

/** How many turns the preferred lists may get ahead, which they do whenever either heuristic reaches a new low. */
const BOOST = 300;

export class GreedySearch extends Search {
  /** How many states it has evaluated since either heuristic reached a new low. */
  stalled = 0;
  private readonly byPlan = new OpenList();
  private readonly byLandmarks = new OpenList();
  private readonly preferredByPlan = new OpenList();
  private readonly preferredByLandmarks = new OpenList();
  /** Of the states that are the first with some atom, among those whose relaxed plans cost the same. */
  private readonly preferredIfNovel = new OpenList();
  /** By novelty among the states that have as many landmarks left, and then by that number. */
  private readonly byNovelty = new OpenList();
  private readonly preferred = [
    this.preferredByPlan,
    this.preferredByLandmarks,
    this.preferredIfNovel,
  ];
  private readonly lists = [...this.preferred, this.byPlan, this.byLandmarks, this.byNovelty];
  private readonly noveltyByPlan = new NoveltyTables(1);
  private readonly noveltyByLandmarks = new NoveltyTables(2);
  /** The operators that apply in each state that has been expanded, the preferred ones first. */
  private readonly choices = new IntegerList();
  private readonly scratch = new IntegerList();
  private readonly parent: State;
  private readonly state: State;
  /** The number of the state that `parent` holds. */
  private unpacked = NO_STATE;
  private fewestLandmarks = Infinity;

  /** It finds only plans that cost less than the bound. Given chance, it tries a state's operators in a random order. */
  constructor(
    private readonly transitions: Transitions,
    private readonly relaxedPlans: RelaxedPlanHeuristic,
    private readonly landmarks: LandmarkCountHeuristic,
    private readonly bound = Infinity,
    private readonly random?: Random,
  ) {
    super();
    this.parent = transitions.newState();
    this.state = transitions.initialState();
  }

  step(): Status {
    const { transitions, registry, state, parent } = this;
    if (registry.size === 0) return this.visit(NO_STATE, 0, 0);
    let list: OpenList | undefined;
    for (const each of this.lists)
      if (!each.isEmpty && (!list || each.turns < list.turns)) list = each;
    if (list === undefined) return "impossible";
    const operator = this.choices.items[list.take()]!;
    const from = list.parent;
    const cost = this.costs[from]! + transitions.task.operators[operator]!.cost;
    if (cost >= this.bound) return "searching";
    if (this.unpacked !== from) transitions.unpack(registry, (this.unpacked = from), parent);
    transitions.apply(operator, parent, state);
    return this.visit(from, operator, cost);
  }

  private visit(parent: number, operator: number, cost: number): Status {
    const { transitions, registry, state } = this;
    const number = registry.size;
    if (registry.register(state, transitions.width) < number) return "searching";
    this.reach(number, parent, operator, cost);
    transitions.derive(state);
    if (transitions.isGoal(state)) return this.finish(number);
    this.evaluations++;
    this.stalled++;
    const landmarkCount = this.landmarks.evaluate(state, parent);
    const planCost = this.relaxedPlans.evaluate(state);
    if (planCost === DEAD_END) return "searching";
    if (planCost < this.estimate || landmarkCount < this.fewestLandmarks) {
      this.estimate = Math.min(this.estimate, planCost);
      this.fewestLandmarks = Math.min(this.fewestLandmarks, landmarkCount);
      this.stalled = 0;
      for (const each of this.preferred) each.turns = this.byPlan.turns - BOOST;
    }
    this.expand(number, planCost, landmarkCount);
    return "searching";
  }

  private expand(number: number, planCost: number, landmarkCount: number): void {
    const { choices, scratch, state, transitions } = this;
    const { preferred, isPreferred } = this.relaxedPlans;
    const start = choices.length;
    for (const each of preferred) if (transitions.isApplicable(each, state)) choices.push(each);
    const middle = choices.length;
    transitions.findApplicable(state, scratch);
    for (let at = 0; at < scratch.length; at++)
      if (isPreferred[scratch.items[at]!] === 0) choices.push(scratch.items[at]!);
    const end = choices.length;
    this.random?.shuffle(choices.items, start, middle);
    this.random?.shuffle(choices.items, middle, end);
    this.preferredByPlan.add(planCost, number, start, middle);
    this.preferredByLandmarks.add(landmarkCount, number, start, middle);
    this.byPlan.add(planCost, number, start, end);
    this.byLandmarks.add(landmarkCount, number, start, end);
    scratch.length = 0;
    gatherTruths(state, transitions.width, scratch);
    for (let at = 0; at < scratch.length; at++) scratch.items[at] = atomOf(scratch.items[at]!);
    if (this.noveltyByPlan.noveltyOf(scratch.items, scratch.length, planCost) === 1)
      this.preferredIfNovel.add(planCost, number, start, middle);
    const novelty = this.noveltyByLandmarks.noveltyOf(scratch.items, scratch.length, landmarkCount);
    if (novelty < LEAST_NOVEL)
      this.byNovelty.add((novelty - 1) * this.landmarks.count + landmarkCount, number, start, end);
    this.unpacked = number;
    this.parent.set(state);
  }
}

const NONE = -1;
/** The fields of an entry. */
const [STATE, NEXT_CHOICE, END, NEXT_ENTRY] = [0, 1, 2, 3];

/** Choices by a small whole number, and then oldest first. One entry stands for a range of one state's choices. */
class OpenList {
  /** How often it has been taken from, less its boosts. */
  turns = 0;
  /** The state of the choice that was taken last. */
  parent = NO_STATE;
  private readonly entries = new IntegerList();
  /** By key, the first and last entries. */
  private readonly firsts: number[] = [];
  private readonly lasts: number[] = [];
  private least = 0;
  private count = 0;

  get isEmpty(): boolean {
    return this.count === 0;
  }

  add(key: number, state: number, start: number, end: number): void {
    const { entries, firsts, lasts } = this;
    if (start === end) return;
    while (firsts.length <= key) lasts[firsts.push(NONE) - 1] = NONE;
    if (firsts[key] === NONE) firsts[key] = entries.length;
    else entries.items[lasts[key]! + NEXT_ENTRY] = entries.length;
    lasts[key] = entries.length;
    entries.append([state, start, end, NONE]);
    if (this.count++ === 0 || key < this.least) this.least = key;
  }

  /** Returns the place of the choice. */
  take(): number {
    const { firsts } = this;
    const { items } = this.entries;
    while (firsts[this.least] === NONE) this.least++;
    const entry = firsts[this.least]!;
    const choice = items[entry + NEXT_CHOICE]!++;
    this.parent = items[entry + STATE]!;
    this.turns++;
    if (choice + 1 < items[entry + END]!) return choice;
    firsts[this.least] = items[entry + NEXT_ENTRY]!;
    this.count--;
    return choice;
  }
}
