/*
 * What the parts of a sentence mean. The grammar is recursive: a clause has noun phrases, which may have
 * clauses. The categories by which it comes back on itself are named here, and defined in `grammar.ts`.
 */
import type { Span } from "../../kernel/source.js";
import type { Comparator } from "../../logic/amounts.js";
import type { Term } from "../../logic/term.js";
import type { Discourse } from "./discourse.js";
import type { Meaning } from "./meaning.js";
import { declared, type Rule } from "./parsing.js";

export type GrammaticalNumber = "singular" | "plural";

/** A verb phrase: what is said of a subject. */
export interface Predicate {
  /** Whether it says where something is, which is seldom so of a whole kind. */
  readonly isLocation?: boolean;
  /** Whether it is a state that comes and goes, such as being broken, which is as seldom so of a whole kind. */
  readonly isPassing?: boolean;
  /** Whether it tells what has happened or is going on, which is so of some of a kind. */
  readonly isEpisodic?: boolean;
  /** What its denial comes to, where that is a comparison the other way. */
  readonly opposite?: Predicate | undefined;
  readonly of: (discourse: Discourse, subject: Term) => Term;
}

/** A noun phrase. `bind` gives the formula that `say` makes of whatever it refers to. */
export interface Thing {
  readonly number: GrammaticalNumber;
  /** Whether it is "a ...", which as a sentence's subject may mean any or some. */
  readonly isIndefinite?: boolean;
  /** Whether it says that it means any. */
  readonly isAny?: boolean;
  /** Whether words after its noun narrow it down, as in "customers who complained". */
  readonly isRestricted?: boolean;
  /** Whether it is a number of things, or a measure. */
  readonly isAmount?: boolean;
  /** Whether it is "no ...", "nobody" or "nothing". */
  readonly isNegative?: boolean;
  /** For "a ..." or a bare plural: its noun and modifiers. */
  readonly nominal?: Nominal | undefined;
  /** For a pronoun: itself as an object, which never stands for its clause's subject. */
  readonly apartFrom?: (subject: Term) => Thing;
  /** For a bare number: the thing that has it for a label, as "room 12" has 12. */
  readonly labelled?: (discourse: Discourse) => Term | undefined;
  /** For "more than 3": "at most 3". */
  readonly opposite?: () => Thing;
  /** For "exactly two blocks": what is stated with it as a sentence's subject. */
  readonly counts?: Thing["bind"];
  readonly bind: (discourse: Discourse, say: (referent: Term) => Term) => Term;
}

/** A noun with its modifiers. */
export interface Nominal {
  readonly noun: string;
  /** The words before the noun. */
  readonly adjectives: readonly string[];
  readonly isPlain: boolean;
  /** Whether it is "someone", or the like. */
  readonly isPerson?: boolean;
  /** What follows the noun, and the nominal without that. */
  readonly restricted?:
    | { readonly head: Nominal; readonly by: Predicate; readonly text: string }
    | undefined;
  /** What a number of these is a number of, where the words above do not say. */
  readonly unit?: string;
  /** For "a brother called Josh": Josh. */
  readonly name?: Thing;
  conditions(discourse: Discourse, referent: Term): Term[];
}

export interface Quantity {
  readonly span: Span;
  /** Undefined if no word says how the number is meant. */
  readonly comparator: Comparator | undefined;
  readonly count: number;
  readonly unit: string | undefined;
  /** What it counts, unless it measures. */
  readonly nominal: Nominal | undefined;
}

export type Sentence = (discourse: Discourse) => Meaning;
export type Clause = (discourse: Discourse) => Term;

/** The clause after "that" or "whether". */
export const THAT_CLAUSE: Rule<Clause> = declared();
/** A rule, such as "if ... then ...", inside another sentence. */
export const INNER_RULE: Rule<Clause> = declared();
/** The verb phrase after "that", "which" or "who". */
export const RELATIVE: Readonly<Record<GrammaticalNumber, Rule<Predicate>>> = {
  singular: declared(),
  plural: declared(),
};
/** What can follow a noun without "that is": "on the table", "over 12", "placed by Ann", "that Ann owns". */
export const POSTMODIFIER: Rule<Predicate> = declared();
/** A noun phrase inside another, which is no list. */
export const OBJECT: Rule<Thing> = declared();
