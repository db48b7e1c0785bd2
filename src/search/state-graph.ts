import { project } from "../reasoning/projected-inference.js";
import { type Motivation, operatorsOf } from "./motivation.js";
import { type Action, actionsOf, type Operator } from "./operator.js";
import type { IsOutOfTime } from "./pacing.js";
import type { SearchMemory } from "./search-memory.js";
import type { SearchSetting } from "./state-space.js";
import { TreeCursor, type TreeNode } from "./tree-cursor.js";

export interface Edge {
  readonly action: Action;
  readonly to: Node;
  /** The level of the state that the action leads to. */
  readonly level: number;
  /** The action's value, plus how much better the state after it is than the start. */
  readonly reward: number;
}

export class Node implements TreeNode {
  readonly depth: number;
  /** Empty where nothing applies, or the search went no further. */
  edges: readonly Edge[] = NO_EDGES;
  /** The discounted sum of the rewards from here on, by way of `choice`. */
  worth = 0;
  choice: Edge | undefined = undefined;
  /** Policy evaluation notes here whether it has visited the node. */
  mark = 0;

  constructor(
    readonly parent: Node | undefined,
    readonly move: Action | undefined,
    readonly level: number,
    readonly appraisal: number,
    readonly hope: number,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

const NO_EDGES: readonly Edge[] = [];

/** The states within reach, nearest first. Each is expanded once, and has the level at which it was first met. */
export class StateGraph {
  readonly nodes: Node[] = [];
  /** How many actions have been weighed. */
  size = 0;
  private expanded = 0;
  private readonly byFingerprint = new Map<number, Node>();
  private readonly operators: readonly Operator[];
  private readonly cursor: TreeCursor;
  private readonly sideEffects: number;

  constructor(
    private readonly motivation: Motivation,
    level: number,
    private readonly setting: Omit<SearchSetting, "memory">,
  ) {
    this.operators = operatorsOf(motivation);
    this.cursor = new TreeCursor(setting.projection, setting.inference);
    this.sideEffects = motivation.valuation.sideEffects();
    this.meet(undefined, undefined, level);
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
      this.expand(this.nodes[this.expanded++]!, memory);
    }
    return true;
  }

  /** How much more each step in a state earns than a step in the start state does. */
  advantage(level: number, { appraisal }: Node): number {
    return level - this.start.level + (appraisal - this.start.appraisal);
  }

  private expand(node: Node, memory: SearchMemory): void {
    const { valuation } = this.motivation;
    const { projection, inference, limits, failedActions } = this.setting;
    const edges: Edge[] = [];
    this.cursor.goTo(node);
    for (const operator of this.operators) {
      const isPure = valuation.sideEffects() === this.sideEffects;
      for (const action of actionsOf(operator, projection, limits, isPure ? memory : undefined)) {
        if (!node.parent && failedActions.includes(action.term)) continue;
        const level = isPure
          ? memory.levelAfter(action, node.level, valuation)
          : valuation.stateValue(action, node.level);
        const mark = projection.mark();
        project(projection, action, inference);
        const to = this.byFingerprint.get(projection.fingerprint) ?? this.meet(node, action, level);
        projection.undo(mark);
        edges.push({ action, to, level, reward: action.value + this.advantage(level, to) });
      }
    }
    node.edges = edges;
    this.size += edges.length;
  }

  private meet(parent: Node | undefined, move: Action | undefined, level: number): Node {
    const { appraisal, hope } = this.motivation;
    const { projection } = this.setting;
    const node = new Node(
      parent,
      move,
      level,
      appraisal?.measure(projection) ?? 0,
      typeof hope === "number" ? 0 : hope.measure(projection),
    );
    this.byFingerprint.set(projection.fingerprint, node);
    this.nodes.push(node);
    return node;
  }
}
