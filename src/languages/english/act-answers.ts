/* What an agent says when it is asked about an act. It never does the act. */
import type { Witness } from "../../explain/explanation.js";
import type { Recorded } from "../../explain/history.js";
import { deedOf, endOf, hasFailed } from "../../explain/why-act.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence } from "../../explain/wording/wording.js";
import { Clearance } from "../../intentions/prohibitions/clearance.js";
import { spanText } from "../../kernel/source.js";
import { ALL, isBound, partsOf } from "../../logic/formula.js";
import { conditionsOf } from "../../logic/goal.js";
import {
  atom,
  type Functor,
  hasFunctor,
  isStructure,
  Structure,
  type Term,
  variable,
} from "../../logic/term.js";
import { ACT_PLAN, EFFECT, PRECONDITION, PRIMITIVE_ACTION } from "../../reasoning/transformers.js";
import type { Operator } from "../../search/operator.js";
import { deedsMeant, misplaced, unknownVerb } from "./deeds.js";
import type { ActQuestion } from "./meaning.js";
import { FIRST_SLOT, recall } from "./queries.js";
import type { Answer } from "./replies.js";

const MOST_DEEDS = 10;

type Reply = readonly [truth: Answer["truth"], ...clauses: string[]];

export function answerAboutAct(question: ActQuestion, witness: Witness): Answer {
  const { act, asks } = question;
  const [truth, ...clauses] = !act
    ? (asks === "what was done" ? deedsDone : prohibited)(witness)
    : asks === "whether done"
      ? whetherDone(question, act, witness)
      : asks === "ability" || asks === "permission"
        ? whetherPossible(asks, act, witness)
        : knowHow(asks as keyof typeof TRANSFORMERS, act, witness);
  return {
    truth,
    subject: act ?? 0,
    lines: clauses.map((each) => sentence(each.replace(/\.$/, ""))),
  };
}

function prohibited({ agent }: Witness): Reply {
  const rules = (agent.executive.prohibitions?.all ?? []).map(({ span, head }) =>
    span ? spanText(span).replace(/\s+/g, " ") : `never ${head.functor.name}`,
  );
  return rules.length > 0 ? ["true", ...new Set(rules)] : ["false", "I have no prohibitions"];
}

const TRANSFORMERS = { plans: ACT_PLAN, preconditions: PRECONDITION, effects: EFFECT };

function knowHow(asks: keyof typeof TRANSFORMERS, act: Structure, witness: Witness): Reply {
  const { wording } = witness;
  const known = [...believed(TRANSFORMERS[asks], act, witness), ...programmed(asks, act, witness)];
  if (known.length > 0) return ["true", ...new Set(known)];
  const doing = wording.act(act, "gerund");
  if (asks === "plans")
    return isPrimitive(act, witness)
      ? ["true", `${doing} is a primitive action`]
      : ["unknown", `I don't know how to ${wording.act(act)}`];
  return [
    "unknown",
    `I don't know of anything that ${asks === "effects" ? "happens after" : "must be true before"} ${doing}`,
  ];
}

/** For an act on named things, the instances that follow. For any other, the rules that speak of it. */
function believed(
  transformer: Functor,
  act: Structure,
  { agent, wording, consult }: Witness,
): string[] {
  const pattern = new Structure(transformer, [act, variable("_", FIRST_SLOT)]);
  const isAbout = (part: Term): boolean =>
    hasFunctor(part, transformer) &&
    isStructure(part.args[0]) &&
    part.args[0].functor === act.functor;
  const found = partsOf(act).some(isBound)
    ? [...agent.beliefs.allStored()]
        .map(({ literal }) => literal)
        .filter((each) => hasFunctor(each, ALL))
        .filter((each) => partsOf(each).some(isAbout))
    : consult(() => recall(agent, [pattern], pattern)).reverse();
  return found.map((each) => wording.clause(each));
}

/** What its plans and operators say. They are quoted, since they may hold any code. */
function programmed(asks: keyof typeof TRANSFORMERS, act: Structure, witness: Witness): string[] {
  const { agent, wording } = witness;
  const quoted = (text: string): string => text.replace(/\s+/g, " ");
  const plans = agent.executive.plans.candidates("+!", act).filter(({ span }) => span);
  const conditions = [
    ...plans.map(({ context }) => context),
    ...operatorsFor(act, witness).map(({ condition }) => condition),
  ];
  if (asks === "preconditions")
    return conditions
      .map((each) => conditionsOf(each).map((part) => wording.clause(part)))
      .filter(
        (each, at) => each.length > 0 && conditions[at]!.every(({ kind }) => kind === "match"),
      )
      .map((each) => `one way to ${wording.act(act)} needs that ${listed(each)}`)
      .concat(
        conditions.some((each) => each.some(({ kind }) => kind !== "match"))
          ? programmed("plans", act, witness)
          : [],
      );
  return [
    ...(asks === "plans"
      ? plans.map(({ span }) => `I have this plan: ${quoted(spanText(span!))}`)
      : []),
    ...operatorsFor(act, witness).flatMap(({ span }) =>
      span ? `I have this operator: ${quoted(spanText(span))}` : [],
    ),
  ];
}

