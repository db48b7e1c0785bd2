import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ProgramError } from "../../kernel/diagnostic.js";
import { digestOf } from "../experiments/journal.js";
import type { Pool } from "../experiments/pool.js";
import { version } from "../package.js";
import { sourcesOf } from "../program-files.js";
import { Connection, type Note } from "./connection.js";
import { FORMAT, parsed } from "./wire.js";
import { BATCHES, type Job, provideQueue, REPORT, type Report, TRIALS } from "./work-queue.js";

/** How many trials are in the queue at once, which is also the most that can run at once. */
const WIDTH = 512;
/** In milliseconds. */
const PATIENCE = 2000;

type Waiting = Map<number, { resolve: (report: Report) => void; reject: (error: unknown) => void }>;
type Stored = Pick<Job, "program" | "pieces"> & {
  readonly inputs: Record<string, string>;
  /** Those of its pieces, in the stream. */
  readonly places: readonly number[];
};

export async function openQueue(address: string, seconds: number, note: Note): Promise<Pool> {
  const connection = await Connection.open(address, note);
  await provideQueue(connection);
  const batch = randomBytes(12).toString("hex");
  const programs = new Map<string, Promise<Stored>>();
  const waiting: Waiting = new Map();
  Promise.race([connection.failure, collect(connection, batch, waiting, note)]).catch(
    (error: unknown) => waiting.forEach(({ reject }) => reject(error)),
  );
  /** The places in the queue of the trials that have not been reported. */
  const queued = new Set<number>();
  let serials = 0;
  void sleep(PATIENCE)
    .then(async () => {
      const { num_waiting: idle, num_ack_pending: busy } = await connection.manager.consumers.info(
        TRIALS.stream,
        TRIALS.consumer,
      );
      if (idle + busy === 0)
        note("No worker is taking runs yet. Start some with conatus worker --nats URL.");
    })
    .catch(() => undefined);
  return {
    width: WIDTH,
    async run(trial) {
      const key = JSON.stringify(trial.files);
      if (!programs.has(key)) programs.set(key, storeProgram(connection, batch, trial.files));
      const { inputs, program, pieces } = await programs.get(key)!;
      const serial = serials++;
      const reported = new Promise<Report>((resolve, reject) =>
        waiting.set(serial, { resolve, reject }),
      );
      reported.catch(() => undefined);
      const place = await connection.store(
        TRIALS.subject(batch),
        JSON.stringify({ format: FORMAT, batch, serial, version, seconds, program, pieces, trial }),
        { msgID: `${batch} ${serial}` },
      );
      queued.add(place);
      const { status, values, message, isCutOff } = await reported;
      queued.delete(place);
      return { status, values, message, ...(!isCutOff && { inputs }) };
    },
    async close() {
      await Promise.allSettled([
        connection.discard(TRIALS.stream, queued),
        ...[...programs.values()].map(async (stored) =>
          connection.discard(BATCHES.stream, (await stored).places),
        ),
      ]);
      await connection.nats.close();
    },
  };
}

/** A trial may be reported twice, if its first worker was only slow. */
async function collect(
  connection: Connection,
  batch: string,
  waiting: Waiting,
  note: Note,
): Promise<void> {
  for await (const { seq, data } of connection.follow(
    BATCHES.stream,
    BATCHES.subject(batch, "reports"),
    0,
  )) {
    void connection.discard(BATCHES.stream, [seq]);
    try {
      const report = parsed(REPORT, data);
      waiting.get(report.serial)?.resolve(report);
      waiting.delete(report.serial);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      note(`warning: a report from NATS was refused: ${error.message}`);
    }
  }
}

async function storeProgram(
  connection: Connection,
  batch: string,
  paths: readonly string[],
): Promise<Stored> {
  const sources = sourcesOf(paths);
  const texts = Object.fromEntries(sources.map(({ name, text }) => [name, text]));
  const json = JSON.stringify({ format: FORMAT, texts });
  const [program, bytes, size] = [digestOf(json), Buffer.from(json), connection.largestMessage];
  const pieces = Math.ceil(bytes.length / size);
  const places: number[] = [];
  for (let piece = 0; piece < pieces; piece++)
    places.push(
      await connection.store(
        BATCHES.subject(batch, `${program}.${piece}`),
        bytes.subarray(piece * size, (piece + 1) * size),
        {},
      ),
    );
  return {
    program,
    pieces,
    places,
    inputs: Object.fromEntries(sources.map(({ name, text }) => [name, digestOf(text)])),
  };
}
