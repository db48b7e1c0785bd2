/*
 * An agent's reasoning on demand, the inference half of the rational engine (Kumar and Shapiro 1994).
 * A believed rule gives `Transformers`. A `Question` runs them in a `TabledEvaluation`, and every conclusion is
 * stored with its justification. What calls for a decision or an act is only noted here:
 * contradictions, reactions and looks.
 */
import { ASSUMED, Belief, type Justification } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import type { Details } from "../kernel/diagnostic.js";
import type { Limits } from "../kernel/limits.js";
import { addIfNew } from "../kernel/sets.js";
import type { Span } from "../kernel/source.js";
import type { Trace } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import type { Bindings } from "../logic/bindings.js";
import { predicateOf } from "../logic/literal.js";
import { denial, isPlural } from "../logic/formula.js";
import { TermSet } from "../logic/term-map.js";
import {
  DEFAULT_NAMESPACE,
  equal,
  hash,
  isStructure,
  type Structure,
  type Term,
} from "../logic/term.js";
import { Defaults } from "./defaults.js";
import { isRule, transformersOf } from "./elimination.js";
import { Growth } from "./growth.js";
import { TabledEvaluation } from "./tabled-evaluation.js";
import { PromptedBeliefs } from "./prompted-beliefs.js";
import type { Change, ReasonerCore } from "./reasoner-core.js";
import { Suppositions } from "./suppositions.js";
import { Transformers, WHENDO } from "./transformer.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** The agent seeks the instances of a goal. */
    wonder: { readonly goal: Structure };
    /** The agent uses something that it believed already. */
    recall: { readonly literal: Structure };
    /** A policy calls for its act. */
    reaction: { readonly policy: Structure };
  }
}

export interface Reaction {
  readonly policy: Structure;
  readonly premises: readonly Belief[];
}

/** An act that a policy calls for. */
export interface DueAct {
  readonly act: Term;
  /** The defaults on which the call rests. */
  readonly defaults: readonly Structure[];
  /** The trace event of the call. */
  readonly cause: number | undefined;
}

/** Up to this many justifications of one belief are compared one by one. */
const FEW = 8;

/** The evaluation that serves queries, for as long as the store has this version. */
interface Deduction {
  readonly evaluation: TabledEvaluation;
  readonly version: number;
  /** How many queries have added goals to it. */
  readonly queryCount: number;
}

/** An evaluation keeps a table for every goal, so it is replaced after so many queries have added to it. */
const MOST_QUERIES = 1000;

export class Reasoner implements ReasonerCore, BeliefWatcher {
  readonly transformers = new Transformers();
  readonly defaults = new Defaults(this);
  readonly suppositions = new Suppositions(this);
  readonly prompted = new PromptedBeliefs(this);
  readonly growth = new Growth(this);
  /** The policies that have been triggered, and not yet acted on. */
  readonly reactions: Reaction[] = [];
  /** The hypotheses that revision is to give up last. */
  guarded: readonly Structure[] = [];
  /** Whether the hypothesis now being added comes through `assume`. */
  isAssuming = false;
  isRetracting = false;
  latestChange: Change;
  private deduction: Deduction | undefined = undefined;
  private isDeducing = false;
  private span: Span | undefined = undefined;
  private readonly warnings = new Set<string>();
  private readonly conflicts: Belief[] = [];
  /** The beliefs that have been run forward since they last came to be believed. */
  private readonly forwarded = new Set<Belief>();
  /** The `whendo`s that have had their turn, but are derived and so cannot be dropped. */
  private readonly spent = new TermSet();
  private readonly justificationsByHash = new WeakMap<Belief, Map<number, Justification>>();
  private readonly witnessCounts = new Map<string, number>();

  constructor(
    readonly beliefs: BeliefStore,
    readonly limits: Limits,
    readonly trace: Trace,
    private readonly agent: string,
  ) {
    this.latestChange = {
      kind: "learnt",
      belief: undefined!,
      version: beliefs.version,
      next: undefined,
    };
    beliefs.watch(this);
  }

  /** The newer of two beliefs that deny each other, if there are any that have yet to be dealt with. */
  get conflict(): Belief | undefined {
    const { conflicts } = this;
    while (conflicts.length > 0 && !(conflicts[0]!.believed && this.opponentOf(conflicts[0]!)))
      conflicts.shift();
    return conflicts[0];
  }

  /** A reasoner with the same limits, for another store and no agent. */
  over(beliefs: BeliefStore, trace: Trace): Reasoner {
    return new Reasoner(beliefs, this.limits, trace, "");
  }

  opponentOf({ literal }: Belief): Belief | undefined {
    return literal.ground ? this.beliefs.find(denial(literal) as Structure) : undefined;
  }

