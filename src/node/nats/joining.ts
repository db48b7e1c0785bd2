/* Finding the run that is under way, or beginning one. */
import { setTimeout as sleep } from "node:timers/promises";
import { JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Connection } from "./connection.js";
import type { Outbox } from "./outbox.js";
import { type Batch, readPacket, Subjects, type WireRecord } from "./wire.js";

/** In milliseconds: how long a process that does not answer is given to connect again. */
const GRACE = 1200;
const LOOKS = 4;

interface Roster {
  /** The places in the stream of the run's first record, and of the roster's last. */
  start: number;
  last: number;
  project: string;
  isOver: boolean;
  readonly members: Map<string, readonly string[]>;
}

/** Claims some agents. Returns the place in the stream at which the run begins. */
export async function join(
  connection: Connection,
  subjects: Subjects,
  outbox: Outbox,
  process: string,
  agents: readonly string[],
  project: string,
): Promise<number> {
  await connection.provide({ name: subjects.stream, subjects: [subjects.all] });
  for (;;) {
    const roster = await readRoster(connection, subjects);
    if (roster.members.has(process)) return roster.start;
    const members = roster.isOver ? [] : [...roster.members.keys()];
    const presence = await Promise.all(members.map((each) => isPresent(connection, each)));
    const present = members.filter((_, at) => presence[at]);
    if (present.length > 0) refuseClashes(roster, present, agents, project);
    const begins = present.length === 0;
    const dead = begins
      ? []
      : members.filter(
          (each) =>
            !present.includes(each) &&
            roster.members.get(each)!.some((name) => agents.includes(name)),
        );
    const records: WireRecord[] = [
      ...dead.map((member) => ({ kind: "gone" as const, member })),
      { kind: "join", agents: [...agents], project, begins },
    ];
    const text = outbox.batchOf(records.map((each) => JSON.stringify(each)));
    if (Buffer.byteLength(text) > connection.largestMessage)
      throw new ProgramError("this process has more agents than one message can name", {
        fix: "Share them among more processes.",
      });
    try {
      const place = await connection.store(subjects.roster, text, {
        expect: { lastSubjectSequence: roster.last },
      });
      // The server takes a purge up to 1 for a purge of everything.
      if (begins && place > 1)
        await connection.persisting(() =>
          connection.manager.streams.purge(subjects.stream, { seq: place }),
        );
      return begins ? place : roster.start;
    } catch (error) {
      // Another process has joined since the roster was read.
      if (!hasCode((error as Error).cause, JetStreamApiCodes.StreamWrongLastSequence)) throw error;
    }
  }
}

function refuseClashes(
  roster: Roster,
  present: readonly string[],
  agents: readonly string[],
  project: string,
): void {
  const otherRun = "For a separate run on this server, give --run NAME.";
  if (roster.project !== project)
    throw new ProgramError("a run of this name is under way, and its project has other agents", {
      fix: otherRun,
    });
  const taken = new Set(present.flatMap((each) => roster.members.get(each)!));
  const twin = agents.find((name) => taken.has(name));
  if (twin !== undefined)
    throw new ProgramError(`the agent ${twin} is running already, in another process`, {
      fix: `Leave it out of --only. ${otherRun}`,
    });
}

async function readRoster(
  connection: Connection,
  { stream, roster: subject }: Subjects,
): Promise<Roster> {
  const newest = await connection.persisting(() =>
    connection.manager.streams.getMessage(stream, { last_by_subj: subject }),
  );
  const roster: Roster = { start: 0, last: 0, project: "", isOver: true, members: new Map() };
  if (!newest) return roster;
  for await (const { seq, data } of connection.follow(stream, subject, 0)) {
    const { process, records } = batchIn(data);
    for (const record of records) {
      if (record.kind === "join" && record.begins)
        Object.assign(roster, {
          start: seq,
          project: record.project,
          isOver: false,
        }).members.clear();
      if (record.kind === "join") roster.members.set(process, record.agents);
      if (record.kind === "gone") roster.members.delete(record.member);
      if (record.kind === "stop" && roster.members.has(process)) roster.isOver = true;
    }
    if ((roster.last = seq) >= newest.seq) break;
  }
  return roster;
}

/** Anything else on the roster is left to the run's own reading, which reports it. */
function batchIn(bytes: Uint8Array): Pick<Batch, "process" | "records"> {
  try {
    const packet = readPacket(bytes, Infinity);
    if (packet.kind === "batch") return packet;
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
  }
  return { process: "", records: [] };
}

async function isPresent(connection: Connection, member: string): Promise<boolean> {
  for (let look = 0; look < LOOKS; look++, await sleep(GRACE / LOOKS))
    if (await connection.isListenedTo(Subjects.presence(member))) return true;
  return false;
}

function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
