/* What the user must know about the whole page. Each goes as soon as it is no longer so. */
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { downloadProject } from "./editor/file-tree.js";
import { IconButton } from "./parts/controls.js";
import { withdrawQuestion } from "./parts/dialog.js";
import { barredModules, configure, notice, program } from "./state/project.js";
import { started } from "./state/run.js";
import { isEditKey } from "./state/stored-projects.js";
import { refusedKeys } from "./state/storage.js";

const MOST_NAMED = 4;

const isUnsaved = computed(() => refusedKeys.value.some(isEditKey));

export function keepBannersInStep(): void {
  // A notice is about the program and the run as they were.
  effect(() => {
    void [program.value, started.value];
    notice.value = undefined;
  });
  // Back, the disk and other tabs do not wait for an answer, which would then fall on another project or file.
  const subject = computed(() =>
    JSON.stringify([program.value?.id, Object.keys(program.value?.texts ?? {}).sort()]),
  );
  subject.subscribe(withdrawQuestion);
  addEventListener("beforeunload", (event) => isUnsaved.value && event.preventDefault());
}

export function Banners(): JSX.Element {
  const modules = barredModules.value;
  return (
    <aside class="banners" aria-label="Notices">
      {isUnsaved.value && (
        <p class="banner" role="alert">
          This browser is not keeping your edits: its storage is full or blocked. Download them, or
          delete a project to make room.
          <button onClick={downloadProject}>Download</button>
        </p>
      )}
      {modules.length > 0 && (
        <p class="banner" role="alert">
          This project has code of its own: {modules.slice(0, MOST_NAMED).join(", ")}
          {modules.length > MOST_NAMED && ", …"}. It could read what you have opened in the studio,
          so allow it only if you trust its author.
          <button onClick={() => configure({ isTrusted: true })}>Allow it to run</button>
        </p>
      )}
      {notice.value && (
        <p class="banner" role="alert">
          {notice.value}
          <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
        </p>
      )}
    </aside>
  );
}
