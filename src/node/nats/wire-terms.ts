/*
 * Terms as JSON. Data keeps its structure, and whatever has code in it goes as AgentSpeak. Between
 * processes a JSON string is an atom. A guest is a host like any other, so its strings are texts.
 */
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import { ActionError } from "../../languages/agentspeak/action-arguments.js";
import { Collection } from "../../languages/agentspeak/collections.js";
import { printExactly, VariableNames } from "../../languages/agentspeak/printer.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { annotationsOf, withAnnotations } from "../../logic/annotations.js";
import { EMPTY_LIST, isList, listOf, splitList } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import { charactersOf, dataName, fromStoredName, storedName } from "../../logic/names.js";
import { fieldsOf, objectOf } from "../../logic/object.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  functor,
  isStructure,
  isText,
  isVariable,
  Structure,
  type Term,
  text,
  variable,
  type Variable,
} from "../../logic/term.js";

/** Who is at the other end. */
export type Peer = "process" | "guest";

const DEEPEST = 500;
/** As strings, these stand for JSON's constants, even to a guest. */
const CONSTANTS = new Set(["true", "false", "null"]);
const STRUCTURE_KEYS = new Set(["name", "args", "annotations", "negated", "namespace"]);

class HasCode extends Error {}

export function encodeTerm(whole: Term, peer: Peer): unknown {
  const names = new VariableNames();
  const encode = (term: Term, depth: number): unknown => {
    if (depth > DEEPEST)
      throw new ActionError(
        `a term nested more than ${DEEPEST} deep cannot be sent to another process`,
      );
    if (typeof term === "number") return Number.isFinite(term) ? term : { number: String(term) };
    if (typeof term === "string") return { text: term };
    const each = (part: Term): unknown => encode(part, depth + 1);
    if (isVariable(term)) return { variable: names.of(term) };
    if (isList(term)) {
      const { items, tail } = splitList(term);
      return tail === EMPTY_LIST ? items.map(each) : { items: items.map(each), tail: each(tail) };
    }
    if (isText(term)) {
      const name = term.functor.spelling!;
      return peer === "guest" && !CONSTANTS.has(name) ? name : { name, isText: true };
    }
    const fields = fieldsOf(term);
    if (fields)
      return { object: Object.fromEntries([...fields].map(([key, value]) => [key, each(value)])) };
    const isNegated = term.functor === NEGATION && isStructure(term.args[0]);
    const { functor: head, args } = isNegated ? (term.args[0] as Structure) : term;
    if (head instanceof Collection)
      throw new ActionError(
        `a ${head.name} cannot be sent to another process; send its items as a list`,
      );
    if (head.behaviour || term.annotations?.tail) throw new HasCode();
    const name = peer === "guest" ? charactersOf(head.name) : storedName(head.name);
    const namespace = head.namespace === DEFAULT_NAMESPACE ? undefined : head.namespace;
    if (args.length === 0 && !isNegated && namespace === undefined && !term.annotations)
      return name;
    return {
      name,
      args: args.map(each),
      annotations: term.annotations?.items.map(each),
      negated: isNegated || undefined,
      namespace,
    };
  };
  try {
    return encode(whole, 0);
  } catch (error) {
    if (!(error instanceof HasCode)) throw error;
  }
  try {
    return { code: printExactly(whole) };
  } catch (error) {
    throw error instanceof ProgramError ? new ActionError(error.message) : error;
  }
}

/** Throws a `ProgramError` if the value is no term. Its variables are numbered from 0. */
export function decodeTerm(whole: unknown, peer: Peer, runtime: AgentSpeak): Term {
  const variables = new Map<unknown, Variable>();
  const nameFor = peer === "guest" ? dataName : fromStoredName;
  const decode = (value: unknown, depth: number): Term => {
    if (depth > DEEPEST) throw new ProgramError(`its content is nested more than ${DEEPEST} deep`);
    if (typeof value === "number") return value;
    if (typeof value === "boolean" || value === null) return atom(String(value));
    if (typeof value === "string")
      return peer === "guest" && !CONSTANTS.has(value) ? text(value) : atom(nameFor(value));
    const all = (parts: unknown[]): Term[] => parts.map((part) => decode(part, depth + 1));
    if (Array.isArray(value)) return listOf(all(value));
    const parts = (value ?? {}) as Record<string, unknown>;
    const keys = Object.keys(parts);
    const has = (...wanted: string[]): boolean =>
      keys.length === wanted.length && wanted.every((key) => keys.includes(key));
    const { name, args = [], annotations = [], namespace = DEFAULT_NAMESPACE, object } = parts;
    if (has("text") && typeof parts.text === "string") return parts.text;
    if (has("name", "isText") && typeof name === "string") return text(name);
    if (has("number") && /^(NaN|-?Infinity)$/.test(String(parts.number)))
      return Number(parts.number);
    if (has("code") && typeof parts.code === "string" && depth === 0)
      return runtime.readTerm(new Source("its code", parts.code));
    if (has("items", "tail") && Array.isArray(parts.items))
      return listOf(all(parts.items), decode(parts.tail, depth + 1));
    if (has("object") && typeof object === "object" && object && !Array.isArray(object))
      return objectOf(
        new Map(Object.entries(object).map(([key, each]) => [key, decode(each, depth + 1)])),
      );
    if (has("variable") && typeof parts.variable === "string") {
      const key = parts.variable === "_" ? Symbol() : parts.variable;
      if (!variables.has(key)) variables.set(key, variable(parts.variable, variables.size));
      return variables.get(key)!;
    }
    if (
      typeof name !== "string" ||
      typeof namespace !== "string" ||
      !Array.isArray(args) ||
      !Array.isArray(annotations) ||
      !keys.every((key) => STRUCTURE_KEYS.has(key))
    )
      throw new ProgramError("its content is not a term");
    const head = functor(nameFor(name), args.length, namespace);
    const literal = head.atom ?? new Structure(head, all(args));
    return withAnnotations(
      parts.negated === true ? new Structure(NEGATION, [literal]) : literal,
      annotationsOf(all(annotations)),
    );
  };
  return decode(whole, 0);
}
