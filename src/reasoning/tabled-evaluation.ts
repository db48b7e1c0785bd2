/*
 * Inference on demand by tabled evaluation, which is complete on recursion. It has the belief
 * store as the table: a goal starts the transformers that could serve it, once, and each unmet
 * premise leaves a consumer that is given every belief that matches it, now or later.
 */
import type { Belief } from "../beliefs/belief.js";
import { OutOfBudget } from "../kernel/limits.js";
import { addIfNew } from "../kernel/sets.js";
import { Bindings } from "../logic/bindings.js";
import {
  ALL,
  closure,
  ENTAILS,
  isIrregular,
  isPlural,
  NONDERIVABLE,
  normalised,
} from "../logic/formula.js";
import { forEachMatch, reductions, singulars, subsumes } from "../logic/matching.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { equal, isStructure, isVariable, Structure, type Term } from "../logic/term.js";
import { anonymous, renumbered, slotCount } from "../logic/variables.js";
import { type Attempt, listed, type Premises, type Receiver } from "./attempt.js";
import { type Defaults } from "./defaults.js";
import { NO_PAIRS, openPairs, type Pair } from "./distinctness.js";
import { introductions } from "./introduction.js";
import { type Deferred, type Host, type InferenceEngine, Joiner } from "./joiner.js";
import { type Change } from "./reasoner-core.js";
import type { Entry, Look, Pattern, Transformer } from "./transformer.js";

export interface Opening extends Look {
  readonly premises: readonly Belief[];
}

export class TabledEvaluation implements Host {
  /** Whether a belief that it may have used has gone. It is then of no more use. */
  isStale = false;
  /** Every goal so far, with its variables numbered from 0. */
  readonly goals: Structure[] = [];
  /** The looks that would serve those goals. */
  readonly openings: Opening[] = [];
  private readonly goalIndex = new PatternIndex<Structure>();
  private readonly joiner: Joiner;
  private readonly unrestricted = new Set<Transformer>();
  private readonly agenda: (Deferred | { readonly kind: "forward"; readonly belief: Belief })[] =
    [];
  /** The `nonderivable` goals, which wait until there is nothing else to do. */
  private readonly doubts: Structure[] = [];
  /** The beliefs that came and went before the evaluation heard of them. Their going does not make it stale. */
  private readonly fleeting = new Set<Belief>();
  /** The last change that its consumers have heard of. */
  private heard: Change;
  private forwarded: Belief[] = [];
  private pursued = 0;

  constructor(private readonly reasoner: InferenceEngine) {
    this.heard = reasoner.latestChange;
    this.joiner = new Joiner(reasoner, this);
  }

  heardVersion(): number {
    return this.heard.version;
  }

  defer(work: Deferred): void {
    this.agenda.push(work);
  }

  /** Fills the index of goals, which a snapshot leaves out. */
  reindex(): void {
    for (const goal of this.goals) this.goalIndex.add(goal, goal);
  }

  /** Works until nothing more follows, or until it is stale. */
  run(): void {
    while (!this.isStale && !this.reasoner.growth.isExhausted) {
      if (this.heard.next) this.hear((this.heard = this.heard.next));
      else if (this.agenda.length > 0) this.takeUpAgenda();
      else if (this.pursued < this.goals.length) this.pursue(this.goals[this.pursued++]!);
      else if (this.doubts.length > 0) this.reasoner.defaults.assume(this.doubts.pop()!);
      else return;
    }
  }

  /** Gives the receiver each belief that matches a pattern, as its one premise. The pattern's variables are numbered from 0. */
  watch(pattern: Term, receiver: Receiver): void {
    const attempt = {
      transformer: undefined,
      stage: 0,
      isForward: false,
      apart: NO_PAIRS,
      receiver,
    };
    this.joiner.await(pattern, new Bindings(slotCount(pattern)), attempt, [], undefined);
  }

