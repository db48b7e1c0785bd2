import { project } from "../reasoning/projected-inference.js";
import { type Motivation, operatorsOf } from "./motivation.js";
import { type Action, actionsOf, type Operator } from "./operator.js";
import type { IsOutOfTime } from "./pacing.js";
import { ProjectedStates } from "./projected-states.js";
import type { SearchMemory } from "./search-memory.js";
import type { SearchSetting } from "./state-space.js";

export interface Edge {
  readonly action: Action;
  readonly to: Node;
  /** The level of the state that the action leads to. */
  readonly level: number;
  /** The action's value, plus how much better the state after it is than the start. */
  readonly reward: number;
}

export class Node {
  /** Empty where nothing applies, or the search went no further. */
  edges: readonly Edge[] = NO_EDGES;
  /** The discounted sum of the rewards from here on, by way of `choice`. */
  worth = 0;
  choice: Edge | undefined = undefined;
  /** Policy evaluation notes here whether it has visited the node. */
  mark = 0;

  constructor(
    readonly level: number,
    readonly appraisal: number,
    readonly hope: number,
  ) {}
}

const NO_EDGES: readonly Edge[] = [];

/** The states within reach, nearest first. Each is expanded once, and has the level at which it was first met. */
export class StateGraph {
  readonly nodes: Node[] = [];
  /** How many actions have been weighed. */
  size = 0;
  private expanded = 0;
  private readonly operators: readonly Operator[];
  private readonly states: ProjectedStates;
  private readonly sideEffects: number;

  constructor(
    private readonly motivation: Motivation,
    level: number,
    private readonly setting: Omit<SearchSetting, "memory">,
  ) {
    this.operators = operatorsOf(motivation);
    this.states = new ProjectedStates(setting.projection);
    this.sideEffects = motivation.valuation.sideEffects();
    this.states.register();
    this.meet(level);
  }

  get start(): Node {
    return this.nodes[0]!;
  }

  /** Whether every state within reach has been expanded. */
  get isWhole(): boolean {
    return this.expanded === this.nodes.length;
  }

  /** Expands states until it has weighed so many actions in all, or is whole. Returns false if it is interrupted first. */
  growTo(size: number, memory: SearchMemory, isOutOfTime: IsOutOfTime): boolean {
    for (const first = this.expanded; this.size < size && !this.isWhole;) {
      if (this.expanded > first && isOutOfTime()) return false;
      this.expand(this.expanded++, memory);
    }
    return true;
  }

  /** How much more each step in a state earns than a step in the start state does. */
  advantage(level: number, { appraisal }: Node): number {
    return level - this.start.level + (appraisal - this.start.appraisal);
  }

  private expand(state: number, memory: SearchMemory): void {
    const { valuation } = this.motivation;
    const { projection, inference, failedActions } = this.setting;
    const edges: Edge[] = [];
    const node = this.nodes[state]!;
    this.states.goTo(state);
    for (const operator of this.operators) {
      const isPure = valuation.sideEffects() === this.sideEffects;
      for (const action of actionsOf(
        operator,
        projection,
        this.setting,
        isPure ? memory : undefined,
      )) {
        if (state === 0 && failedActions.includes(action.term)) continue;
        const level = isPure
          ? memory.levelAfter(action, node.level, valuation)
          : valuation.stateValue(action, node.level);
        const mark = projection.mark();
        project(projection, action, inference);
        const to = this.nodes[this.states.register()] ?? this.meet(level);
        projection.undo(mark);
        edges.push({ action, to, level, reward: action.value + this.advantage(level, to) });
      }
    }
    node.edges = edges;
    this.size += edges.length;
  }

  private meet(level: number): Node {
    const { appraisal, hope } = this.motivation;
    const { projection } = this.setting;
    const node = new Node(
      level,
      appraisal?.measure(projection) ?? 0,
      typeof hope === "number" ? 0 : hope.measure(projection),
    );
    this.nodes.push(node);
    return node;
  }
}
