import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { historyOf } from "../../src/explain/history.js";
import { print } from "../../src/languages/agentspeak/printer.js";
import { openSociety } from "../../src/node/index.js";
import { folderWith } from "./command.js";

export const SEED = Number(process.env.PROPERTY_SEED ?? 1);

/** All that decides how a society goes on, and what it can explain. */
export function stateOf(society) {
  const { clock, random, agents } = society;
  const frameOf = ({ event, step }) => [print(event.instance), step?.span?.start];
  return {
    time: clock.microseconds,
    random: random.state,
    history: historyOf(society)?.events.map(({ kind, time, agent }) => `${kind} ${time} ${agent}`),
    agents: [...agents.values()].map(({ name, beliefs, executive, mailbox, isScheduled }) => ({
      name,
      isScheduled,
      beliefs: beliefs.all().map(({ annotated }) => print(annotated)),
      mail: mailbox.length,
      events: executive.pendingEvents().map(({ instance }) => print(instance)),
      intentions: executive.intentions().map((each) => ({
        frames: each.frames().map(frameOf),
        key: each.wait?.key,
        due: each.wait?.timer?.time,
      })),
    })),
  };
}

/** The path of a store that does not exist yet. */
export function newStore() {
  return join(folderWith(), "society.db");
}

/** Opens a society that is closed when the test ends. What it prints is in `lines`. */
export async function opened(store, options = {}) {
  const lines = [];
  const console = { log: (line) => lines.push(line), warn: (line) => lines.push(line) };
  const society = await openSociety({ store, console, ...options });
  onTestFinished(() => society.close({ graceMs: 0 }));
  return Object.assign(society, { lines });
}

/** A copy of a store as a crash at this moment would leave it. */
export function crashed(store) {
  const copy = newStore();
  for (const suffix of ["", "-wal"])
    if (existsSync(store + suffix)) copyFileSync(store + suffix, copy + suffix);
  return copy;
}

export const DAY = 86_400_000;
export const never = () => new Promise(() => undefined);
export const texts = (agent) => agent.beliefs().map(({ text }) => text.replace(/\[source.*/, ""));

/** Has the date be so much later, until the test ends. */
export function later(milliseconds) {
  const now = Date.now;
  const spy = vi.spyOn(Date, "now").mockImplementation(() => now() + milliseconds);
  onTestFinished(() => spy.mockRestore());
}
