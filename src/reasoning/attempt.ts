/* A transformer part of the way through its conditions. */
import type { Belief } from "../beliefs/belief.js";
import type { Bindings } from "../logic/bindings.js";
import { NONDERIVABLE } from "../logic/formula.js";
import { atomOf, predicateOf } from "../logic/literal.js";
import { hasOpenPredicate } from "../logic/pattern-index.js";
import { TermMap, TermSet } from "../logic/term-map.js";
import { equal, isGround, isStructure, isVariable, type Term } from "../logic/term.js";
import { subsets } from "./conditions.js";
import type { Pair } from "./distinctness.js";
import type { Condition, Quorum, Transformer, Transformers } from "./transformer.js";

export interface Attempt {
  readonly transformer: Transformer | undefined;
  readonly stage: number;
  readonly isForward: boolean;
  /** The pairs of terms that must stay different, for the sake of the conclusions with variables that it has used. */
  readonly apart: readonly Pair[];
  /** Takes the place of the rest of the transformer, when the conditions in hand are met. */
  readonly receiver: Receiver | undefined;
}

/** Is given each way in which some conditions are met. An evaluation keeps it, so its class must be declared for snapshots. */
export interface Receiver {
  receive(bindings: Bindings, premises: Premises, apart: readonly Pair[]): void;
}

/** The beliefs used so far, the latest first. */
export type Premises = { readonly belief: Belief; readonly earlier: Premises } | undefined;

/** Lists the premises in the order in which they were used, each once. */
export function listed(premises: Premises): Belief[] {
  let count = 0;
  for (let link = premises; link !== undefined; link = link.earlier) count++;
  const beliefs = new Array<Belief>(count);
  for (let link = premises; link !== undefined; link = link.earlier) beliefs[--count] = link.belief;
  const mayRepeat = beliefs.length > 8 || beliefs.some((each, at) => beliefs.indexOf(each) < at);
  return mayRepeat ? [...new Set(beliefs)] : beliefs;
}

export function joined(premises: Premises, others: readonly Premises[]): Premises {
  return others
    .flatMap(listed)
    .reduce((earlier: Premises, belief) => ({ belief, earlier }), premises);
}

/** Which condition to meet next: the one that is likely to have the fewest answers, and to need no act. */
export function nextCondition(
  conditions: readonly Condition[],
  bindings: Bindings,
  transformers: Transformers,
): number {
  let best = 0;
  let bestRank = -Infinity;
  for (let at = 0; conditions.length > 1 && at < conditions.length && bestRank < GROUND; at++) {
    const rank = rankOf(conditions[at]!, bindings, transformers);
    if (rank <= bestRank) continue;
    best = at;
    bestRank = rank;
  }
  return best;
}

const GROUND = 1000;

function rankOf(condition: Condition, bindings: Bindings, { byHead, looks }: Transformers): number {
  if (condition.kind !== "premise") return condition.kind === "quorum" ? -2 : -3;
  const { term } = condition.pattern;
  const pattern = isVariable(term) ? (bindings.valueAt(term.slot) ?? term) : term;
  if (!isStructure(pattern)) return -4;
  if (pattern.functor === NONDERIVABLE) return -5;
  const { args } = atomOf(pattern);
  let boundCount = 0;
  for (const each of args)
    if (
      isGround(each) ||
      isGround(isVariable(each) ? (bindings.valueAt(each.slot) ?? each) : bindings.resolve(each))
    )
      boundCount++;
  if (hasOpenPredicate(pattern) && boundCount < args.length) return -1;
  const predicate = predicateOf(pattern);
  if (looks.has(predicate)) return boundCount / GROUND - 1;
  return boundCount === args.length ? GROUND : 2 * boundCount + (byHead.has(predicate) ? 0 : 1);
}

/** A quorum that has more members than it needs is met in many ways. So many are recorded for each. */
const MOST_WAYS = 64;

/** The members of a quorum that have been found so far. */
export class Tally {
  private readonly groups = new TermMap<{ members: TermSet; supports: Premises[] }>();

  constructor(private readonly quorum: Quorum) {}

  /** Returns the ways in which this member, with earlier ones, makes up the number. */
  admit(member: Term, bindings: Bindings, support: Premises): Premises[][] {
    const { needed, group, except } = this.quorum;
    const [value, key] = [bindings.resolve(member), bindings.resolve(group)];
    if (equal(value, bindings.resolve(except))) return [];
    if (needed === 1) return [[support]];
    let found = this.groups.get(key);
    if (!found) this.groups.insert(key, (found = { members: new TermSet(), supports: [] }));
    if (!found.members.add(value)) return [];
    const { supports } = found;
    const ways = subsets(supports, needed - 1, MOST_WAYS) ?? [supports.slice(1 - needed)];
    supports.push(support);
    return ways.map((earlier) => [...earlier, support]);
  }
}
