import { workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

const LANGUAGES = ["agentspeak", "gridworld", "snepslog", "english", "pddl"];

let client;

export function activate(context) {
  const server = {
    module: context.asAbsolutePath("dist/server.js"),
    transport: TransportKind.stdio,
  };
  client = new LanguageClient("conatus", "Conatus", server, {
    documentSelector: LANGUAGES.map((language) => ({ language })),
    synchronize: {
      fileEvents: workspace.createFileSystemWatcher(
        "**/*.{asl,mas2j,jcm,lisp,snepslog,snlog,english,pddl,csv,tsv,ts,js}",
      ),
    },
  });
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
