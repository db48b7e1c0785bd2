import { languageOf } from "conatus";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "./parts/controls.js";
import { BLANKS, examples, openFiles, reporting, served, share } from "./state/opening.js";
import { isStore, options, original } from "./state/project.js";

const GROUPS = {
  agentspeak: "AgentSpeak",
  lisp: "Worlds",
  snepslog: "SNePSLOG",
  english: "English",
  pddl: "PDDL",
};

export function Toolbar(): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const isRecording = original.value?.recording !== undefined;
  const open = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void =>
    void reporting(() => openFiles([...input.files!])).then(() => (input.value = ""));
  return (
    <header class="toolbar">
      <h1>
        <img src="icon.svg" alt="" /> Conatus <span>Studio</span>
      </h1>
      <Picker />
      <button
        onClick={() => chooser.current!.click()}
        title="Open the files of a program, or a recording"
      >
        <i class="icon open" /> Open
      </button>
      <input type="file" multiple hidden ref={chooser} onChange={open} />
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
      <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
    </header>
  );
}

function Picker(): JSX.Element {
  const { id = "", title = "" } = original.value ?? {};
  const isExample = examples.value.some((each) => each.id === id);
  const chosen = isExample
    ? `example=${id}`
    : id === served.value?.id
      ? ""
      : id.startsWith("new:")
        ? `new=${title}`
        : "other";
  return (
    <select
      aria-label="Program"
      class="picker"
      value={chosen}
      onChange={({ currentTarget }) => (location.hash = currentTarget.value || "project")}
    >
      {chosen === "other" && <option value="other">{title}</option>}
      {served.value && <option value="">{served.value.title}</option>}
      {Object.entries(GROUPS).map(([language, label]) => (
        <optgroup label={label}>
          {examples.value
            .filter(({ paths }) => languageOf(paths[0]!) === language)
            .map((each) => (
              <option value={`example=${each.id}`}>{each.title}</option>
            ))}
        </optgroup>
      ))}
      <optgroup label="New">
        {[...BLANKS].map(([name, label]) => (
          <option value={`new=${name}`}>New: {label}</option>
        ))}
      </optgroup>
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

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}
