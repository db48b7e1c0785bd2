/*
 * The query engine: depth-first resolution on explicit stacks, so depth is no danger and a query
 * can stop between any two steps. It stops when the believed answers to a literal run out and its
 * owner knows an act that would find more (Kumar and Shapiro 1994, section 4).
 */
import { DEFAULT_LIMITS, type Limits, OutOfBudget } from "../kernel/limits.js";
import { mindMemory } from "../kernel/memory.js";
import type { Bindings, Trail } from "../logic/bindings.js";
import {
  among,
  type Clause,
  type Conjunct,
  type Goal,
  type Options,
  type Scope,
  type View,
} from "../logic/goal.js";
import { atomOf } from "../logic/literal.js";
import type { Structure, Term } from "../logic/term.js";
import { bySubset } from "./annotation-subsets.js";
import type { Look } from "./transformers.js";

export type Progress = "solved" | "exhausted" | "paused";

/** How many clauses and options a query tries in one slice of its work. */
const SLICE = 5000;

/** What knows of acts that would find out more. Each query has its own. */
export interface Inquirer {
  /** Whether there could be any for literals of this predicate. */
  concerns(literal: Structure): boolean;
  /** The next look to try. It must offer each at most once, so that one that teaches nothing ends. */
  nextLook(literal: Structure): Look | undefined;
  /** Once there is no look left to try: the error of one that failed, if answers may be missing for that. */
  failedLook(literal: Structure): Error | undefined;
  /** A goal to solve before the literal is read, where the believed answers cannot be trusted without looks. */
  before(literal: Structure, scope: Scope): Goal | undefined;
}

export interface QueryOptions {
  /** Without one, the query never pauses. */
  readonly inquirer?: Inquirer | undefined;
  readonly limits: Limits;
}

/** What is left to do when the current goal is solved. */
interface Continuation {
  readonly goal: Goal;
  readonly position: number;
  readonly base: number;
  readonly parent: Continuation | undefined;
  readonly depth: number;
  /** Set where the goal just solved was negated: the negation's own choice. */
  readonly refutes: Choice | undefined;
}

/** A conjunct with more ways to try, and the state in which to try them. */
interface Choice {
  readonly goal: Goal;
  readonly position: number;
  readonly base: number;
  readonly continuation: Continuation | undefined;
  readonly earlier: Choice | undefined;
  readonly depth: number;
  readonly mark: Trail;
  readonly size: number;
  clauses: readonly Clause[];
  /** How many clauses or alternatives there were; the list of clauses may have grown since. */
  count: number;
  /** How many of those are left. */
  remaining: number;
  /** The clauses read before a pause, which are not answers a second time. */
  seen: Set<Clause> | undefined;
  /** The query's failed look when the choice was made. A negation restores it on ending. */
  readonly failedLook: Error | undefined;
}

/** What a built-in returns when it has done a slice of work, and is to be tried again. */
export const UNFINISHED: Goal = [];

const NO_CLAUSES: readonly Clause[] = [];
const NO_OPTIONS: QueryOptions = { limits: DEFAULT_LIMITS };

export class Query implements Scope {
  base: number;
  /** While paused: what to do before asking for more. */
  look: Look | undefined = undefined;
  private position = 0;
  private continuation: Continuation | undefined = undefined;
  private choice: Choice | undefined = undefined;
  /** A look that failed within the innermost negation, or within the query if there is none. */
  private failedLook: Error | undefined = undefined;
  /** A limit that may have hidden an answer, outside any negation. */
  private cutOff: CutOff | undefined = undefined;
  private hasSolved = false;
  /** Whether it is to go forwards when it is next asked, and not to backtrack. */
  private isGoing = true;
  private sliceEnd = SLICE;
  private steps = 0;
  private readonly startMark: Trail;
  private readonly startSize: number;
  private readonly startBase: number;

