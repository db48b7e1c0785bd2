/* Taking a part in the run that is under way, or beginning a run. */
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { nanos } from "@nats-io/transport-node";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Connection, type Note, PATIENCE } from "./connection.js";
import { listed, type Membership, type Part, type Roster } from "./roster.js";
import { formatted, Subjects } from "./wire.js";

/** In milliseconds: how long a message to a guest is kept, if the guest does not acknowledge it. */
const WEEK = 7 * 24 * 3600 * 1000;
const OTHER_RUN = "For a separate run on this server, give --run NAME.";

export interface Claim {
  readonly process: string;
  /** All the project's agents, and those that are to run here. */
  readonly declared: readonly string[];
  readonly own: readonly string[];
  /** Whether an unfinished run that no process is running is to be discarded. */
  readonly isFresh: boolean;
}

export async function provideStreams(connection: Connection, subjects: Subjects): Promise<void> {
  const guests = { subjects: [subjects.guest("*")], max_age: nanos(WEEK) };
  const { config } = await connection.provide({ name: subjects.guestStream, ...guests });
  // Up to version 0.3, this stream had all the subjects of a run.
  if (config.subjects.some((each) => each.endsWith(">")))
    await connection.persisting(() => connection.manager.streams.update(config.name, guests));
  await connection.provide({
    name: subjects.mailStream,
    subjects: [subjects.roster, subjects.messages, subjects.mail("*")],
  });
}

export class Joining {
  private readonly project: string;

  constructor(
    private readonly connection: Connection,
    private readonly subjects: Subjects,
    private readonly roster: Roster,
    private readonly claim: Claim,
    private readonly note: Note,
  ) {
    this.project = createHash("sha256").update(claim.declared.join()).digest("hex").slice(0, 16);
  }

  /** An entry is stored only if it is the next on the roster, so of two rivals one must look again. */
  async join(): Promise<{ run: Membership; part: Part }> {
    const { connection, subjects, roster, project } = this;
    const { process, own } = this.claim;
    const { streams } = connection.manager;
    for (;;) {
      // These are asked before the roster is read, so that they hold nothing of a run that begins meanwhile.
      const [stores, { state }] = await connection.persisting(() =>
        Promise.all([
          streams.names(subjects.store("*")).next(),
          streams.info(subjects.guestStream),
        ]),
      );
      const lastSubjectSequence = await roster.catchUp();
      const run = roster.latest;
      const joined = run?.parts.find((each) => each.process === process);
      if (run && joined) {
        const kept = run.parts.map(({ id }) => Subjects.storeStream(id));
        for (const store of stores) if (!kept.includes(store)) await connection.remove(store);
        if (joined.since === run.start)
          await connection.discardBefore(subjects.mailStream, run.start);
        return { run, part: joined };
      }
      const begins = !run || (await this.isDone(run));
      const part = begins ? undefined : await this.partIn(run);
      if (begins) await connection.discardBefore(subjects.guestStream, state.last_seq + 1);
      const agents = part ? [] : [...own];
      const text = formatted({
        kind: "join",
        process,
        part: part?.id ?? process,
        agents,
        project,
        begins,
      });
      if (Buffer.byteLength(text) > connection.largestMessage)
        throw new ProgramError("this process has more agents than one message can name", {
          fix: "Share them among more processes.",
        });
      await connection.storeNext(subjects.roster, text, { expect: { lastSubjectSequence } });
    }
  }

  /** Whether a new run is to take the place of this one. */
  private async isDone(run: Membership): Promise<boolean> {
    const { connection } = this;
    if (!run.ending)
      return (
        this.claim.isFresh &&
        !(await Promise.all(run.parts.map((each) => this.isRunning(each)))).includes(true)
      );
    // Its processes get a moment to deal with their last mail.
    const deadline = performance.now() + 2000;
    for (const { process } of run.parts)
      while (
        performance.now() < deadline &&
        (await connection.isListenedTo(Subjects.presence(process)))
      )
        await sleep(50);
    return true;
  }

  /** The part that this process is to take over, if its agents have run before. */
  private async partIn(run: Membership): Promise<Part | undefined> {
    const { own, isFresh } = this.claim;
    if (run.project !== this.project)
      throw new ProgramError("a run of this name has not ended, and its project has other agents", {
        fix: `To discard it, end its processes and give --fresh. ${OTHER_RUN}`,
      });
    const wanted = new Set(own);
    const part = run.parts.find(({ agents }) => agents.some((name) => wanted.has(name)));
    if (!part) return undefined;
    const twin = part.agents.find((name) => wanted.has(name))!;
    if (await this.isRunning(part))
      throw new ProgramError(`the agent ${twin} is running already, in another process`, {
        fix: `Leave it out of --only. ${OTHER_RUN}`,
      });
    if (isFresh)
      throw new ProgramError(
        `${twin} cannot begin afresh while other processes go on with its run`,
        {
          fix: "End them first, or leave out --fresh.",
        },
      );
    if (part.agents.join() !== own.join())
      throw new ProgramError(
        `the unfinished run has ${twin} in a process with the agents ${listed(part.agents)}, and this one asks for ${listed(own)}`,
        { fix: "Give --only as it was, or discard that run with --fresh." },
      );
    return part;
  }

  /** A process whose connection has closed is gone at once. A silent one is given its time. */
  private async isRunning(part: Part): Promise<boolean> {
    const deadline = performance.now() + PATIENCE * 1000;
    for (let look = 0; !part.isGone && performance.now() < deadline; look++) {
      const presence = await this.connection.probe(Subjects.presence(part.process), 1000);
      if (presence !== "silent") return presence === "answers";
      if (look === 1)
        this.note(
          `The process of ${listed(part.agents)} is silent. It has ${PATIENCE} seconds to answer.`,
        );
    }
    return false;
  }
}
