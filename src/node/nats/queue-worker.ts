import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { JsMsg } from "@nats-io/jetstream";
import { TROUBLES } from "../../tools/experiments/warnings.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Snapshot } from "../experiments/given-files.js";
import { Threads } from "../experiments/pool.js";
import { version } from "../package.js";
import { refusing } from "../system-errors.js";
import { Connection, type Note } from "./connection.js";
import { fetchPieces, storePieces } from "./pieces.js";
import { FORMAT, parsed, Subjects } from "./wire.js";
import {
  BATCHES,
  JOB,
  type Job,
  JOB_ADDRESS,
  LEASE,
  PROGRAM,
  provideQueue,
  type Report,
  TRIALS,
} from "./work-queue.js";

export interface WorkerOptions {
  readonly nats: string;
  readonly workers: number;
  readonly allowModules?: boolean;
}

type Verdict = Omit<Report, "serial">;

const PROGRAMS_KEPT = 16;
/** A run is given up when its experiment has not answered so many times in a row, a second apart. */
const MOST_SILENCES = 3;
const PUT_OFF: Verdict = { ...failure("its experiment did not answer"), isPutOff: true };

/** Takes trials until the process is ended. */
export async function work(
  { nats, workers, allowModules = false }: WorkerOptions,
  note: Note,
): Promise<never> {
  const connection = await Connection.open(nats, note);
  await provideQueue(connection);
  const worker = new QueueWorker(connection, await Threads.open(workers), allowModules, note);
  note(
    `Taking runs, ${workers} at a time${allowModules ? ", and running any module that comes with them" : ""}.`,
  );
  return Promise.race([
    connection.failure,
    ...Array.from({ length: workers }, () => worker.lane()),
  ]);
}

class QueueWorker {
  private readonly programs = new Map<string, Snapshot>();

  constructor(
    private readonly connection: Connection,
    private readonly threads: Threads,
    private readonly allowsModules: boolean,
    private readonly note: Note,
  ) {}

  async lane(): Promise<never> {
    const { connection } = this;
    const consumer = await connection.persisting(() =>
      connection.client.consumers.get(TRIALS.stream, TRIALS.consumer),
    );
    for (;;) {
      // A server that has lost its store has lost the queue too.
      const message = await consumer
        .next({ expires: 2000 })
        .catch(() => sleep(500).then(() => provideQueue(connection)));
      if (message) await this.take(message);
    }
  }

  /** A job leaves the queue only once its report is stored, so that no experiment waits for ever. */
  private async take(message: JsMsg): Promise<void> {
    const lease = setInterval(() => message.working(), LEASE / 5);
    const warn = (error: unknown): string => {
      if (!(error instanceof ProgramError)) throw error;
      this.note(`warning: a run from NATS was refused: ${error.message}`);
      return error.message;
    };
    let address: Pick<Job, "batch" | "serial"> | undefined;
    try {
      address = parsed(JOB_ADDRESS, message.data);
      const verdict = await this.run(parsed(JOB, message.data));
      if (verdict) await this.report(address, verdict);
      message.ack();
    } catch (error) {
      const refusal = failure(`its worker refused it: ${warn(error)}`);
      await (address ? this.report(address, refusal) : Promise.resolve()).then(
        () => message.ack(),
        warn,
      );
    } finally {
      clearInterval(lease);
    }
  }

  /** Undefined if its experiment has withdrawn it. */
  private async run(job: Job): Promise<Verdict | undefined> {
    if (job.version !== version)
      return failure(`its worker has Conatus ${version}, whose results may differ`);
    const snapshot = await this.snapshotFor(job);
    if (!snapshot) return undefined;
    const verdict = (await this.isWanted(job)) ? await this.runWhileWanted(job, snapshot) : PUT_OFF;
    if (verdict !== PUT_OFF) return verdict;
    // An experiment that has left its files may only have lost its connection, and will ask again.
    const files = await fetchPieces(this.connection, job.batch, { name: job.program, count: 1 });
    return files && PUT_OFF;
  }

  private async runWhileWanted(job: Job, snapshot: Snapshot): Promise<Verdict> {
    const moduleFolder = this.allowsModules
      ? refusing(tmpdir(), "written", () => mkdtempSync(join(tmpdir(), "conatus-")))
      : undefined;
    const controller = new AbortController();
    let silences = 0;
    const watch = setInterval(() => {
      void this.isWanted(job).then((isWanted) => {
        silences = isWanted ? 0 : silences + 1;
        if (silences >= MOST_SILENCES) controller.abort(PUT_OFF);
      });
    }, 1000);
    const task = { trial: job.trial, given: { ...snapshot, moduleFolder } };
    const { result, inputs, lacks } = await this.threads.run(task, job.seconds, controller);
    clearInterval(watch);
    if (moduleFolder) rmSync(moduleFolder, { recursive: true, force: true });
    if (controller.signal.reason === PUT_OFF) return PUT_OFF;
    if (lacks !== undefined) return { ...failure(`${lacks} was not sent to its worker`), lacks };
    const trouble = TROUBLES.find((each) => each === result.status);
    return {
      ...result,
      status: trouble ? "unfinished" : (result.status as Report["status"]),
      trouble,
      warnings: [...result.warnings],
      isCutOff: !inputs,
    };
  }

  private async isWanted({ batch, isWatched }: Job): Promise<boolean> {
    return !isWatched || this.connection.isListenedTo(Subjects.presence(batch));
  }

  private async report(
    { batch, serial }: Pick<Job, "batch" | "serial">,
    verdict: Verdict,
  ): Promise<void> {
    const { connection } = this;
    const textOf = (each: Verdict): string => JSON.stringify({ format: FORMAT, serial, ...each });
    let text = textOf(verdict);
    if (Buffer.byteLength(text) > connection.largestMessage) {
      const { name, count } = await storePieces(connection, batch, text);
      text = textOf({
        ...failure("its report is too large for one message"),
        whole: { name, count },
      });
    }
    await connection.store(BATCHES.subject(batch, "reports"), text, {});
  }

  /** Undefined if the server no longer has it. */
  private async snapshotFor({ batch, program, pieces }: Job): Promise<Snapshot | undefined> {
    const { connection, programs } = this;
    const key = `${batch} ${program}`;
    if (programs.has(key)) return programs.get(key);
    const stored = await fetchPieces(connection, batch, { name: program, count: pieces });
    if (!stored) return undefined;
    if (programs.size >= PROGRAMS_KEPT) programs.clear();
    return programs.set(key, parsed(PROGRAM, stored.bytes)).get(key);
  }
}

function failure(message: string): Verdict {
  return { status: "failed", values: {}, message, warnings: [], isCutOff: true };
}
