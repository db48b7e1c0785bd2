/* Two runs side by side, at the same step. */
import { useSignal } from "@preact/signals";
import type { RunOutcome } from "conatus";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { figure, IconButton, Quantity } from "../parts/controls.js";
import { useEnd } from "../parts/hooks.js";
import { Board } from "../pictures/board.js";
import { WHOLE } from "../pictures/drawing.js";
import type { Side, Sides } from "../protocol.js";
import { focus, keep, type Pairing, status } from "../state/run.js";

const OUTCOMES: Readonly<Record<RunOutcome["kind"], string>> = {
  solved: "Solved",
  ended: "Ended",
  failed: "Failed",
  stopped: "Stopped",
};

export function outcomeText({ kind, step }: RunOutcome): string {
  return `${OUTCOMES[kind]} at step ${figure(step)}`;
}

export function Comparison({ sides }: { readonly sides: Sides & Pairing }): JSX.Element {
  const { own, other, ownTitle, otherTitle, former } = sides;
  // The run that was there first is on the left.
  const runs = [
    <Run key="own" side={own} title={ownTitle} />,
    <Run key="other" side={other} title={otherTitle} />,
  ];
  return (
    <div class="comparison">
      <div class="bar">
        <span class="summary muted">
          The other views show the run on the {former ? "right" : "left"}.
        </span>
        {former && <button onClick={() => keep("other")}>Keep the left</button>}
        {former ? (
          <button onClick={() => keep("own")}>Keep the right</button>
        ) : (
          <IconButton icon="close" label="End the comparison" onClick={() => keep("own")} />
        )}
      </div>
      <div class="runs">{former ? runs.reverse() : runs}</div>
    </div>
  );
}

function Run({ side, title }: { readonly side: Side; readonly title: string }): JSX.Element {
  const { step, outcome, reward, figures, agent, beliefs, beliefCount } = side;
  const camera = useSignal(WHOLE);
  return (
    <section class="run" aria-label={title}>
      <h2 title={title}>{title}</h2>
      <p class="standing">
        <span class={`chip ${outcome?.kind ?? ""}`}>
          {outcome ? outcomeText(outcome) : `Step ${figure(step)}`}
        </span>
        {reward !== undefined && (
          <span class="muted">
            Reward <Quantity value={reward} />
          </span>
        )}
      </p>
      <div class="boards">
        {figures.map((each, at) => (
          <Board
            key={`${at} ${each.kind}`}
            figure={each}
            marks={each.truth}
            camera={camera}
            label={`${title}: the world at step ${figure(step)}`}
            chosen={agent}
            choose={(name) => (focus.value = { ...focus.value, agent: name })}
            isRunning={status.value === "running"}
          />
        ))}
      </div>
      <Output side={side} label={`${title}: output`} />
      <h3>
        Beliefs that {agent} has only here: {beliefCount > 0 ? figure(beliefCount) : "none"}
      </h3>
      <ul class="only" tabIndex={beliefs.length > 0 ? 0 : -1} aria-label={`${title}: beliefs`}>
        {beliefs.map((text) => (
          <li>
            <code>{text}</code>
          </li>
        ))}
        {beliefCount > beliefs.length && <li class="muted">and more</li>}
      </ul>
    </section>
  );
}

function Output({ side, label }: { readonly side: Side; readonly label: string }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEnd(list, side.lines);
  return (
    <ol class="output" tabIndex={0} aria-label={label} ref={list}>
      {side.lines.map(({ step, role, speaker, text }, at) => (
        <li class={`${role} ${at === side.partsAt ? "parting" : ""}`}>
          <span class="muted">{figure(step)}</span>
          <span>
            {at === side.partsAt && <em>The runs part here</em>}
            {speaker && <b>{speaker} </b>}
            {text.trim()}
          </span>
        </li>
      ))}
    </ol>
  );
}
