import type { Trend } from "conatus";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import Plot from "uplot";
import { figure } from "../parts/controls.js";
import { useSize } from "../parts/hooks.js";
import { send } from "../state/run.js";

const HEIGHT = 132;
/** A canvas has no theme, so these suit both. */
const [INK, LINE, RULE] = ["#858a99", "#7272e0", "#858a9926"];
const AXIS = {
  stroke: INK,
  font: "11px Inter, sans-serif",
  grid: { stroke: RULE, width: 1 },
  ticks: { show: false },
};

interface Span {
  readonly step: number;
  readonly frontier: number;
}

export function Trends({
  trends,
  ...span
}: Span & { readonly trends: readonly Trend[] }): JSX.Element {
  return (
    <div class="trends scroller" tabIndex={0}>
      {trends.map((trend) => (
        <Chart key={trend.name} trend={trend} {...span} />
      ))}
    </div>
  );
}

function Chart({
  trend: { name, steps, values },
  step,
  frontier,
}: Span & { readonly trend: Trend }): JSX.Element {
  const [box, { width }] = useSize<HTMLDivElement>();
  const plot = useRef<Plot | undefined>(undefined);
  const last = values.at(-1);
  useLayoutEffect(() => {
    const chart = (plot.current = new Plot(
      {
        width,
        height: HEIGHT,
        legend: { show: false },
        cursor: { y: false, drag: { x: false } },
        scales: { x: { time: false } },
        axes: [
          {
            ...AXIS,
            size: 24,
            incrs: [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) =>
              [1, 2, 5].map((each) => each * 10 ** power),
            ),
          },
          { ...AXIS, size: 46, space: 24 },
        ],
        series: [
          {},
          {
            stroke: LINE,
            width: 2,
            fill: `${LINE}22`,
            points: { show: false },
            paths: Plot.paths.stepped!({ align: 1 }),
          },
        ],
      },
      [[], []],
      box.current!,
    ));
    chart.over.onclick = ({ offsetX }) =>
      send({ kind: "seek", step: Math.round(chart.posToVal(offsetX, "x")) });
    return () => chart.destroy();
  }, [width]);
  useLayoutEffect(() => {
    plot.current!.setData(
      last === undefined
        ? [[], []]
        : [
            [...steps, step],
            [...values, last],
          ],
    );
    plot.current!.setScale("x", { min: 0, max: Math.max(1, frontier) });
  });
  return (
    <figure>
      <figcaption>
        <code>{name}</code> <b>{last === undefined ? "" : figure(last)}</b>
      </figcaption>
      <div ref={box} role="img" aria-label={`${name} by step`} />
    </figure>
  );
}