  constructor(
    private goal: Goal,
    readonly view: View,
    public bindings: Bindings,
    base = 0,
    private readonly options: QueryOptions = NO_OPTIONS,
  ) {
    this.base = this.startBase = base;
    this.startMark = bindings.mark();
    this.startSize = bindings.size;
  }

  get mayPause(): boolean {
    return this.options.inquirer !== undefined;
  }

  /**
   * Seeks the next solution, which is left in `bindings`. An exhausted query leaves none. After a failed
   * look the query still gives the solutions that it can, but throws where it would say that there are no more.
   */
  next(): Progress {
    for (;;) {
      const progress = this.advance();
      if (progress !== "unfinished") return progress;
    }
  }

  /** The same, but it also returns at the end of each slice. It then goes on from there when it is asked again. */
  advance(): Progress | "unfinished" {
    let going = this.isGoing;
    this.isGoing = false;
    if (this.look) this.reread();
    for (;;) {
      if (this.steps >= this.sliceEnd && !this.look) {
        this.sliceEnd = this.steps + SLICE;
        this.isGoing = going;
        return "unfinished";
      }
      if (!going) {
        if (this.look) return "paused";
        if (!this.choice) break;
        going = this.retry(this.choice);
      } else if (this.position < this.goal.length) {
        going = this.attempt(this.goal[this.position]!);
      } else if (this.continuation) {
        going = this.proceed(this.continuation);
      } else {
        this.hasSolved = true;
        return "solved";
      }
    }
    this.abandon();
    if (this.failedLook) throw this.failedLook;
    if (this.cutOff && !this.hasSolved) throw this.cutOff;
    return "exhausted";
  }

  /** After a solution: passes over those next ones that can be counted without being found, and returns how many. */
  skipCountable(): number {
    const { choice } = this;
    const conjunct = choice?.goal[choice.position];
    if (conjunct?.kind !== "among" || !conjunct.options.isExact || choice!.goal.length > 1)
      return 0;
    for (let rest = choice!.continuation; rest; rest = rest.parent)
      if (rest.refutes || rest.position < rest.goal.length) return 0;
    this.choice = choice!.earlier;
    return choice!.remaining;
  }

  /** Goes on in a copy of its bindings, and leaves those that it was given as they were when it began. */
  detach(): void {
    const given = this.bindings;
    this.bindings = given.copyWithTrail();
    given.undo(this.startMark, this.startSize);
  }

  /** Makes the bindings of its solution, or the lack of one, final. */
  commit(): void {
    this.bindings.commit(this.startSize);
  }

  /** Gives up the query, and takes back its bindings. */
  abandon(): void {
    this.choice = undefined;
    this.look = undefined;
    this.base = this.startBase;
    this.bindings.undo(this.startMark, this.startSize);
  }

  private attempt(conjunct: Conjunct): boolean {
    switch (conjunct.kind) {
      case "test": {
        const outcome = conjunct.holds(this);
        if (outcome === UNFINISHED) {
          this.sliceEnd = this.steps;
          return true;
        }
        if (typeof outcome === "boolean") this.position++;
        else this.call(outcome, 0);
        return outcome !== false;
      }
      case "among":
        this.offer(NO_CLAUSES, conjunct.options.length);
        return false;
      case "match": {
        const first = this.options.inquirer?.before(conjunct.literal, this);
        if (first) {
          this.call([...first, conjunct], this.base);
          return true;
        }
        if (this.view.deducer !== undefined && this.isDeducing(conjunct.literal)) return true;
        const clauses = this.candidates(conjunct.literal, this.base);
        if (clauses.length > 1 || this.options.inquirer?.concerns(conjunct.literal))
          this.offer(clauses, clauses.length);
        else if (clauses.length === 1) return this.apply(conjunct.literal, clauses[0]!);
        return false;
      }
      case "any":
        this.offer(NO_CLAUSES, conjunct.alternatives.length);
        return false;
      case "not":
        this.offer(NO_CLAUSES, 0);
        this.failedLook = undefined;
        this.call(conjunct.goal, conjunct.base ?? this.base, this.choice);
        return true;
    }
  }

