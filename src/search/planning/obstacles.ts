/* Why there is no plan: the part of the goal that cannot be reached, and what is missing for it. */
import { Bindings } from "../../logic/bindings.js";
import { TermSet } from "../../logic/term-map.js";
import { isGround, type Structure, type Term } from "../../logic/term.js";
import { anonymous, mapVariables, shifted, slotCount } from "../../logic/variables.js";
import { NO_ROW } from "../../reasoning/engine/table.js";
import type { Grounding } from "./grounding.js";
import { originalOf, type NormalTask } from "./normal-form.js";

/** That a literal holds or, if it is negated, that it does not. */
interface Requirement<Form = Structure> {
  readonly literal: Form;
  readonly isNegated: boolean;
}

export interface Obstacle {
  /** A part of the goal that no plan reaches. With none, each part can be reached alone. */
  readonly part: Requirement<Term> | undefined;
  /** The action that comes nearest to giving the part, with what it lacks; then the same for that; and so on. */
  readonly needs: readonly (Requirement & { readonly action: Structure })[];
  /** Whether no action at all gives the last of those, or the part if there are none. */
  readonly isUnachievable: boolean;
}

/** What an action lacks, as an atom of the task. Where an axiom lacks it, there is no action. */
export interface Lack extends Requirement {
  readonly action: Structure | undefined;
}

const LONGEST_CHAIN = 8;
/** How many rows are tried in the search for the instance that comes nearest to applying. */
const MOST_TRIALS = 10_000;

/** One way to make an atom true, or false. Axioms have no action. */
interface Achiever {
  readonly action: Structure | undefined;
  readonly head: Structure;
  readonly isAdded: boolean;
  readonly atoms: readonly Structure[];
  readonly negated: readonly Structure[];
}

interface Shortfall extends Lack {
  /** How many of the achiever's atoms are left, from this one on. */
  readonly left: number;
}

export function describeObstacle(
  { part, needs, isUnachievable }: Obstacle,
  print: (term: Term) => string,
): string {
  if (part === undefined) return "each part of the goal can be reached, but not all together";
  const named = ({ literal, isNegated }: Requirement<Term>): string =>
    isNegated ? `the absence of ${print(literal)}` : print(literal);
  if (needs.length === 0)
    return isUnachievable ? `no action gives ${named(part)}` : `${named(part)} cannot be reached`;
  const links = needs.map((each) => `${print(each.action)} needs ${named(each)}`);
  return `${named(part)} cannot be reached, since ${links.join(", and ")}, which ${isUnachievable ? "no action gives" : "cannot be reached either"}`;
}

/**
 * Goes back from the goal through what could not hold even if nothing were deleted, by the task's schemas. It begins
 * where the `known` lacks end, which lead from the goal to something that no ground operator gives.
 */
export function missingFor(grounding: Grounding, known: readonly Lack[]): Obstacle | undefined {
  const { task } = grounding;
  const achievers: Achiever[] = [
    ...task.axioms.map((each) => ({ ...each, action: undefined, isAdded: true })),
    ...task.actions.flatMap(({ head: action, atoms, negated, effects }) =>
      effects.map((each) => ({
        ...each,
        action,
        atoms: [...atoms, ...each.atoms],
        negated: [...negated, ...each.negated],
      })),
    ),
  ];
  const lacks = [
    { action: undefined, literal: task.goal, isNegated: false },
    ...known.map((each) => spelledOut(each, task)),
  ];
  const seen = new TermSet(lacks.map(({ literal }) => literal));
  for (;;) {
    const { literal: wanted, isNegated } = lacks.at(-1)!;
    const apt = achievers.filter(
      ({ head, isAdded }) => isAdded !== isNegated && givesAny(head, wanted),
    );
    const [nearest] = apt
      .flatMap((each) => shortfallOf(each, wanted, grounding) ?? [])
      .filter(({ literal }) => !seen.has(literal))
      .sort((one, other) => one.left - other.left);
    if (nearest === undefined || lacks.length > known.length + LONGEST_CHAIN)
      return obstacleOf(lacks, apt.length === 0 && task.basic.includes(wanted.functor), task);
    seen.add(nearest.literal);
    lacks.push(spelledOut(nearest, task));
  }
}

