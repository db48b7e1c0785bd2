/* Keeps planning and lookahead from choosing what is forbidden. They go by projected beliefs, and start no look. */
import type { Executive } from "../intentions/configuration.js";
import { Clearance } from "../intentions/prohibitions/clearance.js";
import {
  type DeedKind,
  isAbout,
  type Prohibition,
} from "../intentions/prohibitions/prohibition.js";
import { partsOf } from "../logic/formula.js";
import {
  type Conjunct,
  type Goal,
  type Holds,
  match,
  type Scope,
  test,
  type TestKind,
  type TestLinker,
  type View,
} from "../logic/goal.js";
import { OBJECT } from "../logic/object.js";
import { hasFunctor, isVariable, type Structure, structure, type Term } from "../logic/term.js";
import { anonymous, mapVariables, renumbered } from "../logic/variables.js";
import type { Action, Bounds, Restriction } from "../search/operator.js";
import { type Schema, Ungroundable } from "../search/planning/model.js";
import type { Agent } from "./agent.js";
import type { Skill } from "./skills.js";

/** An action or a goal that carrying out an operator would come to, in terms of the operator's variables. */
export interface OperatorStep {
  readonly term: Structure;
  readonly kind: DeedKind;
}

/** An operator that is a plan knows of steps besides its own goal. */
interface HasSteps {
  foreseenSteps?(): readonly OperatorStep[];
}

export class AgentRestriction implements Restriction {
  constructor(private readonly executive: Executive) {}

  permits({ term, operator }: Action, { bindings, base, view }: Scope): boolean {
    const steps = (operator as HasSteps).foreseenSteps?.();
    if (!this.permitsStep({ term, kind: steps ? "goal" : "action" }, view)) return false;
    return (steps ?? []).every(({ term: step, kind }) =>
      this.permitsStep({ term: renumbered(bindings.instance(step, base)), kind }, view),
    );
  }

  permitsStep({ term, kind }: OperatorStep, view: View): boolean {
    const { executive } = this;
    if (!executive.prohibitions?.about(term).length) return true;
    return new Clearance(executive, term, kind, undefined, view).now() === undefined;
  }
}

/** What an agent's searches must keep to. */
export function searchBounds({ executive, surroundings }: Agent): Bounds {
  const restriction = executive.prohibitions && new AgentRestriction(executive);
  return { limits: surroundings.limits, restriction };
}

/** The schema with the negation of each prohibition on it among its conditions. Throws `Ungroundable`. */
export function restricted(schema: Schema, { operator }: Skill, executive: Executive): Schema {
  const { prohibitions, mind } = executive;
  if (!prohibitions) return schema;
  const steps = (operator as HasSteps).foreseenSteps?.() ?? [];
  const condition = [...schema.condition];
  let { variableCount } = schema;
  for (const { term, kind } of [{ term: schema.head, kind: "goal" } as const, ...steps])
    for (const each of prohibitions.about(term).filter((one) => isAbout(one, term, kind))) {
      if (mind.surroundings.tools?.has(term.functor.name) || !isPlain(each, term))
        throw new Ungroundable("a prohibition's head is not matched by plain unification");
      condition.push({ kind: "not", goal: instantiated(each, term, variableCount) });
      variableCount += each.variableCount;
    }
  return { ...schema, condition, variableCount };
}

function isPlain({ head }: Prohibition, step: Structure): boolean {
  return (
    !head.annotations &&
    head.args.length <= step.args.length &&
    !partsOf(head).some((each) => hasFunctor(each, OBJECT))
  );
}

/** The condition under which a step is forbidden. The prohibition's other variables take slots from `offset` on. */
function instantiated({ head, condition }: Prohibition, step: Structure, offset: number): Goal {
  const values = new Map<number, Term>();
  const others = head.args.flatMap((each, at) => {
    if (!isVariable(each) || values.has(each.slot)) return [[each, step.args[at]!] as const];
    values.set(each.slot, step.args[at]!);
    return [];
  });
  const renamed = <Kind extends Term>(term: Kind): Kind =>
    mapVariables(term, ({ slot }) => values.get(slot) ?? anonymous(offset + slot)) as Kind;
  const linked = (form: Term, linker: TestLinker): Conjunct =>
    test(linker.linkTest(form), form, linker);
  const moved = (each: Conjunct): Conjunct => {
    if (each.kind === "match") return match(renamed(each.literal));
    if (each.kind === "not") return { kind: "not", goal: each.goal.map(moved) };
    if (each.kind === "any")
      return { kind: "any", alternatives: each.alternatives.map((goal) => goal.map(moved)) };
    if (each.kind === "test" && each.origin && "linkTest" in each.origin)
      return linked(renamed(each.form!), each.origin);
    throw new Ungroundable("a prohibition's condition has no written form");
  };
  return [
    ...others.map(([wanted, given]) => linked(structure("=", renamed(wanted), given), EQUATIONS)),
    ...condition.map(moved),
  ];
}

/** Links the test that the two arguments of a form unify. */
export const EQUATIONS: TestLinker = {
  kindOf: (): TestKind => "pure",
  linkTest(form): Holds {
    const [left, right] = (form as Structure).args as [Term, Term];
    return ({ bindings, base }) => bindings.unify(left, base, right, base);
  },
};
