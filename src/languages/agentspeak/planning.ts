/* Planning for a formula, which `.achieve` does, and so does a committed goal that has no plan. */
import { achieve, type Achieving, type Objective } from "../../agent/achieving.js";
import type { Agent } from "../../agent/agent.js";
import { type Move, MoveGenerator } from "../../agent/moves.js";
import type { Projection } from "../../beliefs/projection.js";
import type { Frame, Pursuit } from "../../intentions/configuration.js";
import type { StepResult } from "../../intentions/step-result.js";
import type { Span } from "../../kernel/source.js";
import { Bindings } from "../../logic/bindings.js";
import type { Goal } from "../../logic/goal.js";
import type { Term } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { holds, solve } from "../../reasoning/solve.js";
import { wrong } from "./action-arguments.js";
import type { Compiler } from "./compiler.js";
import { compileFormula } from "./formulas.js";
import { print } from "./printer.js";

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
  const own = renumbered(formula);
  const [condition, binding] = compiler.atRunTime(
    () => [own, formula].map((each) => compileFormula(each, compiler)),
    [],
  );
  if (!condition || !binding) throw wrong(formula, "a condition");
  const objective = new FormulaObjective(
    agent,
    frame.step!.span,
    { goal: own, condition },
    { goal: formula, condition: binding },
    pursuit,
  );
  return achieve(agent, objective, frame);
}

interface CompiledFormula {
  readonly goal: Term;
  readonly condition: Goal;
}

export class FormulaObjective implements Objective {
  private readonly generator: MoveGenerator;

  constructor(
    private readonly agent: Agent,
    span: Span | undefined,
    /** The formula with variables of its own, numbered from 0, for testing projected states. */
    private readonly own: CompiledFormula,
    /** The formula with the frame's variables. */
    private readonly inFrame: CompiledFormula,
    private readonly pursuit: Pursuit | undefined,
  ) {
    this.generator = new MoveGenerator(agent, span);
  }

  get goal(): Term {
    return this.own.goal;
  }

  isGoal(view: Projection): boolean {
    const { goal, condition } = this.own;
    return holds(condition, { view, bindings: new Bindings(slotCount(goal)), base: 0 });
  }

  moves(state: Projection): Move[] {
    return this.generator.moves(state);
  }

  finish(isAchieved: boolean, frame: Frame, attempt: Achieving): StepResult {
    const { agent, inFrame, pursuit } = this;
    if (isAchieved && solve(inFrame.condition, frame, agent.surroundings)) return "next";
    pursuit?.despair(agent.executive);
    return pursuit?.persists ? "next" : attempt.noPlan(print(inFrame.goal));
  }
}
