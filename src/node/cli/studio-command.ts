import { createHash } from "node:crypto";
import { existsSync, watchFile } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ProgramError } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import { languageOf } from "../../library/languages.js";
import { nodeFiles } from "../files.js";
import { PACKAGE_ROOT } from "../package.js";
import { isSqliteFile } from "../storage/store-reading.js";
import { gather, gatherStore } from "../studio/project.js";
import { StudioServer } from "../studio/server.js";
import { languageFor, readSources, UsageError } from "./frontend.js";
import type { Terminal } from "./terminal.js";

export interface StudioOptions {
  readonly port?: number;
  readonly open: boolean;
}

const USUAL_PORT = 4170;
const PORTS_TRIED = 20;
/** In milliseconds. Polling also sees a file that an editor replaces, or that does not exist yet. */
const WATCH_INTERVAL = 250;

/** Serves until the process is ended. */
export async function studioCommand(
  paths: readonly string[],
  { port, open }: StudioOptions,
  terminal: Terminal,
): Promise<never> {
  const isOfRun = paths.length === 1 && !languageOf(paths[0]!) && existsSync(paths[0]!);
  if (!isOfRun) languageFor(readSources(paths).map(({ name }) => name));
  const server = new StudioServer(join(PACKAGE_ROOT, "dist/studio"));
  if (isOfRun && isSqliteFile(paths[0]!)) await showStore(paths[0]!, server);
  else if (paths.length > 0) follow(paths, server, terminal);
  await listen(server, port);
  terminal.line(`The studio is at ${server.url}`);
  terminal.note("Ctrl-C stops it.");
  const opener = open ? await import("open") : undefined;
  await opener
    ?.default(server.url)
    .catch(() => terminal.note("No browser could be started, so open that address yourself."));
  return new Promise(() => undefined);
}

/** A store that cannot be read is refused before anything is served. */
async function showStore(path: string, server: StudioServer): Promise<void> {
  await gatherStore(path);
  server.publishLatest(async () => ({ ...(await gatherStore(path)), id: "store" }));
}

/** Publishes the program now, and whenever one of its files changes. */
function follow(paths: readonly string[], server: StudioServer, terminal: Terminal): void {
  const id = createHash("sha256")
    .update(paths.map((path) => resolve(path)).join("\n"))
    .digest("hex")
    .slice(0, 16);
  const watched = new Set<string>();
  let published = "";
  const watch = (path: string): void => {
    if (addIfNew(watched, resolve(path))) watchFile(path, { interval: WATCH_INTERVAL }, refresh);
  };
  const publish = (): void => {
    paths.forEach(watch);
    const gathered = gather(paths, {
      read(path, from) {
        const source = nodeFiles.read(path, from);
        watch(source?.name ?? join(dirname(from?.name ?? "."), path));
        return source;
      },
    });
    if (published !== (published = JSON.stringify(gathered))) server.publish(id, gathered);
  };
  const refresh = (): void => {
    try {
      publish();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      terminal.reportAll(error);
    }
  };
  publish();
}

async function listen(server: StudioServer, given: number | undefined): Promise<void> {
  for (let port = given ?? USUAL_PORT; ; port++) {
    try {
      return await server.listen(port);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE" && given === undefined && port < USUAL_PORT + PORTS_TRIED) continue;
      const cause = code === "EADDRINUSE" ? "is in use" : `cannot be listened on (${code})`;
      throw new UsageError(
        `port ${port} ${cause}; choose another with --port, or any free one with --port 0`,
      );
    }
  }
}
