import { type Diagnostic, ProgramError } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";

/** The kinds of mistake. docs/reference/check.md says what each means. */
export type Code =
  | "invalid"
  | "doubtful"
  | "near-miss"
  | "unbound-variable"
  | "impossible-condition"
  | "never-fires"
  | "missing-question-mark"
  | "old-value-kept"
  | "off-the-map"
  | "space-in-name"
  | "parameters-differ"
  | "swallowed-literal"
  | "undefined-type"
  | "undefined-function"
  | "unlisted-operator"
  | "missing-actual"
  | "empty-stopconds"
  | "no-plan"
  | "shadowed-plan"
  | "idle-prohibition"
  | "idle-reading"
  | "same-reading"
  | "lasting-finding"
  | "used-once"
  | "unknown-agent"
  | "free-variable"
  | "no-way-to-act";

export interface Finding extends Omit<Diagnostic, "severity"> {
  /** A hint is about style, and the program does what it says. */
  readonly severity: Diagnostic["severity"] | "hint";
  readonly code: Code;
  readonly span: Span;
  readonly fix: string;
}

const IGNORE = /conatus-ignore\b([^*|]*)/;
const COMMENT_ALONE = /^\s*(\/\/|;|(\/\*|#)(?!.*(\*\/|\|#)\s*\S))/;

export class Findings {
  readonly all: Finding[] = [];

  /** A mistake that has no place is put at the start of `source`, whose language `page` describes. */
  constructor(
    private readonly source: Source,
    private readonly page: string,
  ) {}

  warn(
    code: Code,
    span: Span | undefined,
    message: string,
    fix: string,
    rest: Partial<Finding> = {},
  ): void {
    if (span) this.add({ severity: "warning", code, span, message, fix, ...rest });
  }

  /** Takes what the runtime itself has said. */
  adopt(diagnostic: Diagnostic): void {
    const {
      span = { source: this.source, start: 0, end: 0 },
      fix = `See ${this.page} for what may be written here.`,
    } = diagnostic;
    this.add({
      ...diagnostic,
      span,
      fix,
      code: diagnostic.severity === "error" ? "invalid" : "doubtful",
    });
  }

  /** Makes an error of each warning about code that cannot work, if that code may be run. */
  escalate(usedCode: () => readonly Span[]): void {
    let used: readonly Span[] | undefined;
    for (const [at, { isFatalIfReached, ...finding }] of this.all.entries()) {
      if (!isFatalIfReached) continue;
      const { source, start } = finding.span;
      const isUsed = (used ??= usedCode()).some(
        (each) => each.source.name === source.name && each.start <= start && start < each.end,
      );
      this.all[at] = isUsed ? { ...finding, severity: "error", code: "invalid" } : finding;
    }
  }

  /** Notes the mistakes that some work throws. The result is then undefined. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      for (const each of error.diagnostics) this.adopt(each);
      return undefined;
    }
  }

  private add(finding: Finding): void {
    if (finding.severity === "error" || !isIgnored(finding)) this.all.push(finding);
  }
}

/** Each once, by file and place. */
export function inOrder(findings: readonly Finding[]): Finding[] {
  const distinct = new Map(
    findings.map((each) => [`${each.span.source.name} ${each.span.start} ${each.message}`, each]),
  );
  return [...distinct.values()].sort(
    ({ span: one }, { span: other }) =>
      one.source.name.localeCompare(other.source.name, "en") || one.start - other.start,
  );
}

/** By a comment on its line, or alone on the line before, that names its code or none. */
function isIgnored({ span: { source, start }, code }: Finding): boolean {
  const { line } = source.position(start);
  const before = COMMENT_ALONE.test(source.line(line - 1)) ? source.line(line - 1) : "";
  return [source.line(line), before].some((text) => {
    const codes = IGNORE.exec(text)?.[1]!.trim();
    return codes === "" || codes?.split(/[\s,]+/).includes(code);
  });
}

/** The first place within a span where a name stands by itself; failing that, the span. Where case is ignored, ? begins a name. */
export function narrowed(span: Span, name: string, flags: "" | "i" = ""): Span {
  const word = new RegExp(
    `//.*|"(?:[^"\\\\\\n]|\\\\.)*"|(?<![\\p{L}\\p{N}_${flags && "?"}])(${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")})(?![\\p{L}\\p{N}_])`,
    `gu${flags}`,
  );
  for (const { 1: found, index } of span.source.text.slice(span.start, span.end).matchAll(word))
    if (found)
      return { ...span, start: span.start + index, end: span.start + index + found.length };
  return span;
}
