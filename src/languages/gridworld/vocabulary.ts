/* The names that the framework gives a meaning, and how worlds write terms. */
import { USER } from "../../explain/wording/lexicon.js";
import {
  atom,
  functor,
  isStructure,
  isVariable,
  structure,
  Structure,
  type Term,
  variable,
  type Variable,
} from "../../logic/term.js";
import { written } from "../lisp/printer.js";
import { literalToValue, toValue } from "../lisp/terms.js";
import { isSymbol, type LispSymbol, type Value } from "../lisp/values.js";

export const IS_AT = functor("is_at", 2);
export const AG = atom("ag");
export const UNKNOWN = atom("unknown");

/** The predicates that describe the roadmap, which the agent knows completely. */
export const ROADMAP_PREDICATES: ReadonlySet<string> = new Set([
  "point",
  "road",
  "navigable",
  "is_on",
  "connects",
]);

/** The fact that stands for a question from the user. */
export function request(agent: Term, question: Term): Structure {
  return structure("wants", USER, structure("that", structure("tells", agent, USER, question)));
}

export function isVariableName(
  value: Value | undefined,
): value is LispSymbol & { readonly variable: true } {
  return isSymbol(value) && value.functor.name.startsWith("?");
}

/** Numbers the variables of one operator, rule or question. */
export class Variables {
  private readonly byName = new Map<LispSymbol, Variable>();
  count = 0;

  /** `actor`, among several agents, is the one that AG stands for. */
  constructor(private readonly actor?: Term) {}

  /** The term that a symbol names, or undefined for an ordinary symbol. */
  readonly lookUp = (symbol: LispSymbol): Term | undefined => {
    if (!isVariableName(symbol)) return symbol === AG ? this.actor : undefined;
    let found = this.byName.get(symbol);
    if (!found) this.byName.set(symbol, (found = this.fresh(symbol.functor.name)));
    return found;
  };

  fresh(name = "_"): Variable {
    return variable(name, this.count++);
  }
}

/** The term with each variable turned into the symbol that names it. Stored facts have none. */
export function frozen(term: Structure): Structure;
export function frozen(term: Term): Term;
export function frozen(term: Term): Term {
  if (isVariable(term)) return atom(term.name);
  return isStructure(term) && !term.ground
    ? new Structure(
        term.functor,
        term.args.map((a) => frozen(a)),
      )
    : term;
}

export function printTerm(term: Term): string {
  return written(toValue(term));
}

export function printLiteral(literal: Structure): string {
  return written(literalToValue(literal));
}
