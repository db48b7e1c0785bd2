/* Reads JaCaMo's `.jcm` project files, in which a comma or the end of a line ends an item. */
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import type { ClassReference, Placement, Project, Word } from "./project-parts.js";
import { agentFile, ProjectWords } from "./project-words.js";

const BLOCKS = ["agent", "workspace", "organisation", "institution"];
const PATHS = ["asl-path", "class-path", "java-path", "org-path"];
const SECTIONS = [...BLOCKS, ...PATHS, "platform", "uses", "node"];
const WORKSPACE_PARTS = ["artifact", "agents", "host", "node", "debug"];
/** The words that begin something new with no colon after them, and so end a list. */
const OPENERS = new Set([...BLOCKS, "artifact", "debug", "node", "uses"]);
/** By the names that a `.mas2j` file gives them. */
const CLASS_ROLES = new Map([
  ["ag-class", "agentClass"],
  ["ag-arch", "agentArchClass"],
  ["ag-bb-class", "beliefBaseClass"],
]);
/** The platforms that change nothing in what agents do. */
const NEUTRAL_PLATFORM = /^(local|centralised|jade|cartago|moise|jacamo\.platform\.\w+)$/;

export class JcmReader extends ProjectWords {
  read(project: Project): void {
    project.hasArtifacts = true;
    this.checkWords();
    this.refuseProperties();
    this.expect("mas");
    project.name = this.name("the project's name").text;
    if (this.accept("uses"))
      do {
        const file = this.file();
        project.uses.push({ ...file, text: file.text.replace(/(\.jcm)?$/, ".jcm") });
      } while (this.accept(","));
    this.block(() => this.section(project));
    if (this.peek()) throw this.unexpected("the end of the file");
    project.sourcePath.push("src/agt", "src/agt/inc");
  }

  /** Build tools fill these in. JaCaMo itself does not. */
  private refuseProperties(): void {
    const found = this.words.find(
      ({ text, span }) => text.endsWith("$") && this.source.text[span.end] === "{",
    );
    if (found)
      throw new ProgramError("a project file cannot have a ${...} placeholder", {
        span: found.span,
        fix: "Write its value in its place.",
      });
  }

  private section(project: Project): void {
    const section = this.keyword(SECTIONS, "a section");
    if (section === "agent") return this.agent(project);
    if (section === "workspace") return this.workspace(project);
    if (section === "organisation" || section === "institution") {
      refuse(project, `the ${section}`, this.name(`the ${section}'s name`));
      if (this.accept(":")) this.file();
      return this.skipBlock();
    }
    if (section === "node") return void this.phrase("a node's name");
    if (section === "uses") this.expect("package");
    this.expect(":");
    this.list(() => {
      if (section === "platform") this.platform(project);
      else if (section === "uses") this.phrase("a package");
      else if (section === "asl-path") project.sourcePath.push(this.file().text);
      else this.file();
    });
  }

  private platform(project: Project): void {
    const { name } = this.classReference();
    if (name.text === "jade")
      project.infrastructure = { name: { ...name, text: "Jade" }, args: [] };
    if (NEUTRAL_PLATFORM.test(name.text)) return;
    project.diagnostics.push({
      severity: "warning",
      message: `the platform ${name.text} is Java, so the project runs without it`,
      span: name.span,
    });
  }

  private agent(project: Project): void {
    const name = this.name("an agent's name");
    const file = agentFile(this.accept(":") ? this.file() : name);
    const options: [Word, Word][] = [];
    const classes: [string, ClassReference][] = [];
    const placements: Omit<Placement, "agent">[] = [];
    const names: Word[] = [];
    let count = 1;
    const item = (key: Word): void => {
      const role = CLASS_ROLES.get(key.text);
      if (role) classes.push([role, this.classReference()]);
      else if (key.text === "instances" && /^[\d-]/.test(this.peek()!.text)) count = this.count();
      else if (key.text === "instances") names.push(this.name("a number, or agents' names"));
      else if (key.text === "join") placements.push({ workspace: this.placed("a workspace") });
      else if (key.text === "focus") placements.push(this.focus());
      else if (key.text === "roles") refuse(project, "the role", this.phrase("a role"));
      else options.push(this.option(key));
    };
    if (this.peek()?.text === "{")
      this.block(() => {
        const key = this.name("a setting, such as beliefs or goals,");
        this.expect(":");
        this.list(() => item(key));
      });
    for (const agent of names.length > 0 ? names : [name]) {
      project.agents.push({ name: agent, file, count, options, classes });
      project.placements.push(...placements.map((each) => ({ ...each, agent })));
    }
  }

  /** `debug: verbose(2)` is another way to write `verbose: 2`. */
  private option(key: Word): [Word, Word] {
    const isText = this.peek()!.text.startsWith('"') && !/^(beliefs|goals)$/.test(key.text);
    const value = isText ? this.string() : this.phrase("a value");
    const [, name, setting] = (key.text === "debug" && /^(\w+)\((.*)\)$/s.exec(value.text)) || [];
    if (name === undefined) return [key, value];
    return [
      { ...value, text: name },
      { ...value, text: setting! },
    ];
  }

  private focus(): Omit<Placement, "agent"> {
    const namespace = this.namespace();
    const written = this.placed("an artifact");
    const dot = written.text.indexOf(".");
    return {
      workspace: dot > 0 ? { ...written, text: written.text.slice(0, dot) } : undefined,
      artifact: { ...written, text: written.text.slice(dot + 1) },
      namespace,
    };
  }

