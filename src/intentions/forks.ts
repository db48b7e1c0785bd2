/* Branches of a plan that run side by side, as intentions of their own over the same frames. */
import type { Executive, Fork, Frame, Intention, Perform, Step } from "./configuration.js";
import { endGoal } from "./goal-states.js";

/** Each branch must end with `join`. The one that goes on keeps its own bindings. */
export function fork(needs: Fork["needs"], branches: readonly Step[]): Perform {
  return (frame, executive) => {
    const split: Fork = { needs, running: branches.length, members: new Set(), outer: frame.fork };
    const parent = executive.current!;
    const enclosing = forksOf(parent);
    for (const { members } of enclosing) members.delete(parent);
    parent.top = undefined;
    for (const branch of branches) {
      const intention = executive.newIntention();
      intention.top = Object.assign(frame.clone(), { step: branch, fork: split });
      for (const { members } of [split, ...enclosing]) members.add(intention);
      executive.schedule(intention);
    }
    return "left";
  };
}

export const join: Perform = (frame, executive) => {
  const joined = frame.fork!;
  const intention = executive.current!;
  frame.fork = joined.outer;
  if (joined.needs === "any") dropOtherBranches(executive, intention, joined);
  else if (--joined.running > 0) endBranch(intention);
  return "next";
};

/**
 * The intention is giving up a frame that has forked, so the other branches go too. But a failure
 * ends only its own branch while another could still win; then this returns false.
 */
export function leaveForks(
  executive: Executive,
  intention: Intention,
  frame: Frame,
  why: "failed" | "ended",
): boolean {
  for (let left = frame.fork; left; left = frame.fork = left.outer) {
    if (why === "failed" && left.needs === "any" && --left.running > 0) {
      endBranch(intention);
      return false;
    }
    dropOtherBranches(executive, intention, left);
  }
  return true;
}

function forksOf(intention: Intention): Fork[] {
  const forks: Fork[] = [];
  for (let frame = intention.top; frame; frame = frame.below)
    for (let each = frame.fork; each; each = each.outer) forks.push(each);
  return forks;
}

function endBranch(intention: Intention): void {
  for (const { members } of forksOf(intention)) members.delete(intention);
  intention.top = undefined;
}

function dropOtherBranches(executive: Executive, survivor: Intention, left: Fork): void {
  for (const intention of left.members) {
    const branch =
      intention === survivor
        ? undefined
        : intention.frames().find((frame) => isWithin(frame.fork, left));
    if (!branch) continue;
    let event = intention.event ?? intention.top!.event;
    for (; event !== branch.event && event.caller; event = event.caller.event)
      endGoal(executive, event, "dropped");
    executive.withdraw(intention);
    endBranch(intention);
  }
}

function isWithin(inner: Fork | undefined, outer: Fork): boolean {
  while (inner && inner !== outer) inner = inner.outer;
  return inner !== undefined;
}
