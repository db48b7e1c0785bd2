/*
 * Guests all publish on one subject, and the server cannot route by a message's content. So one process relays each
 * message to the mailboxes of its receivers. It keeps no state: a relay goes through the subject in order, and a
 * receiver drops what is not later than the last that it had. So it does no harm if, for a time, two processes relay.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Changes } from "./changes.js";
import type { Connection, Note } from "./connection.js";
import type { Mailroom } from "./mailroom.js";
import type { NatsTransport } from "./nats-transport.js";
import { FORMAT, MESSAGE, parsed, refusal, type Subjects } from "./wire.js";

const GUEST_NAME = /^[a-z]\w{0,63}$/;
/** Reading waits while so many messages are yet to be relayed. */
const MOST_WAITING = 1000;

interface Letter {
  readonly place: number;
  readonly from: string;
  readonly to: readonly string[];
  /** As the guest wrote it. */
  readonly text: string;
}

export class Relay {
  isBusy = false;
  private waiting: { place: number; data: Uint8Array }[] = [];
  /** Those with a receiver whose part has not joined. They stay in the stream. */
  private held: Letter[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly subjects: Subjects,
    private readonly transport: NatsTransport,
    private readonly mailroom: Mailroom,
    private readonly changes: Changes,
    private readonly note: Note,
  ) {}

  run(start: number): Promise<never> {
    return Promise.race([this.read(start), this.forward()]);
  }

  private async read(start: number): Promise<never> {
    const { mailStream, messages } = this.subjects;
    for await (const { seq, data } of this.connection.follow(mailStream, messages, start)) {
      this.waiting.push({ place: seq, data });
      this.isBusy = true;
      this.changes.notify();
      await this.changes.until(() => this.waiting.length < MOST_WAITING);
    }
    throw new Error("a stream has no end");
  }

  private async forward(): Promise<never> {
    const { connection, transport, changes } = this;
    const { joined } = transport.state;
    for (let partCount = joined.size; ;) {
      await changes.until(() => this.isBusy || joined.size > partCount);
      const taken = this.waiting.splice(0);
      changes.notify();
      let letters = taken.flatMap(({ place, data }) => this.letterIn(place, data) ?? []);
      // The news of a receiver that was created just now may still be in this part's mailbox.
      if (!letters.every(({ to }) => to.every((name) => this.isKnown(name))))
        await this.mailroom.catchUp();
      letters = letters.filter((each) => this.isAcceptable(each));
      const released = joined.size > partCount ? this.held.splice(0) : [];
      partCount = joined.size;
      const held = new Set(await this.relay([...released, ...letters]));
      const kept = new Set([...held].map(({ place }) => place));
      this.held = [...this.held, ...held];
      const done = [...released, ...taken]
        .map(({ place }) => place)
        .filter((each) => !kept.has(each));
      await connection.discard(this.subjects.mailStream, done);
      this.isBusy = this.waiting.length > 0;
      changes.notify();
    }
  }

  /** Returns those that some receiver could not be given yet. */
  private async relay(letters: readonly Letter[]): Promise<Letter[]> {
    const { connection, transport, subjects } = this;
    const byPart = new Map<string, string[]>();
    const held = letters.filter(({ place, to, text }) => {
      for (const part of new Set(to.flatMap((name) => transport.hostOf(name) ?? []))) {
        if (!byPart.has(part)) byPart.set(part, []);
        byPart.get(part)!.push(`{"place":${place},"message":${text}}`);
      }
      return to.some((name) => !transport.hostOf(name) && transport.find(name)?.isGuest === false);
    });
    await Promise.all(
      Array.from(byPart, async ([part, texts]) => {
        for (const group of grouped(texts, connection.largestMessage))
          await connection.store(
            subjects.mail(part),
            `{"format":${FORMAT},"kind":"relayed","messages":[${group.join()}]}`,
          );
      }),
    );
    return held;
  }

  private letterIn(place: number, data: Uint8Array): Letter | undefined {
    try {
      const { from, to } = parsed(MESSAGE, data, this.connection.largestMessage);
      if (!GUEST_NAME.test(from)) throw new ProgramError('its "from" is not a name such as shop_2');
      return { place, from, to: [to].flat(), text: new TextDecoder().decode(data) };
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      return void this.note(refusal(error));
    }
  }

  private isAcceptable({ from, to }: Letter): boolean {
    const fault = this.transport.hostOf(from)
      ? `its "from" is ${from}, an agent that is running`
      : !to.every((name) => this.isKnown(name)) && 'its "to" names no agent of this run';
    if (fault) this.note(refusal(new ProgramError(fault)));
    return !fault;
  }

  private isKnown(name: string): boolean {
    return (this.transport.hostOf(name) ?? this.transport.find(name)) !== undefined;
  }
}

/** In order, in groups of at most so many bytes, or of one. */
function grouped(texts: readonly string[], largest: number): string[][] {
  const groups: string[][] = [];
  let room = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(text) + 1;
    if (size > room) {
      groups.push([]);
      room = largest;
    }
    groups.at(-1)!.push(text);
    room -= size;
  }
  return groups;
}
