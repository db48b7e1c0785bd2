import type { Agent } from "../../agent/agent.js";
import { Message, type Sender } from "../../agent/message.js";
import { sourced } from "../../logic/annotations.js";
import { atom, nameTerm, structure } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { AgentReference } from "./transport.js";

const FACILITATOR: Sender = { name: "df", source: sourced(atom("df")) };

interface Listing {
  readonly providers: Set<AgentReference>;
  readonly subscribers: Set<Agent>;
}

/** The directory facilitator: who provides which service, and who wants to be told. */
export class Directory {
  private readonly services = new Map<string, Listing>();
  /** The services that each has provided or subscribed to. */
  private readonly enrolments = new Map<AgentReference, Set<string>>();

  constructor(private readonly society: Society) {}

  register(provider: AgentReference, service: string): void {
    const { providers, subscribers } = this.listing(service);
    providers.add(provider);
    this.enrol(provider, service);
    for (const subscriber of subscribers) this.tell(subscriber, provider, service);
  }

  deregister(provider: AgentReference, service: string): void {
    this.services.get(service)?.providers.delete(provider);
    this.prune(service);
  }

  /** Takes an agent that has left out of every listing. */
  forget(agent: AgentReference): void {
    for (const service of this.enrolments.get(agent) ?? []) {
      this.services.get(service)?.subscribers.delete(agent as Agent);
      this.deregister(agent, service);
    }
    this.enrolments.delete(agent);
  }

  providers(service: string): AgentReference[] {
    return [...(this.services.get(service)?.providers ?? [])].filter(({ isAlive }) => isAlive);
  }

  servicesOf(provider: AgentReference): string[] {
    return [...(this.enrolments.get(provider) ?? [])].filter((service) =>
      this.services.get(service)?.providers.has(provider),
    );
  }

  subscribe(subscriber: Agent, service: string): void {
    this.listing(service).subscribers.add(subscriber);
    this.enrol(subscriber, service);
    for (const provider of this.providers(service)) this.tell(subscriber, provider, service);
  }

  private tell(subscriber: Agent, provider: AgentReference, service: string): void {
    const { society } = this;
    const content = structure("provider", nameTerm(provider.name), service);
    society.send(
      subscriber,
      new Message(FACILITATOR, atom("tell"), content, society.newMessageId()),
    );
  }

  private enrol(member: AgentReference, service: string): void {
    this.enrolments.set(member, (this.enrolments.get(member) ?? new Set<string>()).add(service));
  }

  private prune(service: string): void {
    const listing = this.services.get(service);
    if (listing?.providers.size === 0 && listing.subscribers.size === 0)
      this.services.delete(service);
  }

  private listing(service: string): Listing {
    if (!this.services.has(service))
      this.services.set(service, { providers: new Set(), subscribers: new Set() });
    return this.services.get(service)!;
  }
}
