/* Programs from typed parts. Each builder makes a `Formula`, so parts and source text can be mixed. */
import { print } from "../languages/agentspeak/printer.js";
import { literal } from "../logic/plain.js";
import { Formula, formula, joined, type Value } from "./formula.js";
import { checkChoice, checkOptions } from "./options.js";

type Arguments<Types extends readonly unknown[]> = { [At in keyof Types]: Types[At] | Formula };

/** A maker of literals whose arguments are checked: `predicate<[place: string]>("at")`. */
export function predicate<Types extends readonly Value[] = Value[]>(
  name: string,
): (...args: Arguments<Types>) => Formula {
  if (name === "") throw new TypeError("a predicate needs a name");
  const written = print(literal(name));
  return (...args) =>
    args.length > 0 ? joined(`${written}(`, args, ", ", ")") : new Formula([written]);
}

export function variable(name: string): Formula {
  if (!/^[\p{Lu}_][\p{L}\p{N}_]*$/u.test(name))
    throw new TypeError(
      `the name of a variable begins with a capital, unlike ${JSON.stringify(name)}`,
    );
  return new Formula([name]);
}

export function and(...conditions: Formula[]): Formula {
  return conditions.length > 0 ? joined("((", conditions, ") & (", "))") : formula`true`;
}

export function or(...conditions: Formula[]): Formula {
  return conditions.length > 0 ? joined("((", conditions, ") | (", "))") : formula`false`;
}

/** Holds if the condition has no solution. */
export function not(condition: Formula): Formula {
  return formula`not (${condition})`;
}

export function rule(head: Formula, ...conditions: Formula[]): Formula {
  return formula`${head} :- ${and(...conditions)}`;
}

/** A literal by itself is an action. These make the other steps; `step.goal` is an initial goal too. */
export const step = {
  goal: (goal: Formula): Formula => formula`!${goal}`,
  test: (condition: Formula): Formula => formula`?${condition}`,
  add: (belief: Formula): Formula => formula`+${belief}`,
  remove: (belief: Formula): Formula => formula`-${belief}`,
  replace: (belief: Formula): Formula => formula`-+${belief}`,
  achieve: (condition: Formula): Formula => formula`.achieve(${condition})`,
  print: (...values: Value[]): Formula => joined(".print(", values, ", ", ")"),
};

const TRIGGERS = {
  goal: ["+!", ""],
  toKnow: ["+?", ""],
  added: ["+", ""],
  removed: ["-", ""],
  failed: ["-!", ""],
  dropped: ["^!", "[state(dropped)]"],
} as const;

export type Trigger = keyof typeof TRIGGERS;

/** With any of the last four, a plan for a goal is an operator too. */
export interface PlanParts {
  readonly context?: readonly Formula[];
  readonly body?: readonly Formula[];
  readonly adds?: readonly Formula[];
  readonly deletes?: readonly Formula[];
  readonly value?: number | Formula;
  readonly duration?: number | Formula;
}

export function plan(trigger: Trigger, subject: Formula, parts: PlanParts = {}): Formula {
  checkChoice("trigger", trigger, Object.keys(TRIGGERS));
  checkOptions("part of a plan", parts, [
    "context",
    "body",
    "adds",
    "deletes",
    "value",
    "duration",
  ]);
  const { context = [], body = [], ...expected } = parts;
  const annotations = [
    ...(trigger === "toKnow" ? [formula`to_know`] : []),
    ...Object.entries(expected)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => predicate(name)(value)),
  ];
  const label = annotations.length > 0 ? joined("@[", annotations, ", ", "] ") : formula``;
  const steps = body.length > 0 ? joined(" <- ", body, "; ", "") : formula``;
  return formula`${label}${new Formula(TRIGGERS[trigger], [subject])} : ${and(...context)}${steps}`;
}
