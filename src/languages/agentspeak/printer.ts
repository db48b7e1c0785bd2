/* Terms as Jason writes them. */
import { withoutInnerNames } from "../../explain/wording/inner-names.js";
import { tooLarge } from "../../intentions/failure.js";
import { LONGEST_TEXT, tooLong } from "../../kernel/limits.js";
import { ANNOTATED, QUALIFIED } from "../../logic/annotations.js";
import { isList, splitList, EMPTY_LIST } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import {
  type Annotations,
  DEFAULT_NAMESPACE,
  hasFunctor,
  isStructure,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { Collection } from "./collections.js";
import {
  ABSENT,
  AND,
  EMPTY_BODY,
  isBody,
  MINUS,
  NOT,
  OPERATORS,
  OR,
  PLAN,
  planParts,
  prefixOf,
  RELATIONS,
  RULE,
  SEQUENCE,
  triggerOf,
  TRUE,
} from "./forms.js";

const PLAIN_NAME = /^(?:(?:[\p{Ll}\p{Lo}]|\.[\p{L}_]|#)[\p{L}\p{M}\p{N}_.]*|'.*')$/u;
const LONGEST_IN_A_MESSAGE = 2000;
const LARGEST_LONG = 2 ** 63;

/** Whole numbers as Java's longs, and others as its doubles. */
export function printNumber(value: number): string {
  const size = Math.abs(value);
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return String(value);
  if (Number.isInteger(value) && size <= LARGEST_LONG)
    return String(BigInt(value) - (value === LARGEST_LONG ? 1n : 0n));
  if (size >= 1e-3 && size < 1e7) return String(value);
  const [digits, exponent] = value.toExponential().split("e") as [string, string];
  return `${digits.includes(".") ? digits : `${digits}.0`}E${Number(exponent)}`;
}

/** A small term whose parts are shared may have no end in print. */
function limited(text: string): string {
  if (text.length > LONGEST_TEXT) throw tooLong("text");
  return text;
}

class Printer {
  /** `isSource`: so that it can be read back. */
  constructor(private readonly isSource: boolean) {}

  readonly term = (term: Term): string => {
    if (typeof term === "number") return printNumber(term);
    if (typeof term === "string") return this.string(term);
    if (term.kind === "variable")
      return term.name === "_" || (this.isSource && term.name.startsWith("_"))
        ? `_${term.slot + 1}`
        : term.name;
    if (isList(term)) return limited(this.list(term));
    if (term.functor instanceof Collection) return term.functor.describe(this.term);
    if (term === EMPTY_BODY) return "{ }";
    if (prefixOf(term) && !triggerOf(term)) return this.code(term);
    const isCode = isBody(term) || term.functor === PLAN || term.functor === RULE || prefixOf(term);
    return limited(
      isCode ? `{ ${this.code(term)} }` : this.structure(term) + this.annotations(term.annotations),
    );
  };

  /** A plan, rule, body, step or trigger, without braces. */
  code(term: Term): string {
    if (!isStructure(term)) return this.term(term);
    if (term.functor === PLAN) return this.plan(term);
    if (term.functor === RULE) return `${this.term(term.args[0]!)} :- ${this.term(term.args[1]!)}`;
    if (prefixOf(term)) return term.functor.name + this.term(term.args[0]!);
    if (!isBody(term)) return this.term(term);
    const steps: Term[] = [];
    let rest: Term = term;
    for (; hasFunctor(rest, SEQUENCE); rest = rest.args[1]!) steps.push(rest.args[0]!);
    return (rest === EMPTY_BODY ? steps : [...steps, rest])
      .map((step) => this.code(step))
      .join("; ");
  }

  /** A plan, rule or belief as it stands in a program. */
  clause(term: Term): string {
    const subPlans = hasFunctor(term, PLAN) ? splitList(planParts(term).subPlans).items : [];
    const inner = subPlans.map((each) => `\n  ${this.clause(each)}`).join("");
    return `${this.code(term)}.${inner && ` {${inner}\n}`}`;
  }

  private plan(form: Structure): string {
    const { label, trigger, context, goalCondition, body } = planParts(form);
    return [
      label === ABSENT ? "" : `@${this.term(label)} `,
      this.code(trigger),
      context === TRUE ? "" : ` : ${this.term(context)}`,
      goalCondition === ABSENT ? "" : ` <: ${this.term(goalCondition)}`,
      body === EMPTY_BODY ? "" : ` <- ${this.code(body)}`,
    ].join("");
  }

  private structure({ functor, args }: Structure): string {
    const { name, namespace } = functor;
    const parts = args.map(this.term);
    const [left, right] = parts;
    if (functor === ANNOTATED) return left!;
    if (functor === QUALIFIED) return `${left}::${right}`;
    if (functor === NEGATION) return left!.replace(/^([^(:]+::)?/, "$1~");
    if (functor === NOT) return this.isSource ? `(not (${left}))` : `not (${left})`;
    if (functor === MINUS) return `(-${left})`;
    if (functor === AND || functor === OR || RELATIONS.get(name) === functor)
      return `(${left} ${name} ${right})`;
    if (OPERATORS.get(name) === functor)
      return `(${left}${/\w/.test(name) ? ` ${name} ` : name}${right})`;
    const written = PLAIN_NAME.test(name)
      ? name
      : `'${this.isSource ? name.replace(/['\n]/g, " ") : name}'`;
    const qualified = namespace === DEFAULT_NAMESPACE ? written : `${namespace}::${written}`;
    return args.length === 0 ? qualified : `${qualified}(${parts.join(",")})`;
  }

  private list(list: Term): string {
    const { items, tail } = splitList(list);
    return `[${items.map(this.term).join(",")}${tail === EMPTY_LIST ? "" : `|${this.term(tail)}`}]`;
  }

  private annotations(annotations: Annotations | undefined): string {
    if (!annotations) return "";
    const { items, tail } = annotations;
    return `[${items.map(this.term).join(",")}${tail ? `|${this.term(tail)}` : ""}]`;
  }

  private string(text: string): string {
    if (!this.isSource) return `"${text}"`;
    return `"${text.replace(/\\[^"\n]|\\|"|\n/g, (found) => ({ '"': '\\"', "\n": "\\n", "\\": "\\\\" })[found] ?? found)}"`;
  }
}

const DISPLAY = new Printer(false);
const SOURCE = new Printer(true);

export const print = DISPLAY.term;
export const printCode = (term: Term): string => DISPLAY.code(term);
export const printClause = (term: Term): string => DISPLAY.clause(term);
export const printAsTerm = SOURCE.term;
export const printSource = (term: Term): string => SOURCE.clause(term);

/** For messages, which must be given even about a term that is too deep to print. */
export function printSafely(term: Term): string {
  try {
    const text = print(withoutInnerNames(term));
    return text.length > LONGEST_IN_A_MESSAGE ? `${text.slice(0, LONGEST_IN_A_MESSAGE)}...` : text;
  } catch (error) {
    if (!tooLarge(error) || !isStructure(term)) throw error;
    return `${term.functor.name}(...)`;
  }
}

/** A string's own text, and anything else as printed. */
export function textOf(term: Term): string {
  return typeof term === "string" ? term : print(term);
}

/** The same, but a quoted atom loses its quotes. */
export function nameOf(term: Term): string {
  return isStructure(term) && term === term.functor.atom
    ? term.functor.name.replace(/^'(.*)'$/, "$1")
    : textOf(term);
}

/** As `.print` shows its arguments. */
export function printAll(terms: readonly Term[]): string {
  return terms
    .map((term) =>
      typeof term === "object" && term.kind === "variable"
        ? `${print(term)}<no-value>`
        : textOf(term),
    )
    .join("");
}
