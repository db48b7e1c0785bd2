/* The mistakes in a guard's rules that show once its server's tools are known. */
import type { Tool } from "@modelcontextprotocol/server";
import type { Agent } from "../../agent/agent.js";
import { Rule } from "../../beliefs/belief.js";
import { DeedPattern, nameOfDeed } from "../../intentions/prohibitions/deed.js";
import { patternOf, type Prohibition } from "../../intentions/prohibitions/prohibition.js";
import { type Diagnostic, nearest, plural } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { Dependencies } from "../../languages/agentspeak/dependencies.js";
import {
  FALSE,
  isInternalAction,
  isLiteral,
  planParts,
  SEQUENCE,
  spanOf,
  TRUE,
} from "../../languages/agentspeak/forms.js";
import { type Mention, survey } from "../../languages/agentspeak/survey.js";
import { partsOf } from "../../logic/formula.js";
import { atomOf } from "../../logic/literal.js";
import { OBJECT } from "../../logic/object.js";
import {
  type Functor,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { misspeltConditions } from "../../tools/check/agents/misspelt-conditions.js";

export function mistakesOfGuard(agent: Agent, tools: readonly Tool[]): Diagnostic[] {
  const all = agent.executive.prohibitions?.all ?? [];
  const rules = agent.beliefs.allStored().filter((each) => each instanceof Rule);
  const mentions = survey(
    agent.executive.plans.plans.flatMap(({ form, span }) =>
      form && span ? { kind: "plan" as const, form, span, calls: undefined } : [],
    ),
  );
  return [
    ...mistakesOfHeads(agent, tools),
    ...all.flatMap(({ form, span }) => (form ? mistakesOfEarlierCalls(form, span, tools) : [])),
    ...rules.flatMap(({ form }) => mistakesOfEarlierCalls(form, spanOf(form), tools)),
    ...all.flatMap((each) => circularLooks(agent, each)),
    ...mistakesOfConditions(agent, rules, mentions),
    ...mistakesOfSteps(mentions, tools),
  ];
}

function warning(message: string, span: Span | undefined, fix: string): Diagnostic {
  return { severity: "warning", message, span, fix };
}

function guessing(name: string, names: readonly string[]): string {
  const guess = nearest(name, names);
  return guess ? `Did you mean ${guess}?` : `It has: ${names.join(", ")}.`;
}

const namesOf = (tools: readonly Tool[]): string[] => tools.map(({ name }) => name);
const parametersOf = (tool: Tool): string[] => Object.keys(tool.inputSchema.properties ?? {});

function mistakesOfHeads({ executive }: Agent, tools: readonly Tool[]): Diagnostic[] {
  const all = executive.prohibitions?.all ?? [];
  const hasTool = ({ head }: Prohibition): boolean =>
    tools.some(({ name }) => name === nameOfDeed(head));
  // An English sentence makes a prohibition for each name that its act could have, and one of them is enough.
  const meant = [...new Set(all.map(({ span }) => span))].flatMap((span) => {
    const alike = all.filter((each) => each.span === span);
    return alike.find(hasTool) ?? alike[0]!;
  });
  return meant.flatMap((prohibition): Diagnostic | [] => {
    const { head, span, isWhole } = prohibition;
    const name = nameOfDeed(head);
    const tool = tools.find((each) => each.name === name);
    if (!tool && (isInternalAction(head) || executive.plans.candidates("+!", head).length > 0))
      return [];
    if (!tool)
      return warning(
        `the server has no tool ${name}, so this prohibition protects nothing`,
        span,
        guessing(name, namesOf(tools)),
      );
    const parameters = parametersOf(tool);
    const stray = patternOf(prohibition).strayKey(parameters);
    if (stray !== undefined)
      return warning(
        `${name} has no parameter ${stray}, so every call of it is stopped`,
        span,
        guessing(stray, parameters),
      );
    const isByOrder = !isWhole && !hasFunctor(head.args[0], OBJECT);
    return isByOrder && head.args.length > parameters.length
      ? warning(
          `${name} has only ${plural(parameters.length, "parameter")}`,
          span,
          `Name them, as in ${name}({ ${parameters[0] ?? "name"}: Value }).`,
        )
      : [];
  });
}

/** A misspelt name in `.called` or `.returned` matches no call, so a rule such as "at most once" would stop nothing. */
function mistakesOfEarlierCalls(
  form: Structure,
  span: Span | undefined,
  tools: readonly Tool[],
): Diagnostic[] {
  return partsOf(form)
    .filter(isStructure)
    .flatMap(({ functor, args: [action] }) => {
      if (![".called", ".returned"].includes(functor.name)) return [];
      if (!isStructure(action) || isInternalAction(action)) return [];
      const name = nameOfDeed(action);
      const tool = tools.find((each) => each.name === name);
      if (!tool)
        return warning(
          `the server has no tool ${name}, so ${functor.name} never holds of it`,
          span,
          guessing(name, namesOf(tools)),
        );
      const stray = new DeedPattern(action).strayKey(parametersOf(tool));
      return stray === undefined
        ? []
        : warning(
            `${name} has no parameter ${stray}, so ${functor.name} finds it null in every call`,
            span,
            guessing(stray, parametersOf(tool)),
          );
    });
}

/** `mentions` are those of the agent's plans. Nobody can tell a guard anything, so its files are all that it will know. */
function mistakesOfConditions(
  agent: Agent,
  rules: readonly Rule[],
  mentions: readonly Mention[],
): Diagnostic[] {
  const predicatesAs = (pattern: RegExp): Functor[] =>
    mentions.flatMap(({ as, term }) =>
      pattern.test(as) && isLiteral(term) ? atomOf(term).functor : [],
    );
  const literals = [
    ...agent.beliefs.allStored().map(({ literal }) => literal),
    ...agent.implications.map(({ consequent }) => consequent).filter(isStructure),
  ];
  const stated = new Set([
    ...literals.map((each) => atomOf(each).functor),
    ...predicatesAs(/^(step -?\+|trigger \+\?)/),
  ]);
  const inData = new Set(predicatesAs(/^data$/));
  return misspeltConditions(
    (agent.executive.prohibitions?.all ?? []).flatMap(({ form, span }) =>
      form ? { form, span } : [],
    ),
    rules.map(({ form, span }) => ({ form, span: span ?? spanOf(form) })),
    {
      stated: [...stated],
      mayHold: (literal) => inData.has(atomOf(literal).functor) || agent.reasonsAbout(literal),
    },
  ).map(({ message, span, fix }) => warning(message, span, fix));
}

/** A guard has no environment, so each action in a look, or in any other plan, must be a tool. */
function mistakesOfSteps(mentions: readonly Mention[], tools: readonly Tool[]): Diagnostic[] {
  const names = namesOf(tools);
  return mentions.flatMap(({ as, term, span }) => {
    if (as !== "action" || !isLiteral(term) || term === TRUE || term === FALSE) return [];
    const name = nameOfDeed(term);
    return isInternalAction(term) || names.includes(name)
      ? []
      : warning(
          `the server has no tool ${name}, so this step always fails`,
          span,
          guessing(name, names),
        );
  });
}

/** Prohibitions bind looks too, so one that covers every call of a tool cannot be decided by a look that calls it. */
function circularLooks(agent: Agent, prohibition: Prohibition): Diagnostic[] {
  const { head, span, isOfGoals } = prohibition;
  if (isOfGoals || !patternOf(prohibition).leaves.every(({ pattern }) => isVariable(pattern)))
    return [];
  const name = nameOfDeed(head);
  const needs = new Dependencies(agent, [prohibition]);
  return agent.executive.plans.plans.flatMap(({ isLook, trigger, form }) => {
    if (!isLook || !form || !isStructure(trigger) || !needs.include(trigger)) return [];
    return stepsOf(planParts(form).body).some((each) => nameOfDeed(each) === name)
      ? warning(
          `this prohibition needs the look for ${trigger.functor.name}, which calls ${name} and so is stopped by it`,
          span,
          `Decide it from the arguments, from earlier calls, or by a look that uses another tool.`,
        )
      : [];
  });
}

/** The steps of a body that are not within another. */
function stepsOf(body: Term): Structure[] {
  if (hasFunctor(body, SEQUENCE)) return body.args.flatMap(stepsOf);
  return isStructure(body) ? [body] : [];
}
