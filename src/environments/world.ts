/*
 * What an environment or a user's action can do in its society. Each change is one of the `Effects`, with plain
 * arguments, so that a recorder can put it on a tape and a replay can make it again without the user's code.
 */
import type { PlainStructure, Termlike } from "../logic/plain.js";
import type { ArtifactKeeper } from "./artifacts/protocol.js";
import type { GridState } from "./grid/grid-state.js";
import { Grid, type GridChanges } from "./grid/grid.js";
import { checkLayerOptions, type GridOptions, type Layers } from "./grid/layout.js";
import type { RoundOptions } from "./rounds.js";

/** What some agents perceive. A name with `~` in front is a negative literal. */
export interface Percepts {
  add(name: string, ...args: Termlike[]): this;
  /** Removes every one of this name that begins with these arguments. */
  remove(name: string, ...args: Termlike[]): this;
  /** Makes this the only one of its name. */
  set(name: string, ...args: Termlike[]): this;
  clear(): this;
}

/** What an agent believes. A change raises the usual event. */
export interface Beliefs {
  /** Those of this name that begin with these arguments, by its rules too. With no name, all its facts. */
  all(name?: string, ...args: Termlike[]): PlainStructure[];
  has(name: string, ...args: Termlike[]): boolean;
  /** It is the agent's own. */
  add(name: string, ...args: Termlike[]): this;
  /** Removes every fact of this name that begins with these arguments, whatever its source. */
  remove(name: string, ...args: Termlike[]): this;
  set(name: string, ...args: Termlike[]): this;
}

/** An agent of `undefined` stands for all of them. */
export interface Effects extends GridChanges {
  add(agent: string | undefined, name: string, ...args: Termlike[]): void;
  remove(agent: string | undefined, name: string, ...args: Termlike[]): void;
  set(agent: string | undefined, name: string, ...args: Termlike[]): void;
  clear(agent: string | undefined): void;
  refresh(): void;
  after(milliseconds: number, callback: () => void): void;
  sleep(milliseconds: number): Promise<void>;
  print(text: string): void;
  /** Reading is an effect too, since it may draw conclusions. */
  recall(agent: string, name?: string, ...args: Termlike[]): PlainStructure[];
  believe(agent: string, name: string, ...args: Termlike[]): void;
  disbelieve(agent: string, name: string, ...args: Termlike[]): void;
  post(agent: string, goal: string, ...args: Termlike[]): void;
  createAgent(name: string, file: string | undefined): string;
  removeAgent(name: string): void;
  stop(): void;
  createGrid(options: GridOptions): void;
  startRounds(options: RoundOptions): void;
  readonly changeArtifact: ArtifactKeeper["change"];
}

/** They are part of the format of recordings. */
// oxfmt-ignore
export const EFFECT_NAMES = [
  "add", "remove", "set", "clear", "refresh", "after", "sleep", "random", "print", "recall", "believe", "disbelieve",
  "post", "createAgent", "removeAgent", "stop", "createGrid", "put", "place", "setLook", "setCaption", "startRounds",
  "changeArtifact",
] as const satisfies readonly (keyof Effects)[];

/** What a world can read without leaving a mark on the run. */
export interface Readings {
  /** Which of the society's environments it is, from 1. The world that belongs to none is 0. */
  readonly number: number;
  readonly effects: Effects;
  readonly now: number;
  readonly round: number;
  readonly grid: GridState | undefined;
  /** Only an artifact asks for this, so the society has one. */
  readonly artifacts: ArtifactKeeper;
  agents(): string[];
  pendingAction(agent: string): PlainStructure | undefined;
}

export class World {
  readonly #readings: Readings;
  readonly #effects: Effects;
  #grid: Grid | undefined;

  /** @internal */
  constructor(readings: Readings, effects = readings.effects) {
    this.#readings = readings;
    this.#effects = effects;
  }

  /** @internal */
  get readings(): Readings {
    return this.#readings;
  }

  /** @internal */
  get effects(): Effects {
    return this.#effects;
  }

  /** What one agent perceives or, without a name, what all do. */
  percepts(agent?: string): Percepts {
    const effects = this.#effects;
    const percepts: Percepts = {
      add: (...literal) => (effects.add(agent, ...literal), percepts),
      remove: (...literal) => (effects.remove(agent, ...literal), percepts),
      set: (...literal) => (effects.set(agent, ...literal), percepts),
      clear: () => (effects.clear(agent), percepts),
    };
    return percepts;
  }

  /** Has `perceive` called again, after a change that the environment's own methods did not make. */
  refresh(): void {
    this.#effects.refresh();
  }

  beliefs(agent: string): Beliefs {
    const effects = this.#effects;
    const beliefs: Beliefs = {
      all: (...literal) => effects.recall(agent, ...literal),
      has: (...literal) => effects.recall(agent, ...literal).length > 0,
      add: (...literal) => (effects.believe(agent, ...literal), beliefs),
      remove: (...literal) => (effects.disbelieve(agent, ...literal), beliefs),
      set: (name, ...args) => beliefs.remove(name).add(name, ...args),
    };
    return beliefs;
  }

  /** Gives an agent the goal `!goal(...args)`. */
  post(agent: string, goal: string, ...args: Termlike[]): void {
    this.#effects.post(agent, goal, ...args);
  }

  agents(): string[] {
    return this.#readings.agents();
  }

  /** Starts an agent from a file, as `.create_agent` does. Returns its name, which is numbered if that was taken. */
  createAgent(name: string, file?: string): string {
    return this.#effects.createAgent(name, file);
  }

  removeAgent(name: string): void {
    this.#effects.removeAgent(name);
  }

  /** Ends the run. */
  stop(): void {
    this.#effects.stop();
  }

  /** Calls back after some logical time. */
  after(milliseconds: number, callback: () => void): void {
    if (typeof callback !== "function")
      throw new TypeError("after takes the milliseconds, then a function");
    this.#effects.after(milliseconds, callback);
  }

  /** Resolves after some logical time, so that an action can take time and a run still be repeated. */
  sleep(milliseconds: number): Promise<void> {
    return this.#effects.sleep(milliseconds);
  }

  /** Logical time, in milliseconds. */
  now(): number {
    return this.#readings.now;
  }

  /** From 0 up to 1, drawn from the run's seed. */
  random(): number {
    return this.#effects.random();
  }

  /** One of the items, drawn from the run's seed. Undefined if there are none. */
  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.random() * items.length)];
  }

  print(text: string): void {
    this.#effects.print(text);
  }

  /** An environment has one grid, so this replaces any that it had. */
  createGrid<Values extends Layers = Record<string, unknown>>(
    options: GridOptions<NoInfer<Values>>,
  ): Grid<Values> {
    checkLayerOptions(options as GridOptions);
    this.#effects.createGrid(options as GridOptions);
    return this.grid as unknown as Grid<Values>;
  }

  /** The one that `createGrid` made. */
  get grid(): Grid {
    return (this.#grid ??= new Grid(() => this.#readings.grid ?? lacksGrid(), this.#effects));
  }

  /** From now on each agent has one action a round, and all of a round's actions are done at its end. */
  startRounds(options: RoundOptions = {}): void {
    this.#effects.startRounds(options);
  }

  /** The number of the round that is under way, from 1. It is 0 if there are no rounds. */
  get round(): number {
    return this.#readings.round;
  }

  /** The action that an agent asked for in an earlier round, and that is yet to be done. */
  pendingAction(agent: string): PlainStructure | undefined {
    return this.#readings.pendingAction(agent);
  }
}

function lacksGrid(): never {
  throw new TypeError("there is no grid: call world.createGrid first");
}
