import type { BeliefsView } from "conatus";
import type { JSX } from "preact";
import { figure } from "../parts/controls.js";
import { rove } from "../parts/roving.js";
import { answer, focus, send } from "../state/run.js";

const PAGE = 200;

export function Beliefs({
  beliefs,
  agent,
}: {
  readonly beliefs: BeliefsView;
  readonly agent: string | undefined;
}): JSX.Element {
  const { rows, count, matching, gone, changedAt } = beliefs;
  const { search = "" } = focus.value;
  return (
    <>
      <div class="bar">
        <input
          type="search"
          aria-label="Search beliefs"
          placeholder="Search"
          value={search}
          onInput={({ currentTarget }) =>
            (focus.value = { ...focus.value, search: currentTarget.value, beliefLimit: undefined })
          }
        />
        <span class="muted">
          {search ? `${figure(matching - gone)} of ` : ""}
          {figure(count)} {count === 1 ? "belief" : "beliefs"}
          {search && gone > 0 && ` and ${figure(gone)} gone`}
          {changedAt !== undefined && `, changed at step ${figure(changedAt)}`}
        </span>
      </div>
      <ul class="beliefs scroller" onKeyDown={rove}>
        {rows.map(({ text, support, change }, at) => (
          <li>
            <button
              data-item
              class={change}
              tabIndex={at === 0 ? 0 : -1}
              aria-current={answer.value?.belief === text}
              title="Why?"
              onClick={() => send({ kind: "why-believe", belief: text, agent })}
            >
              <span class="sign" role={change && "img"} aria-label={change}>
                {change && (change === "added" ? "+" : "−")}
              </span>
              <code>{text}</code>
              <span class={`support ${support.split(/\W/)[0]!}`}>{support}</span>
            </button>
          </li>
        ))}
        {matching > rows.length && (
          <li>
            <button
              data-item
              class="more"
              onClick={() => (focus.value = { ...focus.value, beliefLimit: rows.length + PAGE })}
            >
              Show more of the other {figure(matching - rows.length)}
            </button>
          </li>
        )}
        {rows.length === 0 && (
          <li class="empty">
            {search ? "No belief has those words." : "It believes nothing yet."}
          </li>
        )}
      </ul>
    </>
  );
}
