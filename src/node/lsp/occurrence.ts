import type { Span } from "../../kernel/source.js";

export type Kind = "goal" | "belief" | "function" | "operator" | "object" | "variable" | "file";

export interface Occurrence {
  /** The same for all the occurrences of one thing. For a file, its path. */
  readonly key: string;
  readonly kind: Kind;
  readonly span: Span;
  /** Where it is defined here: the whole definition. */
  readonly definition?: Span | undefined;
}
