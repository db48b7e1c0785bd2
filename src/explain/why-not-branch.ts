/* Why an agent did not do an act that a control act, such as `snif` or `withsome`, might have led to. */
import { CONTROL_ACTS, conjunction, operandsOf } from "../intentions/control-acts.js";
import type { TraceEvent } from "../kernel/trace.js";
import { Bindings } from "../logic/bindings.js";
import { boundBy, boundsOf, elementsOf, substitute } from "../logic/formula.js";
import { isStructure, type Structure, type Term, variable } from "../logic/term.js";
import { renumbered, slotCount } from "../logic/variables.js";
import { type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Omission } from "./plan-instances.js";
import { stepsIn } from "./why-act.js";
import { whyUnmet } from "./why-believe.js";

/** Undefined if the control act has none of the deeds in it, or chose one. */
export function notChosen(
  witness: Witness,
  deeds: Omission,
  { act, held, options, chosen, isPartial, time, span }: TraceEvent<"branch">,
): Explanation | undefined {
  const { wording } = witness;
  const deedIn = (terms: readonly Term[]): Structure | undefined =>
    terms.flatMap(possibleActs).flatMap((each) => deeds.within(renumbered(each)))[0];
  if (deedIn(chosen)) return undefined;
  const opening = (deed: Structure): string => `at ${moment(time)} I was to ${wording.act(deed)}`;
  const option = deedIn(options);
  if (option)
    return reason(
      "outdone",
      `at ${moment(time)} I could ${wording.act(option)}, but chose by chance to ${stepsIn(witness, chosen.filter(isStructure))}`,
      { subject: option, span },
    );
  const guard = guardsOf(act, deeds)[0];
  if (guard) {
    const parts = partsOfCondition(guard.condition);
    const because = parts.flatMap((each) => whyUnmet(witness, each));
    if (isPartial) {
      const outcome =
        chosen.length > 0
          ? `chose to ${stepsIn(witness, chosen.filter(isStructure))}`
          : "found nothing that fitted";
      const answer = reason("outdone", `${opening(act)}, and ${outcome}`, { span, because });
      return because[0] ? { ...answer, text: `${answer.text} ${because[0].text}` } : answer;
    }
    const condition = wording.clauses(parts);
    return reason(
      "unmet",
      `${opening(guard.deed)} if ${condition}, but I did not know that${parts.length > 1 ? " all of that was so" : ` ${condition}`}`,
      { subject: guard.condition, span, because },
    );
  }
  const fallback = deedIn(fallbacksOf(act));
  return (
    fallback &&
    reason(
      "outdone",
      `${opening(fallback)} if nothing else applied, but I knew that ${wording.clauses(partsOfCondition(held[0]!))}`,
      { subject: fallback, span },
    )
  );
}

/** The acts that a plan comes to whatever holds, unless it fails first. */
export function certainActs(plan: Term): Structure[] {
  return elementsOf(plan)
    .filter(isStructure)
    .flatMap((each) =>
      /^((sn)?sequence|do-all)$/.test(each.functor.name) ? each.args.flatMap(certainActs) : each,
    );
}

/** The acts that a plan may come to. An object that is only described is a variable. */
export function possibleActs(plan: Term): Structure[] {
  return elementsOf(plan)
    .filter(isStructure)
    .flatMap((act) => {
      const { name } = act.functor;
      if (name === "achieve" || !CONTROL_ACTS.has(name)) return act;
      if (name.startsWith("with")) return opened(act).slice(2).flatMap(possibleActs);
      return operandsOf(act).flatMap((each) =>
        possibleActs(isConditional(act) && isStructure(each) ? (each.args.at(-1) ?? each) : each),
      );
    });
}

/** Each of the deeds that the control act has under a condition, with the condition for that instance. */
function guardsOf(act: Structure, deeds: Omission): { deed: Structure; condition: Term }[] {
  const guarded = isConditional(act)
    ? branchesOf(act, "if").map(({ args }) => args)
    : act.functor.name.startsWith("with")
      ? [opened(act).slice(1)]
      : [];
  return guarded.flatMap(([condition, body]) =>
    possibleActs(body!).flatMap((step) =>
      deeds.within(renumbered(step)).flatMap((deed) => {
        const bindings = new Bindings(Math.max(slotCount(step), slotCount(condition!)));
        return bindings.unify(step, 0, bindings.adopt(renumbered(deed)), 0)
          ? { deed, condition: renumbered(bindings.resolve(conjunction(condition!))) }
          : [];
      }),
    ),
  );
}

function fallbacksOf(act: Structure): readonly Term[] {
  if (isConditional(act)) return branchesOf(act, "else").flatMap(({ args }) => args);
  return act.functor.name.startsWith("with") ? act.args.slice(3) : [];
}

function isConditional({ functor: { name } }: Structure): boolean {
  return name === "snif" || name === "sniterate";
}

function branchesOf(act: Structure, name: string): Structure[] {
  return operandsOf(act)
    .filter(isStructure)
    .filter(({ functor }) => functor.name === name);
}

/** The arguments of a `withsome` or a `withall`, with new variables in place of those that it binds. */
function opened(act: Structure): Term[] {
  const first = slotCount(act);
  const values = new Map(boundBy(act).map((each, at) => [each, variable("_", first + at)]));
  return act.args.map((each) => substitute(each, values));
}

function partsOfCondition(condition: Term): readonly Term[] {
  const [least, , operands] = boundsOf(condition) ?? [];
  return operands && least === operands.length ? operands : [condition];
}
