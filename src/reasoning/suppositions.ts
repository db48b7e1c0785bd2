import type { Belief } from "../beliefs/belief.js";
import { Origins, type OriginSet } from "../beliefs/origins.js";
import { sourced } from "../logic/annotations.js";
import { membersOf } from "../logic/formula.js";
import { TermSet } from "../logic/term-map.js";
import { atom, isStructure, type Structure } from "../logic/term.js";
import type { Engine } from "./engine/engine.js";

const MOST_ORIGINS = 64;
/** Assumptions within assumptions are tried in every order, so both their depth and their number are bounded. */
const DEEPEST = 50;
const MOST_INNER = 1000;

/** Proves an entailment by supposing its antecedents. As in relevance logic, all of them must be used. */
export class Suppositions {
  private readonly underWay = new TermSet();
  private innerCount = 0;

  constructor(private readonly engine: Engine) {}

  /** Returns each set of hypotheses from which it follows. It must be called by a delegate. */
  prove(entailment: Structure): Structure[][] {
    const { engine, underWay } = this;
    const { store, changeCount, isThorough } = engine;
    const [antecedents, consequents] = entailment.args
      .slice(1)
      .map((each) => membersOf(each).filter(isStructure)) as [Structure[], Structure[]];
    const isWanted = entailment.args[0] === antecedents.length && !store.has(entailment);
    if (!isWanted || underWay.has(entailment) || !this.allowsAnother(entailment)) return [];
    underWay.add(entailment);
    const source = sourced(atom(`supposition${underWay.size}`));
    const supposed = antecedents.map((each) => {
      store.add(each, source);
      engine.delegate!.learn(each);
      return store.find(each)!;
    });
    try {
      engine.isThorough = true;
      engine.settle();
      engine.begin();
      for (const each of consequents) engine.seek(each, false);
      engine.run(false);
      return this.grounds(supposed, consequents);
    } finally {
      for (const each of supposed) store.strip(each, source);
      underWay.delete(entailment);
      // Everything is as it was.
      Object.assign(engine, { changeCount, isThorough });
    }
  }

  private allowsAnother(entailment: Structure): boolean {
    const { engine, underWay } = this;
    this.innerCount = underWay.size === 0 ? 0 : this.innerCount + 1;
    if (underWay.size < DEEPEST && this.innerCount <= MOST_INNER) return true;
    engine.growth.cutOff.add(engine.tables.for(entailment));
    engine.warnings.warn(
      "inference was cut off, since proofs by assumption keep needing others; there may be more answers",
      { fix: "Look for rules that have an entailment as an antecedent.", trouble: "cut-off" },
    );
    return false;
  }

  /** The sets of hypotheses that give every consequent with the help of every supposition. */
  private grounds(supposed: readonly Belief[], consequents: readonly Structure[]): Structure[][] {
    const { store } = this.engine;
    const origins = new Origins(store.supports(), MOST_ORIGINS);
    const shared = consequents.reduce(
      (sets: OriginSet[], each) => {
        const belief = store.find(each);
        return origins.product(
          sets,
          belief ? origins.of(belief).filter((set) => supposed.every((one) => set.has(one))) : [],
        );
      },
      [new Set<Belief>()],
    );
    return shared.map((set) =>
      [...set].flatMap((each) => (supposed.includes(each) ? [] : each.literal)),
    );
  }
}
