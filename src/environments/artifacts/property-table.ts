/* An artifact's observable properties, with the changes that its observers have yet to hear of. */
import { annotated, withAnnotations } from "../../logic/annotations.js";
import { atomOf, predicateOf } from "../../logic/literal.js";
import { fromPlain, literal as literalOf, type Termlike } from "../../logic/plain.js";
import { equal, type Structure } from "../../logic/term.js";
import type { Beginning } from "./protocol.js";

/** It keeps its identity while its values change. */
export interface Property {
  literal: Structure;
  isPresent: boolean;
}

/** A property's new literal, or undefined if it has gone. */
export type Revision = readonly [Property, Structure | undefined];

export class PropertyTable {
  private readonly byName = new Map<string, Property[]>();
  /** Each property that has been touched since the last commit, with what it was then. */
  private readonly before = new Map<Property, Structure | undefined>();
  private latest: Property | undefined = undefined;

  all(): Property[] {
    return [...this.byName.values()].flat().filter(({ isPresent }) => isPresent);
  }

  matching(name: string, beginning: Beginning): Property[] {
    const wanted = beginning.map((each) => (each === undefined ? each : fromPlain(each)));
    return (this.byName.get(keyOf(literalOf(name))) ?? []).filter(({ literal, isPresent }) => {
      const { args } = atomOf(literal);
      const agrees = (each: (typeof wanted)[0], at: number): boolean =>
        at < args.length && (each === undefined || equal(each, args[at]!));
      return isPresent && wanted.every(agrees);
    });
  }

  add(name: string, values: readonly Termlike[]): void {
    const property = (this.latest = { literal: literalOf(name, ...values), isPresent: true });
    const key = keyOf(property.literal);
    (this.byName.get(key) ?? this.byName.set(key, []).get(key)!).push(property);
    this.before.set(property, undefined);
  }

  set(name: string, values: readonly Termlike[]): void {
    this.update(name, [], values);
    for (const other of this.matching(name, []).slice(1)) this.touch(other).isPresent = false;
  }

  update(name: string, beginning: Beginning, values: readonly Termlike[]): void {
    const [property] = this.matching(name, beginning);
    if (!property) return this.add(name, values);
    const literal = withAnnotations(literalOf(name, ...values), property.literal.annotations);
    (this.latest = this.touch(property)).literal = literal;
  }

  remove(name: string, beginning: Beginning): void {
    for (const property of this.matching(name, beginning)) this.touch(property).isPresent = false;
  }

  annotate(annotations: readonly Termlike[]): void {
    const { latest } = this;
    if (!latest?.isPresent) throw new TypeError("annotate must follow set, add or update");
    this.touch(latest).literal = annotated(latest.literal, annotations.map(fromPlain));
  }

  /** In CArtAgO's order: updates, additions, removals. A property that came and went is in the last two. */
  commit(): Revision[] {
    if (this.before.size === 0) return [];
    const [updated, added, removed]: [Revision[], Revision[], Revision[]] = [[], [], []];
    for (const [property, before] of this.before) {
      if (property.literal !== before || property.isPresent)
        (before ? updated : added).push([property, property.literal]);
      if (!property.isPresent) removed.push([property, undefined]);
    }
    this.tidy();
    return [...updated, ...added, ...removed];
  }

  rollBack(): void {
    for (const [property, before] of this.before) {
      property.isPresent = before !== undefined;
      property.literal = before ?? property.literal;
    }
    this.tidy();
  }

  private touch(property: Property): Property {
    if (!this.before.has(property)) this.before.set(property, property.literal);
    return property;
  }

  private tidy(): void {
    const gone = [...this.before.keys()].filter(({ isPresent }) => !isPresent);
    for (const key of new Set(gone.map(({ literal }) => keyOf(literal)))) {
      const left = this.byName.get(key)!.filter(({ isPresent }) => isPresent);
      if (left.length > 0) this.byName.set(key, left);
      else this.byName.delete(key);
    }
    this.before.clear();
  }
}

function keyOf(literal: Structure): string {
  return predicateOf(literal).name;
}
