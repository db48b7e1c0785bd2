/* The acts that a sentence forbids, whatever their names, and where each has the sentence's objects. */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { PARTICLES } from "../../explain/wording/morphology.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { isComparison } from "../../logic/amounts.js";
import { isBound, occurs, partsOf } from "../../logic/formula.js";
import { isNegative } from "../../logic/literal.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { linkedTo } from "./discourse.js";
import type { Forbidding } from "./meaning.js";
import { prepositionsOf } from "./naming.js";

/** A name that an act may have, and the places among its arguments of the sentence's objects. */
export interface Placement {
  readonly name: string;
  readonly arity: number;
  readonly places: readonly number[];
  /** Whether it is another wording of the act, so that a call which lacks these places is not this one. */
  readonly isReworded?: boolean;
}

/** "Never refund an order or a gift" forbids it for an order, whether or not there is a gift. */
export function descriptionsFor(act: Term, { acts, descriptions }: Forbidding): Term[] {
  const variables = descriptions.flatMap(partsOf).filter(isBound);
  const own = linkedTo(act, descriptions, variables);
  const others = acts.flatMap((each) => linkedTo(each, descriptions, variables));
  return descriptions.filter((each) => own.includes(each) || !others.includes(each));
}

/** "Cancel an order" is `cancel` or `cancel_order`. An act that English did not teach may have the objects anywhere, in order. */
export function placementsOf(act: Structure, meaning: Forbidding, lexicon: Lexicon): Placement[] {
  const { name, arity } = act.functor;
  const noun = meaning.descriptions.find(
    (each) => isKind(each, lexicon) && each.args[0] === act.args[0],
  ) as Structure | undefined;
  const upTo = (limit: number): number[] => [...Array(limit).keys()];
  const first = upTo(arity);
  const named = [name, ...(noun ? [`${name}_${noun.functor.name}`] : [])].flatMap((each) => [
    { name: each, arity, places: first },
    ...lexicon.named("act", each).flatMap(({ functor, isTaught }) =>
      (isTaught && functor.name === name ? [] : selections(first.map(() => upTo(functor.arity))))
        .filter((places) => places.every((place, at) => at === 0 || place > places[at - 1]!))
        .filter((places) => functor.name !== each || places.join() !== first.join())
        .map((places) => ({ name: functor.name, arity: functor.arity, places })),
    ),
  ]);
  return [...named, ...rewordings(act, meaning, lexicon)];
}

/** To pay Ann back, to pay her today and to pay 5 dollars to her are all to pay Ann. */
function rewordings(act: Structure, meaning: Forbidding, lexicon: Lexicon): Placement[] {
  const own = lexicon.phrasingOf("act", act);
  if (!own) return [];
  const hasVerb = ({ words }: Phrasing): boolean =>
    own.words.every((word, at) => words[at] === word) &&
    words.slice(own.words.length).every((word) => PARTICLES.has(word));
  // "Only", or a bare "anything", would catch whatever stood after a preposition.
  const mayMove = (object: Term): boolean =>
    !meaning.isExclusive &&
    (!isBound(object) ||
      meaning.descriptions.some((each) => !isComparison(each) && occurs(object, each)));
  const wanted = prepositionsOf(own);
  return lexicon.all("act").flatMap(({ functor, phrasing, isTaught }) => {
    if (!isTaught || functor === act.functor || !hasVerb(phrasing!)) return [];
    const markers = prepositionsOf(phrasing!).slice(0, phrasing!.isTimed ? -1 : undefined);
    const options = act.args.map((object, at) =>
      markers.flatMap((marker, place) =>
        marker === (wanted[at] ?? "") || (!wanted[at] && mayMove(object)) ? place : [],
      ),
    );
    return selections(options).map((places) => ({
      name: functor.name,
      arity: functor.arity,
      places,
      isReworded: true,
    }));
  });
}

/** The ways to take a different number from each list. */
function selections(lists: readonly (readonly number[])[]): number[][] {
  return lists.reduce<number[][]>(
    (ways, list) =>
      ways.flatMap((way) =>
        list.filter((each) => !way.includes(each)).map((each) => [...way, each]),
      ),
    [[]],
  );
}

export function isKind(
  formula: Term,
  lexicon: Lexicon,
): formula is Structure & { readonly isKind: true } {
  return (
    isStructure(formula) &&
    formula.args.length === 1 &&
    !isNegative(formula) &&
    lexicon.phrasingOf("predicate", formula)?.style === "kind"
  );
}
