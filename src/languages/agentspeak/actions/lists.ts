/* Actions on lists. Several take strings too. */
import { LONGEST_LIST, tooLong } from "../../../kernel/limits.js";
import { among, type Goal } from "../../../logic/goal.js";
import { EMPTY_LIST, isList, listOf, PAIR, splitList } from "../../../logic/list.js";
import { compare } from "../../../logic/order.js";
import { TermSet } from "../../../logic/term-map.js";
import { hasFunctor, isGround, isText, isVariable, type Term } from "../../../logic/term.js";
import { ActionError, asString, integer, items, pattern, wrong } from "../action-arguments.js";
import { action, type Call, type InternalAction, type Result } from "../action.js";
import { computedFrom } from "../computed-strings.js";
import { randomOf } from "../agent-state.js";
import { Extreme } from "../aggregates.js";
import { collectionOf, SortedTable } from "../collections.js";
import { compileArguments } from "../expressions.js";
import { AllSlices, Range, type Sequence, sliceOf, Slices } from "../options.js";
import { nameOf, textOf } from "../printer.js";
import { gathering } from "./beliefs.js";
import { sizeOf } from "./size.js";
import { valued } from "../missing-values.js";

export function membersOf(term: Term): Term[] {
  return collectionOf(term)?.items() ?? items(term);
}

function sequence(term: Term): Sequence {
  const characters = asString(term);
  if (characters === undefined && !isList(term)) throw wrong(term, "a list or a string");
  return characters ?? items(term);
}

function concat(call: Call, ...args: Term[]): boolean {
  const result = args.pop()!;
  if (isList(args[0])) {
    if (args.reduce((sum: number, each) => sum + (sizeOf(each) ?? 0), 0) > LONGEST_LIST)
      throw tooLong("list");
    return call.unify(result, listOf(args.flatMap(items), splitList(args.at(-1)!).tail));
  }
  const text = args.map(nameOf).join("");
  return isVariable(result)
    ? call.unify(result, computedFrom(args, text))
    : text === textOf(result);
}

function remove(call: Call, first: Term, ...rest: Term[]): boolean {
  const [whole, result] = rest.slice(-2) as [Term, Term];
  if (typeof first === "number") {
    const parts = sequence(whole);
    const [start, end] = [
      integer(first),
      rest.length === 3 ? integer(rest[0]!) : integer(first) + 1,
    ];
    const from = Math.max(0, Math.min(start, parts.length));
    const [before, after] = [sliceOf(parts, 0, from), sliceOf(parts, Math.max(from, end))];
    return call.unify(
      result,
      typeof before === "string"
        ? computedFrom([whole], before + (after as string))
        : listOf(items(before), after),
    );
  }
  if (asString(first) !== undefined && !isList(whole))
    return call.unify(
      result,
      computedFrom([first, whole], textOf(whole).replace(pattern(first, "g"), "")),
    );
  const mark = call.bindings.mark();
  // The first match settles what the pattern's variables stand for.
  const differs = (item: Term): boolean => {
    const isSame = call.unify(first, item);
    if (isSame) first = call.bindings.resolve(first);
    call.bindings.undo(mark);
    return !isSame;
  };
  return call.unify(result, listOf(items(whole).filter(differs)));
}

/** An item of a list, or a character of a string or a text. */
function itemAt(whole: Term, parts: Sequence, index: number): Term | undefined {
  if (typeof parts !== "string") return parts[index];
  const character = parts[index];
  return character === undefined ? undefined : computedFrom([whole], character);
}

function nth(call: Call, index: Term, whole: Term, item: Term): Result {
  if (isVariable(index)) {
    const parts = sequence(whole);
    return call.rows([index, item], {
      length: parts.length,
      at: (at) => [at, itemAt(whole, parts, at)!],
    });
  }
  let rest = whole;
  for (let skipped = 0; skipped < integer(index) && hasFunctor(rest, PAIR); skipped++)
    rest = rest.args[1]!;
  const found =
    hasFunctor(rest, PAIR) && integer(index) >= 0
      ? rest.args[0]
      : itemAt(whole, sequence(whole), integer(index));
  if (found === undefined)
    throw new ActionError(`there is no item ${integer(index)} among ${sizeOf(whole)}`);
  return call.unify(item, found);
}

function range(_: Call, value: Term, from: Term, to: Term, by: Term = 1): Result {
  const [start, end, step] = [integer(from), integer(to), integer(by)];
  if (step === 0) throw wrong(by, "a step other than 0");
  const length = Math.max(0, Math.floor((end - start) / step) + 1);
  if (isVariable(value)) return among(value, new Range(start, step, length));
  const index = (integer(value) - start) / step;
  return Number.isInteger(index) && index >= 0 && index < length;
}

/** The length of a string, or of a list whose tail is not open. */
function fixedLength(term: Term): number | undefined {
  return asString(term) !== undefined || splitList(term).tail === EMPTY_LIST
    ? sizeOf(term)
    : undefined;
}

