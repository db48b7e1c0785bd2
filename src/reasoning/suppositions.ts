import type { Belief } from "../beliefs/belief.js";
import { Origins, type OriginSet } from "../beliefs/origins.js";
import { sourced } from "../logic/annotations.js";
import { membersOf } from "../logic/formula.js";
import { TermSet } from "../logic/term-map.js";
import { atom, isStructure, type Structure } from "../logic/term.js";
import { type ReasonerCore } from "./reasoner-core.js";

const MOST_ORIGINS = 64;
export const BY_SUPPOSITION = { span: undefined };

/** Proves an entailment by supposing its antecedents. As in relevance logic, all of them must be used. */
export class Suppositions {
  private readonly underWay = new TermSet();

  constructor(private readonly reasoner: ReasonerCore) {}

  get isSupposing(): boolean {
    return this.underWay.size > 0;
  }

  prove(entailment: Structure): void {
    const { reasoner } = this;
    const { beliefs } = reasoner;
    const [antecedents, consequents] = entailment.args
      .slice(1)
      .map((each) => membersOf(each).filter(isStructure)) as [Structure[], Structure[]];
    if (
      entailment.args[0] !== antecedents.length ||
      beliefs.has(entailment) ||
      this.underWay.has(entailment)
    )
      return;
    if (!reasoner.growth.allowsSupposition(this.underWay.size)) return;
    this.underWay.add(entailment);
    const source = sourced(atom(`supposition${this.underWay.size}`));
    const supposed = antecedents.map((each) => {
      beliefs.add(each, source);
      reasoner.learn(beliefs.find(each)!);
      return beliefs.find(each)!;
    });
    let grounds: Belief[][];
    try {
      reasoner.deriveAll(() => consequents);
      grounds = this.grounds(supposed, consequents);
    } finally {
      for (const each of supposed) beliefs.strip(each, source);
      this.underWay.delete(entailment);
    }
    for (const premises of grounds) reasoner.derive(entailment, BY_SUPPOSITION, premises);
  }

  /** The sets of hypotheses that give every consequent with the help of every supposition. */
  private grounds(supposed: readonly Belief[], consequents: readonly Structure[]): Belief[][] {
    const origins = new Origins(MOST_ORIGINS);
    const shared = consequents.reduce(
      (sets: OriginSet[], each) => {
        const belief = this.reasoner.beliefs.find(each);
        return origins.product(
          sets,
          belief ? origins.of(belief).filter((set) => supposed.every((one) => set.has(one))) : [],
        );
      },
      [new Set<Belief>()],
    );
    return shared.map((set) => [...set].filter((each) => !supposed.includes(each)));
  }
}
