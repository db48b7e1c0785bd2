/* Procedural attachment (SNePS 2.8 manual): a Lisp function says which instances of a predicate are true or false. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { INTERNAL } from "../../logic/formula.js";
import { complement } from "../../logic/literal.js";
import { atom, functor, Structure, type Term } from "../../logic/term.js";
import { anonymous, mapVariables } from "../../logic/variables.js";
import { PROMPTED } from "../../reasoning/engine/predicate.js";
import { premise, rule } from "../../reasoning/engine/rule.js";
import type { Reasoner, Specialist } from "../../reasoning/reasoner.js";
import * as check from "../lisp/checks.js";
import { brief } from "../lisp/printer.js";
import { Cons, isNamed, type Value } from "../lisp/values.js";

const [TRUE, FALSE] = [atom("pos"), atom("neg")];

/** What calls the function, and turns Lisp's values into terms. */
export interface Caller {
  callAttached(name: Structure, proposition: Structure): Value;
  termFor(value: Value): Term;
}

/** The symbol that the function is given for a variable of the question, and may give a value to. */
function symbolFor(slot: number): Structure {
  return atom(`?${slot + 1}`);
}

export function isVariableSymbol(value: Value): boolean {
  return value instanceof Structure && /^\?\d+$/.test(value.functor.name);
}

export class AttachedFunction implements Specialist {
  /** The hidden literal of the function's results: a sign, then the proposition's arguments. */
  private readonly result: Structure;

  constructor(
    private readonly caller: Caller,
    private readonly name: Structure,
    /** It has a variable for each argument. */
    private readonly proposition: Structure,
    /** The hypothesis that stands behind the attachment. */
    readonly source: Structure,
  ) {
    const { args } = proposition;
    const hidden = functor(`result ${source.args.at(-1) as number}`, args.length + 1, INTERNAL);
    this.result = new Structure(hidden, [anonymous(args.length), ...args]);
  }

  attach(reasoner: Reasoner): void {
    const { proposition, result, source } = this;
    const { engine } = reasoner;
    reasoner.specialists.push(this);
    reasoner.delegate(result);
    for (const [head, otherSign] of [
      [proposition, FALSE],
      [complement(proposition), TRUE],
    ] as const) {
      const apart = [[result.args[0]!, otherSign] as const];
      reasoner.addRules([
        rule({ head, conditions: [premise(result)], apart, use: "backward", source }),
      ]);
      engine.markSought(engine.tables.for(head), true);
    }
  }

  serve(goal: Structure, { engine }: Reasoner): void {
    if (goal.functor !== this.result.functor) return;
    const asked = new Structure(this.proposition.functor, goal.args.slice(1));
    if (!asked.ground) engine.demand.flounder();
    const answers = this.caller.callAttached(
      this.name,
      mapVariables(asked, ({ slot }) => symbolFor(slot)),
    );
    const predicate = engine.tables.for(goal);
    for (const answer of answers === null || answers instanceof Cons
      ? check.items(answers)
      : [answers]) {
      const [sign = null, substitution = null] = answer instanceof Cons ? check.items(answer) : [];
      if (!isNamed(sign, "pos") && !isNamed(sign, "neg"))
        throw new ProgramError(
          `the attached function ${this.name.functor.name} gave ${brief(answer)} as an answer`,
          {
            fix: "Return a list of answers, such as '((snip:pos nil)) or '((snip:neg nil)), or nil for none.",
          },
        );
      const pairs = check.items(substitution).map(check.cons);
      const instance = mapVariables(asked, (each) => {
        const pair = pairs.find(({ car }) => car === symbolFor(each.slot));
        return pair ? this.caller.termFor(pair.cdr) : each;
      });
      if (!instance.ground) continue;
      const result = new Structure(goal.functor, [
        isNamed(sign, "pos") ? TRUE : FALSE,
        ...instance.args,
      ]);
      predicate.hasPrompted = true;
      engine.maintenance.assume(predicate, predicate.keyFor(result), PROMPTED);
    }
  }
}
