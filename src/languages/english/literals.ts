/* From a phrase and its arguments to a formula, in the tense and at the time of the clause that it is part of. */
import { baseOf, inflected } from "../../explain/wording/morphology.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { ALL, bound, ENTAILS, members } from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import { Structure, structure, type Term } from "../../logic/term.js";
import { and, type Discourse, or } from "./discourse.js";
import { withModal } from "./modality.js";
import { isKnown, namesFor } from "./phrase-names.js";

/** `open` makes a variable for each argument that the phrase leaves out. */
export function saying(
  discourse: Discourse,
  given: Phrasing,
  args: readonly Term[],
  open?: () => Term,
): Term {
  const { naming, time, mood, isNegated } = discourse;
  if (discourse.modal)
    return unmodalised(discourse, given, (whole) => saying(discourse, whole, args, open));
  if (!discourse.isPast && time === undefined) return naming.literal(given, args, open);
  const phrasing = tensed(discourse, given, args.length);
  const said =
    time === undefined
      ? naming.literal(phrasing, args, open)
      : naming.literal({ ...phrasing, isTimed: true }, [...args, time]);
  if (mood !== "asserted" || isNegated) return said;
  // One has an appointment on Monday before Monday comes.
  if (!discourse.isPast)
    return given.words[0] === "have" ? and([said, naming.literal(given, args)]) : said;
  // What was closed yesterday may be open now.
  if (time !== undefined && isPassive(given) && isPassingState(given.words[0]!)) return said;
  linkToResult(discourse, phrasing, args.length);
  // What was done at a time, or by some means, was done.
  const [shorter, fewer] = withoutAdjuncts(phrasing, args);
  return and([
    said,
    ...(time === undefined ? [] : [naming.literal(phrasing, args)]),
    ...(shorter ? [naming.literal(shorter, fewer)] : []),
  ]);
}

function unmodalised(discourse: Discourse, given: Phrasing, say: (whole: Phrasing) => Term): Term {
  const whole = withModal(discourse, given);
  return discourse.within({ modal: undefined }, () => say(whole));
}

export function implication(variables: Term[], antecedents: Term[], consequent: Term): Structure {
  const rule = new Structure(ENTAILS, [
    antecedents.length,
    members(antecedents),
    members([consequent]),
  ]);
  return variables.length > 0 ? new Structure(ALL, [listOf(variables), rule]) : rule;
}

/** If the agent has "is signed off" before anybody has signed anything off, the first such deed links the two. */
function linkToResult({ naming }: Discourse, deed: Phrasing, arity: number): void {
  const [verb, ...rest] = deed.words as [string, ...string[]];
  if (deed.style !== "verb" || arity < 2 || isKnown(naming.lexicon, deed, 2)) return;
  const state: Phrasing = { style: "be", words: [inflected(verb, "participle"), ...rest] };
  if (!isKnown(naming.lexicon, state, 1)) return;
  const [x, y] = [bound("x"), bound("y")];
  const done = naming.literal({ ...deed, markers: [""] }, [x, y]);
  naming.presupposed.push(implication([x, y], [done], naming.literal(state, [y])));
}

/** The same, where a question may leave arguments out. */
export function literalFor(discourse: Discourse, phrasing: Phrasing, args: readonly Term[]): Term {
  if (discourse.mood !== "asked") return saying(discourse, phrasing, args);
  if (discourse.modal)
    return unmodalised(discourse, phrasing, (whole) => literalFor(discourse, whole, args));
  const open = (): Term => discourse.introduce(discourse.local, undefined);
  const longer = discourse.isPast || discourse.time ? [] : withAdjuncts(discourse, phrasing, args);
  const isOnlyLonger =
    longer.length > 0 && !isKnown(discourse.naming.lexicon, phrasing, args.length);
  return or([...(isOnlyLonger ? [] : [saying(discourse, phrasing, args, open)]), ...longer]);
}

export function isPassingState(word: string): boolean {
  return /^(open|closed|(un)?locked|broken|blocked|occupied|crowded|parked|tired|missing|lost|late|delayed|overdue|absent|sick|ill|empty|dirty|asleep)$/.test(
    word,
  );
}

