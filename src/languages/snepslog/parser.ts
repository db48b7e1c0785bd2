/* SNePSLOG's formulas, read straight into terms. No connective binds more tightly than another, except that ∧ and ∨ bind more tightly than an arrow. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { spanText } from "../../kernel/source.js";
import {
  ALL,
  andor,
  bound,
  denial,
  elementsOf,
  ENTAILS,
  EXISTS,
  isSet,
  members,
  NEXISTS,
  predication,
  setOf,
  termDepth,
  THRESH,
  UNSTATED,
} from "../../logic/formula.js";
import { listOf } from "../../logic/list.js";
import {
  atom,
  isStructure,
  Structure,
  type Term,
  variable,
  type Variable,
} from "../../logic/term.js";
import { UnfinishedInput } from "../lisp/tokens.js";
import { barred, folded, NUMBER, unquoted, WFF } from "./names.js";
import type { Scanner, Token } from "./scanner.js";
import { transformerName } from "./vocabulary.js";

const NESTING_LIMIT = 200;
const MOST_VARIABLES = 200;
/** What follows a quantifier, and not a predicate of the same name. */
const QUANTIFIED = /\([^()]*\)\s*(?:;.*\n\s*)*\(/y;

/** What reading a formula tells the knowledge base, and asks of it. */
export interface Lexicon {
  /** The atom for a name as it is written, bars and all. It is a predicate's if it has an arity. */
  name(spelling: string, arity?: number): Structure;
  /** A compound term that has no free variable. */
  mention(term: Structure): void;
  wff(number: number): Term | undefined;
  readonly allowsPredicateVariables: boolean;
}

const SET_CONNECTIVES: Readonly<Record<string, (count: number) => readonly [number, number]>> = {
  and: (count) => [count, count],
  or: (count) => [1, count],
  nand: (count) => [0, count - 1],
  nor: () => [0, 0],
  xor: () => [1, 1],
};

/** Reads the formulas of one command. */
export class Parser {
  /** The command's `?` variables, by slot. */
  readonly variables: Variable[] = [];
  /** The terms that are part of no other. */
  readonly outermost: Term[] = [];
  private readonly scopes: Map<string, Structure>[] = [];
  /** The outermost scope that the term being read draws on. */
  private reach = Infinity;
  private depth = 0;
  private latest: Term | undefined = undefined;

  constructor(
    readonly scanner: Scanner,
    private readonly lexicon: Lexicon,
  ) {}

  formula(): Term {
    const { scanner } = this;
    return this.compound(() => {
      const isBraced = scanner.sees("{");
      const left = this.side();
      const operator = this.infix();
      if (operator === undefined && isBraced) throw scanner.unexpected("=>, v=> or &=>");
      if (operator === undefined) return left[0]!;
      if (isBraced && !/^[^<]*=>/.test(operator))
        throw scanner.unexpected("=>, v=> or &=>", "Write and{...} or or{...} to join a set.");
      const formula = /^[^<]*=>/.test(operator)
        ? this.entailment(left)
        : this.chain(left[0]!, operator);
      if (this.infix() === undefined) return formula;
      throw this.mixture(operator);
    });
  }

  /** One term, or several in braces. */
  terms(): Term[] {
    const { scanner } = this;
    if (!scanner.takes("{")) return [this.term()];
    const found: Term[] = [];
    do found.push(this.formula());
    while (scanner.takes(","));
    if (!scanner.takes("}")) throw scanner.unexpected(", or }");
    return found;
  }

  /** What stands on one side of an arrow. */
  private side(): Term[] {
    return this.scanner.sees("{") ? this.terms() : [this.junction()];
  }

  /** A term, or several that are joined by ∧ or by ∨. */
  private junction(): Term {
    const { scanner } = this;
    const operands = [this.term()];
    const sign = this.infix();
    if (sign !== "∧" && sign !== "∨") return operands[0]!;
    for (; this.infix() === sign; operands.push(this.term())) scanner.take();
    if (this.infix() !== undefined && scanner.next.kind !== "arrow") throw this.mixture(sign);
    const bounds = SET_CONNECTIVES[sign === "∧" ? "and" : "or"]!(operands.length);
    const term = andor(...bounds, operands);
    if (this.reach === Infinity && isStructure(term) && term.ground)
      this.lexicon.mention((this.latest = term));
    return term;
  }

  private mixture(operator: string): ProgramError {
    const span = this.scanner.span(this.scanner.next);
    return new ProgramError(`${spanText(span)} cannot follow ${operator} without parentheses`, {
      span,
      fix: "Put parentheses round the part that is to be read first.",
    });
  }

  term(): Term {
    const { scanner } = this;
    scanner.skipLineEnds();
    return this.compound(() => {
      if (scanner.takes("~")) return denial(this.term());
      if (scanner.sees("(")) return this.parenthesised(() => this.formula());
      if (scanner.sees("[")) return this.list();
      if (scanner.sees("∀") || scanner.sees("∃")) return this.signedQuantifier();
      const { next } = scanner;
      if (next.kind === "end" && scanner.brackets.length === 0)
        throw new UnfinishedInput("a formula should come here", {
          span: scanner.span({ start: scanner.offset - 1, end: scanner.offset }),
        });
      if (next.kind !== "name" && next.kind !== "variable" && next.kind !== "string")
        throw scanner.unexpected("a term");
      scanner.take();
      return (
        this.connective(next) ?? (scanner.sees("(") ? this.application(next) : this.simple(next))
      );
    });
  }

  wholeNumber(): number {
    if (!/^\d+$/.test(this.scanner.next.text)) throw this.scanner.unexpected("a whole number");
    return Number(this.scanner.take().text);
  }

  /** The connective that comes next, on this line or at the start of another. */
  private infix(): string | undefined {
    const { scanner } = this;
    const { next } = scanner;
    if (
      next.kind === "newline" &&
      /^(?:\s|;.*)*(?:<=>|(?:[&v]|\d+)?=>|[∧∨→⇒↔⇔])/.test(
        scanner.source.text.slice(next.end, next.end + 200),
      )
    )
      scanner.skipLineEnds();
    const { kind, text } = scanner.next;
    return kind === "arrow" ||
      text === "∧" ||
      text === "∨" ||
      (kind === "name" && /^(and|or)$/i.test(text))
      ? text.toLowerCase()
      : undefined;
  }

  private chain(first: Term, operator: string): Term {
    const operands = [first];
    while (this.infix() === operator) {
      this.scanner.take();
      operands.push(operator === "<=>" ? this.junction() : this.term());
    }
    return operator === "<=>"
      ? iff(operands)
      : andor(...SET_CONNECTIVES[operator]!(operands.length), operands);
  }

  private entailment(antecedents: readonly Term[]): Term {
    const arrow = this.scanner.take();
    const count = arrow.text.startsWith("&") ? antecedents.length : parseInt(arrow.text) || 1;
    if (count > antecedents.length)
      throw new ProgramError(`${arrow.text} needs at least ${count} antecedents`, {
        span: this.scanner.span(arrow),
      });
    this.scanner.skipLineEnds();
    return new Structure(ENTAILS, [count, members(antecedents), members(this.side())]);
  }

  private connective(token: Token): Term | undefined {
    const { scanner } = this;
    const word = token.kind === "name" ? token.text.toLowerCase() : "";
    if (scanner.sees("{") && (word === "iff" || Object.hasOwn(SET_CONNECTIVES, word))) {
      const operands = this.terms();
      return word === "iff"
        ? iff(operands)
        : andor(...SET_CONNECTIVES[word]!(operands.length), operands);
    }
    if (!scanner.sees("(")) return undefined;
    if (word === "andor" || word === "thresh") return this.counting(word, token);
    if (word === "nexists") return this.numerical(token);
    if (word === "withsome" || word === "withall") return this.describing(token);
    if (word !== "all" && word !== "exists") return undefined;
    QUANTIFIED.lastIndex = scanner.next.start;
    if (!QUANTIFIED.test(scanner.source.text)) return undefined;
    const names = this.parenthesised(() => this.names());
    scanner.skipLineEnds();
    return this.binding(
      names,
      (variables) =>
        new Structure(word === "all" ? ALL : EXISTS, [
          listOf(variables),
          this.parenthesised(() => this.formula()),
        ]),
    );
  }

  /** `∀x,y[...]`, `∀x (...)`, `∀(x)(...)`, or with one term for its body, as in `∀x ∃y Likes(x, y)`. */
  private signedQuantifier(): Term {
    const { scanner } = this;
    const sign = scanner.take();
    const names = scanner.sees("(") ? this.parenthesised(() => this.names()) : this.names();
    scanner.skipLineEnds();
    return this.binding(names, (variables) => {
      const isEnclosed = scanner.sees("(") || scanner.sees("[");
      const isBracketed = scanner.takes("[");
      const body = isBracketed ? this.formula() : this.term();
      if (isBracketed) scanner.expect("]");
      if (!isEnclosed && this.infix() !== undefined)
        throw new ProgramError(`it is not clear how far this ${sign.text} reaches`, {
          span: scanner.span(sign),
          fix: `Put brackets round its formula, as in ${sign.text}x[P(x) → Q(x)].`,
        });
      return new Structure(sign.text === "∀" ? ALL : EXISTS, [listOf(variables), body]);
    });
  }

  /** Lists come from other languages. A full stop goes before a tail. */
  private list(): Term {
    const { scanner } = this;
    scanner.expect("[");
    const items = scanner.sees("]") ? [] : this.arguments();
    const tail = items.length > 0 && scanner.takes(".") ? this.argument() : undefined;
    scanner.expect("]");
    return listOf(items, tail);
  }

  private counting(word: string, token: Token): Term {
    const [least, given] = this.parenthesised(() => [
      this.wholeNumber(),
      this.scanner.takes(",") ? this.wholeNumber() : undefined,
    ]) as [number, number?];
    const operands = this.terms();
    const most = given ?? (word === "thresh" ? operands.length - 1 : least);
    if (least > most || most > operands.length)
      throw new ProgramError(
        `the numbers of ${word} must be in order, and no more than its ${operands.length} formulas`,
        { span: this.scanner.span(token) },
      );
    return word === "andor"
      ? andor(least, most, operands)
      : new Structure(THRESH, [least, most, members(operands)]);
  }

  private numerical(token: Token): Term {
    const { scanner } = this;
    const number = (isLast = false): number => {
      const value = scanner.next.text === "_" ? scanner.take() && UNSTATED : this.wholeNumber();
      if (!isLast) scanner.expect(",");
      return value;
    };
    const numbers = this.parenthesised(() => [number(), number(), number(true)]);
    const stated = numbers.filter((each) => each !== UNSTATED);
    if (stated.some((each, at) => each < (stated[at - 1] ?? 0)))
      throw new ProgramError("the numbers of nexists must be in order: least, most, total", {
        span: scanner.span(token),
      });
    return this.binding(
      this.parenthesised(() => this.names()),
      (variables) =>
        this.parenthesised(() => {
          const range = members(this.terms());
          scanner.expect(":");
          return new Structure(NEXISTS, [
            listOf(variables),
            range,
            members(this.terms()),
            ...numbers,
          ]);
        }),
    );
  }

  private describing(token: Token): Term {
    const { scanner } = this;
    return this.parenthesised(() => {
      const isBraced = scanner.takes("{");
      const names = isBraced ? this.names() : [this.variableName()];
      if (isBraced) scanner.expect("}");
      scanner.expect(",");
      return this.binding(names, (variables) =>
        predication(this.lexicon.name(token.text), [setOf(variables), ...this.arguments()]),
      );
    });
  }

  private application(token: Token): Term {
    const args = this.parenthesised(() => (this.scanner.sees(")") ? [] : this.arguments()));
    const head = this.variableFor(token);
    if (head && !this.lexicon.allowsPredicateVariables)
      throw new ProgramError("in mode 2 a predicate cannot be a variable", {
        span: this.scanner.span(token),
        fix: "Use set-mode-1.",
      });
    if (head) return predication(head, args);
    const own = this.lexicon.name(
      token.kind === "string" ? barred(folded(unquoted(token.text))) : token.text,
      args.length,
    );
    const transformer = args.length === 2 ? transformerName(token.text) : undefined;
    const term = transformer
      ? predication(atom(transformer.name), transformer.isReversed ? args.toReversed() : args)
      : predication(own, args);
    if (args.length === 0) this.lexicon.mention(term);
    return term;
  }

  private arguments(): Term[] {
    const found: Term[] = [];
    do found.push(this.argument());
    while (this.scanner.takes(","));
    return found;
  }

  private argument(): Term {
    const { scanner } = this;
    const { kind, end } = scanner.next;
    // Most arguments are a name alone, and need no search for a connective.
    const following = scanner.source.text[end];
    if (kind === "name" && (following === "," || following === ")"))
      return this.simple(scanner.take());
    return scanner.sees("{") ? this.setOrEntailment() : this.formula();
  }

  private setOrEntailment(): Term {
    return this.compound(() => {
      const elements = this.terms();
      return this.scanner.next.kind === "arrow"
        ? this.entailment(elements)
        : setOf(elements.flatMap(elementsOf));
    });
  }

  private simple(token: Token): Term {
    const { kind, text } = token;
    if (kind === "string") return spellingOf(token);
    if (NUMBER.test(text)) return Number(text);
    if (!WFF.test(text)) return this.variableFor(token) ?? this.lexicon.name(text);
    if (this.scanner.brackets.length > 0) this.scanner.takes("!");
    this.latest = this.lexicon.wff(Number(text.slice(3)));
    if (this.latest !== undefined && termDepth(this.latest) >= NESTING_LIMIT)
      throw this.tooDeep(token);
    if (this.latest !== undefined) return this.latest;
    throw new ProgramError(`there is no ${text} yet`, {
      span: this.scanner.span(token),
      fix: "list-terms shows the numbers.",
    });
  }

  private variableFor({ kind, text }: Token): Term | undefined {
    const key = text.toLowerCase();
    const level = this.scopes.findLastIndex((scope) => scope.has(key));
    if (level >= 0) this.reach = Math.min(this.reach, level);
    if (level >= 0 || kind !== "variable") return this.scopes[level]?.get(key);
    const known = this.variables.find(({ name }) => name.toLowerCase() === key);
    if (!known) this.limitVariables(this.variables.length + 1);
    return known ?? this.variables[this.variables.push(variable(text, this.variables.length)) - 1];
  }

  private names(): string[] {
    const found = [this.variableName()];
    while (this.scanner.takes(",")) found.push(this.variableName());
    return found;
  }

  private variableName(): string {
    const { kind, text } = this.scanner.next;
    if ((kind !== "name" || text.startsWith("|")) && kind !== "variable")
      throw this.scanner.unexpected("a variable");
    return this.scanner.take().text;
  }

  private binding(names: readonly string[], read: (variables: Structure[]) => Term): Term {
    const scope = new Map(names.map((name) => [name.toLowerCase(), bound(name)]));
    this.scopes.push(scope);
    this.limitVariables(this.scopes.reduce((count, { size }) => count + size, 0));
    const term = read([...scope.values()]);
    this.scopes.pop();
    if (this.reach >= this.scopes.length) this.reach = Infinity;
    return term;
  }

  private tooDeep(token: Token): ProgramError {
    const span = this.scanner.span(token);
    return new ProgramError(`terms are nested more than ${NESTING_LIMIT} deep`, { span });
  }

  private limitVariables(count: number): void {
    if (count <= MOST_VARIABLES) return;
    const span = this.scanner.span(this.scanner.next);
    throw new ProgramError(`a formula has more than ${MOST_VARIABLES} variables`, { span });
  }

  private parenthesised<Result>(read: () => Result): Result {
    this.scanner.expect("(");
    const result = read();
    this.scanner.expect(")");
    return result;
  }

  /** Reads a term, and mentions it if it is closed and new to this command. */
  private compound(read: () => Term): Term {
    const { reach, scanner } = this;
    if (++this.depth > 2 * NESTING_LIMIT) throw this.tooDeep(scanner.next);
    this.reach = Infinity;
    const term = read();
    const isClosed =
      this.reach === Infinity && isStructure(term) && term.ground && term.args.length > 0;
    if (isClosed && term !== this.latest && !isSet(term))
      this.lexicon.mention((this.latest = term));
    this.reach = Math.min(this.reach, reach);
    if (--this.depth === 0) this.outermost.push(term);
    return term;
  }
}

function iff(operands: readonly Term[]): Term {
  return new Structure(THRESH, [1, operands.length - 1, members(operands)]);
}

export function spellingOf({ kind, text }: Token): string {
  return kind === "string" || text.startsWith("|") ? unquoted(text) : text;
}
