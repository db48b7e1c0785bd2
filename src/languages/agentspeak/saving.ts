/* An agent's beliefs and plans as a source, from which an agent starts that behaves as this one would. */
import type { Agent } from "../../agent/agent.js";
import { ASSUMED, type Belief, Rule } from "../../beliefs/belief.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import {
  annotated,
  difference,
  filtered,
  isSource,
  withAnnotations,
} from "../../logic/annotations.js";
import { isInternal } from "../../logic/formula.js";
import { type Annotations, hasFunctor, Structure, type Term } from "../../logic/term.js";
import type { ActionRuntime } from "./action.js";
import { stateOf } from "./agent-state.js";
import { Dependencies } from "./dependencies.js";
import { ABSENT, planForm, planParts, prefixed, RULE } from "./forms.js";
import { RESUMED } from "./patterns.js";
import { isAutomatic, URL } from "./plan-merging.js";
import { printClauseExactly, printExactly } from "./printer.js";
import { headOf } from "./prohibitions.js";

/** No clause that is shorter than this can be nested too deeply to be read. */
const SHORT = 1000;

function isAllAgentSpeak(agent: Agent): boolean {
  return (
    !stateOf(agent).hasInclusions &&
    !agent.executive.conduct.repertoire &&
    (agent.executive.prohibitions?.all.every(({ form }) => form) ?? true) &&
    !agent.beliefs.allStored().some(({ isDerived, literal }) => !isDerived && isInternal(literal))
  );
}

/** Throws a `ProgramError` if the agent has something that AgentSpeak cannot say. */
export function sourceOfAgent(
  runtime: ActionRuntime,
  agent: Agent,
  goals: readonly Term[],
): string {
  const { derivations, patterns } = stateOf(agent);
  const { plans } = agent.executive.plans;
  if (!isAllAgentSpeak(agent))
    throw new ProgramError(
      `${agent.name} has rules or acts from another language, which an .asl file cannot hold`,
    );
  const clause = (term: Term): string => {
    const line = printClauseExactly(term);
    if (line.length > SHORT && runtime.parseTerm(printExactly(term)) === undefined)
      throw new ProgramError(`${line.slice(0, 40)}... is nested too deeply to be read back`);
    return line;
  };
  // A conclusion is left out, since the rules draw it again for as long as it follows.
  const dependencies = new Dependencies(agent);
  const held = agent.beliefs
    .allStored()
    .filter((each) => !each.isDerived && !each.isDefault && !dependencies.wouldLookAgainFor(each));
  const derived = derivations.map(({ literal }) => clause(literal));
  const forbidden = (agent.executive.prohibitions?.all ?? []).map(({ form, isOfGoals }) => {
    const rule = new Structure(RULE, [headOf(form!), form!.args[1]!]);
    return `${isOfGoals ? "!" : ""}${clause(rule)}`;
  });
  const lines = [
    ...Array.from(runtime.functions.declarations.values(), (each) => `{ ${printExactly(each)} }`),
    ...held.reverse().map((each) => clause(asWritten(each))),
    ...(derived.length > 0 ? ["{ begin derive }", ...derived, "{ end }"] : []),
    ...(forbidden.length > 0 ? ["{ begin forbid }", ...forbidden, "{ end }"] : []),
    ...goals.map((goal) => clause(prefixed("!", goal))),
    ...patterns.map((each) => `{ begin ${printExactly(annotated(each, [RESUMED]))} } { end }`),
    ...plans.flatMap(({ form }) => (form ? clause(withoutPlace(form)) : [])),
  ];
  return lines.map((line) => `${line}\n`).join("");
}

/** Loading gives the source `self` to whatever has no other. */
function writtenAnnotations(annotations: Annotations | undefined): Annotations | undefined {
  const isShared = (annotations?.items.filter(isSource).length ?? 0) > 1;
  return isShared ? annotations : difference(annotations, ASSUMED);
}

function asWritten(belief: Belief): Structure {
  const annotations = writtenAnnotations(belief.annotations);
  if (!(belief instanceof Rule)) return withAnnotations(belief.literal, annotations);
  const [head, body] = belief.form.args as [Structure, Term];
  return new Structure(RULE, [withAnnotations(head, annotations), body]);
}

/** Without the file's name and any automatic label, which another plan may have when this one is loaded. */
function withoutPlace(form: Structure): Structure {
  const parts = planParts(form);
  const given = parts.label as Structure;
  const annotations = filtered(
    writtenAnnotations(given.annotations),
    (each) => !hasFunctor(each, URL),
  );
  const label = withAnnotations(isAutomatic(given) ? ABSENT : given, annotations);
  return planForm({ ...parts, label });
}
