/**
 * Calls `visit` for each strongly connected component that can be reached from `root`, after those that it leads to
 * (Tarjan 1972, on an explicit stack). `isDone` must hold of the nodes that have been visited, in any call.
 */
export function visitComponents<Node>(
  root: Node,
  successorsOf: (node: Node) => readonly Node[],
  isDone: (node: Node) => boolean,
  visit: (component: { node: Node; successors: readonly Node[] }[]) => void,
): void {
  const places = new Map<Node, number>();
  const open: { node: Node; successors: readonly Node[] }[] = [];
  const path: { place: number; next: number; earliest: number }[] = [];
  const enter = (node: Node): void => {
    const place = open.push({ node, successors: successorsOf(node) }) - 1;
    places.set(node, place);
    path.push({ place, next: 0, earliest: place });
  };
  if (!isDone(root)) enter(root);
  while (path.length > 0) {
    const last = path.at(-1)!;
    const successor = open[last.place]!.successors[last.next++];
    if (successor === undefined) {
      path.pop();
      if (last.earliest === last.place) visit(open.splice(last.place));
      else path.at(-1)!.earliest = Math.min(path.at(-1)!.earliest, last.earliest);
    } else if (!isDone(successor)) {
      if (places.has(successor)) last.earliest = Math.min(last.earliest, places.get(successor)!);
      else enter(successor);
    }
  }
}
