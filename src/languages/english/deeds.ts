/* The actions and goals that a sentence speaks of. */
import type { Witness } from "../../explain/explanation.js";
import type { Recorded } from "../../explain/history.js";
import { deedsIn, type Omission } from "../../explain/plan-instances.js";
import { deedOf } from "../../explain/why-act.js";
import { possibleActs } from "../../explain/why-not-branch.js";
import { deedsLike } from "../../explain/witness.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import { isTransformer } from "../../explain/wording/wording.js";
import { CONTROL_ACTS } from "../../intentions/control-acts.js";
import { nearest } from "../../kernel/diagnostic.js";
import { Bindings } from "../../logic/bindings.js";
import {
  bound,
  boundBy,
  elementsOf,
  isBound,
  isConnective,
  partsOf,
  substitute,
} from "../../logic/formula.js";
import { listOf, splitList } from "../../logic/list.js";
import { equal, isGround, isStructure, Structure, structure, type Term } from "../../logic/term.js";
import { anonymous } from "../../logic/variables.js";
import { EFFECT, PRECONDITION, PRIMITIVE_ACTION } from "../../reasoning/transformers.js";
import { and, conjuncts } from "./discourse.js";
import type { Mentioned } from "./meaning.js";
import { prepositionsOf } from "./naming.js";
import { namesFor } from "./phrase-names.js";
import { opened, recall } from "./queries.js";

/** An act as a sentence gives it. Its described objects are quantified variables. */
export interface Reference {
  readonly act: Structure;
  readonly mentioned: Mentioned | undefined;
  /** What those objects must be. */
  readonly conditions: readonly Term[];
}

type Values = ReadonlyMap<Term, Term>;

/** What a request may be met by. Since the agent will act on it, the verb must be the act's whole name. */
export function deedsNamed(act: Structure, mentioned: Mentioned, witness: Witness): Omission {
  if (mentioned.whole) return deedsMeant({ act, mentioned, conditions: [] }, witness);
  const keys = [...namesFor(mentioned.phrasing), act.functor.name].map(keyOf);
  return deedsWith((name) => keys.includes(keyOf(name)), mentioned, [], witness, "request");
}

export const ONE_AT_A_TIME = "I don't know: I can ask that only of one act at a time";

/** With "and", "or" or "no", what was mentioned last is only a part of the act. */
export function isCompound({ act, mentioned }: Reference): boolean {
  return mentioned !== undefined && !equal(listOf(mentioned.args), listOf(act.args));
}

/** What a question is about. */
export function deedsMeant(reference: Reference, witness: Witness): Omission {
  const { act, mentioned, conditions } = reference;
  const whole = wholeAct(reference, witness);
  if (!mentioned || (whole && conditions.length === 0))
    return deedsLike(opened(freeIn([whole ?? act]), [whole ?? act])[0] as Structure, witness);
  if (whole) return deedsWith(() => true, { ...mentioned, whole }, conditions, witness);
  const verbs = verbsFor(act, mentioned, actNames(witness, act));
  return deedsWith((name) => verbs.has(name), mentioned, conditions, witness);
}

/** The act with each thing in its place, if the words are a reading's, or can only be a part of one reading's. */
function wholeAct({ act, mentioned }: Reference, witness: Witness): Structure | undefined {
  if (!mentioned || mentioned.whole) return mentioned?.whole;
  const { phrasing, args } = mentioned;
  const aliases = witness.wording.voice.lexicon.glossary?.aliases(
    "act",
    keyOf(phrasing.words.join("")),
  );
  const [only, another] = (aliases ?? []).flatMap(
    ({ reading: { functor }, phrasing: own, order }) => {
      const places = prepositionsOf(phrasing).map(
        (each) => order[prepositionsOf(own).indexOf(each)],
      );
      if (places.some((each, at) => each === undefined || places.indexOf(each) < at)) return [];
      const all = Array.from(
        { length: functor.arity },
        (_, at) => args[places.indexOf(at)] ?? bound(`_${at}`),
      );
      return functor.atom ?? new Structure(functor, all);
    },
  );
  const isOwnName = (): boolean =>
    [...verbsFor(act, mentioned, actNames(witness, act))].some(
      (name) => name !== only!.functor.name,
    );
  return only && !another && !isOwnName() ? only : undefined;
}

