/* The actions by which a plan hands a choice to the planner, to lookahead or to the rational engine. */
import type { Agent } from "../../../agent/agent.js";
import { type Deliberation, deliberationWith, goalOfDoing } from "../../../agent/deliberating.js";
import { SkillSet } from "../../../agent/moves.js";
import { stripBelief, withSource } from "../../../intentions/belief-update.js";
import type { Executive, Frame, Task } from "../../../intentions/configuration.js";
import { Failure, type StepResult } from "../../../intentions/step-result.js";
import { goalWithBody } from "../../../intentions/task-steps.js";
import { ProgramError } from "../../../kernel/diagnostic.js";
import { bare, hasSource } from "../../../logic/annotations.js";
import { Bindings } from "../../../logic/bindings.js";
import { functor, Structure, type Term } from "../../../logic/term.js";
import { anonymous } from "../../../logic/variables.js";
import type { Change } from "../../../reasoning/projected-inference.js";
import { instances } from "../../../reasoning/solve.js";
import { type Search, SEARCHES, type StateMeasure } from "../../../search/motivation.js";
import { actionsOf, netChange } from "../../../search/operator.js";
import { ActionError, isNamed, literal, wrong } from "../action-arguments.js";
import type { Call, InternalAction } from "../action.js";
import { believe } from "../code-changes.js";
import { PlanOperator, skillsOf } from "../operators.js";
import { achieveFormula } from "../planning.js";
import { print } from "../printer.js";

const STATE_VALUE = new Structure(functor("state_value", 1), [anonymous(0)]);
const DEEPEST = 100;

function searchFor(how: Term | undefined, { runtime }: Call): Search | number {
  const named = SEARCHES.find((name) => isNamed(how, name));
  if (named || how === undefined) return named ?? runtime.society.search;
  if (typeof how === "number" && Number.isInteger(how) && how >= 1 && how <= DEEPEST) return how;
  throw wrong(how, `beam, deep or a depth from 1 to ${DEEPEST}`);
}

/** The sum of the numbers that the agent's `state_value` beliefs and rules give in a state. */
export const STATE_VALUES: StateMeasure = {
  measure: (state) =>
    instances(STATE_VALUE, state).reduce((sum, { args: [value] }) => {
      if (typeof value !== "number")
        throw new ProgramError(`state_value gave ${print(value!)}, which is not a number`);
      return sum + value;
    }, 0),
};

function deliberate(call: Call, frame: Frame, wanted: Term, how?: Term): StepResult {
  const { agent, executive } = call;
  const skills = new SkillSet(agent);
  const hasValues =
    agent.beliefs.predicates().includes(STATE_VALUE.functor) ||
    agent.maintenance.rules?.concludes(STATE_VALUE) ||
    agent.reasonsAbout(STATE_VALUE);
  const deliberation = deliberationWith(
    agent,
    skills.skills,
    searchFor(how, call),
    hasValues ? STATE_VALUES : undefined,
  );
  frame.task = new Choosing(agent, skills, deliberation, wanted, frame.isAtomic);
  return frame.task.advance(frame, executive);
}

/** A `.deliberate` step until it has chosen. A long search takes many steps, during which the agent does nothing else. */
export class Choosing implements Task {
  constructor(
    private readonly agent: Agent,
    private readonly skills: SkillSet,
    private readonly deliberation: Deliberation,
    /** The step's first argument, which the action that is chosen must match. */
    private readonly wanted: Term,
    private readonly wasAtomic: boolean,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { agent } = this;
    frame.isAtomic = this.wasAtomic;
    const decision = this.deliberation.advance(agent.surroundings.isOutOfTime);
    if (decision === "interrupted") return executive.interruptStep();
    frame.isAtomic ||= decision === "searching";
    if (decision === "searching") return "jumped";
    frame.task = undefined;
    // A choice among operators that have since been edited is made again, by taking the step afresh.
    if (this.skills.update()) return "jumped";
    const { best } = decision;
    if (!best) {
      agent.embodiment?.idle();
      return new Failure("no_action", "no action applies");
    }
    const goal = goalOfDoing(agent, this.skills.skills, best);
    if (!frame.unify(this.wanted, 0, best.action.term, 0))
      return new Failure("ia_failed", `the best action is ${print(best.action.term)}`);
    goal.caller = frame;
    executive.post(goal, executive.current);
    return "left";
  }
}

function applyEffects({ agent, runtime, executive }: Call, frame: Frame): StepResult {
  const { beliefs } = agent;
  const { adds, deletes } = expectedBy(frame, skillsOf(agent, runtime), agent);
  for (const literal of deletes) {
    const belief = beliefs.stored(literal);
    if (belief && hasSource(belief.annotations))
      executive.post(stripBelief(beliefs, belief, belief.annotations));
  }
  for (const literal of adds) {
    const failure = believe(runtime, agent, withSource(literal), frame.step!.span, "first");
    if (failure) return failure;
  }
  return "next";
}

/** The effects of the frame's own plan or, if that is no operator, of the first that applies to its goal. */
function expectedBy(
  frame: Frame,
  operators: readonly PlanOperator[],
  { beliefs, surroundings }: Agent,
): Change {
  const own = operators.find(({ plan }) => plan.label === frame.plan.label);
  const goal = bare(frame.instance(frame.event.literal, frame.plan.variableCount));
  const effects = own?.effects(frame);
  if (effects) return netChange(effects, beliefs);
  for (const operator of own || frame.event.kind !== "+!" ? [] : operators) {
    const bindings = new Bindings(operator.variableCount);
    if (!bindings.unify(operator.form, 0, bindings.adopt(goal), 0)) continue;
    const [action] = actionsOf(operator, beliefs, surroundings, undefined, bindings);
    if (action) return action;
  }
  throw new ActionError(`no operator applies to ${print(goal)}`);
}

export const SEARCH_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".achieve(Formula)",
    summary:
      "Finds a sequence of operators that makes the formula hold, and follows it, planning again as needed.",
    perform: ({ compiler }, frame, formula) => {
      // The formula as written, so that what it counts is counted in each state.
      const { form } = frame.step!;
      const written =
        form instanceof Structure && form.functor.name === ".achieve"
          ? frame.resolve(form.args[0]!, 0, true)
          : formula;
      return achieveFormula(written, frame, compiler);
    },
  },
  {
    usage: ".apply_effects",
    summary:
      "Makes true what the operator for this plan's goal expects: its `deletes` go, and its `adds` are believed.",
    perform: applyEffects,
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
      const { repertoire } = executive.conduct;
      if (!repertoire) throw new ActionError("this agent includes no SNePSLOG");
      const goal = goalWithBody(
        new Structure(functor("perform", 1), [act]),
        repertoire.stepsFor([act], frame.step!.span),
        executive,
      );
      executive.post(Object.assign(goal, { caller: frame }), executive.current);
      return "left";
    },
  },
];
