import type { Agent } from "../../agent/agent.js";
import { Message, type Sender } from "../../agent/message.js";
import { sourced } from "../../logic/annotations.js";
import { atom, structure } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { Correspondent } from "./post.js";

const FACILITATOR: Sender = { name: "df", source: sourced(atom("df")) };

interface Listing {
  readonly providers: Set<Correspondent>;
  readonly subscribers: Set<Agent>;
}

/** The directory facilitator: who provides which service, and who wants to be told. */
export class Directory {
  private readonly services = new Map<string, Listing>();

  constructor(private readonly society: Society) {}

  register(provider: Correspondent, service: string): void {
    const { providers, subscribers } = this.listing(service);
    providers.add(provider);
    for (const subscriber of subscribers) this.tell(subscriber, provider, service);
  }

  deregister(provider: Correspondent, service: string): void {
    this.listing(service).providers.delete(provider);
  }

  providers(service: string): Correspondent[] {
    return [...this.listing(service).providers].filter(({ isAlive }) => isAlive);
  }

  subscribe(subscriber: Agent, service: string): void {
    this.listing(service).subscribers.add(subscriber);
    for (const provider of this.providers(service)) this.tell(subscriber, provider, service);
  }

  private tell(subscriber: Agent, provider: Correspondent, service: string): void {
    const { society } = this;
    const content = structure("provider", atom(provider.name), service);
    society.send(
      subscriber,
      new Message(FACILITATOR, atom("tell"), content, society.newMessageId()),
    );
  }

  private listing(service: string): Listing {
    if (!this.services.has(service))
      this.services.set(service, { providers: new Set(), subscribers: new Set() });
    return this.services.get(service)!;
  }
}
