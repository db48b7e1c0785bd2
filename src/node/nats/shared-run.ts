/* One process in a run: its agents, and the reading, sending and watching that go on beside them. */
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { RunEnd } from "../../society/society.js";
import { USUAL_GRACE } from "../storage/journal.js";
import { Changes } from "./changes.js";
import type { Connection, Note } from "./connection.js";
import { JetStreamStore, Replaced } from "./jetstream-store.js";
import { type Claim, Joining, provideStreams } from "./joining.js";
import { Mailroom } from "./mailroom.js";
import type { NatsTransport } from "./nats-transport.js";
import { PartJournal } from "./part-journal.js";
import { awaitQuiet } from "./quiescence.js";
import { Relay } from "./relay.js";
import { listed, type Membership, type Part, Roster } from "./roster.js";
import { sweep } from "./sweep.js";
import { watchOthers } from "./watch.js";
import { Subjects } from "./wire.js";

export interface Sharing extends Omit<Claim, "process"> {
  readonly run: string;
  /** How long the agents wait for the other processes before they begin, in seconds. */
  readonly wait: number;
  /** Whether the run goes on when nothing is happening. */
  readonly stays: boolean;
  /** Whether a world's exogenous events happen. */
  readonly events: boolean | undefined;
}

/** In milliseconds. */
const TIMES = {
  /** The longest that the agents run, or rest, between looks at whether they are to stop. */
  slice: 100,
  /** What the agents get, after another process has stopped the run, for the mail that came before. */
  lastMail: 100,
  firstSteps: 1000,
  /** What a process that has been interrupted gets, to leave in good order. */
  farewell: 10_000,
};
const FIRST_CYCLES = 100;

export class SharedRun {
  private readonly process = randomBytes(12).toString("hex");
  private readonly changes = new Changes();
  private readonly subjects: Subjects;
  private readonly roster: Roster;
  /** Rejects once any of the loops has failed. */
  private readonly failure: Promise<never>;
  private fail!: (error: unknown) => void;
  private membership!: Membership;
  private part!: Part;
  private journal!: PartJournal;
  private relay: Relay | undefined = undefined;
  isInterrupted = false;
  private isResting = false;
  /** Whether the run has ended, and this part has read the mail that came before. */
  private isOver = false;

  constructor(
    private readonly connection: Connection,
    private readonly sharing: Sharing,
    private readonly note: Note,
  ) {
    this.subjects = new Subjects(sharing.run);
    this.roster = new Roster(connection, this.subjects, this.changes);
    this.failure = new Promise((_, reject) => (this.fail = reject));
    this.failure.catch(() => undefined);
    this.launch(connection.failure, connection.watchSilence());
  }

  /** The code with which another process has stopped the run. */
  get exitCode(): number | undefined {
    const { ending } = this.membership;
    return ending?.isQuiet === false ? ending.code : undefined;
  }

  /** Waits for some work, unless this process loses its link or its part first. */
  during<Result>(work: Promise<Result>): Promise<Result> {
    return Promise.race([work, this.failure]);
  }

  async join(): Promise<PartJournal> {
    const { connection, subjects, roster, sharing, process } = this;
    connection.nats.subscribe(Subjects.presence(process), {
      callback: (_, message) => void message?.respond(),
    });
    await provideStreams(connection, subjects);
    this.launch(roster.follow());
    const joining = new Joining(connection, subjects, roster, { ...sharing, process }, this.note);
    const { run, part } = await joining.join();
    [this.membership, this.part] = [run, part];
    this.launch(this.guardPart(), watchOthers(connection, roster, run, part));
    roster.onChange = (changed) => this.report(changed);
    const { declared, own } = sharing;
    const { largestMessage } = connection;
    const placement = { subjects, part: part.id, declared, own, largestMessage };
    const store = await JetStreamStore.open(connection, subjects, part.id, process);
    return (this.journal = new PartJournal(store, placement, sharing.events, this.note));
  }

  /** Runs the agents, whose journal must be open, until the whole run ends or `until` holds. */
  async run(until: () => boolean): Promise<RunEnd> {
    const { connection, changes, membership, journal } = this;
    const { transport } = journal;
    const mailroom = new Mailroom(connection, journal, changes);
    const isBeginning = !transport.state.begun.has(this.part.id);
    journal.isClockStopped = isBeginning;
    transport.onSend = changes.notify;
    transport.note = this.note;
    this.launch(
      journal.ended.then((error) => journal.isClosing || Promise.reject(error)),
      this.admitOthers(transport),
      mailroom.receive(membership.start),
      mailroom.send(),
      this.serveGuests(transport, mailroom),
      this.endWhenQuiet(transport),
      this.hearEnding(mailroom),
    );
    if (isBeginning) await this.begin();
    if (this.isInterrupted) return "paused";
    journal.catchUp();
    [journal.isClockStopped, journal.isDriven] = [false, true];
    const end = await this.work(() => this.isInterrupted || until());
    journal.isDriven = false;
    return end;
  }

  interrupt(): void {
    this.isInterrupted = true;
    this.changes.notify();
    const late = new ProgramError(
      "the NATS server could not be reached in time, to take leave of it",
      {
        fix: "Start this process again, and it will go on from its last commit.",
      },
    );
    setTimeout(() => this.fail(late), TIMES.farewell);
  }