  /** Returns true if the slice is over before all conclusions are drawn, or if the literal is to be read from those. */
  private isDeducing(literal: Structure): boolean {
    const { bindings, base } = this;
    const deducer = this.view.deducer!;
    if (!deducer.deduce(literal, bindings, base)) {
      this.sliceEnd = this.steps;
      return true;
    }
    if (deducer.isCutOff(literal)) this.doubtAbsence(literal);
    const answers = this.options.inquirer?.concerns(literal)
      ? undefined
      : deducer.answers(literal, bindings, base);
    if (answers) this.call(among(literal, answers), base);
    return answers !== undefined;
  }

  /**
   * A negation that is under way may still fail, but can no longer hold. Nor can a query that the agent is to act on,
   * which is one that may pause, end with no solution. The solutions that it does find stand.
   */
  private doubtAbsence(literal: Structure): void {
    let rest = this.continuation;
    while (rest && !rest.refutes) rest = rest.parent;
    const { name } = atomOf(literal).functor;
    if (rest) this.failedLook ??= new CutOff(name);
    else if (this.mayPause) this.cutOff ??= new CutOff(name);
  }

  private candidates(literal: Structure, base: number): readonly Clause[] {
    const clauses = this.view.candidates(literal, this.bindings, base);
    return literal.annotations
      ? bySubset(literal.annotations, clauses, this.bindings, base)
      : clauses;
  }

  private offer(clauses: readonly Clause[], count: number): void {
    this.choice = {
      earlier: this.choice,
      depth: (this.choice?.depth ?? 0) + 1,
      goal: this.goal,
      position: this.position,
      base: this.base,
      continuation: this.continuation,
      mark: this.bindings.mark(),
      size: this.bindings.size,
      clauses,
      count,
      remaining: count,
      seen: undefined,
      failedLook: this.failedLook,
    };
  }

  /** Enters `goal`, to go on afterwards with the conjunct after the current one. */
  private call(goal: Goal, goalBase: number, refutes?: Choice): void {
    const position = this.position + 1;
    // A last call needs nothing remembered.
    if (position < this.goal.length || refutes !== undefined || !this.continuation) {
      const { base, continuation: parent } = this;
      const depth = (parent?.depth ?? 0) + 1;
      this.continuation = { goal: this.goal, position, base, parent, refutes, depth };
    }
    const depth = Math.max(
      this.continuation.depth,
      this.choice?.depth ?? 0,
      this.bindings.size / 8,
    );
    if (depth > this.options.limits.queryDepth)
      throw outOfBudget("depth of", this.options.limits.queryDepth);
    this.goal = goal;
    this.position = 0;
    this.base = goalBase;
  }

  private proceed(continuation: Continuation): boolean {
    if (continuation.refutes !== undefined) {
      this.choice = continuation.refutes.earlier;
      this.failedLook = continuation.refutes.failedLook;
      return false;
    }
    this.goal = continuation.goal;
    this.position = continuation.position;
    this.base = continuation.base;
    this.continuation = continuation.parent;
    return true;
  }

  private retry(choice: Choice): boolean {
    this.bindings.undo(choice.mark, choice.size);
    this.goal = choice.goal;
    this.position = choice.position;
    this.base = choice.base;
    this.continuation = choice.continuation;
    const conjunct = choice.goal[choice.position]!;
    if (conjunct.kind === "match") return this.resolve(conjunct.literal, choice);
    if (conjunct.kind === "among") return this.select(conjunct.pattern, conjunct.options, choice);
    if (conjunct.kind === "any" && choice.remaining > 0) {
      const alternative = conjunct.alternatives.at(-choice.remaining)!;
      if (--choice.remaining === 0) this.choice = choice.earlier;
      this.call(alternative, choice.base);
      return true;
    }
    this.choice = choice.earlier;
    if (conjunct.kind !== "not") return false;
    // Only failure comes back to a negation, which then holds unless a look within it has failed.
    if (this.failedLook) throw this.failedLook;
    this.failedLook = choice.failedLook;
    this.position++;
    return true;
  }

