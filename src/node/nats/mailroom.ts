/*
 * Carries mail between the server and a part's journal. Nothing is published before the journal has it, and nothing
 * leaves the mailbox before that. So a process may die at any point, and the next one repeats at most.
 */
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Changes } from "./changes.js";
import type { Connection } from "./connection.js";
import type { Batch } from "./outbox.js";
import type { PartJournal } from "./part-journal.js";

/** Reading waits while an agent has more mail than this. */
const MOST_UNREAD = 20_000;
/** In milliseconds: how long the news that batches are stored waits for others to share its commit. */
const LINGER = 20;

export class Mailroom {
  /** The place of the last mail that has been read. */
  private place = 0;

  constructor(
    private readonly connection: Connection,
    private readonly journal: PartJournal,
    private readonly changes: Changes,
  ) {}

  /** Mail that an earlier process journalled and left in the mailbox is read again, and dropped as a repeat. */
  async receive(start: number): Promise<never> {
    const { connection, journal } = this;
    const { subjects, part } = journal.placement;
    for await (const mail of connection.follow(subjects.mailStream, subjects.mail(part), start)) {
      const discard = (): void => void connection.discard(subjects.mailStream, [mail.seq]);
      if (mail.data.length === 0) discard();
      else void journal.enter({ kind: "mail", text: mail.string() }).then(discard);
      this.place = mail.seq;
      this.changes.notify();
      while (journal.isDriven && journal.transport.longestMailbox > MOST_UNREAD) await sleep(1);
    }
    throw new Error("a stream has no end");
  }

  /** Resolves once all that is now in the mailbox has been read. */
  async catchUp(): Promise<void> {
    const { subjects, part } = this.journal.placement;
    const mark = await this.connection.store(subjects.mail(part), "");
    await this.changes.until(() => this.place >= mark);
  }

  async send(): Promise<never> {
    const { changes } = this;
    const { outbox } = this.journal.transport.state;
    for (let storedCount = 0; ;) {
      if (storedCount > 0) await changes.until(() => outbox.hasOpenBatches, LINGER);
      else await changes.until(() => outbox.length > 0);
      await nextTurn();
      const committed = this.journal.enter({ kind: "seal", storedCount });
      const batches = outbox.sealed();
      changes.notify();
      if (batches.length > 0) await committed;
      await this.publish(batches);
      storedCount = batches.length;
    }
  }

  /** On each subject one batch is under way at a time, so a retry can overtake nothing. */
  private async publish(batches: readonly Batch[]): Promise<void> {
    const { connection } = this;
    const { placement, transport } = this.journal;
    const latest = new Map<string, Promise<unknown>>();
    for (const batch of batches) {
      const { subject, serial } = batch;
      const store = (): Promise<number> =>
        connection.store(subject, transport.state.outbox.textOf(batch), {
          msgID: `${placement.part} ${subject.split(".").at(-1)} ${serial}`,
        });
      latest.set(subject, (latest.get(subject) ?? Promise.resolve()).then(store));
    }
    await Promise.all(latest.values());
  }
}
