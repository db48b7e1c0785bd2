/* The parts of one sentence that speak of things: names, literals and acts. */
import { THERE_ARE } from "../../logic/amounts.js";
import { boundBy, elementsOf, isBound, isPlural, isSet, membersOf } from "../../logic/formula.js";
import { isList, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import {
  atom,
  functor,
  type Functor,
  hasFunctor,
  isStructure,
  isText,
  isVariable,
  type Structure,
  type Term,
  textAsAtom,
} from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import { ACHIEVE } from "../../reasoning/transformers.js";
import { amountInWords, isSeveral } from "./amount-words.js";
import { filledClause, filledPhrase, type Filler } from "./filling.js";
import { isWitness, type Lexicon, POSSESSION, USER } from "./lexicon.js";
import {
  baseOf,
  inflected,
  isProperName,
  PREPOSITIONS,
  type VerbForm,
  pluralOf,
  withArticle,
} from "./morphology.js";
import { isQuality, type Phrasing, WEATHER, wordsIn } from "./phrasing.js";

export interface Voice {
  readonly lexicon: Lexicon;
  /** For what English cannot say. */
  readonly print: (term: Term) => string;
  /** Whether a thing that has no proper name takes "the" wherever it stands, and not only after a preposition. */
  readonly favoursArticles: boolean;
  /** The words for a name that a world has made up. */
  readonly phraseFor?:
    | ((name: Structure, say: (part: Term) => string) => string | undefined)
    | undefined;
}

export type ActForm = "imperative" | Exclude<VerbForm, "present">;

const COMPARISONS = new Map([
  ["<", "less than"],
  [">", "more than"],
  ["<=", "at most"],
  [">=", "at least"],
  ["=", "the same as"],
  ["==", "the same as"],
  ["\\==", "other than"],
]);

export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 3
    ? items.join(` ${conjunction} `)
    : `${items.slice(0, -1).join(", ")}, ${conjunction} ${items.at(-1)!}`;
}

/** A literal that has a set among its arguments reads as the predicate does without one. */
function singularOf(literal: Structure): Functor {
  const { name, arity } = literal.functor;
  return isPlural(literal) ? functor(name, arity) : literal.functor;
}

export abstract class Utterance {
  /** What each quantified variable is called: the first time, and afterwards. */
  protected readonly mentions = new Map<
    Term,
    { first: string | undefined; readonly later: string }
  >();
  /** The things that it has named. While there is only one, that is "it". */
  protected readonly topics = new Set<Term>();
  protected indefinite = "something";
  protected allowsPronouns = false;
  /** Whether it has put a quantified variable in a formula. */
  protected needsLetters = false;

  constructor(protected readonly voice: Voice) {}

  abstract clause(formula: Term): string;

  name(named: Term, place: "subject" | "object" | "prepositional" = "object"): string {
    const term = textAsAtom(named);
    const { lexicon, print, favoursArticles } = this.voice;
    if (typeof term !== "object")
      return typeof term === "string" ? JSON.stringify(term) : String(term);
    if (isVariable(term) || term.functor.name.startsWith("?")) return this.indefinite;
    if (term === lexicon.self) return place === "subject" ? "I" : "me";
    if (term === USER) return "you";
    if (hasFunctor(term, THAT) || hasFunctor(term, WHETHER))
      return `${term.functor.name} ${this.clause(term.args[0]!)}`;
    if (term.functor === POSSESSION && typeof term.args[1] === "string")
      return `the ${term.args[1]} of ${this.name(term.args[0]!)}`;
    if (isSet(term)) return listed(term.args.map((each) => this.name(each, place)));
    const phrase =
      (isWitness(term) ? lexicon.spellings.get(atom(term.functor.name)) : undefined) ??
      this.declaredName(term) ??
      this.voice.phraseFor?.(term, (part) => this.name(part, "prepositional"));
    if (phrase) return phrase;
    if (term.args.length > 0 || isList(term)) return amountInWords(term) ?? print(term);
    this.topics.add(term);
    const mention = this.mentions.get(term);
    const said = mention
      ? (mention.first ?? mention.later)
      : isBound(term)
        ? term.functor.name.toUpperCase()
        : lexicon.spellings.get(term);
    if (mention) mention.first = undefined;
    if (said) return said;
    const { name } = term.functor;
    const printed = print(term);
    if (name.length === 1 || isProperName(name)) {
      const capitalised = name[0]!.toUpperCase() + name.slice(1);
      // With a capital, a text would be another text.
      return isText(named) && capitalised !== name ? JSON.stringify(name) : capitalised;
    }
    if (isText(named) && /^\p{Lu}\p{Ll}+$/u.test(name)) return name;
    if (/\p{Lu}\p{Ll}/u.test(printed) || /[^\p{L}\p{N}_-]/u.test(name)) return printed;
    const isCommon =
      (favoursArticles || place === "prepositional") &&
      /^\p{L}+$/u.test(name) &&
      name !== "home" &&
      !isQuality(term);
    return isCommon ? `the ${name}` : name;
  }

