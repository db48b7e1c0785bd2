/* Answers to "How many ...?" and "Are there at least three ...?". */
import type { Witness } from "../../explain/explanation.js";
import { isWitness } from "../../explain/wording/lexicon.js";
import { sentence } from "../../explain/wording/wording.js";
import { amount, comparisonHolds, GROUP, oppositeOf, THERE_ARE } from "../../logic/amounts.js";
import { substitute } from "../../logic/formula.js";
import { listOf, splitList } from "../../logic/list.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, hasFunctor, Structure, type Term } from "../../logic/term.js";
import { and, conjuncts } from "./discourse.js";
import type { Question, Wanted } from "./meaning.js";
import { isOneOfMany } from "./members.js";
import { holding, opened, recall } from "./queries.js";
import type { Answer, OpenQuestion } from "./replies.js";

/** An amount that the agent was told comes before a count of the things that it knows, of which there may be more. */
export function counting(
  question: Question,
  { term, units, limit }: Wanted,
  { agent, wording }: Witness,
): Answer | OpenQuestion {
  const open = (...formulas: Term[]): Term[] =>
    opened([...question.universal.variables, ...question.variables], formulas);
  const all = [...question.conditions, ...conjuncts(question.formula)];
  const toldAs = (statedFor: (unit: string) => Term): [Term, Term][] =>
    units!.flatMap(({ name, conditions }) => {
      const stated = statedFor(name);
      const rest = all
        .filter((each) => !conditions.some((kind) => equal(kind, each)))
        .map((each) => substitute(each, new Map([[term, stated]])));
      const claim = rest.length > 0 ? and(rest) : new Structure(THERE_ARE, [stated]);
      const [query, template] = open(claim, listOf([claim, term])) as [Term, Term];
      return recall(agent, [query], template).map((each) => splitList(each).items as [Term, Term]);
    });
  const told = toldAs((unit) => amount(term, unit));
  const verdict = (value: Term, subject: Term, clause: string): Answer => {
    const holds = (comparator: string): boolean => comparisonHolds(comparator, value, limit!.count);
    const truth =
      !limit || holds(limit.comparator)
        ? "true"
        : holds(oppositeOf(limit.comparator))
          ? "false"
          : "unknown";
    const opening = !limit
      ? ""
      : { true: "yes, ", false: "no, ", unknown: "I don't know. " }[truth];
    return {
      truth,
      subject,
      lines: [
        truth === "unknown" && limit ? opening + sentence(clause) : sentence(opening + clause),
      ],
    };
  };
  if (told.length > 0) {
    const values = new TermSet(told.map(([, value]) => value));
    const clauses = wording.clauses(told.map(([each]) => holding(agent, each)));
    const [[instance, value]] = told as [[Term, Term]];
    // Of several amounts, nothing says which stands, or whether they add up.
    if (values.size > 1) return verdict("", instance, clauses);
    // "Three eggs in the fridge" leaves room for more elsewhere.
    const isPart = question.variables.length > 1 && typeof value === "number";
    return verdict(isPart ? amount(value, undefined, ">=") : value, instance, clauses);
  }
  const [counted, formula, ...conditions] = open(
    term,
    question.formula,
    ...question.conditions,
  ) as [Term, Term, ...Term[]];
  const answer = (found: Term[]): Answer => {
    const pairs = found.map((each) => splitList(each).items as [Term, Term]);
    const values = [...new TermSet(pairs.map(([, value]) => value)).keys()].filter(
      (each) => !hasFunctor(each, GROUP) && !isOneOfMany(each),
    );
    const unnamed = values.filter(isWitness).length;
    // A thing with no name may be one of those that have names. After "Ann has cats", it stands for them all.
    const isPlural = !limit && toldAs((unit) => new Structure(GROUP, [unit])).length > 0;
    const count = Math.max(values.length - unnamed, isPlural ? 0 : unnamed);
    const reply = verdict(
      amount(count, undefined, ">="),
      pairs.at(-1)?.[0] ?? formula,
      count === 0 && pairs.length > 0
        ? "I don't know how many"
        : `I know of ${count === 0 ? "none" : count}`,
    );
    return count === 0 && !limit ? { ...reply, truth: "unknown" } : reply;
  };
  return {
    formulas: [...conditions, formula],
    template: listOf([formula, counted]),
    most: Infinity,
    answer,
    answerInDoubt: ({ sought, message }) => ({
      truth: "unknown",
      subject: sought,
      lines: [sentence(`I could not find out ${wording.sought(sought)}: ${message}`)],
    }),
  };
}
