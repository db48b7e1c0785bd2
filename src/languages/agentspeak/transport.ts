/* The message transport, by which agents reach those that run in other processes. */
import type { Message, Sender } from "../../agent/message.js";

/** An agent of this process or of another, as the receiver of a message or the provider of a service. */
export interface AgentReference extends Sender {
  readonly isAlive: boolean;
}

/** A change that every process of a run must be told of. */
export type Announcement =
  | { readonly kind: "created" | "ended"; readonly agent: string }
  | { readonly kind: "register" | "deregister"; readonly agent: string; readonly service: string }
  | { readonly kind: "kill"; readonly agent: string; readonly delay: number }
  | { readonly kind: "shutdown"; readonly delay: number; readonly code: number };

export interface Transport {
  /** The names of all the run's agents, including those of this process. */
  names(): string[];
  /** Finds an agent of another process, whether or not that process has started yet. */
  find(name: string): AgentReference | undefined;
  /** Throws an `ActionError` if the message cannot leave this process. */
  send(receivers: readonly AgentReference[], message: Message): void;
  announce(announcement: Announcement): void;
}
