import type { Details } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import type { Span } from "../../kernel/source.js";
import { Clock } from "../../kernel/clock.js";
import { Trace } from "../../kernel/trace.js";

/** Nobody listens to what is inferred in a projected state. */
export const UNHEARD = new Trace(new Clock());

/** One agent's warnings about its inferences. Within one request, each is given once. */
export class Warnings {
  private span: Span | undefined = undefined;
  private readonly given = new Set<string>();

  constructor(
    readonly trace: Trace,
    readonly agent: string | undefined,
  ) {}

  /** Begins work on a request that was written in this place. */
  attendTo(span: Span | undefined): void {
    this.span = span;
    if (this.given.size > 0) this.given.clear();
  }

  /** Without a span, the warning is placed at the request that is being attended to. */
  warn(message: string, { span = this.span, fix, trouble }: Details = {}): void {
    if (!addIfNew(this.given, message)) return;
    const diagnostic = { severity: "warning", message, span, fix, trouble } as const;
    this.trace.emit("warning", { diagnostic, agent: this.agent, span });
  }
}
