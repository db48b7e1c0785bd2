import { TermMap } from "../logic/term-map.js";
import { Structure } from "../logic/term.js";
import type { BarredAction } from "../search/failed-actions.js";
import type { Operator } from "../search/operator.js";
import type { Move } from "./moves.js";

/** After so many setbacks a move is used only if no plan does without it. */
const DOUBTFUL = 3;

/** How often each move has spoilt a plan, since the goal last came nearer. */
export class Setbacks {
  /** The most that any one move has had. */
  most = 0;
  private readonly counts = new TermMap<Map<Operator | undefined, number>>();
  private nearest = Infinity;

  get hasDoubts(): boolean {
    return this.most >= DOUBTFUL;
  }

  add({ term, operator }: Move): void {
    const counts = this.counts.get(term) ?? new Map<Operator | undefined, number>();
    const count = (counts.get(operator) ?? 0) + 1;
    this.counts.set(term, counts.set(operator, count));
    this.most = Math.max(this.most, count);
  }

  doubtful(): BarredAction[] {
    return (this.counts.keys() as Structure[]).flatMap((term) =>
      [...this.counts.get(term)!.keys()].flatMap((operator) =>
        this.doubts(term, operator) ? { term, operator, change: undefined } : [],
      ),
    );
  }

  doubts(term: Structure, operator: Operator | undefined): boolean {
    return this.hasDoubts && (this.counts.get(term)?.get(operator) ?? 0) >= DOUBTFUL;
  }

  /** Notes the length of a new plan. If it is shorter than any before, the goal has come nearer and all counts start again. */
  reached(distance: number): void {
    if (distance >= this.nearest) return;
    this.nearest = distance;
    this.counts.clear();
    this.most = 0;
  }
}
