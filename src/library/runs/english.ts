import type { Agent } from "../../agent/agent.js";
import { plainConduct } from "../../intentions/conduct.js";
import { PlanLibrary } from "../../intentions/configuration.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Source, whole } from "../../kernel/source.js";
import { opened, recall } from "../../languages/english/queries.js";
import { equip } from "../../languages/english/telling.js";
import { entriesIn } from "../../languages/english/tokens.js";
import type { Society } from "../../society/society.js";
import { conversationWith, notation } from "../talk.js";
import type { LanguageSupport } from "./language-support.js";

/** Sets up one agent that knows only what it is told in English. `EnglishMode` does the telling. */
export function setUp(society: Society): LanguageSupport {
  const definition = { plans: new PlanLibrary(), conduct: plainConduct(notation) };
  equip(society.createAgent("agent", definition), society);
  // Restoring a snapshot replaces the agent, so it is found by its name.
  const agent = (): Agent => society.agents.get("agent")!;
  return {
    steps: { kind: "sentences" },
    print: notation,
    condition: (source) => () => countAnswers(agent(), society, source) > 0,
    exampleOfDefault: () => "an AgentSpeak file that includes this one.",
    agent,
    figures: () => ({ beliefs: agent().beliefs.all().length, acts: agent().executive.actCount }),
    measure: (expression) => countAnswers(agent(), society, expression),
  };
}

function countAnswers(agent: Agent, society: Society, question: Source): number {
  const [written] = entriesIn(whole(question));
  const meaning =
    written && "tokens" in written
      ? conversationWith(agent, society).read(written).meaning
      : undefined;
  if (meaning?.kind !== "question") throw new ProgramError(`${question.name} must be a question`);
  const [template, ...formulas] = opened(meaning.variables, [
    meaning.wanted?.term ?? 0,
    ...meaning.conditions,
    meaning.formula,
  ]);
  return recall(agent, formulas, template!, Infinity).length;
}
