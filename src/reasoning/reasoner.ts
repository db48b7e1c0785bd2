/*
 * An agent's reasoning with formulas, the inference half of the rational engine (Kumar and Shapiro 1994). It
 * turns believed formulas into rules for the engine, and serves the goals that no rule could. What calls for a
 * decision or an act is only noted here: contradictions, reactions and looks.
 */
import { ASSUMED, type Belief } from "../beliefs/belief.js";
import type { BeliefStore, BeliefWatcher } from "../beliefs/store.js";
import type { Details } from "../kernel/diagnostic.js";
import type { Span } from "../kernel/source.js";
import {
  ALL,
  boundsOf,
  closure,
  denial,
  ENTAILS,
  EXISTS,
  isConnective,
  isPlural,
  NONDERIVABLE,
} from "../logic/formula.js";
import { listOf } from "../logic/list.js";
import { atomOf, predicateOf } from "../logic/literal.js";
import { subsumes } from "../logic/matching.js";
import { TermSet } from "../logic/term-map.js";
import {
  equal,
  type Functor,
  hasFunctor,
  isStructure,
  type Structure,
  type Term,
} from "../logic/term.js";
import { renumbered } from "../logic/variables.js";
import { isRule, rulesOf } from "./elimination.js";
import type { Delegate } from "./engine/delegate.js";
import type { Engine } from "./engine/engine.js";
import type { Predicate } from "./engine/predicate.js";
import type { Questioner } from "./engine/query-server.js";
import { concludes } from "./engine/rule-base.js";
import { isOpen, type Pair, premise, type Rule, rule } from "./engine/rule.js";
import type { Evaluation } from "./engine/shape.js";
import type { Version } from "./engine/version.js";
import { applyGenerally, noteGenerality } from "./generalities.js";
import { checkParts, introductions } from "./introduction.js";
import { Suppositions } from "./suppositions.js";
import { WHENDO } from "./transformers.js";

declare module "../kernel/trace.js" {
  interface EventKinds {
    /** A policy calls for its act. */
    reaction: { readonly policy: Structure };
  }
}

interface Reaction {
  readonly policy: Structure;
  readonly premises: readonly Structure[];
}

/** An act that a policy calls for. */
export interface DueAct {
  readonly act: Term;
  /** The defaults on which the call rests. */
  readonly defaults: readonly Structure[];
  /** The trace event of the call. */
  readonly cause: number | undefined;
}

/** A link in the record of new beliefs. Only those who follow it hold earlier links, so the past is let go. */
export interface Addition {
  readonly literal: Structure | undefined;
  next: Addition | undefined;
}

/** What a language does for the goals that it has had delegated. Its class must be declared for snapshots. */
export interface Specialist {
  /** Returns the rules that the goal calls for, if any. It is asked for those only once. */
  rulesFor?(goal: Structure): readonly Rule[];
  serve?(goal: Structure, reasoner: Reasoner): void;
}

export class Reasoner implements Delegate, Questioner, BeliefWatcher {
  readonly beliefs: BeliefStore;
  /** The policies that have been triggered, and not yet acted on. */
  readonly reactions: Reaction[] = [];
  readonly specialists: Specialist[] = [];
  /** The predicates that its rules conclude or look for. */
  readonly concluded = new Set<Functor>();
  hasReactions = false;
  hasLooks = false;
  /** The hypotheses that revision is to give up last. */
  guarded: readonly Structure[] = [];
  /** Whether those are what an act is in the middle of believing. */
  isBelieving = false;
  /** Whether the hypothesis now being added comes through `assume`. */
  isAssuming = false;
  isRetracting = false;
  /** Deals with a contradiction that a query has met, and says whether that is done. An imagined state has none. */
  reviser: { reviseForQuery(): boolean } | undefined = undefined;
  latestAddition: Addition = { literal: undefined, next: undefined };
  private concludesAnything = false;
  private readonly suppositions: Suppositions;
  /** The formulas that have been made into rules, and the lasting rules that it has added. */
  private readonly learnt = new TermSet();
  private rules: Rule[] = [];
  /** The existentials that have lasting rules of introduction. */
  private readonly introduced: Structure[] = [];
  /** The goals that have had rules made for them, and the justifications that have been recorded. */
  private readonly served = new TermSet();
  /** The evaluation that serves queries, for as long as nothing changes. */
  private deduction: { readonly evaluation: Evaluation; readonly changeCount: number } | undefined =
    undefined;
  private readonly conflicts: Belief[] = [];
  /** The `whendo`s that have had their turn, but are derived and so cannot be dropped. */
  private readonly spent = new TermSet();
  private readonly nameCounts = new Map<string, number>();

