/* Reads what the builders have made, with no parser. Text is refused. */
import { locating, ProgramError } from "../kernel/diagnostic.js";
import { type Source, whole } from "../kernel/source.js";
import { bodyOf, isLiteral, PLAN, prefixOf, RULE } from "../languages/agentspeak/forms.js";
import { initialLiteral } from "../languages/agentspeak/initial-literals.js";
import { type Names, resolved } from "../languages/agentspeak/resolution.js";
import type { Syntax } from "../languages/agentspeak/syntax/syntax.js";
import { listOf } from "../logic/list.js";
import { objectOf } from "../logic/object.js";
import { fromPlain, fromPlainLiteral } from "../logic/plain.js";
import { hasFunctor, type Structure, type Term, type Variable, variable } from "../logic/term.js";
import type { Call, Item } from "../program/program.js";
import { type Code, codeOf, FORBIDDEN, Formula, hasFormula, type Value } from "./formula.js";

export const BUILT_SYNTAX: Syntax = {
  readProgram(source) {
    const program = source.text === "" ? undefined : codeIn(source);
    const clauses = program instanceof Formula && !program.meaning ? program.values : undefined;
    if (program && !clauses?.length) throw noParser(source);
    const items = (clauses ?? []).map((each) =>
      locating(whole(source), () => itemOf(each, source)),
    );
    return { source, items, diagnostics: [] };
  },
  readFile(source) {
    throw noParser(source);
  },
  readTerm: (source, names) => read(source, names, (term) => term),
  readSteps: (source, names) => ({
    body: read(source, names, (step) => bodyOf([step])),
    span: whole(source),
  }),
};

function codeIn(source: Source): Code {
  const code = codeOf(source);
  if (code === undefined) throw noParser(source);
  return code;
}

function noParser(source: Source): ProgramError {
  return new ProgramError("conatus/core has no parser, so it cannot read text", {
    span: whole(source),
    fix: 'Use the builders, or import from "conatus/agentspeak".',
  });
}

function read(source: Source, names: Names, wrap: (term: Term) => Term): Term {
  const [code, clause] = [codeIn(source), new Clause(source)];
  const term = code instanceof Formula ? clause.term(code) : fromPlainLiteral(code as never);
  return resolved(wrap(term), clause.calls, names);
}

function itemOf(value: Value, source: Source): Item {
  const clause = new Clause(source);
  const form = clause.term(value);
  const item = { span: whole(source), calls: clause.calls.filter(({ term }) => term !== form) };
  if (hasFunctor(form, PLAN)) return { kind: "plan", form, ...item };
  if (hasFunctor(form, FORBIDDEN))
    return { kind: "prohibition", form: form.args[0] as Structure, ...item };
  if (hasFunctor(form, RULE)) return { kind: "clause", form, ...item };
  return prefixOf(form) === "!"
    ? {
        kind: "goal",
        form: initialLiteral((form as Structure).args[0]!, "an initial goal"),
        ...item,
      }
    : { kind: "fact", form: initialLiteral(form, "a belief"), ...item };
}

/** Variables of the same name are the same only within a clause. */
class Clause {
  readonly calls: Call[] = [];
  private readonly variables = new Map<string, Variable>();
  private variableCount = 0;

  constructor(private readonly source: Source) {}

  term(value: Value): Term {
    if (value instanceof Formula) return this.built(value);
    if (!hasFormula(value)) return fromPlain(value);
    if (Array.isArray(value)) return listOf((value as Value[]).map((each) => this.term(each)));
    const fields = Object.entries(value as Record<string, Value>);
    return objectOf(new Map(fields.map(([key, each]) => [key, this.term(each)])));
  }

  private built({ meaning, values }: Formula): Term {
    if (meaning === undefined) throw noParser(this.source);
    if (typeof meaning === "string") return this.variable(meaning);
    const term = meaning(values.map((each) => this.term(each)));
    if (isLiteral(term)) this.calls.push({ term });
    return term;
  }

  private variable(name: string): Variable {
    let found = /^_(\D|$)/.test(name) ? undefined : this.variables.get(name);
    if (!found) this.variables.set(name, (found = variable(name, this.variableCount++)));
    return found;
  }
}
