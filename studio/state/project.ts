/* The project that is open: its files as they were given, and what the user has made of them. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Breakpoint, languageOf, Source } from "conatus";
import { isModule, type Options, type Program, type Texts } from "../program.js";
import { depth, isProjectFile, likelyPaths, unusedName } from "./file-names.js";
import { movedBreakpoints } from "./moved-lines.js";
import {
  bookmarksOf,
  type Edit,
  editOf,
  editsOf,
  listDrafts,
  type Settings,
  settingsOf,
  storeBookmarks,
  storeEdit,
  storeSettings,
  unusedTitle,
} from "./stored-projects.js";
import { onOutsideWrite } from "./storage.js";

/** A project that nothing is stored of until the user changes it: one that is new, or from a link. */
export interface UnsavedDraft {
  readonly texts: Texts;
  readonly settings: Settings;
}

/** As it was given. A draft that was never opened from files is all edits, and has no texts here. */
export const original = signal<Program | undefined>(undefined);
export const options = signal<Options>({});
export const breakpoints = signal<readonly Breakpoint[]>([]);
export const currentFile = signal("");
export const notice = signal<string | undefined>(undefined);
/** A file that another tab has deleted. It stays, unstored, for as long as it is shown. */
export const heldFile = signal<string | undefined>(undefined);
const edits = signal<ReadonlyMap<string, Edit>>(new Map());
const settings = signal<Settings>({});
/** Whether the browser has had the project at any time since it was opened. */
let wasStored = false;

const plain = (text: string): string => new Source("", text).text;

/** With line feeds alone, as the editor has them. */
const givenTexts = computed(
  () =>
    new Map(Object.entries(original.value?.texts ?? {}).map(([name, text]) => [name, plain(text)])),
);

const texts = computed(() => withEdits(edits.value));

function withEdits(changes: ReadonlyMap<string, Edit>): Texts {
  const all = new Map(givenTexts.value);
  for (const [name, { text }] of changes)
    if (text === null) all.delete(name);
    else all.set(name, text);
  return Object.fromEntries(all);
}

// A new title is no reason to start a run afresh, so these two are followed apart from the rest.
const chosenPaths = computed(() => JSON.stringify(settings.value.paths ?? null));
const isTrusted = computed(() => settings.value.isTrusted ?? original.value?.isTrusted);

/** With the edits. */
export const program = computed((): Program | undefined => {
  const given = original.value;
  if (!given) return undefined;
  const wanted = (JSON.parse(chosenPaths.value) as string[] | null) ?? given.paths;
  const paths = wanted.filter((name) => edits.value.get(name)?.text !== null);
  return {
    ...given,
    paths: paths.length > 0 || given.store ? paths : likelyPaths(texts.value),
    texts: texts.value,
    options: options.value,
    isTrusted: isTrusted.value,
  };
});

export const title = computed(() => settings.value.title ?? original.value?.title ?? "");
export const isDraft = computed(() => settings.value.title !== undefined);
export const isStore = computed(() => original.value?.store !== undefined);
/** The modules that wait for the user's consent. */
export const barredModules = computed((): string[] => {
  const { texts = {}, isTrusted, recording, store } = program.value ?? {};
  return isTrusted || (recording ?? store) ? [] : Object.keys(texts).filter(isModule);
});
export const hasEdits = computed(() => edits.value.size > 0);

/** Whether there is an earlier text to go back to. */
export function isEdited(name: string): boolean {
  return givenTexts.value.has(name) && givenTexts.value.get(name) !== texts.value[name];
}

/** Whether the file has changed on disk under an edit. */
export function isInConflict(name: string): boolean {
  return isEdited(name) && plain(edits.value.get(name)!.base ?? "") !== givenTexts.value.get(name);
}

/** Whether the file was edited as one of those that were given, and is not among them now. */
export function isLeftBehind(name: string): boolean {
  return !givenTexts.value.has(name) && edits.value.get(name)?.base !== undefined;
}