function ends(side: "prefix" | "suffix"): NonNullable<InternalAction["run"]> {
  return (call, part, whole) => {
    const parts = sequence(whole);
    const { length } = parts;
    const steps = side === "prefix" ? { start: 0, end: -1 } : { start: 1, end: 0 };
    const slices = new Slices(parts, { start: 0, end: length }, steps, length + 1, isText(whole));
    const size = fixedLength(part);
    if (size === undefined) return among(part, slices);
    return size <= length && call.unify(part, slices.at(length - size));
  };
}

function sublists(_: Call, part: Term, whole: Term): Goal {
  const parts = sequence(whole);
  const size = fixedLength(part);
  if (!size) return among(part, new AllSlices(parts, isText(whole)));
  const count = Math.max(0, parts.length - size + 1);
  return among(
    part,
    new Slices(parts, { start: 0, end: size }, { start: 1, end: 1 }, count, isText(whole)),
  );
}

/** With three arguments, the extreme of a term over a formula's solutions. */
function extreme(usage: string, summary: string, sign: number): InternalAction {
  return {
    usage,
    summary,
    prepare: (site, ...args) => {
      if (args.length === 3) return gathering(() => new Extreme(sign))(site, ...args);
      const values = compileArguments(args);
      return (scope) => {
        const [list, result] = values(scope).map((each) => valued(each, site.runtime)) as [
          Term,
          Term,
        ];
        const best = new Extreme(sign);
        for (const member of membersOf(list)) best.add(member);
        const found = best.value((each) => each);
        return found !== undefined && scope.bindings.unify(result, 0, found, 0);
      };
    },
  };
}

function asSets(
  usage: string,
  summary: string,
  combine: (left: Term[], right: Term[], inRight: (item: Term) => boolean) => Term[],
): InternalAction {
  return action(usage, summary, (call, left, right, result) => {
    const others = new TermSet(items(right));
    return call.unify(
      result,
      listOf(
        new TermSet(combine(items(left), items(right), (item) => others.has(item)))
          .keys()
          .sort(compare),
      ),
    );
  });
}

export const LIST_ACTIONS: readonly InternalAction[] = [
  action(
    ".concat(Part..., Whole)",
    "Joins lists into a list, or anything else into a string.",
    concat,
  ),
  action(
    ".delete(What, End?, Whole, Rest)",
    "Removes the items at an index or a range of them, or the first that matches and all like it.",
    remove,
  ),
  asSets(
    ".difference(Left, Right, Set)",
    "The items of the first list alone, sorted.",
    (left, _, inRight) => left.filter((each) => !inRight(each)),
  ),
  asSets(
    ".intersection(Left, Right, Set)",
    "The items of both lists, sorted.",
    (left, _, inRight) => left.filter(inRight),
  ),
  asSets(".union(Left, Right, Set)", "The items of either list, sorted.", (left, right) => [
    ...left,
    ...right,
  ]),
  action(
    ".empty(Whole)",
    "The list, string or collection is empty.",
    (_, whole) => whole === EMPTY_LIST || (!isList(whole) && sizeOf(whole) === 0),
  ),
  action(
    ".length(Whole, Length)",
    "The size of a list, string or collection. Also a function.",
    (call, whole, length) => {
      const size = sizeOf(whole);
      // In a prohibition, a value that has no length must not pass for a short one.
      if (size === undefined && call.runtime.society.current?.executive.isChecking)
        throw wrong(whole, "a list or a string");
      return call.unify(length, size);
    },
  ),
  extreme(
    ".max(Terms, Formula?, Greatest)",
    "The greatest item of a list, or instance of a term over a formula.",
    1,
  ),
  extreme(
    ".min(Terms, Formula?, Least)",
    "The least item of a list, or instance of a term over a formula.",
    -1,
  ),
  action(".member(Item, Whole)", "An item of a list, set or queue.", (_, item, whole) => {
    const collection = collectionOf(whole);
    return collection instanceof SortedTable && isGround(item)
      ? collection.get(item) !== undefined
      : among(item, membersOf(whole));
  }),
  action(".nth(Index, Whole, Item)", "The item at an index from 0, in a list or a string.", nth),
  action(
    ".prefix(Prefix, Whole)",
    "A beginning of a list or a string, longest first.",
    ends("prefix"),
  ),
  action(
    ".suffix(Suffix, Whole)",
    "An ending of a list or a string, longest first.",
    ends("suffix"),
  ),
  action(".sublist(Part, Whole)", "A run of a list's items.", sublists),
  action(".reverse(Whole, Reversed)", "A list or a string, backwards.", (call, whole, result) => {
    const characters = asString(whole);
    if (characters !== undefined)
      return call.unify(result, computedFrom([whole], [...characters].reverse().join("")));
    return call.unify(result, listOf(items(whole).reverse(), splitList(whole).tail));
  }),
  action(".shuffle(List, Shuffled)", "A list in random order.", (call, list, result) => {
    const shuffled = items(list);
    const random = randomOf(call.agent);
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = random.below(last + 1);
      [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
    }
    return call.unify(result, listOf(shuffled));
  }),
  action(
    ".sort(List, Sorted)",
    "A list in the standard order: numbers, strings, lists, literals.",
    (call, list, result) => call.unify(result, listOf(items(list).sort(compare))),
  ),
  action(".range(Number, From, To, Step?)", "A whole number in a range, ends included.", range),
];
