/* The answers to an editor's questions about the name at a place. */
import {
  type CompletionItem,
  CompletionItemKind,
  type DocumentSymbol,
  type Hover,
  SymbolKind,
} from "vscode-languageserver";
import { type Source, type Span, spanText } from "../../kernel/source.js";
import { symbolAt, symbolsOf } from "./symbols.js";
import { type Kind, type Occurrence } from "./occurrence.js";
import { rangeOf, type Workspace } from "./workspace.js";

const MOST_HOVER_LINES = 12;
const MOST_OUTLINED = 5000;

const KINDS: Readonly<Record<Kind, readonly [SymbolKind, CompletionItemKind]>> = {
  goal: [SymbolKind.Method, CompletionItemKind.Method],
  belief: [SymbolKind.Property, CompletionItemKind.Property],
  function: [SymbolKind.Function, CompletionItemKind.Function],
  operator: [SymbolKind.Class, CompletionItemKind.Class],
  object: [SymbolKind.Object, CompletionItemKind.Value],
  variable: [SymbolKind.Variable, CompletionItemKind.Variable],
  file: [SymbolKind.File, CompletionItemKind.File],
};

export interface Cursor {
  readonly source: Source;
  readonly offset: number;
  readonly workspace: Workspace;
  readonly manual: ReadonlyMap<string, string>;
}

export function references({ source, offset, workspace }: Cursor): Occurrence[] {
  const symbol = symbolAt(source, offset);
  return symbol
    ? workspace
        .relativesOf(source)
        .flatMap(symbolsOf)
        .filter(({ key }) => key === symbol.key)
    : [];
}

export function definitions(cursor: Cursor): Occurrence[] {
  const { source, offset, workspace } = cursor;
  const symbol = symbolAt(source, offset);
  if (symbol?.kind === "file") {
    const named = workspace
      .relativesOf(source)
      .find(({ name }) => name.replaceAll("\\", "/").endsWith(`/${symbol.key}`));
    const file =
      workspace.find(symbol.key, source) ?? workspace.find(`${symbol.key}.lisp`, source) ?? named;
    return file ? [{ ...symbol, span: { source: file, start: 0, end: 0 } }] : [];
  }
  const all = references(cursor).filter(({ definition }) => definition);
  // A goal and a belief may share a name, as they do in a declarative goal.
  const alike = all.filter(({ kind }) => kind === symbol!.kind);
  return alike.length > 0 ? alike : all;
}

export function hover(cursor: Cursor): Hover | null {
  const symbol = symbolAt(cursor.source, cursor.offset);
  if (!symbol) return null;
  const own = definitions(cursor).find(
    ({ definition, span }) => definition && definition !== span,
  )?.definition;
  const builtIn = cursor.manual.get(symbol.key.replace(/\/\d+$/, ""));
  const value = builtIn ?? (own && fenced(withComment(own)));
  return value ? { contents: { kind: "markdown", value }, range: rangeOf(symbol.span) } : null;
}

export function completions({ source, offset, workspace, manual }: Cursor): CompletionItem[] {
  const before = source.text.slice(Math.max(0, offset - 200), offset);
  const isAgent = /\.asl$/i.test(source.name);
  const typed = (isAgent ? /\.?[\p{L}\p{N}_.]*$/u : /[^\s(){},'`~]*$/).exec(before)![0];
  const range = rangeOf({ source, start: offset - typed.length, end: offset });
  const wantsGoal = isAgent && before.slice(0, before.length - typed.length).endsWith("!");
  const clause = symbolsOf(source)
    .findLast(({ key, span }) => span.start < offset && key.includes(" in "))
    ?.key.replace(/^\S*/, "");
  const items = new Map<string, CompletionItem>();
  const offer = (label: string, details: Omit<CompletionItem, "label">): unknown =>
    items.has(label) ||
    items.set(label, { label, textEdit: { range, newText: label }, ...details });
  for (const { key, kind, span } of workspace.relativesOf(source).flatMap(symbolsOf)) {
    const isBeingTyped = span.source === source && span.start <= offset && offset <= span.end;
    const isInReach = !key.includes(" in ") || (clause !== undefined && key.endsWith(clause));
    if (
      !isBeingTyped &&
      isInReach &&
      kind !== "file" &&
      (!wantsGoal || kind === "goal") &&
      !manual.has(key.replace(/\/\d+$/, "")) &&
      !/^[-\d]/.test(key)
    )
      offer(spanText(span), { kind: KINDS[kind][1], ...(/\/\d+$/.test(key) && { detail: key }) });
  }
  for (const [name, value] of wantsGoal ? [] : manual)
    offer(name, { kind: CompletionItemKind.Function, documentation: { kind: "markdown", value } });
  return [...items.values()];
}

export function outline(source: Source): DocumentSymbol[] {
  const listed = symbolsOf(source).filter(
    ({ definition, span, kind }) => definition && (definition !== span || kind === "object"),
  );
  return listed.slice(0, MOST_OUTLINED).map(({ kind, span, definition }) => {
    const whole = { ...definition!, end: Math.max(definition!.end, span.end) };
    // A plan goes by its trigger.
    const prefix =
      /[-+^][!?]?\s*$/
        .exec(source.text.slice(Math.max(whole.start, span.start - 3), span.start))?.[0]
        .trim() ?? "";
    const detail = source.text
      .slice(span.end, Math.min(whole.end, span.end + 80))
      .replace(/(\n|<-)[^]*/, "")
      .trim();
    return {
      name: prefix + spanText(span),
      detail,
      kind: KINDS[kind][0],
      range: rangeOf(whole),
      selectionRange: rangeOf(span),
    };
  });
}

function withComment(span: Span): string {
  const { source, start } = span;
  const lines = spanText(span).split("\n", MOST_HOVER_LINES + 1);
  const comment: string[] = [];
  for (
    let line = source.position(start).line - 1;
    comment.length < MOST_HOVER_LINES && /^\s*(\/\/|;)/.test(source.line(line));
    line--
  )
    comment.unshift(source.line(line));
  return [...comment, ...lines.map((text, at) => (at < MOST_HOVER_LINES ? text : "..."))].join(
    "\n",
  );
}

/** The fence is longer than any in the text, so that it stays text. */
function fenced(text: string): string {
  const fence = "`".repeat(
    1 + (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2),
  );
  return `${fence}\n${text}\n${fence}`;
}
