import { plainConduct } from "../intentions/mind.js";
import { PlanLibrary } from "../intentions/plan-library.js";
import { ProgramError } from "../kernel/diagnostic.js";
import { type Files, MODULE_EXTENSIONS, type Source } from "../kernel/source.js";
import { prepareProject } from "../languages/agentspeak/project.js";
import { AgentSpeak } from "../languages/agentspeak/runtime.js";
import { defaultExport } from "../languages/agentspeak/user-code.js";
import { mistakesIn } from "../languages/english/script.js";
import { Gridworld } from "../languages/gridworld/gridworld.js";
import { ScriptReader } from "../languages/snepslog/script.js";
import { Inclusions } from "../library/inclusions.js";
import { languageOf } from "../library/languages.js";
import { conversationWith, notation } from "../library/talk.js";
import { Society } from "../society/society.js";
import { type Finding, Findings } from "./finding.js";

/** The mistakes in the files of one program. It takes no step, runs no module and writes nothing. */
export function check(paths: readonly string[], given: Files): Finding[] {
  const findings = new Findings();
  const files = inert(given);
  const society = new Society();
  const gridworld = new Gridworld({ files, isRehearsal: true });
  for (const path of paths)
    findings.attempt("error", () => {
      const source = files.read(path);
      if (!source) throw new ProgramError(`there is no file ${path}`);
      const language = languageOf(path);
      if (language === "lisp") return gridworld.load(source);
      if (language === "snepslog") return ScriptReader.check(source);
      if (language === "agentspeak")
        return compile(
          source,
          new AgentSpeak(society, files, new Inclusions(society, { files }).of),
        );
      const agent = society.createAgent("agent", {
        plans: new PlanLibrary(),
        conduct: plainConduct(notation),
      });
      for (const each of mistakesIn(source, conversationWith(agent, society), notation))
        findings.add("error", each);
    });
  return findings.all;
}

function compile(source: Source, runtime: AgentSpeak): void {
  if (!/\.mas2j$/i.test(source.name)) return void runtime.loader.compile(source);
  const { environment } = prepareProject(runtime, source);
  if (environment)
    defaultExport(runtime, environment.name.text, "environment", environment.name.span);
}

/** A module is only looked for. */
function inert(files: Files): Files {
  return {
    read: (path, from) => files.read(path, from),
    import: (path, from) =>
      MODULE_EXTENSIONS.some((extension) => files.read(path + extension, from))
        ? { default: () => undefined }
        : undefined,
  };
}
