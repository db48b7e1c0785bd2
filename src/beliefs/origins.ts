/*
 * Origin sets (Martins and Shapiro 1988): the least sets of hypotheses from which a belief follows.
 * There can be exponentially many, so they are never stored, and only so many are worked out.
 */
import type { Belief, Justification, Supports } from "./belief.js";

export type OriginSet = ReadonlySet<Belief>;

/** Origin sets in the store as it now stands. What it has worked out serves later requests. */
export class Origins {
  private readonly labels = new Map<Belief, OriginSet[]>();

  constructor(
    readonly supports: Supports,
    private readonly most: number,
  ) {}

  of(belief: Belief): readonly OriginSet[] {
    const only = this.labels.has(belief) ? undefined : onlyOrigin(belief, this.supports);
    if (only) this.labels.set(belief, [only]);
    const open = this.unlabelledAncestors(belief);
    for (let isChanged = true; isChanged;) {
      isChanged = false;
      for (const each of open) {
        const label = this.labels.get(each)!;
        for (const justification of this.supports.justifications(each)) {
          if (label.length >= this.most) break;
          for (const origin of this.joining(justification, (premise) => this.labels.get(premise)!))
            isChanged = this.admit(label, origin) || isChanged;
        }
      }
    }
    return this.labels.get(belief) ?? [];
  }

  /** Those that one justification gives. */
  by(justification: Justification): OriginSet[] {
    return this.joining(justification, (premise) => this.of(premise));
  }

  /** The least sets that hold one of each. */
  product(left: readonly OriginSet[], right: readonly OriginSet[]): OriginSet[] {
    const unions: OriginSet[] = [];
    for (const one of left) {
      for (const other of right) this.admit(unions, new Set([...one, ...other]));
      if (unions.length >= this.most) break;
    }
    return unions;
  }

  private joining(
    { premises }: Justification,
    labelOf: (premise: Belief) => readonly OriginSet[],
  ): OriginSet[] {
    return premises.reduce(
      (sets: OriginSet[], premise) => this.product(sets, labelOf(premise)),
      [new Set<Belief>()],
    );
  }

  private admit(label: OriginSet[], origin: OriginSet): boolean {
    if (label.length >= this.most || label.some((known) => isSubset(known, origin))) return false;
    label.splice(0, label.length, ...label.filter((known) => !isSubset(origin, known)), origin);
    return true;
  }

  /** Shallowest first, so that one pass does most of the work. */
  private unlabelledAncestors(belief: Belief): Belief[] {
    const found: Belief[] = [];
    const visit = (each: Belief): void => {
      if (!each.believed || this.labels.has(each)) return;
      this.labels.set(each, each.isDerived ? [] : [new Set([each])]);
      found.push(each);
    };
    visit(belief);
    for (const each of found) {
      for (const justification of this.supports.justifications(each))
        justification.premises.forEach(visit);
    }
    const heights = new Map(found.map((each) => [each, this.supports.heightOf(each)]));
    return found.sort((a, b) => heights.get(a)! - heights.get(b)!);
  }
}

/** The origin set of a belief with one derivation. Labelling each step of a long one takes quadratic space. */
function onlyOrigin(belief: Belief, supports: Supports): OriginSet | undefined {
  const ancestors = new Set([belief]);
  for (const each of ancestors) {
    const reasons = supports.justifications(each);
    if (reasons.length !== (each.isDerived ? 1 : 0)) return undefined;
    for (const premise of reasons[0]?.premises ?? []) ancestors.add(premise);
  }
  return new Set([...ancestors].filter(({ isDerived }) => !isDerived));
}

function isSubset(part: OriginSet, whole: OriginSet): boolean {
  if (part.size > whole.size) return false;
  for (const member of part) if (!whole.has(member)) return false;
  return true;
}