  private workspace(project: Project): void {
    const workspace = this.name("a workspace's name");
    project.workspaces.push(workspace.text);
    if (this.peek()?.text !== "{") return;
    this.block(() => {
      const part = this.keyword(WORKSPACE_PARTS, "a part of a workspace");
      if (part === "artifact") return this.artifact(project, workspace);
      if (part === "debug" && this.peek()?.text !== ":") return;
      this.expect(":");
      this.list(() => {
        if (part === "agents") project.placements.push({ agent: this.agentName(), workspace });
        else this.phrase("a value");
      });
    });
  }

  private artifact(project: Project, workspace: Word): void {
    const artifact = this.name("an artifact's name");
    this.expect(":");
    const type = this.classReference();
    project.artifacts.push({ name: artifact, workspace: workspace.text, type });
    if (this.peek()?.text !== "{") return;
    this.block(() => {
      this.expect("focused-by");
      this.expect(":");
      this.list(() => {
        const namespace = this.namespace();
        project.placements.push({ agent: this.agentName(), workspace, artifact, namespace });
      });
    });
  }

  private agentName(): Word {
    const word = this.peek();
    return word && this.accept("*") ? word : this.name("an agent's name, or *,");
  }

  private namespace(): string | undefined {
    if (this.peek(1)?.text !== ":" || this.peek(2)?.text !== ":") return undefined;
    const { text } = this.name("a namespace");
    this.at += 2;
    return text;
  }

  /** A name, after which older projects may say on which node it is. */
  private placed(what: string): Word {
    const word = this.name(what);
    if (this.accept("@")) this.name("a node");
    return word;
  }

  private keyword(allowed: readonly string[], what: string): string {
    const text = this.peek()?.text ?? "";
    if (allowed.includes(text) && this.accept(text)) return text;
    const guess = nearest(text, allowed);
    throw this.unexpected(
      what,
      guess ? `Did you mean ${guess}?` : `Write one of ${allowed.join(", ")}.`,
    );
  }

  private list(item: () => void): void {
    for (;;) {
      while (this.accept(","));
      if (this.isListOver()) return;
      item();
      if (!this.isItemOver() && !this.isListOver()) throw this.unexpected("a comma or a new line");
    }
  }

  private isListOver(): boolean {
    const [first, second, third] = [0, 1, 2].map((ahead) => this.peek(ahead)?.text);
    if (first === undefined || first === "}") return true;
    // A path may begin with a drive, as in c:/agents.
    if (second === ":") return third !== ":" && !(first.length === 1 && /^[/\\]/.test(third ?? ""));
    if (!OPENERS.has(first)) return false;
    return first === "debug" || (/^\p{L}/u.test(second ?? "") && !this.beginsLine(1));
  }

  private isItemOver(): boolean {
    return /^[,{}]?$/.test(this.peek()?.text ?? "") || this.beginsLine(0);
  }

  private beginsLine(ahead: number): boolean {
    const [from, to] = [this.peek(ahead - 1)?.span.end, this.peek(ahead)?.span.start];
    return this.source.text.slice(from, to).includes("\n");
  }

  /** As in JaCaMo, spaces within a name that has no quotes count for nothing. */
  private file(): Word {
    if (this.peek()?.text.startsWith('"')) return this.string();
    const first = this.name("a file");
    let { text } = first;
    for (; !this.isItemOver() && !OPENERS.has(this.peek()!.text); this.at++) {
      if (!/^[\p{L}\p{N}_./\\:-]/u.test(this.peek()!.text)) break;
      text += this.peek()!.text;
    }
    return { text, span: { ...first.span, end: this.peek(-1)!.span.end } };
  }

  /** An item as it is written, such as a literal. Within brackets it may run over several lines. */
  private phrase(what: string): Word {
    const first = this.peek();
    if (!first || /^[,{})\]]$/.test(first.text)) throw this.unexpected(what);
    const open: Word[] = [];
    do {
      const word = this.peek();
      if (!word)
        throw new ProgramError(`this ${open[0]!.text} is never closed`, { span: open[0]!.span });
      if (word.text === '"') this.string();
      if (/^[([{]$/.test(word.text)) open.push(word);
      if (/^[)\]]$/.test(word.text) || (word.text === "}" && open.at(-1)?.text === "{")) open.pop();
      this.at++;
    } while (open.length > 0 || !(this.isItemOver() || this.isSettingNext()));
    const span = { ...first.span, end: this.peek(-1)!.span.end };
    return { text: this.source.text.slice(span.start, span.end), span };
  }

  private isSettingNext(): boolean {
    return /^\p{L}/u.test(this.peek()!.text) && this.peek(-1)!.text !== "@" && this.isListOver();
  }

  private skipBlock(): void {
    const span = this.peek()?.span;
    this.expect("{");
    for (let depth = 1; depth > 0; this.at++) {
      const text = this.peek()?.text;
      if (text === undefined) throw new ProgramError("this { is never closed", { span });
      depth += Number(text === "{") - Number(text === "}");
    }
  }
}

function refuse({ diagnostics }: Project, what: string, { text, span }: Word): void {
  const layer = what === "the institution" ? "SAI" : "Moise";
  diagnostics.push({
    severity: "error",
    message: `${what} ${text} needs ${layer}, which Conatus does not have`,
    span,
    fix: "Coordinate the agents by messages or by an artifact. See docs/reference/jacamo.md.",
  });
}
