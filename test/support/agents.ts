import { posix } from "node:path";
import { expect } from "vitest";
import { stuckGoals } from "../../src/explain/stuck.js";
import { ProgramError, Source, spanLocation } from "../../src/index.js";
import { prepareProject, startProject } from "../../src/languages/agentspeak/project.js";
import { FULL_DIALECT } from "../../src/library/full-dialect.js";
import { AgentSpeak } from "../../src/languages/agentspeak/runtime.js";
import { ALL_FRONT_ENDS } from "../../src/library/front-ends/all.js";
import { Inclusions } from "../../src/library/inclusions.js";
import { Society } from "../../src/society/society.js";

/** Files in memory. A module is given as its default export, under its path with no extension. */
function filesOf(contents) {
  const find = (path, from) =>
    [posix.join(posix.dirname(from?.name ?? ""), path), path].find((name) => name in contents);
  return {
    read(path, from) {
      const name = find(path, from);
      return typeof contents[name] === "string" ? new Source(name, contents[name]) : undefined;
    },
    import(path, from) {
      const name = find(path, from);
      return name === undefined ? undefined : { default: contents[name] };
    },
    list: (folder) => Object.keys(contents).filter((name) => name.startsWith(`${folder}/`)),
    write: (path, text) => (contents[path] = text),
  };
}

/** Runs the text of an agent `a`, or the first of some files, until nothing more can happen. */
export async function run(program, options = {}) {
  const contents = typeof program === "string" ? { "a.asl": program } : program;
  const files = filesOf(contents);
  const society = new Society({ date: 0, ...options });
  const runtime = new AgentSpeak(
    society,
    files,
    FULL_DIALECT,
    new Inclusions(society, ALL_FRONT_ENDS).of,
  );
  const result = { lines: [], said: [], output: "", warnings: [] };
  society.trace.subscribe(
    ({ kind, agent, text, diagnostic }) => {
      if (kind === "warning") return result.warnings.push(diagnostic.message);
      if (kind === "output") return (result.output += text);
      result.lines.push(`[${agent}] ${text}`);
      result.said.push(text);
    },
    ["log", "output", "warning"],
  );
  const source = files.read(Object.keys(contents)[0]);
  if (/\.(mas2j|jcm)$/.test(source.name))
    await startProject(runtime, prepareProject(runtime, source));
  else runtime.createAgent(posix.basename(source.name, ".asl"), runtime.loader.compile(source));
  const end = await society.run({ fast: true, until: () => society.cycles > 5_000_000 });
  expect(end, "the run should end").not.toBe("paused");
  const stuck = end === "quiet" ? stuckGoals(society.agents.values()) : [];
  society.stop();
  return {
    ...result,
    stuck: stuck.map(({ message }) => message),
    exitCode: runtime.platform.exitCode,
  };
}

/** What a program prints, without agents' names. It must give no warning. */
export async function said(program, options?) {
  const result = await run(program, options);
  expect(result.warnings).toEqual([]);
  return result.said;
}

/** An agent that takes these steps, and has these other clauses. */
export const doing = (steps, clauses = "") => `!main. +!main <- ${steps}.\n${clauses}`;

/** A project with an agent for each text, in order. */
export function project(agents, { settings = "", files = {} } = {}) {
  const names = Object.keys(agents);
  return {
    "p.mas2j": `MAS p { ${settings} agents: ${names.map((name) => `${name};`).join(" ")} }`,
    ...Object.fromEntries(names.map((name) => [`${name.split(" ")[0]}.asl`, agents[name]])),
    ...files,
  };
}

/** The mistakes that keep a program from loading, each with its place and the text there. */
export async function mistakes(program) {
  const error = await run(program).then(
    () => new Error("there was no mistake"),
    (thrown) => thrown,
  );
  if (!(error instanceof ProgramError)) throw error;
  return [error.diagnostic, ...error.others].map(({ message, fix, span }) => ({
    message,
    fix,
    at: span && spanLocation(span),
    text: span?.source.text.slice(span.start, span.end),
  }));
}
