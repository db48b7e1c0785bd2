/*
 * Which beliefs say where something is. No program declares that, so it is read from their words: `gold(3, 4)` and
 * `cell(3, 4, gold)` name a thing in the picture, and `pos(3, 4)` and `at(kitchen)` are of the agent itself.
 */
import type { Mark } from "../../kernel/picture.js";
import { isList, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { isStructure, spellingOf, type Structure, type Term } from "../../logic/term.js";
import { printable } from "../../pictures/inspector.js";
import type { Inventory, Kind } from "./inventory.js";

/** A belief, as far as it can be read without looking at where things are. */
export interface Claim {
  readonly literal: Structure;
  readonly isPerceived: boolean;
  readonly isDenial: boolean;
  /** What it is about, if the picture has that, and how to draw it. */
  readonly kind: Kind | undefined;
  readonly look: Mark;
  /**
   * `says` that the thing is there. One that `notes` a place, as `target(3, 4)` does, makes no claim that a picture could
   * refute. One that only `mentions` the thing may not be about a place at all.
   */
  readonly force: "says" | "notes" | "mentions";
  /** Its arguments, with NaN for those that are not numbers. A pair such as `p(3, 4)` or `[3, 4]` counts as two. */
  readonly numbers: readonly number[];
  /** The place that it names, if it has no coordinates. */
  readonly place: string | undefined;
  /** How many arguments it has besides its thing and its place, which may qualify it in any way. */
  readonly extras: number;
  /** The same for claims that differ only in their numbers or their place. */
  readonly form: string;
}

const PLACE = "(?:at|in|pos|position|loc|location|located|coords?|coordinates)";
/** With no thing among its arguments, such a predicate is about the agent itself. */
const POSITION = new RegExp(
  `^(?:(?:my|i_am|am|is|cur|current|agent|self)_?)?${PLACE}(?:_at|_in)?$`,
);
const CONTENTS = /^(?:cell|square|tile|sees?|thing|object|entity|item)$/;
const POSITION_OF = new RegExp(`^(.+)_${PLACE}$`);
const OF_INTEREST =
  /(?:^|_)(?:target|goal|dest|destination|waypoint|home|base|visited|explored|safe|pos|position|location)(?:_|$)/;
const LONGEST_NAME = 40;

/** `isPlace` tells the words that name a place in the picture. */
export function claimOf(
  literal: Structure,
  isPerceived: boolean,
  self: string,
  inventory: Inventory,
  isPlace: (word: string) => boolean,
): Claim | undefined {
  const { functor, args: written } = atomOf(literal);
  if (written.length === 0) return undefined;
  const args = written.flatMap(pairOrItself);
  const numbers = args.map((each) => (typeof each === "number" ? each : NaN));
  const hasPair = numbers.some((each, at) => !Number.isNaN(each + numbers[at + 1]!));
  const words = args.flatMap((each) => spellingOf(each) ?? []);
  const place = hasPair ? undefined : words.findLast(isPlace);
  if (!hasPair && place === undefined) return undefined;
  if (place !== undefined) words.splice(words.lastIndexOf(place), 1);
  const subject = subjectOf(functor.name, words, self, inventory);
  if (!subject) return undefined;
  const { kind, name, force, isArgument } = subject;
  return {
    literal,
    isPerceived,
    isDenial: isNegative(literal),
    kind,
    look: kind?.look ?? noteOf(printable(name.slice(0, LONGEST_NAME))),
    force,
    numbers,
    place,
    extras: args.length - (hasPair ? 2 : 1) - Number(isArgument),
    form: [functor.name, isNegative(literal), numbers.map(Number.isNaN), words].join(" "),
  };
}

function subjectOf(
  written: string,
  words: readonly string[],
  self: string,
  inventory: Inventory,
): (Pick<Claim, "kind" | "force"> & { name: string; isArgument: boolean }) | undefined {
  const predicate = written.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase();
  const isPosition = POSITION.test(predicate);
  const isLocating = isPosition || CONTENTS.test(predicate);
  const own =
    inventory.kind(written) ?? inventory.kind(POSITION_OF.exec(predicate)?.[1] ?? written);
  const word = words.find((each) => inventory.kind(each));
  const about = (name: string, kind: Kind | undefined, isArgument: boolean) =>
    ({ name, kind, force: kind ? "says" : "notes", isArgument }) as const;
  if (word !== undefined && (isLocating || own?.isVague))
    return about(word, inventory.kind(word), true);
  if (isPosition && words.length === 0) return about(self, inventory.kind(self), false);
  if (own && !(isLocating && words.length > 0)) return about(written, own, false);
  if (isLocating) return about(words[0] ?? written, undefined, words.length > 0);
  if (OF_INTEREST.test(predicate)) return about(written, undefined, false);
  if (word === undefined) return undefined;
  return { name: word, kind: inventory.kind(word), force: "mentions", isArgument: true };
}

function noteOf(name: string): Mark {
  return { name, label: name, shape: "circle" };
}

function pairOrItself(term: Term): readonly Term[] {
  if (!isStructure(term) || term.args.length !== 2 || typeof term.args[0] !== "number")
    return [term];
  const parts = isList(term) ? splitList(term).items : term.args;
  return parts.length === 2 && typeof parts[1] === "number" ? parts : [term];
}
