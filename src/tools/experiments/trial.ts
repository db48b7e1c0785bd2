import { stuckGoals } from "../../explain/stuck.js";
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import { type Files, Source } from "../../kernel/source.js";
import { Run } from "../../library/runs/run.js";
import { type Ending, SILENCE } from "../../library/runs/settings.js";
import type { Society } from "../../society/society.js";
import type { Result, Trial } from "./design.js";
import { messageOf, Warnings } from "./warnings.js";

/** Agents that are given no count of steps get this many cycles, so that a program that never ends is still a row. */
const MOST_CYCLES = 100_000_000;
/** Figures that are measured only on request. */
const UNUSUAL = new Set(["failures", "nodes", "ticks"]);

/** A program's mistake is a result like any other. */
export async function runTrial(trial: Trial, files: Files): Promise<Result> {
  const warnings = new Warnings();
  const run = await Run.open(
    trial.files,
    { ...trial, files, fast: true, date: 0 },
    { ...SILENCE, report: (diagnostic) => warnings.add(diagnostic) },
  );
  let values: Result["values"] = {};
  let ending: Ending;
  try {
    ending = await runToEnd(run, trial, warnings);
    values = measure(run, trial.measures, warnings);
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    const message = messageOf(error.diagnostic);
    return { status: "failed", values, message, warnings: warnings.texts };
  } finally {
    run.society.stop();
  }
  const verdict =
    run.exitCode === 0
      ? (warnings.verdict ?? verdictOn(ending, run, trial, values))
      : { status: "failed" as const, message: `it stopped with the code ${run.exitCode}` };
  return { ...verdict, values, warnings: warnings.texts };
}

async function runToEnd(run: Run, trial: Trial, warnings: Warnings): Promise<Ending> {
  const { kind } = run.language.steps;
  const activity = kind === "rounds" ? watchDecisions(run.society) : undefined;
  await run.loadPaths(trial.files);
  const until =
    trial.until === undefined ? undefined : new Source("the stop condition", trial.until);
  const ending = await run.finish({
    steps: trial.steps ?? (kind === "cycles" ? MOST_CYCLES : undefined),
    until,
  });
  if (ending === "quiet")
    for (const each of stuckGoals(run.society.agents.values()))
      warnings.add({ ...each, trouble: "stuck" });
  if (activity && activity.waiting.size > 0 && ending !== "met")
    warnings.add({
      severity: "warning",
      message: `at the end no action was possible for ${[...activity.waiting].join(" or ")}`,
      // A world that has done all that there was to do is not stuck.
      trouble: until || !activity.hasActed ? "stuck" : undefined,
    });
  return ending;
}

/** Keeps track of the agents that found nothing to do at their last step, and of whether any ever acted. */
function watchDecisions({ trace }: Society): { waiting: Set<string>; hasActed: boolean } {
  const activity = { waiting: new Set<string>(), hasActed: false };
  trace.subscribe(
    ({ agent, best }) => {
      activity.waiting[best ? "delete" : "add"](agent!);
      activity.hasActed ||= best !== undefined;
    },
    ["decision"],
  );
  return activity;
}

/** Judges whether a run that met no trouble has finished. */
function verdictOn(
  ending: Ending,
  run: Run,
  { steps, until }: Trial,
  values: Result["values"],
): Pick<Result, "status" | "message"> {
  const { kind } = run.language.steps;
  // Steps that were given are the run's length, unless it needs more to have something to measure.
  const isCutShort =
    ending === "paused" &&
    (kind === "cycles"
      ? steps === undefined || Object.values(values).includes(null)
      : kind !== "rounds");
  if (until === undefined ? !isCutShort : ending === "met") return { status: "finished" };
  const message =
    ending === "paused" ? "it passed its limit of steps" : "it ended with the stop condition unmet";
  return { status: "unfinished", message };
}

function measure(run: Run, measures: Trial["measures"], warnings: Warnings): Result["values"] {
  const figures = new Map(Object.entries(run.language.figures()));
  if (Object.keys(measures).length === 0)
    return Object.fromEntries([...figures].filter(([name]) => !UNUSUAL.has(name)));
  const valueOf = (name: string, expression: string): number | undefined => {
    if (expression !== "")
      return run.language.measure(new Source(`the measure ${name}`, expression));
    if (figures.has(name)) return figures.get(name);
    const guess = nearest(name, figures.keys());
    throw new ProgramError(`there is no measure ${name}`, {
      fix: guess
        ? `Did you mean ${guess}?`
        : `Give it as name=expression, or use ${[...figures.keys()].join(", ")}.`,
    });
  };
  return Object.fromEntries(
    Object.entries(measures).map(([name, expression]) => {
      const value = valueOf(name, expression);
      if (value !== undefined && !Number.isFinite(value))
        warnings.add({ severity: "warning", message: `the measure ${name} is ${value}` });
      return [name, Number.isFinite(value) ? value! : null];
    }),
  );
}
