/* `run --nats`. */
import { nearest } from "../../kernel/diagnostic.js";
import { prepareProject, rosterOf, startProject } from "../../languages/agentspeak/project.js";
import { isProject } from "../../library/languages.js";
import { setUp } from "../../library/runs/agentspeak.js";
import { Run } from "../../library/runs/run.js";
import { stopOf } from "../../library/runs/settings.js";
import type { RunEnd } from "../../society/society.js";
import { nodeFiles } from "../files.js";
import { Connection } from "../nats/connection.js";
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
  const run = new Run(
    setUp,
    { ...options, fast: false, parameters: options.set, files: nodeFiles },
    outputTo(terminal),
  );
  const { society } = run;
  const { runtime } = run.language;
  const project = prepareProject(runtime, source!);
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
  };
  const shared = new SharedRun(await Connection.open(options.nats!, note), runtime, sharing, note);
  await shared.join();
  let isInterrupted = false;
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => (isInterrupted = true));
  let ending: RunEnd | undefined;
  try {
    await startProject(runtime, project, new Set(own));
    runtime.platform.transport = shared.transport;
    const reached = run.stopTest(stopOf(options));
    ending = await shared.run(() => isInterrupted || reached() !== undefined);
    run.conclude(ending);
  } finally {
    society.stop();
    await shared.leave(ending === "stopped" || ending === "quiet");
  }
  return isInterrupted ? EXIT.interrupted : run.exitCode;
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
