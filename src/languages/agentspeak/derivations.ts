/*
 * The rules of a `derive` block, as implications. A literal that no clause answers is an antecedent.
 * Anything else in a body is a constraint, for which the predicates that it reads are watched.
 */
import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import { bare } from "../../logic/annotations.js";
import { INTERNAL } from "../../logic/formula.js";
import { isList } from "../../logic/list.js";
import { predicateOf } from "../../logic/literal.js";
import {
  functor,
  type Functor,
  hasFunctor,
  isGround,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import { anonymous, hasComputation, slotCount, variablesOf } from "../../logic/variables.js";
import type { Implication } from "../../reasoning/implication.js";
import { Compiler, type CompilerRuntime } from "./compiler.js";
import { alternativesOf, Translation } from "./derivation-rules.js";
import { AND, FALSE, isInternalAction, isLiteral, NOT, OR, TRUE } from "./forms.js";
import { compileFormula, isOpenFormula } from "./formulas.js";
import { print } from "./printer.js";
import type { InitialLiteral } from "./linked-program.js";

/** The actions and functions that have a formula among their arguments, each with its place. */
const AGGREGATES = new Map([
  [".count", 0],
  [".belief", 0],
  [".findall", 1],
  [".setof", 1],
  [".eval", 1],
  [".min", 1],
  [".max", 1],
]);

/** A literal that a formula asks for, and whether the formula needs all its answers first. */
type Reading = readonly [literal: Structure, isExhaustive: boolean];

/** Stands for what is read by a formula whose predicate is a variable. */
const ANY_LITERAL = functor("any literal", 0, INTERNAL).atom!;

export function implicationsFor(
  derivations: readonly InitialLiteral[],
  agent: Agent,
  runtime: CompilerRuntime,
): Implication[] {
  const clauses = byHead(
    agent.beliefs.rules().flatMap((each) => (each instanceof Rule ? each.form : [])),
  );
  // A fact with variables is answered by a query, as a clause is.
  for (const { literal, isFact } of agent.beliefs.allStored())
    if (!isFact && !clauses.has(predicateOf(literal))) clauses.set(predicateOf(literal), []);
  const rules = byHead([
    ...derivations.map(({ literal }) => literal),
    ...[...clauses.values()].flat(),
  ]);
  checkStrata(derivations, rules);
  let count = 0;
  return derivations.flatMap(({ literal: form, span }) =>
    locating(span, () =>
      alternativesOf(form.args[1]!).map((conjuncts): Implication => {
        const isFiled = (each: Term): boolean =>
          isPredication(each) && !each.annotations && !clauses.has(predicateOf(each));
        const isStored = (each: Term): each is Structure =>
          isFiled(each) && !hasComputation(each) && !hasAnnotations(each);
        const compiler = new Compiler(runtime, form, span);
        const others = conjuncts.filter((each) => !isStored(each));
        const consequent = bare(form.args[0] as Structure);
        const mentioned = new Set(
          conjuncts
            .flatMap((each) => (hasFunctor(each, NOT) ? [] : variablesOf(each)))
            .map(({ slot }) => slot),
        );
        const loose = variablesOf(consequent).find(({ slot }) => !mentioned.has(slot));
        if (loose)
          throw new ProgramError(
            `nothing in the body gives ${loose.name} a value, so ${print(consequent)} cannot be stored`,
          );
        let variableCount = slotCount(form);
        const watched = watchedBy(others, clauses, agent, () => anonymous(variableCount++));
        return {
          antecedents: conjuncts.filter(isStored),
          constraints: others.flatMap((each) => compileFormula(each, compiler)),
          consequent,
          rules: new Translation(
            compiler,
            `derivation ${++count}`,
            slotCount(form),
            isFiled,
          ).rulesFor(consequent, conjuncts),
          watched: watched.length > 0 ? watched : undefined,
          mayCircle: dependsOn(others, predicateOf(consequent), rules),
          variableCount,
          span,
        };
      }),
    ),
  );
}

function hasAnnotations(term: Term): boolean {
  return isStructure(term) && (term.annotations !== undefined || term.args.some(hasAnnotations));
}

function isPredication(term: Term): term is Structure {
  return isLiteral(term) && !isInternalAction(term) && term !== TRUE && term !== FALSE;
}

function readings(formula: Term, isExhaustive = false): Reading[] {
  if (isOpenFormula(formula)) return [[ANY_LITERAL, isExhaustive]];
  if (isPredication(formula)) return [[formula, isExhaustive], ...formula.args.flatMap(aggregated)];
  if (hasFunctor(formula, AND) || hasFunctor(formula, OR))
    return formula.args.flatMap((each) => readings(each, isExhaustive));
  return hasFunctor(formula, NOT) ? readings(formula.args[0]!, true) : aggregated(formula);
}

function aggregated(term: Term): Reading[] {
  if (!isStructure(term) || isList(term)) return [];
  const { functor: head, args } = term;
  // With two arguments, `.min` and `.max` are of a list.
  const place = /^\.m/.test(head.name) && args.length < 3 ? undefined : AGGREGATES.get(head.name);
  const inner = args.flatMap((each, at) =>
    at === place ? readings(each, true) : aggregated(each),
  );
  const name = head.behaviour?.rule;
  if (name === undefined) return inner;
  // The last argument stands for the value. Like all arithmetic, it is watched as any term.
  const call = new Structure(functor(name, args.length + 1), [...args, term]);
  return [...inner, [call, false]];
}

function byHead(forms: readonly Structure[]): Map<Functor, Structure[]> {
  const found = new Map<Functor, Structure[]>();
  for (const form of forms) {
    const predicate = predicateOf(form.args[0] as Structure);
    found.set(predicate, [...(found.get(predicate) ?? []), form]);
  }
  return found;
}

/** Patterns for the beliefs that the conjuncts read. Through a clause, any instance of what that reads may matter; through rules of another language, any belief may. */
function watchedBy(
  conjuncts: readonly Term[],
  clauses: ReadonlyMap<Functor, Structure[]>,
  agent: Agent,
  fresh: () => Term,
): Term[] {
  const opened = (literal: Structure, keeps: (argument: Term) => boolean): Structure =>
    new Structure(
      literal.functor,
      literal.args.map((each) =>
        isStructure(each) && literal.functor.name === "~"
          ? opened(each, keeps)
          : keeps(each)
            ? each
            : fresh(),
      ),
    );
  const own = conjuncts.flatMap((each) => readings(each)).map(([literal]) => literal);
  const watched = own.map((literal) => opened(literal, (each) => !hasComputation(each)));
  const seen = new Set<Functor>();
  for (const literal of watched) {
    if (literal.functor === ANY_LITERAL.functor || agent.reasonsAbout(literal)) return [fresh()];
    if (!addIfNew(seen, predicateOf(literal))) continue;
    for (const { args } of clauses.get(predicateOf(literal)) ?? [])
      watched.push(...readings(args[1]!).map(([inner]) => opened(inner, isGround)));
  }
  return watched;
}

function dependsOn(
  formulas: readonly Term[],
  predicate: Functor,
  rules: ReadonlyMap<Functor, Structure[]>,
): boolean {
  const read = (formula: Term): Functor[] => readings(formula).map(([each]) => predicateOf(each));
  const reached = new Set(formulas.flatMap(read));
  for (const each of reached)
    for (const { args } of rules.get(each) ?? [])
      for (const next of read(args[1]!)) reached.add(next);
  return reached.has(predicate) || reached.has(ANY_LITERAL.functor);
}

function checkStrata(
  derivations: readonly InitialLiteral[],
  rules: ReadonlyMap<Functor, Structure[]>,
): void {
  const readBy = (predicate: Functor): Reading[] =>
    (rules.get(predicate) ?? []).flatMap(({ args }) => readings(args[1]!));
  for (const { literal: form, span } of derivations) {
    const head = predicateOf(form.args[0] as Structure);
    // Each predicate that the rule depends on, by a way that passes through a negation or not.
    const reached = readings(form.args[1]!);
    const seen = [new Set<Functor>(), new Set<Functor>()];
    for (const [literal, isNegated] of reached) {
      const predicate = predicateOf(literal);
      if (predicate === head && isNegated)
        throw new ProgramError(`${head.name} depends on itself through not`, {
          span,
          fix: "In derive, a conclusion cannot rest on its own absence, or on a count of itself.",
        });
      const visited = seen[Number(isNegated)]!;
      if (addIfNew(visited, predicate))
        reached.push(
          ...readBy(predicate).map(([inner, isInnerNegated]): Reading => [
            inner,
            isNegated || isInnerNegated,
          ]),
        );
    }
  }
}
