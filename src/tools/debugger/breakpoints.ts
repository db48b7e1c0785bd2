/*
 * Where a run can halt: before a plan's head or one of its steps, a SNePSLOG command, an English sentence, a PDDL
 * action or goal, and a world's operator or event.
 */
import {
  type Files,
  type Place,
  placeOf,
  type Source,
  type Span,
  whole,
} from "../../kernel/source.js";
import { entriesIn } from "../../languages/english/tokens.js";
import { Gridworld } from "../../languages/gridworld/gridworld.js";
import { readDefinition } from "../../languages/pddl/expressions.js";
import { readScript } from "../../languages/snepslog/script.js";
import { inert } from "../../library/inert-files.js";
import { isProject, languageOf, languageOfAll } from "../../library/languages.js";
import { mistakesOf, refuseErrors } from "../../program/parsing.js";
import { type HaltingPoint, pointOf, pointsOfPlans } from "./plan-lines.js";

export interface Breakpoint {
  readonly file: string;
  readonly line: number;
}

/** Whether a run that has come to this place halts there. */
export function hasBreakpoint(breakpoints: readonly Breakpoint[], span: Span): boolean {
  const own = breakpoints.filter(({ file }) => file === span.source.name);
  const point = own.length > 0 ? pointAt(span) : undefined;
  return point !== undefined && own.some(({ line }) => covers(point, line));
}

/** What to mark at a halt before this place. Of a plan, that is its head from the trigger on. */
export function placeOfHalt(span: Span): Place {
  const [place, { line, lastLine }] = [placeOf(span), pointAt(span) ?? pointOf(span)];
  return {
    ...place,
    ...(line > place.line && { line, column: 1 }),
    ...(lastLine < place.endLine && {
      endLine: lastLine,
      endColumn: span.source.line(lastLine).length + 1,
    }),
  };
}

function pointAt(span: Span): HaltingPoint | undefined {
  if (languageOf(span.source.name) !== "agentspeak") return pointOf(span);
  return unlessMistaken(() => pointsOfPlans(span.source))?.find(
    ({ start }) => start === span.start,
  );
}

/**
 * For each breakpoint, the one that a run of these files could halt at: on the first line of what it is in, or else on
 * the next line that can halt. It is undefined if there is no such line. One in a file with a mistake stays as it is.
 */
export function placeBreakpoints(
  breakpoints: readonly Breakpoint[],
  paths: readonly string[],
  given: Files,
): (Breakpoint | undefined)[] {
  const files = inert(given);
  const byFile = new Map(
    [...new Set(breakpoints.map(({ file }) => file))].map((file) => [
      file,
      unlessMistaken(() => pointsIn(files.read(file), paths, files)),
    ]),
  );
  return breakpoints.map(({ file, line }) => {
    const points = byFile.get(file)?.toSorted((one, other) => one.line - other.line);
    if (!points) return { file, line };
    const point =
      points.find((each) => each.line === line) ??
      points.findLast((each) => covers(each, line)) ??
      points.find((each) => each.line > line);
    return point && { file, line: point.line };
  });
}

function covers({ firstLine, lastLine }: HaltingPoint, line: number): boolean {
  return line >= firstLine && line <= lastLine;
}

/** An agent that includes SNePSLOG or English reads all of it as it starts, and so takes no step for it. */
function pointsIn(
  source: Source | undefined,
  paths: readonly string[],
  files: Files,
): HaltingPoint[] {
  if (!source || isProject(source.name)) return [];
  switch (languageOf(source.name)) {
    case "agentspeak":
      return pointsOfPlans(source);
    case "snepslog":
      if (languageOfAll(paths) !== "snepslog") return [];
      return refuseErrors(readScript(source)).items.map(({ span }) => pointOf(span));
    case "english":
      if (!paths.some((path) => files.read(path)?.name === source.name)) return [];
      return Array.from(entriesIn(whole(source)), ({ span }) => pointOf(span));
    case "pddl":
      return readDefinition(source)
        .sections.filter(({ items: [head] }) => head?.name === ":action" || head?.name === ":goal")
        .map(pointOf);
    case "lisp":
      return operatorsOf(source, paths, files).map(pointOf);
    default:
      return [];
  }
}

/** Lisp makes a world's operators as it runs, so the world is loaded, with its steps left out. */
function operatorsOf(source: Source, paths: readonly string[], files: Files): Span[] {
  const world = new Gridworld({ files, isRehearsal: true });
  const own = paths.flatMap((path) => (languageOf(path) === "lisp" && files.read(path)) || []);
  for (const each of own.length > 0 ? own : [source]) if (!world.hasExited) world.load(each);
  const { catalogue } = world;
  catalogue.refresh();
  return [...catalogue.models, ...catalogue.actuals].flatMap(({ span }) =>
    span?.source.name === source.name ? span : [],
  );
}

function unlessMistaken<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    return void mistakesOf(error);
  }
}
