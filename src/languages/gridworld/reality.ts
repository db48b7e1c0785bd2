import { ASSUMED, type Belief } from "../../beliefs/belief.js";
import { BeliefStore, type BeliefWatcher } from "../../beliefs/store.js";
import { type Structure, structure, type Term, variable } from "../../logic/term.js";
import { Engine } from "../../reasoning/engine/engine.js";
import { Warnings } from "../../reasoning/engine/warnings.js";
import { Implications } from "../../reasoning/implications.js";
import { instances } from "../../reasoning/solve.js";
import { type Society } from "../../society/society.js";
import type { Cast } from "./cast.js";
import { History } from "./history.js";
import type { Setting } from "./setting.js";
import { IS_AT } from "./vocabulary.js";

const OCCUPIED = "is_occupied";
/** The predicates whose facts the world keeps up to date by itself, with no action or event. */
export const MAINTAINED_PREDICATES = [OCCUPIED];

const ANYONE = variable("?x", 0);

/** What all the agents of a run share: the facts and the history. */
export class Reality implements BeliefWatcher {
  readonly facts = new BeliefStore();
  readonly rules: Implications;
  readonly history = new History();
  /** The points that something has come to or left. */
  private readonly visited = new Set<Term>();

  constructor(
    setting: Setting,
    readonly cast: Cast,
    { limits, trace }: Society,
  ) {
    this.rules = new Implications(
      new Engine(this.facts, limits, new Warnings(trace, undefined)),
      "always",
    );
    for (const { literal, span } of setting.facts.all()) this.facts.add(literal, ASSUMED, span);
    if (!cast.isMultiple) return;
    for (const literal of setting.roadmap.adjacencies) this.facts.add(literal, ASSUMED);
    for (const point of cast.blocked) this.facts.add(occupied(point), ASSUMED);
    for (const { literal } of this.facts.all()) this.note(literal);
    this.facts.watch(this);
  }

  added({ literal }: Belief): void {
    this.note(literal);
  }

  removed({ literal }: Belief): void {
    this.note(literal);
  }

  /** Among several agents, a point is occupied if it is blocked or one of them is there. */
  settle(): void {
    const { facts, cast, visited } = this;
    for (const point of visited) {
      const isTaken = instances(structure("is_at", ANYONE, point), facts).some(({ args: [who] }) =>
        this.takesRoom(who!),
      );
      if (isTaken) facts.add(occupied(point), ASSUMED);
      else if (!cast.blocked.includes(point)) facts.retract(occupied(point));
    }
    visited.clear();
    this.rules.draw();
  }

  private note({ functor, args }: Structure): void {
    if (functor === IS_AT && this.takesRoom(args[0]!)) this.visited.add(args[1]!);
  }

  private takesRoom(who: Term): boolean {
    return this.facts.has(structure("agent", who));
  }
}

function occupied(point: Term): Structure {
  return structure(OCCUPIED, point);
}
