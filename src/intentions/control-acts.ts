/*
 * The acts that arrange other acts: sequence, choice, conditional, iteration, and the qualifier acts whose
 * objects are only described (Kumar and Shapiro 1994, section 3.3). They have no preconditions or effects.
 */
import { ALL, andor, boundBy, elementsOf, substitute } from "../logic/formula.js";
import { isStructure, type Structure, type Term, variable } from "../logic/term.js";
import type { Answer } from "../reasoning/question.js";
import { achieveGoal } from "./achieve.js";
import { reportBranch } from "./act-events.js";
import { countExpansion } from "./act-limits.js";
import type { Executive, Frame, Step, Task } from "./configuration.js";
import { allAnswers, answersTo, anyAnswer } from "./questions.js";
import { Failure, type StepResult } from "./step-result.js";
import { type ActScheduler, failureAbout, jumpTo, Subgoal, taskStep } from "./task-steps.js";

/** Makes the steps that take the place of `step`, whose form is the control act. */
type ControlAct = (step: Step, schedule: ActScheduler, executive: Executive) => Step | undefined;

/** `do-one`: performs one of its acts, chosen at random. */
export class Choice implements Task {
  constructor(private readonly schedule: ActScheduler) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { form, span, next } = frame.step!;
    if ((form as Structure).args.length === 0) return "next";
    const options = operandsOf(form);
    const act = executive.mind.surroundings.random.pick(options);
    reportBranch(executive, frame.step!, () => ({ held: [], options, chosen: [act] }));
    return jumpTo(this.schedule([act], span, next), frame);
  }
}

/** `snif` performs the act of one branch whose condition holds; `sniterate` does that until none holds. */
export class Conditional implements Task {
  constructor(
    private readonly schedule: ActScheduler,
    private readonly isRepeated: boolean,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const step = frame.step!;
    const { form, span, next } = step;
    const branches = operandsOf(form);
    const [guarded, otherwise] = [named(branches, "if", 2), named(branches, "else", 1)];
    if (guarded.length + otherwise.length < branches.length)
      return failureAbout(
        form,
        executive,
        (name) => `each branch of ${name} must be if(condition, act) or else(act)`,
      );
    const conditions = guarded.map((each) => conjunction(each.args[0]!));
    const answers = answersTo(conditions, anyAnswer, frame, executive);
    if (!Array.isArray(answers)) return answers;
    const actsOf = ({ pattern }: Answer): readonly Term[] => elementsOf(guarded[pattern]!.args[1]!);
    const isOtherwise = answers.length === 0;
    if (isOtherwise && isCutOff(conditions, executive)) return undecided();
    const acts = isOtherwise
      ? otherwise.flatMap(operandsOf)
      : actsOf(executive.mind.surroundings.random.pick(answers));
    reportBranch(executive, step, () => ({
      held: answers.map(({ pattern }) => conditions[pattern]!),
      options: answers.flatMap(actsOf),
      chosen: acts,
    }));
    if (isOtherwise || !this.isRepeated) return jumpTo(this.schedule(acts, span, next), frame);
    return (
      countExpansion(form as Structure, executive) ?? jumpTo(this.schedule(acts, span, step), frame)
    );
  }
}

/** `withsome` performs an act on one of the things that fit a description, and `withall` on each. */
export class Qualifier implements Task {
  constructor(
    private readonly schedule: ActScheduler,
    private readonly which: "some" | "all",
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { form, span, next } = frame.step!;
    const [, description, act, otherwise] = (form as Structure).args;
    const names = boundBy(form as Structure) as readonly Structure[];
    if (names.length === 0 || description === undefined || act === undefined)
      return failureAbout(
        form,
        executive,
        (name) => `${name} needs variables, a description and an act`,
      );
    const variables = new Map(names.map((each, slot) => [each, variable(each.functor.name, slot)]));
    const pattern = conjunction(substitute(description, variables));
    const isSome = this.which === "some";
    const found = answersTo([pattern], isSome ? anyAnswer : allAnswers, frame, executive);
    if (!Array.isArray(found)) return found;
    const answers = found.filter(({ literal }) => literal.functor !== ALL);
    if (answers.length === 0 && isCutOff([pattern], executive)) return undecided();
    const actsOf = ({ values }: Answer): readonly Term[] =>
      elementsOf(substitute(act, new Map(names.map((each, slot) => [each, values[slot] ?? each]))));
    const fallback = otherwise === undefined ? [] : elementsOf(otherwise);
    const chosen =
      answers.length === 0
        ? fallback
        : (isSome ? [executive.mind.surroundings.random.pick(answers)] : answers).flatMap(actsOf);
    reportBranch(executive, frame.step!, () => ({
      held: answers.map(({ literal }) => literal),
      options: answers.flatMap(actsOf),
      chosen,
    }));
    return jumpTo(this.schedule(chosen, span, next), frame);
  }
}

/** Conditions that have no answer are not known to be false if a limit has cut their inference off. */
function isCutOff(conditions: readonly Term[], { mind }: Executive): boolean {
  const { tables, deducer } = mind.reasoner.engine;
  return conditions.flatMap((each) => tables.closed(each)).some((each) => deducer.isCutOff(each));
}

function undecided(): Failure {
  return new Failure("out_of_budget", "inference was cut off before a condition was decided");
}

const inOrder: ControlAct = ({ form, span, next }, schedule) =>
  schedule(operandsOf(form), span, next);

const achieveEach: ControlAct = (step, schedule, executive) =>
  operandsOf(step.form).reduceRight(
    (next: Step | undefined, goal) =>
      taskStep(new Subgoal(achieveGoal(goal, undefined, step, schedule, executive)), step, next),
    step.next,
  );

function byTask(makeTask: (schedule: ActScheduler) => Task): ControlAct {
  return (step, schedule) => taskStep(makeTask(schedule), step, step.next);
}

export const CONTROL_ACTS: ReadonlyMap<string, ControlAct> = new Map([
  ["snsequence", inOrder],
  ["sequence", inOrder],
  ["do-all", inOrder],
  ["do-one", byTask((schedule) => new Choice(schedule))],
  ["snif", byTask((schedule) => new Conditional(schedule, false))],
  ["sniterate", byTask((schedule) => new Conditional(schedule, true))],
  ["withsome", byTask((schedule) => new Qualifier(schedule, "some"))],
  ["withall", byTask((schedule) => new Qualifier(schedule, "all"))],
  ["achieve", achieveEach],
]);

/** A program's own primitive act takes the place of a control act of the same name. */
export function controlActFor(act: Structure, { conduct }: Executive): ControlAct | undefined {
  const control = CONTROL_ACTS.get(act.functor.name);
  return control && !conduct.repertoire!.primitiveFor(act) ? control : undefined;
}

/** An act's arguments, with each set among them replaced by its members. */
export function operandsOf(act: Term): Term[] {
  return (act as Structure).args.flatMap(elementsOf);
}

function named(branches: readonly Term[], name: string, arity: number): Structure[] {
  return branches
    .filter(isStructure)
    .filter(({ functor }) => functor.name === name && functor.arity === arity);
}

export function conjunction(formulas: Term): Term {
  const all = elementsOf(formulas);
  return andor(all.length, all.length, all);
}
