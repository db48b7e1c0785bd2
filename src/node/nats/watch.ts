/*
 * Noticing that a process has died. The parts form a ring, and each process asks the next one whether it is there,
 * and those beyond only while it gets no answer. So the traffic of one does not grow with their number.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { type Connection, PATIENCE } from "./connection.js";
import type { Membership, Part, Roster } from "./roster.js";
import { Subjects } from "./wire.js";

export async function watchOthers(
  connection: Connection,
  roster: Roster,
  { parts }: Membership,
  own: Part,
): Promise<never> {
  /** For how many seconds each process that is being asked has not answered. */
  const silences = new Map<string, number>();
  for (; ; await sleep(1000)) {
    // A process whose own link is in doubt cannot judge another.
    if (!connection.isUp || connection.silence > 1) {
      silences.clear();
      continue;
    }
    if (own.isGone) await roster.add({ kind: "back", process: own.process });
    const at = parts.indexOf(own);
    for (const { process, isGone } of [...parts.slice(at + 1), ...parts.slice(0, at)]) {
      const silence = silences.get(process) ?? 0;
      if (isGone) {
        silences.delete(process);
        continue;
      }
      if (silence === PATIENCE) await roster.add({ kind: "gone", process });
      silences.set(process, silence + 1);
      void connection
        .probe(Subjects.presence(process))
        .then((presence) => presence === "answers" && silences.delete(process));
      if (silence === 0) break;
    }
  }
}
