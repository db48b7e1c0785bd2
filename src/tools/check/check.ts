import type { Files } from "../../kernel/source.js";
import { checkAgents } from "./agents/check-agents.js";
import { checkBy } from "./checkers.js";
import { checkEnglish } from "./english/check-english.js";
import type { Finding } from "./finding.js";
import { checkKnowledge } from "./knowledge/check-knowledge.js";
import { checkPddl } from "./pddl/check-pddl.js";
import { checkWorld } from "./worlds/check-world.js";

/** The mistakes in the files of one program, by file and place. It takes no step, runs no module and writes nothing. */
export function check(paths: readonly string[], files: Files): Finding[] {
  return checkBy(
    { checkAgents, checkWorld, checkKnowledge, checkEnglish, checkPddl },
    paths,
    files,
  );
}
