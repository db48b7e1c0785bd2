/* Where JaCaMo's projects keep their tests, and what those tests may include. */
import { dirname, join, resolve, sep } from "node:path";
import { type Files, Source } from "../kernel/source.js";
import { readProject } from "../languages/agentspeak/project-file.js";
import { nodeFiles } from "./files.js";

const TEST_FOLDER = `${sep}src${sep}test${sep}`;
const USUAL_PATH = ["src/agt", "src/agt/inc", "src/test/agt", "src/test/inc"];

export interface TestSetting {
  /** Stands for a project file in the project's own folder, which paths and modules are relative to. */
  readonly root: Source;
  readonly sourcePath: readonly string[];
}

/** For a file under a project's `src/test`. It takes the `asl-path` of any `tests.jcm` there. */
export function jacamoSettingOf(path: string): TestSetting | undefined {
  const whole = resolve(path);
  const at = whole.lastIndexOf(TEST_FOLDER);
  if (at < 0 || !whole.startsWith(`agt${sep}`, at + TEST_FOLDER.length)) return undefined;
  const depth = whole.slice(at + 1).split(sep).length - 1;
  const folder = join(dirname(path), "../".repeat(depth));
  const project = nodeFiles.read(join(folder, "src/test/tests.jcm"));
  const declared = project ? readProject(project, nodeFiles).sourcePath : [];
  return {
    root: new Source(join(folder, "tests.jcm"), ""),
    sourcePath: [...declared, ...USUAL_PATH],
  };
}

/** The folder of tests that goes with a `.jcm` file: the project's own, or the one that runs its tests. */
export function testFolderOf(project: string): string {
  const folder = dirname(project);
  return join(folder, `${resolve(folder)}${sep}`.endsWith(TEST_FOLDER) ? "agt" : "src/test/agt");
}

/** The same files, in which one under `src/test` finds what `conatus test` would let it include. */
export function withTestPaths(files: Files): Files {
  return {
    read(path, from) {
      const found = files.read(path, from);
      if (found || !from) return found;
      const setting = jacamoSettingOf(from.name.replace(/(src.test.)inc/, "$1agt"));
      return setting?.sourcePath
        .map((folder) => files.read(join(folder, path), setting.root))
        .find(Boolean);
    },
  };
}
