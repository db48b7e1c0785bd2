/*
 * Finding that no agent of a run can do anything, by the four-counter method (Mattern, "Algorithms for distributed
 * termination detection", 1987). A wave goes round the ring of parts, and each passes it on only while it is idle.
 * The run is quiet if two waves in a row find the same processes with the same counts, and no batch under way.
 */
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Changes } from "./changes.js";
import type { Connection } from "./connection.js";
import type { NatsTransport } from "./nats-transport.js";
import type { Membership, Part } from "./roster.js";
import { formatted, parsed, Subjects, WAVE, type Wave } from "./wire.js";

/** In milliseconds: how long a process is idle before it passes a wave on, and a wave is waited for. */
const [SETTLING, WAVE_TIME] = [30, 1000];

/** Resolves, in the first part's process alone, once the run is quiet. */
export async function awaitQuiet(
  connection: Connection,
  { parts }: Membership,
  own: Part,
  transport: NatsTransport,
  changes: Changes,
  isIdle: () => boolean,
): Promise<void> {
  const isFirst = parts[0] === own;
  let arrived: Wave | undefined;
  connection.nats.subscribe(Subjects.waves(own.process), {
    callback(_, { data }) {
      try {
        arrived = parsed(WAVE, data);
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
      }
      changes.notify();
    },
  });
  const standing = (): string =>
    JSON.stringify([own.process, transport.counts, transport.state.lastRelayed]);
  for (let settled = ""; ;) {
    await changes.until(isIdle);
    if (standing() !== settled || !isIdle()) {
      // Without this, waves would run on between any two messages of a busy run.
      settled = standing();
      await sleep(SETTLING);
      continue;
    }
    let wave = arrived;
    arrived = undefined;
    if (isFirst && wave?.balance === 0 && wave.digest === wave.previous) return;
    if (isFirst && wave?.balance) {
      // Mail is under way, so the next wave is not hurried.
      settled = "";
      continue;
    }
    if (isFirst) wave = { balance: 0, digest: "", previous: wave?.digest ?? "" };
    if (wave) {
      const { sent, received } = transport.counts;
      const next = parts[(parts.indexOf(own) + 1) % parts.length]!;
      const digest = createHash("sha256")
        .update(wave.digest + settled)
        .digest("base64url");
      const balance = wave.balance + sent - received;
      connection.nats.publish(
        Subjects.waves(next.process),
        formatted({ ...wave, balance, digest }),
      );
    }
    // A wave is lost with a process that dies, so the first part starts another.
    await changes.until(() => arrived !== undefined, isFirst ? WAVE_TIME : Infinity);
  }
}
