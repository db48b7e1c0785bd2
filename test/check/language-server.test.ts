import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as protocol from "vscode-languageserver-protocol/node";
import { BIN, folderWith, ROOT } from "../support/command.js";

/** An editor with a folder of files. `at` finds the place just inside some text. */
async function edit(files, textDocument = {}) {
  const folder = join(
    folderWith(
      Object.fromEntries(
        Object.entries(files).map(([name, text]) => [`my #1 project/${name}`, text]),
      ),
    ),
    "my #1 project",
  );
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio"]);
  onTestFinished(() => void server.kill());
  const client = protocol.createProtocolConnection(
    new protocol.StreamMessageReader(server.stdout),
    new protocol.StreamMessageWriter(server.stdin),
  );
  const uri = (name) => (name.includes(":") ? name : pathToFileURL(join(folder, name)).href);
  const [texts, waiting] = [{ ...files }, new Map()];
  let version = 0;
  client.onNotification(protocol.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  client.listen();
  await client.sendRequest(protocol.InitializeRequest.type, {
    processId: null,
    rootUri: null,
    capabilities: { textDocument },
  });
  const diagnostics = (name) => new Promise((resolve) => waiting.set(uri(name), resolve));
  const position = (name, text) => {
    const lines = texts[name].slice(0, texts[name].indexOf(text) + 1).split("\n");
    return { line: lines.length - 1, character: lines.at(-1).length };
  };
  return {
    server,
    client,
    diagnostics,
    open(name, text = files[name], languageId = "") {
      client.sendNotification(protocol.DidOpenTextDocumentNotification.type, {
        textDocument: {
          uri: uri(name),
          languageId,
          version: ++version,
          text: (texts[name] = text),
        },
      });
      return diagnostics(name);
    },
    change: (name, text) =>
      client.sendNotification(protocol.DidChangeTextDocumentNotification.type, {
        textDocument: { uri: uri(name), version: ++version },
        contentChanges: [{ text: (texts[name] = text) }],
      }),
    ask: (request, name, at = "") =>
      client.sendRequest(protocol[`${request}Request`].type, {
        textDocument: { uri: uri(name) },
        position: typeof at === "string" ? position(name, at) : at,
        context: { includeDeclaration: true },
      }),
  };
}

const places = (locations) =>
  locations.map(({ uri, range }) => `${uri.split("/").at(-1)}:${range.start.line + 1}`);

const PROJECT = {
  "p.mas2j": 'MAS p { agents: ann; bob helper.asl; aslSourcePath: "src"; }',
  "src/ann.asl":
    '{ include("lib.asl") }\r\n!start.\r\n+!start <- !greet(bob); .send(bob, achieve, help).\r\n',
  "src/lib.asl": "// Says hello.\n+!greet(Who) <- .print(Who).\n",
  "src/helper.asl": "+!help.\n",
};

test("a mistake is published with its range and code, and goes when another file mends it", async () => {
  const { open, change, diagnostics } = await edit(PROJECT);
  expect(await open("src/ann.asl")).toEqual([]);
  await open("src/lib.asl", "+!greeet(_).");
  change("src/lib.asl", "+!greeet(_). ");
  expect(await diagnostics("src/ann.asl")).toMatchObject([
    {
      code: "no-plan",
      severity: 2,
      message: expect.stringContaining("Did you mean greeet?"),
      range: { start: { line: 2, character: 12 }, end: { line: 2, character: 17 } },
    },
  ]);
  change("src/lib.asl", "+!greet(_).");
  expect(await diagnostics("src/ann.asl")).toEqual([]);
});

test("in AgentSpeak: hover, definition, references, completion and outline", async () => {
  const { open, ask, change } = await edit(PROJECT);
  await open("src/ann.asl");
  expect((await ask("Hover", "src/ann.asl", "send")).contents.value).toMatch(
    /\.send\(Receivers.*\n\nSends a message/,
  );
  expect((await ask("Hover", "src/ann.asl", "greet")).contents.value).toContain(
    "// Says hello.\n+!greet(Who)",
  );
  expect(places(await ask("Definition", "src/ann.asl", "greet"))).toEqual(["lib.asl:2"]);
  expect(places(await ask("Definition", "src/ann.asl", "help"))).toEqual(["helper.asl:1"]);
  expect(places(await ask("Definition", "src/ann.asl", "lib.asl"))).toEqual(["lib.asl:1"]);
  expect(places(await ask("Definition", "src/ann.asl", "bob"))).toEqual(["p.mas2j:1"]);
  expect(places(await ask("References", "src/ann.asl", "start"))).toEqual([
    "ann.asl:2",
    "ann.asl:3",
  ]);
  expect((await ask("DocumentSymbol", "src/lib.asl")).map(({ name }) => name)).toEqual(["+!greet"]);
  change("src/ann.asl", '{ include("lib.asl") }\n+!start <- !gr\n+!x <- .pri');
  expect(
    (await ask("Completion", "src/ann.asl", { line: 1, character: 14 })).map(({ label }) => label),
  ).toContain("greet");
  const actions = await ask("Completion", "src/ann.asl", { line: 2, character: 11 });
  expect(actions.find(({ label }) => label === ".print").textEdit.range.start.character).toBe(7);
});

test.each([
  [
    "w.lisp",
    "(defun near? (x) t)\n(setq go (make-op :name 'go :preconds '((near? ?x))))\n(setq broken (list\n(defvar *late* 1)",
    "near? ?x",
    ":preconds",
    /Literals and tests/,
    ["near?", "go", "broken", "*late*"],
  ],
  [
    "k.snepslog",
    "Bird(tweety).\nall(x)(Bird(x) => Flies(x)).\nperform broken(.\nLate(a).",
    "Bird(x)",
    "perform",
    /Does an act/,
    ["Bird", "Flies", "Late"],
  ],
  [
    "a.asl",
    "bird(tweety).\n+!g : bird(X) <- .print(X.\n+!late.",
    "bird(X)",
    "print",
    /\.print\(/,
    ["bird", "+!g"],
  ],
])(
  "%s is broken, and can still be navigated",
  async (name, text, use, builtIn, documentation, outline) => {
    const { open, ask } = await edit({ [name]: text });
    expect(await open(name)).toContainEqual(
      expect.objectContaining({ severity: 1, code: "invalid" }),
    );
    expect(places(await ask("Definition", name, use))).toEqual([`${name}:1`]);
    expect((await ask("Hover", name, builtIn)).contents.value).toMatch(documentation);
    expect((await ask("DocumentSymbol", name)).map((each) => each.name)).toEqual(
      expect.arrayContaining(outline),
    );
  },
);

test("every request is answered at any place in any beginning of a file", async () => {
  const { open, change, ask } = await edit({});
  for (const path of [
    "household/robot.asl",
    "household/household.mas2j",
    "worlds/cat.lisp",
    "knowledge/blocks.snepslog",
    "english/kitchen.english",
  ]) {
    const [name, text] = [path.split("/")[1], readFileSync(join(ROOT, "examples", path), "utf8")];
    await open(name, "");
    for (let length = 1; length < text.length; length += Math.ceil(text.length / 12)) {
      change(name, text.slice(0, length));
      const position = {
        line: text.slice(0, length).split("\n").length - 1,
        character: length % 40,
      };
      for (const request of ["Definition", "References", "Completion", "DocumentSymbol"])
        expect(await ask(request, name, position)).toBeInstanceOf(Array);
      await ask("Hover", name, { line: 9999, character: 0 });
    }
  }
});

test("documents that are no files here are checked, and after shutdown only exit is obeyed", async () => {
  const { open, ask, client, server } = await edit({});
  await open("file://host/my%20share/lib.asl", "+!h.");
  for (const [uri, text] of [
    ["file://host/my%20share/a.asl", '{ include("lib.asl") } !h. !goal.'],
    ["file:///a%2Fb/a.asl", "!g."],
    ["untitled:Untitled-1", "!g."],
  ])
    expect(await open(uri, text, "agentspeak")).toMatchObject([{ code: "no-plan" }]);
  await client.sendRequest(protocol.ShutdownRequest.type);
  await expect(ask("Hover", "untitled:Untitled-1", "g")).rejects.toMatchObject({ code: -32600 });
  client.sendNotification(protocol.ExitNotification.type);
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("an editor is sent only what it has said that it understands", async () => {
  const answers = async (capabilities) => {
    const { open, ask } = await edit({ "a.asl": "+!g <- .print(a).\n+!g." }, capabilities);
    const [diagnostic] = await open("a.asl");
    const items = await ask("Completion", "a.asl", "print");
    return {
      extras: ["tags", "relatedInformation"].filter((key) => key in diagnostic),
      hover: (await ask("Hover", "a.asl", "print")).contents,
      documentation: items.find(({ label }) => label === ".print").documentation,
      isFlat: "location" in (await ask("DocumentSymbol", "a.asl"))[0],
    };
  };
  const plain = expect.stringMatching(/^\.print\(/);
  expect(await answers({})).toEqual({
    extras: [],
    hover: { kind: "plaintext", value: plain },
    documentation: plain,
    isFlat: true,
  });
  const markdown = { kind: "markdown", value: expect.stringMatching(/^`\.print\(/) };
  expect(
    await answers({
      publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
      hover: { contentFormat: ["markdown"] },
      completion: { completionItem: { documentationFormat: ["markdown"] } },
      documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    }),
  ).toEqual({
    extras: ["tags", "relatedInformation"],
    hover: markdown,
    documentation: markdown,
    isFlat: false,
  });
});

test("in PDDL: a problem's mistakes by its domain, and definitions in both", async () => {
  const [domain, problem] = ["domain", "post"].map((name) =>
    readFileSync(join(ROOT, `examples/planning/${name}.pddl`), "utf8"),
  );
  const { open, ask } = await edit({ "rules.pddl": domain, "post.pddl": problem });
  expect(await open("post.pddl", problem.replace("(at hall)", "(at hal)"))).toMatchObject([
    { message: expect.stringContaining("Did you mean hall?") },
  ]);
  expect(places(await ask("Definition", "post.pddl", "opens"))).toEqual(["rules.pddl:7"]);
  expect(places(await ask("Definition", "post.pddl", "brass hall"))).toEqual(["post.pddl:4"]);
  await open("rules.pddl");
  expect((await ask("DocumentSymbol", "rules.pddl")).map(({ name }) => name)).toContain("unlock");
});
