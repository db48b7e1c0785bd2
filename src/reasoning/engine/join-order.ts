/* Which condition a join meets next: the one that is expected to have the fewest answers, going by the data. */
import { isApplication } from "../../logic/formula.js";
import { atomOf } from "../../logic/literal.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { argumentsOf, knownParts } from "./predicate.js";
import { type Condition, isAbsence, isOpen, slotsOf } from "./rule.js";
import type { Path, Table } from "./table.js";
import type { Tables } from "./tables.js";

/** A condition on a table that is no predicate's, such as that some goal has been asked. */
export interface Guard {
  readonly kind: "guard";
  readonly table: Table;
  readonly args: readonly Term[];
  /** The variables that must not take sets. */
  readonly singular: readonly number[];
}

export type Conjunct = Condition | Guard;

/** Which variables have values at some point of a join. */
export class Bound {
  readonly slots = new Set<number>();
  /** Those that a premise has vouched for. A goal may give any value at all, so computations wait for these. */
  private readonly vouched = new Set<number>();

  readonly knows = (term: Term): boolean => slotsOf(term).every((slot) => this.slots.has(slot));

  vouchesFor(term: Term): boolean {
    return slotsOf(term).every((slot) => this.vouched.has(slot));
  }

  /** Notes that a conjunct has been met. */
  add(conjunct: Conjunct): void {
    const terms =
      conjunct.kind === "guard"
        ? conjunct.args
        : conjunct.kind === "computation"
          ? [conjunct.result]
          : conjunct.kind === "quorum"
            ? conjunct.term.args.slice(0, -1)
            : [conjunct.term];
    for (const slot of terms.flatMap(slotsOf)) {
      this.slots.add(slot);
      if (conjunct.kind !== "guard") this.vouched.add(slot);
    }
  }

  copy(): Bound {
    const copy = new Bound();
    for (const slot of this.slots) copy.slots.add(slot);
    for (const slot of this.vouched) copy.vouched.add(slot);
    return copy;
  }
}

/** Smaller differences than this are not worth leaving the written order for. */
const FEW = 8;
/** How much worse it is for a literal to share no variable with those before it. */
const PRODUCT = 1e6;

/** The costs of what is put off, each far above the last and above any number of answers. */
const UNRESTRICTED_GOAL = 1e16;
const COSTLY_GOAL = 1e18;
const QUORUM = 1e20;
const OPEN = 1e22;
const UNREADY = 1e24;
const ABSENCE = 1e26;

/** With more conjuncts than this left, only the first so many are weighed. */
const MOST_WEIGHED = 32;

/**
 * `isSeeking` if each premise is to be made a goal as it is reached. What a table holds so far then says little
 * of what it will, and the order decides which goals there are: it is the sideways passing of magic sets.
 */
export function ordered<Kind extends Conjunct>(
  conjuncts: readonly Kind[],
  before: Bound,
  tables: Tables,
  isSeeking: boolean,
): Kind[] {
  const bound = before.copy();
  const left = [...conjuncts];
  const order: Kind[] = [];
  while (left.length > 1) {
    let [best, least] = [0, Infinity];
    for (let at = 0; at < left.length && least > 0 && (at < MOST_WEIGHED || least >= OPEN); at++) {
      const cost = costOf(left[at]!, bound, tables, isSeeking);
      if (cost < least) [best, least] = [at, cost];
    }
    order.push(...left.splice(best, 1));
    bound.add(order.at(-1)!);
  }
  return [...order, ...left];
}

function costOf(conjunct: Conjunct, bound: Bound, tables: Tables, isSeeking: boolean): number {
  if (conjunct.kind === "computation")
    return conjunct.inputs.every((each) => bound.vouchesFor(each)) ? 0 : UNREADY;
  if (conjunct.kind === "guard") {
    // Every goal has the same asker, so that joins it to nothing.
    const { table, args } = conjunct;
    return answersTo(table, args, bound, false) * (isJoined(args.slice(1), bound) ? 1 : PRODUCT);
  }
  if (conjunct.kind === "quorum") return conjunct.except.every(bound.knows) ? QUORUM : UNREADY;
  const { term } = conjunct;
  if (isSeeking && isAbsence(term)) return bound.knows(term) ? ABSENCE : 2 * ABSENCE;
  if (isOpen(term)) {
    const literal = isStructure(term) ? atomOf(term) : term;
    if (bound.knows(term)) return 1;
    return isApplication(literal) && bound.knows(literal.args[0]!) ? FEW ** 3 : OPEN;
  }
  const predicate = tables.for(term as Structure);
  // A clause may need its arguments to have values.
  if (isSeeking && (predicate.isCostly || predicate.hasClauses))
    return COSTLY_GOAL * (1 + slotsOf(term).filter((slot) => !bound.slots.has(slot)).length);
  return answersTo(
    predicate,
    argumentsOf(term as Structure),
    bound,
    isSeeking && predicate.isSought,
  );
}

function answersTo(table: Table, args: readonly Term[], bound: Bound, isGoal: boolean): number {
  const openCount = args.filter((each) => !bound.knows(each)).length;
  if (openCount === 0) return 0;
  const paths = knownParts(args, bound.knows).map(([path]) => path);
  if (isGoal && paths.length === 0) return UNRESTRICTED_GOAL * (1 + table.size / 2 ** 30);
  const least = (isGoal ? 2 * FEW ** openCount : FEW) - paths.length / 16;
  const expected = rowsPerKey(table, paths);
  return (
    (expected > FEW ? Math.max(expected, least) : least) * (isJoined(args, bound) ? 1 : PRODUCT)
  );
}

function isJoined(args: readonly Term[], bound: Bound): boolean {
  return args.some((each) => slotsOf(each).some((slot) => bound.slots.has(slot)));
}

/** A prime, so that its multiples visit rows in a scattered order. */
const STRIDE = 1_000_003;

/**
 * How many rows are expected to agree with a given row at some paths. It is judged by how many pairs in a
 * sample agree, so a few very common values count for as much as they will cost.
 */
function rowsPerKey(table: Table, paths: readonly Path[]): number {
  const { size, count } = table;
  if (paths.length === 0 || size <= FEW) return size;
  const tallies = new Map<number, number>();
  let [sampled, pairs] = [0, 0];
  for (let at = 0; at < Math.min(count, 4 * Math.sqrt(count)); at++) {
    const row = (at * STRIDE) % count;
    if (table.heightOf(row) < 0) continue;
    const code = table.hashAt(row, paths);
    const tally = tallies.get(code) ?? 0;
    tallies.set(code, tally + 1);
    pairs += tally;
    sampled++;
  }
  return sampled < 2 ? size : 1 + ((size - 1) * 2 * pairs) / (sampled * (sampled - 1));
}
