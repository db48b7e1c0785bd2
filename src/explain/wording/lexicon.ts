import type { Agent } from "../../agent/agent.js";
import { isRival, type Reading, readingsOf } from "../../agent/readings.js";
import type { Belief } from "../../beliefs/belief.js";
import type { BeliefWatcher } from "../../beliefs/store.js";
import type { PlanLibrary } from "../../intentions/configuration.js";
import { CONTROL_ACTS } from "../../intentions/control-acts.js";
import { isComparison } from "../../logic/amounts.js";
import { isAtomic, isBound, isInternal } from "../../logic/formula.js";
import { conditionsOf } from "../../logic/goal.js";
import { isList } from "../../logic/list.js";
import { TermMap } from "../../logic/term-map.js";
import {
  atom,
  functor,
  type Functor,
  isStructure,
  isText,
  type Structure,
  type Term,
  textAsAtom,
} from "../../logic/term.js";
import { THAT, WHETHER } from "../../reasoning/introspection.js";
import {
  ACHIEVE,
  ACT_PLAN,
  EFFECT,
  GOAL_PLAN,
  IFDO,
  PRECONDITION,
  WHENDO,
  WHENEVERDO,
} from "../../reasoning/transformers.js";
import { Glossary } from "./glossary.js";
import { memoized } from "./memoized.js";
import { withArticle } from "./morphology.js";
import { guessActPhrasing, guessPhrasing, isQuality, type Phrasing } from "./phrasing.js";

export const USER = atom("user");

/** An owner and a noun, for a thing that a plan speaks of and the agent has no name for: "Ann's card". */
export const POSSESSION = functor("possession", 2);

export type Role = "predicate" | "act";

/** What the arguments of each transformer are. */
const PARTS = new Map<Functor, readonly Role[]>([
  [PRECONDITION, ["act", "predicate"]],
  [EFFECT, ["act", "predicate"]],
  [ACT_PLAN, ["act", "act"]],
  ...[GOAL_PLAN, IFDO, WHENDO, WHENEVERDO].map((each) => [each, ["predicate", "act"]] as const),
  ...[ACHIEVE, THAT, WHETHER].map((each) => [each, ["predicate"]] as const),
]);

export interface Entry {
  readonly functor: Functor;
  phrasing: Phrasing | undefined;
  /** Whether English gave it its phrasing. */
  isTaught: boolean;
}

export type Coinage = readonly [Role, Functor, Phrasing];

/** The agent's lexicon. From when it is first asked for, it takes in the words of the agent's beliefs and plans. */
export function lexiconOf(agent: Agent): Lexicon {
  let lexicon = agent.attachment("lexicon") as Lexicon | undefined;
  if (!lexicon) {
    lexicon = new Lexicon(agent.situation?.outlook.self ?? atom(agent.name));
    agent.attachments.set("lexicon", lexicon);
    for (const belief of agent.beliefs.allStored()) lexicon.added(belief);
    agent.beliefs.watch(lexicon);
  }
  return lexicon.catchUp(agent);
}

/** Names match whatever marks their words apart, so `pickup`, `pick_up` and `pick-up` are one. */
export const keyOf = memoized((name): string => name.toLowerCase().replace(/[-_+\s]/g, ""));

/** Whether inference made it up, to stand for the thing that "there is some ..." speaks of. */
export function isWitness(term: Term): term is Structure & { readonly witness: true } {
  return isStructure(term) && /^some-.*-\d+$/.test(term.functor.name);
}

const MOST_ASKED_NAMES = 1000;

/** The words that one agent has: its predicates, its acts and its names for things. */
export class Lexicon implements BeliefWatcher {
  /** How each name was first written, with any article. */
  readonly spellings = new Map<Term, string>();
  /** The sentences that rules were told in. */
  readonly sentences = new TermMap<string>();
  readonly individuals = new Map<string, Structure>();
  private readonly lateNames: Structure[] = [];
  /** By a value such as `red`: the attribute that has it. */
  readonly attributes = new Map<string, Functor>();
  private readonly entries: Record<Role, Map<string, Entry[]>> = {
    predicate: new Map(),
    act: new Map(),
  };
  private plans: PlanLibrary | undefined = undefined;
  private factsVersion = -1;
  /** The readings that the agent's program gives, and those that it was told in English, which outrank them. */
  private programReadings?: readonly Reading[];
  private toldReadings?: readonly Reading[];
  private lazyGlossary: Glossary | undefined = undefined;

