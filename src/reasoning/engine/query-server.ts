import type { BeliefStore } from "../../beliefs/store.js";
import { bare } from "../../logic/annotations.js";
import type { Bindings } from "../../logic/bindings.js";
import type { Deducer, Options } from "../../logic/goal.js";
import type { Structure } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import type { Growth } from "./growth.js";
import type { Predicate } from "./predicate.js";
import { Rows } from "./rows.js";
import type { Tables } from "./tables.js";

/** What this needs of its engine. */
interface Owner {
  readonly store: BeliefStore;
  readonly tables: Tables;
  readonly isBusy: boolean;
  readonly growth: Growth;
  isOnDemand(predicate: Predicate): boolean;
  mayBeIncomplete(predicate: Predicate): boolean;
  demandForGood(goal: Structure, isPaced: boolean): boolean;
}

/** Answers a goal as a single question, so that it is not kept up to date afterwards. */
export interface Questioner {
  concerns(literal: Structure): boolean;
  deduce(goal: Structure): boolean;
}

/** Has the engine draw the conclusions that a query is about to read. */
export class QueryServer implements Deducer {
  questioner: Questioner | undefined = undefined;

  constructor(private readonly engine: Owner) {}

  deduce(pattern: Structure, bindings: Bindings, base: number): boolean {
    const { engine, questioner } = this;
    if (engine.isBusy) return true;
    const goal = (): Structure => renumbered(bare(bindings.instance(pattern, base)));
    if (questioner?.concerns(pattern)) return questioner.deduce(goal());
    const predicate = engine.tables.find(pattern);
    return !predicate || !engine.isOnDemand(predicate) || engine.demandForGood(goal(), true);
  }

  isCutOff(pattern: Structure): boolean {
    const { engine } = this;
    return engine.growth.cutOff.size > 0 && engine.mayBeIncomplete(engine.tables.for(pattern));
  }

  /** Conclusions that are too many to have beliefs are read from their table, which has the facts too. */
  answers(pattern: Structure, bindings: Bindings, base: number): Options | undefined {
    const predicate = this.engine.tables.find(pattern);
    if (!predicate?.hasUnstored || predicate.hasClauses || pattern.annotations) return undefined;
    return new Rows(predicate, bindings.instance(pattern, base), "query");
  }
}
