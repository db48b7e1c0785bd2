/*
 * Well-founded support, after Doyle's truth maintenance system (1979). A belief's depth is the
 * length of its shortest derivation, so beliefs that only support each other have none, and go.
 */
import { type Belief, type Justification, UNFOUNDED } from "./belief.js";

export function depthBy(premises: readonly Belief[]): number {
  let deepest = 0;
  for (const premise of premises) deepest = Math.max(deepest, premise.depth);
  return deepest + 1;
}

/** Passes on to their consequences that these beliefs have become shallower. */
export function propagateDepths(
  shallower: Belief[],
  limit: number,
  onChange?: (belief: Belief, oldDepth: number) => void,
): void {
  for (const belief of shallower) {
    for (const justification of belief.consequences ?? []) {
      const { conclusion } = justification;
      const oldDepth = conclusion.depth;
      if (!refound(justification, limit)) continue;
      shallower.push(conclusion);
      onChange?.(conclusion, oldDepth);
    }
  }
}

/** Makes the justification its conclusion's foundation, if it is a shorter one. */
export function refound(justification: Justification, limit: number): boolean {
  const { conclusion, premises } = justification;
  const depth = depthBy(premises);
  if (depth >= conclusion.depth || depth > limit || justification.isCut) return false;
  conclusion.depth = depth;
  conclusion.foundation = justification;
  return true;
}

/** Seeks new foundations for a belief that lost its own, and for all on it. Returns those left without. */
export function unfounded(undermined: Belief, limit: number): Belief[] {
  const suspects = [undermined];
  undermined.depth = UNFOUNDED;
  for (const suspect of suspects) {
    suspect.foundation = undefined;
    for (const justification of suspect.consequences ?? []) {
      const { conclusion } = justification;
      if (conclusion.foundation !== justification || conclusion.depth === UNFOUNDED) continue;
      conclusion.depth = UNFOUNDED;
      suspects.push(conclusion);
    }
  }
  for (const suspect of suspects) {
    for (const justification of suspect.justifications ?? []) refound(justification, limit);
  }
  propagateDepths(
    suspects.filter((suspect) => suspect.depth < UNFOUNDED),
    limit,
  );
  return suspects.filter((suspect) => suspect.depth === UNFOUNDED);
}