  /** With `must` for a precondition. */
  literal(literal: Structure, must = false): string {
    const atomic = atomOf(literal);
    const last = atomic.args.at(-1)!;
    const counted = atomic.functor === THERE_ARE ? amountInWords(last) : undefined;
    if (counted)
      return `there ${counted.startsWith("1 ") ? "is" : "are"}${isNegative(literal) ? " not" : ""} ${counted}`;
    if (!this.voice.lexicon.phrasingOf("predicate", atomic)?.isTimed)
      return this.predication(literal, must);
    const time = isVariable(last) || isBound(last) ? "at some time" : this.name(last);
    return `${this.predication(literal, must)} ${time}`;
  }

  /** A literal, without its time. */
  private predication(literal: Structure, must: boolean): string {
    const { lexicon, print } = this.voice;
    const atomic = atomOf(literal);
    const isDenied = isNegative(literal);
    const reading = lexicon.glossary?.readingFor("predicate", singularOf(atomic));
    if (reading) {
      const personOf = (at: number): "am" | "are" | "is" => this.personOf(atomic.args[at]!);
      return filledClause(reading, this.filler(atomic), { isDenied, must, personOf });
    }
    const weather = atomic.args.length === 0 && WEATHER.exec(atomic.functor.name)?.[1];
    if (weather)
      return `it ${must ? "must" : "is"}${isDenied ? " not" : ""}${must ? " be" : ""} ${weather}`;
    const comparison = atomic.args.length === 2 ? COMPARISONS.get(atomic.functor.name) : undefined;
    const phrasing: Phrasing | undefined = comparison
      ? { style: "be", words: [comparison] }
      : lexicon.phrasingOf("predicate", atomic);
    const [, existent] =
      /^there_(?:is|are)_(?:an?_)?(.+)/.exec(atomic.args.length === 0 ? atomic.functor.name : "") ??
      [];
    if (existent)
      return isDenied
        ? `there is no ${wordsIn(existent).join(" ")}`
        : wordsIn(atomic.functor.name).join(" ");
    if (!phrasing) {
      return `${this.formula(atomic, print)} ${must ? (isDenied ? "must not hold" : "must hold") : isDenied ? "does not hold" : "holds"}`;
    }
    const args = phrasing.isTimed ? atomic.args.slice(0, -1) : atomic.args;
    const [first, ...objects] = (phrasing.isOwn ? [lexicon.self, ...args] : args) as [
      Term,
      ...Term[],
    ];
    const subject = textAsAtom(first);
    const { style, words, isPast } = phrasing;
    const person = this.personOf(subject);
    const not = isDenied ? " not" : "";
    const be = (form: string): string =>
      must ? `must${not} be` : (isPast ? (form === "are" ? "were" : "was") : form) + not;
    if (style === "attribute" && !(phrasing.isParticiple && this.isWord(objects[0]!))) {
      const owned =
        subject === lexicon.self
          ? `my ${words.join(" ")}`
          : `the ${words.join(" ")} of ${this.name(first, "prepositional")}`;
      return `${owned} ${be("is")} ${this.value(objects[0]!)}`;
    }
    const who = this.subject(first);
    if (style === "attribute")
      return `${who} ${be(person)} ${inflected(words[0]!, "participle")} ${this.value(objects[0]!)}`;
    if (style === "kind")
      return `${who} ${be(person)} ${(isSet(subject) ? pluralOf : withArticle)(words.join(" "))}`;
    const [verb, ...rest] = words as [string, ...string[]];
    const finite = isPast || person === "is" ? inflected(verb, isPast ? "past" : "present") : verb;
    const isPerfect = verb === "have" && baseOf(rest[0] ?? "", "participle") !== undefined;
    const head = {
      be: `${be(person)} ${verb}`,
      can: `${isDenied ? "cannot" : "can"} ${verb}`,
      verb: must
        ? `must${not} ${verb}`
        : isDenied
          ? isPerfect
            ? `${finite} not`
            : `${isPast ? "did" : person === "is" ? "does" : "do"} not ${verb}`
          : finite,
      act: verb,
    }[style];
    return [who, head, ...rest, ...this.objects(objects, phrasing)].join(" ");
  }

  act(act: Term, form: ActForm = "imperative"): string {
    const verb = (base: string): string => (form === "imperative" ? base : inflected(base, form));
    if (!isStructure(act)) return `${verb("do")} ${this.name(act)}`;
    const { functor, args } = act;
    if (/^(sn)?sequence$/.test(functor.name) && args.length > 1)
      return `first ${args.map((each) => this.act(each, form)).join(args.length > 2 ? ", then " : " and then ")}`;
    if (functor === ACHIEVE) return `${verb("achieve")} that ${this.clause(args[0]!)}`;
    if (this.describe(act)) return this.act(args[2]!, form);
    const reading = this.voice.lexicon.glossary?.readingFor("act", functor);
    if (reading) return filledPhrase(reading, this.filler(act), verb);
    const phrasing = this.voice.lexicon.phrasingOf("act", act);
    if (!phrasing) return `${verb("do")} ${this.formula(act, this.voice.print)}`;
    const [first, ...rest] = phrasing.words as [string, ...string[]];
    return [verb(first), ...rest, ...this.objects(args, phrasing)].join(" ");
  }

