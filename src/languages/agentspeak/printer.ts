/* Terms in AgentSpeak's notation. */
import { withoutInnerNames } from "../../explain/wording/inner-names.js";
import { tooLarge } from "../../intentions/failure.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { LONGEST_TEXT, tooLong } from "../../kernel/limits.js";
import { addIfNew } from "../../kernel/sets.js";
import { ANNOTATED, QUALIFIED } from "../../logic/annotations.js";
import { isList, splitList, EMPTY_LIST } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import { charactersOf, isBareName, isVariableName } from "../../logic/names.js";
import { fieldsOf, OBJECT } from "../../logic/object.js";
import {
  type Annotations,
  DEFAULT_NAMESPACE,
  type Functor,
  hasFunctor,
  isStructure,
  isText,
  spellingOf,
  type Structure,
  type Term,
  type Variable,
} from "../../logic/term.js";
import { Collection } from "./collections.js";
import {
  ABSENT,
  AND,
  EMPTY_BODY,
  isBody,
  isLiteral,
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
import { quoteName, quoteString } from "./syntax/quoting.js";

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

/**
 * `shown` is for people, as Jason prints: nothing is escaped, and a text has no quotes. `readable`
 * reads back as an equal term. `exact` also keeps a text a text, so that it matches all that it did.
 */
type Style = "shown" | "readable" | "exact";

/** Variables from two clauses may have the same name, and one from another language a name that cannot be read. */
export class VariableNames {
  private readonly bySlot = new Map<number, string>();
  private readonly taken = new Set<string>();

  of({ name, slot }: Variable): string {
    if (!this.bySlot.has(slot))
      this.bySlot.set(
        slot,
        isVariableName(name) && addIfNew(this.taken, name) ? name : `_${slot + 1}`,
      );
    return this.bySlot.get(slot)!;
  }
}

/** Prints one term or clause, in which each variable has a name of its own. */
class Printer {
  private names: VariableNames | undefined = undefined;

  constructor(private readonly style: Style) {}

  term(term: Term): string {
    if (typeof term === "number") return this.number(term);
    if (typeof term === "string") return this.style === "shown" ? `"${term}"` : quoteString(term);
    if (term.kind === "variable") return this.variable(term);
    if (isText(term)) return this.text(term.functor);
    if (isList(term)) return limited(this.list(term));
    if (term.functor instanceof Collection) return this.collection(term.functor);
    if (term === EMPTY_BODY) return "{ }";
    if (prefixOf(term) && !triggerOf(term) && this.style === "shown") return this.code(term);
    const isCode = isBody(term) || term.functor === PLAN || term.functor === RULE || prefixOf(term);
    return limited(
      isCode
        ? `{ ${this.braced(term)} }`
        : this.structure(term) + this.annotations(term.annotations),
    );
  }

  /** A plan, rule, body, step or trigger, without braces. */
  code(term: Term): string {
    if (!isStructure(term)) return this.term(term);
    if (term.functor === PLAN) return this.plan(term);
    if (term.functor === RULE) return `${this.term(term.args[0]!)} :- ${this.term(term.args[1]!)}`;
    if (prefixOf(term)) return term.functor.name + this.operand(term.args[0]!);
    if (!isBody(term)) return this.term(term);
    const steps: string[] = [];
    let rest: Term = term;
    for (; hasFunctor(rest, SEQUENCE); rest = rest.args[1]!) steps.push(this.step(rest.args[0]!));
    return (rest === EMPTY_BODY ? steps : [...steps, this.step(rest)]).join("; ");
  }

  /** A plan, rule or belief as it stands in a program. */
  clause(term: Term, separator = "\n"): string {
    const code = this.code(term);
    const inner = subPlansIn(term).map((each) => `${separator}  ${this.clause(each, separator)}`);
    return `${code}.${inner.length > 0 ? ` {${inner.join("")}${separator}}` : ""}`;
  }

  private braced(term: Structure): string {
    if (this.style === "shown" || term.functor !== PLAN) return this.code(term);
    if (subPlansIn(term).length > 0) return this.clause(term, " ");
    // A plan that has nothing but its trigger would be read as that trigger.
    const code = this.code(term);
    return code === this.code(planParts(term).trigger) ? `${code} : true` : code;
  }

  private step(term: Term): string {
    const isUnbraced = prefixOf(term) || (this.style === "shown" && isBody(term));
    return isUnbraced ? this.code(term) : this.term(term);
  }

  private plan(form: Structure): string {
    const { label, trigger, context, goalCondition, body } = planParts(form);
    const isUnnamed = hasFunctor(label, ABSENT.functor);
    return [
      label === ABSENT
        ? ""
        : `@${isUnnamed ? this.annotations(label.annotations) : this.term(label)} `,
      this.code(trigger),
      context === TRUE ? "" : ` : ${this.term(context)}`,
      goalCondition === ABSENT ? "" : ` <: ${this.term(goalCondition)}`,
      body === EMPTY_BODY ? "" : ` <- ${this.code(body)}`,
    ].join("");
  }

  private structure(term: Structure): string {
    const { functor, args } = term;
    const { name } = functor;
    const [left, right] = args as [Term, Term];
    if (functor === OBJECT) return this.object(fieldsOf(term)!);
    if (functor === ANNOTATED) return this.term(left);
    if (functor === QUALIFIED) return `${this.term(left)}::${this.term(right)}`;
    if (functor === NEGATION)
      return isLiteral(left)
        ? this.literal(left, "~") + this.annotations(left.annotations)
        : `~${this.term(left)}`;
    if (functor === NOT) return `not (${this.term(left)})`;
    if (functor === MINUS) return `(-${this.operand(left)})`;
    if (functor === AND || functor === OR)
      return `(${this.term(left)} ${name} ${this.term(right)})`;
    const isRelation = RELATIONS.get(name) === functor;
    if (!isRelation && OPERATORS.get(name) !== functor) return this.literal(term, "");
    const operator = isRelation || /\w/.test(name) ? ` ${name} ` : name;
    return `(${this.operand(left)}${operator}${this.operand(right)})`;
  }

  /** Only `not` binds more loosely than an operator and has no parentheses of its own. */
  private operand(term: Term): string {
    return hasFunctor(term, NOT) && this.style !== "shown"
      ? `(${this.term(term)})`
      : this.term(term);
  }

  private literal({ functor: { name, namespace }, args }: Structure, sign: string): string {
    const prefix = namespace === DEFAULT_NAMESPACE ? "" : `${this.name(namespace)}::`;
    return `${prefix}${sign}${this.name(name)}${args.length > 0 ? `(${this.all(args)})` : ""}`;
  }

  private name(name: string): string {
    if (isBareName(name)) return name;
    if (this.style !== "shown") return quoteName(charactersOf(name), "'");
    return name.startsWith("#") ? name : `'${charactersOf(name)}'`;
  }

  private text({ name, spelling }: Functor): string {
    if (this.style === "shown") return spelling!;
    return this.style === "exact" ? quoteName(spelling!, "`") : this.name(name);
  }

  private number(value: number): string {
    if (this.style === "shown") return printNumber(value);
    if (Number.isNaN(value)) return "(0/0)";
    if (!Number.isFinite(value)) return value > 0 ? "1E999" : "-1E999";
    return this.style === "exact" && Object.is(value, -0) ? "-0" : printNumber(value);
  }

  private variable(term: Variable): string {
    if (this.style !== "shown") return (this.names ??= new VariableNames()).of(term);
    return term.name === "_" ? `_${term.slot + 1}` : term.name;
  }

  private collection(collection: Collection): string {
    if (this.style !== "exact") return collection.describe((each) => this.term(each));
    throw new ProgramError(`a ${collection.name} can change, so it cannot be written as a term`, {
      fix: "Keep its items in a list.",
    });
  }

  private object(fields: ReadonlyMap<string, Term>): string {
    const written = [...fields].map(
      ([key, value]) =>
        `${isBareName(key) && !key.includes(".") && this.style !== "exact" ? key : quoteString(key)}: ${this.term(value)}`,
    );
    return `{${written.join(", ") || ":"}}`;
  }

  private list(list: Term): string {
    const { items, tail } = splitList(list);
    return `[${this.all(items)}${tail === EMPTY_LIST ? "" : `|${this.operand(tail)}`}]`;
  }

  private annotations(annotations: Annotations | undefined): string {
    if (!annotations) return "";
    const { items, tail } = annotations;
    return `[${this.all(items)}${tail ? `|${this.term(tail)}` : ""}]`;
  }

  /** The length is checked as it grows, since each item may be nearly as long as the limit. */
  private all(terms: readonly Term[]): string {
    let printed = "";
    for (const [at, term] of terms.entries())
      printed = limited(printed + (at > 0 ? "," : "") + this.term(term));
    return printed;
  }
}

function subPlansIn(term: Term): Term[] {
  return hasFunctor(term, PLAN) ? splitList(planParts(term).subPlans).items : [];
}

export const print = (term: Term): string => new Printer("readable").term(term);
export const printCode = (term: Term): string => new Printer("readable").code(term);
export const printClause = (term: Term): string => new Printer("readable").clause(term);
/** These two throw a `ProgramError` for a term that holds a map, a set or a queue. */
export const printExactly = (term: Term): string => new Printer("exact").term(term);
export const printClauseExactly = (term: Term): string => new Printer("exact").clause(term);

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

/** A string's own characters, and anything else as `.print` shows it. */
export function textOf(term: Term): string {
  return typeof term === "string" ? term : new Printer("shown").term(term);
}

/** The same, but a quoted atom loses its quotes. */
export function nameOf(term: Term): string {
  return spellingOf(term) ?? textOf(term);
}

/** As `.print` shows its arguments. */
export function printAll(terms: readonly Term[]): string {
  return terms
    .map((term) =>
      typeof term === "object" && term.kind === "variable"
        ? `${textOf(term)}<no-value>`
        : textOf(term),
    )
    .join("");
}
