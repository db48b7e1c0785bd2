import { describe, expect, test } from "vitest";
import { conatus, folderWith } from "../support/command.js";

const WORLD = `(def-roadmap '(home) '())\n(def-object 'robot '())\n(place-object 'AG 'robot 'home 0 nil nil nil)\n(setq *search-beam* '((1)))`;

// In each, REMARK is in a comment, and NAME is a name or in a string.
const PROGRAMS = {
  asl: "// REMARK\nb(NAME).\n!g.\n+!g : b(X) <-\n  .print(X). /* REMARK */\n",
  mas2j: "// REMARK\nMAS m {\n  agents: NAME other.asl;\n}\n",
  lisp: `; REMARK\n#| REMARK |#\n(format t "~a~%"\n  'NAME)\n${WORLD}\n`,
  snepslog: "; REMARK\nP(NAME).\nall(x)(P(x) =>\n  Q(x)).\nQ(?x)?\n",
  english: "# REMARK\nNAME is a block.\nWhat is\n  a block?\n",
};

function run(name, bytes) {
  const cwd = folderWith({ [name]: bytes, "other.asl": "!g. +!g <- .print(hi)." });
  const { status, stdout, stderr } = conatus(["run", name, "--steps", "9"], { cwd });
  // An echo is as it was typed.
  return { status, stdout: stdout.replaceAll("\u00a0", " "), stderr };
}

describe.each(Object.entries(PROGRAMS))("a .%s file", (extension, template) => {
  const text = (name = extension === "english" ? "Zed" : "zed", remark = "fine") =>
    template.replaceAll("REMARK", remark).replace("NAME", name);

  test("gives the same result however it was saved", () => {
    const clean = run(`p.${extension}`, text());
    expect(clean).toMatchObject({ status: 0, stdout: expect.stringMatching(/zed/i), stderr: "" });
    const windows = `\uFEFF${text().replaceAll("  ", "\t").replaceAll("\n", "\r\n").trimEnd()}`;
    expect(run(`my #1 files/p.${extension.toUpperCase()}`, windows)).toEqual(clean);
    expect(run(`p.${extension}`, text().replaceAll(" ", "\u00a0"))).toEqual(clean);
    expect(
      run(`p.${extension}`, Buffer.from(text(undefined, "caf\xe9 \x93x\x94"), "latin1")),
    ).toEqual(clean);
  });

  test("with bytes that are not UTF-8 in a name or a string, or in UTF-16, is told so", () => {
    for (const bytes of [
      Buffer.from(text("z\xe9d"), "latin1"),
      Buffer.from(text('"z\xe9d"'), "latin1"),
      Buffer.from(`\uFEFF${text()}`, "utf16le"),
    ])
      expect(run(`p.${extension}`, bytes)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/^p\.\w+:\d+:\d+: error: the bytes here are not UTF-8/),
      });
  });
});

describe.each(["__proto__", "constructor", "toString", "hasOwnProperty"])(
  "%s is an ordinary name",
  (name) => {
    const atom = name.startsWith("_") ? `'${name}'` : name;
    test.each([
      [
        "p.asl",
        `${atom}(1)[${atom}]. !${atom}. +!${atom} : ${atom}(X)[${atom}] <- .create_agent(${atom}); .send(${atom}, ${atom}, x); .map.create(M); .map.put(M, ${atom}, X); .df_register(${atom}); ?${atom}(Y); .print(ok, X, Y).`,
        /ok11/,
      ],
      [
        "p.lisp",
        `(defun ${name} (${name}) (list ${name} :${name})) (setq ${name} (make-hash-table)) (setf (gethash '${name} ${name}) 1 (get '${name} '${name}) 2) (print (${name} (get '${name} '${name}))) ${WORLD} (def-object '${name} '(${name}_too)) (place-object '${name} '${name} 'home 0 nil nil nil)`,
        /\(2 :/,
      ],
      [
        "p.snepslog",
        `${name}(${name}).\nall(x)(${name}(x) => Ok(x)).\nset-context ${name}\nOk(?x)?\n`,
        /Ok\(\w+\)\n/,
      ],
      [
        "p.english",
        `Zed is a ${name.replace(/^_+/, "")}. Is Zed a ${name.replace(/^_+/, "")}?`,
        /Yes/,
      ],
    ])("in %s", (file, text, expected) => {
      const { status, stdout, stderr } = run(file, text);
      expect(stdout, stderr).toMatch(expected);
      expect(status).toBe(0);
    });
  },
);
