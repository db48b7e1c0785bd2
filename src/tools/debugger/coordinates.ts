/*
 * Where claims with coordinates put their things. A program may count from 1, put the row first, or give places relative
 * to the agent, and `depot(1, 5, 27)` has two pairs of numbers. The reading that best agrees with the picture is taken,
 * and a claim is refuted only if no other reading is likely.
 */
import type { CanvasPicture, GridPicture } from "../../kernel/picture.js";
import type { Claim } from "./claims.js";
import type { Inventory, Kind } from "./inventory.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A claim at a place. `match` is the index of the mark that is there, and `isSure` whether the claim surely means that place. */
export interface Located<Place> {
  readonly claim: Claim;
  readonly place: Place;
  readonly match: number | undefined;
  readonly isSure: boolean;
}

type Frame = (x: number, y: number) => Point;

/** A group's claims, with one pair of their numbers taken as the coordinates. */
interface Reading {
  readonly places: readonly Point[];
  readonly found: readonly (number | undefined)[];
  readonly matches: number;
  readonly outside: number;
  /** From the first place to the thing, if there is only one such thing. */
  readonly distance: number;
}

/** On a canvas, a thing is where it is believed to be if that is within this part of the longer side. */
const TOLERANCE = 0.02;
const AS_WRITTEN: Frame = (x, y) => ({ x, y });

export class Plane {
  private readonly cells = new Map<Kind, Map<number, number>>();

  constructor(
    private readonly picture: GridPicture | CanvasPicture,
    private readonly inventory: Inventory,
    private readonly self: string,
  ) {}

  /** Each group is of one form. */
  locate(groups: readonly (readonly Claim[])[]): Located<Point>[] {
    const relative = this.relativeFrame();
    const hasNegative = ({ numbers }: Claim): boolean => numbers.some((each) => each < 0);
    const signed = new Set(
      groups
        .flat()
        .filter(hasNegative)
        .map(({ literal }) => literal.functor),
    );
    const isRelative = (group: readonly Claim[]): boolean =>
      relative !== undefined &&
      group[0]!.kind !== this.inventory.kind(this.self) &&
      (signed.has(group[0]!.literal.functor)
        ? this.agreement(group, relative) >= this.agreement(group, AS_WRITTEN)
        : group.every(({ isPerceived }) => isPerceived) &&
          this.agreement(group, AS_WRITTEN) === 0 &&
          this.agreement(group, relative) === group.length);
    const relatives = new Set(groups.filter(isRelative));
    const { frame, isSure } = this.chooseFrame(groups.filter((group) => !relatives.has(group)));
    return groups.flatMap((group) =>
      relatives.has(group) ? this.read(group, relative!, false) : this.read(group, frame, isSure),
    );
  }

  /** The thing of a kind that is at a place or, on a grid, within `reach` cells of it. */
  find(kind: Kind | undefined, { x, y }: Point, reach = 0): number | undefined {
    const { picture } = this;
    if (!kind) return undefined;
    if (picture.kind === "grid" && reach === 0)
      return this.contains({ x, y }) ? this.cellsOf(kind).get(this.cellAt({ x, y })) : undefined;
    const near =
      picture.kind === "grid" ? reach : TOLERANCE * Math.max(picture.width, picture.height);
    return kind.indices.find((index) => {
      const mark: CanvasPicture["marks"][number] = picture.marks[index]!;
      return (
        Math.abs(mark.x - x) <= Math.max(near, (mark.width ?? 0) / 2) &&
        Math.abs(mark.y - y) <= Math.max(near, (mark.height ?? 0) / 2)
      );
    });
  }

  /** Percepts show best how a program counts, since what an agent remembers may be out of date. */
  private chooseFrame(groups: readonly (readonly Claim[])[]): { frame: Frame; isSure: boolean } {
    const percepts = groups.map((group) => group.filter(({ isPerceived }) => isPerceived));
    const score = (claims: typeof groups, frame: Frame): number =>
      claims.reduce((sum, group) => sum + this.agreement(group, frame), 0);
    const plain = score(percepts, AS_WRITTEN);
    const [best] = this.otherFrames()
      .map((frame) => ({ frame, score: score(percepts, frame) }))
      .sort((one, other) => other.score - one.score);
    if (best!.score <= plain) return { frame: AS_WRITTEN, isSure: true };
    // One agreement may be chance, as when the agent has just moved and has yet to look.
    const isBorneOut = score(groups, best!.frame) >= score(groups, AS_WRITTEN) + 2;
    return { frame: isBorneOut ? best!.frame : AS_WRITTEN, isSure: false };
  }

  private otherFrames(): Frame[] {
    const { kind, height } = this.picture;
    if (kind === "canvas") return [(x, y) => ({ x, y: height - y })];
    return [
      (x, y) => ({ x: x - 1, y: y - 1 }),
      (row, column) => ({ x: column, y: row }),
      (row, column) => ({ x: column - 1, y: row - 1 }),
      (x, y) => ({ x, y: height - 1 - y }),
      (x, y) => ({ x: x - 1, y: height - y }),
    ];
  }

  private relativeFrame(): Frame | undefined {
    const [index] = this.inventory.kind(this.self)?.indices ?? [];
    const origin = index === undefined ? undefined : this.picture.marks[index];
    return origin && ((x, y) => ({ x: origin.x + x, y: origin.y + y }));
  }

  private agreement(group: readonly Claim[], frame: Frame): number {
    if (!group[0]?.kind || group[0].isDenial) return 0;
    return Math.max(0, ...this.readings(group, frame).map(({ matches }) => matches));
  }

  /** One for each pair of neighbouring numbers, the likeliest first. */
  private readings(group: readonly Claim[], frame: Frame): Reading[] {
    const [{ numbers, kind }] = group as [Claim];
    const only = kind?.indices.length === 1 ? this.picture.marks[kind.indices[0]!] : undefined;
    return numbers
      .flatMap((each, at) => (Number.isNaN(each + numbers[at + 1]!) ? [] : at))
      .map((at) => {
        const places = group.map(({ numbers }) => frame(numbers[at]!, numbers[at + 1]!));
        const found = places.map((place) => this.find(kind, place));
        return {
          places,
          found,
          matches: found.filter((each) => each !== undefined).length,
          outside: places.filter((place) => !this.contains(place)).length,
          distance: only ? Math.hypot(only.x - places[0]!.x, only.y - places[0]!.y) : 0,
        };
      })
      .sort((a, b) => b.matches - a.matches || a.outside - b.outside || a.distance - b.distance);
  }

  private read(group: readonly Claim[], frame: Frame, isSureOfFrame: boolean): Located<Point>[] {
    const [best, next] = this.readings(group, frame);
    const { places, found, matches, outside } = best!;
    const isSure = isSureOfFrame && outside === 0 && (!next || matches > next.matches);
    return group.flatMap((claim, at) =>
      this.contains(places[at]!) ? { claim, place: places[at]!, match: found[at], isSure } : [],
    );
  }

  private contains({ x, y }: Point): boolean {
    const { kind, width, height } = this.picture;
    const edge = kind === "grid" ? 1 : 0;
    return x >= 0 && y >= 0 && x <= width - edge && y <= height - edge;
  }

  private cellAt({ x, y }: Point): number {
    return Math.round(y) * this.picture.width + Math.round(x);
  }

  private cellsOf(kind: Kind): Map<number, number> {
    let cells = this.cells.get(kind);
    if (cells) return cells;
    this.cells.set(kind, (cells = new Map<number, number>()));
    for (const index of kind.indices) cells.set(this.cellAt(this.picture.marks[index]!), index);
    return cells;
  }
}
