/* From phrases to one agent's own predicates, acts and individuals. It learns nothing until `commit`. */
import type { Reading } from "../../agent/readings.js";
import type { Alias } from "../../explain/wording/glossary.js";
import {
  type Coinage,
  type Entry,
  keyOf,
  type Lexicon,
  type Role,
} from "../../explain/wording/lexicon.js";
import { isProperName } from "../../explain/wording/morphology.js";
import { type Phrasing, wordsIn } from "../../explain/wording/phrasing.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { bound } from "../../logic/formula.js";
import { atom, type Functor, Structure, structure, type Term } from "../../logic/term.js";
import type { Context, Mentioned } from "./meaning.js";
import { isKnown, namesFor } from "./phrase-names.js";

/** What a reading may ask of the agent. */
export interface Listener extends Context {
  readonly lexicon: Lexicon;
  /** For a text that is only being checked: the lexicon of which `lexicon` is a copy. */
  readonly hearer?: Lexicon;
  /** The things that meet some conditions on a variable; undefined where nobody is there to ask. */
  identify(variable: Term, conditions: readonly Term[]): readonly Term[] | undefined;
}

const SYNONYMS = new Map([
  ["onto", "on"],
  ["upon", "on"],
  ["into", "in"],
]);

export class Naming {
  /** What "the kettle" takes for granted of a thing that is new. */
  readonly presupposed: Structure[] = [];
  /** What follows if the whole sentence is a list of plain claims, and no part of it is only supposed or one of several choices. */
  readonly entailed: Structure[] = [];
  /** The predicates and acts that the agent does not have. */
  readonly coined: Coinage[] = [];
  latestAct: Mentioned | undefined = undefined;
  private readonly lessons: (() => void)[] = [];
  private readonly spelt: (() => void)[] = [];

  constructor(readonly listener: Listener) {}

  get lexicon(): Lexicon {
    return this.listener.lexicon;
  }

  /** A question teaches no new word, but only how to say those that the agent has. A request teaches its acts. */
  commit(what: "everything" | "spellings" | "acts"): void {
    for (const lesson of what === "everything" ? [...this.lessons, ...this.spelt] : this.spelt)
      lesson();
    for (const [role, name, phrasing] of this.coined)
      if (what === "everything" || (what === "acts" && role === "act"))
        this.lexicon.teach(role, name, phrasing);
  }

  declare(reading: Reading): void {
    this.lessons.push(() => this.lexicon.declare(reading));
  }

  isKind(noun: string): boolean {
    return isKnown(this.lexicon, { style: "kind", words: [noun] }, 1);
  }

  known(name: string): Structure | undefined {
    return this.lexicon.individuals.get(keyOf(name));
  }

  /** Those whose name is a person's forename with more after it, such as `tom_reilly`. */
  forenamed(forename: string): Structure[] {
    if (!isProperName(forename)) return [];
    return [...this.lexicon.individuals.values()].filter(
      (each) =>
        each.functor.name.startsWith(`${forename}_`) &&
        /^\p{Lu}\S* \p{Lu}/u.test(this.lexicon.spellings.get(each) ?? ""),
    );
  }

  /** This name, with a number after it if it is taken. */
  unused(name: string): string {
    let number = 1;
    while (this.known(number === 1 ? name : name + number)) number++;
    return number === 1 ? name : name + number;
  }

  /** Those that are named by this word and a number, such as `pizza3`. */
  numbered(noun: string): Structure[] {
    return [...this.lexicon.individuals]
      .filter(([key]) => key.startsWith(noun) && /^\d+$/.test(key.slice(noun.length)))
      .map(([, each]) => each);
  }

  /** Those that English has called by a noun and this number, as "room 12". */
  labelledWith(number: number): Structure[] {
    const { individuals, spellings } = this.lexicon;
    return [...individuals.values()].filter((each) => spellings.get(each)?.endsWith(` ${number}`));
  }

  individual(name: string, spelling: string | undefined): Structure {
    const { lexicon } = this;
    const term = this.known(name) ?? atom(name);
    this.lessons.push(() => lexicon.individuals.set(keyOf(name), term));
    if (spelling !== undefined) this.spelt.push(() => lexicon.spell(term, spelling));
    return term;
  }

  /** `open` makes a variable for each argument that a question leaves out. */
  literal(phrasing: Phrasing, args: readonly Term[], open?: () => Term): Structure {
    const { lexicon } = this;
    const names = namesFor(phrasing);
    const alias = this.aliasFor("predicate", phrasing, args);
    if (alias)
      return this.declaredLiteral(
        alias.reading,
        args.slice(Number(alias.order[0] === "self")),
        open,
      );
    const entries: Entry[] = [];
    for (const name of names) entries.push(...lexicon.named("predicate", name).filter(isOwn));
    const fitting = (given: readonly Term[]): Entry | undefined =>
      entries.find(
        ({ functor: { arity }, isTaught, phrasing: own }) =>
          arity === given.length && !(isTaught && own && clashes(own, phrasing)),
      );
    const wider = (given: readonly Term[], among = entries): Entry | undefined =>
      open && among.find(({ functor: { arity }, isTaught }) => !isTaught && arity > given.length);
    // An agent that never names itself is the subject of its own beliefs.
    const isImplied =
      args[0] === lexicon.self &&
      !this.known((lexicon.self as Structure).functor.name) &&
      !entries.some(({ isTaught }) => isTaught) &&
      phrasing.words[0] !== "know";
    const longer = (): Entry[] =>
      lexicon
        .all("predicate")
        .filter(({ functor: { name } }) => names.some((each) => name.startsWith(`${each}_to_`)));
    for (const given of isImplied ? [args.slice(1), args] : [args]) {
      const entry = fitting(given) ?? wider(given) ?? (open && wider(given, longer()));
      // "Red is the color of A" is "the color of A is red".
      if (
        entry?.phrasing?.style === "attribute" &&
        phrasing.style === "be" &&
        phrasing.words.at(-1) === "of"
      )
        return build(entry.functor, given.toReversed());
      if (entry)
        return build(entry.functor, [
          ...given,
          ...Array.from({ length: entry.functor.arity - given.length }, open ?? (() => 0)),
        ]);
    }
    const attribute =
      phrasing.style === "be" && args.length === 1
        ? lexicon.attributes.get(phrasing.words.join("_"))
        : undefined;
    if (attribute) return new Structure(attribute, [args[0]!, atom(phrasing.words.join("_"))]);
    const isTaken = entries.some(
      (each) => each.functor.arity === args.length && each.functor.name === names[0],
    );
    return this.coin(
      "predicate",
      names[Number(isTaken && phrasing.style === "verb")]!,
      phrasing,
      args,
    );
  }

