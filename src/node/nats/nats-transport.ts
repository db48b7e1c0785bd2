/*
 * A run on NATS is one stream. Each process adds to it in order and reads all of it, so all see the same
 * sequence, and a message never arrives before what led to it.
 */
import type { Agent } from "../../agent/agent.js";
import { Message } from "../../agent/message.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { overflow, Overflow } from "../../kernel/limits.js";
import { ActionError } from "../../languages/agentspeak/action-arguments.js";
import type {
  AgentReference,
  Announcement,
  Transport,
} from "../../languages/agentspeak/transport.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { sourced } from "../../logic/annotations.js";
import { atom, nameTerm } from "../../logic/term.js";
import type { Note } from "./connection.js";
import { Membership, type Remote } from "./membership.js";
import type { Outbox } from "./outbox.js";
import { decodeTerm, encodeTerm, type Peer } from "./wire-terms.js";
import type { Batch, Subjects, WireMessage, WireRecord } from "./wire.js";

const GUEST_NAME = /^[a-z]\w{0,63}$/;
const RECEIVERS_IN_A_RECORD = 1000;

/** This process is no longer in the run. */
class Expulsion extends ProgramError {}

export class NatsTransport implements Transport {
  readonly membership: Membership;
  /** Whether another process has stopped the run. */
  isOver = false;
  /** Agents here whose mail, up to this process's join, went to a process that has died. */
  private readonly inherited = new Set<string>();
  private busiest: Agent | undefined = undefined;

  constructor(
    private readonly runtime: AgentSpeak,
    private readonly process: string,
    private readonly declared: readonly string[],
    private readonly own: ReadonlySet<string>,
    private readonly subjects: Subjects,
    private readonly outbox: Outbox,
    private readonly note: Note,
  ) {
    this.membership = new Membership(declared.filter((name) => !own.has(name)));
  }

  get longestMailbox(): number {
    return this.busiest?.isAlive ? this.busiest.mailbox.length : 0;
  }

  names(): string[] {
    const { agents } = this.runtime.society;
    const { remotes } = this.membership;
    return [...new Set([...this.declared, ...agents.keys(), ...remotes.keys()])].filter(
      (name) => agents.has(name) || remotes.get(name)?.isGuest === false,
    );
  }

  find(name: string): AgentReference | undefined {
    return this.membership.remotes.get(name);
  }

  send(
    receivers: readonly AgentReference[],
    { sender, performative, content, id, inReplyTo }: Message,
  ): void {
    const { outbox, subjects } = this;
    const { queueLength } = this.runtime.society.limits;
    if (outbox.length >= queueLength)
      throw overflow(
        "messages that wait for the NATS server",
        queueLength,
        "See that the server runs, or have the senders wait.",
      );
    const rest = {
      kind: "message",
      from: sender.name,
      performative: performative.functor.name,
      id,
      inReplyTo,
    } as const;
    const add = (subject: string, to: string | string[], peer: Peer): void => {
      if (!outbox.add(subject, { ...rest, content: encodeTerm(content, peer), to }))
        throw new ActionError(
          `a message to another process can have at most ${outbox.largestRecord} bytes`,
        );
    };
    const agents = (receivers as Remote[])
      .filter(({ isGuest }) => !isGuest)
      .map(({ name }) => name);
    for (let at = 0; at < agents.length; at += RECEIVERS_IN_A_RECORD)
      add(
        subjects.messages,
        agents.length === 1 ? agents[0]! : agents.slice(at, at + RECEIVERS_IN_A_RECORD),
        "process",
      );
    for (const { name, isGuest } of receivers as Remote[])
      if (isGuest) add(subjects.guest(name), name, "guest");
  }

  announce(announcement: Announcement): void {
    if (!this.outbox.add(this.subjects.news, announcement))
      throw new ActionError(
        `other processes can be told of no name longer than ${this.outbox.largestRecord} bytes`,
      );
  }

  /** Takes in what a process has stored at a place in the stream. */
  hearBatch({ process, serial, records }: Batch, place: number): void {
    const { members } = this.membership;
    const member = members.get(process);
    // A repeat, or a straggler from a process that is no longer in the run.
    if (member ? serial <= member.serial : records.at(-1)?.kind !== "join") return;
    for (const record of records) this.refusing(() => this.hear(record, process, place));
    if (members.has(process)) members.get(process)!.serial = serial;
  }

