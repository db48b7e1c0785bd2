/* What MAKE-OP and MAKE-OP.ACTUAL return: an operator's fields, checked but not yet compiled. */
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import {
  isNamed,
  isSymbol,
  LispObject,
  type LispSymbol,
  spanOf,
  spanOfSymbol,
  symbolName,
  type Value,
} from "../lisp/values.js";
import { atom } from "../../logic/term.js";
import type { Written } from "./literals.js";

export const MODEL_FIELDS = [
  "name",
  "pars",
  "preconds",
  "effects",
  "time-required",
  "value",
] as const;
export const ACTUAL_FIELDS = [
  "name",
  "pars",
  "startconds",
  "stopconds",
  "deletes",
  "adds",
  "starredstopconds",
  "starreddeletes",
  "starredadds",
] as const;

abstract class Definition<Field extends string> extends LispObject {
  readonly name: LispSymbol;
  readonly span: Span | undefined;
  private readonly site: Value;

  constructor(
    readonly fields: Partial<Record<Field | "name" | "pars", Value>>,
    lisp: Machine,
  ) {
    super();
    this.site = lisp.site;
    const { name } = fields;
    if (!isSymbol(name))
      throw new ProgramError("this operator has no name", { fix: "Add :name 'its-name." });
    this.name = name;
    // A function that is given the name makes many operators, and each belongs to the form that calls it.
    this.span = spanOfSymbol(name, this.site) ? lisp.span : (lisp.formSpan ?? lisp.span);
    for (const field of Object.keys(fields) as Field[]) {
      if (["name", "time-required", "value"].includes(field)) continue;
      locating(this.field(field).span, () => check.items(this.field(field).value));
    }
  }

  field(name: Field | "pars"): Written {
    const value = this.fields[name] ?? null;
    return { value, span: spanOf(value) ?? spanOfSymbol(atom(`:${name}`), this.site) ?? this.span };
  }
}

export class ModelDefinition extends Definition<(typeof MODEL_FIELDS)[number]> {
  constructor(lisp: Machine, args: readonly Value[]) {
    refuseFields(
      lisp,
      args,
      ACTUAL_FIELDS.slice(2),
      "MAKE-OP",
      "use make-op.actual, with a :name that ends in .actual",
      MODEL_FIELDS,
    );
    super(check.keywords(args, MODEL_FIELDS), lisp);
  }

  describe(): string {
    return `OP ${symbolName(this.name)}`;
  }
}

export class ActualDefinition extends Definition<(typeof ACTUAL_FIELDS)[number]> {
  constructor(
    lisp: Machine,
    args: readonly Value[],
    /** Events are tried in the order in which they were defined. */
    readonly order: number,
  ) {
    refuseFields(lisp, args, MODEL_FIELDS.slice(2), "MAKE-OP.ACTUAL", "use make-op", ACTUAL_FIELDS);
    super(check.keywords(args, ACTUAL_FIELDS), lisp);
  }

  describe(): string {
    return `OP.ACTUAL ${symbolName(this.name)}`;
  }
}

/** Mixing up the two kinds of operator is common enough to have a message of its own. */
function refuseFields(
  lisp: Machine,
  args: readonly Value[],
  foreign: readonly string[],
  maker: string,
  remedy: string,
  own: readonly string[],
): void {
  const keyword = args.find(
    (each, at) => at % 2 === 0 && foreign.some((name) => isNamed(each, `:${name}`)),
  );
  if (!isSymbol(keyword)) return;
  throw new ProgramError(`${maker} has no field ${brief(keyword)}`, {
    span: spanOfSymbol(keyword, lisp.site),
    fix: `Its fields are ${own.map((name) => `:${name}`).join(" ")}. For ${keyword.functor.name}, ${remedy}.`,
  });
}
