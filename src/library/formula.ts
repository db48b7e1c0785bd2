/* AgentSpeak with values in it. The values never become text: the reader is handed them as terms. */
import { ProgramError } from "../kernel/diagnostic.js";
import { addIfNew } from "../kernel/sets.js";
import { Source } from "../kernel/source.js";
import { Template } from "../languages/agentspeak/syntax/template.js";
import { tokenize } from "../languages/agentspeak/syntax/tokens.js";
import {
  fromPlain,
  fromPlainLiteral,
  type Termlike,
  type TermlikeStructure,
} from "../logic/plain.js";
import { functor, Structure, type Term } from "../logic/term.js";

/** Any JSON value or term. A `Formula` in it, alone or in an array or object, is put in as code. */
export type Value = Termlike;

/** Source text, or a structure as a plain value. */
export type Code = string | Formula | TermlikeStructure;

export const HOLE = "_value";

/** A variable's name, or the way to make a formula's term from the terms of its values. */
export type Meaning = string | ((parts: Term[]) => Term);

/** Holds the rule of a prohibition that a builder has made. */
export const FORBIDDEN = /* @__PURE__ */ functor("#forbidden", 1);

export class Formula {
  /** There is a piece of source before, between and after the values. */
  constructor(
    readonly pieces: readonly string[],
    readonly values: readonly Value[] = [],
    /** @internal What a builder knows of its meaning, so that it can be used with no parser. */
    readonly meaning?: Meaning,
  ) {}
}

/** The tag for AgentSpeak with values: formula`lies(${thing}, Place)`. Another formula is put in as code. */
export function formula(pieces: TemplateStringsArray, ...values: Value[]): Formula {
  return new Formula(pieces.raw, values);
}

export function joined(
  before: string,
  values: readonly Value[],
  between: string,
  after: string,
  meaning?: Meaning,
): Formula {
  if (values.length === 0) return new Formula([before + after], [], meaning);
  return new Formula([before, ...values.slice(1).map(() => between), after], values, meaning);
}

const codes = new WeakMap<Source, Code>();

/** What `sourceOf` made a source from, unless that was text. */
export function codeOf(source: Source): Code | undefined {
  return codes.get(source);
}

export function sourceOf(name: string, code: Code): Source {
  if (typeof code === "string") return new Source(name, code);
  const holes = new Map<number, Term>();
  let text = "";
  const write = (value: Value): void => {
    if (value instanceof Formula) {
      for (const [at, piece] of value.pieces.entries()) {
        if (at > 0) write(value.values[at - 1] as Value);
        text += piece;
      }
    } else if (Array.isArray(value) && hasFormula(value)) {
      write(joined("[", value as Value[], ", ", "]"));
    } else if (hasFormula(value)) {
      const fields = Object.entries(value as Record<string, Value>);
      write(
        joined(
          "{",
          fields.map(([key, each]) => formula`${key}: ${each}`),
          ", ",
          "}",
        ),
      );
    } else {
      holes.set(
        text.length,
        value === code ? fromPlainLiteral(code as TermlikeStructure) : fromPlain(value),
      );
      text += HOLE;
    }
  };
  write(code);
  const source = new Template(name, text, holes);
  codes.set(source, code);
  const starts = new Set(
    tokenize(text).flatMap((token) => (token.text === HOLE ? token.start : [])),
  );
  const start = [...holes.keys()].find((each) => !starts.has(each));
  if (start === undefined) return source;
  throw new ProgramError(
    "a value must be a whole term, and not part of a name, a string or a comment",
    {
      span: { source, start, end: start + HOLE.length },
      fix: "For a string, give { text: value }.",
    },
  );
}

/** A value that contains itself is refused later, so the search for a formula only has to end. */
export function hasFormula(value: Value): boolean {
  if (typeof value !== "object") return false;
  const seen = new Set<unknown>();
  const pending: unknown[] = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (next instanceof Formula) return true;
    if (
      typeof next === "object" &&
      next !== null &&
      !(next instanceof Structure) &&
      addIfNew(seen, next)
    )
      for (const part of Object.values(next)) pending.push(part);
  }
  return false;
}
