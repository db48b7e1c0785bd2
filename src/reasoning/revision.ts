/* Belief revision by entrenchment, as the SNePS 2.8 manual has it: from each inconsistent set, the least goes. */
import type { Belief } from "../beliefs/belief.js";
import { Origins } from "../beliefs/origins.js";
import { denial, isInternal } from "../logic/formula.js";
import { TermSet } from "../logic/term-map.js";
import { equal, type Structure } from "../logic/term.js";
import type { Reasoner } from "./reasoner.js";

const MOST_SETS = 64;
/** Up to this many hypotheses are compared in pairs. For more, the order is taken to be total. */
const MOST_COMPARED = 100;

export interface Entrenchment {
  /** Whether the first hypothesis is at most as entrenched as the second. */
  isAtMost(one: Belief, other: Belief): boolean;
  /** Breaks ties: the lower goes first. */
  seniority(hypothesis: Belief): number;
}

/** The sets of hypotheses that give all these beliefs at once, each in order of seniority. */
export function setsBehind(
  beliefs: readonly Belief[],
  reasoner: Reasoner,
  order: Entrenchment,
): Belief[][] {
  const origins = new Origins(reasoner.beliefs.supports(), MOST_SETS);
  const sets = beliefs
    .map((each) => origins.of(each))
    .reduce((left, right) => origins.product(left, right));
  const open = sets.map((set) => [...set].filter(({ literal }) => !isInternal(literal)));
  return open
    .filter(({ length }) => length > 0)
    .map((set) => set.sort((a, b) => order.seniority(a) - order.seniority(b)));
}

/** The least entrenched of a set. A default goes before any other, and a guarded hypothesis after. */
export function weakest(set: readonly Belief[], reasoner: Reasoner, order: Entrenchment): Belief[] {
  const tier = (each: Belief): number =>
    each.isDefault ? 0 : reasoner.guarded.some((one) => equal(one, each.literal)) ? 2 : 1;
  const lowest = set.reduce((least, each) => Math.min(least, tier(each)), Infinity);
  const rivals = set.filter((each) => tier(each) === lowest);
  const isBelow = (one: Belief, other: Belief): boolean =>
    one !== other && !order.isAtMost(other, one) && order.isAtMost(one, other);
  const standards =
    rivals.length <= MOST_COMPARED
      ? rivals
      : [rivals.reduce((best, each) => (isBelow(each, best) ? each : best))];
  const least = rivals.filter((one) => !standards.some((other) => isBelow(other, one)));
  return least.length > 0 ? least : rivals;
}

/** Hypotheses that meet every set. At a tie it yields the candidates, and may be given the one to take. */
export function* culpritsFor(
  sets: readonly (readonly Belief[])[],
  reasoner: Reasoner,
  order: Entrenchment,
): Generator<Belief[], Belief[], Belief | undefined> {
  let culprits: Belief[] = [];
  for (const set of sets) {
    if (set.some((each) => culprits.includes(each))) continue;
    const candidates = weakest(set, reasoner, order);
    culprits.push((candidates.length > 1 ? yield candidates : undefined) ?? candidates[0]!);
  }
  // A later choice may have made an earlier one needless.
  for (const culprit of culprits) {
    const others = culprits.filter((each) => each !== culprit);
    if (sets.every((set) => set.some((each) => others.includes(each)))) culprits = others;
  }
  return culprits;
}

export function automaticCulprits(
  sets: readonly (readonly Belief[])[],
  reasoner: Reasoner,
  order: Entrenchment,
): Belief[] {
  const choosing = culpritsFor(sets, reasoner, order);
  for (let step = choosing.next(); ; step = choosing.next()) if (step.done) return step.value;
}

/** Gives up the culprits, and concludes the denial of each from the sets that it alone has left. */
export function giveUp(
  culprits: readonly Belief[],
  sets: readonly (readonly Belief[])[],
  reasoner: Reasoner,
): void {
  for (const { literal } of culprits) reasoner.beliefs.retract(literal);
  const denials = new TermSet();
  for (const set of sets) {
    const [culprit, ...others] = set.filter((each) => culprits.includes(each));
    if (!culprit || others.length > 0 || culprit.believed) continue;
    const literal = denial(culprit.literal) as Structure;
    const premises = set.filter((each) => each !== culprit).map((each) => each.literal);
    reasoner.justify(literal, premises, { isByRevision: true });
    if (reasoner.beliefs.find(literal)?.isDerived) denials.add(literal);
  }
  const literals = denials.keys() as Structure[];
  for (const each of literals) reasoner.learn(each);
  if (literals.length > 0) reasoner.forward(literals);
}
