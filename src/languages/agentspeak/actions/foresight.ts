/* The actions by which a plan hands a choice to the planner, to lookahead or to the rational engine. */
import { Achieving } from "../../../agent/achieving.js";
import { choose } from "../../../agent/deliberating.js";
import { movesOf } from "../../../agent/moves.js";
import type { Projection } from "../../../beliefs/projection.js";
import { Script, scriptedGoal } from "../../../intentions/acts.js";
import type { Frame } from "../../../intentions/frame.js";
import { Failure, type Outcome, Step } from "../../../intentions/plan.js";
import { locating, ProgramError } from "../../../kernel/diagnostic.js";
import { bare } from "../../../logic/annotations.js";
import { Bindings } from "../../../logic/bindings.js";
import { functor, Structure, type Term } from "../../../logic/term.js";
import { type Search, SEARCHES } from "../../../search/motivation.js";
import { anonymous, renumbered, slotCount } from "../../../logic/variables.js";
import { holds, instances, solve } from "../../../reasoning/solve.js";
import { ActionError, type Call, type InternalAction, isNamed, literal, wrong } from "../action.js";
import type { Compiler } from "../compiler.js";
import { compileFormula } from "../formulas.js";
import { print } from "../printer.js";

const STATE_VALUE = new Structure(functor("state_value", 1), [anonymous(0)]);
const DEEPEST = 100;

/** The formula is resolved in the frame, whose variables get values once it holds. */
export function achieveFormula(
  formula: Term,
  frame: Frame,
  compiler: Compiler,
  otherwise: (failure: Failure) => Outcome,
): Outcome {
  const { agent, society } = compiler.runtime;
  const own = renumbered(formula);
  const [goal, binding] = compiler.atRunTime(
    () => [own, formula].map((each) => compileFormula(each, compiler)),
    [],
  );
  if (!goal || !binding) throw wrong(formula, "a condition");
  const isGoal = (view: Projection): boolean =>
    holds(goal, { view, bindings: new Bindings(slotCount(own)), base: 0 });
  const attempt = new Achieving(agent, {
    goal: own,
    isGoal,
    moves: movesOf(agent, frame.step!.span),
  });
  return attempt.begin(frame, (isAchieved) =>
    isAchieved && solve(binding, frame, society)
      ? "next"
      : otherwise(attempt.noPlan(print(formula))),
  );
}

function searchFor(how: Term | undefined, { runtime }: Call): Search | number {
  const named = SEARCHES.find((name) => isNamed(how, name));
  if (named || how === undefined) return named ?? runtime.society.search;
  if (typeof how === "number" && Number.isInteger(how) && how >= 1 && how <= DEEPEST) return how;
  throw wrong(how, `beam, deep or a depth from 1 to ${DEEPEST}`);
}

function appraise(state: Projection): number {
  return instances(STATE_VALUE, state).reduce((sum, { args: [value] }) => {
    if (typeof value !== "number")
      throw new ProgramError(`state_value gave ${print(value!)}, which is not a number`);
    return sum + value;
  }, 0);
}

/** A long search takes many steps, during which the agent does nothing else. */
function deliberate(call: Call, frame: Frame, wanted: Term, how?: Term): Outcome {
  const { agent, executive } = call;
  const { form, span, next } = frame.step!;
  const { isAtomic } = frame;
  const hasValues =
    agent.beliefs.predicates().includes(STATE_VALUE.functor) ||
    agent.upkeep.rules?.concludes(STATE_VALUE) ||
    agent.reasonsAbout(STATE_VALUE);
  const choosing = choose(agent, searchFor(how, call), hasValues ? appraise : undefined);
  const goOn = (): Outcome => {
    frame.isAtomic = isAtomic;
    const { done, value: choice } = locating(span, () => choosing.next());
    frame.isAtomic ||= !done;
    if (!done) return "jumped";
    if (!choice) return new Failure("no_action", "no action applies");
    if (!call.unify(wanted, choice.action))
      return new Failure("ia_failed", `the best action is ${print(choice.action)}`);
    choice.goal.caller = frame;
    executive.post(choice.goal, executive.current);
    return "left";
  };
  frame.step = new Step(goOn, form, span, next);
  return goOn();
}

export const FORESIGHT_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".achieve(Formula)",
    summary:
      "Finds a shortest sequence of operators that makes the formula hold, and follows it, planning again as needed.",
    perform: ({ compiler }, frame, formula) => {
      // The formula as written, so that what it counts is counted in each state.
      const { form } = frame.step!;
      const written =
        form instanceof Structure && form.functor.name === ".achieve"
          ? frame.resolve(form.args[0]!, 0, true)
          : formula;
      return achieveFormula(written, frame, compiler, (failure) => failure);
    },
  },
  {
    usage: ".deliberate(Act, Depth?)",
    summary:
      "Looks ahead, three steps unless given a depth or `deep`, and does the action that leads to most value.",
    perform: deliberate,
  },
  {
    usage: ".perform(Act)",
    summary:
      "Performs an act that included SNePSLOG knows: its preconditions, itself or a plan for it, and its effects.",
    perform: ({ executive }, frame, given) => {
      const act = bare(literal(given));
      if (!executive.conduct.repertoire) throw new ActionError("this agent includes no SNePSLOG");
      const goal = scriptedGoal(
        new Structure(functor("perform", 1), [act]),
        new Script(act, frame.step!.span).perform([act], undefined),
        executive,
      );
      executive.post(Object.assign(goal, { caller: frame }), executive.current);
      return "left";
    },
  },
];
