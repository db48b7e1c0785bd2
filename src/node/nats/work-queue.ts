/* An experiment's trials, in a queue that any number of workers take from. */
import { AckPolicy, RetentionPolicy } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import * as schema from "valibot";
import { TROUBLES } from "../../tools/experiments/warnings.js";
import { SEARCHES } from "../../search/motivation.js";
import type { Connection } from "./connection.js";
import { TOKEN } from "./wire.js";

export const TRIALS = {
  stream: "conatus-trials",
  consumer: "workers",
  subject: (batch: string): string => `conatus.trials.${batch}`,
};
export const BATCHES = {
  stream: "conatus-batches",
  subject: (batch: string, part: string): string => `conatus.batches.${batch}.${part}`,
};

/** In milliseconds: a trial goes to another worker if its own has been silent this long. */
export const LEASE = 5000;
/** What a killed experiment leaves behind is kept this long. */
const WEEK = 7 * 24 * 3600 * 1000;

const {
  array,
  boolean,
  nullable,
  number,
  object,
  optional,
  picklist,
  pipe,
  record,
  string,
  union,
} = schema;

const PIECE_COUNT = pipe(number(), schema.maxValue(1_000_000));

/** As much of a job as it takes to report that the rest was refused. */
export const JOB_ADDRESS = object({ batch: TOKEN, serial: number() });
export const JOB = object({
  ...JOB_ADDRESS.entries,
  version: string(),
  seconds: number(),
  /** The name of its files' texts, which are stored in so many pieces. */
  program: TOKEN,
  pieces: PIECE_COUNT,
  /** Whether its experiment answers on the batch's presence subject for as long as it wants the result. */
  isWatched: optional(boolean()),
  trial: object({
    files: array(string()),
    seed: number(),
    steps: optional(number()),
    until: optional(string()),
    events: optional(boolean()),
    search: optional(picklist(SEARCHES)),
    budget: optional(number()),
    measures: record(string(), string()),
    parameters: record(string(), union([number(), string()])),
  }),
});
export const PROGRAM = object({
  texts: record(string(), string()),
  absent: optional(array(string())),
  listings: optional(record(string(), array(string()))),
});
/** A reader that knows only the required fields never takes a doubtful run for a finished one. */
export const REPORT = object({
  serial: number(),
  status: picklist(["finished", "unfinished", "failed"]),
  values: record(string(), nullable(number())),
  message: optional(string()),
  /** A more exact status than `unfinished`. */
  trouble: optional(picklist(TROUBLES)),
  warnings: optional(array(string())),
  /** A path that the run asked about, and that was not sent. */
  lacks: optional(string()),
  /** Whether the worker gave it up because its experiment did not answer. */
  isPutOff: optional(boolean()),
  /** Where the real report is, if it was too large for one message. */
  whole: optional(object({ name: TOKEN, count: PIECE_COUNT })),
  /** Whether it was cut off from outside, and so might go otherwise another time. */
  isCutOff: boolean(),
});

export type Job = schema.InferOutput<typeof JOB>;
export type Report = schema.InferOutput<typeof REPORT>;

export async function provideQueue(connection: Connection): Promise<void> {
  await connection.provide({
    name: TRIALS.stream,
    subjects: [TRIALS.subject("*")],
    retention: RetentionPolicy.Workqueue,
    max_age: nanos(WEEK),
  });
  await connection.provide({
    name: BATCHES.stream,
    subjects: [BATCHES.subject("*", ">")],
    max_age: nanos(WEEK),
  });
  const config = {
    durable_name: TRIALS.consumer,
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(LEASE),
    max_ack_pending: -1,
  };
  const { consumers } = connection.manager;
  await connection.persisting(() =>
    consumers
      .info(TRIALS.stream, TRIALS.consumer)
      .catch(() => consumers.add(TRIALS.stream, config)),
  );
}
