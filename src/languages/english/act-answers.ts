/* What an agent says when it is asked about an act. It never does the act. */
import type { Witness } from "../../explain/explanation.js";
import type { Recorded } from "../../explain/history.js";
import { deedOf, endOf, hasFailed } from "../../explain/why-act.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence } from "../../explain/wording/wording.js";
import { Clearance } from "../../intentions/prohibitions/clearance.js";
import { type Span, spanText } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { ALL, isBound, partsOf } from "../../logic/formula.js";
import { conditionsOf, type Goal } from "../../logic/goal.js";
import {
  atom,
  equal,
  type Functor,
  hasFunctor,
  isStructure,
  isVariable,
  Structure,
  type Term,
  variable,
} from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { ACT_PLAN, EFFECT, PRECONDITION, PRIMITIVE_ACTION } from "../../reasoning/transformers.js";
import type { Operator } from "../../search/operator.js";
import {
  deedsMeant,
  eachOf,
  isCompound,
  misplaced,
  ONE_AT_A_TIME,
  type Reference,
  unknownVerb,
} from "./deeds.js";
import { conjuncts } from "./discourse.js";
import type { ActQuestion } from "./meaning.js";
import { FIRST_SLOT, opened, recall } from "./queries.js";
import type { Answer } from "./replies.js";

const MOST_DEEDS = 10;

type Reply = readonly [truth: Answer["truth"], ...clauses: string[]];

export function answerAboutAct(question: ActQuestion, witness: Witness): Answer {
  const [truth, ...clauses] = reply(question, witness);
  return {
    truth,
    subject: question.act ?? 0,
    lines: clauses.map((each) => sentence(each.replace(/\.$/, ""))),
  };
}

