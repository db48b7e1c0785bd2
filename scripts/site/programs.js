// Finds the programs on a page, and gives each the part of a studio's address that opens it.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, normalize } from "node:path";
import lz from "lz-string";
import { isTable, languageOf } from "../../dist/index.js";
import { nodeFiles } from "../../dist/node/files.js";
import { isModule, sourcesOf } from "../../dist/node/program-files.js";

const ROOT = process.cwd();
const EXAMPLES = JSON.parse(readFileSync("examples/index.json", "utf8"));
const RUNS = /^conatus (?:run|repl|check|plan|experiment) (.*)/;
/** A worker in a browser has no package but Conatus, and nothing of Node's. */
const NEEDS_NODE = /\b(?:from|import|require)\s*\(?["'](?!\.|conatus["'])|\bprocess\./;

/** For a file of a bundled example. */
export function exampleWith(path) {
  const found = EXAMPLES.find(({ id }) => {
    const { texts } = JSON.parse(readFileSync(`dist/studio/examples/${id}.json`, "utf8"));
    return Object.keys(texts).some((name) => join("examples", name) === normalize(path));
  });
  return found && `example=${found.id}`;
}

/**
 * Maps blocks of code to their programs. A page's files grow as it goes, as they do in the test of the docs,
 * so a block opens the program as it is at the first command that uses it.
 */
export function studioLinks(blocks) {
  const links = new Map();
  if (!blocks.some(({ info }) => info === "console")) return links;
  // What a program needs is found as `conatus studio` finds it, which is on the disk.
  const folder = mkdtempSync(join(tmpdir(), "conatus-site-"));
  if (blocks.some(({ content }) => content.includes("examples/")))
    cpSync("examples", join(folder, "examples"), { recursive: true });
  process.chdir(folder);
  try {
    const files = new Map();
    for (const block of blocks) {
      const [language, file] = block.info.split(" file=");
      if (file) {
        mkdirSync(dirname(file), { recursive: true });
        appendFileSync(file, block.content);
        files.set(block, normalize(file));
      }
      const transcripts = language === "console" ? block.content.split(/^\$ /m) : [];
      // A program that needs Java is shown with the error that says so.
      const program = !/\berror: /.test(block.content) && transcripts.map(programOf).find(Boolean);
      if (!program) continue;
      links.set(block, program.link);
      for (const [earlier, name] of files)
        if (program.names.includes(name) && !links.has(earlier)) links.set(earlier, program.link);
    }
  } finally {
    process.chdir(ROOT);
    rmSync(folder, { recursive: true });
  }
  return links;
}

function programOf(transcript) {
  const words = RUNS.exec(transcript)?.[1].split(" ") ?? [];
  const paths = words.filter((word) => languageOf(word));
  if (words.join(" ") === "--language snepslog") {
    // What was typed at the prompt is a program too.
    const typed = transcript.match(/(?<=^(?:\*?:|=><=) ).*\n/gm).join("");
    rmSync("session.snepslog", { force: true });
    appendFileSync("session.snepslog", typed);
    paths.push("session.snepslog");
  }
  if (paths.length === 0) return undefined;
  const options = /--search deep\b/.test(transcript) ? { search: "deep" } : {};
  const example = EXAMPLES.find(
    (each) => each.paths.map((path) => `examples/${path}`).join() === paths.join(),
  );
  if (example && !options.search) return { link: `example=${example.id}`, names: [] };

  const sources = sourcesOf(paths, nodeFiles);
  const canRun = ({ name, text }) =>
    isModule(name) ? !NEEDS_NODE.test(text) : (languageOf(name) ?? isTable(name));
  if (!sources.every(canRun)) return undefined;
  const texts = Object.fromEntries(sources.map(({ name, text }) => [name, text]));
  const code = lz.compressToEncodedURIComponent(JSON.stringify({ paths, texts, options }));
  return { link: `program=${encodeURIComponent(code)}`, names: Object.keys(texts).map(normalize) };
}
