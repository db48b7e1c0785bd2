/* What the program says and does, and a box to speak to it. */
import { useSignal } from "@preact/signals";
import type { Line } from "conatus";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { figure, IconButton, PlaceLink } from "../parts/controls.js";
import { useSize } from "../parts/hooks.js";
import { rove } from "../parts/roving.js";
import { Tabs } from "../parts/tabs.js";
import { isStore, original } from "../state/project.js";
import { language, proceed, send, status, view } from "../state/run.js";
import { useReading } from "./reading.js";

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
  const { lines: given = [], step = 0, frontier = 0, agent } = view.value ?? {};
  const [log, { height }] = useSize<HTMLOListElement>();
  const isRunning = status.value === "running";
  // Laying out lines that have scrolled by unseen would take most of a running page's time.
  const { lines, isFollowing, showEarlier, showLater, follow, onScroll } = useReading(
    log,
    given,
    isRunning ? Math.ceil(height / LEAST_LINE) + 5 : Infinity,
  );
  const mode = useSignal("English");
  const formulas = FORMULAS[language.value];
  const isEnglish = mode.value === "English" || !formulas;
  const beginsStep = (line: Line, at: number): boolean =>
    !isStore.value && line.step !== lines[at - 1]?.step;
  const tabStop = lines.findLast((line, at) => line.deed !== undefined || beginsStep(line, at));
  const digits = isStore.value ? 0 : figure(lines.at(-1)?.step ?? 0).length;
  return (
    <section class="pane conversation" aria-label="Conversation">
      <header>
        <h2>{isStore.value ? "Latest actions" : "Conversation"}</h2>
        {!isFollowing && (
          <button class="latest" onClick={follow}>
            Go to the latest
          </button>
        )}
      </header>
      <ol
        class="scroller"
        style={{ "--digits": digits }}
        aria-label="Output"
        aria-live={isRunning || !isFollowing ? "off" : "polite"}
        tabIndex={tabStop ? -1 : 0}
        ref={log}
        onKeyDown={rove}
        onScroll={onScroll}
      >
        {showEarlier && pageButton("Earlier lines", showEarlier)}
        {lines.map((line, at) => lineOf(line, beginsStep(line, at), line === tabStop))}
        {showLater && pageButton("Later lines", showLater)}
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
          {(step < frontier ||
            status.value === "stopped" ||
            original.value?.recording !== undefined) && (
            <p class="muted">What you say here does not change the run.</p>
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
            say={(text) => {
              follow();
              proceed({ kind: "say", saying: { text, agent, isEnglish } });
            }}
          />
        </footer>
      )}
    </section>
  );
}

function pageButton(label: string, show: () => void): JSX.Element {
  return (
    <li key={label} class="more">
      <button data-item tabIndex={-1} onClick={show}>
        {label}
      </button>
    </li>
  );
}

/** The style sheet writes the step, so that it is not copied with the lines. */
function lineOf(
  { number, step, text, role, speaker, place, deed }: Line,
  beginsStep: boolean,
  isTabStop: boolean,
): JSX.Element {
  const content = (
    <>
      {speaker && <b>{speaker} </b>}
      {text.trim()}
    </>
  );
  return (
    <li key={`${step} ${number}`} class={role} data-number={number}>
      {beginsStep && (
        <button
          class="when"
          data-item
          data-step={figure(step)}
          tabIndex={isTabStop && deed === undefined ? 0 : -1}
          title={`Go to step ${figure(step)}`}
          aria-label={`Go to step ${figure(step)}`}
          onClick={() => send({ kind: "seek", step })}
        />
      )}
      {deed === undefined ? (
        <p>
          {content}
          <PlaceLink place={place} />
        </p>
      ) : (
        <button
          class="deed"
          data-item
          tabIndex={isTabStop ? 0 : -1}
          title="Why?"
          onClick={() => send({ kind: "why-did", deed, step })}
        >
          {content}
        </button>
      )}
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
