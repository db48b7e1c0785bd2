/* Reads a project file, with those that it uses. */
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Files, Source } from "../../kernel/source.js";
import { mistakesOf, oncePerSource, refuseErrors } from "../../program/parsing.js";
import { JcmReader } from "./jcm-reader.js";
import { Mas2jReader } from "./mas2j-reader.js";
import type { Project, Word } from "./project-parts.js";
import { ProjectWords } from "./project-words.js";

const CARTAGO = /^(jaca|c4jason)\.CartagoEnvironment$/;
const MOST_FILES = 100;

/** One file alone, as far as it can be read. */
export const parseProject = /* @__PURE__ */ oncePerSource((source): Project => {
  const project: Project = {
    name: "",
    environments: [],
    agents: [],
    sourcePath: [],
    hasArtifacts: false,
    uses: [],
    workspaces: [],
    artifacts: [],
    placements: [],
    diagnostics: [],
  };
  try {
    (isJcm(source) ? new JcmReader(source) : new Mas2jReader(source)).read(project);
  } catch (error) {
    project.diagnostics.push(...mistakesOf(error));
  }
  const own = project.environments.filter(({ name }) => !CARTAGO.test(name.text));
  project.hasArtifacts ||= own.length < project.environments.length;
  // Jason's own environment does nothing.
  project.environments = own.filter(({ name }) => name.text !== "jason.environment.Environment");
  return project;
});

/** The first word tells, unless the file's name says `.mas2j`. JaCaMo too reads Jason's projects under any name. */
function isJcm(source: Source): boolean {
  if (/\.mas2j$/i.test(source.name)) return false;
  const first = new ProjectWords(source).peek()?.text;
  return /\.jcm$/i.test(source.name) ? first !== "MAS" : first === "mas";
}

/** Throws if it has a mistake. What it uses comes before its own contents, and each file is taken once. */
export function readProject(source: Source, files: Files | undefined): Project {
  const own = refuseErrors(parseProject(source));
  if (own.uses.length === 0) return own;
  const parts: Project[] = [];
  const seen = new Set([source.text]);
  const take = (project: Project, folder: string): void => {
    for (const use of project.uses) {
      const used = usedFile(use, files);
      // One file may be reached by many paths, so it is known by its text.
      if (seen.has(used.text)) continue;
      if (seen.add(used.text).size > MOST_FILES)
        throw new ProgramError(`a project may use at most ${MOST_FILES} others`, use);
      take(refuseErrors(parseProject(used)), folder + use.text.replace(/[^/]*$/, ""));
    }
    const agents = [...parts, project].flatMap((each) => each.agents);
    parts.push({
      ...project,
      sourcePath: project.sourcePath.flatMap((each) => [each, folder + each]),
      // In a file that is used, `*` does not reach the agents of the file that uses it.
      placements: project.placements.flatMap((each) =>
        each.agent.text === "*" ? agents.map(({ name }) => ({ ...each, agent: name })) : each,
      ),
    });
  };
  take(own, "");
  return {
    ...own,
    agents: parts.flatMap((each) => each.agents),
    sourcePath: [...new Set([own, ...parts].flatMap((each) => each.sourcePath))],
    workspaces: parts.flatMap((each) => each.workspaces),
    artifacts: parts.flatMap((each) => each.artifacts),
    placements: parts.flatMap((each) => each.placements),
    diagnostics: parts.flatMap((each) => each.diagnostics),
  };
}

function usedFile({ text, span }: Word, files: Files | undefined): Source {
  const source = locating(span, () => files?.read(text, span.source));
  if (source) return source;
  throw new ProgramError(`there is no file ${text}`, {
    span,
    fix: "It is looked for beside this file, and in the working directory.",
  });
}
