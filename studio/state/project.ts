/* The program that is open, and the user's edits to it. */
import { batch, computed, signal } from "@preact/signals";
import { type Breakpoint, languageOf } from "conatus";
import type { Options, Program } from "../program.js";

interface Edit {
  /** The file as it was when the edit began. */
  readonly base: string;
  readonly text: string;
}

/** As it was given. */
export const original = signal<Program | undefined>(undefined);
export const options = signal<Options>({});
export const currentFile = signal("");
export const breakpoints = signal<readonly Breakpoint[]>([]);
export const notice = signal<string | undefined>(undefined);
const edits = signal<ReadonlyMap<string, Edit>>(new Map());

/** With the edits. */
export const program = computed((): Program | undefined => {
  const given = original.value;
  if (!given) return undefined;
  const texts = Object.entries(given.texts).map(
    ([name, text]) => [name, edits.value.get(name)?.text ?? text] as const,
  );
  return { ...given, texts: Object.fromEntries(texts), options: options.value };
});

export const isStore = computed(() => original.value?.store !== undefined);

export function isEdited(name: string): boolean {
  return program.value?.texts[name] !== original.value?.texts[name];
}

/** Whether the file has changed on disk under an edit. */
export function isInConflict(name: string): boolean {
  return isEdited(name) && edits.value.get(name)!.base !== original.value!.texts[name];
}

export function adopt(given: Program): void {
  const isSame = given.id === original.value?.id;
  batch(() => {
    original.value = given;
    edits.value = new Map(
      (isSame ? [...edits.value] : storedEdits(given.id)).filter(
        ([name, { text }]) => text !== given.texts[name],
      ),
    );
    if (!isSame) [options.value, breakpoints.value] = [given.options ?? {}, []];
    // A project file says little, so an agent's is shown first.
    const names = [...given.paths, ...Object.keys(given.texts)].filter(
      (name) => name in given.texts,
    );
    if (!isSame || !(currentFile.value in given.texts))
      currentFile.value =
        names.find((name) => languageOf(name) && !/\.(mas2j|jcm)$/i.test(name)) ?? names[0] ?? "";
  });
  document.title = `${given.title} · Conatus Studio`;
  store();
}

/** With `isResolved`, the edit stands against the file as it now is. */
export function edit(name: string, text: string, isResolved = false): void {
  const given = original.value!.texts[name]!;
  const next = new Map(edits.value);
  if (text === given) next.delete(name);
  else next.set(name, { base: isResolved ? given : (next.get(name)?.base ?? given), text });
  edits.value = next;
  store();
}

function store(): void {
  const key = `conatus:${original.value!.id}`;
  try {
    if (edits.value.size > 0) localStorage.setItem(key, JSON.stringify([...edits.value]));
    else localStorage.removeItem(key);
  } catch {
    if (edits.value.size > 0)
      notice.value = "This browser will not keep your edits. Download the file before you leave.";
  }
}

function storedEdits(id: string): [string, Edit][] {
  try {
    return JSON.parse(localStorage.getItem(`conatus:${id}`) ?? "[]") as [string, Edit][];
  } catch {
    return [];
  }
}
