/* What a program's clauses mention, and where. */
import type { Plan } from "../../../intentions/configuration.js";
import type { Span } from "../../../kernel/source.js";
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
  RULE,
  SEQUENCE,
  spanOf,
} from "../../../languages/agentspeak/forms.js";
import type { LinkedProgram } from "../../../languages/agentspeak/linked-program.js";
import { hasFunctor, isStructure, type Structure, type Term } from "../../../logic/term.js";

export interface Mention {
  /** A trigger's or a step's prefix, or else what the literal is there for. */
  readonly as: "belief" | "condition" | "action" | "data" | `step ${string}` | `trigger ${string}`;
  readonly term: Term;
  readonly span: Span | undefined;
}

export const BLOCKS = /^\.(if_then_else|foreach|loop|fork)$/;

function plansOf(plans: readonly Plan[]): Plan[] {
  return plans.flatMap((each) => [each, ...plansOf(each.subPlans?.plans ?? [])]);
}

export function rulesOf({
  beliefs,
  derivations,
}: LinkedProgram): { form: Structure; span: Span | undefined }[] {
  return [
    ...beliefs.filter((each) => "form" in each),
    ...derivations.map(({ literal, span }) => ({ form: literal, span })),
  ];
}

export function* stepsOf(body: Term): Generator<readonly [step: Term, span: Span | undefined]> {
  for (let rest = body; hasFunctor(rest, SEQUENCE); rest = rest.args[1]!)
    yield [rest.args[0]!, spanOf(rest)];
}

export function survey(program: LinkedProgram): Mention[] {
  const mentions: Mention[] = [];
  const note = (as: Mention["as"], term: Term, span: Span | undefined): void => {
    mentions.push({ as, term, span });
    const query = as === "action" && isStructure(term) ? queryIn(term) : undefined;
    if (isStructure(term))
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
  for (const { kind, trigger, form, span } of plansOf(program.plans)) {
    note(`trigger ${kind}`, trigger, span);
    if (!form) continue;
    const parts = planParts(form);
    for (const each of [parts.context, parts.goalCondition]) condition(each, span);
    data(parts.label, span);
    body(parts.body);
  }
  for (const { form, span } of rulesOf(program)) {
    note("belief", hasFunctor(form, RULE) ? form.args[0]! : form, span);
    condition(form.args[1]!, span);
  }
  for (const each of program.beliefs)
    if ("literal" in each) note("belief", each.literal, each.span);
  for (const { literal, span } of program.goals) note("step !", literal, span);
  for (const { whenAchieved } of program.commitments)
    note("trigger +!", whenAchieved.trigger, undefined);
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
