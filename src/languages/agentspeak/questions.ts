/* Questions that are put to an agent from outside. */
import type { Agent } from "../../agent/agent.js";
import { intend } from "../../intentions/adoption.js";
import { curiousQuery } from "../../intentions/asking.js";
import {
  byTask,
  Event,
  type Executive,
  Frame,
  type GoalObserver,
  type Pause,
  plan,
  Step,
  type Task,
} from "../../intentions/configuration.js";
import { ownGoal } from "../../intentions/own-goals.js";
import type { StepResult } from "../../intentions/step-result.js";
import { Bindings } from "../../logic/bindings.js";
import type { Goal } from "../../logic/goal.js";
import { bare } from "../../logic/annotations.js";
import { complement } from "../../logic/literal.js";
import { hasFunctor, isGround, type Term, type Variable } from "../../logic/term.js";
import { slotCount, variablesOf } from "../../logic/variables.js";
import type { Truth } from "../../reasoning/introspection.js";
import { Query } from "../../reasoning/query.js";
import { holds } from "../../reasoning/solve.js";
import type { Compiler } from "./compiler.js";
import { AND, FALSE, isInternalAction, isLiteral, NOT, OR } from "./forms.js";
import { compileFormula } from "./formulas.js";

/** The values of a question's named variables. */
export type Solution = readonly (readonly [Variable, Term])[];

/** How many solutions one step finds. */
const SLICE = 1000;

export class OutsideQuestion implements Task {
  readonly solutions: Solution[] = [];
  private readonly goal: Goal;
  private readonly named: Variable[];
  private readonly most: number;

  constructor(
    private readonly agent: Agent,
    private readonly formula: Term,
    private readonly compiler: Compiler,
    most = Infinity,
  ) {
    agent.expectQuestion();
    this.goal = compileFormula(formula, compiler);
    this.named = [...new Set(variablesOf(formula))].filter(({ name }) => !name.startsWith("_"));
    this.most = this.named.length === 0 ? 1 : most;
  }

  get isYesNo(): boolean {
    return this.named.length === 0;
  }

  /** With no solution it is false only if the agent knows as much. */
  get truth(): Truth {
    if (this.solutions.length > 0) return "true";
    return this.compiler.runtime.society.as(this.agent, () => this.judge(this.formula));
  }

  /** Answers from what the agent believes now. */
  recall(): this {
    for (const goOn = this.beginRecalling(); !goOn(););
    return this;
  }

  /** The same in slices. Returns the function that does one more, and says whether that was the last. */
  beginRecalling(): () => boolean {
    const { agent, compiler } = this;
    const { society } = compiler.runtime;
    const query = new Query(
      this.goal,
      agent.beliefs,
      new Bindings(slotCount(this.formula)),
      0,
      society,
    );
    return () =>
      society.as(agent, () => {
        while (this.solutions.length < this.most) {
          const progress = query.advance();
          if (progress !== "solved") return progress !== "unfinished";
          this.note(query);
        }
        return true;
      });
  }

  /** Answers in an intention of its own, which looks if it must. */
  findOut(observer: GoalObserver): Event {
    const { agent, formula } = this;
    const { executive } = agent;
    const literal = ownGoal("answer", formula);
    const event = new Event("+?", literal, slotCount(formula)).note({ observer });
    const body = new Step(byTask, formula, this.compiler.span, undefined);
    const answering = plan({ kind: "+?", trigger: literal, label: literal, body });
    const frame = new Frame(answering, event, agent.beliefs);
    frame.task = this;
    intend(executive, frame, executive.newIntention());
    agent.wake();
    return event;
  }

  advance(frame: Frame, executive: Executive): StepResult {
    const { asked, curiosity } = (frame.pause ??= curiousQuery(
      this.goal,
      frame,
      executive,
    )) as Pause<Query>;
    for (let count = 0; this.solutions.length < this.most; count++) {
      if (count === SLICE) return "jumped";
      const progress = asked.advance();
      if (progress === "unfinished") return executive.stretchStep();
      if (progress === "paused") return curiosity.pauseFor(asked.look!, frame);
      if (progress === "exhausted") break;
      this.note(asked);
    }
    return "next";
  }

  private note({ bindings }: Query): void {
    this.solutions.push(this.named.map((each) => [each, bindings.resolve(each)]));
  }

  /** By Kleene's three-valued logic. */
  private judge(formula: Term): Truth {
    const isMet = (condition: Term): boolean =>
      holds(compileFormula(condition, this.compiler), {
        view: this.agent.beliefs,
        bindings: new Bindings(slotCount(this.formula)),
        base: 0,
      });
    if (hasFunctor(formula, AND) || hasFunctor(formula, OR)) {
      const [decisive, other] =
        formula.functor === AND ? (["false", "true"] as const) : (["true", "false"] as const);
      const parts = formula.args.map((each) => this.judge(each));
      return parts.includes(decisive)
        ? decisive
        : parts.every((each) => each === other)
          ? other
          : "unknown";
    }
    if (variablesOf(formula).length > 0 && !(hasFunctor(formula, NOT) && formula === this.formula))
      return "unknown";
    if (isMet(formula)) return "true";
    if (
      !isLiteral(formula) ||
      isInternalAction(formula) ||
      formula === FALSE ||
      isMet(complement(bare(formula)))
    )
      return "false";
    return (isGround(formula) && this.agent.embodiment?.judge(bare(formula))) || "unknown";
  }
}
