/* Changes to a run's beliefs and plans that are made between two steps. */
import type { Agent } from "../../agent/agent.js";
import { stripBelief } from "../../intentions/belief-update.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source } from "../../kernel/source.js";
import { memoryFiles } from "../../library/memory-files.js";
import type { Run } from "../../library/runs/run.js";
import { HeldBeliefs } from "./belief-view.js";
import type { Alteration } from "./script.js";

/** A run's files, in which the texts of the alterations made so far take the place of the first ones. */
export class EditedFiles {
  readonly files: Files;
  private edits = memoryFiles();

  constructor(given: Files) {
    const read: Files["read"] = (path, from) => {
      const first = given.read(path, from);
      return (first ? this.edits.read(first.name) : this.edits.read(path, from)) ?? first;
    };
    this.files = { ...given, read };
  }

  follow(alterations: readonly Alteration[]): void {
    const texts = alterations.flatMap(({ texts = {} }) => Object.entries(texts));
    this.edits = memoryFiles(Object.fromEntries(texts));
  }
}

/** The run's files must already have the alteration's texts. */
export async function alter(
  run: Run,
  agent: Agent | undefined,
  { forget = [], believe = [], texts = {} }: Alteration,
): Promise<void> {
  const { language, society } = run;
  if (Object.keys(texts).length > 0) upgrade(run, Object.keys(texts));
  if (forget.length + believe.length === 0) return;
  if (!agent) throw new ProgramError("there is no agent whose beliefs could be changed");
  language.turnTo?.(agent);
  for (const row of forget) society.as(agent, () => drop(agent, row));
  for (const text of believe) {
    if (language.believe) language.believe(new Source("belief", text));
    else await run.address(new Source("belief", `${text.trim().replace(/\.?$/, ".")}\n`), false);
  }
  society.as(agent, () => agent.settle());
  if (!agent.isIdle) agent.wake();
}

function upgrade({ language, society }: Run, names: readonly string[]): void {
  const other = names.find((name) => !/\.asl$/i.test(name) || !language.upgrade);
  if (other !== undefined)
    throw new ProgramError(`the edits to ${other} cannot be taken on in the middle of a run`, {
      fix: "Only an agent's .asl file can be. Run the edited program from its start.",
    });
  // The loader looks at an included file again only after the outside has had a turn.
  society.outside.turns++;
  language.upgrade!();
}

function drop(agent: Agent, row: string): void {
  const { beliefs, executive, name } = agent;
  const literal = new HeldBeliefs(agent).find([], row);
  const belief = beliefs.all().find((each) => each.literal === literal);
  if (!belief) throw new ProgramError(`${name} does not believe ${row}`);
  if (!belief.annotations)
    throw new ProgramError(`${name} has derived ${row}, and would derive it again`, {
      fix: "Drop a belief that it follows from.",
    });
  const event = stripBelief(beliefs, belief, belief.annotations);
  if (!belief.body && executive.mayHeed("-", event.literal)) executive.post(event);
}
