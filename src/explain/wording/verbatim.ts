/* Formulas in English, by the rules of section 2.3.1 of the Gridworld manual. */
import { EMPTY_LIST, PAIR, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { isStructure, isVariable, type Structure, type Term } from "../../logic/term.js";
import { withArticle } from "./morphology.js";

export interface Vocabulary {
  /** Whether a predicate names a kind of thing, so that it reads "is a". */
  isKind(name: string): boolean;
}

/** The functors that make a thing of a proposition, and the word that introduces each. */
const REIFIERS = new Map([
  ["that", "that"],
  ["whether", "whether"],
  ["answer_to_whq", "the answer to"],
]);

/** How a variable reads: "something" in what is asserted, and "anything" in what is denied or asked. */
type Indefinite = "something" | "anything";

/** A literal as a clause, without a capital or a full stop. */
export function clause(
  literal: Structure,
  vocabulary: Vocabulary,
  indefinite: Indefinite = "something",
): string {
  if (isNegative(literal)) {
    const denied = atomOf(literal);
    if (isNegative(denied)) return clause(atomOf(denied), vocabulary, indefinite);
    return `it is not the case that ${clause(denied, vocabulary, "anything")}`;
  }
  if (literal.functor === PAIR)
    return listed(literal, (item) => proposition(item, vocabulary, indefinite));
  const { name } = literal.functor;
  const [subject, ...others] = literal.args.map((argument) =>
    phrase(argument, vocabulary, indefinite),
  );
  if (subject === undefined) return words(name);
  if (others.length > 0 || !vocabulary.isKind(name)) return `${subject} ${filled(name, others)}`;
  return `${subject} is ${withArticle(words(name))}`;
}

function proposition(term: Term, vocabulary: Vocabulary, indefinite: Indefinite): string {
  return isStructure(term)
    ? clause(term, vocabulary, indefinite)
    : phrase(term, vocabulary, indefinite);
}

function phrase(term: Term, vocabulary: Vocabulary, indefinite: Indefinite): string {
  if (!isStructure(term)) return isVariable(term) ? indefinite : String(term);
  if (term === EMPTY_LIST) return "nothing";
  if (term.functor === PAIR) return listed(term, (item) => phrase(item, vocabulary, indefinite));
  if (isNegative(term)) return clause(term, vocabulary, indefinite);
  const { name, arity } = term.functor;
  const reifier = arity === 1 ? REIFIERS.get(name) : undefined;
  if (reifier)
    return `${reifier} ${proposition(term.args[0]!, vocabulary, name === "that" ? indefinite : "anything")}`;
  if (name.startsWith("?")) return indefinite;
  const args = term.args.map((argument) => phrase(argument, vocabulary, indefinite));
  return filled(name, args);
}

/** A name's words, with the next argument in place of each plus sign and the rest at the end. */
function filled(name: string, args: readonly string[]): string {
  const [first, ...pieces] = name.split("+").map(words);
  const parts = [
    first,
    ...pieces.flatMap((piece, i) => [args[i], piece]),
    ...args.slice(pieces.length),
  ];
  return parts.filter(Boolean).join(" ") || name;
}

function words(name: string): string {
  return name.replace(/[-_?]+/g, " ").trim();
}

function listed(list: Term, word: (item: Term) => string): string {
  return splitList(list).items.map(word).join(" and ");
}
