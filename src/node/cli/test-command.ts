import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { plural, ProgramError } from "../../kernel/diagnostic.js";
import { artifactsOf } from "../../languages/agentspeak/project-artifacts.js";
import { runTests } from "../../languages/agentspeak/test-runner.js";
import { agentNameOf } from "../../library/languages.js";
import { setUp } from "../../library/runs/agentspeak.js";
import { Run } from "../../library/runs/run.js";
import { SILENCE } from "../../library/runs/settings.js";
import { programFilesIn } from "../checking.js";
import { nodeFiles } from "../files.js";
import { formatDiagnostic } from "./diagnostics.js";
import { UsageError } from "./frontend.js";
import { jacamoSettingOf, testFolderOf } from "../jacamo-tests.js";
import { type FileResult, hasFailed, reserveJunit, writeJunit } from "./junit.js";
import type { Terminal } from "./terminal.js";

export interface TestOptions {
  readonly seed: number;
  readonly date?: number;
  readonly junit?: string;
  readonly path?: readonly string[];
}

/** Returns whether some test ran and none failed. */
export async function testCommand(
  paths: readonly string[],
  options: TestOptions,
  terminal: Terminal,
): Promise<boolean> {
  const { colors } = terminal;
  for (const folder of options.path ?? [])
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`there is no folder ${folder}`);
  const sources = paths.flatMap(sourcesAt);
  if (options.junit !== undefined) reserveJunit(options.junit);
  const files: FileResult[] = [];
  for (const path of sources) {
    const file = await testFile(path, options);
    if (file.results.length === 0) continue;
    files.push(file);
    terminal.line(path);
    for (const { name, failures } of file.results) {
      terminal.line(
        `  ${failures.length === 0 ? colors.green("pass") : colors.red("FAIL")} ${name}`,
      );
      for (const failure of failures)
        terminal.write(formatDiagnostic(failure, colors).replace(/^(?=.)/gm, "    "));
    }
    if (file.results.some(hasFailed))
      for (const line of file.output.slice(-50)) terminal.line(colors.dim(`  ${line}`));
  }
  const all = files.flatMap(({ results }) => results);
  const failed = all.filter(hasFailed).length;
  const assertions = all.reduce((total, each) => total + each.assertions, 0);
  if (options.junit !== undefined && all.length > 0) writeJunit(options.junit, files);
  if (all.length > 0)
    terminal.line(
      `${all.length - failed} passed, ${failed} failed, ${plural(assertions, "assertion")}`,
    );
  else
    terminal.report({
      severity: "error",
      message: "no test ran",
      fix: "Put @[test] before each plan that is a test.",
    });
  return all.length > 0 && failed === 0;
}

/** In a folder, a file that never speaks of tests is not even read as a program. */
function sourcesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`there is no file or folder ${path}`);
  if (!stats.isDirectory()) {
    if (/\.jcm$/i.test(path)) return sourcesAt(testFolderOf(path));
    if (path.toLowerCase().endsWith(".asl")) return [path];
    throw new UsageError(`${path} is neither an .asl file nor a folder`);
  }
  const isTest = (file: string): boolean =>
    /\.asl$/i.test(file) && /@[^@]*[[,]\s*test\s*[,\]]/.test(nodeFiles.read(file)!.text);
  return programFilesIn(path).filter(isTest);
}

async function testFile(
  path: string,
  { seed, date = 0, path: folders = [] }: TestOptions,
): Promise<FileResult> {
  const { runtime } = new Run(setUp, { seed, date, files: nodeFiles }, SILENCE).language;
  runtime.loader.sourcePath.push(...folders);
  const output: string[] = [];
  runtime.society.trace.subscribe(
    (event) =>
      output.push(
        event.kind === "log"
          ? `[${event.agent}] ${event.text}`
          : `warning: ${event.diagnostic.message}`,
      ),
    ["log", "warning"],
  );
  // Tests that look at `code_src` expect the form that Jason's harness gives it.
  const name = isAbsolute(path) || path.startsWith(".") ? path : `./${path}`;
  try {
    const setting = jacamoSettingOf(path);
    if (setting) {
      runtime.loader.project = setting.root;
      runtime.loader.sourcePath.push(...setting.sourcePath);
      artifactsOf(runtime);
    }
    return {
      path,
      results: await runTests(runtime, nodeFiles.read(name)!, agentNameOf(path)),
      output,
    };
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    return {
      path,
      results: [{ name: "the file itself", assertions: 0, failures: error.diagnostics }],
      output,
    };
  }
}
