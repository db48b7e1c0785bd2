/*
 * PDDL as AgentSpeak's clauses. A domain's actions become operators, its derived predicates `derive` rules, and its
 * subtypes ordinary rules. A problem becomes beliefs, and an initial goal that has the problem's name.
 */
import type { Source, Span } from "../kernel/source.js";
import {
  ABSENT,
  AND,
  bodyOf,
  FALSE,
  NOT,
  OPERATORS,
  OR,
  planForm,
  prefixed,
  RELATIONS,
  RULE,
  TRUE,
} from "../languages/agentspeak/forms.js";
import { FROM_PDDL } from "../languages/agentspeak/operator-labels.js";
import type { PddlSupport } from "../languages/agentspeak/pddl-support.js";
import { DomainFinder } from "../languages/pddl/domain-finder.js";
import { type Action, checkedDomain, subtypeRules } from "../languages/pddl/domain.js";
import { readDefinition, spanOf } from "../languages/pddl/expressions.js";
import { checkedProblem, typeFacts } from "../languages/pddl/problem.js";
import { annotationsOf, inNamespace, withAnnotations } from "../logic/annotations.js";
import { type Conjunct, FAIL, type Goal } from "../logic/goal.js";
import { EMPTY_LIST, listOf } from "../logic/list.js";
import { dataName } from "../logic/names.js";
import { atom, Structure, structure, type Term, variable } from "../logic/term.js";
import { mapVariables, renumbered } from "../logic/variables.js";
import type { Item, ItemKind } from "../program/program.js";
import type { Definition, Effect } from "../search/planning/model.js";

const READING = /;+[ \t]*reads[ \t]+\(([^()\n]+)\)[ \t]+"([^"\n]*)"/g;

export const PDDL: NonNullable<PddlSupport["pddl"]> = {
  check(source) {
    if (readDefinition(source).kind === "domain") checkedDomain(source);
  },
  newReader(files) {
    const domains = new DomainFinder(files);
    return {
      domainFor: (problem) => domains.domainFor(problem),
      read(source, namespace) {
        const translation = new Translation(namespace);
        domains.note(source);
        const items =
          readDefinition(source).kind === "domain"
            ? translation.domain(source)
            : translation.problem(source, domains.domainFor(source));
        return { source, items, diagnostics: [] };
      },
    };
  },
};

class Translation {
  constructor(private readonly namespace: string) {}

  domain(source: Source): Item[] {
    const { name, vocabulary, actions, axioms } = checkedDomain(source);
    const span = spanOf(name);
    const hasCosts = actions.some(({ costs }) => costs.length > 0);
    return [
      ...typeFacts(vocabulary).map((each) => this.fact(each, span)),
      ...subtypeRules(vocabulary).map((each) => item("clause", this.rule(each), span)),
      ...axioms.map((each) => item("implication", this.rule(each), each.span)),
      ...actions.map((each) => item("plan", this.operator(each, hasCosts), each.span)),
      ...this.readings(source),
    ];
  }

  /** A reading is a comment, so that other planners take the file too. */
  private readings(source: Source): Item[] {
    return Array.from(source.text.matchAll(READING), ({ 0: text, 1: head, 2: pattern, index }) => {
      const [name, ...parameters] = head!.trim().toLowerCase().split(/\s+/) as [
        string,
        ...string[],
      ];
      const args = parameters.map((each, at) =>
        each.startsWith("?") ? variable(each, at) : atom(each),
      );
      const literal = args.length > 0 ? structure(dataName(name), ...args) : atom(dataName(name));
      const span = { source, start: index, end: index + text.length };
      return {
        kind: "directive",
        form: structure("reads", this.literal(literal), pattern!),
        span,
        calls: [],
      };
    });
  }

  problem(source: Source, domain: Source): Item[] {
    const { actions } = checkedDomain(domain);
    const { name, vocabulary, facts, goal } = checkedProblem(source, checkedDomain(domain));
    const goalFor = (word: string): Structure =>
      actions.some(({ head }) => head.functor === atom(dataName(word)).functor)
        ? goalFor(`${word}_problem`)
        : atom(dataName(word));
    const aim = this.literal(goalFor(name.name));
    const step = structure(".achieve", this.formula(goal!.condition));
    return [
      ...typeFacts(vocabulary)
        .concat(facts)
        .map((each) => this.fact(each, spanOf(name))),
      item("plan", planFor(aim, ABSENT, TRUE, step), goal!.span),
      item("goal", aim, goal!.span),
    ];
  }

  private fact(literal: Structure, span: Span): Item {
    return { kind: "fact", form: this.literal(literal), span, calls: [] };
  }

  private rule({ head, body }: Pick<Definition, "head" | "body">): Structure {
    return new Structure(RULE, [this.literal(head), this.formula(body)]);
  }

  private operator(
    { head, condition, effects, costs, costLookups }: Action,
    hasCosts: boolean,
  ): Structure {
    const written = ({ literal, condition: body }: Effect): Term =>
      body.length > 0 ? this.rule({ head: literal, body }) : this.literal(literal);
    const annotations = [
      FROM_PDDL,
      structure("adds", listOf(effects.filter(({ isAdded }) => isAdded).map(written))),
      structure("deletes", listOf(effects.filter(({ isAdded }) => !isAdded).map(written))),
      structure("cost", hasCosts ? joined(OPERATORS.get("+")!, costs, 0) : 1),
    ];
    const label = withAnnotations(ABSENT, annotationsOf(annotations));
    const context = this.formula([...condition, ...costLookups]);
    return planFor(this.literal(head), label, context, atom(".apply_effects"));
  }

  private formula(goal: Goal): Term {
    return joined(
      AND,
      goal.map((each) => this.conjunct(each)),
      TRUE,
    );
  }

  private conjunct(conjunct: Conjunct): Term {
    if (conjunct.kind === "match") return this.literal(conjunct.literal);
    if (conjunct.kind === "not") return new Structure(NOT, [this.formula(conjunct.goal)]);
    if (conjunct.kind === "any")
      return joined(
        OR,
        conjunct.alternatives.map((each) => this.formula(each)),
        FALSE,
      );
    if (conjunct === FAIL || conjunct.kind !== "test") return FALSE;
    const { functor, args } = conjunct.form as Structure;
    return new Structure(RELATIONS.get(functor.name)!, args);
  }

  private literal(literal: Structure): Structure {
    return inNamespace(literal, this.namespace);
  }
}

function planFor(goal: Structure, label: Term, context: Term, step: Term): Structure {
  const [trigger, body] = [prefixed("+!", goal), bodyOf([step])];
  return planForm({ label, trigger, context, body, goalCondition: ABSENT, subPlans: EMPTY_LIST });
}

function joined(operator: Structure["functor"], terms: readonly Term[], identity: Term): Term {
  return terms.length > 0
    ? terms.reduceRight((rest, each) => new Structure(operator, [each, rest]))
    : identity;
}

/** Its variables get names that AgentSpeak can read, each a different one, so that the clause can be saved as text. */
function item(kind: ItemKind, form: Structure, span: Span): Item {
  const names = new Map<number, string>();
  const named = mapVariables(renumbered(form), ({ name, slot }) => {
    const word = name.replace(/^\?/, "").replace(/\W/g, "_");
    let own = /^[a-z]/i.test(word) ? word[0]!.toUpperCase() + word.slice(1) : `X${word}`;
    while (!names.has(slot) && [...names.values()].includes(own)) own += slot;
    if (!names.has(slot)) names.set(slot, own);
    return variable(names.get(slot)!, slot);
  });
  return { kind, form: named, span, calls: [] };
}
