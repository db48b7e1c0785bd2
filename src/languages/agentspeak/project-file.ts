/* Reads `.mas2j` project files. */
import {
  type Diagnostic,
  nearest,
  ProgramError,
  refuseUndecoded,
} from "../../kernel/diagnostic.js";
import { DEFAULT_LIMITS } from "../../kernel/limits.js";
import type { Source, Span } from "../../kernel/source.js";
import { mistakesOf, oncePerSource, refuseErrors } from "../../program/parsing.js";

export interface Word {
  readonly text: string;
  readonly span: Span;
}

/** A Java class, with its constructor's arguments. */
export interface ClassReference {
  readonly name: Word;
  readonly args: readonly (string | number)[];
}

export interface AgentDeclaration {
  readonly name: Word;
  readonly file: Word;
  readonly count: number;
  readonly options: readonly (readonly [name: Word, value: Word])[];
  readonly classes: readonly (readonly [role: string, ClassReference])[];
}

export interface Project {
  name: string;
  infrastructure?: ClassReference;
  environment?: ClassReference;
  executionControl?: ClassReference;
  readonly agents: AgentDeclaration[];
  readonly sourcePath: string[];
  /** Its mistake, if it has one. The rest is then what comes before that. */
  readonly diagnostics: Diagnostic[];
}

const SECTIONS = [
  "infrastructure",
  "environment",
  "executionControl",
  "agents",
  "directives",
  "classpath",
  "aslSourcePath",
];
const CLASS_ROLES = ["agentClass", "agentArchClass", "beliefBaseClass"];
const MOST_AGENTS = DEFAULT_LIMITS.agents;
const NESTING_LIMIT = 200;
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\/\*|"(?:[^"\\\n]|\\.)*"|(?:[\p{L}\p{N}_.$\\-]|\/(?![/*]))+|\S/gu;

export const parseProject = /* @__PURE__ */ oncePerSource((source): Project => {
  const project: Project = { name: "", agents: [], sourcePath: [], diagnostics: [] };
  try {
    new ProjectReader(source).read(project);
  } catch (error) {
    project.diagnostics.push(...mistakesOf(error));
  }
  return project;
});

/** Throws if it has a mistake. */
export function readProject(source: Source): Project {
  return refuseErrors(parseProject(source));
}

class ProjectReader {
  private readonly words: Word[];
  private at = 0;
  private depth = 0;

  constructor(private readonly source: Source) {
    this.words = Array.from(source.text.matchAll(TOKEN))
      .filter(([text]) => !/^\/\/|^\/\*[^]/.test(text))
      .map(({ 0: text, index: start }) => ({
        text,
        span: { source, start, end: start + text.length },
      }));
  }

  read(project: Project): void {
    for (const { span } of this.words) refuseUndecoded(span);
    const comment = this.words.find(({ text }) => text === "/*");
    if (comment)
      throw new ProgramError("this comment is never closed", {
        span: comment.span,
        fix: "Add */ at its end.",
      });
    this.expect("MAS");
    project.name = this.name("the project's name").text;
    const span = this.peek()?.span;
    this.expect("{");
    while (!this.accept("}")) {
      if (!this.peek())
        throw new ProgramError("this { is never closed", { span, fix: "Add a } at the end." });
      this.section(project);
    }
    if (this.peek()) throw this.unexpected("the end of the file");
  }

  private section(project: Project): void {
    const section = this.peek()?.text ?? "";
    if (!SECTIONS.includes(section)) {
      const guess = nearest(section, SECTIONS);
      throw this.unexpected(
        "a section",
        guess ? `Did you mean ${guess}?` : `The sections are ${SECTIONS.join(", ")}.`,
      );
    }
    this.at++;
    this.expect(":");
    if (
      section === "infrastructure" ||
      section === "environment" ||
      section === "executionControl"
    ) {
      project[section] = this.classReference();
      if (this.accept("at")) this.string();
      this.accept(";");
      return;
    }
    while (this.peek() && this.peek()!.text !== "}" && this.peek(1)?.text !== ":") {
      if (section === "agents") project.agents.push(this.agent());
      else if (section === "aslSourcePath") project.sourcePath.push(this.string().text);
      else if (section === "classpath") this.string();
      else this.directive();
      this.expect(";");
    }
  }

