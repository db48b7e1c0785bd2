/* Doing as one is asked, by whatever means the agent has: acts, plans or operators. */
import { achieve } from "../../agent/achieving.js";
import type { Agent } from "../../agent/agent.js";
import { hasMoves, type Move, MoveGenerator } from "../../agent/moves.js";
import type { Projection } from "../../beliefs/projection.js";
import type { Witness } from "../../explain/explanation.js";
import type { Omission } from "../../explain/plan-instances.js";
import { whyNot } from "../../explain/why-not.js";
import { deedsLike } from "../../explain/witness.js";
import { keyOf } from "../../explain/wording/lexicon.js";
import { ABLE, type Wording } from "../../explain/wording/wording.js";
import { ACHIEVE, goTo, type Script } from "../../intentions/acts.js";
import { withSource } from "../../intentions/belief-update.js";
import { type GoalEnd } from "../../intentions/event.js";
import { Failure, type Step } from "../../intentions/plan.js";
import { act as acting, goalEvent } from "../../intentions/steps.js";
import { OutOfBudget } from "../../kernel/limits.js";
import { Bindings } from "../../logic/bindings.js";
import { boundBy, isBound, occurs, substitute } from "../../logic/formula.js";
import { listOf, splitList } from "../../logic/list.js";
import { equal, isGround, isStructure, Structure, type Term } from "../../logic/term.js";
import { type Action, actionsOf } from "../../search/operator.js";
import { Planner } from "../../search/planner.js";
import { holds } from "../../reasoning/solve.js";
import { goalFor, opened, seeking } from "./answers.js";
import { conjuncts } from "./discourse.js";
import type { Mentioned } from "./sentences.js";
import { namesFor } from "./vocabulary.js";

const MOST_STEPS = 1000;
const MOST_ATTEMPTS = 10;
/** A world's states have numbers in them, and so no end. */
const MOST_STATES = 20_000;

/** The acts that have this verb, and these things among their arguments. What one goes "to" is not where one starts. */
export function deedsNamed(
  act: Structure,
  mentioned: Mentioned | undefined,
  witness: Witness,
): Omission {
  if (!mentioned) return deedsLike(opened(freeIn(act), [act])[0] as Structure, witness);
  const { phrasing, args } = mentioned;
  const keys = [...namesFor(phrasing), act.functor.name].map(keyOf);
  const given = args.flatMap((term, at) =>
    isBound(term) ? [] : { term, marker: phrasing.markers![at]! },
  );
  const within = (head: Structure, rest = given, from = 0): Structure[] => {
    const [next, ...others] = rest;
    if (!keys.includes(keyOf(head.functor.name))) return [];
    if (!next) return [head];
    return head.args.flatMap((each, at) => {
      const isAllowed = at >= from && !(next.marker === "to" && at === 0 && head.args.length > 1);
      const fits = isGround(each) ? equal(each, next.term) : !isStructure(each);
      return isAllowed && fits
        ? within(new Structure(head.functor, head.args.with(at, next.term)), others, at + 1)
        : [];
    });
  };
  const objects = args.flatMap((each, at) => [
    phrasing.markers![at]!,
    isBound(each) ? "anything" : witness.wording.name(each),
  ]);
  return {
    description: [...phrasing.words, ...objects].filter(Boolean).join(" "),
    includes: (deed) => within(deed).length > 0,
    within: (head) => within(head),
  };
}

function freeIn(term: Term): Term[] {
  return isBound(term) ? [term] : isStructure(term) ? [...new Set(term.args.flatMap(freeIn))] : [];
}

export class Errand {
  private readonly agent: Agent;

  constructor(
    private readonly witness: Witness,
    private readonly script: Script,
    private readonly mentioned: Mentioned | undefined,
  ) {
    this.agent = witness.agent;
  }

  steps(act: Term, next: Step | undefined): Step | undefined {
    const { agent, script } = this;
    const { functor, args } = act as Structure;
    if (functor.name === "snsequence")
      return args.reduceRight(
        (after: Step | undefined, each) =>
          new Errand(this.witness, script, undefined).steps(each, after),
        next,
      );
    if (boundBy(act as Structure).length > 0) return this.described(act as Structure, next);
    const operators = agent.situation?.operators() ?? [];
    const isOperator = [...operators, ...agent.skills.map(({ operator }) => operator)].some(
      ({ form }) => keyOf(form.functor.name) === keyOf(functor.name),
    );
    const hasPlan = agent.executive.plans.candidates("+!", act as Structure).length > 0;
    if (
      !hasPlan &&
      (isOperator ||
        (functor === ACHIEVE && (agent.situation ?? !agent.executive.conduct.repertoire)))
    )
      return this.byOperators(act as Structure, next);
    if (agent.executive.conduct.repertoire) return script.perform([act], next);
    if (hasPlan) return script.subgoal(() => goalEvent("+!", withSource(act as Structure)), next);
    return script.step(
      agent.situation
        ? () => new Failure("no_relevant", "I know no way to do that")
        : acting(() => act as Structure),
      next,
    );
  }