/**
 * The acts that have this verb, and these things among their arguments. What one goes "to" is not where one starts,
 * and what a question puts after "from" is, unless the act is known to be said otherwise.
 */
function deedsWith(
  isVerb: (name: string) => boolean,
  { phrasing, args, whole }: Mentioned,
  conditions: readonly Term[],
  witness: Witness,
  use: "question" | "request" = "question",
): Omission {
  const described = freeIn(conditions);
  const given = (whole?.args ?? args).flatMap((term, place) =>
    isBound(term) && !described.includes(term) ? [] : { term, place },
  );
  const mayBeAt = (place: number, at: number, head: Structure): boolean => {
    if (whole) return head.functor === whole.functor && at === place;
    const marker = head.args.length > 1 ? phrasing.markers![place] : "";
    if (marker !== "from" || place > 0) return marker !== "to" || at > 0;
    const known =
      witness.wording.voice.lexicon.phrasingOf("act", head)?.markers?.indexOf(marker) ?? -1;
    return known >= 0 ? at === known : at === 0 || use === "request";
  };
  const placed = (
    head: Structure,
    rest: typeof given,
    from: number,
    values: Values,
  ): [Structure, Values][] => {
    const [next, ...others] = rest;
    if (!next) return [[head, values]];
    const term = values.get(next.term) ?? next.term;
    return head.args.flatMap((each, at) => {
      if (at < from || !mayBeAt(next.place, at, head)) return [];
      if (isBound(term) && isGround(each))
        return placed(head, others, at + 1, new Map([...values, [term, each]]));
      return (isGround(each) ? equal(each, term) : !isStructure(each))
        ? placed(new Structure(head.functor, head.args.with(at, term)), others, at + 1, values)
        : [];
    });
  };
  const within = (head: Structure, event?: Recorded): Structure[] =>
    isVerb(head.functor.name)
      ? placed(head, given, 0, new Map()).flatMap(([pattern, values]) =>
          fitting(
            witness,
            conditions.map((each) => substitute(each, values)),
            event,
          ).map((more) => substitute(pattern, more) as Structure),
        )
      : [];
  const nouns = new Map(args.map((each) => [each, nounFor(each, conditions, witness)]));
  const isPlain = described.every((each) => nouns.get(each) !== undefined);
  const objects = args.flatMap((each, at) => [
    phrasing.markers![at]!,
    isBound(each) && !described.includes(each)
      ? "anything"
      : ((isPlain ? nouns.get(each) : undefined) ?? witness.wording.name(each)),
  ]);
  const which = (): string => witness.wording.clauses(conditions);
  const absence = (): string => {
    if (!isPlain)
      return `I know of no ${described.map((each) => witness.wording.name(each)).join(" and ")} such that ${which()}`;
    const isLacking = (thing: Term): boolean =>
      fitting(witness, conditionsOn(thing, conditions)).length === 0;
    return `I know of no ${nouns.get(described.find(isLacking) ?? described[0]!)!.replace(/^an? /, "")}`;
  };
  const inReading = (act: Structure): Term =>
    described.reduceRight<Term>(
      (inner, each) => structure("withsome", each, and(conditionsOn(each, conditions)), inner),
      opened(
        freeIn([act]).filter((each) => !described.includes(each)),
        [act],
      )[0]!,
    );
  return {
    description:
      whole && isPlain
        ? witness.wording.act(inReading(whole))
        : [...phrasing.words, ...objects].filter(Boolean).join(" ") +
          (isPlain ? "" : `, where ${which()}`),
    includes: (deed, event) => within(deed, event).length > 0,
    within: (head) => within(head),
    absence: () => (fitting(witness, conditions).length === 0 ? absence() : undefined),
  };
}

