import type { Projection } from "../beliefs/projection.js";
import { type Change, type Inference, project } from "../reasoning/projected-inference.js";

/** A state, by the way in which a search first reached it. */
export interface TreeNode {
  readonly parent: TreeNode | undefined;
  readonly move: Change | undefined;
  readonly depth: number;
}

/** Moves one projection about a search tree, by way of the nodes' nearest common ancestor. */
export class TreeCursor {
  /** The nodes whose moves have been applied, and the projection's mark before each. */
  private readonly path: TreeNode[] = [];
  private readonly marks: number[] = [];

  constructor(
    private readonly state: Projection,
    private readonly inference: Inference,
  ) {}

  goTo(target: TreeNode): void {
    const { path, marks, state } = this;
    const missing: TreeNode[] = [];
    let node = target;
    for (; node.parent && path[node.depth - 1] !== node; node = node.parent) missing.push(node);
    if (path.length > node.depth) state.undo(marks[node.depth]!);
    path.length = marks.length = node.depth;
    for (const each of missing.reverse()) {
      path.push(each);
      marks.push(state.mark());
      project(state, each.move!, this.inference);
    }
  }
}
