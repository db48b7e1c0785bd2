/* The words of a project file, and the phrases that `.mas2j` and `.jcm` files share. */
import { ProgramError, refuseUndecoded } from "../../kernel/diagnostic.js";
import { DEFAULT_LIMITS } from "../../kernel/limits.js";
import type { Source } from "../../kernel/source.js";
import type { ClassReference, Word } from "./project-parts.js";

const MOST_AGENTS = DEFAULT_LIMITS.agents;
const NESTING_LIMIT = 200;
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\/\*|"(?:[^"\\\n]|\\.)*"|(?:[\p{L}\p{N}_.$\\-]|\/(?![/*]))+|\S/gu;

export class ProjectWords {
  protected at = 0;
  protected readonly words: Word[];
  private depth = 0;

  constructor(protected readonly source: Source) {
    this.words = Array.from(source.text.matchAll(TOKEN))
      .filter(([text]) => !/^\/\/|^\/\*[^]/.test(text))
      .map(({ 0: text, index: start }) => ({
        text,
        span: { source, start, end: start + text.length },
      }));
  }

  /** Throws for what spoils the whole file. */
  checkWords(): void {
    for (const { span } of this.words) refuseUndecoded(span);
    const comment = this.words.find(({ text }) => text === "/*");
    if (comment)
      throw new ProgramError("this comment is never closed", {
        span: comment.span,
        fix: "Add */ at its end.",
      });
  }

  /** Reads `{`, then items until the `}` that closes it. */
  block(item: () => void): void {
    const span = this.peek()?.span;
    this.expect("{");
    while (!this.accept("}")) {
      if (!this.peek())
        throw new ProgramError("this { is never closed", { span, fix: "Add a } at the end." });
      item();
    }
  }

  count(): number {
    const text = this.peek()?.text ?? "";
    if (!/^\d+$/.test(text) || Number(text) > MOST_AGENTS)
      throw this.unexpected(`a number of agents up to ${MOST_AGENTS.toLocaleString("en")}`);
    this.at++;
    return Number(text);
  }

  classReference(): ClassReference {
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

  string(): Word {
    const word = this.peek();
    if (word?.text === '"')
      throw new ProgramError("this string is never closed", { span: word.span });
    if (!word?.text.startsWith('"')) throw this.unexpected("a string in double quotes");
    this.at++;
    return { ...word, text: word.text.slice(1, -1).replaceAll('\\"', '"') };
  }

  name(what: string): Word {
    if (!/^[\p{L}\p{N}_./\\$-]/u.test(this.peek()?.text ?? "")) throw this.unexpected(what);
    return this.words[this.at++]!;
  }

  peek(ahead = 0): Word | undefined {
    return this.words[this.at + ahead];
  }

  accept(text: string): boolean {
    if (this.peek()?.text !== text) return false;
    this.at++;
    return true;
  }

  expect(text: string): void {
    if (this.accept(text)) return;
    const previous = this.words[this.at - 1];
    if (text !== ";" || !previous) throw this.unexpected(text);
    throw new ProgramError("a ; is missing after this", { span: previous.span });
  }

  unexpected(wanted: string, fix?: string): ProgramError {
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

/** An agent's file has the extension `.asl` unless another is written. */
export function agentFile(written: Word): Word {
  return { ...written, text: /\.\w+$/.test(written.text) ? written.text : `${written.text}.asl` };
}