  /** "wooden block", if the literals say no more of a thing than its kind and its qualities. */
  protected nominal(
    thing: Term,
    literals: readonly Term[],
  ): { words: string; noun: string } | undefined {
    const parts = literals.map((each) => {
      const phrasing =
        isStructure(each) && each.args[0] === thing
          ? this.voice.lexicon.phrasingOf("predicate", each)
          : undefined;
      if (!phrasing || phrasing.isOwn || phrasing.words.length > 1) return undefined;
      const [word] = phrasing.words as [string];
      const [, value, extra] = (each as Structure).args;
      if (phrasing.isParticiple && isStructure(value) && isQuality(value) && extra === undefined)
        return { isNoun: false, text: `${value.functor.name} ${inflected(word, "participle")}` };
      const isSimple =
        value === undefined && /kind|be/.test(phrasing.style) && !PREPOSITIONS.has(word);
      return isSimple ? { isNoun: phrasing.style === "kind", text: word } : undefined;
    });
    const [noun, other] = parts.filter((each) => each?.isNoun);
    if (!noun || other || parts.includes(undefined)) return undefined;
    return {
      noun: noun.text,
      words: [...parts.filter((each) => each !== noun), noun].map((each) => each!.text).join(" "),
    };
  }

  private personOf(named: Term): "am" | "are" | "is" {
    const subject = textAsAtom(named);
    return subject === this.voice.lexicon.self
      ? "am"
      : subject === USER || isSet(subject) || isSeveral(subject)
        ? "are"
        : "is";
  }

  /** A term that is an argument, by its reading as a thing or as an act. */
  private declaredName(term: Structure): string | undefined {
    const { glossary } = this.voice.lexicon;
    const reading = glossary?.readingFor("thing", term.functor);
    if (reading) return filledPhrase(reading, this.filler(term));
    return term.args.length > 0 && glossary?.readingFor("act", term.functor)
      ? this.act(term, "gerund")
      : undefined;
  }

  private filler({ args }: Structure): Filler {
    return (at, place) => {
      const term = args[at]!;
      if (place === "clause")
        return isStructure(term) ? this.clause(term) : `${this.name(term)} is so`;
      if (place === "subject") return this.subject(term);
      if (isList(term)) {
        const { items, tail } = splitList(term);
        const said = [...items.map((each) => this.name(each)), ...(isList(tail) ? [] : ["more"])];
        return said.length > 0 ? listed(said) : "nothing";
      }
      return place === "bare" ? this.value(term) : this.name(term, place);
    };
  }

  private subject(named: Term): string {
    const term = textAsAtom(named);
    const isPerson = isStructure(term) && isProperName(term.functor.name);
    const isOnlyTopic =
      this.topics.size === 1 && this.topics.has(term) && !this.mentions.has(term) && !isBound(term);
    return isOnlyTopic && !isPerson && this.allowsPronouns ? "it" : this.name(named, "subject");
  }

  private value(term: Term): string {
    return this.isWord(term) ? (term as Structure).functor.name : this.name(term);
  }

  /** Whether a value can stand bare, as "red" does. */
  private isWord(value: Term): boolean {
    const term = textAsAtom(value);
    const { lexicon } = this.voice;
    return (
      isStructure(term) &&
      term === term.functor.atom &&
      !isBound(term) &&
      /^\p{L}{2,}$/u.test(term.functor.name) &&
      (isQuality(term) ||
        (!lexicon.spellings.has(term) &&
          !isProperName(term.functor.name) &&
          term !== lexicon.self &&
          term !== USER))
    );
  }

  private objects(terms: readonly Term[], { words, markers }: Phrasing): string[] {
    return terms.flatMap((each, at) => {
      const marker = markers?.[at] ?? "";
      const isAfterPreposition = marker !== "" || (at === 0 && PREPOSITIONS.has(words.at(-1)!));
      return [marker, this.name(each, isAfterPreposition ? "prepositional" : "object")].filter(
        Boolean,
      );
    });
  }

  /** In a formula, a quantified variable has its letter. */
  private formula(term: Structure, print: Voice["print"]): string {
    for (const each of term.args) this.topics.add(each);
    if (!term.args.some((each) => this.mentions.has(each))) return print(term);
    this.needsLetters = true;
    return `${term.functor.name}(${term.args.map((each) => this.mentions.get(each)?.later ?? print(each)).join(",")})`;
  }

  /** Names the object of a `withsome` or a `withall` by its description, where that is simple. */
  private describe(act: Structure): boolean {
    const [thing, other] = boundBy(act);
    if (thing === undefined || other !== undefined || act.args.length !== 3) return false;
    const description = act.args[1]!;
    const literals =
      isStructure(description) && description.functor.name === "andor"
        ? membersOf(description.args[2])
        : elementsOf(description);
    const nominal = this.nominal(thing, literals);
    if (!nominal) return false;
    const first =
      act.functor.name === "withall" ? `every ${nominal.words}` : withArticle(nominal.words);
    this.mentions.set(thing, { first, later: `the ${nominal.noun}` });
    return true;
  }
}
