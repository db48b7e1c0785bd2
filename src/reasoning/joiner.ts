/* The half of an evaluation that joins premises: it takes attempts through their conditions. */
import type { Belief } from "../beliefs/belief.js";
import { OutOfBudget } from "../kernel/limits.js";
import type { Bindings } from "../logic/bindings.js";
import { isApplication, isInternal, isIrregular, predication } from "../logic/formula.js";
import { NEGATION } from "../logic/literal.js";
import { forEachMatch } from "../logic/matching.js";
import { hasOpenPredicate, PatternIndex } from "../logic/pattern-index.js";
import { atom, hasFunctor, isGround, isStructure, Structure, type Term } from "../logic/term.js";
import { renumbered, shifted, slotCount } from "../logic/variables.js";
import {
  type Attempt,
  joined,
  nextCondition,
  type Premises,
  type Receiver,
  Tally,
} from "./attempt.js";
import { type Defaults } from "./defaults.js";
import { areApart, isDistinct, type Pair } from "./distinctness.js";
import { Generalities, type Generality } from "./generalities.js";
import { type ReasonerCore } from "./reasoner-core.js";
import { type Suppositions } from "./suppositions.js";
import type { Computation, Condition, Quorum } from "./transformer.js";

/** Premises that are joined on the call stack. Any further one waits its turn. */
const MOST_NESTED = 50;

interface Consumer {
  readonly pattern: Term;
  readonly isIrregular: boolean;
  /** Whether it leaves the predicate open, and so would match what is not for users. */
  readonly isOpen: boolean;
  readonly bindings: Bindings;
  readonly attempt: Attempt;
  /** The conditions that are left after this one. */
  readonly conditions: readonly Condition[];
  readonly premises: Premises;
}

/** Work that the joiner has put off, for its evaluation to hand back. */
export type Deferred =
  | {
      readonly kind: "answer";
      readonly consumer: Consumer;
      readonly answer: Structure;
      readonly belief: Belief;
      readonly isNarrated: boolean;
    }
  | {
      readonly kind: "generality";
      readonly consumers: readonly Consumer[];
      readonly generality: Generality;
    };

/** A reasoner, with the parts of it that an evaluation consults. */
export interface InferenceEngine extends ReasonerCore {
  readonly defaults: Defaults;
  readonly suppositions: Suppositions;
}

/** What a joiner needs of its evaluation. */
export interface Host {
  /** Beliefs that are newer than this have yet to be offered. */
  heardVersion(): number;
  demand(goal: Structure): void;
  defer(work: Deferred): void;
  complete(attempt: Attempt, bindings: Bindings, premises: Premises): void;
}

export class Joiner {
  /** Every consumer, oldest first. */
  private readonly waiting: Consumer[] = [];
  private readonly consumers = new PatternIndex<Consumer>();
  private readonly generalities = new Generalities();
  private nesting = 0;
  private steps = 0;

  constructor(
    private readonly reasoner: InferenceEngine,
    private readonly host: Host,
  ) {}

  /** Fills the index of consumers, which a snapshot leaves out. */
  reindex(): void {
    for (const each of this.waiting) this.consumers.add(each.pattern, each);
  }

  takeUp(work: Deferred): void {
    if (work.kind === "answer")
      this.resume(work.consumer, work.answer, work.belief, work.isNarrated);
    else for (const each of work.consumers) this.resumeGenerally(each, work.generality);
  }

  /** Gives a new belief to the consumers that wait for it. */
  offer(belief: Belief): void {
    for (const consumer of this.consumers.unifiable(belief.literal))
      this.resume(consumer, belief.literal, belief);
  }

  /** Gives a conclusion that still has variables to the consumers that wait for it. */
  generalise(formula: Structure, apart: readonly Pair[], belief: Belief): void {
    const generality = this.generalities.add(formula, apart, belief);
    if (!generality) return;
    const consumers = this.consumers.unifiable(generality.pattern);
    this.host.defer({ kind: "generality", consumers, generality });
  }

  /** Meets the conditions in turn. At a premise that is not at hand it leaves a consumer, and returns. */
  advance(
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    const { reasoner } = this;
    if (attempt.transformer !== undefined && !isDistinct(attempt.transformer, bindings)) return;
    if (attempt.apart.length > 0 && !areApart(attempt.apart, bindings)) return;
    while (conditions.length > 0) {
      const at = nextCondition(conditions, bindings, reasoner.transformers);
      const condition = conditions[at]!;
      conditions = conditions.length === 1 ? [] : conditions.toSpliced(at, 1);
      if (condition.kind === "quorum")
        return this.convene(condition, attempt, bindings, conditions, premises);
      if (condition.kind === "computation")
        return this.compute(condition, attempt, bindings, conditions, premises);
      const pattern = condition.pattern.instance(bindings);
      // Under a supposition it matters how a thing follows, not only that it does.
      const known =
        isStructure(pattern) && pattern.ground && !reasoner.suppositions.isSupposing
          ? reasoner.beliefs.find(pattern)
          : undefined;
      if (known === undefined) return this.await(pattern, bindings, attempt, conditions, premises);
      reasoner.wonder(known.literal);
      reasoner.recall(known);
      premises = { belief: known, earlier: premises };
    }
    if (attempt.receiver) attempt.receiver.receive(bindings, premises, attempt.apart);
    else this.host.complete(attempt, bindings, premises);
  }

