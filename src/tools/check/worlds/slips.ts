/* The mistakes that show in the way that a literal or an operator is written. */
import { nearest } from "../../../kernel/diagnostic.js";
import { addIfNew } from "../../../kernel/sets.js";
import { isEvaluable, isFunctionName } from "../../../languages/gridworld/evaluation.js";
import type { Written } from "../../../languages/gridworld/literals.js";
import { isVariableName } from "../../../languages/gridworld/vocabulary.js";
import type { Machine } from "../../../languages/lisp/machine.js";
import { brief } from "../../../languages/lisp/printer.js";
import { Cons, isSymbol, T, type Value } from "../../../languages/lisp/values.js";
import type { Findings } from "../finding.js";
import { elementsOf, type Item, itemsOf, nameOf, type Outline, partsOf } from "./outline.js";

/** What the rest of the world says. */
export interface Usage {
  /** By predicate: the numbers of arguments that it has. */
  readonly arities: ReadonlyMap<string, ReadonlySet<number>>;
  /** The names that are arguments of its first facts. */
  readonly individuals: ReadonlySet<string>;
}

const TAKES_LITERALS = /^(knows|wants|tells|believes|that|whether|if|and|or|quote|answer_to_.*)$/;
const BUILT_IN = ["is_at", "is_on", "is_in", "is_animate", "is_inanimate", "can_talk"];

/** Returns the items that have a slip, which explains whatever else is wrong with them. */
export function findSlips(
  outline: Outline,
  usage: Usage,
  lisp: Machine,
  findings: Findings,
): Set<Written> {
  const all = [...outline.parameters, ...itemsOf(outline), ...outline.quantities];
  const variables = new Set(variablesIn(all).map(({ value }) => nameOf(value)));
  const isMisspelt = (written: Written): boolean =>
    [...partsOf(written)].filter(
      (part) => !part.isHead && lacksQuestionMark(part, variables, usage, lisp, findings),
    ).length > 0;
  const faulty = new Set(all.filter(isMisspelt));
  for (const item of itemsOf(outline))
    if (hasSpaceInName(item, usage, findings) || swallowsLiteral(item, usage, findings))
      faulty.add(item);
  for (const { value, span, isHead } of all.flatMap((each) => [...partsOf(each)])) {
    if (!isHead || !isFunctionName(value) || lisp.binding(value).definition) continue;
    const guess = nearest(nameOf(value)!, lisp.names("function"));
    findings.warn(
      "undefined-function",
      span,
      `there is no function ${brief(value)}`,
      guess ? `Did you mean ${guess}?` : "Define it with defun. A name that ends in ? is called.",
    );
  }
  return faulty;
}

function lacksQuestionMark(
  { value, span }: Written,
  variables: ReadonlySet<string | undefined>,
  usage: Usage,
  lisp: Machine,
  findings: Findings,
): boolean {
  if (!isSymbol(value)) return false;
  const { name } = value.functor;
  const meant = `?${name.replace(/\?$/, "")}`;
  const isOwnName =
    value === T ||
    usage.individuals.has(name) ||
    (isFunctionName(value) && lisp.binding(value).definition);
  if (name === "?")
    findings.warn(
      "missing-question-mark",
      span,
      "this ? is apart from its variable's name",
      "Take out the space after it.",
    );
  else if (variables.has(meant) && !isOwnName)
    findings.warn(
      "missing-question-mark",
      span,
      `${brief(value)} is a plain name here, but ${meant} is a variable of this operator`,
      `Write ${meant}.`,
    );
  else return false;
  return true;
}

export function hasSpaceInName(written: Written, { arities }: Usage, findings: Findings): boolean {
  const words = elementsOf(written).map(({ value }) => nameOf(value));
  for (let count = Math.min(4, words.length); count > 1; count--) {
    const pieces = words.slice(0, count);
    const name =
      pieces.every(Boolean) &&
      [pieces.join("_"), pieces.join("")]
        .map((each) => each.replace(/__/g, "_"))
        .find((each) => arities.has(each) || BUILT_IN.includes(each));
    // `(has AG key)` and `(has_key AG)` can both be meant, but not `(is animate)`.
    if (!name || (arities.get(name)?.has(words.length - count) === false && words[0] !== "is"))
      continue;
    findings.warn(
      "space-in-name",
      written.span,
      `the predicate here is ${words[0]!.toUpperCase()}, since a space follows it`,
      `Write ${name}.`,
    );
    return true;
  }
  return false;
}

