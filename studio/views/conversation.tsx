/* What the program says and does, and a box to speak to it. */
import { useSignal } from "@preact/signals";
import type { Line } from "conatus";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { figure, IconButton, PlaceLink } from "../parts/controls.js";
import { useEnd, useSize } from "../parts/hooks.js";
import { rove } from "../parts/roving.js";
import { Tabs } from "../parts/tabs.js";
import { isStore, original } from "../state/project.js";
import { language, proceed, send, status, view } from "../state/run.js";

const FORMULAS = {
  agentspeak: ["AgentSpeak", "?belief(X), !goal or +belief"],
  lisp: ["Lisp", "(listen! '((ask-wh (is_at AG ?x))))"],
  snepslog: ["SNePSLOG", "On(?x, ?y)?"],
  english: undefined,
  pddl: ["AgentSpeak", "?on(X, Y) or .achieve(on(a, b))"],
} as const;

/** In pixels. */
const LEAST_LINE = 20;

export function Conversation(): JSX.Element {
  const { lines: all = [], step = 0, frontier = 0, agent } = view.value ?? {};
  const [log, { width, height }] = useSize<HTMLOListElement>();
  // Laying out lines that have scrolled by unseen would take most of a running page's time.
  const lines = status.value === "running" ? all.slice(-Math.ceil(height / LEAST_LINE)) : all;
  const mode = useSignal("English");
  const formulas = FORMULAS[language.value];
  const isEnglish = mode.value === "English" || !formulas;
  const lastDeed = lines.findLast(({ deed }) => deed !== undefined);
  useEnd(log, `${width} ${height} ${lines.length} ${lines.at(-1)?.step} ${lines.at(-1)?.text}`);
  return (
    <section class="pane conversation" aria-label="Conversation">
      <header>
        <h2>{isStore.value ? "Latest actions" : "Conversation"}</h2>
      </header>
      <ol
        class="scroller"
        aria-label="Output"
        aria-live={status.value === "running" ? "off" : "polite"}
        tabIndex={lastDeed ? -1 : 0}
        ref={log}
        onKeyDown={rove}
      >
        {lines.map((line) => lineOf(line, line === lastDeed))}
        {lines.length === 0 && (
          <li class="empty">
            {isStore.value ? "Its history has none." : "Run the program, or ask it something."}{" "}
            Click an action or a belief to ask why.
          </li>
        )}
      </ol>
      {isStore.value ? (
        <footer>
          <Entry
            label={`Ask ${agent ?? "the agent"} why`}
            hint="Why? did(Act), not Belief, waiting"
            say={(question) => send({ kind: "why", question, agent })}
          />
        </footer>
      ) : (
        <footer>
          {(step < frontier || original.value?.recording !== undefined) && (
            <p class="muted">What you say now is forgotten on moving.</p>
          )}
          {formulas && (
            <Tabs
              label="Language"
              tabs={[
                { key: "English", label: "English" },
                { key: "formulas", label: formulas[0] },
              ]}
              chosen={mode.value}
              choose={(key) => (mode.value = key)}
            />
          )}
          <Entry
            label={`Say to ${agent ?? "the agent"}`}
            hint={isEnglish ? (original.value?.ask ?? "Tell, ask or request") : formulas[1]}
            say={(text) => proceed({ kind: "say", saying: { text, agent, isEnglish } })}
          />
        </footer>
      )}
    </section>
  );
}

function lineOf(
  { step, text, role, speaker, place, deed }: Line,
  isLastDeed: boolean,
): JSX.Element {
  const content = (
    <>
      {speaker && <b>{speaker} </b>}
      {text.trim()}
    </>
  );
  return (
    <li class={role}>
      {deed === undefined ? (
        content
      ) : (
        <button
          data-item
          tabIndex={isLastDeed ? 0 : -1}
          title={isStore.value ? "Why?" : `Step ${figure(step)}. Why?`}
          onClick={() => send({ kind: "why-did", deed, step })}
        >
          {content}
        </button>
      )}
      {deed === undefined && <PlaceLink place={place} />}
    </li>
  );
}

/** The arrow keys bring back what was said before. */
function Entry({
  label,
  hint,
  say,
}: {
  readonly label: string;
  readonly hint: string;
  readonly say: (text: string) => void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const past = useRef({ entries: [] as string[], at: 0 }).current;
  const submit = (): void => {
    const text = input.current!.value.trim();
    if (text === "") return;
    past.at = past.entries.push(text);
    input.current!.value = "";
    say(text);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.ctrlKey && !event.metaKey && !event.isComposing) submit();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    past.at = Math.max(
      0,
      Math.min(past.entries.length, past.at + (event.key === "ArrowUp" ? -1 : 1)),
    );
    input.current!.value = past.entries[past.at] ?? "";
  };
  return (
    <div class="entry">
      <input
        ref={input}
        aria-label={label}
        placeholder={hint}
        autocomplete="off"
        spellcheck={false}
        onKeyDown={onKeyDown}
      />
      <IconButton icon="send" label="Send" onClick={submit} />
    </div>
  );
}
