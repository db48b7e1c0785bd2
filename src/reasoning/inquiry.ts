/*
 * Inference on demand, complete on recursion. It is tabling, with the belief
 * store as the table: a goal starts the transformers that could serve it, once, and each unmet
 * premise leaves a consumer that is given every belief that matches it, now or later.
 */
import type { Belief } from "../beliefs/belief.js";
import { OutOfBudget } from "../kernel/limits.js";
import { Bindings } from "../logic/bindings.js";
import {
  ALL,
  closure,
  ENTAILS,
  isApplication,
  isIrregular,
  isPlural,
  NONDERIVABLE,
  normalised,
  predication,
} from "../logic/formula.js";
import { NEGATION } from "../logic/literal.js";
import { forEachMatch, reductions, singulars, subsumes } from "../logic/matching.js";
import { hasOpenPredicate, PatternIndex } from "../logic/pattern-index.js";
import { TermSet } from "../logic/term-map.js";
import {
  atom,
  equal,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
} from "../logic/term.js";
import { anonymous, renumbered, slotCount } from "../logic/variables.js";
import {
  type Attempt,
  isDistinct,
  joined,
  listed,
  nextCondition,
  type Premises,
  Tally,
} from "./attempt.js";
import type { Change, Reasoner } from "./reasoner.js";
import { introductions } from "./introduction.js";
import type {
  Computation,
  Condition,
  Entry,
  Look,
  Pattern,
  Quorum,
  Transformer,
} from "./transformer.js";

interface Consumer {
  readonly pattern: Term;
  readonly isIrregular: boolean;
  readonly bindings: Bindings;
  readonly attempt: Attempt;
  /** The conditions that are left after this one. */
  readonly conditions: readonly Condition[];
  readonly premises: Premises;
}

/** A conclusion that holds whatever its variables are, and the universal that says so. */
interface Generality {
  readonly pattern: Structure;
  readonly belief: Belief;
}

export interface Opening extends Look {
  readonly premises: readonly Belief[];
}

export class Inquiry {
  /** Whether a belief that it may have used has gone. It is then of no more use. */
  isStale = false;
  /** Every goal so far, with its variables numbered from 0. */
  readonly goals: Structure[] = [];
  /** The looks that would serve those goals. */
  readonly openings: Opening[] = [];
  private readonly goalIndex = new PatternIndex<Structure>();
  private readonly consumers = new PatternIndex<Consumer>();
  private readonly generalities = new PatternIndex<Generality>();
  private readonly generalised = new TermSet();
  private readonly unrestricted = new Set<Transformer>();
  private readonly tasks: (() => void)[] = [];
  /** The `nonderivable` goals, which wait until there is nothing else to do. */
  private readonly doubts: Structure[] = [];
  /** Beliefs that came and went before it heard of them. */
  private readonly fleeting = new Set<Belief>();
  /** The last change that its consumers have heard of. */
  private heard: Change;
  private forwarded: Belief[] = [];
  private pursued = 0;
  private steps = 0;

  constructor(private readonly reasoner: Reasoner) {
    this.heard = reasoner.latestChange;
  }

  /** Works until nothing more follows, or until it is stale. */
  run(): void {
    while (!this.isStale && !this.reasoner.growth.isExhausted) {
      if (this.heard.next) this.hear((this.heard = this.heard.next));
      else if (this.tasks.length > 0) for (const task of this.tasks.splice(0)) task();
      else if (this.pursued < this.goals.length) this.pursue(this.goals[this.pursued++]!);
      else if (this.doubts.length > 0) this.reasoner.defaults.assume(this.doubts.pop()!);
      else return;
    }
  }

  /** Has `visit` called for each belief that matches a pattern, whose variables are numbered from 0. */
  watch(pattern: Term, visit: (bindings: Bindings, belief: Belief) => void): void {
    const attempt = {
      transformer: undefined,
      stage: 0,
      isForward: false,
      finish: (bindings: Bindings, premises: Premises) => visit(bindings, premises!.belief),
    };
    this.await(pattern, new Bindings(slotCount(pattern)), attempt, [], undefined);
  }

  /** Runs forward from some beliefs, and adds to them those that it goes on from. */
  forwardAll(beliefs: Belief[]): void {
    this.forwarded = beliefs;
    for (const belief of beliefs.slice()) this.forward(belief);
  }

