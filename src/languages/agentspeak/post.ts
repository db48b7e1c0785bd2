/* What an agent needs of those that run in other processes. */
import type { Message, Sender } from "../../agent/message.js";

export interface Correspondent extends Sender {
  readonly isAlive: boolean;
}

/** What every process of a run must hear of. */
export type News =
  | { readonly kind: "created" | "ended"; readonly agent: string }
  | { readonly kind: "register" | "deregister"; readonly agent: string; readonly service: string }
  | { readonly kind: "kill"; readonly agent: string; readonly delay: number }
  | { readonly kind: "shutdown"; readonly delay: number; readonly code: number };

export interface Post {
  /** Of all the run's agents, those here included. */
  names(): string[];
  /** An agent elsewhere, whether or not its process has started yet. */
  find(name: string): Correspondent | undefined;
  /** Throws an `ActionError` if the message cannot leave this process. */
  send(receivers: readonly Correspondent[], message: Message): void;
  announce(news: News): void;
}
