import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { baseName, IconButton, PlaceLink } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { Tabs } from "../parts/tabs.js";
import { download } from "../state/disk.js";
import { served } from "../state/opening.js";
import { problems } from "../state/problems.js";
import {
  currentFile,
  deleteFile,
  edit,
  heldFile,
  isEdited,
  isInConflict,
  isLeftBehind,
  isStore,
  program,
  revert,
  savedText,
} from "../state/project.js";
import { Editor } from "./editor.js";
import { askForNewFile, FileTree } from "./file-tree.js";

/** The rest are reached by the tree, or by the places that name them. */
const MOST_TABS = 12;
const MOST_PROBLEMS = 100;

const isTreeShown = signal(false);

const isOffDisk = (name: string): boolean =>
  program.value?.id === served.value?.id && isLeftBehind(name);

export function SourcePane(): JSX.Element {
  const name = currentFile.value;
  const { texts = {}, recording } = program.value ?? {};
  const isProject = program.value !== undefined && !isStore.value;
  const listed = problems.value.filter(({ severity }) => severity !== "hint");
  const names = Object.keys(texts).filter((key, at) => at < MOST_TABS || key === name);
  const folder = program.value?.paths[0]?.replace(/[^/]*$/, "") ?? "";
  const tabs = names.map((key) => ({
    key,
    label: key.startsWith(folder) && !isStore.value ? key.slice(folder.length) : baseName(key),
    isMarked: isEdited(key) || isOffDisk(key),
  }));
  const askToRevert = (): void =>
    ask({
      title: `Undo all edits to ${baseName(name)}?`,
      action: "Undo",
      onAnswer: () => revert(name),
    });
  return (
    <section class="pane source" aria-label="Source">
      <header>
        {isProject && (
          <button
            aria-expanded={isTreeShown.value}
            onClick={() => (isTreeShown.value = !isTreeShown.value)}
          >
            <i class="icon tree" /> Files
          </button>
        )}
        <Tabs label="Files" tabs={tabs} chosen={name} choose={(key) => (currentFile.value = key)} />
        {isProject && recording === undefined && (
          <IconButton icon="add" label="New file" onClick={askForNewFile} />
        )}
        {isEdited(name) && (
          <IconButton icon="revert" label="Undo all edits to this file" onClick={askToRevert} />
        )}
        <IconButton
          icon="download"
          label="Download this file"
          disabled={name === ""}
          onClick={() => download(baseName(name), savedText(name))}
        />
      </header>
      {isProject && isTreeShown.value && <FileTree />}
      <Divergence name={name} />
      <Editor />
      {listed.length > 0 && (
        <ul class="problems" aria-label="Problems">
          {listed.slice(0, MOST_PROBLEMS).map(({ severity, message, fix, place }) => (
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

/** What has become of the file elsewhere, if that is at odds with what is shown. */
function Divergence({ name }: { readonly name: string }): JSX.Element | false {
  const keep = (): void => edit(name, program.value!.texts[name]!, true);
  const deletion = <button onClick={() => deleteFile(name)}>Delete it here</button>;
  if (name === heldFile.value)
    return (
      <p class="banner" role="alert">
        Another tab has deleted this file. {deletion}
        <button onClick={keep}>Keep mine</button>
      </p>
    );
  if (isOffDisk(name))
    return (
      <p class="banner" role="alert">
        This file is only in the browser: the program on your disk does not have it. {deletion}
      </p>
    );
  return (
    isInConflict(name) && (
      <p class="banner" role="alert">
        This file has changed since you edited it here.
        <button onClick={() => revert(name)}>Take the new one</button>
        <button onClick={keep}>Keep mine</button>
      </p>
    )
  );
}