  constructor(public self: Term) {}

  /** Undefined if the agent has no readings. */
  get glossary(): Glossary | undefined {
    const { programReadings, toldReadings } = this;
    if (!programReadings && !toldReadings) return undefined;
    return (this.lazyGlossary ??= new Glossary(
      [...(programReadings ?? []), ...(toldReadings ?? [])],
      keyOf,
    ));
  }

  declare(reading: Reading): void {
    this.toldReadings = [
      ...(this.toldReadings ?? []).filter((each) => !isRival(each, reading)),
      reading,
    ];
    this.lazyGlossary = undefined;
  }

  /** The first spelling stands. Of the names that were only asked about, it keeps the latest. */
  spell(named: Structure, spelling: string): void {
    const name = textAsAtom(named);
    if (this.spellings.has(name)) return;
    this.spellings.set(name, spelling);
    if (this.lateNames.push(name) <= MOST_ASKED_NAMES) return;
    const oldest = this.lateNames.shift()!;
    if (!this.individuals.has(keyOf(oldest.functor.name))) this.spellings.delete(oldest);
  }

  copy(): Lexicon {
    const copy = new Lexicon(this.self);
    const { programReadings, toldReadings, lazyGlossary } = this;
    Object.assign(copy, { programReadings, toldReadings, lazyGlossary });
    for (const [key, name] of this.individuals) copy.individuals.set(key, name);
    for (const [key, attribute] of this.attributes) copy.attributes.set(key, attribute);
    for (const role of ["predicate", "act"] as const)
      for (const [key, entries] of this.entries[role])
        copy.entries[role].set(
          key,
          entries.map((each) => ({ ...each })),
        );
    return copy;
  }

  /** A lexicon that also has some new words, and shares the rest with this one. */
  with(coined: readonly Coinage[]): Lexicon {
    const phrasingOf: Lexicon["phrasingOf"] = (role, term) =>
      coined.find(([own, functor]) => own === role && functor === term.functor)?.[2] ??
      this.phrasingOf(role, term);
    return Object.assign(Object.create(this) as Lexicon, { phrasingOf });
  }

  added({ literal, body }: Belief): void {
    if (isInternal(literal)) return;
    for (const each of [literal, ...conditionsOf(body ?? [])]) this.meet(each, "predicate");
  }

  removed(): void {}

  catchUp(agent: Agent): this {
    const { executive, situation } = agent;
    const readings = readingsOf(agent);
    if (this.programReadings ? readings !== this.programReadings : readings.length > 0)
      [this.programReadings, this.lazyGlossary] = [readings, undefined];
    for (const { kind, trigger, context } of executive.plans === this.plans
      ? []
      : executive.plans.plans) {
      this.meet(trigger, kind.endsWith("!") ? "act" : "predicate");
      for (const each of conditionsOf(context)) this.meet(each, "predicate");
    }
    this.plans = executive.plans;
    for (const { consequent } of (situation ? agent.worldRules.rules : agent.maintenance.rules)
      ?.rules ?? [])
      this.meet(consequent, "predicate");
    if (!situation) return this;
    this.self = situation.outlook.self;
    for (const { form, condition } of situation.operators()) {
      this.meet(form, "act");
      for (const each of conditionsOf(condition)) this.meet(each, "predicate");
    }
    for (const literal of situation.outcomes()) this.meet(literal, "predicate");
    // A word for what is true is a word of its world, whether or not the agent knows of it.
    const { facts } = situation.scene();
    for (const literal of facts.version === this.factsVersion ? [] : facts.literals())
      this.meet(literal, "predicate");
    this.factsVersion = facts.version;
    for (const { functor } of situation.kinds())
      this.teach("predicate", functor, { style: "kind", words: [functor.name] });
    return this;
  }

  /** The entries that have this name, whatever their arity, and then the readings whose phrases would. */
  named(role: Role, name: string): readonly Entry[] {
    const key = keyOf(name);
    const own = this.entries[role].get(key) ?? [];
    const aliases = this.glossary?.aliases(role, key);
    return aliases ? [...own, ...aliases] : own;
  }

