/* Where a society is kept. A store holds texts, and docs/reference/stores.md says what is in them. */

export interface Contents {
  /** Undefined in a store that is new. */
  readonly checkpoint: string | undefined;
  /** Those since the checkpoint, oldest first. */
  readonly commits: readonly string[];
}

/**
 * A write is whole or absent after a crash, and is durable once it has returned or its promise is fulfilled.
 * There is one at a time. A write that fails gives a `ProgramError`, and no other follows it.
 */
export interface Store {
  /** For messages. */
  readonly name: string;
  /** Without one, all the history is in the checkpoint, and no goal's outcome is kept. */
  readonly archive?: Archive;
  read(): Contents | Promise<Contents>;
  append(commit: string): void | Promise<void>;
  /** Takes the place of the earlier checkpoint and of all commits. */
  replace(checkpoint: string): void | Promise<void>;
  close(): void | Promise<void>;
}

/** What is read only when someone asks for it. A change is made with the store's next write. */
export interface Archive {
  outcome(id: string): string | undefined;
  addOutcome(id: string, outcome: string): void;
  /** Some events of the history. */
  segment(number: number): string;
  addSegment(number: number, segment: string): void;
  removeSegment(number: number): void;
}
