/* The acts that change what is believed. The agent revises its beliefs between steps, so each change is a step. */
import type { Span } from "../kernel/source.js";
import { elementsOf } from "../logic/formula.js";
import { isStructure, type Structure, type Term } from "../logic/term.js";
import { automaticCulprits, setsBehind } from "../reasoning/revision.js";
import type { Executive, Frame, Step, Task } from "./configuration.js";
import type { Failure, StepResult } from "./step-result.js";
import { failureAbout, type Origin, taskStep } from "./task-steps.js";

/** Makes a step that performs the acts that policies have called for. */
type Reacting = (origin: Origin, next: Step | undefined) => Step;

/** Makes the steps of the mental act that is the origin's form. */
type MentalAct = (origin: Origin, reacting: Reacting, next: Step) => Step | undefined;

/** The steps that believe some formulas, and then react to them. */
export function believing(
  formulas: readonly Term[],
  origin: Origin,
  reacting: Reacting,
  next: Step | undefined,
): Step | undefined {
  return formulas.length === 0
    ? next
    : taskStep(new Believe(formulas), origin, reacting(origin, next));
}

/** Assumes formulas and infers forward from them. Until that is over, revision gives up anything else first. */
export class Believe implements Task {
  private stage: "assume" | "infer" | "release" = "assume";

  constructor(private readonly formulas: readonly Term[]) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { reasoner } = executive.mind;
    const formulas = this.formulas as readonly Structure[];
    switch (this.stage) {
      case "assume": {
        const failure = checkPropositions(formulas, executive);
        if (failure) return failure;
        executive.actCount++;
        reasoner.guarded = formulas;
        reasoner.isBelieving = true;
        for (const formula of formulas) reasoner.assume(formula, frame.step!.span);
        this.stage = "infer";
        return "jumped";
      }
      case "infer":
        reasoner.forward(formulas);
        this.stage = "release";
        return "jumped";
      case "release":
        reasoner.guarded = [];
        reasoner.isBelieving = false;
        return "next";
    }
  }
}

export class Disbelieve implements Task {
  constructor(private readonly formulas: readonly Term[]) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const failure = checkPropositions(this.formulas, executive);
    if (failure) return failure;
    executive.actCount++;
    for (const formula of this.formulas)
      disbelieve(formula as Structure, frame.step!.span, executive);
    return "next";
  }
}

/** A derived belief can go only with some hypothesis behind it, so the agent warns which it has given up. */
function disbelieve(
  formula: Structure,
  span: Span | undefined,
  { mind: { beliefs, reasoner }, conduct }: Executive,
): void {
  const { order, print } = conduct.repertoire!;
  const belief = beliefs.find(formula);
  reasoner.retract(formula);
  while (belief?.believed) {
    const culprits = automaticCulprits(setsBehind([belief], reasoner, order), reasoner, order);
    if (culprits.length === 0) return;
    for (const { literal } of culprits) reasoner.retract(literal);
    const names = culprits.map(({ literal }) => print(literal)).join(" and ");
    reasoner.warn(`${print(formula)} was derived, so to disbelieve it the agent gave up ${names}`, {
      span,
    });
  }
}

function checkPropositions(terms: readonly Term[], executive: Executive): Failure | undefined {
  const other = terms.find((each) => !isStructure(each));
  return other === undefined
    ? undefined
    : failureAbout(other, executive, (name) => `${name} is not a proposition`);
}

function formulasOf({ form }: Origin): Term[] {
  return (form as Structure).args.flatMap(elementsOf);
}

const accept: MentalAct = (origin, reacting, next) =>
  believing(formulasOf(origin), origin, reacting, next);

const reject: MentalAct = (origin, _, next) =>
  taskStep(new Disbelieve(formulasOf(origin)), origin, next);

export const MENTAL_ACTS: ReadonlyMap<string, MentalAct> = new Map([
  ["believe", accept],
  ["adopt", accept],
  ["disbelieve", reject],
  ["unadopt", reject],
]);
