/* Planning for a formula, which `.achieve` does, and so does a committed goal that has no plan. */
import { achieve, type Achieving, type StepObjective } from "../../agent/achieving.js";
import type { Agent } from "../../agent/agent.js";
import { MoveGenerator } from "../../agent/moves.js";
import { type Condition, isMet, type Objective } from "../../agent/objective.js";
import { Proposal } from "../../agent/proposal.js";
import type { Projection } from "../../beliefs/projection.js";
import type { Frame, Pursuit } from "../../intentions/configuration.js";
import type { StepResult } from "../../intentions/step-result.js";
import type { Span } from "../../kernel/source.js";
import type { Goal } from "../../logic/goal.js";
import type { Term } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { solve } from "../../reasoning/solve.js";
import { wrong } from "./action-arguments.js";
import type { Compiler } from "./compiler.js";
import { compileFormula } from "./formulas.js";

/**
 * Plans a way to a formula, which is resolved in the frame, and gives the frame's variables their values once it
 * holds. With a commitment's pursuit, the lack of a plan is no failure for as long as that persists.
 */
export function achieveFormula(
  formula: Term,
  frame: Frame,
  compiler: Compiler,
  pursuit?: Pursuit,
): StepResult {
  const { agent } = compiler.runtime;
  const goal = compiler.atRunTime(() => compileFormula(formula, compiler), undefined);
  if (!goal) throw wrong(formula, "a condition");
  const objective = new FormulaStep(formula, compiler, frame.step!.span, goal, pursuit);
  return achieve(agent, objective, frame);
}

export function planFor(formula: Term, compiler: Compiler, isOptimal: boolean): Proposal {
  const objective = new FormulaObjective(formula, compiler, compiler.span);
  return new Proposal(compiler.runtime.agent, objective, isOptimal);
}

class FormulaObjective implements Objective {
  /** The formula with variables of its own, numbered from 0. */
  readonly goal: Term;
  readonly condition: Condition;
  readonly generator: MoveGenerator;
  protected readonly agent: Agent;

  constructor(formula: Term, compiler: Compiler, span: Span | undefined) {
    const goal = (this.goal = renumbered(formula));
    this.condition = { goal: compileFormula(goal, compiler), variableCount: slotCount(goal) };
    this.agent = compiler.runtime.agent;
    this.generator = new MoveGenerator(this.agent, span);
  }

  isGoal(state: Projection): boolean {
    return isMet(this.condition, state);
  }
}

export class FormulaStep extends FormulaObjective implements StepObjective {
  constructor(
    formula: Term,
    compiler: Compiler,
    span: Span | undefined,
    /** The formula with the frame's variables. */
    private readonly inFrame: Goal,
    private readonly pursuit: Pursuit | undefined,
  ) {
    super(formula, compiler, span);
  }

  finish(isAchieved: boolean, frame: Frame, attempt: Achieving): StepResult {
    const { agent, inFrame, pursuit } = this;
    if (isAchieved && solve(inFrame, frame, agent.surroundings)) return "next";
    pursuit?.despair(agent.executive);
    return pursuit?.persists ? "next" : attempt.noPlan(this.goal);
  }
}
