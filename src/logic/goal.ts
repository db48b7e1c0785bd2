/*
 * What a query asks, and what it asks it of. Every front end compiles its conditions to a `Goal`;
 * the query engine solves it against a `View`.
 */
import type { Bindings } from "./bindings.js";
import { andor, NONDERIVABLE } from "./formula.js";
import { type Annotations, Structure, type Term } from "./term.js";

/** A conjunction, solved from left to right. The empty one holds. */
export type Goal = readonly Conjunct[];

export type Conjunct =
  | { readonly kind: "match"; readonly literal: Structure }
  | { readonly kind: "any"; readonly alternatives: readonly Goal[] }
  /** Negation as failure. It binds nothing. Its goal has the base of what holds it, unless one is given. */
  | { readonly kind: "not"; readonly goal: Goal; readonly base?: number }
  | Test
  /** The pattern unifies with each option in turn. */
  | { readonly kind: "among"; readonly pattern: Term; readonly options: Options };

/** It may bind variables, or return a goal, of base 0, to be solved in the test's place. */
export type Holds = (scope: Scope) => boolean | Goal;

/**
 * What a planner may take a test for. A `pure` one reads only its variables, and changes nothing else. A `difference` is
 * that its form's two arguments are not the same, and a `literal` is that its form holds, once its arithmetic is worked out.
 */
export type TestKind = "pure" | "difference" | "literal";

interface TestOrigin {
  /** Undefined if the test can only be run. */
  kindOf?(form: Term): TestKind | undefined;
}

/** What a test was linked by, and can be again when a snapshot is restored. */
export interface TestLinker extends TestOrigin {
  linkTest(form: Term): Holds;
}

/** A test that a query makes for itself as it runs. Its state is in its fields, so that it can be saved. */
export interface BuiltIn extends TestOrigin {
  holds(scope: Scope): boolean | Goal;
}

/** A condition that code decides. */
export class Test {
  readonly kind = "test";

  constructor(
    readonly holds: Holds,
    /** The condition as a program wrote it, by which explanations name it. */
    readonly form: Term | undefined,
    readonly origin: TestLinker | BuiltIn | undefined,
  ) {}
}

/** An array of terms, or something that makes each when asked. */
export interface Options {
  readonly length: number;
  at(index: number): Term | undefined;
  /** Set if they were chosen for one pattern, and all match it. */
  readonly isExact?: boolean;
  /** Unifies a pattern with one of them, without making that. */
  unify?(pattern: Term, base: number, index: number, bindings: Bindings): boolean;
}

/** What a built-in sees of the query that calls it. */
export interface Scope {
  readonly bindings: Bindings;
  readonly base: number;
  readonly view: View;
  /** Whether the query can stop to find something out. */
  readonly mayPause?: boolean;
}

/** Something to be worked out in a scope. */
export type Expression<Value = Term> = (scope: Scope) => Value;

/** A fact, or with a body a rule that is evaluated on demand and stores nothing. */
export interface Clause {
  /** Without annotations. */
  readonly literal: Structure;
  readonly annotations: Annotations | undefined;
  readonly variableCount: number;
  readonly body: Goal | undefined;
  /** False once it has been removed; a list handed out earlier may still hold it. */
  readonly believed: boolean;
}

/** Where rules give beliefs on demand, a query has them do so before it reads. */
export interface Deducer {
  /** Draws every conclusion that could match. Returns false after a slice of that work, and is then called again. */
  deduce(pattern: Structure, bindings: Bindings, base: number): boolean;
  /** Whether a limit may have kept some of those from being drawn. */
  isCutOff(pattern: Structure): boolean;
  /** All that could match, if that is better read in this way than as clauses. */
  answers(pattern: Structure, bindings: Bindings, base: number): Options | undefined;
}

/** A state that can be queried: a belief store, or a projected state laid over one. */
export interface View {
  /**
   * The clauses that may match, to be tried from last to first. Later changes to the view only
   * append to the list, so a position in it is a snapshot.
   */
  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Clause[];
  readonly deducer?: Deducer | undefined;
  /** How many facts have the pattern's constant at `position`, if that is known without reading them. */
  countWith?(pattern: Structure, position: number): number | undefined;
  /** Whether this ground literal is stored. */
  has(literal: Structure): boolean;
  /** Everything that is stored. */
  literals(): Structure[];
}

export function match(literal: Structure): Conjunct {
  return { kind: "match", literal };
}

/** Without a linker, a query that is stopped within reach of the test can be saved only if `holds` is a declared constant. */
export function test(holds: Holds, form?: Term, linker?: TestLinker): Test {
  return new Test(holds, form, linker);
}

export function builtIn(origin: BuiltIn): Test {
  return new Test((scope) => origin.holds(scope), undefined, origin);
}

export const FAIL = test(() => false);

export function among(pattern: Term, options: Options): Goal {
  return [{ kind: "among", pattern, options }];
}

/** A conjunct as a formula; undefined for one that no program wrote. */
export function conditionOf(conjunct: Conjunct): Term | undefined {
  if (conjunct.kind === "match") return conjunct.literal;
  if (conjunct.kind === "test") return conjunct.form;
  if (conjunct.kind === "among") return undefined;
  const parts = (conjunct.kind === "not" ? [conjunct.goal] : conjunct.alternatives).map(
    conditionsOf,
  );
  if (parts.some(({ length }) => length === 0)) return undefined;
  const formulas = parts.map((each) => andor(each.length, each.length, each));
  return conjunct.kind === "not"
    ? new Structure(NONDERIVABLE, formulas)
    : andor(1, formulas.length, formulas);
}

export function conditionsOf(goal: Goal): Term[] {
  return goal.flatMap((each) => conditionOf(each) ?? []);
}