  act(phrasing: Phrasing, args: readonly Term[]): Structure {
    const alias = this.aliasFor("act", phrasing, args);
    if (alias) return this.declaredAct(alias.reading, args);
    const [plain, marked] = namesFor(phrasing) as [string, string];
    const entries = [marked, plain]
      .flatMap((name) => this.lexicon.named("act", name))
      .filter((each) => isOwn(each) && each.functor.arity === args.length);
    const entry = entries.find(
      ({ isTaught, phrasing: own }) => !(isTaught && clashes(own!, phrasing)),
    );
    this.latestAct = { phrasing, args };
    if (!entry) return this.coin("act", entries.length > 0 ? marked : plain, phrasing, args);
    this.spelt.push(() => this.lexicon.teach("act", entry.functor, phrasing));
    return build(entry.functor, args);
  }

  /** `given` are the things for a reading's placeholders, in the order in which it has them. */
  declaredLiteral(
    { functor, parts }: Reading,
    given: readonly Term[],
    open?: () => Term,
  ): Structure {
    const places = parts.filter((each) => typeof each === "number");
    if (!open && places.length < functor.arity)
      throw new ProgramError(`these words leave out an argument of ${functor.name}`, {
        fix: `Give them all, as in "${functor.name}(...) holds".`,
      });
    return build(
      functor,
      Array.from({ length: functor.arity }, (_, at) => given[places.indexOf(at)] ?? open!()),
    );
  }

  /** If the reading leaves out arguments, the act has only those that are given, as when an operator is requested. */
  declaredAct(reading: Reading, given: readonly Term[]): Structure {
    const { functor, parts } = reading;
    const places = parts.filter((each) => typeof each === "number");
    const whole = build(
      functor,
      Array.from(
        { length: functor.arity },
        (_, at) => given[places.indexOf(at)] ?? bound(`_${at}`),
      ),
    );
    const args = whole.args.filter((_, at) => places.includes(at));
    const own = this.lexicon.glossary!.aliasOf(reading)?.phrasing;
    const phrasing: Phrasing =
      own && args.every((each, at) => each === given[at])
        ? own
        : { style: "act", words: wordsIn(functor.name), markers: args.map(() => "") };
    this.latestAct = { phrasing, args, whole };
    if (args.length === functor.arity) return whole;
    const term = args.length > 0 ? structure(functor.name, ...args) : atom(functor.name);
    this.spelt.push(() => this.lexicon.teach("act", term.functor, phrasing));
    return term;
  }

  private aliasFor(role: Role, phrasing: Phrasing, args: readonly Term[]): Alias | undefined {
    const { glossary, self } = this.lexicon;
    if (!glossary) return undefined;
    const isVerbal = ({ style }: Phrasing): boolean => style === "verb";
    return namesFor(phrasing)
      .flatMap((name) => glossary.aliases(role, keyOf(name)) ?? [])
      .filter(
        ({ order, phrasing: own }) =>
          order.length === args.length &&
          (order[0] !== "self" || args[0] === self) &&
          (own.style === phrasing.style ||
            (args.length === 1 && !isVerbal(own) && !isVerbal(phrasing))) &&
          !clashes(own, phrasing),
      )
      .toSorted(
        (one, other) => Number(other.order[0] === "self") - Number(one.order[0] === "self"),
      )[0];
  }

  private coin(role: Role, name: string, phrasing: Phrasing, args: readonly Term[]): Structure {
    const term = args.length > 0 ? structure(name, ...args) : atom(name);
    this.coined.push([role, term.functor, phrasing]);
    return term;
  }
}

/** Whether an entry is a predicate's or an act's own, and not a reading's. */
function isOwn(entry: Entry): boolean {
  return !("reading" in entry);
}

function build(head: Functor, args: readonly Term[]): Structure {
  return head.atom ?? new Structure(head, args);
}

/** The one before each object, or "". */
export function prepositionsOf({ markers = [] }: Phrasing): string[] {
  return markers.map((each) => SYNONYMS.get(each) ?? each);
}

/** "Take A to B" is not "take A from B". */
function clashes(one: Phrasing, other: Phrasing): boolean {
  const [own, theirs] = [prepositionsOf(one), prepositionsOf(other)];
  if (one.isPast !== other.isPast || (one.isPast && one.style !== other.style)) return true;
  if (other.style === "verb" && one.style === "kind") return true;
  return own.some(
    (marker, at) => marker !== "" && (theirs[at] ?? "") !== "" && marker !== theirs[at],
  );
}
