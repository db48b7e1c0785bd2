/* What an agent believes to be where in an environment's picture, and whether the picture bears that out. */
import type { GraphPicture, PlacedMark } from "../../kernel/picture.js";
import type { Structure } from "../../logic/term.js";
import type { Exhibit } from "../../pictures/gallery.js";
import { type Claim, claimOf } from "./claims.js";
import { type Located, Plane, type Point } from "./coordinates.js";
import { Inventory } from "./inventory.js";
import type { PictureView, Accuracy } from "./views.js";

export interface HeldLiteral {
  readonly literal: Structure;
  readonly isPerceived: boolean;
}

type Place = Point | { readonly at: string };

export function believedPlaces(
  { picture, isGuessed = false }: Exhibit,
  self: string,
  beliefs: readonly HeldLiteral[],
): { view: PictureView; mistaken: Structure[]; confirmed: Structure[] } {
  const inventory = new Inventory(picture);
  const nodes = picture.kind === "graph" ? nodeNames(picture) : undefined;
  const isPlace = (word: string): boolean =>
    nodes ? nodes.has(word.toLowerCase()) : inventory.kind(word)?.indices.length === 1;
  const forms = new Map<string, Claim[]>();
  for (const { literal, isPerceived } of beliefs) {
    const claim = claimOf(literal, isPerceived, self, inventory, isPlace);
    if (claim && !forms.get(claim.form)?.push(claim)) forms.set(claim.form, [claim]);
  }
  const groups = [...forms.values()];
  const named = groups.flat().filter(({ place }) => place !== undefined);
  let located: Located<Place>[];
  if (picture.kind === "graph") located = named.map((claim) => atNode(claim, picture, nodes!));
  else {
    const plane = new Plane(picture, inventory, self);
    located = [
      ...plane.locate(groups.filter(([first]) => first!.place === undefined)),
      ...named.flatMap((claim) => {
        const { x, y } = picture.marks[inventory.kind(claim.place!)!.indices[0]!]!;
        return byLandmark(claim, { x, y }, plane);
      }),
    ];
  }

  const borneOut = new Set(
    located.flatMap(({ claim, match }) => (match === undefined ? [] : claim.form)),
  );
  const believed = new Map<string, PictureView["believed"][number]>();
  const known = new Set<number>();
  const [mistaken, confirmed]: [Structure[], Structure[]] = [[], []];
  for (const each of located) {
    const { claim, place, match } = each;
    if (claim.force === "mentions" && match === undefined) continue;
    const verdict = verdictOn(
      each,
      forms.get(claim.form)!.length,
      borneOut.has(claim.form),
      isGuessed,
    );
    if (verdict === "false") mistaken.push(claim.literal);
    if (claim.isDenial) continue;
    if (match !== undefined) known.add(match);
    if (match !== undefined) confirmed.push(claim.literal);
    const mark: PlacedMark =
      match === undefined ? { ...claim.look, ...place } : inventory.marks[match]!;
    const key = match === undefined ? JSON.stringify(mark) : String(match);
    if (believed.get(key)?.verdict !== "false") believed.set(key, { ...mark, verdict });
  }
  const rank = ({ role, verdict }: PictureView["believed"][number]): number =>
    role === "agent" ? 2 : Number(verdict !== "open");
  // A note such as `sees(3, 4)` would only hide the thing that is believed to be there.
  const placeOf = (mark: PlacedMark): string => ("at" in mark ? mark.at : `${mark.x} ${mark.y}`);
  const isNote = (mark: PictureView["believed"][number]): boolean =>
    mark.verdict === "open" && mark.label !== undefined;
  const taken = new Set(
    [...believed.values()].filter((each) => !isNote(each) && each.role !== "agent").map(placeOf),
  );
  const marks = [...believed.values()]
    .filter((each) => !isNote(each) || "at" in each || !taken.has(placeOf(each)))
    .sort((one, other) => rank(one) - rank(other));
  return { view: { truth: picture, believed: marks, known: [...known] }, mistaken, confirmed };
}

/** `fellows` counts the claims of its form, itself included, and `isBorneOut` is whether any of them is so. */
function verdictOn(
  { claim, match, isSure }: Located<Place>,
  fellows: number,
  isBorneOut: boolean,
  isGuessed: boolean,
): Accuracy {
  const { kind, force, extras, isDenial, numbers } = claim;
  if ((match === undefined) === isDenial) return "true";
  if (!kind || kind.isVague || force !== "says" || !isSure) return "open";
  if (isDenial) return extras === 0 ? "false" : "open";
  // Several places for one agent are more likely its trail than mistakes.
  if (kind.look.role === "agent" && kind.indices.length === 1)
    return fellows === 1 && extras === 0 ? "false" : "open";
  // What nobody perceives is missing from a guessed picture, and may be there all the same.
  if (isGuessed) return "open";
  // Another argument may be an amount, and an amount of 0 is true of an empty place.
  return extras === 0 || (isBorneOut && !numbers.includes(0)) ? "false" : "open";
}

/** By their names in lower case. */
function nodeNames({ nodes }: GraphPicture): Map<string, string> {
  return new Map(nodes.map(({ name }) => [name.toLowerCase(), name]));
}

/** Programs differ on where a thing is while it travels, so a claim about one that does is never refuted. */
function atNode(
  claim: Claim,
  { marks = [] }: GraphPicture,
  nodes: Map<string, string>,
): Located<Place> {
  const at = nodes.get(claim.place!.toLowerCase())!;
  const indices = claim.kind?.indices ?? [];
  const isTravelling = indices.some((index) => marks[index]!.towards !== undefined);
  const match = indices.find((index) => marks[index]!.at === at);
  return { claim, place: { at }, match, isSure: !isTravelling };
}

/** To be at the fridge is to be near it, and only the program knows how near. */
function byLandmark(claim: Claim, place: Point, plane: Plane): Located<Place>[] {
  const match = plane.find(claim.kind, place, 1);
  return match === undefined && claim.force !== "says"
    ? []
    : [{ claim, place, match, isSure: false }];
}
