import { languageOf } from "conatus";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "./parts/controls.js";
import { ask } from "./parts/dialog.js";
import { switchColorScheme } from "./state/color-scheme.js";
import { examples, linkToProject, openFiles, reporting, served } from "./state/opening.js";
import { isStore, options, original, title } from "./state/project.js";
import { drafts } from "./state/stored-projects.js";
import { TEMPLATES } from "./state/templates.js";

const GROUPS = {
  agentspeak: "AgentSpeak",
  lisp: "Worlds",
  snepslog: "SNePSLOG",
  english: "English",
  pddl: "PDDL",
};

/** The site that `npm run docs` builds gives this. */
const MANUAL = document.body.dataset.manual;

export function Toolbar(): JSX.Element {
  const isRecording = original.value?.recording !== undefined;
  return (
    <header class="toolbar">
      <h1>
        <img src="icon.svg" alt="" /> Conatus <span>Studio</span>
      </h1>
      <Picker />
      <Opener label="Open" hint="Open a program's files, a zip or a recording" />
      <Opener label="Open folder" hint="Open a whole folder as a project" isFolder />
      <span class="spacer" />
      {!isStore.value && (
        <>
          {isRecording ? <span class="chip">Recording</span> : <Options />}
          <button
            onClick={() => void reporting(share)}
            title="Copy a link that carries this program"
          >
            <i class="icon link" /> Share
          </button>
        </>
      )}
      {MANUAL && <a href={MANUAL}>Manual</a>}
      <IconButton icon="theme" label="Light or dark" onClick={switchColorScheme} />
    </header>
  );
}

async function share(): Promise<void> {
  const link = linkToProject();
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  ask({
    title: isCopied ? "The link is copied" : "Copy this link",
    text: "It carries the project as it is now. Later edits need a new link.",
    action: "Done",
    field: { label: "Link", value: link, isReadOnly: true },
  });
}

interface OpenerProps {
  readonly label: string;
  readonly hint: string;
  readonly isFolder?: boolean;
}

function Opener({ label, hint, isFolder = false }: OpenerProps): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void =>
    void reporting(() => openFiles([...input.files!])).then(() => (input.value = ""));
  return (
    <>
      <button onClick={() => chooser.current!.click()} title={hint}>
        <i class={`icon ${isFolder ? "folder" : "open"}`} /> {label}
      </button>
      <input
        type="file"
        multiple
        hidden
        ref={chooser}
        onChange={open}
        {...{ webkitdirectory: isFolder }}
      />
    </>
  );
}

function Picker(): JSX.Element {
  const id = original.value?.id;
  const isAmong = (projects: readonly { id: string }[]): boolean =>
    projects.some((each) => each.id === id);
  const chosen = isAmong(examples.value)
    ? `example=${id}`
    : isAmong(drafts.value)
      ? `project=${id}`
      : id === served.value?.id
        ? "disk"
        : "other";
  return (
    <select
      aria-label="Program"
      class="picker"
      value={chosen}
      onChange={({ currentTarget }) => {
        location.hash = currentTarget.value;
        // What is chosen shows once it has opened.
        currentTarget.value = chosen;
      }}
    >
      {chosen === "other" && <option value="other">{title.value}</option>}
      {served.value && <option value="disk">{served.value.title}</option>}
      <optgroup label="New">
        {[...TEMPLATES].map(([name, each]) => (
          <option value={`new=${name}`}>New: {each.title}</option>
        ))}
      </optgroup>
      {drafts.value.length > 0 && (
        <optgroup label="Your projects">
          {drafts.value.map((each) => (
            <option key={each.id} value={`project=${each.id}`}>
              {each.title}
            </option>
          ))}
        </optgroup>
      )}
      {Object.entries(GROUPS).map(([language, label]) => (
        <optgroup key={language} label={`Examples: ${label}`}>
          {examples.value
            .filter(({ paths }) => languageOf(paths[0]!) === language)
            .map((each) => (
              <option value={`example=${each.id}`}>{each.title}</option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

function Options(): JSX.Element {
  const { seed = 1, search = "beam" } = options.value;
  return (
    <>
      <label>
        Seed
        <input
          type="number"
          min={0}
          max={2 ** 32 - 1}
          required
          value={seed}
          onChange={({ currentTarget: input }) =>
            input.reportValidity() &&
            (options.value = { ...options.value, seed: input.valueAsNumber })
          }
        />
      </label>
      <label>
        Search
        <select
          value={search}
          onChange={({ currentTarget }) =>
            (options.value = { ...options.value, search: currentTarget.value as typeof search })
          }
        >
          <option>beam</option>
          <option>deep</option>
        </select>
      </label>
    </>
  );
}
