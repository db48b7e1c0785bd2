/* One process's part in a run: its agents, and the reading, reporting and watching that go on beside them. */
import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import type { RunEnd } from "../../society/society.js";
import type { Connection, Note } from "./connection.js";
import { join } from "./joining.js";
import { Outbox } from "./outbox.js";
import { listed, NatsTransport } from "./nats-transport.js";
import { readPacket, Subjects } from "./wire.js";

export interface Sharing {
  readonly run: string;
  /** All the project's agents, and those that run here. */
  readonly declared: readonly string[];
  readonly own: readonly string[];
  /** How long the agents wait for the other processes before they begin, in seconds. */
  readonly wait: number;
  /** Whether the run goes on when nothing is happening. */
  readonly stays: boolean;
}

/** In milliseconds. */
const TIMES = {
  /** Between reports of how far this process has read, while it is idle and while it is not. */
  idleReport: 100,
  busyReport: 2000,
  /** A process that has not been connected for this long is dead. */
  death: 15_000,
  watch: 1000,
  /** What the agents get, after another process has stopped the run, for the mail that came before. */
  lastMail: 100,
  firstSteps: 1000,
  farewell: 10_000,
};
/** Reading waits while an agent has more mail than this. */
const MOST_UNREAD = 20_000;
const FIRST_CYCLES = 100;

export class SharedRun {
  readonly transport: NatsTransport;
  private readonly id = randomBytes(12).toString("hex");
  private readonly subjects: Subjects;
  private readonly outbox: Outbox;
  private start = 0;
  private seen = 0;
  /** The places of the messages that the server still keeps. */
  private readonly kept: number[] = [];
  private hasBegun = false;
  private isIdle = false;
  private wake = (): void => undefined;

  constructor(
    private readonly connection: Connection,
    private readonly runtime: AgentSpeak,
    private readonly sharing: Sharing,
    private readonly note: Note,
  ) {
    this.subjects = new Subjects(sharing.run);
    this.outbox = new Outbox(connection, this.id);
    this.transport = new NatsTransport(
      runtime,
      this.id,
      sharing.declared,
      new Set(sharing.own),
      this.subjects,
      this.outbox,
      note,
    );
  }

  async join(): Promise<void> {
    const { connection, sharing, id } = this;
    connection.nats.subscribe(Subjects.presence(id), {
      callback: (_, message) => void message?.respond(),
    });
    const project = createHash("sha256").update(sharing.declared.join()).digest("hex").slice(0, 16);
    this.start = await join(connection, this.subjects, this.outbox, id, sharing.own, project);
  }

  /** Runs the agents, which must have been started, until the whole run ends or `until` holds. */
  run(until: () => boolean): Promise<RunEnd> {
    return Promise.race([
      this.work(until),
      this.read(),
      this.report(),
      this.watch(),
      this.connection.failure,
      this.outbox.failure,
    ]);
  }

  /** Tells the others that the run is over, or only that this process has left it. */
  async leave(endsRun: boolean): Promise<void> {
    const { outbox, subjects, connection } = this;
    outbox.add(
      subjects.roster,
      endsRun
        ? { kind: "stop", code: this.runtime.platform.exitCode }
        : { kind: "gone", member: this.id },
    );
    const isStored = await Promise.race([
      outbox.flush().then(() => true),
      sleep(TIMES.farewell, false),
    ]);
    const { awaited } = this.transport.membership;
    if (!isStored)
      throw new ProgramError(
        `the NATS server could not be reached, so it lacks the last ${outbox.length} records of this process`,
      );
    if (endsRun && awaited.length > 0)
      this.note(
        `warning: the run has ended without ${listed(awaited)}, which no process had started`,
      );
    await connection.nats.close();
  }

  /** The clocks start once each process has taken its first steps, so that a short wait sees all of those. */
  private async begin(): Promise<void> {
    const { transport, sharing } = this;
    const { society } = this.runtime;
    const { membership } = transport;
    const waitFor = async (isMet: () => boolean, milliseconds: number): Promise<void> => {
      for (
        const deadline = performance.now() + milliseconds;
        !isMet() && !transport.isOver && performance.now() < deadline;
      )
        await this.rest(TIMES.idleReport);
    };
    await waitFor(() => membership.members.has(this.id), Infinity);
    await waitFor(() => membership.awaited.length === 0, sharing.wait * 1000);
    if (membership.awaited.length > 0)
      this.note(
        `Beginning without ${listed(membership.awaited)}. Their messages are kept until they join.`,
      );
    while (society.cycles < FIRST_CYCLES * society.agents.size && society.step());
    this.outbox.add(this.subjects.news, { kind: "progress", seen: this.seen, isIdle: false });
    this.hasBegun = true;
    await waitFor(
      () => [...membership.members.values()].every(({ seen }) => seen > 0),
      TIMES.firstSteps,
    );
  }

