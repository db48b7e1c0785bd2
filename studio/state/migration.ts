/* Up to version 0.5, all the edits to a program were one record, under "conatus:" and the program's id. */
import { unusedName } from "./file-names.js";
import type { UnsavedDraft } from "./project.js";
import {
  type Edit,
  editsOf,
  settingsOf,
  storeEdit,
  storeSettings,
  unusedTitle,
} from "./stored-projects.js";
import { browserKeys, refusedKeys } from "./storage.js";

const PREFIX = "conatus:";

/** Edits to a link, to opened files or to a new program become a draft. A record goes only once all of it is stored anew. */
export async function migrateEdits(linked: (code: string) => Promise<UnsavedDraft>): Promise<void> {
  for (const key of browserKeys().filter((each) => each.startsWith(PREFIX))) {
    const [, kind, rest] = /^(?:(link|files|new):)?(.*)$/s.exec(key.slice(PREFIX.length))!;
    const { texts, settings }: UnsavedDraft =
      kind === "link"
        ? await linked(rest!)
        : { texts: {}, settings: { title: rest, isTrusted: true } };
    const edits = JSON.parse(localStorage.getItem(key) ?? "[]") as [string, Edit][];
    if (edits.length === 0) continue;
    // If the storage is full, the next visit goes on with the same draft.
    const id = kind ? `${kind}-${key.length}-${key.slice(-40).replace(/\W/g, "_")}` : rest!;
    const later = editsOf(id);
    for (const [name, text] of Object.entries(texts))
      if (!later.has(name)) storeEdit(id, name, { text });
    for (const [name, edit] of edits) {
      const isTaken =
        later.has(name) && ![edit.text, texts[name]].includes(later.get(name)!.text ?? undefined);
      storeEdit(id, isTaken ? unusedName(name, [...later.keys()]) : name, edit);
    }
    if (kind && !settingsOf(id))
      storeSettings(id, { ...settings, title: unusedTitle(settings.title!) });
    if (refusedKeys.value.length === 0) localStorage.removeItem(key);
  }
}
