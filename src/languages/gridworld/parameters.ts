import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { form } from "../lisp/template.js";
import { Cons, spanOf, toList, type Value } from "../lisp/values.js";
import type { Evaluation } from "./evaluation.js";
import type { Visibility } from "./perception.js";
import { compileRules } from "./rules.js";
import type { World } from "./world.js";

const DEFAULTS = {
  "*occluded-preds*": form`(likes contains is_playable knows is_edible is_potable)`,
  "*left-comoving-preds*": form`(is_in)`,
  "*right-comoving-preds*": form`(has)`,
  "*inference-limit*": 20,
  "*n-agents*": 4,
  "*operators*": null,
  "*search-beam*": null,
};

const VISIBILITY = ["*occluded-preds*", "*left-comoving-preds*", "*right-comoving-preds*"];
const INFERENCE = ["*general-knowledge*", "*inference-limit*"];

export function isParameter(name: string): boolean {
  return Object.hasOwn(DEFAULTS, name);
}

export function presetParameters(lisp: Machine): void {
  for (const [name, value] of Object.entries(DEFAULTS)) {
    lisp.preset(name, value instanceof Cons ? toList(check.items(value)) : value);
  }
}

/** The global variables by which a world tunes the framework. A new value counts from the next step. */
export class Parameters {
  private readonly applied = new Map<string, Value>();

  constructor(private readonly evaluation: Evaluation) {}

  visibility(): Visibility {
    const [occluded, leftComoving, rightComoving] = VISIBILITY.map((name) =>
      this.read(name, (names) => check.items(names).map((each) => check.symbol(each).functor.name)),
    ) as [string[], string[], string[]];
    return { occluded: new Set(occluded), leftComoving, rightComoving };
  }

  apply(world: World): void {
    this.ifChanged(VISIBILITY, () => world.perception.setVisibility(this.visibility()));
    this.ifChanged(INFERENCE, () => {
      const rules = this.read("*general-knowledge*", (knowledge) =>
        compileRules(knowledge, this.evaluation),
      );
      // Inference that ends is complete, unless the world itself has set a limit.
      const isLimited = this.evaluation.lisp.binding(atom("*inference-limit*")).site !== null;
      world.adopt(rules, isLimited ? this.read("*inference-limit*", check.index) : undefined);
    });
  }

  private ifChanged(names: readonly string[], update: () => void): void {
    if (names.every((name) => this.applied.get(name) === this.valueOf(name))) return;
    update();
    for (const name of names) this.applied.set(name, this.valueOf(name));
  }

  private read<Result>(name: string, interpret: (value: Value) => Result): Result {
    try {
      return interpret(this.valueOf(name));
    } catch (error) {
      if (!(error instanceof check.WrongType)) throw error;
      throw new ProgramError(`in ${name.toUpperCase()}, ${error.message}`, {
        span: spanOf(this.valueOf(name)) ?? spanOf(this.evaluation.lisp.binding(atom(name)).site),
      });
    }
  }

  private valueOf(name: string): Value {
    return this.evaluation.lisp.binding(atom(name)).value ?? null;
  }
}
