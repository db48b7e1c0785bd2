/* The acts that change what is believed. The agent revises between steps, so each change is a step. */
import { elementsOf } from "../logic/formula.js";
import { functor, isStructure, Structure } from "../logic/term.js";
import type { Answer } from "../reasoning/question.js";
import type { DueAct } from "../reasoning/reasoner.js";
import { automaticCulprits, setsBehind } from "../reasoning/revision.js";
import { refusal, type Script, scriptedGoal } from "./acts.js";
import type { BuiltInAct } from "./control-acts.js";
import type { Executive } from "./executive.js";
import { musingOn } from "./musing.js";
import type { Step } from "./plan.js";

const DO_ALL = functor("do-all", 1);

/** Believes formulas in preference to whatever contradicts them, infers forward, and reacts. */
export function believing(
  script: Script,
  formulas: readonly Structure[],
  next: Step | undefined,
): Step | undefined {
  if (formulas.length === 0) return next;
  const release = script.step(
    (_, { mind }) => {
      mind.reasoner.guarded = [];
      return "next";
    },
    reacting(script, next),
  );
  return script.step(
    (_, executive) => {
      const { reasoner } = executive.mind;
      executive.actCount++;
      reasoner.guarded = formulas;
      for (const formula of formulas) reasoner.assume(formula, script.span);
      return "next";
    },
    forwarding(script, formulas, release),
  );
}

export function forwarding(
  script: Script,
  formulas: readonly Structure[],
  next: Step | undefined,
): Step {
  return script.step((_, { mind: { beliefs, reasoner } }) => {
    reasoner.forward(formulas.flatMap((each) => beliefs.find(each) ?? []));
    return "next";
  }, next);
}

/** Does a policy's act, unless a look refutes one of the defaults that called for it. */
export function performingDue(
  script: Script,
  { act, defaults }: DueAct,
  next: Step | undefined,
): Step | undefined {
  const first = script.perform(elementsOf(act), next);
  if (defaults.length === 0) return first;
  const allHold = ({ length }: readonly Answer[]): boolean => length >= defaults.length;
  return script.question(defaults, allHold, (answers) => (allHold(answers) ? first : next));
}

/** Does the acts that policies have called for. Like a look, one that fails warns, and fails nothing else. */
export function reacting(script: Script, next: Step | undefined): Step {
  const step: Step = script.choice((executive) => {
    const due = executive.mind.reasoner.takeReaction();
    if (due === undefined) return next;
    const { act, cause } = due;
    const name = isStructure(act) ? act : new Structure(DO_ALL, [act]);
    // With a step after it the act is no tail call, which would take away the goal that holds its failure.
    const end = script.choice(() => undefined);
    const body = script.choice(() => musingOn(name, executive) ?? performingDue(script, due, end));
    return script.subgoal(
      () =>
        Object.assign(scriptedGoal(name, body, executive), { cause }).note({ isOptional: true }),
      step,
    );
  });
  return step;
}

/** A derived belief can go only with some hypothesis, so the agent says which. */
function disbelieve(
  formula: Structure,
  script: Script,
  { mind: { beliefs, reasoner }, conduct }: Executive,
): void {
  const { order, print } = conduct.repertoire!;
  const belief = beliefs.find(formula);
  reasoner.retract(formula);
  while (belief?.believed) {
    const culprits = automaticCulprits(setsBehind([belief], order), reasoner, order);
    if (culprits.length === 0) return;
    for (const { literal } of culprits) reasoner.retract(literal);
    const names = culprits.map(({ literal }) => print(literal)).join(" and ");
    reasoner.warn(`${print(formula)} was derived, so to disbelieve it the agent gave up ${names}`, {
      span: script.span,
    });
  }
}

function onFormulas(
  act: (script: Script, formulas: readonly Structure[], next: Step | undefined) => Step | undefined,
): BuiltInAct {
  return (script, args, next) => {
    const given = args.flatMap(elementsOf);
    const odd = given.find((each) => !isStructure(each));
    return odd === undefined
      ? act(script, given.filter(isStructure), next)
      : script.choice((executive) =>
          refusal(executive, odd, (name) => `${name} is not a proposition`),
        );
  };
}

const accept = onFormulas(believing);

const reject = onFormulas((script, formulas, next) =>
  script.step((_, executive) => {
    executive.actCount++;
    for (const formula of formulas) disbelieve(formula, script, executive);
    return "next";
  }, next),
);

export const MENTAL_ACTS: ReadonlyMap<string, BuiltInAct> = new Map([
  ["believe", accept],
  ["adopt", accept],
  ["disbelieve", reject],
  ["unadopt", reject],
]);