  /** Runs forward the transformers that a belief triggers, and the belief's own if it is a rule. */
  private forward(belief: Belief): void {
    const { transformers } = this.reasoner;
    const { literal } = belief;
    if (!belief.believed) return;
    for (const transformer of transformers.bySource.get(belief) ?? []) {
      if (transformer.consequence.kind === "reduction")
        for (const each of singulars(literal)) this.conclude(each, transformer, [belief], true);
      else if (
        transformer.consequence.kind !== "look" &&
        (transformer.triggers.length > 0 || transformer.variableCount === 0)
      )
        this.start(transformer, new Bindings(transformer.variableCount), true);
    }
    // A premise about a smaller set may follow from this one, so each rule about sets is tried.
    const sought = isPlural(literal)
      ? new Structure(
          literal.functor,
          literal.args.map((_, slot) => anonymous(slot)),
        )
      : literal;
    for (const { transformer, pattern } of transformers.byTrigger.unifiable(sought)) {
      const bindings = new Bindings(transformer.variableCount);
      const start = (): void => this.start(transformer, bindings.without(transformer.local), true);
      if (isPlural(literal)) start();
      else forEachMatch(pattern.term, literal, bindings, start);
    }
  }

  demand(pattern: Structure): void {
    const goal = renumbered(pattern);
    if (this.goalIndex.generalising(goal).some((other) => subsumes(other, goal))) return;
    if (!this.reasoner.growth.allows(goal)) return;
    this.goalIndex.add(goal, goal);
    this.goals.push(goal);
  }

  private pursue(goal: Structure): void {
    const { reasoner } = this;
    const { byHead, looks } = reasoner.transformers;
    reasoner.wonder(goal);
    for (const entry of byHead.unifiable(goal)) this.serve(goal, entry);
    for (const entry of looks.unifiable(goal)) this.serve(goal, entry);
    for (const transformer of introductions(goal))
      this.start(transformer, new Bindings(transformer.variableCount), false);
    if (!goal.ground) return;
    if (goal.functor === ENTAILS) reasoner.suppositions.prove(goal);
    if (goal.functor !== NONDERIVABLE || !isStructure(goal.args[0])) return;
    this.doubts.push(goal);
    this.watch(goal.args[0], () => reasoner.defaults.refute(goal));
  }

  private serve(goal: Structure, { transformer, pattern }: Entry): void {
    const { source, consequence, variableCount } = transformer;
    if (!source!.believed) return;
    if (consequence.kind === "reduction") {
      for (const each of reductions(goal, source!.literal, new Bindings(slotCount(goal))))
        this.conclude(each, transformer, [source!], false);
      return;
    }
    const bindings = new Bindings(variableCount);
    // A rule that concludes whatever it is given may conclude a rule, so all its conclusions are needed.
    if (
      !isStructure(pattern.term) &&
      consequence.kind === "belief" &&
      transformer.triggers.length > 0
    ) {
      if (this.unrestricted.size < this.unrestricted.add(transformer).size)
        this.start(transformer, bindings, false);
      return;
    }
    const own = bindings.adopt(goal);
    if (pattern.isIrregular || isIrregular(own))
      forEachMatch(this.loosened(pattern, own), own, bindings, () =>
        this.start(transformer, bindings, false),
      );
    else if (bindings.unify(pattern.term, 0, own, 0)) this.start(transformer, bindings, false);
  }

  /** A head that stands for all the parts of a proposition about sets has variables where the sets were. */
  private loosened({ term }: Pattern, goal: Structure): Term {
    if (!isPlural(term) || term.functor !== goal.functor) return term;
    return new Structure(
      term.functor,
      term.args.map((each, at) => (isVariable(each) && each.name === "_" ? goal.args[at]! : each)),
    );
  }

  private start(transformer: Transformer, bindings: Bindings, isForward: boolean): void {
    const { source, stages } = transformer;
    if (source && !source.believed) return;
    const attempt = { transformer, stage: 0, isForward, finish: undefined };
    this.advance(
      attempt,
      bindings,
      stages[0]?.conditions ?? [],
      source && { belief: source, earlier: undefined },
    );
  }

  private hear({ belief, kind }: Change): void {
    if (kind === "removed") {
      if (!this.fleeting.delete(belief)) this.isStale = true;
    } else if (!belief.believed) {
      if (kind === "added") this.fleeting.add(belief);
    } else {
      for (const transformer of this.reasoner.transformers.bySource.get(belief) ?? []) {
        for (const pattern of transformer.heads)
          for (const goal of this.goalIndex.unifiable(pattern.term))
            this.serve(goal, { transformer, pattern });
      }
      if (kind === "added")
        for (const consumer of this.consumers.unifiable(belief.literal))
          this.resume(consumer, belief.literal, belief);
    }
  }

  private advance(
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    const { reasoner } = this;
    if (attempt.transformer !== undefined && !isDistinct(attempt.transformer, bindings)) return;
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
    if (attempt.finish) attempt.finish(bindings, premises);
    else this.complete(attempt, bindings, premises);
  }

