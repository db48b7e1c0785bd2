/* The results of tests, and their report in JUnit's XML. */
import { dirname } from "node:path";
import { describe, type Diagnostic, ProgramError } from "../../kernel/diagnostic.js";
import { spanLocation } from "../../kernel/source.js";
import type { TestResult } from "../../languages/agentspeak/test-runner.js";
import { claim, makeFolder, replaceFiles } from "../output-files.js";
import { refusing } from "../system-errors.js";
import { checkOutput, UsageError } from "./frontend.js";

const REPORT_BEGINNING = /^\s*(<\?xml[^>]*>\s*)?<testsuite/;

export interface FileResult {
  readonly path: string;
  readonly results: readonly TestResult[];
  /** What its agents printed, which is shown if a test fails. */
  readonly output: readonly string[];
}

export function hasFailed({ failures }: TestResult): boolean {
  return failures.length > 0;
}

/** To be called before any test runs. A path that will not do is a mistake in the command line. */
export function reserveJunit(path: string): void {
  try {
    checkOutput(path, "a JUnit report", (beginning) => REPORT_BEGINNING.test(beginning));
    refusing(path, "written", () => makeFolder(dirname(path)));
    claim(path);
  } catch (error) {
    throw error instanceof ProgramError ? new UsageError(describe(error.diagnostic)) : error;
  }
}

export function writeJunit(path: string, files: readonly FileResult[]): void {
  replaceFiles({ [path]: junit(files) });
}

function junit(files: readonly FileResult[]): string {
  const counts = (results: readonly TestResult[]): string =>
    `tests="${results.length}" failures="${results.filter(hasFailed).length}"`;
  const failure = ({ message, span }: Diagnostic): string =>
    `      <failure message="${escaped(message)}">${escaped(span ? spanLocation(span) : "")}</failure>`;
  const suites = files.flatMap(({ path, results, output }) => [
    `  <testsuite name="${escaped(path)}" ${counts(results)}>`,
    ...results.flatMap(({ name, assertions, failures }) => [
      `    <testcase classname="${escaped(path)}" name="${escaped(name)}" assertions="${assertions}">`,
      ...failures.map(failure),
      "    </testcase>",
    ]),
    `    <system-out>${escaped(output.join("\n"))}</system-out>`,
    "  </testsuite>",
  ]);
  const all = files.flatMap(({ results }) => results);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts(all)}>`,
    ...suites,
    "</testsuites>",
    "",
  ].join("\n");
}

/** XML cannot hold most control characters at all. */
function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|\p{Cs}|[\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"\n]/g, (each) => `&#${each.charCodeAt(0)};`);
}