  /** What is described is never something else that the act is done to. */
  private described(act: Structure, next: Step | undefined): Step {
    const { script, witness } = this;
    const variables = boundBy(act);
    const [, description, inner] = act.args as [Term, Term, Term];
    const isEvery = act.functor.name === "withall";
    const kindsFirst = conjuncts(description).toSorted(
      (one, other) => this.rank(one) - this.rank(other),
    );
    const [template, ...conditions] = opened(variables, [listOf(variables), ...kindsFirst]) as [
      Term,
      ...Term[],
    ];
    const areOthers = (found: Term): boolean =>
      splitList(found).items.every(
        (each, at, all) => all.indexOf(each) === at && !occurs(each, inner),
      );
    const doing = (found: Term[]): Step | undefined => {
      const acts = found.map((each) =>
        substitute(inner, new Map(variables.map((one, at) => [one, splitList(each).items[at]!]))),
      );
      if (acts.length === 0 && !isEvery)
        return script.step(() => new Failure("no_object", "I don't know of any such thing"));
      return acts.reduceRight(
        (after: Step | undefined, each) =>
          new Errand(witness, script, undefined).steps(each, after),
        next,
      );
    };
    return seeking(script, conditions, template, isEvery ? Infinity : 1, doing, {
      accepts: areOthers,
    });
  }

  private rank(condition: Term): number {
    return Number(
      !isStructure(condition) ||
        this.witness.wording.voice.lexicon.phrasingOf("predicate", condition)?.style !== "kind",
    );
  }

  /** It plans a way to a state in which the action applies, or in which the goal holds. */
  private byOperators(act: Structure, next: Step | undefined): Step {
    const { agent, script, witness } = this;
    const mentioned = this.mentioned ?? {
      phrasing: { style: "act", words: [act.functor.name], markers: act.args.map(() => "") },
      args: act.args,
    };
    const deeds = act.functor === ACHIEVE ? undefined : deedsNamed(act, mentioned, witness);
    const [goal, slots] = goalFor(deeds ? [] : act.args);
    const impossible = (): Failure =>
      new Failure(
        "no_plan",
        deeds
          ? whyNot(witness, { ...deeds, includes: () => false }).text.replace(/\.$/, "")
          : "I find no way to bring that about",
      );
    const isThere = (state: Projection, moves: readonly { term: Structure }[]): boolean =>
      deeds
        ? moves.some(({ term }) => deeds.includes(term))
        : holds(goal, { view: state, bindings: new Bindings(slots), base: 0 });
    if (agent.situation && !agent.embodiment)
      return script.choice(() => {
        try {
          return this.walk(deeds, isThere) ? next : impossible();
        } catch (error) {
          if (!(error instanceof OutOfBudget)) throw error;
          return new Failure("out_of_budget", `${impossible().message}; and ${error.message}`);
        }
      });
    if (!hasMoves(agent))
      return script.choice(() =>
        agent.imagining((state) => isThere(state, [])) ? next : impossible(),
      );
    const all = new MoveGenerator(agent, script.span);
    const moves = (state: Projection): Move[] =>
      all
        .moves(state)
        .filter(({ term, operator }) => !agent.failedActions.includes(term, operator));
    let attempts = 0;
    // If the action itself fails, there may be another way to it.
    const last = script.choice(() => {
      const move = deeds && agent.imagining(moves).find(({ term }) => deeds.includes(term));
      if (!move) return next;
      let hasFailed = false;
      const ended = (end: GoalEnd): void => {
        if ((hasFailed = end === "failed")) agent.failedActions.add(move.term, move.operator);
      };
      return script.subgoal(
        () => move.goal().note({ isOptional: ++attempts < MOST_ATTEMPTS, observer: { ended } }),
        script.choice(() => (hasFailed ? approach : next)),
      );
    });
    const approach: Step = script.step((frame) =>
      achieve(
        agent,
        {
          goal: deeds ? new Structure(ABLE, [act]) : act.args[0]!,
          moves,
          isGoal: (state) => isThere(state, deeds ? moves(state) : []),
          finish: (isAchieved) => goTo(isAchieved ? last : impossible(), frame),
        },
        frame,
      ),
    );
    return approach;
  }

  /** In a world whose agent has no plans, each action is one of the world's steps. */
  private walk(
    deeds: Omission | undefined,
    isThere: (state: Projection, moves: readonly Action[]) => boolean,
  ): boolean {
    const { agent } = this;
    const { situation, surroundings, cause } = agent;
    const moves = (state: Projection): Action[] =>
      situation!
        .operators()
        .flatMap((each) => actionsOf(each, state, surroundings.limits))
        .filter(({ term }) => !agent.failedActions.includes(term));
    const isGoal = (state: Projection): boolean => isThere(state, moves(state));
    for (let count = 0; count < MOST_STEPS; count++) {
      const [action, isLast] = agent.imagining((state): [Action | undefined, boolean] => {
        if (isGoal(state)) return [moves(state).find(({ term }) => deeds?.includes(term)), true];
        const planner = new Planner({ isGoal, moves }, state, agent.inference, {
          ...surroundings.limits,
          planningStates: MOST_STATES,
        });
        planner.advance(Infinity);
        return [planner.plan[0], false];
      });
      agent.cause = cause;
      if (action) situation!.take(action);
      if (isLast || !action) return isLast;
    }
    return false;
  }
}

export function excuse(act: Term, failure: Failure | undefined, wording: Wording): string {
  const { error, message = "", about } = failure ?? {};
  if (message.startsWith("I cannot")) return message;
  const why =
    about !== undefined && error === "no_relevant"
      ? `I have no plan to ${wording.act(about)}, and it is not a primitive action`
      : about !== undefined && error === "no_plan" && !message.includes("undo one another")
        ? `I find no way to bring about that ${wording.clause(about)}`
        : message;
  return `I cannot ${wording.act(act)}${why === "" ? "" : `: ${why}`}`;
}
