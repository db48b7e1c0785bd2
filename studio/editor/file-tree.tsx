/* The project's name and its files, with all that can be done to them. */
import { languageOf } from "conatus";
import type { JSX } from "preact";
import { baseName, IconButton } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { download, zipped } from "../state/disk.js";
import { faultOf, pathsWith } from "../state/file-names.js";
import { discard, reporting } from "../state/opening.js";
import {
  addFile,
  configure,
  currentFile,
  deleteFile,
  hasEdits,
  isDraft,
  program,
  renameFile,
  savedText,
  title,
} from "../state/project.js";
import { reveal } from "./editor.js";

const fileNames = (): string[] => Object.keys(program.value!.texts);

export function askForNewFile(): void {
  const folder = /^(?![./]).*\//.exec(program.value!.paths[0] ?? "")?.[0] ?? "";
  ask({
    title: "New file",
    text: "A name such as lib/common.asl puts it in a folder.",
    action: "Add",
    field: { label: "Name", value: folder, faultOf: (name) => faultOf(name, fileNames()) },
    onAnswer(file) {
      addFile(file);
      reveal({ file, line: 1, column: 1, endLine: 1, endColumn: 1 });
    },
  });
}

export function downloadProject(): void {
  const { recording } = program.value!;
  if (recording !== undefined && !hasEdits.value) return download(title.value, recording);
  const texts = Object.fromEntries(fileNames().map((name) => [name, savedText(name)]));
  download(`${title.value}.zip`, zipped(texts));
}

function askToRename(name: string): void {
  const others = fileNames().filter((each) => each !== name);
  const stem = baseName(name).replace(/\.\w+$/, "");
  const users = others.filter((each) =>
    program.value!.texts[each]!.split(/[^\p{L}\p{N}_-]+/u).includes(stem),
  );
  ask({
    title: `Rename ${baseName(name)}`,
    text:
      users.length > 0
        ? `The old name is also in ${users.join(", ")}. Change it there too.`
        : undefined,
    action: "Rename",
    field: { label: "Name", value: name, faultOf: (answer) => faultOf(answer, others) },
    onAnswer: (answer) => answer === name || renameFile(name, answer),
  });
}

function askToDelete(name: string): void {
  ask({
    title: `Delete ${baseName(name)}?`,
    text: "What you have written in it here will be gone. Nothing on your disk changes.",
    action: "Delete",
    onAnswer: () => deleteFile(name),
  });
}

function askForTitle(): void {
  ask({
    title: "Rename the project",
    action: "Rename",
    field: {
      label: "Name",
      value: title.value,
      faultOf: (answer) => (answer ? undefined : "Give a name."),
    },
    onAnswer: (answer) => configure({ title: answer }),
  });
}

function askToDiscard(): void {
  ask({
    title: isDraft.value ? `Delete ${title.value}?` : `Undo all edits to ${title.value}?`,
    text: "What you have written in it here will be gone. Nothing on your disk changes.",
    action: isDraft.value ? "Delete" : "Undo",
    onAnswer: () => void reporting(() => discard(isDraft.value)),
  });
}

export function FileTree(): JSX.Element {
  return (
    <div class="files">
      <header>
        <h2>{title.value}</h2>
        {isDraft.value && (
          <IconButton icon="rename" label="Rename the project" onClick={askForTitle} />
        )}
        <IconButton icon="archive" label="Download the project" onClick={downloadProject} />
        {isDraft.value ? (
          <IconButton icon="delete" label="Delete the project" onClick={askToDiscard} />
        ) : (
          <IconButton
            icon="revert"
            label="Undo all edits to the project"
            disabled={!hasEdits.value}
            onClick={askToDiscard}
          />
        )}
      </header>
      <Folder path="" names={fileNames().sort()} />
    </div>
  );
}

/** `names` are those of all the files under `path`. */
function Folder({
  path,
  names,
}: {
  readonly path: string;
  readonly names: readonly string[];
}): JSX.Element {
  const folderOf = (name: string): string => /^\/?[^/]+\//.exec(name.slice(path.length))?.[0] ?? "";
  const folders = [...new Set(names.map(folderOf))].filter(Boolean);
  return (
    <ul>
      {folders.map((folder) => (
        <li key={folder}>
          <details open>
            <summary>{folder}</summary>
            <Folder
              path={path + folder}
              names={names.filter((name) => folderOf(name) === folder)}
            />
          </details>
        </li>
      ))}
      {names.map((name) => folderOf(name) === "" && <FileRow key={name} name={name} />)}
    </ul>
  );
}

function FileRow({ name }: { readonly name: string }): JSX.Element {
  const { paths, recording } = program.value!;
  const isRun = paths.includes(name);
  const toggle = (): void =>
    configure({ paths: isRun ? paths.filter((each) => each !== name) : pathsWith(paths, name) });
  return (
    <li class="file">
      <button aria-current={name === currentFile.value} onClick={() => (currentFile.value = name)}>
        {baseName(name)}
      </button>
      {recording === undefined && (
        <>
          {languageOf(name) && (
            <label title="A run starts from the files that are ticked">
              <input
                type="checkbox"
                aria-label={`Start from ${name}`}
                checked={isRun}
                disabled={isRun && paths.length === 1}
                onChange={toggle}
              />
              Start
            </label>
          )}
          <IconButton icon="rename" label={`Rename ${name}`} onClick={() => askToRename(name)} />
          <IconButton icon="delete" label={`Delete ${name}`} onClick={() => askToDelete(name)} />
        </>
      )}
    </li>
  );
}
