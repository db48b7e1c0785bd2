import { type Diagnostic, ProgramError } from "../kernel/diagnostic.js";

export interface Finding extends Diagnostic {
  /** The kind of mistake. */
  readonly code: string;
}

/** Each finding is kept once. */
export class Findings {
  private readonly byKey = new Map<string, Finding>();

  /** By file and place. */
  get all(): Finding[] {
    const name = ({ span }: Finding): string => span?.source.name ?? "";
    return [...this.byKey.values()].sort(
      (one, other) =>
        name(one).localeCompare(name(other), "en") ||
        (one.span?.start ?? 0) - (other.span?.start ?? 0),
    );
  }

  add(code: string, diagnostic: Diagnostic): void {
    const { span, message } = diagnostic;
    this.byKey.set(`${span?.source.name} ${span?.start} ${message}`, { ...diagnostic, code });
  }

  /** Notes the mistakes that some work throws. The result is then undefined. */
  attempt<Result>(code: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      for (const each of [error.diagnostic, ...error.others]) this.add(code, each);
      return undefined;
    }
  }
}