  /** Sends what is left, and tells the others that the run has ended with a code, or only that this process has left it. */
  async leave(code: number | undefined): Promise<void> {
    const { connection, roster, membership, process, journal } = this;
    const { transport } = journal;
    await journal.commit();
    await this.changes.until(() => transport.state.outbox.length === 0);
    if (code === undefined) {
      await journal.close(USUAL_GRACE);
      await roster.add({ kind: "gone", process });
    } else {
      if (!membership.ending) await roster.add({ kind: "stop", process, code, isQuiet: false });
      const gone = membership.parts.flatMap((each) => (each.isGone ? each.agents : []));
      const absent = [...transport.awaited, ...gone];
      if (absent.length > 0)
        this.note(
          `warning: the run has ended without ${listed(absent)}, which no process was running`,
        );
      await journal.close();
      await connection.remove(Subjects.storeStream(this.part.id));
    }
    await connection.nats.close();
  }

  /** After an error, saves the others from waiting to find out, if that can be done at once. */
  async abandon(): Promise<void> {
    const told = this.roster.add({ kind: "gone", process: this.process });
    await Promise.race([told.catch(() => undefined), sleep(TIMES.slice)]);
  }

  /** Whether the agents can do nothing until something comes from outside. */
  private get isIdle(): boolean {
    return this.isResting && !this.journal.hasWork;
  }

  private launch(...loops: Promise<unknown>[]): void {
    for (const loop of loops) loop.catch(this.fail);
  }

  /** A process that is busy learns this from its store, and one that is idle from the roster. */
  private async guardPart(): Promise<void> {
    const { roster, membership, part } = this;
    await this.changes.until(() => part.process !== this.process || roster.latest !== membership);
    if (part.process !== this.process) throw new Replaced();
    // The new run has removed this part's store.
    throw new ProgramError("a new run has taken the place of this one");
  }

  private report(part: Part): void {
    if (part === this.part) return;
    const names = listed(part.agents);
    this.note(
      part.isGone
        ? `warning: the process of ${names} is gone. Their mail is kept until it is started again.`
        : `A process is running ${names} again.`,
    );
  }

  private async admitOthers({ state }: NatsTransport): Promise<never> {
    const { parts } = this.membership;
    for (;;) {
      for (const { id, agents } of parts)
        if (id !== this.part.id && !state.joined.has(id))
          void this.journal.enter({ kind: "join", part: id, agents });
      this.changes.notify();
      const count = parts.length;
      await this.changes.until(() => parts.length > count);
    }
  }

  /** It falls to the oldest process. */
  private async serveGuests(transport: NatsTransport, mailroom: Mailroom): Promise<void> {
    const { connection, subjects, changes, membership, part } = this;
    await changes.until(() =>
      membership.parts.every(({ isGone, since }) => isGone || since >= part.since),
    );
    this.relay = new Relay(connection, subjects, transport, mailroom, changes, this.note);
    await Promise.all([this.relay.run(membership.start), sweep(connection, subjects.guestStream)]);
  }

  private async endWhenQuiet(transport: NatsTransport): Promise<void> {
    const { connection, membership, part, changes, process } = this;
    // A process that stays passes no wave on, which keeps the others too.
    if (this.sharing.stays) return;
    await changes.until(() => this.isIdle && transport.awaited.length === 0);
    const isIdle = (): boolean =>
      this.isIdle && transport.state.outbox.length === 0 && !this.relay?.isBusy;
    await awaitQuiet(connection, membership, part, transport, changes, isIdle);
    await this.roster.add({ kind: "stop", process, code: 0, isQuiet: true });
  }

  private async hearEnding(mailroom: Mailroom): Promise<void> {
    const { membership, changes } = this;
    await changes.until(() => membership.ending !== undefined);
    if (!membership.ending!.isQuiet) await mailroom.catchUp();
    if (!this.journal.isClosing) await this.journal.commit();
    this.isOver = true;
    changes.notify();
  }

  /** The clocks start once each part has taken its first steps, so that a short wait sees all of those. */
  private async begin(): Promise<void> {
    const { changes, journal } = this;
    const { society, transport } = journal;
    const { joined, begun } = transport.state;
    const waitFor = (isMet: () => boolean, milliseconds: number): Promise<void> =>
      changes.until(() => this.isOver || this.isInterrupted || isMet(), milliseconds);
    await waitFor(() => transport.awaited.length === 0, this.sharing.wait * 1000);
    if (this.isInterrupted) return;
    if (transport.awaited.length > 0)
      this.note(
        `Beginning without ${listed(transport.awaited)}. Their messages are kept until they join.`,
      );
    const takeFirstSteps = (): void => {
      while (society.cycles < FIRST_CYCLES * society.agents.size && society.step());
    };
    await journal.advance(takeFirstSteps, () => true);
    await journal.enter({ kind: "begin" });
    await waitFor(() => begun.size > joined.size, TIMES.firstSteps);
  }

  private async work(until: () => boolean): Promise<RunEnd> {
    const { changes, journal, membership } = this;
    let last = Infinity;
    const pauses = (): boolean => {
      if (this.isOver) last = Math.min(last, performance.now() + TIMES.lastMail);
      return (this.isOver && performance.now() > last) || until();
    };
    for (;;) {
      const end = await journal.society.run({ until: pauses, milliseconds: TIMES.slice });
      if (end === "stopped") return end;
      if (this.isOver && (end === "quiet" || performance.now() > last))
        return membership.ending!.isQuiet ? "quiet" : "stopped";
      if (until()) return "paused";
      if (end === "paused") continue;
      this.isResting = true;
      changes.notify();
      await changes.until(() => journal.hasWork || this.isOver, TIMES.slice);
      this.isResting = false;
    }
  }
}
