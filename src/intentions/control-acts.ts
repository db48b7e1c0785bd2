/* The acts that arrange other acts. They have no preconditions or effects of their own. */
import { ALL, andor, boundBy, elementsOf, substitute } from "../logic/formula.js";
import { isStructure, type Structure, type Term, variable } from "../logic/term.js";
import { achieving, refusal, type Script } from "./acts.js";
import type { Executive } from "./executive.js";
import { musingOn } from "./musing.js";
import type { Failure, Step } from "./plan.js";

/** Gives the first step of an act with these arguments, which leads in the end to `next`. */
export type BuiltInAct = (
  script: Script,
  args: readonly Term[],
  next: Step | undefined,
) => Step | Failure | undefined;

const inOrder: BuiltInAct = (script, args, next) => script.perform(args.flatMap(elementsOf), next);

const oneOf: BuiltInAct = (script, args, next) =>
  script.choice(({ mind }) =>
    args.length === 0
      ? next
      : script.perform([mind.surroundings.random.pick(args.flatMap(elementsOf))], next),
  );

function conditional(isRepeated: boolean): BuiltInAct {
  return (script, args, next) => {
    const branches = args.flatMap(elementsOf);
    const named = (name: string, arity: number): Structure[] =>
      branches
        .filter(isStructure)
        .filter(({ functor }) => functor.name === name && functor.arity === arity);
    const [guarded, otherwise] = [named("if", 2), named("else", 1)];
    if (guarded.length + otherwise.length < branches.length)
      return script.choice((executive) =>
        refusal(
          executive,
          script.act,
          (name) => `each branch of ${name} must be if(condition, act) or else(act)`,
        ),
      );
    const test: Step = script.question(
      guarded.map((each) => conjunction(each.args[0]!)),
      ({ length }) => length > 0,
      (answers, executive) => {
        if (answers.length === 0)
          return script.perform(
            otherwise.flatMap((each) => elementsOf(each.args[0]!)),
            next,
          );
        const { pattern } = executive.mind.surroundings.random.pick(answers);
        const acts = elementsOf(guarded[pattern]!.args[1]!);
        if (!isRepeated) return script.perform(acts, next);
        return musingOn(script.act as Structure, executive) ?? script.perform(acts, test);
      },
    );
    return test;
  };
}

/** `withsome` and `withall`: acts whose object is only described. */
function described(which: "some" | "all"): BuiltInAct {
  return (script, [, description, act, otherwise], next) => {
    const names = boundBy(script.act as Structure);
    const refuse = (executive: Executive): Failure =>
      refusal(executive, script.act, (name) => `${name} needs variables, a description and an act`);
    if (names.length === 0 || description === undefined || act === undefined)
      return script.choice(refuse);
    const variables = new Map(
      names.map((each, slot) => [each, variable((each as Structure).functor.name, slot)]),
    );
    return script.question(
      [conjunction(substitute(description, variables))],
      ({ length }) => which === "some" && length > 0,
      (found, { mind }) => {
        const answers = found.filter(({ belief }) => belief.literal.functor !== ALL);
        if (answers.length === 0)
          return script.perform(otherwise === undefined ? [] : elementsOf(otherwise), next);
        const chosen = which === "some" ? [mind.surroundings.random.pick(answers)] : answers;
        const acts = chosen.map(({ values }) =>
          substitute(act, new Map(names.map((each, slot) => [each, values[slot] ?? each]))),
        );
        return script.perform(acts.flatMap(elementsOf), next);
      },
    );
  };
}

function conjunction(formulas: Term): Term {
  const all = elementsOf(formulas);
  return andor(all.length, all.length, all);
}

export const CONTROL_ACTS: ReadonlyMap<string, BuiltInAct> = new Map<string, BuiltInAct>([
  ["snsequence", inOrder],
  ["sequence", inOrder],
  ["do-all", inOrder],
  ["do-one", oneOf],
  ["snif", conditional(false)],
  ["sniterate", conditional(true)],
  ["withsome", described("some")],
  ["withall", described("all")],
  [
    "achieve",
    (script, args, next) =>
      args
        .flatMap(elementsOf)
        .reduceRight((after: Step | undefined, goal) => achieving(script, goal, after), next),
  ],
]);