function reply(question: ActQuestion, witness: Witness): Reply {
  const { act, asks, mentioned, conditions, universal = [] } = question;
  if (!act) return (asks === "what was done" ? deedsDone : prohibited)(witness);
  const reference = { act, mentioned, conditions: conditions.flatMap(conjuncts) };
  if (isCompound(reference)) return ["unknown", ONE_AT_A_TIME];
  if (asks === "ability" || asks === "permission") return whetherPossible(asks, act, witness);
  if (asks !== "whether done") return knowHow(asks as keyof typeof TRANSFORMERS, act, witness);
  const replies = eachOf(reference, universal, witness).map((each) => whetherDone(each, witness));
  if (replies.length === 0) return whetherDone(reference, witness);
  const first = (truth: Reply[0]): Reply | undefined => replies.find(([each]) => each === truth);
  return first("false") ?? first("unknown") ?? ["true", "yes, every one that I know of"];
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

/** A plan or an operator that could serve for an act. */
interface Way {
  readonly kind: "plan" | "operator";
  readonly span: Span | undefined;
  /** Its head and then its conditions, with the act's things in them. Undefined if a condition is no plain literal. */
  readonly instance: readonly Term[] | undefined;
}

/** What its plans and operators say. They are quoted where words would lose something. */
function programmed(asks: keyof typeof TRANSFORMERS, act: Structure, witness: Witness): string[] {
  const { wording } = witness;
  const ways = waysTo(act, witness).filter(({ kind }) => asks !== "effects" || kind === "operator");
  return ways.flatMap(({ kind, span, instance }, at) => {
    if (ways.slice(0, at).some((each) => span && each.span && isSameSpan(each.span, span)))
      return [];
    if (asks === "preconditions" && instance) {
      const conditions = instance.slice(1);
      if (conditions.length === 0) return [];
      // Each unknown reads "something", which would not show that two are the same.
      const unknowns = instance.flatMap(partsOf).filter(isVariable);
      if (new Set(unknowns.map(({ slot }) => slot)).size === unknowns.length)
        return `one way to ${wording.act(partsOf(act).some(isBound) ? instance[0]! : act)} needs that ${listed(conditions.map((each) => wording.clause(each)))}`;
    }
    return span ? `I have this ${kind}: ${spanText(span).replace(/\s+/g, " ")}` : [];
  });
}

function isSameSpan(one: Span, other: Span): boolean {
  return one.source === other.source && one.start === other.start;
}

function waysTo(act: Structure, witness: Witness): Way[] {
  const [asked] = opened(partsOf(act).filter(isBound), [act]) as [Structure];
  const fitted = (head: Term, condition: Goal, count: number): Pick<Way, "instance">[] => {
    const bindings = new Bindings(count);
    const own = isStructure(head) ? bare(head) : head;
    const given = new Structure(isStructure(own) ? own.functor : asked.functor, asked.args);
    // A request for an operator may leave out some of its arguments.
    const isAlike = given.functor.arity === asked.args.length && asked.args.length > 0;
    if (isAlike && !bindings.unify(own, 0, bindings.adopt(renumbered(given)), 0)) return [];
    const isPlain = condition.every(({ kind }) => kind === "match");
    const terms = [own, ...conditionsOf(condition)];
    return [
      { instance: isPlain ? terms.map((each) => bindings.resolve(each, 0, true)) : undefined },
    ];
  };
  return [
    ...witness.agent.executive.plans
      .candidates("+!", act)
      .flatMap(({ trigger, context, variableCount, span }) =>
        fitted(trigger, context, variableCount).map((each): Way => ({
          ...each,
          kind: "plan",
          span,
        })),
      ),
    ...operatorsFor(act, witness).flatMap(({ form, condition, variableCount, span }) =>
      fitted(form, condition, variableCount).map((each): Way => ({
        ...each,
        kind: "operator",
        span,
      })),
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
  for (const kind of ["goal", "action"] as const) {
    const outcome = consult(() => new Clearance(executive, act, kind, undefined).next());
    if (!outcome) continue;
    if (!("prohibition" in outcome) || !outcome.isDecided)
      return ["unknown", `I don't know yet if a rule forbids me to ${said}`];
    return ["false", `no, I may not ${said}`, ...(outcome.reason === "" ? [] : [outcome.reason])];
  }
  if (asks === "permission") return ["true", `yes, no rule forbids me to ${said}`];
  const hasWay =
    waysTo(act, witness).length > 0 ||
    isPrimitive(act, witness) ||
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
    : deedOf(event) !== undefined && !hasFailed(event, events);
}

/** A world's action may stop halfway. Quantities are left out, since a model seldom has those just right. */
function fellShort(event: Recorded, events: readonly Recorded[], { agent }: Witness): boolean {
  if (event.kind !== "action-started") return false;
  const decision = events.find(({ id }) => id === event.cause);
  const expected = decision?.kind === "decision" ? (decision.best?.action.adds ?? []) : [];
  const hasHeld = (literal: Structure): boolean =>
    agent.beliefs.has(literal) ||
    events.some(
      (each) =>
        each.id > event.id && each.kind === "belief-removed" && equal(bare(each.literal), literal),
    );
  return expected.some(
    (each) => !each.args.some((part) => typeof part === "number") && !hasHeld(each),
  );
}

function whetherDone(reference: Reference, witness: Witness): Reply {
  const { history, agent, wording } = witness;
  const unknown = unknownVerb(reference, witness);
  if (unknown) return ["unknown", unknown];
  const deeds = deedsMeant(reference, witness);
  const events = history?.of(agent.name) ?? [];
  const tries = events.filter((event) => deedOf(event) && deeds.includes(deedOf(event)!, event));
  const goals = tries.filter(({ kind }) => kind === "goal");
  const ended = (goals.length > 0 ? goals : tries).filter((event) => isDone(event, events));
  const done = ended.findLast((event) => !fellShort(event, events, witness));
  if (done) return ["true", `yes, I ${wording.act(deedOf(done)!, "past")}`];
  if (ended.length > 0)
    return [
      "unknown",
      `I set out to ${wording.act(deedOf(ended.at(-1)!)!)}, but not all that I expected came of it`,
    ];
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
  const done = (...kinds: Recorded["kind"][]): Structure[] =>
    events.flatMap((event) =>
      kinds.includes(event.kind) && deedOf(event) && isDone(event, events) ? deedOf(event)! : [],
    );
  const outward = acts.length > 0 ? acts : done("action", "action-started");
  const actions = outward.length > 0 ? outward : done("goal");
  const latest = actions.slice(-MOST_DEEDS).map((each) => wording.act(each, "past"));
  if (latest.length === 0) return ["unknown", "I recall doing nothing"];
  return ["true", `${actions.length > MOST_DEEDS ? "most recently, " : ""}I ${listed(latest)}`];
}
