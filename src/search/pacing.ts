/*
 * A search stops for two reasons. It does only so much in one of its agent's steps, which is part of what the
 * run does. And it stops in the middle of a step when the host's real time is spent, which the run must not notice.
 */

/** `searching` is at the end of a step. After `interrupted`, the search must be advanced before anything else runs. */
export type Unfinished = "searching" | "interrupted";

/** Whether the host's real time is spent. A search asks after each state that it expands. */
export type IsOutOfTime = () => boolean;

export const UNPACED: IsOutOfTime = () => false;
