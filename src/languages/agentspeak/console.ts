/* Talking to a running agent: clauses to add, steps to take, questions, and a view of its mind. */
import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { intend } from "../../intentions/adoption.js";
import { Event, Frame, type GoalObserver, plan } from "../../intentions/configuration.js";
import { GoalListener } from "../../intentions/goal-listener.js";
import { isRelevant } from "../../intentions/options.js";
import { ownGoal } from "../../intentions/own-goals.js";
import { locating } from "../../kernel/diagnostic.js";
import type { Source, Span } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import { hasFunctor, type Structure, type Term } from "../../logic/term.js";
import { slotCount, variablesOf } from "../../logic/variables.js";
import type { Outside } from "../../society/outside.js";
import { compileBody } from "./bodies.js";
import { Compiler } from "./compiler.js";
import { ABSENT, EMPTY_BODY, planForm, planParts, prefixOf, SEQUENCE } from "./forms.js";
import { install } from "./installing.js";
import { print, printClause, printCode } from "./printer.js";
import { OutsideQuestion } from "./questions.js";
import type { AgentSpeak } from "./runtime.js";
import { asSteps } from "./syntax/entry.js";

const MOST_ANSWERS = 100;
const TYPED = ownGoal("typed");

/**
 * Adds clauses to the program, intends steps, or asks. Answers may come only once the agent has looked.
 * Returns a test of whether the entry has a step that it could take, or an answer still to give. A debugger can
 * pause a long question, so under one the result may be a promise of the answer's being given.
 */
export function enter(
  runtime: AgentSpeak,
  agent: Agent,
  source: Source,
  say: (line: string) => void,
): (() => boolean) | Promise<void> {
  const steps = asSteps(source);
  if (!steps) {
    install(runtime, agent, runtime.loader.compile(source));
    return () => false;
  }
  const { body, compiler, start } = intendSteps(runtime, agent, steps);
  const only =
    hasFunctor(body, SEQUENCE) && body.args[1] === EMPTY_BODY ? body.args[0]! : undefined;
  if (only === undefined || prefixOf(only) !== "?") {
    const event = start(undefined);
    const own = agent.executive.intentions().find(({ top }) => top!.event === event);
    return () => own?.top !== undefined && !own.wait;
  }
  const question = new OutsideQuestion(
    agent,
    (only as Structure).args[0]!,
    compiler,
    MOST_ANSWERS + 1,
  );
  const report = (): void => answerLines(question).forEach((line) => say(line));
  const { outside } = runtime.society;
  if (agent.executive.isCurious)
    question.findOut(new GoalListener((end) => end === "achieved" && report(), true));
  else if (outside.hold) return recallInTurns(question, compiler.span, outside).then(report);
  else locating(compiler.span, () => question.recall() && report());
  return () => true;
}

async function recallInTurns(
  question: OutsideQuestion,
  span: Span | undefined,
  outside: Outside,
): Promise<void> {
  for (const goOn = question.beginRecalling(); !locating(span, goOn);)
    if (outside.hasBeenBusyLong()) await outside.takeTurn();
}

interface Steps {
  readonly body: Term;
  readonly compiler: Compiler;
  /** It has the steps' variables, so that an observer sees their values. */
  readonly goal: Structure;
  readonly start: (observer: GoalObserver | undefined) => Event;
}

/** Compiles some steps, to be started as an intention of their own. */
export function intendSteps(runtime: AgentSpeak, agent: Agent, source: Source): Steps {
  const { executive, beliefs } = agent;
  const { body, span } = runtime.dialect.syntax.readSteps(source, runtime);
  const compiler = new Compiler(runtime, body, span);
  const goal = ownGoal("typed", ...new Set(variablesOf(body)));
  const count = slotCount(body);
  const typed = plan({
    kind: "+",
    trigger: goal,
    label: TYPED,
    body: compileBody(body, undefined, compiler),
    variableCount: count,
    span,
  });
  const start = (observer: GoalObserver | undefined): Event => {
    const event = (observer ? new Event("+", goal, count) : new Event("+", TYPED, 0)).note({
      observer,
    });
    const frame = new Frame(typed, event, beliefs);
    if (observer) isRelevant(frame, undefined);
    agent.wake();
    intend(executive, frame, executive.newIntention());
    return event;
  };
  return { body, compiler, goal, start };
}

function answerLines({ solutions, truth }: OutsideQuestion): string[] {
  if (!solutions[0]?.length) return [truth === "true" ? "yes" : "no"];
  const lines = solutions.map((each) =>
    each.map(([{ name }, value]) => `${name} = ${print(value)}`).join(", "),
  );
  return lines.length > MOST_ANSWERS ? [...lines.slice(0, MOST_ANSWERS), "and more"] : lines;
}

export function describeMind({ beliefs, executive }: Agent): string[] {
  const trigger = ({ kind, instance }: Event): string => kind + print(bare(instance));
  const intentions = executive.intentions().map((intention) => {
    const { state } = intention;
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
