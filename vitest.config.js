import { availableParallelism } from "node:os";
import { sep } from "node:path";
import { fileURLToPath, URL } from "node:url";
import { BaseSequencer } from "vitest/node";

const here = (path) => new URL(path, import.meta.url);
const under = (folder) =>
  new RegExp(fileURLToPath(here(folder)).replaceAll(sep, "/").replace(/\W/g, "\\$&"));

/** These spy on a module's exports, which only Vitest's own loader allows. */
const SPYING = ["test/library/compiled.test.ts"];

/** Without times from an earlier run, Vitest begins with the largest files, and these would be left running alone. */
const SLOW =
  /\/test\/(studio\/p|docs\.|site\.|nats\/|robustness\/limits|stores\/crashes|cli\/package)/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => SLOW.test(moduleId);
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

export default {
  test: {
    // Many tests wait on servers and the disk.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    // A worker loads the source once, for all its files. No test leaves anything global changed.
    isolate: false,
    // Most of what tests allocate dies young, so a large young generation saves much collecting.
    execArgv: [
      "--min-semi-space-size=64",
      "--max-semi-space-size=64",
      `--import=${here("test/support/worker.js")}`,
    ],
    // With extra authorities, Node 20 takes 60 ms longer to start, and tests start it very often. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: "", REGISTRY_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? "" },
    testTimeout: process.env.PROPERTY_RUNS ? 0 : 90_000,
    projects: [
      {
        extends: true,
        test: {
          name: "native",
          include: ["test/**/*.test.ts"],
          exclude: SPYING,
          setupFiles: ["test/support/source-stacks.js"],
          // Node loads these, by test/support/source-hooks.js.
          server: { deps: { external: [under("src/"), under("dist/")] } },
        },
      },
      { extends: true, test: { name: "spying", include: SPYING } },
    ],
  },
};
