/* Where projects come from: the server, the examples, a link, this browser, or the user's disk. */
import { signal } from "@preact/signals";
import { languageOf, readRecording, textsIn } from "conatus";
import { isModule, type Program } from "../program.js";
import { readFiles } from "./disk.js";
import { decodeLink, encodeLink, type Link } from "./link.js";
import { migrateEdits } from "./migration.js";
import { adopt, edit, type UnsavedDraft, notice, original, program, title } from "./project.js";
import {
  forget,
  lastDraft,
  listDrafts,
  newId,
  type Opened,
  openedAs,
  settingsOf,
  storeOpened,
  storeSettings,
  unusedTitle,
} from "./stored-projects.js";
import { TEMPLATES } from "./templates.js";

const MOST_NAMED = 3;

export const examples = signal<readonly Pick<Program, "id" | "title" | "paths">[]>([]);
export const served = signal<Program | null>(null);
/** It counts the openings, so that a slow one does not take the place of a later one. */
let openings = 0;

export async function begin(): Promise<void> {
  [examples.value, served.value] = await Promise.all([
    fetched<Program[]>("examples/index.json"),
    fetched<Program | null>("project.json"),
  ]);
  listDrafts();
  await reporting(() => migrateEdits(async (code) => linked(decodeLink(code))));
  addEventListener("hashchange", () => void reporting(openAddress));
  if (served.value) new EventSource("changes").onmessage = () => void reporting(reload);
  const last = lastDraft();
  if (location.hash === "" && !served.value && last)
    history.replaceState(null, "", `#project=${last}`);
  await reporting(openAddress);
}

export async function reporting(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notice.value = error instanceof Error ? error.message : String(error);
  }
}

export async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  const { title, omitted, ...opened } = await readFiles(files);
  await openAsDraft(title, opened, "pushState");
  const named =
    omitted.slice(0, MOST_NAMED).join(", ") + (omitted.length > MOST_NAMED ? ", …" : "");
  if (omitted.length > 0)
    notice.value ??= `Only programs, modules and data are opened. Left out: ${named}`;
}

/** Deletes a draft, or all that was changed in an example or in files on disk. */
export async function discard(isDraft: boolean): Promise<void> {
  await forget(original.value!.id);
  if (isDraft) history.replaceState(null, "", "#");
  await openAddress();
}

/** The address of the page stays as it is, since that is the project's own. */
export function linkToProject(): string {
  const { id, paths, texts, options = {}, recording } = program.value!;
  const example = examples.value.find((each) => each.id === id)?.id;
  const isCarried = ([name, text]: [string, string]): boolean =>
    text !== original.value!.texts[name] || !(recording ?? (example && isModule(name)));
  const link: Link = {
    example,
    title: title.value,
    paths: [...paths],
    texts: Object.fromEntries(Object.entries(texts).filter(isCarried)),
    recording,
    options,
  };
  return new URL(`#program=${encodeURIComponent(encodeLink(link))}`, location.href).href;
}

/** If the address leads nowhere, the page keeps what it has, or else shows its usual program. */
async function openAddress(): Promise<void> {
  try {
    await open(new URLSearchParams(location.hash.slice(1)));
  } catch (error) {
    if (!original.value) await open(new URLSearchParams());
    throw error;
  }
}

async function open(address: URLSearchParams): Promise<void> {
  const [code, name, template, id] = ["program", "example", "new", "project"].map((key) =>
    address.get(key),
  );
  const turn = ++openings;
  const show = (given: Program, unsaved?: UnsavedDraft): void => {
    if (turn === openings) adopt(withRecordedTexts(given), unsaved);
  };
  const blank = { id: newId(), title: "", paths: [], texts: {} };
  if (code) {
    const link = decodeLink(code);
    if (link.recording === undefined)
      return show({ ...blank, options: link.options }, await linked(link));
    await openAsDraft(
      link.title ?? "A shared recording",
      { texts: {}, recording: link.recording },
      "replaceState",
    );
    for (const [file, text] of Object.entries(link.texts)) edit(file, text);
  } else if (template && TEMPLATES.has(template)) {
    const { title, texts } = TEMPLATES.get(template)!;
    show(blank, { texts, settings: { title, isTrusted: true } });
  } else if (id) {
    const { title, wasOpened } = settingsOf(id) ?? {};
    if (title === undefined)
      throw new Error("This browser has no such project. To send one to someone, use Share.");
    const opened = wasOpened ? await openedAs(id).catch(() => undefined) : {};
    show({ ...blank, id, title, ...opened });
    if (!opened)
      throw new Error(
        "This browser has lost the files that were opened. Those that you edited are here.",
      );
  } else if (!name && served.value) show({ ...served.value, isTrusted: true });
  else show(await exampleNamed(name ?? examples.value[0]!.id));
}

async function linked({ example, title, paths, texts }: Link): Promise<UnsavedDraft> {
  const known = example === undefined ? undefined : await exampleNamed(example);
  const modules = Object.entries(known?.texts ?? {}).filter(([name]) => !languageOf(name));
  const isTrusted = !Object.keys(texts).some(isModule);
  return {
    texts: { ...Object.fromEntries(modules), ...texts },
    settings: {
      title: unusedTitle(`${title ?? known?.title ?? "A program"}, from a link`),
      paths,
      isTrusted,
    },
  };
}

async function openAsDraft(
  name: string,
  opened: Opened,
  move: "pushState" | "replaceState",
): Promise<void> {
  const [id, title] = [newId(), unusedTitle(name)];
  const given = withRecordedTexts({ id, title, paths: [], ...opened });
  const settings = { title, isTrusted: !Object.keys(opened.texts).some(isModule) };
  const isKept = await storeOpened(id, opened).then(
    () => true,
    () => false,
  );
  openings++;
  if (isKept) storeSettings(id, { ...settings, wasOpened: true });
  history[move](null, "", `#project=${id}`);
  adopt(given, isKept ? undefined : { texts: {}, settings });
  if (!isKept)
    notice.value = "This browser will not keep what you opened: its storage is full or blocked.";
}

async function reload(): Promise<void> {
  served.value = await fetched<Program>("project.json");
  if (original.value?.id === served.value.id) await open(new URLSearchParams());
}

async function exampleNamed(id: string): Promise<Program> {
  if (!examples.value.some((each) => each.id === id))
    throw new Error(`There is no example called ${id}.`);
  return { ...(await fetched<Program>(`examples/${id}.json`)), isTrusted: true };
}

function withRecordedTexts(given: Program): Program {
  if (given.recording === undefined) return given;
  const recording = readRecording({ name: given.title, text: given.recording });
  return { ...given, paths: recording.header.paths, texts: textsIn(recording) };
}

async function fetched<Data>(path: string): Promise<Data> {
  const response = await fetch(path);
  if (response.status === 503)
    throw new Error(`${path} could not be made: ${await response.text()}`);
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
  return (await response.json()) as Data;
}
