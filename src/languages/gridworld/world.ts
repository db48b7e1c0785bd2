import type { Agent } from "../../agent/agent.js";
import { ASSUMED, PERCEIVED } from "../../beliefs/belief.js";
import type { BeliefStore } from "../../beliefs/store.js";
import { plainConduct } from "../../intentions/conduct.js";
import { PlanLibrary } from "../../intentions/configuration.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { atomOf, complement } from "../../logic/literal.js";
import { type Annotations, equal, type Structure, type Term } from "../../logic/term.js";
import { netChange } from "../../search/operator.js";
import type { RuleSet } from "../../reasoning/implication.js";
import { attitudeOf } from "../../reasoning/introspection.js";
import type { Change } from "../../reasoning/projected-inference.js";
import type { Society } from "../../society/society.js";
import { History } from "./history.js";
import { Perception, type Visibility } from "./perception.js";
import type { Reality } from "./reality.js";
import type { Placement, Setting } from "./setting.js";
import { InBeliefs, InFact } from "./truth.js";
import { printTerm } from "./vocabulary.js";

/** A world under way, as one agent lives in it: what is true, what the agent sees, and its clock. */
export class World {
  readonly facts: BeliefStore;
  readonly agent: Agent;
  readonly perception: Perception;
  readonly inBeliefs: InBeliefs;
  readonly inFact: InFact;
  readonly agentHistory = new History();
  readonly realHistory: History;
  clock = 0;
  /** How many ticks have passed. Unlike the clock, it cannot be set. */
  ticks = 0;
  /** Which tick of an action or event is being worked out. */
  elapsed = 0;
  /** Set while conclusions are being drawn. It stays set if a mistake in a rule's test cuts that short. */
  private isSettling = false;

  constructor(
    readonly society: Society,
    readonly reality: Reality,
    /** The same world as each agent lives in it. This one is added to them. */
    readonly all: World[],
    readonly self: Term,
    setting: Setting,
    visibility: Visibility,
    host: Agent | undefined,
  ) {
    this.agent =
      host ??
      society.createAgent(printTerm(self), {
        plans: new PlanLibrary(),
        conduct: plainConduct(printTerm),
      });
    const { isMultiple } = reality.cast;
    const { roadmap } = setting;
    this.facts = reality.facts;
    this.realHistory = reality.history;
    this.perception = new Perception(
      self,
      this.facts,
      this.agent.beliefs,
      roadmap,
      visibility,
      isMultiple,
      [reality.rules, this.agent.worldRules],
    );
    this.inBeliefs = new InBeliefs(this.perception);
    this.inFact = new InFact(this.perception, this.agent.beliefs);
    all.push(this);
    for (const literal of [...roadmap.facts, ...(isMultiple ? roadmap.adjacencies : [])])
      this.agent.beliefs.add(literal, ASSUMED);
    for (const placement of setting.placements) this.place(placement);
  }

  place({ name, facts, known }: Placement): void {
    for (const { literal, span } of facts) this.facts.add(literal, ASSUMED, span);
    if (!equal(name, this.self)) return;
    for (const { literal, span } of known) this.agent.beliefs.add(literal, ASSUMED, span);
  }

  adopt(rules: RuleSet, depthLimit: number | undefined): void {
    for (const each of [this.reality.rules, this.agent.worldRules]) each.adopt(rules, depthLimit);
  }

  /** Makes a change, with all that follows from it. */
  apply(effects: Change, source: Annotations = PERCEIVED): void {
    if (this.change(effects, source).isChanged) this.settle();
  }

  /** Makes a change that every agent learns of, with all that follows from it. */
  applyToAll(effects: Change): void {
    for (const each of this.all) each.apply(effects);
  }

  /**
   * Makes a change, which the agent learns of wherever it is; to add `(not p)` is also to delete p.
   * Returns what really changed among the agent's own hypotheses, and whether anything did at all.
   * It calls no Lisp, and leaves the world to be settled.
   */
  change(effects: Change, source: Annotations = PERCEIVED): { learnt: Change; isChanged: boolean } {
    const { beliefs } = this.agent;
    const change = {
      adds: effects.adds,
      deletes: [...effects.deletes, ...effects.adds.map(complement)],
    };
    const real = commit(change, this.facts, source);
    const learnt = commit(change, beliefs, source);
    const isChanged = [real, learnt].some(({ adds, deletes }) => adds.length + deletes.length > 0);
    return { learnt, isChanged };
  }

  /** Asking teaches: to come to know whether p is to believe p, or its negation, whichever is so. */
  teach(added: readonly Structure[]): void {
    for (const attitude of added.map(attitudeOf)) {
      if (attitude?.kind !== "whether" || !equal(attitude.knower, this.self)) continue;
      const question = atomOf(attitude.proposition);
      const answer = this.inFact.holds(question, this.facts) ? question : complement(question);
      this.agent.beliefs.retract(complement(answer));
      this.agent.beliefs.add(answer, PERCEIVED);
      this.agent.worldRules.draw();
    }
  }

  /** Draws the world's conclusions; then the agent looks about it, and draws its own. */
  settle(): void {
    if (this.isSettling) this.adopt(this.reality.rules.rules, this.reality.rules.depthLimit);
    this.isSettling = true;
    this.reality.settle();
    this.perception.observe();
    this.agent.worldRules.draw();
    this.isSettling = false;
  }

  tick(): void {
    this.clock++;
    this.ticks++;
    this.society.clock.advance(MILLISECOND);
  }
}

function commit(change: Change, store: BeliefStore, source: Annotations): Change {
  const isHypothesis = (literal: Structure): boolean => store.find(literal)?.isDerived === false;
  const net = netChange(change, store);
  const deletes = net.deletes.filter(isHypothesis);
  const adds = net.adds.filter((literal) => !isHypothesis(literal));
  for (const literal of deletes) store.retract(literal);
  for (const literal of adds) store.add(literal, source);
  return { adds, deletes };
}
