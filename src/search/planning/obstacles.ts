/* Why there is no plan: the part of the goal that cannot be reached, and what is missing for it. */
import { Bindings } from "../../logic/bindings.js";
import { TermSet } from "../../logic/term-map.js";
import { isGround, type Structure, type Term } from "../../logic/term.js";
import { anonymous, mapVariables, shifted, slotCount } from "../../logic/variables.js";
import type { Grounding } from "./grounding.js";
import { originalOf } from "./normal-form.js";

export interface Obstacle {
  /** A part of the goal that no plan reaches. With none, each part can be reached, or none could be singled out. */
  readonly part: Term | undefined;
  /** Whether the part is that this is not to hold. */
  readonly isNegated: boolean;
  /** The action that comes nearest to giving the part, with what it lacks; then the same for that; and so on. */
  readonly needs: readonly { readonly action: Structure; readonly literal: Structure }[];
  /** Whether no action at all gives the last of those, or the part if there are none. */
  readonly isUnachievable: boolean;
}

const LONGEST_CHAIN = 8;
/** How many rows are tried in the search for the instance that comes nearest to applying. */
const MOST_TRIALS = 10_000;

/** One way to make an atom true. Axioms have no action. */
interface Achiever {
  readonly action: Structure | undefined;
  readonly head: Structure;
  readonly atoms: readonly Structure[];
}

interface Shortfall {
  readonly action: Structure | undefined;
  readonly atom: Structure;
  /** How many of the achiever's atoms are left, from this one on. */
  readonly left: number;
}

export function describeObstacle(
  { part, isNegated, needs, isUnachievable }: Obstacle,
  print: (term: Term) => string,
): string | undefined {
  if (part === undefined) return undefined;
  if (isNegated) return `${print(part)} cannot be made false`;
  if (needs.length === 0)
    return isUnachievable ? `no action gives ${print(part)}` : `${print(part)} cannot be reached`;
  const links = needs.map(({ action, literal }) => `${print(action)} needs ${print(literal)}`);
  return `${print(part)} cannot be reached, since ${links.join(", and ")}, which ${isUnachievable ? "no action gives" : "cannot be reached either"}`;
}

/** Goes back from the goal through what could not hold even if nothing were deleted. Undefined if all of it could. */
export function missingFor(grounding: Grounding): Obstacle | undefined {
  const { actions, axioms, goal } = grounding.task;
  const achievers: Achiever[] = [
    ...axioms.map(({ head, atoms }) => ({ action: undefined, head, atoms })),
    ...actions.flatMap(({ head: action, atoms, effects }) =>
      effects
        .filter(({ isAdded }) => isAdded)
        .map((each) => ({ action, head: each.head, atoms: [...atoms, ...each.atoms] })),
    ),
  ];
  const chain: { action: Structure | undefined; literal: Structure }[] = [];
  const seen = new TermSet();
  let [wanted, action, isUnachievable]: [Structure, Structure | undefined, boolean] = [
    goal,
    undefined,
    false,
  ];
  while (chain.length < LONGEST_CHAIN && seen.add(wanted)) {
    const found = achievers.flatMap((each) => shortfallOf(each, wanted, grounding) ?? []);
    const [nearest] = found
      .filter(({ atom }) => !seen.has(atom))
      .sort((one, other) => one.left - other.left);
    isUnachievable = !achievers.some(({ head }) => givesAny(head, wanted));
    if (nearest === undefined) break;
    [wanted, action] = [nearest.atom, nearest.action ?? action];
    const literal = originalOf(wanted, grounding.task);
    // What a derived atom lacks takes its place.
    if (literal && chain.length > 0 && chain.at(-1)!.action === action) chain.pop();
    if (literal) chain.push({ action, literal });
  }
  const [first, ...needs] = chain;
  return (
    first && {
      part: first.literal,
      isNegated: false,
      needs: needs as Obstacle["needs"],
      isUnachievable,
    }
  );
}

function givesAny(head: Structure, wanted: Structure): boolean {
  const base = slotCount(head);
  return new Bindings(base + slotCount(wanted)).unify(head, 0, wanted, base);
}

/** The first atom that fails, in the attempt that gets furthest. Undefined if the achiever does not fit, or none fails. */
function shortfallOf(
  { action, head, atoms }: Achiever,
  wanted: Structure,
  grounding: Grounding,
): Shortfall | undefined {
  const base = Math.max(...[action ?? head, head, ...atoms].map(slotCount));
  const bindings = new Bindings(base + slotCount(wanted));
  if (!bindings.unify(head, 0, shifted(wanted, base), 0)) return undefined;
  let furthest: Shortfall | undefined;
  let trials = 0;
  const note = (atom: Structure, left: number): void => {
    if (left < (furthest?.left ?? Infinity))
      furthest = {
        action: action && anonymised(bindings.instance(action)),
        atom: anonymised(bindings.instance(atom)),
        left,
      };
  };
  /** Whether they can all be met, or there has been no time to find that they cannot. */
  const meet = ([atom, ...rest]: readonly Structure[], isNoted: boolean): boolean => {
    if (atom === undefined) return true;
    const table = grounding.tableOf(atom);
    let hasMatched = false;
    for (const row of table.rowsLike(bindings.instance(atom))) {
      const mark = bindings.mark();
      const matches = bindings.unify(atom, 0, table.literalAt(row), 0);
      const isMet = ++trials > MOST_TRIALS || (matches && meet(rest, isNoted));
      hasMatched ||= matches;
      bindings.undo(mark);
      if (isMet) return true;
    }
    if (!hasMatched && isNoted) note(atom, rest.length + 1);
    return false;
  };
  // What never changes picks out the instances that are worth a look.
  const rank = (atom: Structure): number =>
    grounding.offsets.has(grounding.tableOf(atom)) ? 2 : Number(meet([atom], false));
  const ordered = atoms
    .map((atom) => [atom, rank(atom)] as const)
    .sort((one, other) => one[1] - other[1]);
  if (
    meet(
      ordered.map(([atom]) => atom),
      true,
    )
  )
    return undefined;
  // An instance that static atoms rule out is further off than any that they allow.
  return (
    furthest && { ...furthest, left: furthest.left + (rank(furthest.atom) < 2 ? atoms.length : 0) }
  );
}

function anonymised(term: Structure): Structure {
  let count = 0;
  return isGround(term) ? term : mapVariables(term, () => anonymous(count++));
}