  private select(pattern: Term, options: Options, choice: Choice): boolean {
    while (choice.remaining > 0) {
      this.spend();
      const index = choice.count - choice.remaining--;
      if (
        options.unify?.(pattern, choice.base, index, this.bindings) ??
        this.bindings.unify(pattern, choice.base, options.at(index)!, 0)
      ) {
        if (choice.remaining === 0) this.choice = choice.earlier;
        this.position++;
        return true;
      }
      this.bindings.undo(choice.mark, choice.size);
    }
    this.choice = choice.earlier;
    return false;
  }

  private resolve(literal: Structure, choice: Choice): boolean {
    const { bindings } = this;
    const mayPause = this.options.inquirer?.concerns(literal) === true;
    while (choice.remaining > 0) {
      const clause = choice.clauses[--choice.remaining]!;
      if (choice.remaining === 0 && !mayPause) this.choice = choice.earlier;
      if (!choice.seen?.has(clause) && this.apply(literal, clause)) return true;
      bindings.undo(choice.mark, choice.size);
    }
    if (mayPause) {
      const instance = bindings.instance(literal, choice.base);
      this.look = this.options.inquirer.nextLook(instance);
      if (!this.look) this.failedLook ??= this.options.inquirer.failedLook(instance);
    }
    if (!this.look) this.choice = choice.earlier;
    return false;
  }

  /** On failure some bindings may remain; the next choice undoes them. */
  private apply(literal: Structure, clause: Clause): boolean {
    if (!clause.believed) return false;
    this.spend();
    const clauseBase = this.bindings.allocate(clause.variableCount);
    if (!matches(literal, this.base, clause, clauseBase, this.bindings)) return false;
    if (clause.body) this.call(clause.body, clauseBase);
    else this.position++;
    return true;
  }

  /** After a pause, reads the paused literal again. Older choices keep their snapshots. */
  private reread(): void {
    const choice = this.choice!;
    const { literal } = choice.goal[choice.position] as Conjunct & { kind: "match" };
    choice.seen ??= new Set();
    for (const clause of choice.clauses.slice(0, choice.count)) choice.seen.add(clause);
    this.bindings.undo(choice.mark, choice.size);
    while (this.view.deducer?.deduce(literal, this.bindings, choice.base) === false);
    choice.clauses = this.candidates(literal, choice.base);
    choice.remaining = choice.count = choice.clauses.length;
    this.look = undefined;
  }

  private spend(): void {
    const { querySteps } = this.options.limits;
    if (++this.steps > querySteps) throw outOfBudget("number of steps in", querySteps);
    if ((this.steps & 0xfff) === 0) mindMemory(0x1000);
  }
}

/** A condition could not be decided, since a limit kept some conclusions of a predicate from being drawn. */
export class CutOff extends OutOfBudget {
  constructor(readonly predicate: string) {
    super(
      `the inference about ${predicate} that a condition needs`,
      undefined,
      "What has not followed is unknown. Look for a rule that makes terms grow.",
    );
  }
}

function outOfBudget(measure: string, limit: number): OutOfBudget {
  const fix = "Look for a rule that calls itself for ever, or a condition with too many matches.";
  return new OutOfBudget(`the ${measure} a query`, limit, fix);
}

/** The candidates are all of the pattern's predicate, so only arguments and annotations can differ. */
export function matches(
  pattern: Structure,
  base: number,
  clause: Clause,
  clauseBase: number,
  bindings: Bindings,
): boolean {
  return (
    bindings.unifyEach(pattern.args, base, clause.literal.args, clauseBase) &&
    (!pattern.annotations ||
      bindings.unifyAnnotations(pattern.annotations, base, clause.annotations, clauseBase))
  );
}