  private await(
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
      bindings: own,
      attempt,
      conditions,
      premises,
    };
    this.consumers.add(pattern, consumer);
    const goals = hasOpenPredicate(pattern)
      ? this.withEachPredicate(pattern)
      : [pattern as Structure];
    for (const goal of goals) this.demand(goal);
    const lists =
      goals.length === 0 && !isApplication(pattern)
        ? [beliefs.all()]
        : goals.map((goal) => beliefs.candidates(goal, own, 0));
    for (const candidates of lists) {
      for (let at = 0, { length } = candidates; at < length; at++) {
        const belief = candidates[at]!;
        if (belief.body !== undefined || belief.variableCount > 0) this.consult(consumer, belief);
        else if (belief.believed && belief.since <= this.heard.version)
          this.resume(consumer, belief.literal, belief, trace.wants.recall);
      }
    }
    if (this.generalised.size === 0) return;
    for (const each of this.generalities.unifiable(pattern))
      this.resume(consumer, each.pattern, each.belief);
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
    const { pattern, bindings, attempt, conditions } = consumer;
    const { querySteps } = this.reasoner.limits;
    if (this.reasoner.growth.isExhausted) return;
    if (++this.steps > querySteps)
      throw new OutOfBudget(
        "the number of steps in one inference",
        querySteps,
        "Look for a rule with too many matches.",
      ).locate(attempt.transformer?.span);
    const { size } = bindings;
    const mark = bindings.mark();
    const term = answer.ground ? answer : bindings.adopt(answer);
    const premises = { belief, earlier: consumer.premises };
    if (consumer.isIrregular || isNarrated) {
      forEachMatch(pattern, term, bindings, () => {
        if (isNarrated) this.reasoner.recall(belief);
        this.advance(attempt, bindings, conditions, premises);
      });
    } else if (bindings.unify(pattern, 0, term, 0)) {
      this.advance(attempt, bindings, conditions, premises);
    }
    bindings.undo(mark, size);
  }

  private convene(
    quorum: Quorum,
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    const tally = new Tally(quorum);
    for (const branch of quorum.branches) {
      const finish = (found: Bindings, support: Premises): void => {
        for (const supports of tally.admit(branch.member, found, support))
          this.advance(attempt, found, conditions, joined(premises, supports));
      };
      this.advance({ ...attempt, finish }, bindings, branch.conditions, undefined);
    }
  }

  private compute(
    { result, values }: Computation,
    attempt: Attempt,
    bindings: Bindings,
    conditions: readonly Condition[],
    premises: Premises,
  ): void {
    for (const value of values(bindings))
      forEachMatch(result, value, bindings, () =>
        this.advance(attempt, bindings, conditions, premises),
      );
  }

  /** A stage's conditions are all met. */
  private complete(attempt: Attempt, bindings: Bindings, premises: Premises): void {
    const { reasoner } = this;
    const { stage, isForward } = attempt;
    const transformer = attempt.transformer!;
    const { stages, consequence } = transformer;
    const innerRule = stages[stage]?.innerRule?.instance(bindings);
    if (isStructure(innerRule) && innerRule.ground) {
      const belief = reasoner.derive(innerRule, transformer, listed(premises));
      if (belief) premises = { belief, earlier: undefined };
    }
    if (stage + 1 < stages.length) {
      this.advance(
        { ...attempt, stage: stage + 1 },
        bindings,
        stages[stage + 1]!.conditions,
        premises,
      );
    } else if (consequence.kind === "belief") {
      this.conclude(
        consequence.formula.instance(bindings),
        transformer,
        listed(premises),
        isForward,
      );
    } else if (consequence.kind === "reaction") {
      reasoner.react(consequence.policy.instance(bindings), listed(premises));
    } else if (consequence.kind === "look") {
      const [act, known] = [
        consequence.act.instance(bindings),
        consequence.known.instance(bindings),
      ];
      if (isStructure(act) && act.ground && isStructure(known))
        this.openings.push({ act, known: renumbered(known), premises: listed(premises) });
    }
  }

  private conclude(
    formula: Term,
    transformer: Transformer,
    premises: readonly Belief[],
    isForward: boolean,
  ): void {
    const { reasoner } = this;
    if (!isStructure(formula)) return;
    const closed = formula.ground ? formula : (closure(ALL, normalised(formula)) as Structure);
    const { source, consequence } = transformer;
    const belief =
      source && !formula.ground && premises.length === 1 && equal(closed, source.literal)
        ? source
        : reasoner.derive(closed, transformer, premises);
    if (belief === undefined) return;
    if (consequence.kind === "belief" && consequence.mayBeRule) reasoner.learn(belief);
    if (isForward && reasoner.markForwarded(belief)) {
      this.forwarded.push(belief);
      this.tasks.push(() => this.forward(belief));
    }
    if (!formula.ground) this.generalise({ pattern: renumbered(formula), belief });
  }

  private generalise(generality: Generality): void {
    const { pattern, belief } = generality;
    if (!this.generalised.add(pattern)) return;
    const waiting = this.consumers.unifiable(pattern);
    this.generalities.add(pattern, generality);
    this.tasks.push(() => waiting.forEach((consumer) => this.resume(consumer, pattern, belief)));
  }
}