  /** A directive in Java is an error only where a program uses it. */
  private directive(): void {
    this.name("a directive's name");
    this.expect("=");
    this.classReference();
  }

  private agent(): AgentDeclaration {
    const name = this.name("an agent's name");
    const next = this.peek()?.text ?? "";
    const isFile =
      /^[\p{L}./\\"]/u.test(next) &&
      next !== "at" &&
      !CLASS_ROLES.includes(next) &&
      this.peek(1)?.text !== ":";
    const written = !isFile ? name : next.startsWith('"') ? this.string() : this.name("a file");
    const file = {
      ...written,
      text: /\.\w+$/.test(written.text) ? written.text : `${written.text}.asl`,
    };
    const declaration = {
      name,
      file,
      count: 1,
      options: [] as [Word, Word][],
      classes: [] as [string, ClassReference][],
    };
    for (;;) {
      const role = this.peek()?.text ?? "";
      if (this.accept("[")) declaration.options.push(...this.options());
      else if (this.accept("#")) declaration.count = this.count();
      else if (this.accept("at")) this.string();
      else if (CLASS_ROLES.includes(role) && this.accept(role))
        declaration.classes.push([role, this.classReference()]);
      else return declaration;
    }
  }

  private count(): number {
    const text = this.peek()?.text ?? "";
    if (!/^\d+$/.test(text) || Number(text) > MOST_AGENTS)
      throw this.unexpected(`a number of agents up to ${MOST_AGENTS.toLocaleString("en")}`);
    this.at++;
    return Number(text);
  }

  private options(): [Word, Word][] {
    const options: [Word, Word][] = [];
    do {
      const name = this.name("an option");
      this.expect("=");
      options.push([
        name,
        this.peek()?.text.startsWith('"') ? this.string() : this.name("a value"),
      ]);
    } while (this.accept(","));
    this.expect("]");
    return options;
  }

  private classReference(): ClassReference {
    return { name: this.name("a class"), args: this.accept("(") ? this.parameters(")") : [] };
  }

  private parameters(closer: string): (string | number)[] {
    const values: (string | number)[] = [];
    if (++this.depth > NESTING_LIMIT)
      throw new ProgramError(`this is nested more than ${NESTING_LIMIT} deep`, {
        span: this.words[this.at - 1]!.span,
      });
    while (!this.accept(closer)) {
      if (values.length > 0) this.expect(",");
      if (this.accept("[")) values.push(`[${this.parameters("]").join(", ")}]`);
      else if (this.peek()?.text.startsWith('"')) values.push(this.string().text);
      else {
        const { name, args } = this.classReference();
        values.push(
          args.length > 0
            ? `${name.text}(${args.join(",")})`
            : Number.isNaN(Number(name.text))
              ? name.text
              : Number(name.text),
        );
      }
    }
    this.depth--;
    return values;
  }

  private string(): Word {
    const word = this.peek();
    if (word?.text === '"')
      throw new ProgramError("this string is never closed", { span: word.span });
    if (!word?.text.startsWith('"')) throw this.unexpected("a string in double quotes");
    this.at++;
    return { ...word, text: word.text.slice(1, -1).replaceAll('\\"', '"') };
  }

  private name(what: string): Word {
    if (!/^[\p{L}\p{N}_./\\$-]/u.test(this.peek()?.text ?? "")) throw this.unexpected(what);
    return this.words[this.at++]!;
  }

  private peek(ahead = 0): Word | undefined {
    return this.words[this.at + ahead];
  }

  private accept(text: string): boolean {
    if (this.peek()?.text !== text) return false;
    this.at++;
    return true;
  }

  private expect(text: string): void {
    if (this.accept(text)) return;
    const previous = this.words[this.at - 1];
    if (text !== ";" || !previous) throw this.unexpected(text);
    throw new ProgramError("a ; is missing after this", { span: previous.span });
  }

  private unexpected(wanted: string, fix?: string): ProgramError {
    const found = this.peek();
    if (found && /^[“”]$/.test(found.text))
      return new ProgramError(`${found.text} is a curly quote`, {
        span: found.span,
        fix: 'Replace it with ".',
      });
    const span = (found ?? this.words.at(-1))?.span ?? { source: this.source, start: 0, end: 0 };
    return new ProgramError(
      `${wanted} is expected here, but ${found ? `there is ${found.text}` : "the file ends"}`,
      { span, fix },
    );
  }
}