  /** Seeks a premise, and goes on with every belief that matches it, now or later. */
  await(
    pattern: Term,
    bindings: Bindings,
    attempt: Attempt,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    if (typeof pattern !== "object") return;
    const { beliefs, trace } = this.reasoner;
    const own = bindings.copy();
    const consumer = {
      pattern,
      isIrregular: isIrregular(pattern),
      isOpen: hasOpenPredicate(pattern),
      bindings: own,
      attempt,
      conditions,
      premises,
    };
    this.waiting.push(consumer);
    this.consumers.add(pattern, consumer);
    const goals = consumer.isOpen ? this.withEachPredicate(pattern) : [pattern as Structure];
    for (const goal of goals) this.host.demand(goal);
    const heard = this.host.heardVersion();
    const lists =
      goals.length === 0 && !isApplication(pattern)
        ? [beliefs.all()]
        : goals.map((goal) => beliefs.candidates(goal, own, 0));
    for (const candidates of lists) {
      for (let at = 0, { length } = candidates; at < length; at++) {
        const belief = candidates[at]!;
        if (belief.body !== undefined || belief.variableCount > 0) this.consult(consumer, belief);
        else if (belief.believed && belief.since <= heard)
          this.resume(consumer, belief.literal, belief, trace.wants.recall);
      }
    }
    for (const each of this.generalities.unifiable(pattern)) this.resumeGenerally(consumer, each);
  }

  private withEachPredicate(pattern: Term): Structure[] {
    if (hasFunctor(pattern, NEGATION))
      return this.withEachPredicate(pattern.args[0]!).map(
        (each) => new Structure(NEGATION, [each]),
      );
    if (!isApplication(pattern)) return [];
    const args = pattern.args.slice(1);
    return this.reasoner.predicateNames(args.length).map((name) => predication(atom(name), args));
  }

  /** A clause of another language answers as it would a query. */
  private consult(consumer: Consumer, clause: Belief): void {
    if (!clause.believed || !isStructure(consumer.pattern)) return;
    for (const answer of this.reasoner.defaults.answersBy(clause, renumbered(consumer.pattern)))
      this.resume(consumer, answer.literal, answer);
  }

  private resume(consumer: Consumer, answer: Structure, belief: Belief, isNarrated = false): void {
    if (this.nesting >= MOST_NESTED)
      return this.host.defer({ kind: "answer", consumer, answer, belief, isNarrated });
    const { pattern, bindings, attempt, conditions } = consumer;
    const { querySteps } = this.reasoner.limits;
    if (this.reasoner.growth.isExhausted) return;
    if (consumer.isOpen && isInternal(answer)) return;
    if (++this.steps > querySteps)
      throw new OutOfBudget(
        "the number of steps in one inference",
        querySteps,
        "Look for a rule with too many matches.",
      ).locate(attempt.transformer?.span);
    const mark = bindings.mark();
    this.nesting++;
    const premises = { belief, earlier: consumer.premises };
    if (consumer.isIrregular || isNarrated) {
      forEachMatch(pattern, answer, bindings, () => {
        if (isNarrated) this.reasoner.recall(belief);
        this.advance(attempt, bindings, conditions, premises);
      });
    } else if (bindings.unify(pattern, 0, answer, 0)) {
      this.advance(attempt, bindings, conditions, premises);
    }
    this.nesting--;
    bindings.undo(mark);
  }

  private resumeGenerally(consumer: Consumer, { pattern, apart, belief }: Generality): void {
    const bindings = consumer.bindings.copy();
    const base = bindings.allocate(slotCount(pattern));
    const own = apart.map(([one, other]): Pair => [shifted(one, base), shifted(other, base)]);
    const attempt = { ...consumer.attempt, apart: [...consumer.attempt.apart, ...own] };
    this.resume({ ...consumer, bindings, attempt }, shifted(pattern, base), belief);
  }

  /** Seeks the members of a quorum. The branches before `firstOpen` have sought their own fellows already. */
  convene(
    quorum: Quorum,
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
    firstOpen = 0,
  ): void {
    const count = { quorum, tally: new Tally(quorum), attempt, conditions, premises, firstOpen };
    for (const [at, branch] of quorum.branches.entries()) {
      const receiver = new QuorumBranch(this, count, at);
      this.advance({ ...attempt, receiver }, bindings, branch.conditions, undefined);
    }
  }

  private compute(
    computation: Computation,
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    for (const value of computation.values(bindings))
      forEachMatch(computation.result, value, bindings, () =>
        this.advance(attempt, bindings, conditions, premises),
      );
  }
}

/** A quorum whose members are being counted, and the attempt that goes on when there are enough. */
interface Count {
  readonly quorum: Quorum;
  readonly tally: Tally;
  readonly attempt: Attempt;
  readonly conditions: readonly Condition[];
  readonly premises: Premises;
  readonly firstOpen: number;
}

/** Counts the members that one branch of a quorum gives. */
export class QuorumBranch implements Receiver {
  constructor(
    private readonly joiner: Joiner,
    private readonly count: Count,
    private readonly position: number,
  ) {}

  receive(found: Bindings, support: Premises, apart: readonly Pair[]): void {
    const { joiner, position } = this;
    const { quorum, tally, attempt, conditions, premises, firstOpen } = this.count;
    const { needed, branches, group } = quorum;
    const onward = apart === attempt.apart ? attempt : { ...attempt, apart };
    if (needed === 1 || branches.length === 1 || isGround(found.resolve(group))) {
      for (const supports of tally.admit(branches[position]!.member, found, support))
        joiner.advance(onward, found, conditions, joined(premises, supports));
    } else if (position >= firstOpen) {
      // A member that holds of anything belongs to no one group, so it seeks its own fellows.
      const rest = { ...quorum, needed: needed - 1, branches: branches.toSpliced(position, 1) };
      joiner.convene(rest, onward, found, conditions, joined(premises, [support]), position);
    }
  }
}