export function swallowsLiteral(written: Written, { arities }: Usage, findings: Findings): boolean {
  const [head, ...args] = elementsOf(written);
  const name = nameOf(head?.value);
  if (name === undefined || TAKES_LITERALS.test(name) || isFunctionName(head!.value)) return false;
  const isLiteral = ({ value }: Written): boolean =>
    value instanceof Cons &&
    (/^(not|[<>]=?|=)$/.test(nameOf(value.car)!) ||
      (isEvaluable(written.value)
        ? arities.has(nameOf(value.car)!)
        : isSymbol(value.car) && !isEvaluable(value)));
  const isComplete = (count: number): boolean =>
    name === "not"
      ? count === 1
      : isEvaluable(written.value)
        ? count === 2
        : arities.get(name)?.has(count) === true;
  const swallowed = args.find(
    (each, at) =>
      isLiteral(each) &&
      isComplete(at) &&
      args.slice(at).every(({ value }) => value instanceof Cons),
  );
  if (swallowed)
    findings.warn(
      "swallowed-literal",
      swallowed.span,
      `${brief(swallowed.value)} is inside the ${name.toUpperCase()} before it`,
      "Move a ) from after it to before it.",
    );
  return swallowed !== undefined;
}

/** Returns the conditions that can never hold for want of a value. */
export function findUnboundVariables(
  outline: Outline,
  faulty: ReadonlySet<Written>,
  findings: Findings,
): Item[] {
  const { kind, name, parameters, conditions, stops, effects, quantities } = outline;
  const computed = (written: Written): Written[] =>
    [...partsOf(written)].filter(
      ({ value }) =>
        isEvaluable(value) && !/^answer_to_whq/.test(nameOf((value as Cons).car) ?? ""),
    );
  const binding = conditions.filter(
    (each) => (each.literal && !each.isNegated) || faulty.has(each),
  );
  const inComputations = new Set(
    variablesIn(binding.filter((each) => !faulty.has(each)).flatMap(computed)).map(
      ({ span }) => span,
    ),
  );
  const given = variablesIn([...(kind === "actual" ? parameters : []), ...binding]).filter(
    ({ span }) => !span || !inComputations.has(span),
  );
  // A variable whose ? is missing has been reported for that.
  const plain = [...faulty]
    .flatMap((each) => [...partsOf(each)])
    .map(({ value }) => `?${nameOf(value)?.replace(/\?$/, "")}`);
  const bound = new Set<string | undefined>([...given.map(({ value }) => nameOf(value)), ...plain]);
  const isLoose = ({ value }: Written): boolean => !bound.has(nameOf(value));
  const needing = [
    ...effects.filter((each) => !each.isNegated && each.literal),
    ...[...conditions, ...stops, ...effects].flatMap(computed),
    ...quantities,
    ...(kind === "model" ? parameters : []),
  ];
  const reported = new Set<Value>();
  for (const { value, span } of variablesIn(needing).filter(isLoose)) {
    const guess = nearest(
      nameOf(value)!,
      given.map((each) => nameOf(each.value)!),
    );
    const fix = `Mention it in ${kind === "model" ? "a precondition" : kind === "event" ? "a start condition" : ":pars, or in a start condition"}.`;
    if (addIfNew(reported, value))
      findings.warn(
        "unbound-variable",
        span,
        `nothing in ${name} gives ${nameOf(value)} a value`,
        guess ? `Did you mean ${guess}?` : fix,
      );
  }
  return conditions.filter((each) => !each.literal && variablesIn(computed(each)).some(isLoose));
}

function variablesIn(all: readonly Written[]): Written[] {
  return all
    .flatMap((each) => [...partsOf(each)])
    .filter(({ value }) => isVariableName(value) && nameOf(value) !== "?");
}
