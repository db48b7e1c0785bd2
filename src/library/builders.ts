/* Programs from typed parts. Each builder makes a `Formula`, so parts and source text can be mixed. */
import {
  ABSENT,
  AND,
  bodyOf,
  FALSE,
  NOT,
  OR,
  planForm,
  prefixed,
  prefixOf,
  RULE,
  TRUE,
} from "../languages/agentspeak/forms.js";
import { print } from "../languages/agentspeak/printer.js";
import { annotated } from "../logic/annotations.js";
import { EMPTY_LIST, listOf, splitList } from "../logic/list.js";
import { literal, named } from "../logic/plain.js";
import { atom, type Functor, isStructure, Structure, structure, type Term } from "../logic/term.js";
import { FORBIDDEN, Formula, joined, type Meaning, type Value } from "./formula.js";
import { checkChoice, checkOptions } from "../kernel/options.js";

type Arguments<Types extends readonly unknown[]> = { [At in keyof Types]: Types[At] | Formula };

/** A maker of literals whose arguments are checked: `predicate<[place: string]>("at")`. */
export function predicate<Types extends readonly Value[] = Value[]>(
  name: string,
): (...args: Arguments<Types>) => Formula {
  if (name === "") throw new TypeError("a predicate needs a name");
  const written = print(literal(name));
  const meaning: Meaning = (parts) => named(name, parts);
  return (...args) =>
    args.length > 0
      ? joined(`${written}(`, args, ", ", ")", meaning)
      : new Formula([written], [], meaning);
}

export function variable(name: string): Formula {
  if (!/^[\p{Lu}_][\p{L}\p{N}_]*$/u.test(name))
    throw new TypeError(
      `the name of a variable begins with a capital, unlike ${JSON.stringify(name)}`,
    );
  return new Formula([name], [], name);
}

export function and(...conditions: Formula[]): Formula {
  return connected(AND, conditions, TRUE);
}

export function or(...conditions: Formula[]): Formula {
  return connected(OR, conditions, FALSE);
}

function connected(connective: Functor, conditions: Formula[], unit: Structure): Formula {
  if (conditions.length === 0) return new Formula([unit.functor.name], [], () => unit);
  return joined("((", conditions, `) ${connective.name} (`, "))", (parts) =>
    parts.reduceRight((rest, each) => new Structure(connective, [each, rest])),
  );
}

/** Holds if the condition has no solution. */
export function not(condition: Formula): Formula {
  return new Formula(["not (", ")"], [condition], (parts) => new Structure(NOT, parts));
}

export function rule(head: Formula, ...conditions: Formula[]): Formula {
  return joined("", [head, and(...conditions)], " :- ", "", (parts) => new Structure(RULE, parts));
}

/** A prohibition: the action or goal is not started while the conditions hold. */
export function forbid(
  head: Formula,
  conditions: readonly Formula[] = [],
  options: { readonly reason?: string | readonly Value[] } = {},
): Formula {
  if (!Array.isArray(conditions)) throw new TypeError("give forbid its conditions in an array");
  checkOptions("option", options, ["reason"]);
  const pieces = [options.reason ?? []].flat();
  const reason = joined(
    pieces.length > 0 ? "[reason(" : "",
    pieces,
    ", ",
    pieces.length > 0 ? ")]" : "",
    (parts) => listOf(parts),
  );
  const values = [head, reason, and(...(conditions as Formula[]))];
  return new Formula(
    ["{ begin forbid } ", "", " :- ", " . { end }"],
    values,
    ([deed, words, condition]) => {
      const explained = (term: Structure): Structure =>
        pieces.length > 0
          ? annotated(term, [structure("reason", ...splitList(words!).items)])
          : term;
      const written =
        prefixOf(deed!) === "!"
          ? prefixed("!", explained((deed as Structure).args[0] as Structure))
          : explained(deed as Structure);
      return new Structure(FORBIDDEN, [new Structure(RULE, [written, condition!])]);
    },
  );
}

function withPrefix(prefix: string, operand: Formula): Formula {
  return new Formula([prefix, ""], [operand], ([part]) => prefixed(prefix, part!));
}

function internalAction(name: string, args: readonly Value[]): Formula {
  return joined(`${name}(`, args, ", ", ")", (parts) => structure(name, ...parts));
}

/** A literal by itself is an action. These make the other steps; `step.goal` is an initial goal too. */
export const step = {
  goal: (goal: Formula): Formula => withPrefix("!", goal),
  test: (condition: Formula): Formula => withPrefix("?", condition),
  add: (belief: Formula): Formula => withPrefix("+", belief),
  remove: (belief: Formula): Formula => withPrefix("-", belief),
  replace: (belief: Formula): Formula => withPrefix("-+", belief),
  achieve: (condition: Formula): Formula => internalAction(".achieve", [condition]),
  applyEffects: (): Formula => internalAction(".apply_effects", []),
  print: (...values: Value[]): Formula => internalAction(".print", values),
  wait: (milliseconds: number | Formula): Formula => internalAction(".wait", [milliseconds]),
};

const TRIGGERS = {
  goal: ["+!", ""],
  toKnow: ["+?", ""],
  added: ["+", ""],
  removed: ["-", ""],
  failed: ["-!", ""],
  dropped: ["^!", "[state(dropped)]"],
} as const;

const DROPPED = structure("state", atom("dropped"));

export type Trigger = keyof typeof TRIGGERS;

/** With any of the last four, a plan for a goal is an operator too. */
export interface PlanParts {
  readonly context?: readonly Formula[];
  readonly body?: readonly Formula[];
  readonly adds?: readonly Formula[];
  readonly deletes?: readonly Formula[];
  readonly value?: number | Formula;
  readonly duration?: number | Formula;
  readonly cost?: number | Formula;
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
    "cost",
  ]);
  const { context = [], body = [], ...expected } = parts;
  const annotations = [
    ...(trigger === "toKnow" ? [predicate("to_know")()] : []),
    ...Object.entries(expected)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => predicate(name)(value)),
  ];
  const [prefix, suffix] = TRIGGERS[trigger];
  const label = annotations.length > 0 ? ["@[", "] "] : ["", ""];
  const values = [
    joined(label[0]!, annotations, ", ", label[1]!, (items) => annotated(ABSENT, items)),
    subject,
    and(...context),
    joined(body.length > 0 ? " <- " : "", body, "; ", "", bodyOf),
  ];
  return new Formula(["", prefix, `${suffix} : `, "", ""], values, (terms) => {
    const [label, literal, context, body] = terms as [Term, Term, Term, Term];
    const event = suffix && isStructure(literal) ? annotated(literal, [DROPPED]) : literal;
    const rest = { goalCondition: ABSENT, subPlans: EMPTY_LIST };
    return planForm({ label, trigger: prefixed(prefix, event), context, body, ...rest });
  });
}
