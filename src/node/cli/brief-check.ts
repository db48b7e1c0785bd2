/* The check that comes before a run. */
import { type Source, spanLocation } from "../../kernel/source.js";
import { type Language, languageOf } from "../../library/languages.js";
import { checkBy, type Checkers } from "../../tools/check/checkers.js";
import { nodeFiles } from "../files.js";
import type { Terminal } from "./terminal.js";

const MOST_SHOWN = 5;
/** In characters. A larger program is not written by hand, and would start late. */
const LARGEST: Readonly<Record<Language, number>> = {
  agentspeak: 200_000,
  lisp: 200_000,
  snepslog: 30_000,
  english: 0,
  pddl: 0,
};

/** A line for each of the first warnings. The run itself reports errors, English's mistakes, and what is merely doubtful. */
export async function warnBriefly(
  sources: readonly Source[],
  language: Language,
  terminal: Terminal,
): Promise<void> {
  if (sources.reduce((size, { text }) => size + text.length, 0) > LARGEST[language]) return;
  const paths = sources.map(({ name }) => name).filter((name) => languageOf(name) === language);
  const findings = checkBy(await checkersFor(language), paths, nodeFiles);
  if (findings.some(({ severity }) => severity === "error")) return;
  const warnings = findings.filter(
    ({ severity, code }) => severity === "warning" && code !== "doubtful",
  );
  for (const { span, message, code } of warnings.slice(0, MOST_SHOWN))
    terminal.note(`${spanLocation(span)}: warning: ${message} [${code}]`);
  if (warnings.length > MOST_SHOWN)
    terminal.note(
      `There are ${warnings.length - MOST_SHOWN} more. conatus check shows them all, with fixes.`,
    );
}

/** Each loads its whole language, and only AgentSpeak can include the others. */
async function checkersFor(language: Language): Promise<Checkers> {
  return {
    ...(language === "agentspeak" && (await import("../../tools/check/agents/check-agents.js"))),
    ...(language !== "snepslog" && (await import("../../tools/check/worlds/check-world.js"))),
    ...(language !== "lisp" && (await import("../../tools/check/knowledge/check-knowledge.js"))),
  };
}
