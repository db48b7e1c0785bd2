/* What a whole sentence asks of the agent, and what it leaves for the next. */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import type { Comparator } from "../../logic/amounts.js";
import type { Structure, Term } from "../../logic/term.js";

/** Variables, with the conditions on them. */
export class Box {
  readonly variables: Term[] = [];
  readonly conditions: Term[] = [];
  /** Conditions of which any one will do. */
  alternatives: readonly Term[] = [];
}

/** A kind that a question speaks of in general, and the group that stands for any of its members. */
export interface Generic {
  readonly variable: Term;
  readonly conditions: readonly Term[];
  readonly group: Term;
}

/** What a question asks for. */
export interface Wanted {
  readonly term: Term;
  /** Such as "what" or "how many". */
  readonly word: string;
  /** For a count: each unit that an amount of these things could have, and the conditions that it stands for. */
  readonly units?:
    | readonly { readonly name: string; readonly conditions: readonly Term[] }[]
    | undefined;
  /** For a question whether there are so many. */
  readonly limit?: { readonly comparator: Comparator; readonly count: number } | undefined;
}

export interface ActQuestion {
  readonly kind: "act-question";
  readonly asks:
    | "plans"
    | "preconditions"
    | "effects"
    | "ability"
    | "permission"
    | "whether done"
    | "what was done"
    | "what is forbidden";
  /** Undefined for "What did you do?". Whatever it only describes is a quantified variable. */
  readonly act: Structure | undefined;
  readonly mentioned: Mentioned | undefined;
  /** What the described things must be. */
  readonly conditions: readonly Term[];
  /** Those of them that "every" speaks of. */
  readonly universal?: readonly Term[];
}

/** Its variables are quantified ones, such as `x`. */
export interface Forbidding {
  readonly kind: "prohibition";
  readonly acts: readonly Structure[];
  /** What the sentence says of the acts' objects. */
  readonly descriptions: readonly Term[];
  /** Whether it forbids the act for whatever is not so described, as "only" does. */
  readonly isExclusive: boolean;
  readonly conditions: readonly Term[];
  /** Whether it forbids only a repeat. */
  readonly isOnce: boolean;
}

/** Its variables are quantified ones, such as `x`. */
export interface Question {
  readonly kind: "question";
  readonly variables: readonly Term[];
  /** What the things that it describes must be. */
  readonly conditions: readonly Term[];
  readonly formula: Term;
  readonly wanted: Wanted | undefined;
  /** For "Is every block clear?". */
  readonly universal: Box;
  /** What the same clause would state. It is so if that is believed. */
  readonly generality?: readonly Term[] | undefined;
  /** What its denial would state. */
  readonly contrary?: readonly Term[] | undefined;
  readonly kinds?: readonly Generic[] | undefined;
  /** Whether it asks if the formula has ever held. */
  readonly isPast?: boolean | undefined;
}

/** An act as the sentence names it, which may leave arguments out. If that was by a reading, `whole` has each in its place. */
export interface Mentioned {
  readonly phrasing: Phrasing;
  readonly args: readonly Term[];
  readonly whole?: Structure;
}

export type Meaning =
  | { readonly kind: "statement"; readonly formulas: readonly Term[] }
  | Question
  | Forbidding
  | ActQuestion
  | { readonly kind: "request"; readonly act: Term; readonly mentioned: Mentioned | undefined }
  | { readonly kind: "why-believe"; readonly question: Question }
  | {
      readonly kind: "why-did" | "why-not" | "stop";
      readonly act: Structure;
      readonly mentioned: Mentioned | undefined;
      /** The objects that it describes, as "a red block" and "every red block" do. */
      readonly described: { readonly local: Box; readonly universal: Box };
    }
  | { readonly kind: "why" | "more" | "doing" | "wanting" | "waiting" };

/** What the sentences so far have spoken of. */
export interface Context {
  /** What the last sentence was about, if that was one thing. */
  readonly topic: Term | undefined;
  /** The people whom each of the last few sentences named, the latest first. */
  readonly people?: readonly (readonly Term[])[] | undefined;
  readonly previous?: Previous | undefined;
}

/** The last sentence, other than a "Why?". */
interface Previous {
  readonly meaning: Meaning;
  /** The things that it named, in order. */
  readonly things: readonly Term[];
  /** The last that it joined with "and". */
  readonly several: readonly Term[] | undefined;
  /** The last thing that it spoke of as "a ...". */
  readonly described: Description | undefined;
  readonly counted: Counted | undefined;
  /** The last request, however long ago. */
  readonly request: Meaning | undefined;
}

export interface Description {
  readonly noun: string;
  readonly variable: Term;
  readonly conditions: readonly Term[];
}

/** The unit of the last amount that a sentence has given, and the verb that it went with. */
export interface Counted {
  readonly verb: string;
  readonly unit: Term;
}
