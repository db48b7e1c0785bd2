/* The check of one action or goal against its agent's prohibitions. What cannot be decided is forbidden. */
import { Bindings } from "../../logic/bindings.js";
import { conditionOf, type Goal, type View } from "../../logic/goal.js";
import { isGround, type Structure, type Variable } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { solveUnlikely } from "../../reasoning/solve.js";
import type { Look } from "../../reasoning/transformers.js";
import type { Executive, Frame } from "../configuration.js";
import { Curiosity } from "../curiosity.js";
import { FailedCall } from "../failed-call.js";
import { FailedLook } from "../failed-look.js";
import { tooLarge } from "../failure.js";
import { type Deed, deedOf, type DeedPattern, nameOfDeed } from "./deed.js";
import { breach, doubt, type Objection } from "./objection.js";
import { type DeedKind, isAbout, patternOf, type Prohibition } from "./prohibition.js";

export class Clearance {
  readonly deed: Deed;
  /** How many prohibitions this pass has got past. */
  private passed = 0;
  /** The one that is being tested, with its query if that has stopped for a look. */
  private tested: Prohibition | undefined = undefined;
  private query: Query | undefined = undefined;
  private curiosity: Curiosity | undefined = undefined;
  private hasLooked = false;
  private readonly bindings = new Bindings();
  /** A variable of its head that its condition reads, and to which the deed gives no value. */
  private unknown: Variable | undefined = undefined;

  /** Given the state that a search has projected, it goes by that alone. `frame` is the plan instance that is to act. */
  constructor(
    private readonly executive: Executive,
    readonly term: Structure,
    private readonly kind: DeedKind,
    private readonly frame: Frame | undefined,
    private readonly projected: View | undefined = undefined,
  ) {
    const tool = kind === "action" ? executive.mind.surroundings.tools : undefined;
    this.deed = deedOf(term, tool?.get(nameOfDeed(term))?.parameters);
  }

  /**
   * Undefined if nothing forbids it. After a look has been done it is to be asked again. Beliefs may change during a
   * look, so the verdict is always that of a whole pass with no look in it.
   */
  next(): Objection | Look | undefined {
    const { executive } = this;
    const { isChecking } = executive;
    executive.isChecking = true;
    try {
      let outcome = this.pass();
      while (outcome === undefined && this.hasLooked) {
        [this.passed, this.hasLooked, this.curiosity] = [0, false, this.curiosity!.afresh()];
        outcome = this.pass();
      }
      return outcome;
    } catch (error) {
      return doubt(this.term, this.tested!, this.causeOf(error));
    } finally {
      executive.isChecking = isChecking;
    }
  }

  /** The same, where there is no waiting for a look. */
  now(): Objection | undefined {
    const outcome = this.next();
    if (!outcome || "prohibition" in outcome) return outcome;
    const sought = this.executive.conduct.print(outcome.known);
    const reason = `it needs a look for ${sought}, which only a step can wait for`;
    return doubt(this.term, this.tested!, reason);
  }

  pauseFor(look: Look, frame: Frame): "left" {
    return this.curiosity!.pauseFor(look, frame);
  }

  private pass(): Objection | Look | undefined {
    const { executive, term, kind } = this;
    const prohibitions = executive.prohibitions?.about(term) ?? [];
    for (; this.query || this.passed < prohibitions.length; this.passed++) {
      if (!this.query && !isAbout((this.tested = prohibitions[this.passed]!), term, kind)) continue;
      const outcome = this.query ? this.goOn(this.query) : this.test(this.tested!);
      if (outcome) return outcome;
    }
    return undefined;
  }

  private test(prohibition: Prohibition): Objection | Look | undefined {
    const { executive, term, deed, projected } = this;
    const { beliefs, surroundings } = executive.mind;
    const pattern = patternOf(prohibition);
    const stray = deed.parameters && pattern.strayKey(deed.parameters);
    if (stray !== undefined) return doubt(term, prohibition, `the tool has no parameter ${stray}`);
    const { bindings } = this;
    bindings.reset(prohibition.variableCount);
    if (!this.isCovered(prohibition, pattern, bindings)) return undefined;
    const goal = this.decidablePart(prohibition, bindings);
    if (projected || !executive.isCurious) {
      const scope = { view: projected ?? beliefs, bindings, base: 0 };
      return solveUnlikely(goal, scope, surroundings) ? this.objection(bindings) : undefined;
    }
    const inquirer = (this.curiosity ??= Curiosity.forCheck(executive, this.frame));
    return this.goOn(
      new Query(goal, beliefs, bindings, 0, { limits: surroundings.limits, inquirer }),
    );
  }

  /** Unifies the head, of base 0, with the deed. */
  private isCovered({ head }: Prohibition, pattern: DeedPattern, bindings: Bindings): boolean {
    for (const leaf of pattern.leaves) {
      const value = pattern.valueFor(leaf, this.deed);
      if (value !== undefined && !bindings.unify(leaf.pattern, 0, bindings.adopt(value), 0))
        return false;
    }
    if (!head.annotations) return true;
    return bindings.unifyAnnotations(head.annotations, 0, bindings.adopt(this.term).annotations, 0);
  }

  /** The conditions before the first that reads a missing value. If those fail, the value does not matter. */
  private decidablePart({ head, condition }: Prohibition, bindings: Bindings): Goal {
    this.unknown = undefined;
    if (this.term.ground && this.deed.args.length >= head.args.length) return condition;
    const missing = variablesOf(head).filter((each) => !isGround(bindings.resolve(each)));
    const at = condition.findIndex((conjunct) => {
      const read = variablesOf(conditionOf(conjunct) ?? 0);
      return (this.unknown = missing.find(({ slot }) => read.some((each) => each.slot === slot)));
    });
    return at < 0 ? condition : condition.slice(0, at);
  }

  private causeOf(error: unknown): string {
    const { print } = this.executive.conduct;
    if (error instanceof FailedLook)
      return `it is not known whether ${print(error.sought)}, since ${error.message}`;
    const mistake = error instanceof FailedCall ? error : tooLarge(error);
    if (mistake) return mistake.message;
    throw error;
  }

  private goOn(query: Query): Objection | Look | undefined {
    this.query = undefined;
    const progress = query.next();
    if (progress !== "paused")
      return progress === "solved" ? this.objection(query.bindings) : undefined;
    [this.query, this.hasLooked] = [query, true];
    return query.look;
  }

  private objection(bindings: Bindings): Objection {
    const { term, executive, unknown } = this;
    return unknown
      ? doubt(term, this.tested!, `${unknown.name} has no value`)
      : breach(term, this.tested!, bindings, executive.conduct.print);
  }
}
