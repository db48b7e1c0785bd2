/*
 * Going back in time. A run is a function of its script and its tape, so any earlier step is reached by
 * restoring the checkpoint before it in a new replica, and playing that forwards. Replicas leave checkpoints
 * as they go, and one follows the present step while the debugger is idle. The views of the last steps before
 * the one that is wanted are kept on the way, so that stepping further back takes no time.
 */
import { MILLISECOND } from "../../kernel/clock.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Files } from "../../kernel/source.js";
import { Player } from "../replay/player.js";
import type { Entry } from "../replay/tape.js";
import { type Output, SILENCE } from "../../library/runs/settings.js";
import { Checkpoints } from "./checkpoints.js";
import { Replica } from "./replica.js";
import type { Script } from "./script.js";
import { type StepView, stepViewOf } from "./step-view.js";

/** In milliseconds: how far the follower stays behind the present step, and how long a replica works at a time. */
const LAG = 100;
const SLICE = 25;
/** A checkpoint is taken when playing on from the last would take this many times as long as taking it did. */
const SPACING = 5;
/** So many views are kept on the way to a step, or as many as can be made in so many milliseconds, or in the time that a restoring takes. */
const STEPS_KEPT_ON_THE_WAY = 100;
const KEEPING_TIME = 40;
/** Views are dropped, oldest first, once they hold this many beliefs, agents and marks in all. */
const MOST_HELD = 3_000_000;
const VIEW_COST = 1000;
const MARK_COST = 4;

/** A replica that plays the tape. */
interface Replay {
  readonly replica: Replica;
  readonly player: Player;
}

interface Setting {
  readonly output?: Output;
  readonly history?: boolean;
  readonly visit?: (replica: Replica) => void;
}

export class Timeline {
  /** How many steps the program takes as it loads. A replica that stops among those cannot go on. */
  readonly loadedAt: number;
  private shown: Replay | undefined = undefined;
  private follower: Replay | undefined = undefined;
  private readonly checkpoints = new Checkpoints();
  /** The milliseconds that the last checkpoint took. */
  private checkpointTime = 0;
  private readonly views = new Map<string, StepView>();
  private held = 0;
  /** The milliseconds that the last view took. */
  private viewTime = 0;
  private restoringTime = 0;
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

  /** The replica at a step, which is no later than the live one's. With `agent`, views are kept on the way. */
  async reach(step: number, agent?: { readonly name: string | undefined }): Promise<Replica> {
    if (step === this.live.step) return this.live;
    if (step < this.loadedAt) return (await this.fresh(step))[0];
    const time = Math.max(KEEPING_TIME, this.restoringTime);
    const kept = Math.min(STEPS_KEPT_ON_THE_WAY, Math.floor(time / this.viewTime));
    const start = agent ? step - kept : step;
    const { replica } = (this.shown = await this.nearest(step, start, [this.shown, this.follower]));
    if (this.follower === this.shown) this.follower = undefined;
    while (await this.play(this.shown, start));
    for (let at = replica.step; at < step; at++) {
      if (agent && !replica.isMidStep) this.keep(replica, agent.name);
      await replica.advance(at + 1);
    }
    return replica;
  }

  async stepView(step: number, name: string | undefined): Promise<StepView> {
    const key = `${step} ${name}`;
    const visit = (replica: Replica): void =>
      void (replica.step > step - STEPS_KEPT_ON_THE_WAY && this.keep(replica, name));
    if (step < this.loadedAt && !this.views.has(key))
      await this.fresh(Math.min(this.loadedAt, step + STEPS_KEPT_ON_THE_WAY), { visit });
    // The environment may have gone on since the last step, as it does at the end of a round that ends the run.
    const kept = this.views.get(key);
    const { clock } = this.live.society;
    if (step === this.live.step && kept && kept.milliseconds !== clock.microseconds / MILLISECOND)
      return stepViewOf(this.live, name);
    return kept ?? this.keep(await this.reach(step, { name }), name);
  }

  /** Does a little towards having the follower just behind a step. Returns whether there is more to do. */
  async prepare(step: number): Promise<boolean> {
    if (step <= this.loadedAt) return false;
    const goal = step - Math.max(1, Math.floor(this.stepsPerMillisecond * LAG));
    this.follower = await this.nearest(step - 1, goal, [this.follower]);
    return this.play(this.follower, goal);
  }

  /** The latest of these replays that is not past `step`, unless the checkpoint before `start` is later. */
  private async nearest(
    step: number,
    start: number,
    replays: readonly (Replay | undefined)[],
  ): Promise<Replay> {
    const checkpoint = this.checkpoints.before(start);
    const [best] = replays
      .filter((each): each is Replay => each !== undefined && each.replica.stepsBegun <= step)
      .sort((one, other) => other.replica.step - one.replica.step);
    if (best && best.replica.step >= (checkpoint?.step ?? 0)) return best;
    const began = this.now();
    const [replica, player] = await this.fresh(this.loadedAt);
    try {
      if (checkpoint) replica.restore(checkpoint, player);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      // A run that starts its environment in one of its steps can only be played from its start.
      this.checkpoints.giveUp();
      return this.nearest(step, start, replays);
    }
    this.restoringTime = this.now() - began;
    return { replica, player };
  }

  /** Plays for one slice of time towards a step, and leaves a checkpoint if one is due. Returns whether it moved. */
  private async play({ replica, player }: Replay, goal: number): Promise<boolean> {
    const [from, start] = [replica.step, this.now()];
    await replica.catchUp(Math.min(goal, from + Math.ceil(this.stepsPerMillisecond * SLICE) + 1));
    if (replica.step === from) return false;
    const end = this.now();
    this.stepsPerMillisecond = (replica.step - from) / Math.max(1, end - start);
    const distance = replica.step - (this.checkpoints.before(replica.step)?.step ?? this.loadedAt);
    if (distance < this.stepsPerMillisecond * Math.max(LAG, SPACING * this.checkpointTime))
      return true;
    const checkpoint = replica.checkpoint(player);
    if (checkpoint) this.checkpoints.add(checkpoint);
    this.checkpointTime = this.now() - end;
    return true;
  }

  private keep(replica: Replica, name: string | undefined): StepView {
    const cost = ({ beliefs, agents, world }: StepView): number =>
      (world?.pictures ?? []).reduce(
        (sum, { truth, believed }) =>
          sum + MARK_COST * ((truth.marks?.length ?? 0) + believed.length),
        beliefs.count + agents.length + VIEW_COST,
      );
    const key = `${replica.step} ${name}`;
    if (this.views.has(key)) return this.views.get(key)!;
    const start = this.now();
    const view = stepViewOf(replica, name);
    this.viewTime = this.now() - start;
    this.held += cost(view);
    for (const [old, each] of this.views) {
      if (this.held <= MOST_HELD) break;
      this.views.delete(old);
      this.held -= cost(each);
    }
    this.views.set(key, view);
    return view;
  }
}