/** Whether "was" before these words tells of an act whose result stands, as in "was paid". */
function isPassive({ style, words: [first] }: Phrasing): boolean {
  return style === "be" && (first === "born" || baseOf(first!, "participle") !== undefined);
}

/** "was paid" is `paid`, and "was happy" is `was_happy`. A question falls back on the agent's word for what holds now. */
function tensed(discourse: Discourse, phrasing: Phrasing, arity: number): Phrasing {
  if (!discourse.isPast || isPassive(phrasing)) return phrasing;
  const { lexicon } = discourse.naming;
  const past = { ...phrasing, isPast: true };
  const isOnlyPresent =
    discourse.mood === "asked" &&
    discourse.time === undefined &&
    !isKnown(lexicon, past, arity) &&
    isKnown(lexicon, phrasing);
  discourse.asksOfPast ||= isOnlyPresent;
  return isOnlyPresent ? phrasing : past;
}

function withoutAdjuncts(
  phrasing: Phrasing,
  args: readonly Term[],
): [Phrasing | undefined, readonly Term[]] {
  const { style, words, markers = [] } = phrasing;
  if (style !== "verb") return [undefined, args];
  if (markers.length > 1) return [{ ...phrasing, markers: [""] }, args.slice(0, 2)];
  const isMeans = words.length === 2 && /^(by|with|in|at|from)$/.test(words[1]!);
  return [
    isMeans ? { style, words: words.slice(0, 1), isPast: true } : undefined,
    args.slice(0, 1),
  ];
}

/** "Does Ann keep eggs?" is answered by "Ann keeps eggs in the fridge". */
function withAdjuncts(discourse: Discourse, phrasing: Phrasing, args: readonly Term[]): Term[] {
  if (phrasing.style !== "verb" || args.length < 2) return [];
  return discourse.naming.lexicon
    .named("predicate", namesFor(phrasing)[0]!)
    .filter(({ functor, isTaught }) => isTaught && functor.arity > args.length)
    .map(({ functor: { name, arity } }) =>
      structure(
        name,
        ...args,
        ...Array.from({ length: arity - args.length }, () =>
          discourse.introduce(discourse.local, undefined),
        ),
      ),
    );
}

/** "is paid": the agent's own word for it, or else that somebody has paid it. */
export function resultOf(discourse: Discourse, participle: string, subject: Term): Term {
  const { naming, mood, isNegated } = discourse;
  const state: Phrasing = { style: "be", words: [participle] };
  const isSought = discourse.isTesting && (!isNegated || discourse.isWary) && !discourse.modal;
  const verb = isSought ? baseOf(participle, "participle") : undefined;
  const deed: Phrasing = { style: "verb", words: [verb ?? ""], markers: [""], isPast: true };
  const own = (): Term => adjectival(discourse, state, subject);
  if (!verb || inflected(verb, "participle") !== participle || !isKnown(naming.lexicon, deed, 2))
    return own();
  const done = discourse.measured((doer) => saying(discourse, deed, [doer, subject]));
  return mood === "asked" && !isKnown(naming.lexicon, state, 1) ? done : or([own(), done]);
}

/**
 * A word that the dictionary lacks was taken for a noun in "valid passport". If it turns out to be an adjective,
 * then a valid passport is a passport that is valid.
 */
function adjectival(discourse: Discourse, state: Phrasing, subject: Term): Term {
  const { naming, mood } = discourse;
  const compounds =
    naming.lexicon.named("predicate", state.words[0]!).length > 0
      ? []
      : naming.lexicon
          .all("predicate")
          .filter(
            ({ phrasing, isTaught }) =>
              isTaught &&
              phrasing!.style === "kind" &&
              phrasing!.words.length > 1 &&
              phrasing!.words[0] === state.words[0],
          );
  if (mood === "asked" && compounds.length > 0)
    return or(compounds.map(({ functor }) => new Structure(functor, [subject])));
  const x = bound("x");
  for (const { functor, phrasing } of compounds) {
    const [whole, quality] = [new Structure(functor, [x]), naming.literal(state, [x])];
    const kind = naming.literal({ style: "kind", words: phrasing!.words.slice(1) }, [x]);
    naming.presupposed.push(
      implication([x], [whole], quality),
      implication([x], [quality, kind], whole),
    );
  }
  return literalFor(discourse, state, [subject]);
}
