/* A chart for each number that changes, over the whole run so far. What lies after the present step is paler. */
import type { Trend } from "conatus";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { figure, Quantity } from "../parts/controls.js";
import { send } from "../state/run.js";

/** In pixels. Where steps are too close together to point at, a change that is this near is the one that is meant. */
const REACH = 4;

interface Span {
  readonly step: number;
  readonly frontier: number;
}

export function Trends({
  trends,
  ...span
}: Span & { readonly trends: readonly Trend[] }): JSX.Element {
  return (
    <div class="trends scroller">
      {trends.map((trend) => (
        <Chart key={trend.name} trend={trend} {...span} />
      ))}
    </div>
  );
}

function Chart({ trend, step, frontier }: Span & { readonly trend: Trend }): JSX.Element {
  const { name, steps, values } = trend;
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const last = Math.max(1, frontier);
  const [least, most] = useMemo(() => rangeOf(values), [values]);
  // Both are percentages of the plot, from its top left.
  const xOf = (at: number): number => (100 * at) / last;
  const yOf = (value: number): number =>
    Math.max(0, Math.min(100, (100 * (most - value)) / (most - least)));
  const line = useMemo(() => {
    const corners = steps.map((at, index) => [xOf(at), yOf(values[index]!)] as const);
    const onward = corners.map(([x, y]) => `H${x.toFixed(2)}V${y.toFixed(2)}`);
    return corners[0] && `M${corners[0].join(" ")}${onward.join("")}H100`;
  }, [trend, last]);
  const valueAt = (at: number): number | undefined =>
    values[steps.findLastIndex((each) => each <= at)];
  const shown = Math.min(frontier, pointed ?? step);
  const value = valueAt(shown);

  const stepUnder = ({ clientX, currentTarget }: MouseEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const exact = (last * (clientX - left)) / width;
    const distance = (at: number): number => Math.abs(at - exact);
    const near = last > width ? steps.filter((at) => distance(at) < (REACH * last) / width) : [];
    const [change] = near.sort((one, other) => distance(one) - distance(other));
    return change ?? Math.max(0, Math.min(frontier, Math.round(exact)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const earlier = steps.findLast((at) => at < step) ?? 0;
    const later = steps.find((at) => at > step) ?? frontier;
    const goal = { ArrowLeft: earlier, ArrowRight: later, Home: 0, End: frontier }[event.key];
    if (goal === undefined) return;
    event.preventDefault();
    setPointed(undefined);
    send({ kind: "seek", step: goal });
  };
  return (
    <figure>
      <figcaption title={name}>{name}</figcaption>
      <div class="range" aria-hidden>
        <span>{most}</span>
        <span>{least}</span>
      </div>
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={`${name} by step`}
        aria-valuemin={0}
        aria-valuemax={frontier}
        aria-valuenow={step}
        aria-valuetext={`${valueAt(step) ?? "none"} at step ${step}`}
        onPointerMove={(event) => setPointed(stepUnder(event))}
        onPointerLeave={() => setPointed(undefined)}
        onClick={(event) => send({ kind: "seek", step: stepUnder(event) })}
        onKeyDown={onKeyDown}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {line && <path class="area" d={`${line}V${yOf(0)}H${xOf(steps[0]!)}z`} />}
          <path class="line" d={line} />
        </svg>
        {step < frontier && <i class="future" style={{ left: `${xOf(step)}%` }} />}
        {pointed !== undefined && <i class="hairline" style={{ left: `${xOf(shown)}%` }} />}
        {value !== undefined && (
          <i class="point" style={{ left: `${xOf(shown)}%`, top: `${yOf(value)}%` }} />
        )}
      </div>
      <p class="reading">
        <span class="muted">Step {figure(shown)}:</span>{" "}
        <b>{value === undefined ? "none" : <Quantity value={value} />}</b>
      </p>
    </figure>
  );
}

/** Round numbers that enclose the values. */
function rangeOf(values: readonly number[]): [least: number, most: number] {
  const finite = values.filter(Number.isFinite);
  const [least, most] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const unit = 10 ** Math.floor(Math.log10((most - least) / 2 || 1));
  const [low, high] = [Math.floor(least / unit), Math.ceil(most / unit)];
  const plain = (count: number): number => Number((count * unit).toPrecision(15));
  return [plain(low), plain(Math.max(high, low + 1))];
}
