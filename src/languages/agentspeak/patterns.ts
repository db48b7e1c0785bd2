/* The directives that put a goal under a commitment. */
import { withSource } from "../../intentions/belief-update.js";
import { awaitChange } from "../../intentions/commitment.js";
import {
  type Commitment,
  type Perform,
  type Persistence,
  plan,
  Step,
  type StepLinker,
} from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { type BuiltIn, builtIn } from "../../logic/goal.js";
import { EMPTY_LIST } from "../../logic/list.js";
import { atom, Structure, structure, type Term } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { compilePlan } from "./clauses.js";
import { Compiler, type CompilerRuntime, lacksSearch } from "./compiler.js";
import { ABSENT, AND, bodyOf, isLiteral, NOT, planForm, prefixed, triggerOf } from "./forms.js";
import { compileFormula } from "./formulas.js";
import type { LinkedProgram } from "./linked-program.js";
import { isOperator } from "./operator-labels.js";
import { print } from "./printer.js";

/** Each pattern's parameters, and how it persists. A `Base` is another pattern, such as `ebdg(g)`. */
const PATTERNS: Readonly<Record<string, readonly [parameters: readonly string[], Persistence]>> = {
  dg: [["Goal"], "once"],
  bdg: [["Goal"], "retry"],
  ebdg: [["Goal"], "exclusive"],
  bc: [["Goal", "Base?"], "blind"],
  smc: [["Goal", "Impossible"], "blind"],
  rc: [["Goal", "Motive"], "blind"],
  omc: [["Goal", "Impossible", "Motive"], "blind"],
  mg: [["Goal", "Base?"], "blind"],
  sga: [["Trigger", "Context", "Goal"], "once"],
};

export const PATTERN_NAMES = Object.keys(PATTERNS);

/** Marks a pattern of a saved agent, whose file already has any belief and plan that the pattern adds. */
export const RESUMED = atom("resumed");

/** Goals that wait their turn are kept as `f__l(When, Goal)`. */
const SEQUENCER = `
@f__serving +!f__serve : .intend(f__serve).
@f__serve +!f__serve <- while (f__l(When, Goal)) { -f__l(When, Goal); !f__try(Goal) }.
@f__try +!f__try(Goal) <- !Goal.
@f__next -!f__try(_).
`;

/** What the pattern `sga`, which is written partly in AgentSpeak, needs of the runtime. */
export interface PatternRuntime extends CompilerRuntime {
  readonly loader: { builtIn(name: string, text: string): LinkedProgram };
  parseTerm(text: string): Term | undefined;
}

/** Adds to a program the commitment, plans and beliefs that a directive such as `{ begin bc(g) }` stands for. */
export function applyPattern(
  runtime: PatternRuntime,
  program: LinkedProgram,
  directive: Structure,
  span: Span,
): void {
  const { name } = directive.functor;
  const argument = argumentsOf(directive, span);
  const goal = argument("Goal");
  if (!isLiteral(goal))
    throw new ProgramError(`the goal of ${name} must be a literal, not ${print(goal!)}`, { span });
  const compiler = new Compiler(runtime, directive, span);
  if (name === "sga")
    return sequence(runtime, compiler, program, argument("Trigger")!, argument("Context")!, goal);
  const base = argument("Base");
  if (base !== undefined && !(isLiteral(base) && PATTERN_NAMES.includes(base.functor.name))) {
    throw new ProgramError(`${print(base)} is not a pattern`, {
      span,
      fix: `Write, for example, ebdg(${print(goal)}).`,
    });
  }
  if (name === "mg") {
    program.maintained.push(bare(goal));
    if (!directive.annotations?.items.includes(RESUMED)) maintain(compiler, program, goal);
    if (base) return applyPattern(runtime, program, base, span);
  }
  program.commitments.push(commitment(compiler, directive, goal, argument));
}

function argumentsOf(
  { functor: { name }, args }: Structure,
  span: Span,
): (parameter: string) => Term | undefined {
  const [parameters] = PATTERNS[name]!;
  if (
    args.length > parameters.length ||
    args.length < parameters.filter((each) => !each.endsWith("?")).length
  ) {
    throw new ProgramError(`${name} is given the wrong number of arguments`, {
      span,
      fix: `Write { begin ${name}(${parameters.join(", ")}) }.`,
    });
  }
  return (parameter) => args[parameters.findIndex((each) => each.startsWith(parameter))];
}

