import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { ProgramError } from "../../kernel/diagnostic.js";
import { tuneForBulk } from "../../kernel/bulk.js";
import type { McpOptions } from "./mcp-command.js";
import { bulkTuner } from "./tuning.js";
import { watchMemory } from "../../kernel/memory.js";
import { LANGUAGES } from "../../library/languages.js";
import { SEARCHES } from "../../search/motivation.js";
import { heapGauge } from "../heap.js";
import type { WorkerOptions } from "../nats/queue-worker.js";
import { PACKAGE_ROOT, version } from "../package.js";
import { date, parameter, port, positiveNumber, repeated, wholeNumber } from "./arguments.js";
import type { CheckOptions } from "./check-command.js";
import { defineExperiment, type ExperimentOptions } from "./experiment-options.js";
import { EXIT, type Options, runFor, UsageError } from "./frontend.js";
import type { InspectOptions } from "./inspect-command.js";
import type { PlanOptions } from "./plan-command.js";
import { runCommand, type RunOptions } from "./run-command.js";
import type { StudioOptions } from "./studio-command.js";
import { OutputClosed, Terminal } from "./terminal.js";
import type { TestOptions } from "./test-command.js";

const terminal = new Terminal();
watchMemory(heapGauge);
tuneForBulk(bulkTuner);

function withRunOptions(command: Command): Command {
  return command
    .option("--seed <n>", "the seed for all chance in the run", wholeNumber, 1)
    .option(
      "--date <date>",
      "when the calendar starts, such as 2030-05-17T09:30 (default: now)",
      date,
    )
    .option("--set <name=value>", "give a parameter of the program a value", parameter)
    .addOption(new Option("--search <kind>", "how agents look ahead").choices(SEARCHES))
    .option("--budget <n>", "how many actions a deep search weighs", positiveNumber)
    .option("--no-events", "keep a world's exogenous events from happening")
    .option("--why", "show why each step was taken (the default on a terminal)")
    .option("--no-why", "show the steps alone")
    .option("--fast", "skip the real time that waiting would take");
}

const program = new Command("conatus")
  .description("Runs agents that reason in symbols and can say why.")
  .version(version)
  .showHelpAfterError("Add --help to see how it is used.")
  .configureOutput({ writeOut: (text) => terminal.write(text) })
  .hook("preAction", (_, command) => {
    terminal.outlivesReader = ["check", "test", "experiment", "port"].includes(command.name());
  })
  .exitOverride();

withRunOptions(program.command("run"))
  .description("run a program; several .lisp files load in order as one world")
  .argument("[file...]")
  .option(
    "--steps <n>",
    "how many steps a world takes (default: 10), or cycles agents take",
    wholeNumber,
  )
  .option("--until <condition>", "stop when this holds; it is in the program's language")
  .option("--json", "print the trace, one JSON object a line")
  .addOption(new Option("--watch", "draw its picture as it goes").conflicts(["json", "nats"]))
  .option("--no-check", "do not look for mistakes first")
  .option("--record <file>", "save the run, so that it can be replayed")
  .addOption(
    new Option("--save <file>", "write a snapshot when the run ends or stops").conflicts([
      "record",
      "nats",
    ]),
  )
  .addOption(
    new Option(
      "--resume <file>",
      "go on from a snapshot; name its files too, to swap in edited agents",
    ).conflicts(["record", "nats", "seed", "set", "date", "search", "budget", "events"]),
  )
  .addOption(
    new Option(
      "--store <file>",
      "keep the run in this SQLite file, and go on from there",
    ).conflicts(["record", "nats", "save", "resume", "watch"]),
  )
  .optionsGroup("Across processes:")
  .option("--nats <url>", "take part in the project's run on this NATS server")
  .option("--only <names>", "the agents to run here, with commas between (default: all)", repeated)
  .option("--run <name>", "tells this run from others (default: the project's name)")
  .option(
    "--wait <seconds>",
    "how long to wait for the others before beginning (default: 3)",
    wholeNumber,
  )
  .option("--stay", "go on when nothing is happening, for programs outside the project")
  .option("--fresh", "discard an unfinished run of this name, unless a process is running it")
  .action(async (paths: string[], options: RunOptions) => {
    process.exitCode = await runCommand(paths, options, terminal);
  });

program
  .command("replay")
  .description("run a recording again, without repeating any outside action")
  .argument("<file>")
  .option("--watch", "draw its picture as it goes")
  .action(async (path: string, options: Pick<Options, "watch">) => {
    const { replayCommand } = await import("./recording-command.js");
    process.exitCode = await replayCommand(path, options, terminal);
  });

program
  .command("inspect")
  .description("show a store's agents, goals and waits, without disturbing its run")
  .argument("<file>")
  .option("--agent <name>", "show one agent, with its beliefs")
  .addOption(
    new Option("--goal <id>", "show one of the host's goals, pending or over").conflicts([
      "agent",
      "why",
    ]),
  )
  .addOption(
    new Option("--outcomes", "list the end of every goal or guarded call, oldest first").conflicts([
      "agent",
      "goal",
      "why",
    ]),
  )
  .option("--why <question>", "explain a belief, did(Act), either with not, doing or waiting")
  .option("--json", "print it as JSON, with no list of agents, goals or beliefs cut short")
  .action(async (path: string, options: InspectOptions) => {
    const { inspectCommand } = await import("./inspect-command.js");
    process.exitCode = await inspectCommand(path, options, terminal);
  });

