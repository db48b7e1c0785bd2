/* Reads Jason's `.mas2j` project files. */
import { nearest } from "../../kernel/diagnostic.js";
import type { AgentDeclaration, ClassReference, Project, Word } from "./project-parts.js";
import { agentFile, ProjectWords } from "./project-words.js";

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

export class Mas2jReader extends ProjectWords {
  read(project: Project): void {
    this.checkWords();
    this.expect("MAS");
    project.name = this.name("the project's name").text;
    this.block(() => this.section(project));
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
      if (section !== "environment") project[section] = this.classReference();
      else
        do project.environments.push(this.classReference());
        while (this.accept(","));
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
    const declaration = {
      name,
      file: agentFile(written),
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
}
