/* `run --nats`. */
import { nearest } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { prepareProject, rosterOf } from "../../languages/agentspeak/project.js";
import { isProject } from "../../library/languages.js";
import { setUp } from "../../library/runs/agentspeak.js";
import { Run } from "../../library/runs/run.js";
import { stopOf } from "../../library/runs/settings.js";
import { nodeFiles } from "../files.js";
import { Connection, type Note } from "../nats/connection.js";
import { SharedRun } from "../nats/shared-run.js";
import { EXIT, type Options, outputTo, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface NatsOptions extends Options {
  readonly record?: string;
  readonly nats?: string;
  readonly only?: readonly string[];
  readonly run?: string;
  readonly wait?: number;
  readonly stay?: boolean;
  readonly fresh?: boolean;
}

const USUAL_WAIT = 3;

/** Returns the exit code. */
export async function runOnNats(
  paths: readonly string[],
  options: NatsOptions,
  terminal: Terminal,
): Promise<number> {
  const [source] = readSources(paths);
  if (paths.length > 1 || !isProject(source!.name))
    throw new UsageError(
      "--nats needs one .mas2j or .jcm project, which names the agents of all the processes",
    );
  if (options.record !== undefined)
    throw new UsageError("a run on NATS cannot be recorded, since the network decides its order");
  const note = (text: string): void => terminal.note(text);
  const settings = { ...options, fast: false, parameters: options.set };
  const shared = await open(source!, options, note);
  const journal = await shared.during(shared.join());
  const run = new Run(
    setUp,
    { ...settings, files: journal.files(nodeFiles), journal },
    outputTo(terminal),
  );
  try {
    await shared.during(journal.openProject(run.language.runtime, source!));
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => shared.interrupt());
    const reached = journal.aside(() => run.stopTest(stopOf(options)));
    const ending = await shared.during(shared.run(() => reached() !== undefined));
    const code = shared.exitCode ?? run.exitCode;
    run.language.conclude?.(ending);
    await shared.during(shared.leave(ending === "paused" ? undefined : code));
    return shared.isInterrupted ? EXIT.interrupted : code;
  } catch (error) {
    await shared.abandon();
    throw error;
  } finally {
    journal.aside(() => run.society.stop());
  }
}

/** The project is compiled here first, in a society of its own, so that one with mistakes takes no place in a run. */
async function open(source: Source, options: NatsOptions, note: Note): Promise<SharedRun> {
  const ignore = (): void => undefined;
  const { language } = new Run(
    setUp,
    { files: nodeFiles },
    { write: ignore, line: ignore, report: ignore },
  );
  const project = prepareProject(language.runtime, source);
  const roster = rosterOf(project);
  const declared = roster.map(({ name }) => name);
  const own = chosen(roster, options.only);
  for (const { name } of own.length < declared.length ? project.environments : [])
    note(`This process has its own ${name.text}, which the agents elsewhere do not share.`);
  if (project.written.artifacts.length > 0 && own.length < declared.length)
    note("This process has its own artifacts, which the agents elsewhere do not share.");
  const sharing = {
    run: options.run ?? project.name,
    declared,
    own,
    wait: options.wait ?? USUAL_WAIT,
    stays: options.stay ?? false,
    isFresh: options.fresh ?? false,
    events: options.events,
  };
  return new SharedRun(await Connection.open(options.nats!, note), sharing, note);
}

/** A declaration's name stands for all its agents. */
function chosen(roster: ReturnType<typeof rosterOf>, only: NatsOptions["only"]): string[] {
  const wanted = new Set(
    only
      ?.join()
      .split(",")
      .map((each) => each.trim()),
  );
  const known = new Set(roster.flatMap(({ name, member }) => [name, member.declaration.name.text]));
  for (const name of wanted) {
    const guess = nearest(name, known);
    if (!known.has(name))
      throw new UsageError(
        `the project has no agent ${name}${guess ? `; did you mean ${guess}?` : ""}`,
      );
  }
  return roster
    .filter(
      ({ name, member }) =>
        only === undefined || wanted.has(name) || wanted.has(member.declaration.name.text),
    )
    .map(({ name }) => name);
}