withRunOptions(program.command("repl"))
  .description("load files, then read from a prompt or a pipe")
  .argument("[file...]")
  .addOption(
    new Option(
      "--language <name>",
      "for a prompt without files (default: lisp); english suits any",
    ).choices(LANGUAGES),
  )
  .action(async (paths: string[], options: Options) => {
    const [run, sources] = await runFor(paths, { ...options, allowsEnglish: true }, terminal);
    const { repl } = await import("./repl.js");
    if (!(await repl(run, sources, terminal))) process.exitCode = EXIT.programError;
  });

program
  .command("check")
  .description("find mistakes in files and folders, without running them")
  .argument("<path...>")
  .option("--json", "print the findings as JSON")
  .option("--strict", "exit with 1 on a warning too")
  .action(async (paths: string[], options: CheckOptions) => {
    const { checkCommand } = await import("./check-command.js");
    if (!checkCommand(paths, options, terminal)) process.exitCode = EXIT.programError;
  });

program
  .command("port")
  .description("write TypeScript skeletons for the Java classes of a Jason or JaCaMo project")
  .argument("<project>")
  .action(async (path: string) => {
    (await import("./port-command.js")).portCommand(path, terminal);
  });

program
  .command("test")
  .description("run the AgentSpeak plans annotated [test] in files and folders")
  .argument("<path...>")
  .option("--seed <n>", "the seed for all chance in the run", wholeNumber, 1)
  .option("--date <date>", "when the calendar starts (default: 1970-01-01)", date)
  .option("--junit <file>", "also write a JUnit XML report")
  .option("--path <folder>", "a further folder to find includes in", repeated)
  .action(async (paths: string[], options: TestOptions) => {
    const { testCommand } = await import("./test-command.js");
    if (!(await testCommand(paths, options, terminal))) process.exitCode = EXIT.programError;
  });

program
  .command("plan")
  .description("print a plan for a PDDL problem")
  .argument("<domain>")
  .argument("<problem>")
  .option("--optimal", "find a cheapest plan")
  .option("--budget <n>", "how many states to search before giving up", positiveNumber)
  .action(async (domain: string, problem: string, options: PlanOptions) => {
    const { planCommand } = await import("./plan-command.js");
    process.exitCode = planCommand([domain, problem], options, terminal);
  });

defineExperiment(program.command("experiment")).action(
  async (paths: string[], options: ExperimentOptions) => {
    const { experimentCommand } = await import("./experiment-command.js");
    process.exitCode = await experimentCommand(paths, options, terminal);
  },
);

program
  .command("worker")
  .description("do the runs of experiments, from a queue on a NATS server")
  .requiredOption("--nats <url>", "the server")
  .option("--workers <n>", "how many threads", positiveNumber, availableParallelism())
  .option("--allow-modules", "run the TypeScript that comes with an experiment")
  .action(async (options: WorkerOptions) => {
    await (await import("../nats/queue-worker.js")).work(options, (text) => terminal.note(text));
  });

program
  .command("studio")
  .description("watch agents think in the browser, and step backwards")
  .argument("[file...]", "a program, a recording or a store")
  .option("--port <n>", "where to listen (default: 4170, or the next that is free)", port)
  .option("--no-open", "do not open a browser")
  .action(async (paths: string[], options: StudioOptions) => {
    await (await import("./studio-command.js")).studioCommand(paths, options, terminal);
  });

program
  .command("mcp")
  .description("serve an agent by the Model Context Protocol, or guard another server's tools")
  .usage("FILE... [options] [--guard -- COMMAND...]")
  .argument("[file...]")
  .option(
    "--guard",
    "start the server whose command follows --, and stop the calls that the files forbid",
  )
  .option("--store <file>", "keep the agent, or a guard's calls, in this file")
  .option("--agent <name>", "the agent's name, or which agent of a project to serve")
  .option("--check", "list the guarded server's tools, check the rules against them, and end")
  .option(
    "--timeout <seconds>",
    "how long the guarded server may be silent in a call (default: 60)",
    positiveNumber,
  )
  .option("--trust-client", "let the client add plans and rules, and tell the agent anything")
  .action(async (words: string[], options: McpOptions) => {
    const dashes = process.argv.indexOf("--");
    const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
    const paths = words.slice(0, words.length - command.length);
    const { mcpCommand } = await import("./mcp-command.js");
    process.exitCode = await mcpCommand(paths, command, options, terminal);
  });

program
  .command("lsp")
  .description("serve an editor, by the Language Server Protocol")
  .option("--stdio", "speak on standard input and output, as it does anyway")
  .option("--clientProcessId <n>", "exit when this process does")
  .action(async () => {
    (await import("../lsp/server.js")).serve(join(PACKAGE_ROOT, "docs/reference"));
    await new Promise(() => undefined);
  });

function exitCodeFor(error: unknown): number {
  if (error instanceof OutputClosed) return EXIT.ran;
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ran : EXIT.usage;
  if (error instanceof ProgramError) {
    terminal.reportAll(error);
    return EXIT.programError;
  }
  if (!(error instanceof UsageError)) throw error;
  terminal.report({ severity: "error", message: error.message });
  return EXIT.usage;
}

async function main(): Promise<never> {
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
  terminal.flushOrExit();
  process.exit();
}

// `main` always exits by itself, so Node runs out of work only if it waits for what cannot come.
process.once("beforeExit", () => {
  terminal.report({
    severity: "error",
    message: "an action returned a promise that can never be settled",
  });
  process.exitCode = EXIT.programError;
});

void main();
