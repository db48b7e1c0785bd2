/* Answers, cut down to what an editor has said that it understands. */
import {
  type CompletionItem,
  type Diagnostic,
  type DocumentSymbol,
  type Hover,
  type MarkupContent,
  type MarkupKind,
  type PublishDiagnosticsParams,
  type SymbolInformation,
  SymbolKind,
  type TextDocumentClientCapabilities,
} from "vscode-languageserver";

export class Capabilities {
  constructor(private readonly client: TextDocumentClientCapabilities = {}) {}

  diagnostics({
    uri,
    version,
    diagnostics,
  }: Required<PublishDiagnosticsParams>): PublishDiagnosticsParams {
    const wanted = this.client.publishDiagnostics ?? {};
    return {
      uri,
      ...(wanted.versionSupport && { version }),
      diagnostics: diagnostics.map(
        ({ tags = [], relatedInformation = [], ...rest }): Diagnostic => ({
          ...rest,
          ...(wanted.relatedInformation && { relatedInformation }),
          ...(wanted.tagSupport && {
            tags: tags.filter((each) => wanted.tagSupport!.valueSet.includes(each)),
          }),
        }),
      ),
    };
  }

  hover(hover: Hover | null): Hover | null {
    const formats = this.client.hover?.contentFormat;
    return hover && { ...hover, contents: inFormat(hover.contents as MarkupContent, formats) };
  }

  completions(items: readonly CompletionItem[]): CompletionItem[] {
    const formats = this.client.completion?.completionItem?.documentationFormat;
    return items.map((item) => {
      if (typeof item.documentation !== "object") return item;
      const content = inFormat(item.documentation, formats);
      return { ...item, documentation: formats ? content : content.value };
    });
  }

  outline(symbols: readonly DocumentSymbol[], uri: string): DocumentSymbol[] | SymbolInformation[] {
    const { hierarchicalDocumentSymbolSupport, symbolKind } = this.client.documentSymbol ?? {};
    // An editor that lists no kinds knows those of the protocol's first version, which end with Array.
    const known = symbols.map((each) =>
      symbolKind?.valueSet || each.kind <= SymbolKind.Array
        ? each
        : { ...each, kind: SymbolKind.Constant },
    );
    return hierarchicalDocumentSymbolSupport
      ? known
      : known.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
  }
}

/** The Markdown here is one fenced block, or prose with spans of code. */
function inFormat(content: MarkupContent, formats: readonly MarkupKind[] = []): MarkupContent {
  if (formats[0] === "markdown") return content;
  const fenced = /^(`{3,})\n([^]*)\n\1$/.exec(content.value)?.[2];
  return { kind: "plaintext", value: fenced ?? content.value.replace(/`([^`]+)`/g, "$1") };
}
