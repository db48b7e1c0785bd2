/* What a run warns of, and what that means for its status. */
import { describe, type Diagnostic, type Trouble } from "../../kernel/diagnostic.js";

/** The likeliest cause of the others comes first: a step that passes a limit also fails, and a failure leaves others waiting. */
export const TROUBLES = [
  "over-limit",
  "cut-off",
  "unhandled-failure",
  "stuck",
] as const satisfies readonly Trouble[];

const MOST_KEPT = 20;
/** In characters. A message may quote a term of any size. */
const LONGEST_MESSAGE = 2000;

export class Warnings {
  private readonly kept = new Set<string>();
  private readonly troubles = new Map<Trouble, string>();
  private leftOut = 0;

  add(diagnostic: Diagnostic): void {
    const { trouble } = diagnostic;
    const text = messageOf(diagnostic);
    if (trouble && !this.troubles.has(trouble)) this.troubles.set(trouble, text);
    if (this.kept.size < MOST_KEPT) this.kept.add(text);
    else if (!this.kept.has(text)) this.leftOut++;
  }

  /** The first few different ones, and then a count of the rest. */
  get texts(): string[] {
    return this.leftOut > 0 ? [...this.kept, `and ${this.leftOut} more`] : [...this.kept];
  }

  /** The status that they give the run, with the first warning of that kind. Undefined if they leave it finished. */
  get verdict(): { status: Trouble; message: string } | undefined {
    const status = TROUBLES.find((each) => this.troubles.has(each));
    return status && { status, message: this.troubles.get(status)! };
  }
}

export function messageOf(diagnostic: Diagnostic): string {
  const text = describe(diagnostic);
  // Joining the characters makes a copy, so that the long text can be freed.
  return text.length > LONGEST_MESSAGE
    ? `${[...text.slice(0, LONGEST_MESSAGE)].slice(0, -1).join("")}…`
    : text;
}