/** A negation such as `not guard(_)` has a hidden atom. If that stands for one literal, the literal is what is in the way. */
function spelledOut(lack: Lack, { axioms, originals }: NormalTask): Lack {
  const { literal, isNegated } = lack;
  const [only, other] = axioms.filter(({ head }) => head.functor === literal.functor);
  if (!isNegated || originals.has(literal.functor) || other || only?.atoms.length !== 1)
    return lack;
  if (only.negated.length + only.computations.length + only.apart.length > 0) return lack;
  const base = Math.max(slotCount(only.head), slotCount(only.atoms[0]!));
  const bindings = new Bindings(base + slotCount(literal));
  bindings.unify(only.head, 0, literal, base);
  return { ...lack, literal: anonymised(bindings.instance(only.atoms[0]!)) };
}

function obstacleOf(
  lacks: readonly Lack[],
  isUnachievable: boolean,
  task: NormalTask,
): Obstacle | undefined {
  const chain: Lack[] = [];
  let action: Structure | undefined;
  for (const each of lacks) {
    const literal = originalOf(each.literal, task);
    action = each.action ?? action;
    // What a derived atom lacks takes its place.
    if (literal && chain.length > 0 && chain.at(-1)!.action === action) chain.pop();
    if (literal) chain.push({ action, literal, isNegated: each.isNegated });
  }
  const [part, ...needs] = chain;
  // The end of a long chain says most.
  return part && { part, needs: needs.slice(-LONGEST_CHAIN) as Obstacle["needs"], isUnachievable };
}

function givesAny(head: Structure, wanted: Structure): boolean {
  const base = slotCount(head);
  return new Bindings(base + slotCount(wanted)).unify(head, 0, wanted, base);
}

/** The first atom that fails, in the attempt that gets furthest. Undefined if the achiever does not fit, or none fails. */
function shortfallOf(
  { action, head, atoms, negated }: Achiever,
  wanted: Structure,
  grounding: Grounding,
): Shortfall | undefined {
  const base = Math.max(...[action ?? head, head, ...atoms, ...negated].map(slotCount));
  const bindings = new Bindings(base + slotCount(wanted));
  if (!bindings.unify(head, 0, shifted(wanted, base), 0)) return undefined;
  let furthest: Shortfall | undefined;
  let trials = 0;
  const note = (atom: Structure, left: number, isNegated = false): void => {
    if (left < (furthest?.left ?? Infinity))
      furthest = {
        action: action && anonymised(bindings.instance(action)),
        literal: anonymised(bindings.instance(atom)),
        isNegated,
        left,
      };
  };
  const alwaysHolds = (atom: Structure): boolean => {
    const [table, instance] = [grounding.tableOf(atom), bindings.instance(atom)];
    return !grounding.offsets.has(table) && instance.ground && table.rowOf(instance) !== NO_ROW;
  };
  /** Whether they can all be met, or there has been no time to find that they cannot. */
  const meet = ([atom, ...rest]: readonly Structure[], isNoted: boolean): boolean => {
    if (atom === undefined) {
      const barring = isNoted ? negated.find(alwaysHolds) : undefined;
      if (barring) note(barring, 0, true);
      return barring === undefined;
    }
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
    furthest && {
      ...furthest,
      left: furthest.left + (!furthest.isNegated && rank(furthest.literal) < 2 ? atoms.length : 0),
    }
  );
}

function anonymised(term: Structure): Structure {
  let count = 0;
  return isGround(term) ? term : mapVariables(term, () => anonymous(count++));
}
