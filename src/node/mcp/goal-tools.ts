/* The plans whose labels say `tool`, each as a tool with a schema of its own. */
import type { Tool } from "@modelcontextprotocol/server";
import type { Plan } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { isLiteral } from "../../languages/agentspeak/forms.js";
import { print } from "../../languages/agentspeak/printer.js";
import { annotation, bare } from "../../logic/annotations.js";
import { fieldsOf } from "../../logic/object.js";
import { toPlain } from "../../logic/plain.js";
import {
  isStructure,
  isVariable,
  spellingOf,
  type Structure,
  type Term,
} from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";

export interface GoalTool {
  readonly tool: Tool;
  /** The goal as text, whose variables are the inputs and the results. */
  readonly goal: string;
  /** By parameter: its variable. */
  readonly variables: ReadonlyMap<string, string>;
}

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];

export const OUTCOME_SCHEMA = {
  type: "object",
  properties: {
    status: { enum: ["achieved", "failed", "dropped", "stuck"] },
    bindings: { type: "object", description: "The values that the goal's variables came to have" },
    error: { type: "string" },
    message: { type: "string" },
  },
  required: ["status", "bindings"],
} satisfies Tool["outputSchema"];

/** Throws if a label is wrong, or its name is among those that are taken. */
export function goalTools(plans: readonly Plan[], taken: readonly string[]): GoalTool[] {
  const names = new Set(taken);
  return plans.flatMap((plan) => {
    const { kind, trigger, label, span } = plan;
    const mark = label.annotations?.items.find(
      (each) => isStructure(each) && each.functor.name === "tool",
    );
    if (!isStructure(mark)) return [];
    if (
      kind !== "+!" ||
      !isLiteral(trigger) ||
      !trigger.args.every((each) => isVariable(each) && each.name !== "_")
    )
      throw new ProgramError(
        "tool belongs on a plan for a goal whose arguments are named variables",
        { span },
      );
    const { name } = trigger.functor;
    if (names.has(name))
      throw new ProgramError(`there is already a tool ${name}`, {
        span,
        fix: "Label one plan of a goal, and give the goal a name of its own.",
      });
    names.add(name);
    return goalTool(plan, bare(trigger), mark.args[0]);
  });
}

function goalTool({ label, span }: Plan, goal: Structure, description: Term | undefined): GoalTool {
  const all = new Map(variablesOf(goal).map(({ name }) => [parameterFor(name), name]));
  const input = annotation(label, "input");
  const types = input === undefined ? undefined : fieldsOf(input);
  const stray = [...(types?.keys() ?? [])].find((each) => !all.has(each));
  if ((input !== undefined && !types) || stray !== undefined)
    throw new ProgramError(stray ? `the goal has no parameter ${stray}` : "input takes an object", {
      span,
      fix: `Write input({ name: type, ... }), with names from: ${[...all.keys()].join(", ")}.`,
    });
  const variables = new Map([...all].filter(([parameter]) => types?.has(parameter) ?? true));
  const properties = Object.fromEntries(
    [...variables.keys()].map((each) => [each, types ? schemaOf(types.get(each)!, span) : {}]),
  ) as NonNullable<Tool["inputSchema"]["properties"]>;
  const tool: Tool = {
    name: goal.functor.name,
    description: spellingOf(description ?? 0) ?? `Achieves the goal ${print(goal)}.`,
    inputSchema: {
      type: "object",
      properties,
      required: [...variables.keys()],
      additionalProperties: false,
    },
    outputSchema: OUTCOME_SCHEMA,
  };
  return { tool, goal: print(goal), variables };
}

function parameterFor(variable: string): string {
  return variable.replace(/^./u, (first) => first.toLowerCase());
}

/** A type's name, a list of the values that are allowed, or JSON Schema. */
function schemaOf(type: Term, span: Plan["span"]): object {
  const plain = toPlain(type);
  if (Array.isArray(plain)) return { enum: plain };
  if (fieldsOf(type)) return plain as object;
  if (TYPES.includes(plain as string)) return { type: plain };
  throw new ProgramError(`${print(type)} is not a type`, {
    span,
    fix: `Give one of ${TYPES.join(", ")}, a list of values, or an object in JSON Schema.`,
  });
}