function operatorsFor(
  { functor }: Structure,
  { agent: { situation, skills } }: Witness,
): Operator[] {
  return [...(situation?.operators() ?? []), ...skills.map(({ operator }) => operator)].filter(
    ({ form }) => keyOf(form.functor.name) === keyOf(functor.name),
  );
}

function isPrimitive({ functor }: Structure, { agent }: Witness): boolean {
  return agent.beliefs.has(new Structure(PRIMITIVE_ACTION, [atom(functor.name)]));
}

/** A prohibition settles it. Otherwise only an attempt could, so the answer claims no more than is known. */
function whetherPossible(asks: "ability" | "permission", act: Structure, witness: Witness): Reply {
  const { agent, wording, consult } = witness;
  const { executive } = agent;
  const said = wording.act(act);
  if (partsOf(act).some(isBound))
    return ["unknown", "I don't know: that may depend on which one is meant"];
  const hasPlan = executive.plans.candidates("+!", act).length > 0;
  for (const kind of ["goal", "action"] as const) {
    const outcome = consult(() => new Clearance(executive, act, kind, undefined).next());
    if (!outcome) continue;
    if (!("prohibition" in outcome) || !outcome.isDecided)
      return ["unknown", `I don't know yet if a rule forbids me to ${said}`];
    return ["false", `no, I may not ${said}`, ...(outcome.reason === "" ? [] : [outcome.reason])];
  }
  if (asks === "permission") return ["true", `yes, no rule forbids me to ${said}`];
  const hasWay =
    hasPlan ||
    isPrimitive(act, witness) ||
    operatorsFor(act, witness).length > 0 ||
    believed(ACT_PLAN, act, witness).length > 0 ||
    executive.conduct.repertoire?.isForEnvironment(act);
  return hasWay
    ? ["true", `yes, I have a way to ${said}, and no rule forbids it`]
    : ["unknown", `I don't know how to ${said}`];
}

/** Whether a goal has been achieved, or an action carried out. */
function isDone(event: Recorded, events: readonly Recorded[]): boolean {
  return event.kind === "goal"
    ? endOf(event, events)?.state === "achieved"
    : event.kind === "action" && !hasFailed(event, events);
}

function whetherDone(
  { mentioned, conditions }: ActQuestion,
  act: Structure,
  witness: Witness,
): Reply {
  const { history, agent, wording } = witness;
  const reference = { act, mentioned, conditions };
  const unknown = unknownVerb(reference, witness);
  if (unknown) return ["unknown", unknown];
  const deeds = deedsMeant(reference, witness);
  const events = history?.of(agent.name) ?? [];
  const tries = events.filter((event) => deedOf(event) && deeds.includes(deedOf(event)!, event));
  const goals = tries.filter(({ kind }) => kind === "goal");
  const done = (goals.length > 0 ? goals : tries).findLast((event) => isDone(event, events));
  if (done) return ["true", `yes, I ${wording.act(deedOf(done)!, "past")}`];
  if (!history || history.horizon !== undefined)
    return ["unknown", `I don't know: I do not recall the whole run`];
  const other = tries.length === 0 ? misplaced(reference, witness) : undefined;
  if (other) return ["unknown", `I don't know which act you mean`];
  return [
    "false",
    tries.length > 0
      ? `no, I set out to ${deeds.description}, and have not done it`
      : `no, I did not ${deeds.description}`,
  ];
}

function deedsDone({ history, agent, wording }: Witness): Reply {
  const events = history?.of(agent.name) ?? [];
  const acts = events.flatMap((event) =>
    event.kind === "act" && event.stage === "doing" ? event.act : [],
  );
  const actions =
    acts.length > 0
      ? acts
      : events.flatMap((event) =>
          event.kind === "action" && !hasFailed(event, events) ? deedOf(event)! : [],
        );
  const latest = actions.slice(-MOST_DEEDS).map((each) => wording.act(each, "past"));
  if (latest.length === 0) return ["unknown", "I recall doing nothing"];
  return ["true", `${actions.length > MOST_DEEDS ? "most recently, " : ""}I ${listed(latest)}`];
}
