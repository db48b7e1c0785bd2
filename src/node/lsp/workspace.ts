import { unescape } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Location, Position, Range, TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Checked } from "../../tools/check/programs.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Files, placeOf, Source, type Span } from "../../kernel/source.js";
import { EXTENSIONS, languageOf } from "../../library/languages.js";
import { programsAround } from "../checking.js";
import { nodeFiles, placesFor } from "../files.js";
import { withTestPaths } from "../jacamo-tests.js";
import { symbolsOf } from "./symbols.js";

/** The files as the editor has them, and the programs that they make. */
export class Workspace implements Files {
  private readonly sources = new Map<string, Source>();
  private readonly uris = new Map<string, string>();
  private readonly programs = new Map<string, Checked[]>();
  private readonly edited = new Set<string>();

  constructor(private readonly documents: TextDocuments<TextDocument>) {}

  /** To be called whenever a document or a file may have changed; with its address, if only that one has. */
  refresh(uri?: string): void {
    if (uri === undefined) this.programs.clear();
    else this.edited.add(this.pathOf(uri));
    const former = new Map(this.sources);
    for (const each of [this.sources, this.uris]) each.clear();
    for (const document of this.documents.all()) {
      const path = this.pathOf(document.uri);
      this.uris.set(path, document.uri);
      // An unchanged document stays the same source, so that it is not parsed again.
      const [known, source] = [former.get(path), new Source(path, document.getText())];
      this.sources.set(path, known?.text === source.text ? known : source);
    }
  }

  read(path: string, from?: Source): Source | undefined {
    const open = placesFor(path, from).find((name) => this.sources.has(name));
    if (open !== undefined) return this.sources.get(open);
    const source = nodeFiles.read(path, from);
    return source && this.sources.set(source.name, source).get(source.name);
  }

  /** Undefined if it cannot be read. */
  find(path: string, from?: Source): Source | undefined {
    try {
      return this.read(path, from);
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }

  /**
   * A document that is no file of this machine's, such as one on another host or one that has never been
   * saved, gets a path at which no file is. Without an extension it goes by the language that the editor gives it.
   */
  pathOf(uri: string): string {
    const path = localPathOf(uri);
    if (path !== undefined) return path;
    const id = this.documents.get(uri)?.languageId.replace("gridworld", "lisp") ?? "";
    const [extension = `.${id}`] = Object.hasOwn(EXTENSIONS, id) ? EXTENSIONS[id as "lisp"] : [];
    // The documents of one host keep their folders, so that those that are open can include each other.
    const [, host = uri, rest = ""] = /^(file:\/\/[^/]+)(\/.*)/.exec(uri) ?? [];
    return (
      encodeURIComponent(host) +
      unescape(rest).replaceAll("\0", "") +
      (languageOf(uri) ? "" : extension)
    );
  }

  programsOf(path: string): Checked[] {
    const edited = [...this.edited];
    this.edited.clear();
    for (const each of edited) this.forgetAround(each);
    if (!this.programs.has(path))
      this.programs.set(path, languageOf(path) ? programsAround(path, withTestPaths(this)) : []);
    return this.programs.get(path)!;
  }

  /** It, and the other files of its programs. */
  relativesOf(source: Source): Source[] {
    const names = new Set([
      source.name,
      ...this.programsOf(source.name).flatMap(({ parts }) => [...parts]),
    ]);
    const relatives: Source[] = [];
    for (const name of names) {
      const each = languageOf(name) && this.find(name);
      if (!each) continue;
      relatives.push(each);
      // A check does not follow the includes of a broken file.
      for (const { kind, key } of symbolsOf(each))
        if (kind === "file") names.add(this.find(key, each)?.name ?? name);
    }
    return relatives;
  }

  /** Drops what was found in the files that share a program with one, before its edit or after. */
  private forgetAround(path: string): void {
    for (const [other, programs] of this.programs)
      if (other === path || programs.some(({ parts }) => parts.has(path)))
        this.programs.delete(other);
    for (const { parts } of this.programsOf(path))
      for (const other of parts) if (other !== path) this.programs.delete(other);
  }

  locationOf(span: Span): Location {
    const { name } = span.source;
    return { uri: this.uris.get(name) ?? pathToFileURL(name).href, range: rangeOf(span) };
  }
}

function localPathOf(uri: string): string | undefined {
  try {
    const path = fileURLToPath(uri);
    return path.includes("\0") ? undefined : path;
  } catch {
    return undefined;
  }
}

export function rangeOf(span: Span): Range {
  const { line, column, endLine, endColumn } = placeOf(span);
  return {
    start: { line: line - 1, character: column - 1 },
    end: { line: endLine - 1, character: endColumn - 1 },
  };
}

export function offsetOf(source: Source, { line, character }: Position): number {
  return source.offset({ line: line + 1, column: character + 1 });
}