  /** It grows with each new word. */
  get size(): number {
    const { individuals, attributes, entries } = this;
    return (
      (this.glossary?.readings.length ?? 0) +
      individuals.size +
      attributes.size +
      entries.predicate.size +
      entries.act.size
    );
  }

  /** Whether any name that did not come from English has several words. */
  hasPhrases(role: Role): boolean {
    for (const entries of this.entries[role].values())
      for (const { functor, isTaught } of entries)
        if (!isTaught && /[-_?+\s]/.test(functor.name)) return true;
    return false;
  }

  all(role: Role): Entry[] {
    return [...this.entries[role].values()].flat();
  }

  phrasingOf(role: Role, term: Structure): Phrasing | undefined {
    const { glossary } = this;
    const reading = glossary?.readingFor(role, term.functor);
    if (reading) return glossary!.phrasingOf(reading);
    const entry = this.entries[role]
      .get(keyOf(term.functor.name))
      ?.find(({ functor }) => functor === term.functor);
    return entry?.isTaught
      ? entry.phrasing
      : (role === "act" ? guessActPhrasing : guessPhrasing)(term);
  }

  /** Gives a predicate or an act its phrasing, unless it has been taught one already. */
  teach(role: Role, functor: Functor, phrasing: Phrasing): void {
    const entry = this.entryFor(role, functor);
    if (!entry.isTaught) Object.assign(entry, { phrasing, isTaught: true });
  }

  meet(term: Term, role: Role): void {
    if (!isStructure(term) || isBound(term) || isList(term) || isComparison(term)) return;
    const { functor, args } = term;
    const parts = PARTS.get(functor);
    const isControl = role === "act" && CONTROL_ACTS.has(functor.name);
    if (parts || isControl || !isAtomic(term))
      return args.forEach((each, at) =>
        this.meet(
          each,
          parts?.[at] ?? (/^with/.test(functor.name) && at === 1 ? "predicate" : role),
        ),
      );
    // An entry stands for the name's own words, which a reading does not take away.
    this.entryFor(role, functor).phrasing ??= (role === "act" ? guessActPhrasing : guessPhrasing)(
      term,
    );
    if (
      role === "predicate" &&
      args.length === 2 &&
      isStructure(args[1]) &&
      isQuality(args[1]) &&
      this.phrasingOf(role, term)?.style === "attribute"
    )
      this.attributes.set(args[1].functor.name, functor);
    if (role === "predicate" && args.length === 1 && isWitness(args[0]!))
      this.meetWitness(args[0], term);
    for (const each of args) this.meetArgument(each);
  }

  /** What an existential brought in is called by its first kind, in its fullest form. */
  private meetWitness({ functor }: Structure, fact: Structure): void {
    const phrasing = this.phrasingOf("predicate", fact);
    if (phrasing?.style !== "kind") return;
    const [name, spelling] = [atom(functor.name), withArticle(phrasing.words.join(" "))];
    const noun = this.spellings.get(name)?.replace(/^an? /, "");
    if (noun === undefined || spelling.endsWith(` ${noun}`)) this.spellings.set(name, spelling);
  }

  private meetArgument(term: Term): void {
    if (!isStructure(term) || isBound(term) || isList(term)) return;
    if (PARTS.has(term.functor)) this.meet(term, "predicate");
    else if (term.args.length > 0) term.args.forEach((each) => this.meetArgument(each));
    else this.meetIndividual(term);
  }

  /**
   * A text is kept as a text, since it matches more than its atom does. It does not displace another
   * name that a sentence has used, or what was said of that name could no longer be asked about.
   */
  private meetIndividual(term: Structure): void {
    const { name, atom: plain } = term.functor;
    const key = keyOf(name);
    const known = this.individuals.get(key);
    if (known?.functor === term.functor) {
      if (isText(term)) this.individuals.set(key, term);
    } else if (!isText(term)) this.individuals.set(key, plain!);
    else if (!known || !this.spellings.has(textAsAtom(known))) this.individuals.set(key, term);
  }

  private entryFor(role: Role, functor: Functor): Entry {
    const known = this.entries[role].get(keyOf(functor.name)) ?? [];
    let entry = known.find((each) => each.functor === functor);
    if (!entry)
      this.entries[role].set(keyOf(functor.name), [
        ...known,
        (entry = { functor, phrasing: undefined, isTaught: false }),
      ]);
    return entry;
  }
}
