import { TextDocument } from "vscode-languageserver-textdocument";
import {
  createConnection,
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
  StreamMessageReader,
  StreamMessageWriter,
  type TextDocumentPositionParams,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { type Finding, inOrder } from "../../tools/check/finding.js";
import { Source } from "../../kernel/source.js";
import { LANGUAGES, languageOf } from "../../library/languages.js";
import { Capabilities } from "./capabilities.js";
import { lifecycle } from "./lifecycle.js";
import { readManual } from "./manual.js";
import { completions, type Cursor, definitions, hover, outline, references } from "./navigation.js";
import { offsetOf, rangeOf, Workspace } from "./workspace.js";

/** In milliseconds, after the last key. */
const DELAY = 200;
const MOST_DIAGNOSTICS = 500;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

/** Speaks the Language Server Protocol on standard input and output, and exits when the editor says so. */
export function serve(manualFolder: string): void {
  const writer = new StreamMessageWriter(process.stdout);
  const connection = createConnection(new StreamMessageReader(process.stdin), writer, {
    messageStrategy: lifecycle(writer),
  });
  let hasShutDown = false;
  // The library ends the process with its input only when it is given the streams themselves.
  process.stdin.on("end", () => process.exit(hasShutDown ? 0 : 1));
  let client = new Capabilities();
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(documents);
  const manuals = new Map(
    LANGUAGES.map((language) => [language, readManual(manualFolder, language)]),
  );
  let timer: NodeJS.Timeout | undefined;

  const sourceOf = (uri: string): Source =>
    workspace.find(workspace.pathOf(uri)) ?? new Source(workspace.pathOf(uri), "");
  const cursorAt = ({ textDocument: { uri }, position }: TextDocumentPositionParams): Cursor => {
    const source = sourceOf(uri);
    return {
      source,
      workspace,
      offset: offsetOf(source, position),
      manual: manuals.get(languageOf(source.name) ?? "english")!,
    };
  };
  const diagnosticOf = ({
    severity,
    code,
    message,
    fix,
    span,
    notes = [],
  }: Finding): Diagnostic => ({
    range: rangeOf(span),
    severity: SEVERITIES[severity],
    code,
    source: "conatus",
    message: `${message}\n${fix}`,
    tags: code === "shadowed-plan" ? [DiagnosticTag.Unnecessary] : [],
    relatedInformation: notes.map((note) => ({
      location: workspace.locationOf(note.span),
      message: note.message,
    })),
  });
  const publish = ({ uri, version }: TextDocument): void => {
    const path = workspace.pathOf(uri);
    const findings = inOrder(workspace.programsOf(path).flatMap((each) => each.findings)).filter(
      ({ span }) => span.source.name === path,
    );
    const diagnostics = findings.slice(0, MOST_DIAGNOSTICS).map(diagnosticOf);
    void connection.sendDiagnostics(client.diagnostics({ uri, version, diagnostics }));
  };
  // One document that cannot be checked must not silence the others.
  const publishAll = (): void => {
    for (const document of documents.all())
      try {
        publish(document);
      } catch (error) {
        connection.console.error(`${document.uri} could not be checked: ${String(error)}`);
      }
  };
  // A change in one file may make or mend a mistake in another.
  const changed = (uri?: string): void => {
    workspace.refresh(uri);
    clearTimeout(timer);
    timer = setTimeout(publishAll, DELAY);
  };

  connection.onInitialize(({ capabilities }) => {
    client = new Capabilities(capabilities.textDocument);
    return {
      serverInfo: { name: "conatus" },
      capabilities: {
        textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
        completionProvider: { triggerCharacters: [".", "!", ":"] },
        hoverProvider: true,
        definitionProvider: true,
        referencesProvider: true,
        documentSymbolProvider: true,
      },
    };
  });
  connection.onShutdown(() => {
    hasShutDown = true;
    clearTimeout(timer);
  });
  documents.onDidChangeContent(({ document }) => changed(document.uri));
  documents.onDidSave(() => changed());
  documents.onDidClose(({ document: { uri } }) => {
    void connection.sendDiagnostics({ uri, diagnostics: [] });
    changed();
  });
  connection.onDidChangeWatchedFiles(() => changed());
  connection.onHover((at) => client.hover(hover(cursorAt(at))));
  connection.onCompletion((at) => client.completions(completions(cursorAt(at))));
  connection.onDefinition((at) =>
    definitions(cursorAt(at)).map(({ span }) => workspace.locationOf(span)),
  );
  connection.onReferences((at) =>
    references(cursorAt(at)).flatMap(({ span, definition }) =>
      definition && !at.context.includeDeclaration ? [] : workspace.locationOf(span),
    ),
  );
  connection.onDocumentSymbol(({ textDocument: { uri } }) =>
    client.outline(outline(sourceOf(uri)), uri),
  );
  documents.listen(connection);
  connection.listen();
}
