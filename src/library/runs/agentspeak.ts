import type { Agent } from "../../agent/agent.js";
import { PLACES_RECORD } from "../../environments/artifacts/records.js";
import { stuckGoals } from "../../explain/stuck.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Source, whole } from "../../kernel/source.js";
import { Compiler } from "../../languages/agentspeak/compiler.js";
import { asksForArtifacts } from "../../languages/agentspeak/jacamo-library.js";
import { print } from "../../languages/agentspeak/printer.js";
import { artifactsOf, provideArtifacts } from "../../languages/agentspeak/project-artifacts.js";
import {
  prepareProject,
  startEnvironmentOf,
  startProject,
} from "../../languages/agentspeak/project.js";
import { OutsideQuestion, type Solution } from "../../languages/agentspeak/questions.js";
import { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { originOf, upgrade } from "../../languages/agentspeak/upgrading.js";
import type { Society } from "../../society/society.js";
import { ALL_FRONT_ENDS } from "../front-ends/all.js";
import { FULL_DIALECT } from "../full-dialect.js";
import { Inclusions } from "../inclusions.js";
import { agentNameOf, isProject } from "../languages.js";
import { AgentSpeakPrompt } from "./agentspeak-prompt.js";
import type { LanguageSupport } from "./language-support.js";
import type { Output, RunSettings } from "./settings.js";

/** How many solutions of a measure are compared. The same one may be found in several ways. */
const MOST_SOLUTIONS = 10_000;

export function setUp(
  society: Society,
  { files, events, isStepping = false }: RunSettings,
  output: Output,
): LanguageSupport & { readonly runtime: AgentSpeak } {
  const { trace } = society;
  const inclusions = new Inclusions(society, ALL_FRONT_ENDS, events);
  const runtime = new AgentSpeak(society, files, FULL_DIALECT, inclusions.of);
  const prompt = new AgentSpeakPrompt(runtime, output, isStepping);
  trace.subscribe(
    ({ holds, message, span }) =>
      holds ||
      output.report({
        severity: "warning",
        message: `an assertion failed: ${message}`,
        span,
        trouble: "unhandled-failure",
      }),
    ["assertion"],
  );
  return {
    runtime,
    steps: { kind: "cycles" },
    prompt,
    print,
    showOutput() {
      trace.subscribe(({ text }) => output.line(text), ["reply"]);
      trace.subscribe(({ agent, text }) => output.line(text, "speech", agent), ["log"]);
    },
    async load(source) {
      if (isProject(source.name)) return startProject(runtime, prepareProject(runtime, source));
      const name = runtime.platform.unusedName(agentNameOf(source.name));
      const program = runtime.loader.compile(source);
      if (asksForArtifacts(program)) provideArtifacts(runtime, program.items);
      runtime.createAgent(name, program);
    },
    condition: (source) => condition(runtime, source),
    exampleOfDefault: (name) => `the initial belief ${name}(1).`,
    agent: () => prompt.agent,
    turnTo: (agent) => void (prompt.agent = agent),
    exitCode: () => runtime.platform.exitCode,
    conclude(ending) {
      if (ending !== "quiet") return;
      for (const each of stuckGoals(society.agents.values())) output.report(each);
    },
    figures: () => ({
      cycles: society.cycles,
      milliseconds: society.clock.microseconds / 1000,
      messages: society.messageCount,
    }),
    measure: (expression) => measure(runtime, expression),
    async prepareToResume(sources, { shapes }) {
      if (shapes.some(([type]) => type === PLACES_RECORD)) artifactsOf(runtime);
      for (const source of sources)
        if (isProject(source.name)) await startEnvironmentOf(runtime, source);
    },
    upgrade() {
      const agents = [...society.agents.values()];
      for (const file of new Set(agents.flatMap((each) => originOf(each)?.file ?? []))) {
        const takers = agents.filter((each) => originOf(each)?.file === file);
        upgrade(runtime, takers, runtime.loader.read(file));
      }
    },
  };
}

/** Compiles a formula, and returns the function that finds up to `most` of its solutions for an agent. */
function question(
  runtime: AgentSpeak,
  source: Source,
  most: number,
): (agent: Agent) => OutsideQuestion {
  const formula = runtime.readTerm(source);
  const compiler = new Compiler(runtime, formula, whole(source));
  return (agent) => new OutsideQuestion(agent, formula, compiler, most).recall();
}

/** It is met once it has held for any agent. After a cycle, only the agent that had the cycle is asked. */
function condition(runtime: AgentSpeak, source: Source): () => boolean {
  const { society } = runtime;
  const ask = question(runtime, source, 1);
  const holdsFor = (agent: Agent | undefined): boolean =>
    agent !== undefined && ask(agent).solutions.length === 1;
  let isMet = [...society.agents.values()].some(holdsFor);
  return () => (isMet ||= holdsFor(society.latest));
}

/** Sums, over the agents, the value of the formula's last variable, or 1 if it has none and holds. */
function measure(runtime: AgentSpeak, expression: Source): number | undefined {
  const ask = question(runtime, expression, MOST_SOLUTIONS);
  const questions = [...runtime.society.agents.values()].map((agent) => {
    const asked = ask(agent);
    checkSingle(asked.solutions, expression, agent);
    return asked;
  });
  const values = questions.flatMap(({ solutions: [first] }) =>
    first ? [first.at(-1)?.[1] ?? 1] : [],
  );
  const wrong = values.find((value) => typeof value !== "number");
  if (wrong !== undefined)
    throw new ProgramError(`${expression.name} gives ${print(wrong)}, which is not a number`);
  if (values.length === 0 && !questions[0]?.isYesNo) return undefined;
  return (values as number[]).reduce((sum, value) => sum + value, 0);
}

/** Which of several solutions comes first depends on the order of the facts, so none can be the measure's value. */
function checkSingle(solutions: readonly Solution[], measure: Source, agent: Agent): void {
  const [first, other] = new Set(
    solutions.map((each) =>
      each.map(([{ name }, value]) => `${name} = ${print(value)}`).join(", "),
    ),
  );
  if (other === undefined && solutions.length < MOST_SOLUTIONS) return;
  const examples = other === undefined ? "" : `, such as ${first} and ${other}`;
  const variable = solutions[0]!.at(-1)![0].name;
  const formula = measure.text.trim();
  throw new ProgramError(`${measure.name} has several solutions for ${agent.name}${examples}`, {
    fix: `Aggregate them, as in .count(${formula}, Count) or .findall(${variable}, ${formula}, All) & Sum = math.sum(All). There are math.mean, math.min and math.max too.`,
  });
}
