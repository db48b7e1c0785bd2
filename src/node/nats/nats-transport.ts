/*
 * What one part of a run knows of the others, and has sent them. It never touches the network: it changes only by
 * the sends of its agents and by its `Input`s, which are journalled. So a replay rebuilds it, and a snapshot holds it.
 *
 * Each part has a mailbox. A change that all must know of is sent to each mailbox, in order with the messages, and a
 * part that joins late is told how things stand.
 */
import { Message } from "../../agent/message.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { overflow, Overflow } from "../../kernel/limits.js";
import { state } from "../../kernel/record-types.js";
import { ActionError } from "../../languages/agentspeak/action-arguments.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import type {
  AgentReference,
  Announcement,
  Transport,
} from "../../languages/agentspeak/transport.js";
import { sourced } from "../../logic/annotations.js";
import { atom, nameTerm } from "../../logic/term.js";
import type { Participant } from "../../society/society.js";
import type { Note } from "./connection.js";
import { Outbox } from "./outbox.js";
import { listed } from "./roster.js";
import { decodeTerm, encodeTerm, type Peer } from "./wire-terms.js";
import {
  MAIL,
  type Mail,
  parsed,
  refusal,
  type Subjects,
  type WireMessage,
  type WireRecord,
} from "./wire.js";

const RECEIVERS_IN_A_RECORD = 1000;

export type Input =
  | { readonly kind: "join"; readonly part: string; readonly agents: readonly string[] }
  | { readonly kind: "mail"; readonly text: string }
  | { readonly kind: "seal"; readonly storedCount: number }
  | { readonly kind: "begin" };

export interface Placement {
  readonly subjects: Subjects;
  readonly part: string;
  /** All the project's agents, and those of this part. */
  readonly declared: readonly string[];
  readonly own: readonly string[];
  /** In bytes. */
  readonly largestMessage: number;
}

interface Remote extends AgentReference {
  isAlive: boolean;
  /** Its part. It is undefined until that has joined, and for a guest. */
  host: string | undefined;
  readonly isGuest: boolean;
  /** The records for it that wait for its part to join. */
  readonly held: string[];
}

interface State {
  readonly outbox: Outbox;
  /** The other parts that have joined, and those of all that have taken their first steps. */
  readonly joined: Set<string>;
  readonly begun: Set<string>;
  readonly remotes: Map<string, Remote>;
  /** For dropping repeats: the last serial from each part, and the place of the last message from a guest. */
  readonly serials: Map<string, number>;
  lastRelayed: number;
}

export class NatsTransport implements Transport, Participant<State> {
  static readonly participant = "NATS transport";
  readonly records = [state("outbox", Outbox)];
  state: State;
  /** A replay has nobody to tell of these. */
  onSend: () => void = () => undefined;
  note: Note = () => undefined;
  private busiest: { readonly isAlive: boolean; readonly mailbox: { length: number } } | undefined;

  /** It becomes the runtime's transport only with `connect`, so that the project's own agents are not announced. */
  constructor(
    private readonly runtime: AgentSpeak,
    private readonly placement: Placement,
  ) {
    const { part, declared, largestMessage } = placement;
    const own = new Set(placement.own);
    this.state = {
      outbox: new Outbox(part, largestMessage),
      joined: new Set(),
      begun: new Set(),
      remotes: new Map(),
      serials: new Map(),
      lastRelayed: 0,
    };
    for (const name of declared) if (!own.has(name)) this.add(name, undefined);
    runtime.society.participants.set(NatsTransport.participant, this);
  }

  /** The project's agents whose parts have not joined. */
  get awaited(): string[] {
    const { remotes } = this.state;
    return this.placement.declared.filter(
      (name) => remotes.get(name)?.isGuest === false && remotes.get(name)!.host === undefined,
    );
  }

  /** How many batches it has sent to other parts, and received from them. */
  get counts(): { sent: number; received: number } {
    const { joined, outbox, serials } = this.state;
    let [sent, received] = [0, 0];
    for (const part of joined) sent += outbox.countOn(this.placement.subjects.mail(part));
    for (const serial of serials.values()) received += serial;
    return { sent, received };
  }

  get longestMailbox(): number {
    return this.busiest?.isAlive ? this.busiest.mailbox.length : 0;
  }

