/* Talking to a running agent: clauses to add, steps to take, questions, and a view of its mind. */
import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { Event } from "../../intentions/event.js";
import { Frame } from "../../intentions/frame.js";
import { plan } from "../../intentions/plan.js";
import { intend } from "../../intentions/adoption.js";
import { locating } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { atom, hasFunctor, type Structure, type Term } from "../../logic/term.js";
import { slotCount, variablesOf } from "../../logic/variables.js";
import { Query } from "../../reasoning/query.js";
import { compileBody } from "./bodies.js";
import { Compiler } from "./compiler.js";
import { ABSENT, EMPTY_BODY, planForm, planParts, prefixOf, SEQUENCE } from "./forms.js";
import { compileFormula } from "./formulas.js";
import { print, printClause, printCode } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";
import { asSteps } from "./syntax/entry.js";
import { parse } from "./syntax/parse.js";
import { Reader } from "./syntax/reader.js";

const MOST_ANSWERS = 100;
const TYPED = atom("typed");

/** Adds clauses to the program, intends steps, or returns the answers to a question. */
export function enter(runtime: AgentSpeak, agent: Agent, source: Source): string[] {
  const steps = asSteps(source);
  if (!steps) {
    runtime.install(agent, runtime.loader.compile(source));
    return [];
  }
  const reader = new Reader(steps, runtime);
  const tree = parse(steps, "StepsOnly");
  const body = reader.body(tree.getChild("Body"), reader.namespace);
  const span = reader.span(tree);
  const compiler = new Compiler(runtime, body, span);
  const only =
    hasFunctor(body, SEQUENCE) && body.args[1] === EMPTY_BODY ? body.args[0]! : undefined;
  if (only !== undefined && prefixOf(only) === "?") {
    return locating(span, () =>
      runtime.society.as(agent, () => answers((only as Structure).args[0]!, compiler)),
    );
  }
  const typed = plan({
    kind: "+",
    trigger: TYPED,
    label: TYPED,
    body: compileBody(body, undefined, compiler),
    variableCount: slotCount(body),
    span,
  });
  intend(
    agent.executive,
    new Frame(typed, new Event("+", TYPED, 0), agent.beliefs),
    agent.executive.newIntention(),
  );
  agent.wake();
  return [];
}

function answers(formula: Term, compiler: Compiler): string[] {
  const { runtime } = compiler;
  const named = [...new Set(variablesOf(formula))].filter(({ name }) => !name.startsWith("_"));
  const bindings = new Bindings(slotCount(formula));
  const query = new Query(
    compileFormula(formula, compiler),
    runtime.view,
    bindings,
    0,
    runtime.society,
  );
  const lines: string[] = [];
  while (query.next() === "solved") {
    if (named.length === 0) return ["yes"];
    if (lines.length === MOST_ANSWERS) return [...lines, "and more"];
    lines.push(named.map((each) => `${each.name} = ${print(bindings.resolve(each))}`).join(", "));
  }
  return lines.length > 0 ? lines : ["no"];
}

export function describeMind({ beliefs, executive }: Agent): string[] {
  const trigger = ({ kind, instance }: Event): string => kind + print(bare(instance));
  const intentions = executive.intentions().map((intention) => {
    const state = intention.isSuspended ? "suspended" : intention.wait ? "waiting" : "running";
    const { step } = intention.top!;
    const stack = intention
      .frames()
      .reverse()
      .map(({ event }) => trigger(event));
    return `${stack.join(" > ")}: ${state}${step ? ` at ${printCode(step.form)}` : ""}`;
  });
  const sections = {
    beliefs: beliefs
      .all()
      .map((each) => printClause(each instanceof Rule ? each.form : each.annotated))
      .sort(),
    events: executive.pendingEvents().map(trigger),
    intentions,
  };
  const lines = Object.entries(sections).flatMap(([title, items]) =>
    items.length > 0 ? [`${title}:`, ...items.map((each) => `  ${each}`)] : [],
  );
  return lines.length > 0 ? lines : ["nothing"];
}

export function describePlans({ executive }: Agent): string[] {
  return executive.plans.plans.flatMap(({ form }) =>
    form ? printClause(planForm({ ...planParts(form), label: ABSENT })) : [],
  );
}
