// Runs the documentation. A block marked `file=NAME` is saved under that name, or added to it. In a
// `console` block, `$ conatus ...` is run, lines after a prompt such as `>>` or `name>` are its
// input, and the rest is its output, in which a line `...` stands for any lines.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { BIN, conatus, folderWith, ROOT } from "./support/command.js";

const PROMPT = /^(?:>>|\?\?|\.\.|\w+>) (.*)/;
/** `conatus run` echoes these, so they are input only to `conatus repl`. */
const ECHOED_PROMPT = /^(?:\*?:|=><=|-->|>(?! *\d+ \|)) (.*)/;
const manual = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) =>
  name.endsWith(".md"),
);
const pages = ["README.md", ...manual.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page) => [...textOf(page).matchAll(/^```(\w*)(?: file=(\S+))?\n([^]*?)^```/gm)];

/** For `$ npx tsx FILE ARGUMENT...`. */
function typescript([file, ...args], cwd) {
  const outfile = join(cwd, `${basename(file)}.mjs`);
  buildSync({
    entryPoints: [join(cwd, file)],
    outfile,
    packages: "external",
    bundle: true,
    format: "esm",
  });
  return spawnSync(process.execPath, [outfile, ...args], { cwd, encoding: "utf8" });
}

function expectTranscript(transcript, cwd) {
  const [command, ...lines] = transcript.trimEnd().split("\n");
  const isPrompt = command.startsWith("conatus repl");
  const typed = (line) => PROMPT.exec(line) ?? (isPrompt ? ECHOED_PROMPT.exec(line) : null);
  const input = lines.flatMap((line) => typed(line)?.[1] ?? []).join("\n");
  const [program, ...args] = [...command.matchAll(/'([^']*)'|\S+/g)].map(
    ([word, quoted]) => quoted ?? word,
  );
  const env = {
    ...process.env,
    NO_COLOR: "1",
    PATH: join(cwd, "bin") + delimiter + process.env.PATH,
  };
  const { stdout, stderr, status } = {
    conatus: () => conatus(args, { input, cwd }),
    node: () => spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" }),
    npx: () => typescript(args.slice(1), cwd),
  }[program]();
  const escaped = (line) => line.replace(/[^\w ]/g, "\\$&");
  const pattern = lines
    .filter((line) => !typed(line))
    .map((line) => (line === "..." ? "(?:.*\n)*?" : `${escaped(line)} *\n`));
  expect(stdout + stderr, command).toMatch(new RegExp(`^${pattern.join("")}$`));
  if (!/error|FAIL|left out/.test(transcript)) expect(status, command).toBe(0);
}

test.each(pages.filter((page) => blocksOf(page).some(([, language]) => language === "console")))(
  "the examples in %s do what it says",
  (page) => {
    const cwd = folderWith();
    symlinkSync(join(ROOT, "examples"), join(cwd, "examples"));
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(ROOT, join(cwd, "node_modules/conatus"));
    for (const name of ["valibot", "@modelcontextprotocol"])
      symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));
    mkdirSync(join(cwd, "bin"));
    symlinkSync(BIN, join(cwd, "bin/conatus"));
    for (const [, language, file, body] of blocksOf(page)) {
      if (file) {
        mkdirSync(dirname(join(cwd, file)), { recursive: true });
        appendFileSync(join(cwd, file), body);
      }
      if (language !== "console") continue;
      for (const transcript of body.split(/^\$ /m).slice(1)) expectTranscript(transcript, cwd);
    }
  },
);

test.each(pages)("%s has no program that goes unrun, and no broken link", (page) => {
  const unrun = blocksOf(page).filter(
    ([, language, file]) => !file && !/^(console|sh|text)$/.test(language),
  );
  expect(unrun.map(([block]) => block)).toEqual([]);
  for (const [, target] of textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
    expect(() => readFileSync(join(ROOT, page, "..", target)), target).not.toThrow();
  }
});

test("docs/reference/internal-actions.md is what scripts/action-reference.js prints", () => {
  const options = { cwd: ROOT, encoding: "utf8" };
  const printed = execFileSync(process.execPath, ["scripts/action-reference.js"], options);
  expect(textOf("docs/reference/internal-actions.md")).toBe(printed);
});