  private async work(until: () => boolean): Promise<RunEnd> {
    const { transport } = this;
    const { society } = this.runtime;
    const { membership } = transport;
    await this.begin();
    const begun = performance.now();
    let last = Infinity;
    // Timers must not stand still while messages keep the agents busy, so the clock keeps up with real time.
    const pauses = (): boolean => {
      const now = performance.now();
      society.clock.advance(
        Math.max(0, Math.floor((now - begun) * 1000) - society.clock.microseconds),
      );
      if (transport.isOver) last = Math.min(last, now + TIMES.lastMail);
      return now > last || until();
    };
    for (;;) {
      const end = await society.run({ until: pauses, milliseconds: TIMES.idleReport });
      if (end === "quiet" && membership.isQuiet && this.outbox.length === 0) return "quiet";
      if (end === "stopped" || (transport.isOver && (end === "quiet" || performance.now() > last)))
        return "stopped";
      if (until()) return "paused";
      if (end === "paused") continue;
      this.isIdle = true;
      await this.rest(TIMES.idleReport);
      this.isIdle = false;
    }
  }

  private async read(): Promise<never> {
    const { connection, transport, subjects } = this;
    const { society } = this.runtime;
    for await (const { seq, subject, data } of connection.follow(
      subjects.stream,
      subjects.all,
      this.start - 1,
    )) {
      transport.refusing(() => {
        const packet = readPacket(data, connection.largestMessage);
        if (packet.kind === "batch") transport.hearBatch(packet, seq);
        else transport.hearGuest(packet, seq);
      });
      this.seen = seq;
      if (subject === subjects.messages) this.kept.push(seq);
      this.wake();
      while (transport.longestMailbox > MOST_UNREAD && this.hasBegun && !society.isStopped)
        await sleep(1);
    }
    throw new Error("a stream has no end");
  }

  private async report(): Promise<never> {
    const { membership } = this.transport;
    for (let [told, wasIdle, due] = [0, false, 0]; ; await sleep(TIMES.idleReport)) {
      // A process that stays is never done, which keeps the others too.
      const isIdle = this.isIdle && !this.sharing.stays;
      const hasNews = membership.lastWork > told || isIdle !== wasIdle;
      if (!this.hasBegun || !hasNews || (!isIdle && performance.now() < due)) continue;
      [told, wasIdle, due] = [this.seen, isIdle, performance.now() + TIMES.busyReport];
      this.outbox.add(this.subjects.news, { kind: "progress", seen: told, isIdle });
    }
  }

  /** Gives up the processes that have died, and lets the server forget the messages that all have read. */
  private async watch(): Promise<never> {
    const { connection, subjects, transport } = this;
    const { members } = transport.membership;
    const absences = new Map<string, number>();
    for (; ; await sleep(TIMES.watch)) {
      for (const member of members.keys()) {
        const isAbsent =
          member !== this.id &&
          connection.isUp &&
          !(await connection.isListenedTo(Subjects.presence(member)));
        absences.set(member, isAbsent ? (absences.get(member) ?? 0) + TIMES.watch : 0);
        if (absences.get(member) === TIMES.death)
          this.outbox.add(subjects.roster, { kind: "gone", member });
      }
      if (transport.membership.awaited.length > 0) continue;
      const least = Math.min(...[...members.values()].map(({ seen }) => seen));
      const read = this.kept.splice(0, this.kept.findLastIndex((place) => place <= least) + 1);
      if (members.keys().next().value === this.id) await connection.discard(subjects.stream, read);
    }
  }

  private rest(milliseconds: number): Promise<void> {
    return new Promise((resume) => {
      const timer = setTimeout(resume, milliseconds);
      this.wake = () => resume(clearTimeout(timer));
    });
  }
}
