/* What a client is told of any served agent: the tools that all have, and the names that this one knows. */
import type { Tool } from "@modelcontextprotocol/server";
import type { Agent } from "../../agent/agent.js";
import { isLiteral } from "../../languages/agentspeak/forms.js";
import type { Functor } from "../../logic/term.js";
import { OUTCOME_SCHEMA } from "./goal-tools.js";

/** How many predicates, and how many goals, the instructions name. */
const MOST_LISTED = 200;

/** How many solutions a question gets unless it asks for another number. */
export const USUAL_MOST = 100;

function tool(
  name: string,
  description: string,
  [parameter, hint]: [string, string],
  more: object = {},
): Tool {
  const values = {
    type: "object",
    description:
      'JSON values for variables of the formula, such as {"Order": "A-17"}. Put any text of a user\'s here.',
  };
  const properties = { [parameter]: { type: "string", description: hint }, values, ...more };
  return {
    name,
    description,
    inputSchema: { type: "object", properties, required: [parameter], additionalProperties: false },
    annotations: { readOnlyHint: !["tell", "achieve"].includes(name) },
    ...(name === "achieve" && { outputSchema: OUTCOME_SCHEMA }),
  };
}

export const GENERAL_TOOLS = [
  tool(
    "ask",
    "Asks what the agent believes, or can infer or find out. The truth is true, false or unknown.",
    ["question", 'A formula, such as "price(Item, P) & P < 5", or English that ends with "?"'],
    {
      most: {
        type: "integer",
        minimum: 1,
        description: `How many solutions to give. The default is ${USUAL_MOST}.`,
      },
    },
  ),
  tool("tell", "Tells the agent a fact.", [
    "fact",
    'A literal, such as "likes(ann, tea)", or an English sentence',
  ]),
  tool("plan", "Finds steps that would make a formula hold. It takes none of them.", [
    "goal",
    'A formula, such as "at(kitchen)"',
  ]),
  tool("achieve", "Gives the agent a goal, and waits until that is over.", [
    "goal",
    'A literal that the agent has a plan for, such as "fetch(tea, Price)", or an English request',
  ]),
  tool("explain", "Asks the agent why it believes or did something, or does or did not.", [
    "question",
    'A belief, "did(Action)", either after "not", or "doing", or English that begins with "Why"',
  ]),
];

/** A client cannot ask about what it cannot name. */
export function instructionsFor({ name, beliefs, executive }: Agent): string {
  const triggers = (wanted: string): Functor[] =>
    executive.plans.plans.flatMap(({ kind, trigger }) =>
      kind === wanted && isLiteral(trigger) ? trigger.functor : [],
    );
  return [
    `${name} is an agent that reasons by rules.`,
    "Formulas are in AgentSpeak: variables begin with a capital, and & | not join literals.",
    `Its predicates: ${listed([...beliefs.predicates(), ...triggers("+?")])}.`,
    `Its goals: ${listed(triggers("+!"))}.`,
  ].join(" ");
}

function listed(functors: readonly Functor[]): string {
  const written = functors.filter(({ name }) => /^\p{Ll}/u.test(name));
  const names = new Set(written.map(({ name, arity }) => `${name}/${arity}`));
  return [...names].slice(0, MOST_LISTED).join(", ") || "none";
}
