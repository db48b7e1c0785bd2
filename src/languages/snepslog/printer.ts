/* Terms as SNePSLOG writes them. The members of a set come newest first. */
import {
  ALL,
  boundBy,
  boundsOf,
  ENTAILS,
  EXISTS,
  isApplication,
  isBound,
  isSet,
  membersOf,
  NEXISTS,
  THRESH,
  UNSTATED,
} from "../../logic/formula.js";
import { EMPTY_LIST, isList, splitList } from "../../logic/list.js";
import { NEGATION } from "../../logic/literal.js";
import {
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { barred, isPlainName, quoted } from "./names.js";
import { nameSpelt, transformerName, type Vocabulary } from "./vocabulary.js";

export class Printer {
  /** The quantified variables whose scope is being printed, in lower case. */
  private readonly scope: string[] = [];

  constructor(private readonly vocabulary: Vocabulary) {}

  readonly term = (term: Term): string => {
    if (typeof term === "string") return quoted(term);
    if (typeof term === "number") return String(term).replace("Infinity", "1e+999");
    if (isVariable(term)) return term.name.replace(/^\??/, "?");
    if (isBound(term)) return term.functor.name.replace(/^(?=wff\d+$|[+-]?\d)/i, "?");
    const variables = boundBy(term);
    if (variables.length === 0) return this.structure(term);
    const { length } = this.scope;
    this.scope.push(...variables.map((each) => this.term(each).toLowerCase()));
    try {
      return this.structure(term);
    } finally {
      this.scope.length = length;
    }
  };

  private structure(term: Structure): string {
    const { functor, args } = term;
    const [word, bounds] = [infixOf(term), boundsOf(term)];
    if (word) return this.infix(word, bounds?.[2] ?? membersOf(args[2]));
    if (bounds) return this.andor(...bounds);
    if (functor === NEGATION) return `~${this.operand(args[0]!)}`;
    if (functor === THRESH && (args[0] as number) > (args[1] as number))
      return `iff${this.set(membersOf(args[2]))}`;
    if (functor === THRESH)
      return `thresh(${this.list(args.slice(0, 2))})${this.set(membersOf(args[2]))}`;
    if (functor === ENTAILS)
      return this.entailment(args[0] as number, membersOf(args[1]), membersOf(args[2]));
    if (functor === ALL || functor === EXISTS)
      return `${functor.name}(${this.list(boundBy(term))})(${this.term(args[1]!)})`;
    if (functor === NEXISTS) return this.nexists(term);
    if (isSet(term)) return this.set(args);
    if (isList(term)) {
      const { items, tail } = splitList(term);
      return `[${this.list(items)}${tail === EMPTY_LIST ? "" : ` . ${this.term(tail)}`}]`;
    }
    return isApplication(term)
      ? `${this.term(args[0]!)}(${this.list(args.slice(1))})`
      : this.predication(term);
  }

  /** As first spelt, if that is read as this name here. Otherwise in lower case, or between bars. */
  private name(term: Structure): string {
    const { name, arity } = term.functor;
    const isConnective =
      (arity > 0 || this.vocabulary.propositional.has(term)) &&
      (/^(andor|thresh|nexists)$/.test(name) ||
        (/^with(some|all)$/.test(name) && boundBy(term).length === 0));
    const readsBack = (spelling: string): boolean =>
      isPlainName(spelling) &&
      nameSpelt(spelling, arity) === name &&
      (this.scope.length === 0 || !this.scope.includes(spelling.toLowerCase()));
    const spellings = isConnective ? [] : [this.vocabulary.spelling(name) ?? name, name];
    return spellings.find(readsBack) ?? barred(name);
  }

  private predication(term: Structure): string {
    const { args } = term;
    const name = this.name(term);
    if (args.length === 0) return this.vocabulary.propositional.has(term) ? `${name}()` : name;
    return `${name}(${this.list(args.length === 2 && transformerName(name)?.isReversed ? args.toReversed() : args)})`;
  }

  private andor(least: number, most: number, operands: readonly Term[]): string {
    const count = operands.length;
    const name =
      most === 0
        ? "nor"
        : least === 0 && most === count - 1
          ? "nand"
          : least === 1 && most === 1
            ? "xor"
            : `andor(${least},${most})`;
    return name + this.set(operands);
  }

  private entailment(
    count: number,
    antecedents: readonly Term[],
    consequents: readonly Term[],
  ): string {
    if (antecedents.length === 1 && consequents.length === 1)
      return `${this.operand(antecedents[0]!)} => ${this.operand(consequents[0]!)}`;
    const arrow = count === 1 ? "v" : count === antecedents.length ? "&" : count;
    return `${this.set(antecedents)} ${arrow}=> ${this.set(consequents)}`;
  }

  private nexists(term: Structure): string {
    const [, range, scope, ...numbers] = term.args;
    const counts = numbers.map((each) => (each === UNSTATED ? "_" : this.term(each))).join(",");
    return `nexists(${counts})(${this.list(boundBy(term))})(${this.set(membersOf(range))}:${this.set(membersOf(scope))})`;
  }

  private infix(word: string, operands: readonly Term[]): string {
    return this.ordered(operands)
      .map((each) => this.operand(each))
      .join(` ${word} `);
  }

  private operand(term: Term): string {
    const text = this.term(term);
    const isInfix = hasFunctor(term, ENTAILS) || infixOf(term) !== undefined;
    return isInfix || (isStructure(term) && term.functor === ALL) ? `(${text})` : text;
  }

  private set(items: readonly Term[]): string {
    return `{${this.list(this.ordered(items))}}`;
  }

  private list(items: readonly Term[]): string {
    return items.map(this.term).join(",");
  }

  private ordered(items: readonly Term[]): Term[] {
    return items.toSorted((a, b) => this.vocabulary.rankOf(b) - this.vocabulary.rankOf(a));
  }
}

/** The word that stands between a connective's operands, if it has one. */
function infixOf(term: Term): string | undefined {
  if (hasFunctor(term, THRESH))
    return term.args[0] === 1 &&
      term.args[1] !== 0 &&
      term.args[1] === membersOf(term.args[2]).length - 1
      ? "<=>"
      : undefined;
  const [least, most, operands] = boundsOf(term) ?? [];
  if (!operands || most !== operands.length) return undefined;
  return least === 1 ? "or" : least === most ? "and" : undefined;
}