  connect(): void {
    this.runtime.platform.transport = this;
  }

  save(): State {
    return this.state;
  }

  restore(saved: State): void {
    this.state = saved;
    this.connect();
  }

  names(): string[] {
    const { agents } = this.runtime.society;
    const { remotes } = this.state;
    return [...new Set([...this.placement.declared, ...agents.keys(), ...remotes.keys()])].filter(
      (name) => agents.has(name) || remotes.get(name)?.isGuest === false,
    );
  }

  find(name: string): Remote | undefined {
    return this.state.remotes.get(name);
  }

  /** The part that runs an agent, if that part has joined. */
  hostOf(name: string): string | undefined {
    if (this.runtime.society.agents.has(name)) return this.placement.part;
    const host = this.find(name)?.host;
    return host !== undefined && this.state.joined.has(host) ? host : undefined;
  }

  send(
    receivers: readonly AgentReference[],
    { sender, performative, content, id, inReplyTo }: Message,
  ): void {
    const byHost = new Map<string, Remote[]>();
    const groups: Remote[][] = [];
    for (const receiver of receivers as Remote[]) {
      const { host } = receiver;
      let group = host === undefined ? undefined : byHost.get(host);
      if (!group || group.length === RECEIVERS_IN_A_RECORD) groups.push((group = []));
      if (host !== undefined) byHost.set(host, group);
      group.push(receiver);
    }
    const contents: Partial<Record<Peer, unknown>> = {};
    // All are made before any is posted, so that a send that fails sends nothing.
    const records = groups.map((group) => {
      const first = group[0]!;
      const peer = first.isGuest ? "guest" : "process";
      this.checkRoom(first);
      return this.textOf({
        kind: "message",
        from: sender.name,
        to: group.length === 1 ? first.name : group.map(({ name }) => name),
        performative: performative.functor.name,
        content: (contents[peer] ??= encodeTerm(content, peer)),
        id,
        inReplyTo,
      });
    });
    records.forEach((record, at) => this.post(groups[at]![0]!, record));
  }

  announce(announcement: Announcement | (WireRecord & { kind: "guest" | "begun" })): void {
    const record = this.textOf(announcement);
    if (announcement.kind === "kill") this.post(this.find(announcement.agent)!, record);
    else for (const part of this.state.joined) this.mail(part, record);
  }

  apply(input: Input): void {
    switch (input.kind) {
      case "join":
        return this.admit(input.part, input.agents);
      case "mail":
        return this.refusing(() => this.open(parsed(MAIL, Buffer.from(input.text))));
      case "seal":
        return this.state.outbox.seal(input.storedCount);
      case "begin":
        this.state.begun.add(this.placement.part);
        return this.announce({ kind: "begun" });
    }
  }

  private checkRoom({ held }: Remote): void {
    const { queueLength } = this.runtime.society.limits;
    if (this.state.outbox.length + held.length >= queueLength)
      throw overflow(
        "messages that wait to leave this process",
        queueLength,
        "See that the receivers' processes have started, or have the senders wait.",
      );
  }

  private textOf(record: WireRecord): string {
    const text = JSON.stringify(record);
    const { largestRecord } = this.state.outbox;
    if (Buffer.byteLength(text) < largestRecord) return text;
    throw new ActionError(`a message to another process can have at most ${largestRecord} bytes`);
  }

  private post({ name, host, isGuest, held }: Remote, record: string): void {
    if (host !== undefined) return this.mail(host, record);
    if (!isGuest) return void held.push(record);
    this.state.outbox.add(this.placement.subjects.guest(name), record);
    this.onSend();
  }

  private mail(part: string, record: string): void {
    this.state.outbox.add(this.placement.subjects.mail(part), record);
    this.onSend();
  }

  private admit(part: string, agents: readonly string[]): void {
    const { joined, begun, remotes } = this.state;
    const { society, platform } = this.runtime;
    const tell = (record: WireRecord): void => this.mail(part, JSON.stringify(record));
    const own = new Set(this.placement.own);
    joined.add(part);
    for (const agent of own) if (!society.agents.has(agent)) tell({ kind: "ended", agent });
    for (const [agent, provider] of society.agents) {
      if (!own.has(agent)) tell({ kind: "created", agent });
      for (const service of platform.directory.servicesOf(provider))
        tell({ kind: "register", agent, service });
    }
    // An agent that is not among the remotes has ended already.
    for (const name of agents)
      if (remotes.has(name) && !this.find(name)!.host) this.add(name, part);
    for (const [agent, { isGuest }] of remotes) if (isGuest) tell({ kind: "guest", agent });
    if (begun.has(this.placement.part)) tell({ kind: "begun" });
  }

