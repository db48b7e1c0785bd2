import type { Annotations, Structure, Term } from "../logic/term.js";

export interface Sender {
  readonly name: string;
  /** The annotation by which others know what it has told them. */
  readonly source: Annotations;
}

export class Message {
  nextInQueue: Message | undefined = undefined;
  /** The trace event of its sending. */
  cause: number | undefined = undefined;

  /** The content's variables are numbered from 0. */
  constructor(
    readonly sender: Sender,
    readonly performative: Structure,
    readonly content: Term,
    readonly id: number,
    readonly inReplyTo: number | undefined = undefined,
  ) {}
}
