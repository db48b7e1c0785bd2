/* The annotations by which a plan's label makes it an operator. */
import type { Plan } from "../../intentions/configuration.js";
import type { TriggerKind } from "../../intentions/plan-library.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { annotation } from "../../logic/annotations.js";
import { EMPTY_LIST, isList, splitList } from "../../logic/list.js";
import { atom, hasFunctor, Structure, type Term } from "../../logic/term.js";
import { isLiteral, RULE } from "./forms.js";
import { print } from "./printer.js";

/** A `cost` alone makes none: it has no effects to weigh against, and programs use it to choose among plans. */
const FIELDS = ["adds", "deletes", "value", "duration"];

export function isOperator(label: Structure): boolean {
  return FIELDS.some((name) => annotation(label, name) !== undefined);
}

/** A label that Jason's programs use for something else, such as `value(high)`, is left alone. */
export function checkOperator(
  label: Structure,
  { kind }: { kind: TriggerKind },
  span: Span | undefined,
): void {
  for (const name of kind === "+!" ? ["adds", "deletes"] : []) {
    const given = annotation(label, name);
    const wrong = isList(given)
      ? splitList(given!).items.find((each) => typeof each !== "object")
      : undefined;
    if (wrong !== undefined)
      throw new ProgramError(`${print(wrong)} in ${name} is not a literal`, { span });
  }
}

/** The items of a label's `adds` or `deletes`, unless that is known only once the context has been solved. */
export function writtenEffects(label: Structure, name: "adds" | "deletes"): Term[] | undefined {
  const given = annotation(label, name) ?? EMPTY_LIST;
  if (!isList(given)) return isLiteral(given) || hasFunctor(given, RULE) ? [given] : undefined;
  const { items, tail } = splitList(given);
  return tail === EMPTY_LIST ? items : undefined;
}

/** Marks the label of an operator that a PDDL action has become. It gives way to the agent's own plans for its goal. */
export const FROM_PDDL = atom("pddl");

export function isFromPddl({ label }: Plan): boolean {
  return label.annotations?.items.includes(FROM_PDDL) === true && isOperator(label);
}