  /** Takes the present conflict off the list of those to be dealt with. Both of its beliefs stay. */
  tolerate(): void {
    const { conflict } = this;
    const settled = [conflict, conflict && this.opponentOf(conflict)];
    this.conflicts.splice(0, Infinity, ...this.conflicts.filter((each) => !settled.includes(each)));
  }

  /** Takes a closed formula as a hypothesis, and infers nothing. */
  assume(formula: Structure, span?: Span): Belief {
    this.growth.meet(formula);
    this.isAssuming = true;
    this.beliefs.add(formula, ASSUMED, span);
    this.isAssuming = false;
    const belief = this.beliefs.find(formula)!;
    if (this.spent.size > 0) this.spent.delete(formula);
    this.learn(belief);
    this.defaults.meet(belief);
    return belief;
  }

  /** Gives up a hypothesis, as an act does. */
  retract(formula: Structure): void {
    this.isRetracting = true;
    this.beliefs.retract(formula);
    this.isRetracting = false;
  }

  /** Draws the conclusions that some beliefs lead to, and notes the policies that they trigger. */
  forward(beliefs: readonly Belief[]): void {
    for (const belief of beliefs) if (belief.believed) this.forwarded.add(belief);
    // What an evaluation that is cut short has run forward must be run again.
    const done = [...beliefs];
    this.evaluate((evaluation) => evaluation.forwardAll(done));
    this.defaults.review();
  }

  /** Infers forward from those of some formulas that are believed. */
  forwardFrom(formulas: readonly Structure[]): void {
    this.forward(formulas.flatMap((each) => this.beliefs.find(each) ?? []));
  }

  /** Whether rules or policies could have anything to say about literals of this predicate. */
  concerns(literal: Structure): boolean {
    const predicate = predicateOf(literal);
    return this.transformers.byHead.has(predicate) || this.transformers.looks.has(predicate);
  }

  /** For queries: believes every instance of a pattern that follows. One evaluation serves until something changes. */
  deduce(pattern: Structure, bindings: Bindings, base: number): void {
    if (this.isDeducing || !this.concerns(pattern)) return;
    const goal = bare(bindings.instance(pattern, base));
    const last = this.deduction;
    const isUsable = last?.version === this.beliefs.version && last.queryCount < MOST_QUERIES;
    const ongoing = isUsable ? last.evaluation : undefined;
    const goalCount = ongoing?.goals.length;
    this.isDeducing = true;
    this.prompted.goal = goal;
    try {
      this.growth.renew();
      ongoing?.demand(goal);
      ongoing?.run();
      const evaluation =
        ongoing && !ongoing.isStale ? ongoing : this.evaluate((each) => each.demand(goal));
      const queryCount =
        evaluation === ongoing
          ? last!.queryCount + Number(evaluation.goals.length > goalCount!)
          : 1;
      this.deduction = { evaluation, version: this.beliefs.version, queryCount };
    } finally {
      this.isDeducing = false;
      this.prompted.goal = undefined;
    }
  }

  /** Runs an evaluation to its end, on defaults that are up to date. */
  evaluate(begin: (evaluation: TabledEvaluation) => void): TabledEvaluation {
    this.defaults.forgive();
    this.growth.renew();
    return this.settle((evaluation) => {
      this.defaults.review();
      begin(evaluation);
    });
  }

  /** Believes every instance of some goals that follows. It asks for the goals again each time that it starts afresh. */
  deriveAll(goals: () => Iterable<Structure>): void {
    this.settle((evaluation) => {
      for (const goal of goals()) evaluation.demand(goal);
    });
  }

  /** Runs an evaluation to its end, afresh for as long as beliefs go from under it. */
  private settle(begin: (evaluation: TabledEvaluation) => void): TabledEvaluation {
    for (;;) {
      const evaluation = new TabledEvaluation(this);
      begin(evaluation);
      evaluation.run();
      if (!evaluation.isStale) return evaluation;
    }
  }

  /** Tells the trace that a goal is being sought. */
  wonder(goal: Structure): void {
    if (this.trace.wants.wonder) this.trace.emit("wonder", { goal, agent: this.agent });
  }

  /** Tells the trace that a belief is being used. */
  recall({ literal, span }: Belief): void {
    if (this.trace.wants.recall) this.trace.emit("recall", { literal, agent: this.agent, span });
  }

  /** Begins work on a request that was written in this place. Within one, a warning is given once. */
  attendTo(span: Span | undefined): void {
    this.span = span;
    if (this.warnings.size > 0) this.warnings.clear();
  }

  /** Without a span, the warning is placed at the request that is being attended to. */
  warn(message: string, { span = this.span, fix, trouble }: Details = {}): void {
    if (!addIfNew(this.warnings, message)) return;
    this.trace.emit("warning", {
      diagnostic: { severity: "warning", message, span, fix, trouble },
      agent: this.agent,
      span,
    });
  }

