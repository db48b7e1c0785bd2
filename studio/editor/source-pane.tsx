import { isTable, languageOf } from "conatus";
import type { JSX } from "preact";
import { baseName, IconButton, PlaceLink } from "../parts/controls.js";
import { Tabs } from "../parts/tabs.js";
import { problems } from "../state/problems.js";
import {
  currentFile,
  edit,
  isEdited,
  isInConflict,
  isStore,
  original,
  program,
} from "../state/project.js";
import { Editor } from "./editor.js";

/** A store may have a source for each of its agents. The rest are reached by the places that name them. */
const MOST_STORED = 12;

export function SourcePane(): JSX.Element {
  const name = currentFile.value;
  const texts = program.value?.texts ?? {};
  const listed = problems.value.filter(({ severity }) => severity !== "hint");
  const revert = (): void => edit(name, original.value!.texts[name]!);
  const names = Object.keys(texts).filter(
    (key, at) => !isStore.value || at < MOST_STORED || key === name,
  );
  const tabs = names.map((key) => ({
    key,
    label: baseName(key),
    isMarked: isEdited(key),
  }));
  return (
    <section class="pane source" aria-label="Source">
      <header>
        <Tabs label="Files" tabs={tabs} chosen={name} choose={(key) => (currentFile.value = key)} />
        {isEdited(name) && (
          <IconButton icon="revert" label="Undo all edits to this file" onClick={revert} />
        )}
        <IconButton
          icon="download"
          label="Download this file"
          onClick={() => download(name, texts[name] ?? "")}
        />
      </header>
      {isInConflict(name) && (
        <p class="banner" role="alert">
          This file has changed since you edited it here.
          <button onClick={revert}>Take the new one</button>
          <button onClick={() => edit(name, texts[name]!, true)}>Keep mine</button>
        </p>
      )}
      {name !== "" && !isStore.value && !languageOf(name) && !isTable(name) && (
        <p class="banner quiet">TypeScript is read-only here.</p>
      )}
      <Editor />
      {listed.length > 0 && (
        <ul class="problems" aria-label="Problems">
          {listed.slice(0, 100).map(({ severity, message, fix, place }) => (
            <li class={severity}>
              <PlaceLink place={place} /> {message}
              {fix && <span class="muted">. {fix}</span>}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: baseName(name) }).click();
  URL.revokeObjectURL(href);
}