/** As it is to be saved: with the line endings, and any byte order mark, that it came with. */
export function savedText(name: string): string {
  const change = edits.value.get(name);
  if (!change) return original.value!.texts[name]!;
  const { base = "", text } = change;
  const mark = base.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + text!.replaceAll("\n", /\r\n?|\n/.exec(base)?.[0] ?? "\n");
}

export function adopt(given: Program, unsaved?: UnsavedDraft): void {
  const isSame = given.id === original.value?.id;
  const marks = bookmarksOf(given.id);
  wasStored = !unsaved;
  const before = texts.value;
  batch(() => {
    original.value = given;
    heldFile.value = undefined;
    settings.value = unsaved?.settings ?? settingsOf(given.id) ?? {};
    edits.value = unsaved
      ? new Map(Object.entries(unsaved.texts).map(([name, text]) => [name, { text }]))
      : editsOf(given.id);
    // An edit that has since been saved to the disk is no longer one.
    for (const [name, { text }] of edits.value)
      if (text === givenTexts.value.get(name)) write(name, undefined);
    if (isSame) moveBreakpointsFrom(before);
    else {
      options.value = marks.options ?? given.options ?? {};
      breakpoints.value = marks.breakpoints ?? [];
      currentFile.value = marks.file ?? "";
    }
    showSomeFile();
  });
}

/** With `isResolved`, the edit stands against the file as it now is. */
export function edit(name: string, text: string, isResolved = false): void {
  if (text === texts.value[name] && !isResolved) return;
  const given = original.value!.texts[name];
  const earlier = edits.value.get(name)?.base;
  const base = isResolved ? (given ?? earlier) : (earlier ?? given);
  write(name, text === givenTexts.value.get(name) ? undefined : { base, text });
}

export function revert(name: string): void {
  const before = texts.value;
  batch(() => {
    write(name, undefined);
    moveBreakpointsFrom(before);
  });
}

/** For a change that was not typed in the editor, which moves them by itself. */
function moveBreakpointsFrom(before: Texts): void {
  breakpoints.value = movedBreakpoints(breakpoints.value, before, texts.value);
}

export function addFile(name: string): void {
  batch(() => {
    edit(name, "", true);
    currentFile.value = name;
  });
}

export function deleteFile(name: string): void {
  const { paths } = settings.value;
  batch(() => {
    write(name, givenTexts.value.has(name) ? { text: null } : undefined);
    if (paths?.includes(name)) configure({ paths: paths.filter((each) => each !== name) });
    breakpoints.value = breakpoints.value.filter(({ file }) => file !== name);
    showSomeFile();
  });
}

export function renameFile(name: string, newName: string): void {
  const paths = settings.value.paths ?? original.value!.paths;
  const base = edits.value.get(name)?.base ?? original.value!.texts[name];
  batch(() => {
    write(newName, { base, text: texts.value[name]! });
    if (paths.includes(name)) configure({ paths: paths.with(paths.indexOf(name), newName) });
    followRename(name, newName);
    deleteFile(name);
  });
}

function followRename(name: string, newName: string): void {
  const renamed = (each: string): string => (each === name ? newName : each);
  breakpoints.value = breakpoints.value.map((each) => ({ ...each, file: renamed(each.file) }));
  currentFile.value = renamed(currentFile.value);
}

export function configure(changes: Settings): void {
  const id = saveDraft();
  settings.value = { ...settingsOf(id), ...changes };
  storeSettings(id, settings.value);
}

/**
 * Without a change, the file is as it was given. If another tab has changed it since this one last heard, that text
 * is kept as a file beside this one.
 */
function write(name: string, change: Edit | undefined): void {
  // The editor must not see the project between its being saved and the change, or it would take a key back.
  batch(() => {
    const id = saveDraft();
    const own = change ?? (hasOnlyEdits() ? copyOfGiven(name) : undefined);
    const [theirs, next] = [editOf(id, name), new Map(edits.value)];
    if (theirs?.text && theirs.text !== next.get(name)?.text && theirs.text !== own?.text) {
      const copy = unusedName(name, [...Object.keys(texts.value), ...editsOf(id).keys()]);
      storeEdit(id, copy, theirs);
      next.set(copy, theirs);
    }
    storeEdit(id, name, own);
    if (name === heldFile.value) heldFile.value = undefined;
    if (own) next.set(name, own);
    else next.delete(name);
    edits.value = next;
  });
}

