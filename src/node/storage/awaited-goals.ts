/* What a host hears of the goals that it has given a stored society. It hears of an end only once that is on disk. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Outcome } from "../../library/goals.js";
import type { Host } from "../../library/host.js";
import { type GoalRecord, recordIn, textOfRecord } from "../../tools/journal/goals.js";
import type { Journal } from "./journal.js";

export interface StoredGoal<Variables> {
  readonly id: string;
  /** It is rejected if the society is closed first, or cannot go on. The goal itself stays in the store. */
  readonly outcome: Promise<Outcome<Variables>>;
  /** Drops the goal. No failure plan runs. */
  readonly cancel: () => void;
}

interface Awaited {
  readonly outcome: Promise<Outcome>;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

/** Has the outcome of each goal that has an id written to the store, whether or not this process gave it. */
export function keepOutcomes(
  journal: Journal,
  heard?: (id: string, outcome: Outcome) => void,
): void {
  journal.extensions.goals.onEnd = ({ id, text, record }, outcome) => {
    if (text !== undefined)
      journal.store.archive?.addOutcome(
        id,
        textOfRecord({ ...record, outcome, ended: new Date().toISOString() }),
      );
    journal.afterCommit(() => heard?.(id, outcome));
  };
}

export class AwaitedGoals {
  private readonly awaited = new Map<string, Awaited>();

  constructor(
    private readonly journal: Journal,
    private readonly host: Host,
  ) {
    keepOutcomes(journal, (id, outcome) => this.resolve(id, outcome));
    void journal.ended.then((error) => this.awaited.forEach(({ reject }) => reject(error)));
  }

  /** Undefined if there has been no such goal, or its outcome is no longer kept. */
  record(id: string): GoalRecord | undefined {
    const { extensions, store } = this.journal;
    this.journal.checkOpen();
    const text = extensions.goals.pending.has(id) ? undefined : store.archive!.outcome(id);
    return text === undefined ? extensions.goals.pending.get(id)?.record : recordIn(text);
  }

  /** `outcome` is that of a goal which is over already. */
  handle<Variables>(id: string, outcome?: Outcome): StoredGoal<Variables> {
    const { journal, awaited, host } = this;
    if (!awaited.has(id)) {
      let settlers!: Omit<Awaited, "outcome">;
      const promise = new Promise<Outcome>((resolve, reject) => (settlers = { resolve, reject }));
      // Nobody need be listening.
      promise.catch(() => undefined);
      awaited.set(id, { outcome: promise, ...settlers });
    }
    const promise = awaited.get(id)!.outcome as Promise<Outcome<Variables>>;
    if (outcome) journal.onceDurable(() => this.resolve(id, outcome));
    const drop = (): void => void (journal.accept("cancel", id), journal.acknowledge());
    const cancel = (): void =>
      journal.isAside || host.society.current ? journal.defer(drop) : drop();
    return { id, outcome: promise, cancel };
  }

  /** For a goal that was refused. */
  reject(id: string, error: unknown): void {
    this.awaited.get(id)?.reject(error);
    this.awaited.delete(id);
  }

  /** Runs the society until a goal is over. If it falls quiet first, the goal stays, since the host may yet bring what it waits for. */
  async follow<Variables>({ outcome }: StoredGoal<Variables>): Promise<Outcome<Variables>> {
    const run = this.host.driver.request();
    void outcome.then(run.cancel, run.cancel);
    const first = await Promise.race([outcome, this.host.reportingLater(run.end)]);
    if (typeof first !== "string") return first;
    if (first === "quiet") return { status: "stuck", bindings: {} };
    if (!this.journal.isClosing) await this.journal.commit();
    return outcome;
  }

  /** Throws if the id is that of another goal. Returns the record of the same one, if it has been given before. */
  earlier(id: string, agent: string, goal: string): GoalRecord | undefined {
    const record = this.record(id);
    if (!record || (record.agent === agent && record.goal === goal)) return record;
    throw new ProgramError(`the id ${id} is that of ${record.agent}'s goal ${record.goal}`, {
      fix: "Give each goal an id of its own.",
    });
  }

  private resolve(id: string, outcome: Outcome): void {
    this.awaited.get(id)?.resolve(outcome);
    this.awaited.delete(id);
    this.host.society.outside.needsTurn = true;
  }
}