  /** Puts a believed formula to work, if it is a rule. */
  learn(belief: Belief): void {
    if (!isRule(belief.literal) || this.transformers.bySource.has(belief)) return;
    const witness = (name: string): string => {
      const count = (this.witnessCounts.get(name) ?? 0) + 1;
      this.witnessCounts.set(name, count);
      return `some-${name.toLowerCase()}-${count}`;
    };
    this.transformers.add(belief, transformersOf(belief, witness));
    this.record("learnt", belief);
  }

  /** Believes a conclusion, unless its terms have grown too deep. No justification is recorded twice. */
  derive(
    formula: Structure,
    rule: Justification["rule"],
    premises: readonly Belief[],
  ): Belief | undefined {
    for (const premise of premises) if (!premise.believed) return undefined;
    const known = this.beliefs.find(formula);
    if (known === undefined && !this.growth.allows(formula, premises, rule.span)) return undefined;
    const conclusion = known ?? this.beliefs.entryFor(formula);
    if (known !== undefined && (premises.includes(known) || this.isRecorded(known, premises)))
      return known;
    const justification = this.beliefs.justify(conclusion, rule, premises);
    if (conclusion.justifications!.length > FEW)
      this.justificationsByHash.get(conclusion)?.set(hashOf(premises), justification);
    return conclusion;
  }

  /** Returns whether the belief had yet to be run forward. */
  markForwarded(belief: Belief): boolean {
    if (this.forwarded.has(belief)) return false;
    this.forwarded.add(belief);
    return true;
  }

  /** Notes that a policy has been triggered, for `takeReaction`. */
  react(policy: Term, premises: readonly Belief[]): void {
    if (!isStructure(policy) || !policy.ground || this.spent.has(policy)) return;
    const isKnown = this.reactions.some((each) => equal(each.policy, policy));
    if (!isKnown) this.reactions.push({ policy, premises });
  }

  /** The next act that a policy calls for. A `whendo` is dropped as it is used. */
  takeReaction(): DueAct | undefined {
    for (let next = this.reactions.shift(); next; next = this.reactions.shift()) {
      const { policy, premises } = next;
      if (!premises.every(({ believed }) => believed)) continue;
      if (policy.functor.name === WHENDO.name) {
        this.beliefs.retract(policy);
        this.spent.add(policy);
      }
      const span = premises.find((each) => isRule(each.literal))?.span;
      return {
        act: policy.args[1]!,
        defaults: this.defaults.behind(premises).map(({ literal }) => literal),
        cause: this.trace.emit("reaction", { policy, agent: this.agent, span }),
      };
    }
    return undefined;
  }

  /** The names of the predicates with so many arguments that a belief has, or a rule concludes. */
  predicateNames(arity: number): string[] {
    const all = [...this.beliefs.predicates(), ...this.transformers.byHead.predicates()];
    const plain = all.filter(
      (each) => each.arity === arity && each.namespace === DEFAULT_NAMESPACE,
    );
    return [...new Set(plain.map(({ name }) => name.replace(/^~/, "")))];
  }

  added(belief: Belief): void {
    this.record("added", belief);
    if (this.isDeducing) this.prompted.added(belief);
    if (this.opponentOf(belief)) this.conflicts.push(belief);
    if (isPlural(belief.literal)) this.learn(belief);
  }

  removed(belief: Belief): void {
    this.forwarded.delete(belief);
    this.prompted.removed(belief);
    this.record("removed", belief);
  }

  private record(kind: Change["kind"], belief: Belief): void {
    // An evaluation that is kept would keep the whole record from there on.
    if (!this.isDeducing) this.deduction = undefined;
    this.latestChange = this.latestChange.next = {
      kind,
      belief,
      version: this.beliefs.version,
      next: undefined,
    };
  }

  private isRecorded(conclusion: Belief, premises: readonly Belief[]): boolean {
    const { justifications = [] } = conclusion;
    const isSame = (known: Justification): boolean =>
      !known.isCut &&
      known.premises.length === premises.length &&
      known.premises.every((each, at) => each === premises[at] || premises.includes(each));
    if (justifications.length <= FEW) return justifications.some(isSame);
    let byHash = this.justificationsByHash.get(conclusion);
    if (!byHash)
      this.justificationsByHash.set(
        conclusion,
        (byHash = new Map(justifications.map((each) => [hashOf(each.premises), each]))),
      );
    const known = byHash.get(hashOf(premises));
    return known !== undefined && (isSame(known) || justifications.some(isSame));
  }
}

function hashOf(premises: readonly Belief[]): number {
  let sum = 0;
  for (const { literal } of premises) sum = (sum + hash(literal)) & 0x3fffffff;
  return sum;
}
