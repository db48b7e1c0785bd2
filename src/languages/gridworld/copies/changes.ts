/* What a student has changed in a copy of one of the original framework's files. */
import type { Source } from "../../../kernel/source.js";
import { oncePerSource, refuseErrors } from "../../../program/parsing.js";
import { readLisp } from "../../lisp/program.js";
import type { Form } from "../../lisp/reader.js";
import {
  Cons,
  isNamed,
  isSymbol,
  type LispSymbol,
  type Value,
  WrittenCons,
} from "../../lisp/values.js";
import { isFunctionName } from "../evaluation.js";
import { isParameter } from "../parameters.js";
import { digestOfForm, digestOfText, itemsOf } from "./digest.js";
import { PUBLISHED } from "./published.js";

export interface Definition {
  readonly kind: "function" | "variable" | "structure";
  readonly name: LispSymbol;
}

interface Change {
  readonly form: Form;
  /** Set for an edit to a part of the framework that Conatus has in its own version only. */
  readonly overruled?: Definition;
}

export interface Changes {
  /** In the order in which they are written. */
  readonly changes: readonly Change[];
  /** The name that has been put in place of AG, if any has. */
  readonly agent?: string | undefined;
}

const DEFINERS = new Map<string, Definition["kind"]>([
  ["defun", "function"],
  ["defvar", "variable"],
  ["defparameter", "variable"],
  ["defconstant", "variable"],
  ["defstruct", "structure"],
]);

/** The functions that the manual has students rewrite, and that lookahead calls. */
const VALUATIONS = ["state-value", "expected-rewards"];

/** Throws if the file cannot be read. One that is just as it was published is not read at all. */
export const changesIn = oncePerSource((source: Source): Changes => {
  if (PUBLISHED.files.has(digestOfText(source.text))) return { changes: [] };
  const forms = withoutSuperseded(topLevelForms(source)).map((form) => {
    const definition = definitionIn(form.value);
    const isOpen = definition !== undefined && isOpenToEditing(definition);
    return { form, definition, isOpen, digest: digestOfForm(form.value) };
  });
  // One edition's value for a setting is an edit in the other, so the rest of the file must tell which it is.
  const votes = (edition: ReadonlySet<string>): number =>
    forms.filter(({ isOpen, digest }) => !isOpen && edition.has(digest)).length;
  const { singleAgent, multiAgent } = PUBLISHED;
  const edition = votes(multiAgent) > votes(singleAgent) ? multiAgent : singleAgent;
  const changes: Change[] = [];
  let agent: string | undefined;
  for (const { form, definition, isOpen, digest } of forms) {
    if (isOpen ? edition.has(digest) : isPublished(digest)) continue;
    const renamed = definition && !isOpen ? agentIn(form.value, definition) : undefined;
    agent ??= renamed;
    if (renamed !== undefined) continue;
    changes.push(
      definition && !isOpen && isFrameworks(definition)
        ? { form, overruled: definition }
        : { form },
    );
  }
  return { changes, agent };
});

export function definitionIn(form: Value): Definition | undefined {
  if (!(form instanceof Cons) || !isSymbol(form.car) || !(form.cdr instanceof Cons))
    return undefined;
  const kind = DEFINERS.get(form.car.functor.name);
  const name = form.cdr.car;
  return kind && isSymbol(name) ? { kind, name } : undefined;
}

/** Whether the published framework defines something of this kind and name. */
export function isFrameworks({ kind, name }: Definition): boolean {
  return PUBLISHED.names.has(digestOfText(`${kind} ${name.functor.name}`));
}

export function isPublished(digest: string): boolean {
  return PUBLISHED.singleAgent.has(digest) || PUBLISHED.multiAgent.has(digest);
}

/** The lists at the top level, and within a PROGN or an EVAL-WHEN there. */
export function topLevelForms(source: Source): Form[] {
  const spread = (form: Form): Form[] => {
    const { value } = form;
    if (!(value instanceof Cons)) return [];
    const start = isNamed(value.car, "progn") ? 1 : isNamed(value.car, "eval-when") ? 2 : 0;
    if (start === 0) return [form];
    const parts: Form[] = [];
    for (let cell: Value = value; cell instanceof WrittenCons; cell = cell.cdr)
      parts.push({ value: cell.car, span: cell.carSpan });
    return parts.slice(start).flatMap(spread);
  };
  return refuseErrors(readLisp(source)).items.flatMap(spread);
}

/** Conatus takes a world's own version of these. A function whose name ends in `?` is called only by operators. */
function isOpenToEditing({ kind, name }: Definition): boolean {
  if (kind === "variable") return isParameter(name.functor.name);
  return kind === "function" && (VALUATIONS.includes(name.functor.name) || isFunctionName(name));
}

/** Of two definitions of one of the framework's functions, only the later counts. */
function withoutSuperseded(forms: readonly Form[]): Form[] {
  const names = forms.map(({ value }) => {
    const definition = definitionIn(value);
    return definition?.kind === "function" && isFrameworks(definition) && definition.name;
  });
  return forms.filter((_, at) => !names[at] || names.lastIndexOf(names[at]) === at);
}

/** The name, if there is one, that makes a form a published one when it is read as AG. */
function agentIn(form: Value, definition: Definition): string | undefined {
  if (definition.kind === "function" && !isFrameworks(definition)) return undefined;
  return [...new Set(possibleAgents(form))].find((name) => isPublished(digestOfForm(form, name)));
}

/** The framework has its agent's name in quoted symbols, in messages, and in the names of two variables. */
function possibleAgents(form: Value): string[] {
  if (isSymbol(form)) return /^\*(.+)-(?:clock|history)\*$/.exec(form.functor.name)?.slice(1) ?? [];
  if (typeof form === "string") return form.toLowerCase().match(/\w+/g) ?? [];
  const items = itemsOf(form);
  const [head, operand] = items;
  return isNamed(head, "quote") && isSymbol(operand)
    ? [operand.functor.name, ...operand.functor.name.split("-")]
    : items.flatMap(possibleAgents);
}
