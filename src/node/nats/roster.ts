/*
 * Who takes part in a run. A part is the agents that one command runs. It lasts as long as the run, and has one
 * process at a time. The roster is a subject that all read, and it changes only when a process comes or goes.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Changes } from "./changes.js";
import type { Connection } from "./connection.js";
import { formatted, parsed, ROSTER_ENTRY, type RosterEntry, type Subjects } from "./wire.js";

export interface Part {
  readonly id: string;
  readonly agents: readonly string[];
  /** Its latest process, and the place at which that joined. */
  process: string;
  since: number;
  /** Whether that process has left, or been given up. */
  isGone: boolean;
}

/** One run, as far as this process has read. A new run of the same name is a new object. */
export interface Membership {
  /** The place in the mail stream at which it begins. */
  readonly start: number;
  /** A digest of the names of the project's agents. */
  readonly project: string;
  /** In the order in which they first joined. */
  readonly parts: Part[];
  ending: (RosterEntry & { kind: "stop" }) | undefined;
}

export class Roster {
  latest: Membership | undefined = undefined;
  /** Hears of each part whose process is gone, and that comes back or is replaced. */
  onChange: (part: Part) => void = () => undefined;
  /** The place of the last entry that has been read. */
  private place = 0;

  constructor(
    private readonly connection: Connection,
    private readonly subjects: Subjects,
    private readonly changes: Changes,
  ) {}

  async follow(): Promise<never> {
    const { mailStream, roster } = this.subjects;
    for await (const { seq, data } of this.connection.follow(mailStream, roster, 0)) {
      try {
        this.hear(parsed(ROSTER_ENTRY, data), seq);
      } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
      }
      this.place = seq;
      this.changes.notify();
    }
    throw new Error("a stream has no end");
  }

  /** Resolves once all that is on the server has been read. Returns the place of the last entry. */
  async catchUp(): Promise<number> {
    const { connection, subjects } = this;
    const newest = await connection.persisting(() =>
      connection.manager.streams.getMessage(subjects.mailStream, { last_by_subj: subjects.roster }),
    );
    await this.changes.until(() => this.place >= (newest?.seq ?? 0));
    return this.place;
  }

  async add(entry: RosterEntry): Promise<void> {
    await this.connection.store(this.subjects.roster, formatted(entry));
  }

  private hear(entry: RosterEntry, place: number): void {
    if (entry.kind === "join" && entry.begins)
      this.latest = { start: place, project: entry.project, parts: [], ending: undefined };
    const { latest } = this;
    if (!latest || latest.ending) return;
    const { process } = entry;
    const part = latest.parts.find((each) =>
      entry.kind === "join" ? each.id === entry.part : each.process === process,
    );
    if (entry.kind === "join") {
      const tenure = { process, since: place };
      if (part) Object.assign(part, tenure);
      else latest.parts.push({ id: entry.part, agents: entry.agents, isGone: false, ...tenure });
    }
    if (!part) return;
    if (entry.kind === "stop") latest.ending = entry;
    else if (part.isGone !== (entry.kind === "gone")) {
      part.isGone = !part.isGone;
      this.onChange(part);
    }
  }
}

export function listed(names: readonly string[]): string {
  return names.length > 5
    ? `${names.slice(0, 4).join(", ")} and ${names.length - 4} more`
    : names.join(", ");
}
