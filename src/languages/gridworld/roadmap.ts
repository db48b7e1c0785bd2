import { plural, ProgramError } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import { atom, structure, type Structure, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { brief, displayed } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import {
  Cons,
  intern,
  isSymbol,
  type LispSymbol,
  list,
  spanOf,
  toList,
  unwrapped,
  type Value,
} from "../lisp/values.js";

/** A point, and how far along its road it lies. */
interface Stop {
  readonly point: LispSymbol;
  readonly offset: number;
}

interface Road {
  readonly name: Value;
  readonly stops: readonly Stop[];
  /** The offset of each point, and of each position between points that has been named. */
  readonly offsets: Map<Value, number>;
}

const NEXT = atom("next");

/** Points and the roads between them. Each point's `next` property lists where it leads. */
export class Roadmap {
  readonly facts: Structure[] = [];
  /** The `is_adjacent_to` facts, which only the multi-agent dialect has. */
  readonly adjacencies: Structure[] = [];
  private readonly roads = new Map<Value, Road>();
  private readonly midRoad = new Set<Value>();

  constructor(
    private readonly lisp: Machine,
    points: Value = null,
    roads: Value = null,
  ) {
    const parsed = check.items(roads).map(parseRoad);
    const listed = check.items(points).map(check.symbol);
    for (const point of new Set([
      ...listed,
      ...parsed.flatMap(({ stops }) => stops.map((stop) => stop.point)),
    ])) {
      lisp.binding(point).properties.delete(NEXT);
      this.facts.push(structure("point", point));
    }
    for (const road of parsed) this.build(road);
  }

  /** On each road: its points, and the positions between them that have been named, with their offsets. */
  layout(): { place: Term; offset: number; isPoint: boolean }[][] {
    return [...this.roads.values()].map(({ offsets }) =>
      [...offsets].map(([place, offset]) => ({
        place: toTerm(place),
        offset,
        isPoint: !this.midRoad.has(place),
      })),
    );
  }

  isMidRoad(position: Value): boolean {
    return this.midRoad.has(position);
  }

  /** The distance between two positions on a road, if both are on it. */
  distance(from: Value, to: Value, roadName: Value): number | undefined {
    const offsets = this.roads.get(roadName)?.offsets;
    const [start, end] = [offsets?.get(from), offsets?.get(to)];
    return start === undefined || end === undefined ? undefined : Math.abs(end - start);
  }

  /** Where a traveller is after `units` of a journey of `length`. A position has one name only. */
  along(units: number, length: number, from: Value, to: Value, roadName: Value): Value {
    if (rounded(units) >= rounded(length)) return to;
    if (rounded(units) <= 0) return from;
    const road = this.roads.get(roadName);
    const [start, end] = [road?.offsets.get(from), road?.offsets.get(to)];
    if (!road || start === undefined || end === undefined)
      return positionName(units, from, to, roadName);
    const offset = rounded(start + ((end - start) * units) / length);
    const index = road.stops.findLastIndex((stop) => stop.offset <= offset);
    const before = road.stops[index]!;
    if (before.offset === offset) return before.point;
    const position = positionName(
      offset - before.offset,
      before.point,
      road.stops[index + 1]!.point,
      road.name,
    );
    if (!road.offsets.has(position)) {
      road.offsets.set(position, offset);
      this.midRoad.add(position);
      const entries = road.stops.map((stop) =>
        list(road.name, stop.point, rounded(Math.abs(stop.offset - offset))),
      );
      this.lisp.binding(position).properties.set(NEXT, toList(entries));
    }
    return position;
  }

  private build(road: Road): void {
    const name = toTerm(road.name);
    this.roads.set(road.name, road);
    this.facts.push(structure("road", name), structure("navigable", name));
    for (const { point } of road.stops) this.facts.push(structure("is_on", point, name));
    for (let i = road.stops.length - 1; i > 0; i--) {
      const [near, far] = [road.stops[i - 1]!, road.stops[i]!];
      this.connect(far.point, road.name, near.point, far.offset - near.offset);
      this.connect(near.point, road.name, far.point, far.offset - near.offset);
    }
  }

  private connect(point: LispSymbol, road: Value, neighbour: LispSymbol, distance: number): void {
    const { properties } = this.lisp.binding(point);
    this.adjacencies.push(structure("is_adjacent_to", point, neighbour));
    properties.set(
      NEXT,
      new Cons(list(road, neighbour, rounded(distance)), properties.get(NEXT) ?? null),
    );
  }
}

/** The words for a name that `positionName` has made; undefined for any other. */
export function positionPhrase(name: string, say: (part: Term) => string): string | undefined {
  const [, units, ...parts] =
    /^the_pt_(.+?)_units_from_(.+)_towards_(.+)_on_road_(.+)$/.exec(name) ?? [];
  if (units === undefined) return undefined;
  const [from, to, road] = parts.map((each) => say(atom(each)));
  return `the point ${plural(Number(units), "unit")} from ${from!} towards ${to!} on ${road!}`;
}

function positionName(units: number, from: Value, to: Value, road: Value): LispSymbol {
  const [distance, start, end, way] = [units, from, to, road].map((each) => displayed(each));
  return intern(
    `THE_PT_${distance}_UNITS_FROM_${start}_TOWARDS_${end}_ON_ROAD_${way}`.toUpperCase(),
  )!;
}

function parseRoad(description: Value): Road {
  const [name = null, ...parts] =
    description instanceof Cons ? check.items(description) : [description];
  const fail = (problem: string): never => {
    throw new ProgramError(`the road ${brief(name)} ${problem}`, {
      span: spanOf(description),
      fix: "Write a road as (name point distance point ...), with each point once.",
    });
  };
  if (parts.length % 2 === 0) fail("must begin and end with a point");
  const stops: Stop[] = [];
  const offsets = new Map<Value, number>();
  for (let at = 0; at < parts.length; at += 2) {
    const [point, distance] = [parts[at]!, at === 0 ? 0 : unwrapped(parts[at - 1]!)];
    if (!isSymbol(point)) return fail(`has ${brief(point)} where a point should be`);
    if (typeof distance !== "number" || distance < 0)
      return fail(`has ${brief(distance)} where a distance should be`);
    if (offsets.has(point)) fail(`passes ${brief(point)} twice`);
    const offset = rounded((stops.at(-1)?.offset ?? 0) + distance);
    stops.push({ point, offset });
    offsets.set(point, offset);
  }
  return { name, stops, offsets };
}
