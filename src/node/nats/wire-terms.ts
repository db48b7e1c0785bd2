/* Terms as JSON. Data keeps its structure, and whatever has code in it goes as AgentSpeak. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { ActionError } from "../../languages/agentspeak/action.js";
import { Collection } from "../../languages/agentspeak/collections.js";
import { printAsTerm } from "../../languages/agentspeak/printer.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { annotationsOf, withAnnotations } from "../../logic/annotations.js";
import { EMPTY_LIST, isList, listOf, splitList } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import {
  DEFAULT_NAMESPACE,
  functor,
  isStructure,
  isVariable,
  passingAtom,
  Structure,
  type Term,
  variable,
  type Variable,
} from "../../logic/term.js";

const DEEPEST = 500;

class HasCode extends Error {}

export function encodeTerm(whole: Term): unknown {
  const names = new Map<string, number>();
  const encode = (term: Term, depth: number): unknown => {
    if (depth > DEEPEST)
      throw new ActionError(
        `a term nested more than ${DEEPEST} deep cannot be sent to another process`,
      );
    if (typeof term === "number") return Number.isFinite(term) ? term : { number: String(term) };
    if (typeof term === "string") return { text: term };
    const each = (part: Term): unknown => encode(part, depth + 1);
    if (isVariable(term)) {
      const isFirst =
        (names.get(term.name) ?? names.set(term.name, term.slot).get(term.name)) === term.slot;
      return { variable: isFirst && term.name !== "_" ? term.name : `_${term.slot + 1}` };
    }
    if (isList(term)) {
      const { items, tail } = splitList(term);
      return tail === EMPTY_LIST ? items.map(each) : { items: items.map(each), tail: each(tail) };
    }
    const isNegated = term.functor === NEGATION && isStructure(term.args[0]);
    const { functor: head, args } = isNegated ? (term.args[0] as Structure) : term;
    if (head instanceof Collection)
      throw new ActionError(
        `a ${head.name} cannot be sent to another process; send its items as a list`,
      );
    if (head.behaviour || term.annotations?.tail) throw new HasCode();
    const namespace = head.namespace === DEFAULT_NAMESPACE ? undefined : head.namespace;
    if (args.length === 0 && !isNegated && !namespace && !term.annotations) return head.name;
    return {
      name: head.name,
      args: args.map(each),
      annotations: term.annotations?.items.map(each),
      negated: isNegated || undefined,
      namespace,
    };
  };
  try {
    return encode(whole, 0);
  } catch (error) {
    if (error instanceof HasCode) return { code: printAsTerm(whole) };
    throw error;
  }
}

/** Throws a `ProgramError` if the value is no term. Its variables are numbered from 0. */
export function decodeTerm(whole: unknown, runtime: AgentSpeak): Term {
  const variables = new Map<unknown, Variable>();
  const decode = (value: unknown, depth: number): Term => {
    if (depth > DEEPEST) throw new ProgramError(`its content is nested more than ${DEEPEST} deep`);
    if (typeof value === "number") return value;
    if (typeof value === "string" || typeof value === "boolean") return passingAtom(String(value));
    const all = (parts: unknown[]): Term[] => parts.map((part) => decode(part, depth + 1));
    if (Array.isArray(value)) return listOf(all(value));
    const {
      text,
      number,
      variable: variableName,
      items,
      tail,
      name,
      args = [],
      annotations = [],
      negated,
      namespace = DEFAULT_NAMESPACE,
      code,
    } = (value ?? {}) as Record<string, unknown>;
    if (typeof text === "string") return text;
    if (number === "NaN" || number === "Infinity" || number === "-Infinity") return Number(number);
    if (typeof code === "string" && depth === 0)
      return runtime.readTerm(new Source("its code", code));
    if (Array.isArray(items)) return listOf(all(items), decode(tail, depth + 1));
    if (typeof variableName === "string") {
      const key = variableName === "_" ? Symbol() : variableName;
      return (
        variables.get(key) ?? variables.set(key, variable(variableName, variables.size)).get(key)!
      );
    }
    if (
      typeof name !== "string" ||
      typeof namespace !== "string" ||
      !Array.isArray(args) ||
      !Array.isArray(annotations)
    )
      throw new ProgramError("its content is not a term");
    const literal =
      args.length > 0
        ? new Structure(functor(name, args.length, namespace), all(args))
        : functor(name, 0, namespace).atom!;
    return withAnnotations(
      negated === true ? new Structure(NEGATION, [literal]) : literal,
      annotationsOf(all(annotations)),
    );
  };
  return decode(whole, 0);
}