  private open(mail: Mail): void {
    const { state } = this;
    if (mail.kind === "relayed") {
      for (const { place, message } of mail.messages) {
        if (place <= state.lastRelayed) continue;
        state.lastRelayed = place;
        if (this.welcome(message.from)) this.announce({ kind: "guest", agent: message.from });
        this.refusing(() => this.deliver(message, "guest"));
      }
      return;
    }
    const { process: part, serial, records } = mail;
    const last = state.serials.get(part) ?? 0;
    if (serial <= last) return;
    if (serial > last + 1) {
      const senders = [...state.remotes.values()].filter(({ host }) => host === part);
      this.note(
        `warning: the NATS server has lost mail from the process of ${listed(senders.map(({ name }) => name))}`,
      );
    }
    state.serials.set(part, serial);
    for (const record of records) this.refusing(() => this.hear(record, part));
  }

  private hear(record: WireRecord, part: string): void {
    const { society, platform } = this.runtime;
    const agent = "agent" in record ? record.agent : "";
    const remote = this.find(agent);
    switch (record.kind) {
      case "message":
        return this.deliver(record, "process");
      case "created":
        if (society.agents.has(agent))
          this.note(
            `warning: another process has also created an agent ${agent}; a message from elsewhere may go to either`,
          );
        return this.add(agent, part);
      case "ended":
        return void (remote && (remote.host ?? part) === part && this.remove(remote));
      case "guest":
        return void this.welcome(agent);
      case "register":
      case "deregister":
        return remote && platform.directory[record.kind](remote, record.service);
      case "kill":
        return void (society.agents.has(agent) && platform.kill(agent, record.delay));
      case "shutdown":
        return platform.stop(record.delay, record.code);
      case "begun":
        this.state.begun.add(part);
    }
  }

  private add(name: string, host: string | undefined, isGuest = false): void {
    const known = this.find(name);
    const remote =
      known?.isGuest === isGuest
        ? known
        : { name, source: sourced(nameTerm(name)), isAlive: true, host, isGuest, held: [] };
    remote.host = host;
    this.state.remotes.set(name, remote);
    for (const record of remote.held.splice(0)) this.post(remote, record);
  }

  private remove(remote: Remote): void {
    remote.isAlive = false;
    this.state.remotes.delete(remote.name);
    this.runtime.platform.directory.forget(remote);
  }

  /** Returns whether the guest is new. One that has the name of an awaited agent gets what was held for that. */
  private welcome(name: string): boolean {
    const known = this.find(name);
    if (this.runtime.society.agents.has(name) || known?.isGuest || known?.host) return false;
    this.add(name, undefined, true);
    for (const text of known?.held ?? [])
      this.refusing(() => {
        const record = JSON.parse(text) as WireRecord;
        if (record.kind !== "message") return;
        const content = encodeTerm(decodeTerm(record.content, "process", this.runtime), "guest");
        this.post(this.find(name)!, JSON.stringify({ ...record, content }));
      });
    return true;
  }

  private deliver(
    { from, to, performative, content, id = 0, inReplyTo }: WireMessage,
    peer: Peer,
  ): void {
    const { society } = this.runtime;
    const receivers = [to].flat().flatMap((name) => society.agents.get(name) ?? []);
    if (receivers.length === 0) return;
    const term = decodeTerm(content, peer, this.runtime);
    const sender = this.find(from) ?? { name: from, source: sourced(nameTerm(from)) };
    for (const receiver of receivers) {
      society.send(receiver, new Message(sender, atom(performative), term, id, inReplyTo));
      if (receiver.mailbox.length > this.longestMailbox) this.busiest = receiver;
    }
  }

  private refusing(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ProgramError) || error instanceof Overflow) throw error;
      this.note(refusal(error));
    }
  }
}
