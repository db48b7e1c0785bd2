import { describe, nearest, ProgramError } from "../kernel/diagnostic.js";
import { type Files, Source } from "../kernel/source.js";
import { languageOfAll, openSession } from "../sessions/open.js";
import { type Session, SILENCE } from "../sessions/session.js";
import type { Result, Trial } from "./design.js";

/** For agents that are given no count, so that a program that never ends is still a row. */
const MOST_CYCLES = 100_000_000;
/** Figures that are measured only on request. */
const UNUSUAL = new Set(["failures", "nodes", "ticks"]);

/** A program's mistake is a result like any other. */
export async function runTrial(trial: Trial, files: Files): Promise<Result> {
  const language = languageOfAll(trial.files);
  const session = await openSession(trial.files, { ...trial, files, fast: true }, SILENCE);
  try {
    for (const path of trial.files) {
      const source = files.read(path);
      if (!source) throw new ProgramError(`there is no file ${path}`);
      if (!session.hasExited) await session.load(source);
    }
    const until =
      trial.until === undefined ? undefined : new Source("the stop condition", trial.until);
    const ending = await session.run({
      steps: trial.steps ?? (language === "agentspeak" ? MOST_CYCLES : undefined),
      until,
    });
    const values = measure(session, trial.measures);
    if (session.exitCode !== 0)
      return { status: "failed", values, message: `it stopped with the code ${session.exitCode}` };
    // Steps that were given are the run's length, unless it needs more to have something to measure.
    const isCutShort =
      ending === "paused" &&
      (language === "snepslog" ||
        (language === "agentspeak" &&
          (trial.steps === undefined || Object.values(values).includes(null))));
    if (until ? ending === "met" : !isCutShort) return { status: "finished", values };
    return {
      status: "unfinished",
      values,
      message:
        ending === "paused"
          ? "it passed its limit of steps"
          : "it ended with the stop condition unmet",
    };
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    return { status: "failed", values: {}, message: describe(error.diagnostic) };
  } finally {
    session.society.stop();
  }
}

function measure(session: Session, measures: Trial["measures"]): Result["values"] {
  const figures = new Map(Object.entries(session.figures()));
  if (Object.keys(measures).length === 0)
    return Object.fromEntries([...figures].filter(([name]) => !UNUSUAL.has(name)));
  const valueOf = (name: string, expression: string): number | undefined => {
    if (expression !== "") return session.measure(new Source(`the measure ${name}`, expression));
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
      return [name, Number.isFinite(value) ? value! : null];
    }),
  );
}
