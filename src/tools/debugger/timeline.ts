/*
 * Going back in time. A run is a function of its script and its tape, so any earlier step is reached
 * by playing a fresh replica up to it. To make that quick, a spare replica is kept a little way behind
 * the present step, and a snapshot of each of the last steps is taken on the way.
 */
import type { Files } from "../../kernel/source.js";
import { Player } from "../replay/player.js";
import type { Entry } from "../replay/tape.js";
import { type Output, SILENCE } from "../../sessions/session.js";
import { Replica, type Script } from "./replica.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

/** In milliseconds: how far behind the spare stays, and how long it works at a time. */
const LAG = 100;
const SLICE = 25;
const STEPS_KEPT_ON_THE_WAY = 100;
const LONG_RUN = 100_000;
/** Snapshots are dropped, oldest first, once they hold this many beliefs and agents in all. */
const MOST_HELD = 3_000_000;
const SNAPSHOT_COST = 1000;

interface Setting {
  readonly output?: Output;
  readonly history?: boolean;
  readonly visit?: (replica: Replica) => void;
}

export class Timeline {
  /** How many steps the program takes as it loads. A replica that stops among those cannot go on. */
  readonly loadedAt: number;
  private shown: Replica | undefined = undefined;
  private spares: Replica[] = [];
  private readonly snapshots = new Map<string, Snapshot>();
  private held = 0;
  private stepsPerMillisecond = 0;

  constructor(
    readonly live: Replica,
    private readonly script: Script,
    private readonly tape: readonly Entry[],
    /** In place of those on the tape. */
    private readonly texts: Files | undefined,
    private readonly now: () => number,
  ) {
    this.loadedAt = live.step;
  }

  /** A replica of the caller's own, at a step. `visit` sees it before each step that it takes as it loads. */
  async fresh(
    step: number,
    { output = SILENCE, history = false, visit }: Setting = {},
  ): Promise<[Replica, Player]> {
    const player = new Player(this.tape);
    const replica = await Replica.open(
      this.script,
      player,
      player.files(this.texts),
      output,
      history,
    );
    await replica.load(() => (visit?.(replica), replica.step < step));
    await replica.catchUp(step);
    return [replica, player];
  }

  /** The replica at a step, which is no later than the live one's. With `agent`, snapshots are taken on the way. */
  async reach(step: number, agent?: { readonly name: string | undefined }): Promise<Replica> {
    if (step === this.live.step) return this.live;
    if (step < this.loadedAt) return (await this.fresh(step))[0];
    const behind = [this.shown, ...this.spares].filter(
      (each): each is Replica => each !== undefined && each.step <= step,
    );
    const replica = (this.shown =
      behind.sort((one, other) => other.step - one.step)[0] ??
      (await this.fresh(this.loadedAt))[0]);
    this.spares = this.spares.filter((each) => each !== replica);
    await replica.catchUp(agent ? step - STEPS_KEPT_ON_THE_WAY : step);
    for (let at = replica.step; at < step; at++) {
      if (agent) this.keep(replica, agent.name);
      await replica.advance(at + 1);
    }
    return replica;
  }

  async snapshot(step: number, name: string | undefined): Promise<Snapshot> {
    const key = `${step} ${name}`;
    const visit = (replica: Replica): void =>
      void (replica.step > step - STEPS_KEPT_ON_THE_WAY && this.keep(replica, name));
    if (step < this.loadedAt && !this.snapshots.has(key))
      await this.fresh(Math.min(this.loadedAt, step + STEPS_KEPT_ON_THE_WAY), { visit });
    return this.snapshots.get(key) ?? this.keep(await this.reach(step, { name }), name);
  }

  /** Does a little towards having spares just behind a step. Returns whether there is more to do. */
  async prepare(step: number): Promise<boolean> {
    if (step <= this.loadedAt) return false;
    const goal = step - Math.max(1, Math.floor(this.stepsPerMillisecond * LAG));
    this.spares = this.spares.filter((each) => each.step < step);
    let spare = this.spares.find((each) => each.step < goal);
    // In a long run, a second serves while the first is being replaced.
    if (!spare && this.spares.length >= (step > LONG_RUN ? 2 : 1)) return false;
    if (!spare) this.spares.push((spare = (await this.fresh(this.loadedAt))[0]));
    const [from, start] = [spare.step, this.now()];
    await spare.catchUp(Math.min(goal, from + Math.ceil(this.stepsPerMillisecond * SLICE) + 1));
    if (spare.step > from)
      this.stepsPerMillisecond = (spare.step - from) / Math.max(1, this.now() - start);
    return spare.step > from;
  }

  private keep(replica: Replica, name: string | undefined): Snapshot {
    const cost = ({ beliefs, agents }: Snapshot): number =>
      beliefs.count + agents.length + SNAPSHOT_COST;
    const key = `${replica.step} ${name}`;
    if (this.snapshots.has(key)) return this.snapshots.get(key)!;
    const snapshot = snapshotOf(replica, name);
    this.held += cost(snapshot);
    for (const [old, each] of this.snapshots) {
      if (this.held <= MOST_HELD) break;
      this.snapshots.delete(old);
      this.held -= cost(each);
    }
    this.snapshots.set(key, snapshot);
    return snapshot;
  }
}