  /** Takes in a message from a program that is no part of the project. */
  hearGuest(message: WireMessage, place: number): void {
    const { membership } = this;
    const { from, to } = message;
    const isKnown = (name: string): boolean =>
      this.runtime.society.agents.has(name) || membership.remotes.has(name);
    if (!GUEST_NAME.test(from)) throw new ProgramError('its "from" is not a name such as shop_2');
    if (this.runtime.society.agents.has(from) || membership.remotes.get(from)?.host !== undefined)
      throw new ProgramError(`its "from" is ${from}, an agent that is running`);
    if (![to].flat().every(isKnown)) throw new ProgramError('its "to" names no agent of this run');
    membership.add(from, undefined, true);
    membership.lastWork = place;
    this.deliver(message, "guest");
  }

  refusing(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (
        !(error instanceof ProgramError) ||
        error instanceof Overflow ||
        error instanceof Expulsion
      )
        throw error;
      this.note(
        `warning: a message from NATS was refused: ${error.message.slice(0, 200).replace(/\p{Cc}/gu, " ")}`,
      );
    }
  }

  private hear(record: WireRecord, process: string, place: number): void {
    const { membership, runtime } = this;
    if (record.kind === "progress")
      return void Object.assign(membership.members.get(process)!, {
        seen: record.seen,
        isIdle: record.isIdle,
      });
    if (record.kind !== "stop") membership.lastWork = place;
    if (record.kind === "join") return this.admit(record, process);
    if (record.kind === "gone") return this.dismiss(record.member, process);
    if (process === this.process) return;
    const agent = "agent" in record ? record.agent : "";
    const provider = membership.remotes.get(agent);
    switch (record.kind) {
      case "message":
        return this.deliver(record, "process");
      case "created":
        if (runtime.society.agents.has(agent))
          this.note(
            `warning: another process has also created an agent ${agent}; both will get its messages from elsewhere`,
          );
        return void membership.add(agent, process);
      case "ended":
        return membership.remove(agent);
      case "register":
      case "deregister":
        return provider && runtime.platform.directory[record.kind](provider, record.service);
      case "kill":
        return void (
          runtime.society.agents.has(agent) &&
          !this.inherited.has(agent) &&
          runtime.platform.kill(agent, record.delay)
        );
      case "shutdown":
        return runtime.platform.stop(record.delay, record.code);
      case "stop":
        [runtime.platform.exitCode, this.isOver] = [record.code, true];
    }
  }

  private admit({ agents, begins }: WireRecord & { kind: "join" }, process: string): void {
    const { membership, own, inherited } = this;
    if (begins && membership.members.size > 0)
      throw new Expulsion(
        "a new run has taken the place of this one, while this process was cut off from the server",
      );
    membership.members.set(process, { serial: 0, seen: 0, isIdle: false });
    for (const name of agents) {
      if (process === this.process) inherited.delete(name);
      else if (own.has(name)) inherited.add(name);
      else membership.add(name, process);
    }
  }

  private dismiss(member: string, reporter: string): void {
    if (member === this.process && reporter !== member)
      throw new Expulsion(
        "the other processes have given this one up, since it was cut off from the server for too long",
      );
    const names = this.membership.dismiss(member);
    if (names.length > 0 && !this.isOver)
      this.note(
        `warning: a process has ${member === reporter ? "left" : "died"}, and with it ${listed(names)}`,
      );
  }

  private deliver(
    { from, to, performative, content, id = 0, inReplyTo }: WireMessage,
    peer: Peer,
  ): void {
    const { society } = this.runtime;
    const receivers = [to]
      .flat()
      .flatMap((name) => (this.inherited.has(name) ? [] : (society.agents.get(name) ?? [])));
    if (receivers.length === 0) return;
    const term = decodeTerm(content, peer, this.runtime);
    const sender = this.membership.remotes.get(from) ?? {
      name: from,
      source: sourced(nameTerm(from)),
    };
    for (const receiver of receivers) {
      society.send(receiver, new Message(sender, atom(performative), term, id, inReplyTo));
      if (receiver.mailbox.length > this.longestMailbox) this.busiest = receiver;
    }
  }
}

export function listed(names: readonly string[]): string {
  return names.length > 5
    ? `${names.slice(0, 4).join(", ")} and ${names.length - 4} more`
    : names.join(", ");
}
