import { existsSync, statSync } from "node:fs";
import { normalize } from "node:path";
import { plural } from "../../kernel/diagnostic.js";
import { placeOf } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import { type Finding, inOrder } from "../../tools/check/finding.js";
import { checkEach, checkProgram, formOneWorld } from "../../tools/check/programs.js";
import { normalising, programFilesIn, programsAround } from "../checking.js";
import { nodeFiles } from "../files.js";
import { withTestPaths } from "../jacamo-tests.js";
import { codeFrame, formatDiagnostic } from "./diagnostics.js";
import { languageFor, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface CheckOptions {
  readonly json?: boolean;
  readonly strict?: boolean;
}

/** Returns whether the files pass. */
export function checkCommand(
  given: readonly string[],
  { json, strict }: CheckOptions,
  terminal: Terminal,
): boolean {
  const { findings, count } = findingsIn(given.map(normalize));
  const counts = (["error", "warning", "hint"] as const).map(
    (kind) => [kind, findings.filter(({ severity }) => severity === kind).length] as const,
  );
  if (json) terminal.line(JSON.stringify(findings.map(findingData), null, 2));
  else {
    for (const each of findings) terminal.line(formatDiagnostic(each, terminal.colors));
    const summary = counts
      .flatMap(([kind, number]) => (number > 0 ? plural(number, kind) : []))
      .join(", ");
    terminal.line(`${plural(count, "file")} checked: ${summary || "nothing found"}.`);
  }
  return !findings.some(
    ({ severity }) => severity === "error" || (strict && severity === "warning"),
  );
}

function findingsIn(paths: readonly string[]): { findings: Finding[]; count: number } {
  const files = withTestPaths(normalising(nodeFiles));
  for (const path of paths) if (!existsSync(path)) throw new UsageError(`there is no file ${path}`);
  const named = paths.filter((path) => !statSync(path).isDirectory());
  const found = paths.filter((path) => !named.includes(path)).flatMap(programFilesIn);
  for (const path of named) languageFor([path]);
  if (named.length + found.length === 0)
    throw new UsageError(`there is no program in ${paths.join(" or ")}`);
  const [lisp, knowledge, pddl] = (["lisp", "snepslog", "pddl"] as const).map((language) =>
    named.filter((path) => languageOf(path) === language),
  ) as [string[], string[], string[]];
  // Files that are named together load together, as they do in a run.
  const wholes = [formOneWorld(lisp, files) ? lisp : [], knowledge, pddl].filter(
    ({ length }) => length > 1,
  );
  const rest = [...named, ...found].filter((path) => !wholes.flat().includes(path));
  const isAlone = paths.length === 1 && named.length === 1;
  const programs = [
    ...wholes.map((each) => checkProgram(each, files)),
    ...(isAlone ? programsAround(named[0]!, files) : checkEach(rest, files)),
  ];
  // Of a program that was only found around a file, the rest was not asked about.
  const isPart = isAlone && programs.every((each) => each.paths.join() !== named[0]);
  const wanted = programs.flatMap((each) =>
    each.findings.filter(
      ({ span }) => !isAlone || each.paths.join() === named[0] || span.source.name === named[0],
    ),
  );
  const count = isPart
    ? 1
    : new Set([
        ...named,
        ...found,
        ...programs.flatMap(({ parts }) => [...parts].filter(languageOf)),
      ]).size;
  return { findings: inOrder(wanted), count };
}

function findingData({ severity, code, message, fix, span, notes = [] }: Finding): object {
  return {
    ...placeOf(span),
    severity,
    code,
    message,
    fix,
    frame: codeFrame(span, 0),
    notes: notes.map((note) => ({ ...placeOf(note.span), message: note.message })),
  };
}
