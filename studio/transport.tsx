/* Run, pause, step and the timeline. */
import { useSignal } from "@preact/signals";
import type { RunOutcome } from "conatus";
import type { JSX } from "preact";
import { figure, IconButton } from "./parts/controls.js";
import type { Status } from "./protocol.js";
import { barredModules, isStore, original } from "./state/project.js";
import {
  chooseSpeed,
  isOutdated,
  isUnderWay,
  position,
  proceed,
  restart,
  runOrPause,
  send,
  speed,
  status,
  stop,
  view,
} from "./state/run.js";
import { outcomeText } from "./views/comparison.js";
import { showComparison } from "./views/panes.js";

const SPEEDS = [2, 10, 50, 1000, Infinity];
const STATES: Readonly<Record<Status, string>> = {
  loading: "Loading",
  paused: "Paused",
  running: "Running",
  breakpoint: "Breakpoint",
  ended: "Ended",
  stopped: "Stopped",
  pausing: "Pausing…",
  stopping: "Stopping…",
};
const HINTS: Readonly<Partial<Record<Status, string>>> = {
  breakpoint: "The marked line is about to run",
  pausing: "This step does not yield. Stop does not wait for it",
  stopping: "The steps that were taken are being kept",
};
const EDITED = "The next step starts the edited program afresh. Compare goes on from this step";

const stepBack = (): void => send({ kind: "step", by: -1 });
const isOver = (): boolean => status.value === "ended" || status.value === "stopped";
/** After a mistake in one command, the next can still be taken. */
const canStep = (): boolean =>
  !isOver() || isOutdated.value || position.value.outcome?.kind === "failed";
const stepOn = (): void => void (canStep() && proceed({ kind: "step", by: 1 }));

const KEYS = new Map([
  ["F7", stepBack],
  ["F8", runOrPause],
  ["Ctrl+Enter", runOrPause],
  ["Shift+F8", stop],
  ["Ctrl+F8", restart],
  ["F10", stepOn],
]);

export function obeyKey(event: KeyboardEvent): void {
  if (isStore.value) return;
  const command = KEYS.get(
    `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`,
  );
  if (command) event.preventDefault();
  command?.();
}

/** A store has this in place of the means to run. */
export function StoreBar(): JSX.Element {
  const { title, store } = original.value!;
  return (
    <nav class="transport" aria-label="Store">
      <span>
        This is the store <b>{title}</b> as of <b>{store!.written}</b>.{" "}
        <span class="muted">Nothing can be run or edited. Reload the page for the latest.</span>
      </span>
      <span class="spacer" />
      <span class={`chip ${store!.state}`} role="status">
        {store!.state}
      </span>
    </nav>
  );
}

export function Transport(): JSX.Element {
  const { step, frontier, outcome } = position.value;
  const state = status.value;
  const isRunning = state === "running" || state === "pausing";
  const isEdited = isOutdated.value && frontier > 0 && !isUnderWay.value;
  const isBarred = outcome?.kind === "failed" && frontier === 0 && barredModules.value.length > 0;
  // The thumb stays under the pointer while the view catches up.
  const dragged = useSignal<{ to: number; from: unknown } | undefined>(undefined);
  const isDragging = useSignal(false);
  const thumb =
    dragged.value && (isDragging.value || dragged.value.from === view.value)
      ? dragged.value.to
      : step;
  const seek = (to: number): void => {
    dragged.value = { to, from: view.value };
    send({ kind: "seek", step: to });
  };
  return (
    <nav class="transport" aria-label="Run">
      <button class="primary" onClick={runOrPause} title="F8" aria-keyshortcuts="F8">
        <i class={`icon ${isRunning ? "pause" : "play"}`} />{" "}
        {isRunning ? "Pause" : isOver() && frontier > 0 && !isEdited ? "Rerun" : "Run"}
      </button>
      <IconButton
        icon="back"
        label="Step back"
        shortcut="F7"
        disabled={step === 0}
        onClick={stepBack}
      />
      <IconButton
        icon="forward"
        label="Step"
        shortcut="F10"
        disabled={!canStep()}
        onClick={stepOn}
      />
      <IconButton icon="restart" label="Restart" shortcut="Ctrl+F8" onClick={restart} />
      <IconButton
        icon="stop"
        label="Stop"
        shortcut="Shift+F8"
        disabled={state === "stopping" || (!isRunning && (isOver() || outcome !== undefined))}
        onClick={stop}
      />
      <IconButton
        icon="compare"
        label="Fork or compare"
        disabled={!view.value}
        onClick={showComparison}
      />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget: { value } }) =>
          chooseSpeed(value === "watch" ? value : Number(value))
        }
      >
        {(speed.value === "watch" || view.value?.world) && <option value="watch">Watch</option>}
        {SPEEDS.map((each) => (
          <option value={each}>{each < Infinity ? `${figure(each)} steps/s` : "Fastest"}</option>
        ))}
      </select>
      <input
        type="range"
        aria-label="Timeline"
        min={0}
        max={frontier}
        value={thumb}
        disabled={frontier === 0}
        style={{ "--filled": `${frontier > 0 ? (100 * thumb) / frontier : 0}%` }}
        onPointerDown={() => ((dragged.value = undefined), (isDragging.value = true))}
        onPointerUp={() => (isDragging.value = false)}
        onPointerCancel={() => (isDragging.value = false)}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      <span class="position">
        Step <b>{figure(step)}</b> of {figure(frontier)}{" "}
        <span class="muted">· {figure(view.value?.milliseconds ?? 0)} ms</span>
      </span>
      <span
        class={`chip ${state} ${state === "ended" && !isBarred ? (outcome?.kind ?? "") : ""}`}
        role="status"
        title={isEdited ? EDITED : HINTS[state]}
      >
        {isEdited ? "Edited" : isBarred ? "Not allowed yet" : stateText(state, outcome)}
      </span>
    </nav>
  );
}

function stateText(state: Status, outcome: RunOutcome | undefined): string {
  if (state !== "ended" || !outcome || outcome.kind === "ended") return STATES[state];
  return outcome.kind === "solved" ? outcomeText(outcome) : "Failed";
}
