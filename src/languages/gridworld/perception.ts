/* What the agent sees, and so what it may assume that it knows (manual, section 2.5). */
import { type Belief, PERCEIVED } from "../../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../../beliefs/store.js";
import type { View } from "../../logic/goal.js";
import { complement, isNegative, subjectOf } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, isStructure, Structure, structure, type Term, variable } from "../../logic/term.js";
import { type Implications } from "../../reasoning/implications.js";
import { attitudeOf, judge, type Outlook, type Truth } from "../../reasoning/introspection.js";
import type { Change } from "../../reasoning/projected-inference.js";
import { instances } from "../../reasoning/solve.js";
import type { Roadmap } from "./roadmap.js";
import { IS_AT, ROADMAP_PREDICATES } from "./vocabulary.js";

/** The names of predicates, by the part they play. */
export interface Visibility {
  readonly occluded: ReadonlySet<string>;
  /** In `(is_in x y)`, x goes wherever y is. */
  readonly leftComoving: readonly string[];
  /** In `(has x y)`, y goes wherever x is. */
  readonly rightComoving: readonly string[];
}

const ANYTHING = variable("?x", 0);

export class Perception implements Outlook, BeliefWatcher {
  /** Every object that has ever been in view. */
  readonly visitedObjects = new TermSet();
  readonly visitedPlaces = new TermSet();
  private inView = new TermSet();
  /** The world's facts that have come or gone since the last look. */
  private changed: Structure[] = [];

  constructor(
    readonly self: Term,
    private readonly world: BeliefStore,
    private readonly beliefs: BeliefStore,
    private readonly roadmap: Roadmap,
    private visibility: Visibility,
    /** Whether it also sees the points next to its own. */
    private readonly seesAround: boolean,
    /** What a limit has kept these from concluding is unknown, and not false. */
    private readonly rules: readonly Implications[],
  ) {
    world.watch(this);
  }

  added({ literal }: Belief): void {
    this.changed.push(literal);
  }

  removed({ literal }: Belief): void {
    this.changed.push(literal);
  }

  setVisibility(visibility: Visibility): void {
    this.visibility = visibility;
    this.inView = new TermSet();
  }

  places(view: View = this.world, who: Term = this.self): Term[] {
    return instances(new Structure(IS_AT, [who, ANYTHING]), view).map(({ args }) => args[1]!);
  }

  /** Brings beliefs into line with what is evident. Of objects already in view, only changes are read. */
  observe(): void {
    const places = this.places();
    const around = this.seesAround
      ? places.flatMap((place) => [place, ...this.neighboursOf(place)])
      : [];
    const present = [...this.objectsAt(places, this.world), ...around];
    const expected = this.objectsAt(places, this.beliefs);
    const inView = new TermSet(present);
    for (const place of places) this.visitedPlaces.add(place);
    for (const object of expected) {
      if (inView.has(object)) continue;
      for (const { literal } of this.beliefs.about(object))
        if (this.isVisible(literal)) this.beliefs.retract(literal);
    }
    for (const object of present) {
      if (this.inView.has(object)) continue;
      this.visitedObjects.add(object);
      for (const { literal } of [...this.beliefs.about(object), ...this.world.about(object)])
        this.look(literal);
    }
    for (const literal of this.changed) {
      const subject = subjectOf(literal);
      if (subject !== undefined && inView.has(subject)) this.look(literal);
    }
    this.inView = inView;
    this.changed = [];
  }

  /** Whether it would be somewhere new after a change, or know whether something is so. */
  wouldLearn({ adds }: Change): boolean {
    return adds.some((literal) => {
      if (literal.args.length !== 2 || !equal(literal.args[0]!, this.self)) return false;
      if (literal.functor === IS_AT) return !this.visitedPlaces.has(literal.args[1]!);
      const attitude = attitudeOf(literal);
      return (
        attitude !== undefined && judge(attitude.proposition, this.beliefs, this) === "unknown"
      );
    });
  }

  /** What it has seen of these predicates, and cannot see now. */
  unwatched(names: ReadonlySet<string>): Structure[] {
    const isUnwatched = ({ literal, annotations }: Belief): boolean =>
      annotations === PERCEIVED &&
      names.has(literal.functor.name) &&
      literal.args.length > 0 &&
      !this.inView.has(literal.args[0]!);
    return this.beliefs
      .all()
      .filter(isUnwatched)
      .map(({ literal }) => literal);
  }

  wouldKnow(literal: Structure): boolean {
    if (this.mayHaveMissed(literal)) return false;
    const [subject] = literal.args;
    const { name } = literal.functor;
    if (subject === undefined || equal(subject, this.self)) return true;
    if (name === "point" && isStructure(subject) && this.roadmap.isMidRoad(subject)) return false;
    if (ROADMAP_PREDICATES.has(name) || (this.seesAround && name === "is_adjacent_to")) return true;
    return !this.visibility.occluded.has(name) && this.visitedObjects.has(subject);
  }

  /** Whether a limit on inference may have kept the literal from being concluded. */
  mayHaveMissed(literal: Structure): boolean {
    return this.rules.some((each) => each.mayHaveMissed(literal));
  }

  /** Animate entities, and only they, know the facts about themselves and the visible ones beside them. */
  isPrivy(other: Term, literal: Structure, view: View): Truth {
    const isAnimate = judge(structure("is_animate", other), view, this);
    if (isAnimate !== "true") return isAnimate;
    const [subject] = literal.args;
    if (subject === undefined) return "unknown";
    if (equal(subject, other)) return "true";
    if (this.visibility.occluded.has(literal.functor.name)) return "unknown";
    const beside = this.objectsAt(this.places(view, other), view, other);
    return beside.some((object) => equal(object, subject)) ? "true" : "unknown";
  }

  private neighboursOf(place: Term): Term[] {
    return instances(structure("is_adjacent_to", place, ANYTHING), this.world).map(
      ({ args }) => args[1]!,
    );
  }

  private look(literal: Structure): void {
    if (!this.isVisible(literal)) return;
    if (!this.world.has(literal)) return this.beliefs.retract(literal);
    this.beliefs.add(literal, PERCEIVED);
    this.beliefs.retract(complement(literal));
  }

  private isVisible(literal: Structure): boolean {
    if (isNegative(literal)) return false;
    return (
      !this.visibility.occluded.has(literal.functor.name) || equal(literal.args[0]!, this.self)
    );
  }

  /** The viewer, the objects at some places, and whatever moves with any of them. */
  private objectsAt(places: readonly Term[], view: View, viewer: Term = this.self): Term[] {
    const objects = [viewer];
    const seen = new TermSet(objects);
    const gather = (pattern: Structure, position: number): void => {
      for (const { args } of instances(pattern, view))
        if (seen.add(args[position]!)) objects.push(args[position]!);
    };
    for (const place of places) gather(new Structure(IS_AT, [ANYTHING, place]), 0);
    for (const object of objects) {
      for (const name of this.visibility.leftComoving) gather(structure(name, ANYTHING, object), 0);
      for (const name of this.visibility.rightComoving)
        gather(structure(name, object, ANYTHING), 1);
    }
    return objects;
  }
}
