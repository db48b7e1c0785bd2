/*
 * Trials that run on the workers of a NATS server.
 *
 * The files that a program names are sent beforehand. One that works out a path as it runs may ask a
 * worker about a path that was not sent. That trial is then run here, and what it read is sent for the
 * others. So only this machine decides which of its files leave it.
 */
import type { Trial } from "../../tools/experiments/design.js";
import type { Snapshot } from "../experiments/given-files.js";
import { type Inputs, WatchedDisk } from "../experiments/inputs.js";
import { type Pool, Threads } from "../experiments/pool.js";
import type { WorkerResult } from "../experiments/worker.js";
import { filesOn, loadModule } from "../files.js";
import { isModule, sourcesOf } from "../program-files.js";
import { Connection, type Note } from "./connection.js";
import type { Pieces } from "./pieces.js";
import { Batch } from "./queue-batch.js";
import { provideQueue, type Report } from "./work-queue.js";

/** How many trials are in the queue at once, which is also the most that can run at once. */
const WIDTH = 512;
/** How often a program's files are sent. If trials go on needing new ones, running those here costs less. */
const MOST_EDITIONS = 8;

/** A program's files, as the workers have them. */
interface Edition {
  readonly number: number;
  readonly disk: WatchedDisk;
  readonly inputs: Inputs;
  readonly stored: Promise<Pieces>;
}

export async function openQueue(address: string, seconds: number, note: Note): Promise<Pool> {
  const connection = await Connection.open(address, note);
  await provideQueue(connection);
  return new QueuePool(new Batch(connection, note), seconds, note);
}

class QueuePool implements Pool {
  readonly width = WIDTH;
  private readonly editions = new Map<string, Edition>();
  private threads: Promise<Threads> | undefined = undefined;
  /** Trials run here one after another. This is the last in line. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly batch: Batch,
    private readonly seconds: number,
    private readonly note: Note,
  ) {}

  async run(trial: Trial): Promise<WorkerResult> {
    for (;;) {
      const edition = this.editionFor(trial);
      const report = await this.batch.submit(trial, await edition.stored, this.seconds);
      if (report.isPutOff) continue;
      if (report.lacks === undefined) return outcomeOf(report, edition.inputs);
      const local = this.turn.then(() =>
        this.editionFor(trial) === edition ? this.runHere(trial, edition) : undefined,
      );
      this.turn = local;
      const outcome = await local;
      if (outcome) return outcome;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.batch.close(), this.threads?.then((threads) => threads.close())]);
  }

  abandon(): Promise<void> {
    return this.batch.close();
  }

  private editionFor(trial: Trial): Edition {
    return (
      this.editions.get(JSON.stringify(trial.files)) ??
      this.publish(trial, new WatchedDisk(), 1, [])
    );
  }

  private async runHere(trial: Trial, { number, disk }: Edition): Promise<WorkerResult> {
    if (!this.threads)
      this.note(
        "The program reads files that it does not name, so some runs are done here to find them.",
      );
    const threads = await (this.threads ??= Threads.open(1));
    const outcome = await threads.run({ trial }, this.seconds);
    if (!outcome.inputs || number === MOST_EDITIONS) return outcome;
    const { files, folders } = outcome.inputs;
    for (const folder of Object.keys(folders)) disk.list(folder);
    this.publish(trial, disk, number + 1, Object.keys(files));
    return outcome;
  }

  private publish(trial: Trial, disk: WatchedDisk, number: number, found: string[]): Edition {
    sourcesOf(trial.files, filesOn(disk, loadModule), found);
    const sources = [...disk.sources];
    const snapshot: Snapshot = {
      texts: Object.fromEntries(
        sources.flatMap(([name, each]) => (each ? [[name, each.text]] : [])),
      ),
      absent: sources.flatMap(([name, each]) => (each ? [] : name)),
      listings: Object.fromEntries(disk.listings),
    };
    const inputs = disk.inputs(Object.keys(snapshot.texts).filter(isModule));
    const edition = { number, disk, inputs, stored: this.batch.storeProgram(snapshot) };
    // A trial that waits for this edition meets any error in storing it.
    edition.stored.catch(() => undefined);
    this.editions.set(JSON.stringify(trial.files), edition);
    return edition;
  }
}

function outcomeOf(report: Report, inputs: Inputs): WorkerResult {
  const { status, trouble, values, message, warnings, isCutOff } = report;
  const result = {
    status: trouble ?? status,
    values,
    message,
    warnings: warnings ?? ["its worker has Conatus 0.1.0, which reports no warnings"],
  };
  return isCutOff || !warnings ? { result } : { result, inputs };
}
