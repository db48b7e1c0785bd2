/* The projects that this browser has, and the records that each is made of. */
import { signal } from "@preact/signals";
import type { Breakpoint } from "conatus";
import { del, get, set } from "idb-keyval";
import type { Options, Program } from "../program.js";
import { unusedName } from "./file-names.js";
import { keysUnder, store, stored } from "./storage.js";

/** What the user has made of one file. */
export interface Edit {
  /** The file as it was given when the edit began, with its own line endings. A new file has none. */
  readonly base?: string | undefined;
  /** Null if the file has been deleted. */
  readonly text: string | null;
}

export interface Settings {
  /** Only a draft has one: a project that is in this browser alone, and is no example or file on disk. */
  readonly title?: string | undefined;
  /** The files that the user has chosen to run. */
  readonly paths?: readonly string[] | undefined;
  readonly isTrusted?: boolean | undefined;
  /** Whether a draft began as files that were opened. */
  readonly wasOpened?: boolean | undefined;
}

/** Where the user was in a project. */
export interface Bookmarks {
  readonly file?: string;
  readonly breakpoints?: readonly Breakpoint[];
  readonly options?: Options;
}

export const drafts = signal<readonly Pick<Program, "id" | "title">[]>([]);

export function listDrafts(): void {
  drafts.value = keysUnder("")
    .flatMap((key) => /^([^/]+)\/settings$/.exec(key)?.[1] ?? [])
    .flatMap((id) => ({ id, title: settingsOf(id)?.title ?? "" }))
    .filter(({ title }) => title !== "")
    .sort((one, other) => one.title.localeCompare(other.title, "en", { numeric: true }));
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
}

export function unusedTitle(title: string): string {
  const taken = drafts.peek().map((each) => each.title);
  return taken.includes(title) ? unusedName(title, taken) : title;
}

export const settingsOf = (id: string): Settings | undefined => stored(`${id}/settings`);
export const bookmarksOf = (id: string): Bookmarks => stored(`${id}/bookmarks`) ?? {};
export const editOf = (id: string, name: string): Edit | undefined => stored(`${id}/files/${name}`);

export function editsOf(id: string): Map<string, Edit> {
  const start = `${id}/files/`;
  const names = keysUnder(start).map((key) => key.slice(start.length));
  const records = names.sort().map((name) => [name, editOf(id, name)] as const);
  return new Map(records.filter((each): each is [string, Edit] => each[1] !== undefined));
}

export function storeSettings(id: string, settings: Settings): void {
  store(`${id}/settings`, settings);
  listDrafts();
}

export function storeBookmarks(id: string, changes: Bookmarks): void {
  store(`${id}/bookmarks`, { ...bookmarksOf(id), ...changes });
}

/** The project that was edited last, if it is a draft. */
export function lastDraft(): string | undefined {
  const id = stored<string>("last edited");
  return id !== undefined && settingsOf(id)?.title !== undefined ? id : undefined;
}

export function storeEdit(id: string, name: string, edit: Edit | undefined): void {
  if (stored("last edited") !== id) store("last edited", id);
  store(`${id}/files/${name}`, edit);
}

export function isEditKey(key: string): boolean {
  return key.includes("/files/");
}

/** What was opened may be far larger than localStorage allows, and never changes, so it is kept in IndexedDB. */
export type Opened = Pick<Program, "texts" | "recording">;

// These are async since a browser that blocks IndexedDB throws at once.
export const openedAs = async (id: string): Promise<Opened | undefined> => get(`conatus:${id}`);
export const storeOpened = async (id: string, opened: Opened): Promise<void> =>
  set(`conatus:${id}`, opened);

export async function forget(id: string): Promise<void> {
  const { wasOpened } = settingsOf(id) ?? {};
  // The settings go first, which tells other tabs to hold on to what they show.
  for (const key of [`${id}/settings`, ...keysUnder(`${id}/`)]) store(key, undefined);
  listDrafts();
  if (wasOpened) await del(`conatus:${id}`);
}
