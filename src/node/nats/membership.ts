import type { AgentReference } from "../../languages/agentspeak/transport.js";
import { sourced } from "../../logic/annotations.js";
import { nameTerm } from "../../logic/term.js";

export interface Remote extends AgentReference {
  isAlive: boolean;
  /** Undefined until its process has joined, and for a guest. */
  host: string | undefined;
  readonly isGuest: boolean;
}

interface Member {
  /** Of its last batch. */
  serial: number;
  /** How far it has read. */
  seen: number;
  isIdle: boolean;
}

/** Who is in a run, as far as this process has read. All that have read as far agree. */
export class Membership {
  readonly members = new Map<string, Member>();
  /** The agents elsewhere. */
  readonly remotes = new Map<string, Remote>();
  /** The place of the last record that may have given an agent something to do. */
  lastWork = 0;

  constructor(expected: readonly string[]) {
    for (const name of expected) this.add(name, undefined);
  }

  /** The project's agents whose processes have not joined. */
  get awaited(): string[] {
    return [...this.remotes.values()]
      .filter(({ host, isGuest }) => host === undefined && !isGuest)
      .map(({ name }) => name);
  }

  /** Whether nothing can happen again, unless a guest speaks. */
  get isQuiet(): boolean {
    return (
      [...this.members.values()].every(({ isIdle, seen }) => isIdle && seen >= this.lastWork) &&
      this.awaited.length === 0
    );
  }

  add(name: string, host: string | undefined, isGuest = false): Remote {
    const known = this.remotes.get(name);
    const remote =
      known?.isGuest === isGuest
        ? known
        : { name, source: sourced(nameTerm(name)), isAlive: true, host, isGuest };
    remote.host = host;
    return this.remotes.set(name, remote).get(name)!;
  }

  remove(name: string): void {
    const remote = this.remotes.get(name);
    if (remote) remote.isAlive = false;
    this.remotes.delete(name);
  }

  /** Returns the agents that went with it. */
  dismiss(member: string): string[] {
    const names = [...this.remotes.values()]
      .filter(({ host }) => host === member)
      .map(({ name }) => name);
    for (const name of names) this.remove(name);
    this.members.delete(member);
    return names;
  }
}
