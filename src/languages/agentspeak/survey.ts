/* What a program's clauses mention, and where. */
import { addIfNew } from "../../kernel/sets.js";
import type { Span } from "../../kernel/source.js";
import {
  AND,
  isBody,
  isInternalAction,
  isLiteral,
  NOT,
  OR,
  PLAN,
  planParts,
  prefixOf,
  SEQUENCE,
  spanOf,
  triggerOf,
} from "./forms.js";
import { PATTERN_NAMES } from "./patterns.js";
import { bare } from "../../logic/annotations.js";
import { splitList } from "../../logic/list.js";
import { predicateOf } from "../../logic/literal.js";
import {
  type Functor,
  hasFunctor,
  isStructure,
  type Structure,
  type Term,
} from "../../logic/term.js";
import type { Item, ItemKind } from "../../program/program.js";

export interface Mention {
  /** A trigger's or a step's prefix, or else what the literal is there for. */
  readonly as: "belief" | "condition" | "action" | "data" | `step ${string}` | `trigger ${string}`;
  readonly term: Term;
  readonly span: Span | undefined;
}

/** Past so many facts of one predicate, a further one tells nothing but its new arguments. */
const ENOUGH_FACTS = 100;

export const BLOCKS = /^\.(if_then_else|foreach|loop|fork)$/;

export function itemsOf(items: readonly Item[], ...kinds: ItemKind[]): Item[] {
  return items.filter(({ kind }) => kinds.includes(kind));
}

export function labelAnnotations(plan: Structure): readonly Term[] {
  const { label } = planParts(plan);
  return (isStructure(label) && label.annotations?.items) || [];
}

/** The goals that patterns such as `bc(g)` put under a commitment. */
export function committedGoals(items: readonly Item[]): Structure[] {
  const goalOf = ({ functor, args: [goal, base] }: Structure): Term | undefined =>
    functor.name === "mg" && isLiteral(base) ? goalOf(base) : goal;
  return itemsOf(items, "directive")
    .filter(
      ({ form: { functor } }) => functor.name !== "sga" && PATTERN_NAMES.includes(functor.name),
    )
    .map(({ form }) => bare(goalOf(form) as Structure));
}

export function* stepsOf(body: Term): Generator<readonly [step: Term, span: Span | undefined]> {
  for (let rest = body; hasFunctor(rest, SEQUENCE); rest = rest.args[1]!)
    yield [rest.args[0]!, spanOf(rest)];
}

export function survey(items: readonly Item[]): Mention[] {
  const mentions: Mention[] = [];
  const note = (as: Mention["as"], term: Term, span: Span | undefined): void => {
    mentions.push({ as, term, span });
    const query = as === "action" && isStructure(term) ? queryIn(term) : undefined;
    // The action that these ask about is not done by asking.
    if (isStructure(term) && !/^\.(called|returned)$/.test(term.functor.name))
      for (const part of term.args) (part === query ? condition : data)(part, span);
  };
  const data = (whole: Term, span: Span | undefined): void => {
    for (const open = [whole]; open.length > 0;) {
      const term = open.pop()!;
      if (typeof term === "string" || isLiteral(term) || hasFunctor(term, PLAN))
        mentions.push({ as: isInternalAction(term) ? "action" : "data", term, span });
      if (isStructure(term))
        for (const part of [...term.args, ...(term.annotations?.items ?? [])]) open.push(part);
    }
  };
  const condition = (term: Term, span: Span | undefined): void => {
    if (isStructure(term) && [AND, OR, NOT].includes(term.functor))
      for (const part of term.args) condition(part, span);
    else if (isLiteral(term)) note(isInternalAction(term) ? "action" : "condition", term, span);
    else data(term, span);
  };
  const body = (steps: Term): void => {
    for (const [step, span] of stepsOf(steps)) {
      const prefix = prefixOf(step);
      if (isBody(step)) body(step);
      else if (prefix) note(`step ${prefix}`, (step as Structure).args[0]!, span);
      else if (isStructure(step) && BLOCKS.test(step.functor.name))
        for (const part of step.args)
          (isBody(part) ? body : condition)(part, step.functor.name === ".fork" ? undefined : span);
      else if (isLiteral(step)) note("action", step, span);
      else data(step, span);
    }
  };
  const plan = (form: Structure, within: Span): void => {
    const [parts, span] = [planParts(form), spanOf(form) ?? within];
    const { kind, literal } = triggerOf(parts.trigger)!;
    note(`trigger ${kind}`, literal, span);
    for (const each of [parts.context, parts.goalCondition]) condition(each, span);
    data(parts.label, span);
    body(parts.body);
    for (const each of splitList(parts.subPlans).items)
      if (hasFunctor(each, PLAN)) plan(each, span);
  };
  for (const { form, span } of itemsOf(items, "plan")) plan(form, span);
  for (const { form, span } of itemsOf(items, "clause", "implication")) {
    note("belief", form.args[0]!, span);
    condition(form.args[1]!, span);
  }
  for (const { form, span } of itemsOf(items, "prohibition")) condition(form.args[1]!, span);
  const counts = new Map<Functor, number>();
  const met = new Set<Term>();
  itemsOf(items, "fact").forEach(({ form, span }) => {
    const predicate = predicateOf(form);
    const count = counts.get(predicate) ?? 0;
    if (count < ENOUGH_FACTS) {
      counts.set(predicate, count + 1);
      return note("belief", form, span);
    }
    for (let at = 0; at < form.args.length; at++) {
      const term = form.args[at]!;
      if (typeof term !== "number" && addIfNew(met, term)) data(term, span);
    }
  });
  for (const { form, span } of itemsOf(items, "goal")) note("step !", form, span);
  for (const goal of committedGoals(items)) note("trigger +!", goal, undefined);
  return mentions;
}

/** The argument of an internal action that is asked of some agent's beliefs. */
function queryIn({ functor: { name }, args }: Structure): Term | undefined {
  if (name === ".send")
    return /^ask(One|All|If)$/.test(textOf(args[1]) ?? "") ? args[2] : undefined;
  return /^\.(findall|setof)$/.test(name)
    ? args[1]
    : /^\.(count|wait)$/.test(name)
      ? args[0]
      : undefined;
}

/** The calls of an internal action. */
export function callsOf(
  mentions: readonly Mention[],
  name: RegExp,
): { args: readonly Term[]; span: Span | undefined }[] {
  return mentions.flatMap(({ as, term, span }) =>
    as === "action" && isStructure(term) && name.test(term.functor.name)
      ? { args: term.args, span }
      : [],
  );
}

/** Of an atom or a string. */
export function textOf(term: Term | undefined): string | undefined {
  return typeof term === "string"
    ? term
    : isLiteral(term) && term.args.length === 0
      ? term.functor.name
      : undefined;
}
