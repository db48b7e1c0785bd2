/* The way by which a host's calls reach a stored society: as inputs of its journal. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Society } from "../../library/society.js";
import { type HostOperations, hostOperations } from "../../tools/journal/host-operations.js";
import { AwaitedGoals } from "./awaited-goals.js";
import type { Journal } from "./journal.js";

type Kind = keyof HostOperations;
type Data<Each extends Kind> = Parameters<HostOperations[Each]>[0];
type Result<Each extends Kind> = ReturnType<HostOperations[Each]>;

export class HostInputs {
  readonly goals: AwaitedGoals;
  private readonly operations: HostOperations;

  constructor(
    readonly journal: Journal,
    readonly library: Society,
    /** The host's own, of which the society has only stand-ins. */
    readonly actions: Readonly<Record<string, unknown>>,
  ) {
    const operations = hostOperations(library, journal.extensions);
    journal.define(operations);
    this.operations = operations;
    this.goals = new AwaitedGoals(journal, library.host);
  }

  /** It is on disk when this returns, unless the caller is the society's own action or listener. */
  change<Each extends Kind>(kind: Each, data: Data<Each>): void {
    this.soon(() => this.journal.together(() => this.journal.accept(kind, data)));
  }

  read<Each extends Kind>(kind: Each, data: Data<Each>): Result<Each> {
    const { journal } = this;
    journal.checkOpen();
    if (journal.isAside) return this.operations[kind](data as never) as Result<Each>;
    return journal.together(() => journal.note(kind, data)) as Result<Each>;
  }

  /** A listener is called in the middle of a change, so what it asks for waits, and a mistake in that can only be a warning. */
  soon(work: () => void): void {
    const { journal, library } = this;
    journal.checkOpen();
    if (!journal.isAside) return work();
    journal.defer(() => {
      try {
        work();
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
        const diagnostic = { ...error.diagnostic, severity: "warning" } as const;
        library.host.society.trace.emit("warning", { diagnostic });
      }
    });
  }
}