function commitment(
  compiler: Compiler,
  directive: Structure,
  goal: Structure,
  argument: (name: string) => Term | undefined,
): Commitment {
  const [, persistence] = PATTERNS[directive.functor.name]!;
  const { span } = compiler;
  const base = argument("Base");
  const condition = (term: Term | undefined): Commitment["motive"] =>
    term === undefined ? term : compileFormula(term, compiler);
  const planning = new Planning(goal, compiler);
  const shared = {
    trigger: bare(goal),
    label: atom(directive.functor.name),
    variableCount: slotCount(directive),
    span,
  };
  return {
    persistence: isLiteral(base) && base.functor.name === "ebdg" ? "exclusive" : persistence,
    whenAchieved: plan({ ...shared, context: compileFormula(goal, compiler) }),
    whenPlanless: plan({
      ...shared,
      context: [builtIn(planning)],
      body: new Step(planning.linkStep(), atom(".achieve"), span, undefined, planning),
    }),
    whenStuck:
      persistence === "blind"
        ? plan({ ...shared, body: new Step(awaitChange, atom(".wait"), span, undefined) })
        : undefined,
    impossible: condition(argument("Impossible")),
    motive: condition(argument("Motive")),
  };
}

/** The condition and the step of the plan for a committed goal that has no other. */
export class Planning implements BuiltIn, StepLinker {
  constructor(
    readonly goal: Structure,
    readonly compiler: Compiler,
  ) {}

  holds(): boolean {
    const { search, agent } = this.compiler.runtime;
    if (search) return search.hasMoves(agent);
    if (!agent.executive.plans.plans.some(({ label }) => isOperator(label))) return false;
    throw lacksSearch(
      `a committed goal that has no plan, ${print(this.goal)},`,
      this.compiler.span,
    );
  }

  linkStep(): Perform {
    return planningFor(this.goal, this.compiler);
  }
}

/** Where the commitment persists, the lack of a plan is no failure: the goal is taken up again. */
function planningFor(goal: Structure, compiler: Compiler): Perform {
  return (frame) =>
    compiler.runtime.search!.achieveFormula(
      frame.resolve(bare(goal)),
      frame,
      compiler,
      frame.event.details!.pursuit,
    );
}

function addPlan(
  compiler: Compiler,
  program: LinkedProgram,
  trigger: Term,
  context: Term,
  goal: Term,
): void {
  const form = renumbered(
    planForm({
      label: ABSENT,
      trigger,
      context,
      body: bodyOf([prefixed("!", goal)]),
      goalCondition: ABSENT,
      subPlans: EMPTY_LIST,
    }),
  );
  program.items.push({ kind: "plan", form, span: compiler.span!, calls: [] });
  program.addPlan(compilePlan(compiler, form, []));
}

function maintain(compiler: Compiler, program: LinkedProgram, goal: Structure): void {
  const span = compiler.span!;
  if (goal.ground) {
    program.items.push({ kind: "fact", form: goal, span, calls: [] });
    program.beliefs.push({ literal: withSource(goal), span });
  }
  addPlan(compiler, program, prefixed("-", goal), new Structure(NOT, [goal]), goal);
}

/** The trigger and the context may be written in strings, so variables are shared by name. */
function sequence(
  runtime: PatternRuntime,
  compiler: Compiler,
  program: LinkedProgram,
  trigger: Term,
  context: Term,
  goal: Structure,
): void {
  const { span } = compiler;
  const trimmed = typeof trigger === "string" ? `{${trigger}}` : print(trigger);
  const parts = runtime.parseTerm(
    `sga(${trimmed}, (${typeof context === "string" ? context : print(context)}), ${print(goal)}, When__)`,
  );
  const [written, condition, instance, when] = isLiteral(parts) ? parts.args : [];
  const event = written === undefined ? undefined : triggerOf(written);
  if (!event)
    throw new ProgramError("sga needs a trigger, a context and a goal", {
      span,
      fix: 'Write { begin sga("+order(N)", "N > 0", serve(N)) }.',
    });
  const queued = new Structure(AND, [
    structure(".nano_time", when!),
    structure(".assertz", structure("f__l", when!, instance!)),
  ]);
  addPlan(
    compiler,
    program,
    prefixed(event.kind, event.literal),
    new Structure(AND, [condition!, queued]),
    atom("f__serve"),
  );
  program.include(runtime.loader.builtIn("sequenced goals", SEQUENCER));
}