/** Whether a reload would find nothing of the project but its edits. */
function hasOnlyEdits(): boolean {
  return isDraft.value && !settings.value.wasOpened;
}

function copyOfGiven(name: string): Edit | undefined {
  const text = givenTexts.value.get(name);
  return text === undefined ? undefined : { base: original.value!.texts[name], text };
}

/** Stores the whole of a draft that is unsaved, and gives it an address. Returns the project's id. */
function saveDraft(): string {
  const { id } = original.value!;
  if (!isUnsavedDraft()) return id;
  // If another tab has deleted it, what was opened is gone as well.
  const all = Object.keys(texts.value).map(
    (name) => [name, edits.value.get(name) ?? copyOfGiven(name)!] as const,
  );
  for (const [name, each] of all) storeEdit(id, name, each);
  edits.value = new Map([...edits.value, ...all]);
  settings.value = { ...settings.value, title: unusedTitle(title.value), wasOpened: false };
  storeSettings(id, settings.value);
  storeBookmarks(id, {
    options: options.value,
    file: currentFile.value,
    breakpoints: breakpoints.value,
  });
  wasStored = true;
  history.replaceState(null, "", `#project=${id}`);
  return id;
}

function isUnsavedDraft(): boolean {
  return isDraft.value && !settingsOf(original.value!.id);
}

/** A project file says little, so an agent's is shown first. */
function showSomeFile(): void {
  const { paths, texts } = program.value!;
  if (Object.hasOwn(texts, currentFile.value)) return;
  const others = Object.keys(texts).sort((one, other) => depth(one) - depth(other));
  const names = [...paths, ...others].filter((name) => Object.hasOwn(texts, name));
  currentFile.value =
    names.find((name) => languageOf(name) && !isProjectFile(name)) ?? names[0] ?? "";
}

/** The file that is shown never turns into another, since the user may be typing in it. */
function followOtherTabs(): void {
  listDrafts();
  const id = original.value?.id;
  if (id === undefined) return;
  if (isUnsavedDraft()) {
    if (wasStored)
      notice.value = "Another tab has deleted this project. An edit here brings it back.";
    return;
  }
  const [name, before, latest] = [currentFile.value, texts.value, editsOf(id)];
  const after = withEdits(latest);
  const isGone = Object.hasOwn(before, name) && !Object.hasOwn(after, name);
  const newName = isGone
    ? [...latest].find(([, { text }]) => text === before[name])?.[0]
    : undefined;
  const isSame = ([file, each]: [string, Edit]): boolean =>
    JSON.stringify(each) === JSON.stringify(edits.value.get(file));
  batch(() => {
    heldFile.value = isGone && newName === undefined ? name : undefined;
    if (heldFile.value) latest.set(name, edits.value.get(name) ?? copyOfGiven(name)!);
    if (latest.size !== edits.value.size || ![...latest].every(isSame)) edits.value = latest;
    settings.value = settingsOf(id) ?? {};
    moveBreakpointsFrom(before);
    if (newName !== undefined) followRename(name, newName);
    showSomeFile();
  });
}

export function keepProjectInStep(): void {
  onOutsideWrite(followOtherTabs);
  let id: string | undefined;
  effect(() => {
    const marks = { breakpoints: breakpoints.value, options: options.value };
    const isOpening = id !== (id = original.value?.id);
    if (!isOpening && id !== undefined) untracked(() => storeBookmarks(saveDraft(), marks));
  });
  effect(() => {
    const file = currentFile.value;
    untracked(
      () => original.value && !isUnsavedDraft() && storeBookmarks(original.value.id, { file }),
    );
  });
  effect(() => {
    if (heldFile.value && heldFile.value !== currentFile.value) untracked(followOtherTabs);
  });
  effect(() => void (document.title = `${title.value && `${title.value} · `}Conatus Studio`));
}
