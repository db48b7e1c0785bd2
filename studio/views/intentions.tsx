import type { Agenda, FrameView } from "conatus";
import type { JSX } from "preact";
import { figure, PlaceLink } from "../parts/controls.js";

export function Intentions({
  agenda: { intentions, intentionCount, events, eventCount },
}: {
  readonly agenda: Agenda;
}): JSX.Element {
  if (intentionCount + eventCount === 0)
    return <p class="empty">It has no intention, and no event is pending.</p>;
  return (
    <div class="agenda scroller" tabIndex={0}>
      {intentions.map(({ id, state, note, frames, depth }) => (
        <article key={id}>
          <h2>
            Intention {id} <span class={`chip ${state}`}>{state}</span>
          </h2>
          {note && <p class="muted">{note}</p>}
          <ol>{frames.map(frameOf)}</ol>
          {depth > frames.length && (
            <p class="muted">and {figure(depth - frames.length)} more below</p>
          )}
        </article>
      ))}
      {intentionCount > intentions.length && (
        <p class="muted">and {figure(intentionCount - intentions.length)} more intentions</p>
      )}
      {eventCount > 0 && (
        <article>
          <h2>Pending events</h2>
          <ol>
            {events.map((event) => (
              <li>
                <code>{event}</code>
              </li>
            ))}
          </ol>
          {eventCount > events.length && (
            <p class="muted">and {figure(eventCount - events.length)} more</p>
          )}
        </article>
      )}
    </div>
  );
}

function frameOf({ trigger, step, place, bindings }: FrameView): JSX.Element {
  return (
    <li>
      <PlaceLink place={place} />
      <code class="token-name">{trigger}</code>
      {step && <code class="at"> at {step}</code>}
      {bindings.length > 0 && (
        <div class="bindings">
          {bindings.map(([name, value]) => (
            <code>
              <span class="token-variable">{name}</span> = {value}
            </code>
          ))}
        </div>
      )}
    </li>
  );
}