  /** Runs forward from some beliefs, and adds to them those that it goes on from. */
  forwardAll(beliefs: Belief[]): void {
    this.forwarded = beliefs;
    for (const belief of beliefs.slice()) this.forward(belief);
  }

  private takeUpAgenda(): void {
    for (const work of this.agenda.splice(0)) {
      if (work.kind === "forward") this.forward(work.belief);
      else this.joiner.takeUp(work);
    }
  }

  /** Runs forward the transformers that a belief triggers, and the belief's own if it is a rule. */
  private forward(belief: Belief): void {
    const { transformers, limits } = this.reasoner;
    const { literal } = belief;
    if (!belief.believed) return;
    for (const transformer of transformers.bySource.get(belief) ?? []) {
      if (transformer.consequence.kind === "reduction")
        this.concludeParts(singulars(literal, limits.inferences), transformer, true);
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
    this.watch(goal.args[0], new Refutation(reasoner.defaults, goal));
  }

  private serve(goal: Structure, { transformer, pattern }: Entry): void {
    const { source, consequence, variableCount } = transformer;
    if (!source!.believed) return;
    if (consequence.kind === "reduction") {
      const most = this.reasoner.limits.inferences;
      const parts = reductions(goal, source!.literal, new Bindings(slotCount(goal)), most + 1);
      return this.concludeParts(parts.length > most ? undefined : parts, transformer, false);
    }
    const bindings = new Bindings(variableCount);
    // A rule that concludes whatever it is given may conclude a rule, so all its conclusions are needed.
    if (
      !isStructure(pattern.term) &&
      consequence.kind === "belief" &&
      transformer.triggers.length > 0
    ) {
      if (addIfNew(this.unrestricted, transformer)) this.start(transformer, bindings, false);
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
    const attempt = { transformer, stage: 0, isForward, apart: NO_PAIRS, receiver: undefined };
    this.joiner.advance(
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
      if (kind === "added") this.joiner.offer(belief);
    }
  }

  /** Goes on from a transformer's stage whose conditions are all met: to its next stage, or to its consequence. */
  complete(attempt: Attempt, bindings: Bindings, premises: Premises): void {
    const { reasoner } = this;
    const { stage, isForward } = attempt;
    const transformer = attempt.transformer!;
    const { stages, consequence } = transformer;
    const apart = openPairs(transformer, attempt.apart, bindings);
    if (apart === undefined) return;
    const innerRule = stages[stage]?.innerRule?.instance(bindings);
    if (isStructure(innerRule) && innerRule.ground) {
      const belief = reasoner.derive(innerRule, transformer, listed(premises));
      if (belief) premises = { belief, earlier: undefined };
    }
    if (stage + 1 < stages.length) {
      this.joiner.advance(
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
        apart,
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

  /** Concludes what a proposition about sets says of their parts, unless there were too many to list. */
  private concludeParts(
    parts: readonly Structure[] | undefined,
    transformer: Transformer,
    isForward: boolean,
  ): void {
    if (parts === undefined)
      throw new OutOfBudget(
        "the number of parts of one proposition about sets",
        this.reasoner.limits.inferences,
        "Ask about particular members, or use smaller sets.",
      ).locate(transformer.span);
    for (const each of parts) this.conclude(each, transformer, [transformer.source!], isForward);
  }

  private conclude(
    formula: Term,
    transformer: Transformer,
    premises: readonly Belief[],
    isForward: boolean,
    apart: readonly Pair[] = NO_PAIRS,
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
      this.agenda.push({ kind: "forward", belief });
    }
    if (!formula.ground) this.joiner.generalise(formula, apart, belief);
  }
}

/** Withdraws the default `nonderivable(P)` if a P turns up. */
export class Refutation implements Receiver {
  constructor(
    private readonly defaults: Defaults,
    private readonly doubt: Structure,
  ) {}

  receive(): void {
    this.defaults.refute(this.doubt);
  }
}