/** A request's act has its descriptions inside it. */
export function requested(act: Structure, mentioned: Mentioned | undefined): Reference {
  if (boundBy(act).length === 0 || !isStructure(act.args[2]))
    return { act, mentioned, conditions: [] };
  const inner = requested(act.args[2], mentioned);
  return {
    ...inner,
    conditions: [...elementsOf(act.args[1]!).flatMap(conjuncts), ...inner.conditions],
  };
}

/** One reference for each of the things that "every" speaks of. */
export function eachOf(
  { act, mentioned, conditions }: Reference,
  universal: readonly Term[],
  witness: Witness,
): Reference[] {
  if (universal.length === 0 || !mentioned) return [];
  const own = conditions.filter((each) => freeIn([each]).some((one) => universal.includes(one)));
  return fitting(witness, own).map((values) => ({
    act: substitute(act, values) as Structure,
    mentioned: {
      ...mentioned,
      args: mentioned.args.map((each) => substitute(each, values)),
      ...(mentioned.whole && { whole: substitute(mentioned.whole, values) as Structure }),
    },
    conditions: conditions
      .filter((each) => !own.includes(each))
      .map((each) => substitute(each, values)),
  }));
}

/** A clause that says so, if no plan, action or operator answers to the verb. */
export function unknownVerb(reference: Reference, witness: Witness): string | undefined {
  const { act, mentioned } = reference;
  const names = actNames(witness, act);
  if (!mentioned || verbsFor(act, mentioned, names).size > 0 || wholeAct(reference, witness))
    return undefined;
  const said = mentioned.phrasing.words.join(" ");
  const phrases = [...names].map(wordsOfAct);
  const [verb] = mentioned.phrasing.words;
  const near =
    nearest(
      said,
      phrases.map((each) => each.join(" ")),
    ) ?? phrases.find(([first]) => first === verb || nearest(verb!, [first!]))?.join(" ");
  const offer = near
    ? `. The nearest that I have is "${near}"`
    : phrases.length > 0
      ? `. Those that I have include ${phrases
          .slice(0, 5)
          .map((each) => `"${each.join(" ")}"`)
          .join(", ")}`
      : "";
  return `I do not know the word "${said}" for anything that I do${offer}`;
}

/**
 * The latest deed that has the verb and the things that were named, but in other places than the sentence
 * gives them, or that leaves some out. Only an agent that was taught its acts in English can rule that out.
 */
export function misplaced({ act, mentioned }: Reference, witness: Witness): Structure | undefined {
  const { agent, history } = witness;
  const named = mentioned?.args.filter((each) => !isBound(each)) ?? [];
  const isTaught = agent.executive.conduct.repertoire && agent.executive.plans.plans.length === 0;
  if (!mentioned || named.length === 0) return undefined;
  const verbs = verbsFor(act, mentioned, actNames(witness, act));
  const isAmong = (terms: readonly Term[]) => (term: Term) =>
    terms.some((each) => equal(each, term));
  const event = history?.latest(agent.name, (each) => {
    const deed = deedOf(each);
    if (!deed || !verbs.has(deed.functor.name)) return false;
    if (deed.args.length < mentioned.args.length) return deed.args.every(isAmong(named));
    return (
      !isTaught &&
      named.length === mentioned.args.length &&
      named.every(isAmong(deed.args.flatMap(partsOf)))
    );
  });
  return event && deedOf(event);
}

