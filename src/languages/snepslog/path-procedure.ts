import { equal, isGround, isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Engine } from "../../reasoning/engine/engine.js";
import type { Procedure } from "../../reasoning/engine/rule.js";
import { NO_ROW } from "../../reasoning/engine/table.js";
import type { Vocabulary } from "./vocabulary.js";

/** `exception` compares lengths, and a cycle has paths of every length. */
const LONGEST_MEASURED = 200;

/** What paths run through. */
export interface Network {
  /** The hypothesis that stands behind the rules for paths. */
  readonly source: Structure;
  readonly engine: Engine;
  readonly vocabulary: Vocabulary;
}

/** A leg of a path that is worked out, and rests on no belief. One that only tests has the value 0 if it is passed. */
export class PathProcedure implements Procedure {
  readonly isVolatile: boolean;

  constructor(
    private readonly leg: "original" | "different" | "total" | "within" | "mentioned",
    private readonly network: Network,
  ) {
    this.isVolatile = leg === "original";
  }

  values(inputs: readonly Term[]): readonly Term[] {
    const [first, ...others] = inputs as [Term, ...Term[]];
    const sum = (terms: readonly Term[]): number =>
      terms.reduce((total: number, each) => total + Number(each), 0);
    const { vocabulary } = this.network;
    switch (this.leg) {
      case "original":
        return this.isOriginal(first) ? [0] : [];
      case "different":
        return equal(first, others[0]!) ? [] : [0];
      case "total":
        return sum(inputs) <= LONGEST_MEASURED ? [sum(inputs)] : [];
      case "within":
        return sum(others) <= Number(first) ? [0] : [];
      case "mentioned":
        return !isGround(first) ? vocabulary.all() : vocabulary.rankOf(first) > 0 ? [first] : [];
    }
  }

  /** Whether it is believed for some reason other than a path. */
  private isOriginal(node: Term): boolean {
    const { engine, source } = this.network;
    const predicate = isStructure(node) && node.ground ? engine.tables.for(node) : undefined;
    const row = predicate?.rowOf(node as Structure) ?? NO_ROW;
    if (row === NO_ROW || predicate!.heightOf(row) === 0) return true;
    return engine.base.someDerivation(
      [predicate!, row],
      () => true,
      (each) => each.source !== source,
    );
  }
}
