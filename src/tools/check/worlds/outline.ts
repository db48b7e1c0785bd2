/* A world's operators as literals with their places, which is all that the checks need of them. */
import type { Span } from "../../../kernel/source.js";
import type { Catalogue } from "../../../languages/gridworld/catalogue.js";
import type {
  ACTUAL_FIELDS,
  ActualDefinition,
  MODEL_FIELDS,
  ModelDefinition,
} from "../../../languages/gridworld/definitions.js";
import { isEvaluable, unquoted } from "../../../languages/gridworld/evaluation.js";
import { isLoneLiteral } from "../../../languages/gridworld/fields.js";
import { type Written, writtenItems } from "../../../languages/gridworld/literals.js";
import { isVariableName } from "../../../languages/gridworld/vocabulary.js";
import { fromItems, toTerm } from "../../../languages/lisp/terms.js";
import {
  Cons,
  isNamed,
  isSymbol,
  spanOf,
  symbolName,
  type Value,
} from "../../../languages/lisp/values.js";
import { isStructure, type Structure, type Term, variable } from "../../../logic/term.js";
import { narrowed } from "../finding.js";

type Field = (typeof MODEL_FIELDS | typeof ACTUAL_FIELDS)[number];

export interface Item extends Written {
  readonly isNegated: boolean;
  /** With a variable for each computed part. Undefined if the whole is computed, or is no literal. */
  readonly literal: Structure | undefined;
}

export interface Outline {
  readonly kind: "model" | "actual" | "event";
  readonly name: string;
  /** Of its name. */
  readonly span: Span | undefined;
  readonly definition: ModelDefinition | ActualDefinition;
  readonly parameters: readonly Written[];
  readonly conditions: readonly Item[];
  readonly stops: readonly Item[];
  /** A delete is a negated one. */
  readonly effects: readonly Item[];
  readonly quantities: readonly Written[];
}

/** Among several agents, AG is `anyActor`. */
export function outlinesOf({ models, actuals, events }: Catalogue, anyActor: boolean): Outline[] {
  const outline = (
    definition: Outline["definition"],
    kind: Outline["kind"],
    fields: Record<"conditions" | "stops" | "adds" | "deletes" | "quantities", Field[]>,
  ): Outline => {
    const field = (name: Field): Written =>
      (definition as { field(name: Field): Written }).field(name);
    const term = loosening(anyActor);
    const items = (names: readonly Field[], isNegated = false): Item[] =>
      names.flatMap((name) => listed(field(name))).map((each) => itemOf(each, isNegated, term));
    return {
      kind,
      definition,
      name: symbolName(definition.name),
      span: definition.span && narrowed(definition.span, definition.name.functor.name, "i"),
      parameters: writtenItems(definition.fields.pars ?? null, definition.span),
      conditions: items(fields.conditions),
      stops: items(fields.stops),
      effects: [...items(fields.adds), ...items(fields.deletes, true)],
      quantities: fields.quantities.map(field),
    };
  };
  return [
    ...[...new Set(models)].map((each) =>
      outline(each, "model", {
        conditions: ["preconds"],
        stops: [],
        adds: ["effects"],
        deletes: [],
        quantities: ["value", "time-required"],
      }),
    ),
    ...[...new Set(actuals)].map((each) =>
      outline(each, events.includes(each) ? "event" : "actual", {
        conditions: ["startconds"],
        stops: ["stopconds", "starredstopconds"],
        adds: ["adds", "starredadds"],
        deletes: ["deletes", "starreddeletes"],
        quantities: [],
      }),
    ),
  ];
}

export function itemsOf({ conditions, stops, effects }: Outline): Item[] {
  return [...conditions, ...stops, ...effects];
}

/** A form and all the forms within it, each with whether it heads a list. */
export function* partsOf(
  written: Written,
  isHead = false,
): Generator<Written & { isHead: boolean }> {
  yield { ...written, isHead };
  for (const [at, part] of elementsOf(written).entries()) yield* partsOf(part, at === 0);
}

/** None for an atom or a dotted list. */
export function elementsOf({ value, span }: Written): Written[] {
  let rest = value;
  while (rest instanceof Cons) rest = rest.cdr;
  return rest === null ? writtenItems(value, span) : [];
}

/** Those of a form's arguments that are quoted, without their quotes. */
export function quotedIn(form: Written): Written[] {
  return elementsOf(form).flatMap((each) => {
    const [head, quoted] = elementsOf(each);
    return nameOf(head?.value) === "quote" && quoted ? quoted : [];
  });
}

export function nameOf(value: Value | undefined): string | undefined {
  return isSymbol(value) ? value.functor.name : undefined;
}

function listed(field: Written): Written[] {
  return isLoneLiteral(field.value) ? [field] : writtenItems(field.value, field.span);
}

function itemOf(written: Written, isNegated: boolean, term: (value: Value) => Term): Item {
  const value = unquoted(written.value);
  const span = spanOf(value) ?? written.span;
  const [head, operand, extra] = elementsOf({ value, span });
  if (isNamed(head?.value, "not") && operand && !extra) return itemOf(operand, !isNegated, term);
  const literal = isSymbol(head?.value) ? term(value) : undefined;
  return {
    value,
    span,
    isNegated,
    literal: isStructure(literal) && !isVariableName(head!.value) ? literal : undefined,
  };
}

/** Makes the terms of one operator, which share their variables. */
function loosening(anyActor: boolean): (value: Value) => Term {
  const variables = new Map<Value | symbol, Term>();
  const named = (key: Value | symbol, name: string): Term =>
    variables.get(key) ?? variables.set(key, variable(name, variables.size)).get(key)!;
  const term = (value: Value): Term => {
    if (isVariableName(value) || (anyActor && isNamed(value, "ag")))
      return named(value, nameOf(value)!);
    if (isEvaluable(value)) return named(Symbol(), "_");
    if (unquoted(value) !== value) return term(unquoted(value));
    const elements = elementsOf({ value, span: undefined });
    return elements.length > 0
      ? fromItems(elements.map((each) => term(each.value)))
      : toTerm(value);
  };
  return term;
}
