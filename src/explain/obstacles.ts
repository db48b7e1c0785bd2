/* What keeps the plans and operators for a deed from applying now. */
import type { Plan } from "../intentions/configuration.js";
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { occurs } from "../logic/formula.js";
import { conditionsOf, type Goal } from "../logic/goal.js";
import { isGround, isStructure, isVariable, type Structure } from "../logic/term.js";
import { Probe } from "../reasoning/probe.js";
import { Query } from "../reasoning/query.js";
import { type Explanation, reason, type Witness } from "./explanation.js";
import type { Omission } from "./plan-instances.js";
import { sameness, sharedValue } from "./routes.js";
import { lackOf, whyUnmet } from "./why-believe.js";

/** A plan or an operator, with the instance of its head that would be the deed. */
interface Way {
  readonly head: Structure;
  readonly pattern: Structure;
  readonly condition: Goal;
  readonly variableCount: number;
  readonly span: Plan["span"];
}

export function isSolved(witness: Witness, probe: Probe, bindings: Bindings): boolean {
  const { beliefs, surroundings } = witness.agent;
  return witness.consult(
    () => new Query(probe.goal, beliefs, bindings, 0, surroundings).next() === "solved",
  );
}

export function waysTo(witness: Witness, deeds: Omission): Way[] {
  const { agent } = witness;
  const operators = (agent.situation?.operators() ?? []).map(({ form, ...rest }) => ({
    ...rest,
    head: form,
  }));
  const plans = agent.executive.plans.plans.flatMap(({ kind, trigger, context, ...rest }) =>
    kind === "+!" && isStructure(trigger)
      ? { ...rest, head: bare(trigger), condition: context }
      : [],
  );
  return [...operators, ...plans].flatMap((way) =>
    deeds.within(way.head).map((pattern) => ({ ...way, pattern })),
  );
}

/**
 * A question need not say which argument a thing is: the pizza that was not eaten is the food, and not the place.
 * This counts the conditions on the named arguments that hold, each by itself.
 */
function aptnessOf(witness: Witness, { head, pattern, condition, variableCount }: Way): number {
  const named = head.args.filter((each, at) => isVariable(each) && isGround(pattern.args[at]!));
  return condition.filter((each) => {
    if (each.kind !== "match" || !named.some((one) => occurs(one, each.literal))) return false;
    const bindings = new Bindings(variableCount);
    return bindings.unify(head, 0, pattern, 0) && isSolved(witness, new Probe([each]), bindings);
  }).length;
}

/** What keeps every plan or operator for it from applying now, if anything does. */
export function obstacleTo(witness: Witness, deeds: Omission): Explanation | undefined {
  const ways = waysTo(witness, deeds).map((way) => ({ ...way, aptness: aptnessOf(witness, way) }));
  const isLikeliest = (way: (typeof ways)[number]): boolean =>
    ways.every(({ head, aptness }) => head !== way.head || aptness <= way.aptness);
  const tried = ways
    .filter(isLikeliest)
    .map(({ head, pattern, condition, variableCount, span }) => {
      const [probe, bindings] = [new Probe(condition), new Bindings(variableCount)];
      const fits = bindings.unify(head, 0, pattern, 0);
      const start = bindings.copy();
      const isMet = fits && isSolved(witness, probe, bindings);
      const named = pattern.args.filter((each) => !head.args.includes(each));
      const isApt = named.some((each) => occurs(each, probe.unmet ?? 0));
      return {
        isMet,
        condition,
        start,
        isApt,
        probe,
        span,
        left: conditionsOf(condition.slice(probe.progress)).length,
      };
    });
  const [nearest] = tried
    .filter(({ probe }) => probe.unmet !== undefined)
    .sort((one, other) => Number(other.isApt) - Number(one.isApt) || one.left - other.left);
  if (!nearest || tried.some(({ isMet }) => isMet)) return undefined;
  const { condition, probe, start, span } = nearest;
  const opening = `I cannot ${deeds.description} now, because`;
  const shared = witness.consult(() =>
    sharedValue(witness.agent, condition, probe.progress, start),
  );
  if (shared !== undefined)
    return reason("unmet", `${opening} ${sameness(witness, "an operator's", shared)}`, { span });
  const unmet = probe.unmet!;
  return reason("unmet", `${opening} ${lackOf(witness, unmet)}`, {
    subject: unmet,
    span,
    because: whyUnmet(witness, unmet),
  });
}