  constructor(readonly engine: Engine) {
    this.beliefs = engine.store;
    this.suppositions = new Suppositions(engine);
    engine.delegate = engine.deducer.questioner = this;
    engine.publication.mindsContradictions = true;
    for (const each of engine.tables.all) if (!each.present) this.meet(each);
    this.beliefs.deducer = engine.deducer;
    this.beliefs.watch(this);
  }

  /** The newer of two beliefs that deny each other, if there are any that have yet to be dealt with. */
  get conflict(): Belief | undefined {
    const { conflicts } = this;
    while (conflicts.length > 0 && !(conflicts[0]!.believed && this.opponentOf(conflicts[0]!)))
      conflicts.shift();
    return conflicts[0];
  }

  /** A reasoner with the same rules, for another engine. */
  copyFor(engine: Engine): Reasoner {
    const copy = new Reasoner(engine);
    for (const each of this.learnt.keys()) copy.learnt.add(each);
    for (const [stem, count] of this.nameCounts) copy.nameCounts.set(stem, count);
    copy.addRules(this.rules);
    copy.specialists.push(...this.specialists);
    for (const { pattern, isDelegated, isHidden, isCostly } of this.engine.tables.all) {
      if (isDelegated && isHidden) copy.delegate(pattern);
      if (isCostly) engine.markSought(engine.tables.for(pattern), true);
    }
    return copy;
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
  assume(formula: Structure, span?: Span): void {
    this.engine.growth.meet(formula);
    this.isAssuming = true;
    this.beliefs.add(formula, ASSUMED, span);
    this.isAssuming = false;
    if (this.spent.size > 0) this.spent.delete(formula);
    this.learn(formula);
  }

  /** Gives up a hypothesis, as an act does. */
  retract(formula: Structure): void {
    this.isRetracting = true;
    this.beliefs.retract(formula);
    this.isRetracting = false;
  }

  /** Draws the conclusions that some formulas lead to, if they are believed, and notes the policies that they trigger. */
  forward(formulas: readonly Structure[]): void {
    const { engine } = this;
    formulas.filter(isPlural).forEach(checkParts);
    engine.settle();
    engine.begin();
    for (const each of formulas) engine.firing.forward(each);
    engine.run(false);
  }

  /** Whether rules or policies could have anything to say about literals of this predicate. */
  concerns(literal: Structure): boolean {
    return this.concludesAnything || this.concluded.has(predicateOf(literal));
  }

  /** For queries. One evaluation serves until something changes, unless the query is part of another. */
  deduce(goal: Structure): boolean {
    const { engine } = this;
    const last = engine.isNested ? undefined : this.deduction;
    if (!last || engine.current !== last.evaluation) {
      if (!engine.settle(true)) return false;
      const { changeCount } = engine;
      if (last?.changeCount !== changeCount || !engine.resume(last.evaluation)) {
        const evaluation = engine.begin();
        if (!engine.isNested) this.deduction = { evaluation, changeCount };
      }
    }
    engine.seek(goal, false, ["derive"]);
    if (!engine.run(true)) return false;
    // A query must not be answered by a conclusion that revision is about to take away.
    const isRevised = !engine.isNested && this.conflict && this.reviser?.reviseForQuery();
    return !isRevised || this.deduce(goal);
  }

  /** The defaults in the shortest proofs of some literals. */
  defaultsBehind(literals: readonly Structure[]): Structure[] {
    if (!this.engine.negation.hasAny) return [];
    const supports = this.beliefs.supports();
    const ancestors = new Set(literals.flatMap((each) => this.beliefs.find(each) ?? []));
    for (const each of ancestors)
      for (const premise of supports.foundation(each)?.premises ?? []) ancestors.add(premise);
    return [...ancestors].flatMap(({ isDefault, literal }) => (isDefault ? literal : []));
  }

  /** Forgets what is there only because it was asked about. No query may be under way. */
  tidy(): void {
    this.engine.tidy();
    this.served.clear();
  }

  /** Begins work on a request that was written in this place. */
  attendTo(span: Span | undefined): void {
    this.engine.warnings.attendTo(span);
    this.deduction = undefined;
  }

  warn(message: string, details?: Details): void {
    this.engine.warnings.warn(message, details);
  }

  /** Puts a believed formula to work, if it is a rule. */
  learn(formula: Structure): void {
    if (!isRule(formula) || this.learnt.has(formula)) return;
    const namer = (stem: string): string => {
      const count = (this.nameCounts.get(stem) ?? 0) + 1;
      this.nameCounts.set(stem, count);
      return `${stem}-${count}`;
    };
    const rules = rulesOf(formula, this.beliefs.stored(formula)?.span, namer);
    this.learnt.add(formula);
    this.addRules(rules);
  }

  hasLearnt(formula: Structure): boolean {
    return this.learnt.has(formula);
  }

  addRules(rules: readonly Rule[]): void {
    for (const each of rules) {
      this.rules.push(each);
      this.hasReactions ||= each.use === "reaction";
      this.hasLooks ||= each.use === "look";
      if (!each.source && hasFunctor(each.head, EXISTS)) this.introduced.push(each.head);
      for (const served of each.use === "reaction" ? [] : (each.serves ?? [each.head]))
        if (isOpen(served)) this.concludesAnything = true;
        else this.concluded.add(predicateOf(served as Structure));
      this.engine.addRule(each);
    }
  }

  /** Takes away the rules that came from a formula, with all that they gave. */
  removeRules(source: Structure): void {
    const isRemoved = (each: Rule): boolean =>
      each.source !== undefined && equal(each.source, source);
    this.rules = this.rules.filter((each) => !isRemoved(each));
    this.served.clear();
    this.engine.removeRules((each) => isRemoved(each) || each.isTemporary === true);
  }

  /** The lasting rules that could conclude something of a literal's predicate. */
  rulesFor(literal: Structure): Rule[] {
    const { base, tables } = this.engine;
    const all = base.concluders.of(tables.for(literal)).map((each) => each.rule);
    return all.filter((each) => each.source && !each.isTemporary && concludes(each));
  }

  /** Has the specialists serve the goals of a literal's predicate. */
  delegate(literal: Structure): void {
    const predicate = this.engine.tables.for(literal);
    predicate.isDelegated = true;
    this.engine.markSought(predicate);
  }

  /** Believes a formula for as long as some others are believed. They must be so now. */
  justify(
    formula: Structure,
    premises: readonly Structure[],
    details: Partial<Rule>,
    isForward = false,
  ): void {
    const { engine } = this;
    const isHeld = (each: Structure): boolean =>
      !equal(each, formula) && engine.tables.for(each).rowOf(each) >= 0;
    if (!premises.every(isHeld)) return;
    const reason = rule({
      ...details,
      head: formula,
      conditions: premises.map(premise),
      use: "record",
    });
    if (this.served.add(listOf([formula, ...premises]))) engine.addRule(reason);
    engine.firing.record(reason, isForward);
  }

  meet(predicate: Predicate): void {
    const { pattern, isPlural: isAboutSets } = predicate;
    const { functor: head } = atomOf(pattern);
    const isCompound = isConnective(atomOf(pattern)) && head !== ALL;
    // What is concluded of sets is a rule, and so must be noticed.
    predicate.isHeeded ||= isAboutSets;
    if (!isCompound && !isAboutSets && head !== NONDERIVABLE) return;
    predicate.isDelegated = true;
    this.engine.markSought(predicate, head === ENTAILS);
  }

  serve(goal: Structure): void {
    for (const each of this.specialists) each.serve?.(goal, this);
    if (goal.functor === ENTAILS && !goal.ground) this.engine.demand.flounder();
    if (goal.functor === ENTAILS && goal.ground)
      for (const premises of this.suppositions.prove(goal))
        this.justify(goal, premises, { isTemporary: true });
    const isIntroduced =
      goal.functor === EXISTS && this.introduced.some((each) => subsumes(each, goal));
    const mayHaveRules =
      goal.functor === EXISTS ||
      boundsOf(goal) ||
      isPlural(goal) ||
      atomOf(goal).functor === NONDERIVABLE;
    if (isIntroduced || !mayHaveRules || !this.served.add(goal)) return;
    const rules = [
      ...introductions(goal),
      ...this.specialists.flatMap((each) => each.rulesFor?.(goal) ?? []),
    ];
    for (const each of rules) this.engine.addRule({ ...each, isTemporary: true });
  }

  fire({ use }: Rule, head: Structure, premises: readonly Structure[]): void {
    if (use === "look") {
      const [act, known] = head.args;
      if (isStructure(act) && act.ground && isStructure(known))
        this.engine.current!.openings.push({ act, known: renumbered(known), premises });
    } else if (
      head.ground &&
      !this.spent.has(head) &&
      !this.reactions.some(({ policy }) => equal(policy, head))
    ) {
      this.reactions.push({ policy: head, premises });
    }
  }

  generalise(
    formula: Structure,
    apart: readonly Pair[],
    premises: readonly Structure[],
    version: Version,
  ): void {
    const { engine } = this;
    const { span } = version.rule;
    if (apart.some(([one, other]) => equal(one, other))) return;
    const closed = closure(ALL, formula) as Structure;
    engine.demand.flounder();
    if (!engine.holds(closed) && !engine.growth.allows(closed, () => premises, version.rule))
      return void (version.head && engine.growth.cutOff.add(version.head));
    const evaluation = version.isStanding ? engine.standing : engine.current!;
    const isNews = formula.ground
      ? !engine.holds(closed)
      : noteGenerality(formula, apart, closed, evaluation);
    if (isNews) this.justify(closed, premises, { span, isTemporary: true }, version.isForward);
  }

  applyGeneralities(evaluation: Evaluation): void {
    applyGenerally(evaluation, this.engine, (head, apart, premises, version) =>
      concludes(version.rule)
        ? this.generalise(head, apart, premises, version)
        : this.fire(version.rule, head, premises),
    );
  }

  /** The next act that a policy calls for. A `whendo` is dropped as it is used. */
  takeReaction(): DueAct | undefined {
    for (let next = this.reactions.shift(); next; next = this.reactions.shift()) {
      const { policy, premises } = next;
      if (!premises.every((each) => this.engine.holds(each))) continue;
      const source = premises.find(isRule);
      const span = source && this.beliefs.find(source)?.span;
      const defaults = this.defaultsBehind(premises);
      if (policy.functor.name === WHENDO.name) {
        this.beliefs.retract(policy);
        this.spent.add(policy);
      }
      const { trace, agent } = this.engine.warnings;
      return {
        act: policy.args[1]!,
        defaults,
        cause: trace.emit("reaction", { policy, agent, span }),
      };
    }
    return undefined;
  }

  added(belief: Belief): void {
    const { literal } = belief;
    this.latestAddition = this.latestAddition.next = { literal, next: undefined };
    if (this.opponentOf(belief)) this.conflicts.push(belief);
    if (isPlural(literal) && belief.isDerived) this.learn(literal);
  }

  removed(): void {}
}