/** The names of all that the agent is known to be able to do, or to have done. `asked` may be a primitive act. */
function actNames({ agent, history, wording }: Witness, asked: Structure): Set<string> {
  const { plans, conduct } = agent.executive;
  const declared = agent.beliefs
    .candidates(new Structure(PRIMITIVE_ACTION, [anonymous(0)]), new Bindings(1), 0)
    .flatMap(({ literal }) => literal.args.filter(isStructure));
  const recalled = (history?.of(agent.name) ?? []).flatMap((event) =>
    event.kind === "branch"
      ? possibleActs(event.act)
      : event.kind === "forbidden"
        ? event.deed
        : (deedOf(event) ?? []),
  );
  const planned = [...agent.beliefs.allStored()].flatMap(({ literal }) =>
    isConnective(literal) || isTransformer(literal)
      ? partsOf(literal)
          .filter(isTransformer)
          .flatMap(({ functor, args }) =>
            functor === PRECONDITION || functor === EFFECT ? [] : possibleActs(args[1]!),
          )
      : [],
  );
  const acts = [
    ...planned,
    ...wording.voice.lexicon.all("act"),
    ...plans.plans.flatMap(deedsIn),
    ...declared,
    ...recalled,
    ...(conduct.repertoire?.primitiveFor(asked) ? [asked] : []),
  ];
  return new Set(
    acts
      .map(({ functor }) => functor.name)
      .filter(
        (name) =>
          /^\p{L}/u.test(name) && !CONTROL_ACTS.has(name) && !/^(if|else|kqml_.*)$/.test(name),
      ),
  );
}

/** The names that the verb stands for. Where none is the verb itself, "ask" stands for `ask+whether`, and "pay" for `bank.pay`. */
function verbsFor(
  act: Structure,
  { phrasing }: Mentioned,
  names: ReadonlySet<string>,
): Set<string> {
  const keys = namesFor(phrasing).map(keyOf);
  const own = CONTROL_ACTS.has(act.functor.name) ? keys : [...keys, keyOf(act.functor.name)];
  const exact = [...names].filter((name) => own.includes(keyOf(name)));
  const begins = (name: string): boolean =>
    wordsOfAct(name).some((_, at, words) => keys.includes(keyOf(words.slice(0, at + 1).join(""))));
  return new Set(exact.length > 0 ? exact : [...names].filter(begins));
}

function wordsOfAct(name: string): string[] {
  const last = name.split(".").findLast(Boolean)!;
  return last
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[-_+?\s]+/)
    .filter(Boolean);
}

/** The values for which the conditions hold. One that held at the time of `event` need not hold now. */
function fitting(witness: Witness, conditions: readonly Term[], event?: Recorded): Values[] {
  const open = conditions.filter((each) => !(event && heldAt(witness, each, event)));
  if (open.length === 0) return [new Map()];
  const variables = freeIn(open);
  const [template, ...formulas] = opened(variables, [listOf(variables), ...open]);
  return witness
    .consult(() => recall(witness.agent, formulas, template!))
    .map((found) => new Map(splitList(found).items.map((value, at) => [variables[at]!, value])));
}

/** Whether the first change to a belief since the event was its removal. */
function heldAt({ history, agent }: Witness, literal: Term, { id }: Recorded): boolean {
  const change = history!
    .of(agent.name)
    .find(
      (each) =>
        each.id > id &&
        (each.kind === "belief-added" || each.kind === "belief-removed") &&
        equal(each.literal, literal),
    );
  return change?.kind === "belief-removed";
}

/** "A red block", if the conditions give no more than a thing's kind and its qualities. */
function nounFor(
  thing: Term,
  conditions: readonly Term[],
  { wording }: Witness,
): string | undefined {
  const own = isBound(thing) ? conditionsOn(thing, conditions) : [];
  if (own.length === 0) return undefined;
  // The wording names a described thing only as the object of an act.
  const phrase = wording.act(structure("withsome", thing, and(own), structure("find", thing)));
  return /^find (?:\S+ )??(an? .+)$/.exec(phrase)?.[1];
}

function conditionsOn(thing: Term, conditions: readonly Term[]): Term[] {
  return conditions.filter((each) => freeIn([each]).includes(thing));
}

function freeIn(terms: readonly Term[]): Term[] {
  const free = (term: Term): Term[] =>
    isBound(term)
      ? [term]
      : isStructure(term)
        ? freeIn(term.args).filter((each) => !boundBy(term).includes(each))
        : [];
  return [...new Set(terms.flatMap(free))];
}
