import type { SyntaxNode } from "@lezer/common";

export function children(node: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (!child.type.isSkipped) found.push(child);
  return found;
}

export function subPlansOf(plan: SyntaxNode): SyntaxNode | undefined {
  let next = plan.nextSibling;
  while (next?.type.isSkipped) next = next.nextSibling;
  return next?.name === "SubPlans" ? next : undefined;
}
