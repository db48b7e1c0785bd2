/* Each picture's truth, beside what the agent believes. */
import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../parts/controls.js";
import { Board, brushOf, zoomed } from "../pictures/board.js";
import { WHOLE, wordsFor } from "../pictures/drawing.js";
import {
  coordinatesOf,
  type Figure,
  isInvisible,
  type Marks,
  type Standing,
  STANDINGS,
  type Style,
} from "../pictures/figure.js";
import { theme } from "../pictures/theme.js";
import { paintToken } from "../pictures/tokens.js";
import type { Shown } from "../protocol.js";
import { focus, status } from "../state/run.js";

const MOST_SPOKEN = 12;
const SWATCH = 16;
const SAMPLE: Style = {
  role: "object",
  shape: "circle",
  icon: "",
  isEmoji: false,
  color: undefined,
};
const KEY = [
  ["unknown", "not known"],
  ["false", "not so"],
  ["open", "cannot be told"],
] as const;
const WALL: Style = { ...SAMPLE, role: "wall", shape: "square" };

/** Whether the pictures take the place of all the panes. */
const isEnlarged = signal(false);
const showsBeliefs = signal(true);

export function World({ view }: { readonly view: Shown }): JSX.Element {
  const { figures, mistaken, unknown, warnings } = view.world!;
  return (
    <div
      class={`world ${isEnlarged.value ? "enlarged" : ""}`}
      onKeyDown={({ key }) => key === "Escape" && (isEnlarged.value = false)}
    >
      {warnings.slice(0, 3).map((warning) => (
        <p class="banner">{warning[0]!.toUpperCase() + warning.slice(1)}</p>
      ))}
      <div class="pictures">
        {figures.map((figure, at) => (
          <Comparison key={`${at} ${figure.kind}`} {...{ figure, view }} hasEvents={at === 0} />
        ))}
      </div>
      {showsBeliefs.value && figures.some(({ believed }) => believed) && (
        <div class="differences">
          <Differences title="True, but not known" facts={unknown} />
          <Differences title="Believed, but not so" facts={mistaken} />
        </div>
      )}
    </div>
  );
}

interface ComparisonProps {
  readonly figure: Figure;
  readonly view: Shown;
  readonly hasEvents: boolean;
}

function Comparison({ figure, view, hasEvents }: ComparisonProps): JSX.Element {
  const { events = [], believedEvents = [] } = hasEvents ? view.world! : {};
  const { agent, agents, agentCount } = view;
  const camera = useSignal(WHOLE);
  const believed = showsBeliefs.value ? figure.believed : undefined;
  const choose = (name: string): void => {
    // Not all that looks like an agent has a mind, and a large society's names are not all listed.
    if (agents.includes(name) || agentCount > agents.length)
      focus.value = { ...focus.value, agent: name };
  };
  const side = (title: string, marks: Marks, happenings: readonly string[]): JSX.Element => (
    <figure
      class={["rain", "fire"]
        .filter((kind) => happenings.some((each) => each.toLowerCase().includes(kind)))
        .join(" ")}
    >
      <figcaption>
        {title}
        {happenings.map((event) => (
          <span class="chip event">{event.replace(/^\(|\.ACTUAL|\)$/gi, "")}</span>
        ))}
      </figcaption>
      <Board
        {...{ figure, marks, camera, choose }}
        label={`${title}: ${summaryOf(figure, marks)}`}
        chosen={agent}
        isRunning={status.value === "running"}
      />
    </figure>
  );
  const isThere = (standing: Standing): boolean =>
    [figure.truth, believed!].some((marks) => marks.standing.includes(STANDINGS.indexOf(standing)));
  const hasUnknownWall = believed?.standing.some(
    (standing, at) =>
      STANDINGS[standing] === "backdrop" && figure.styles[believed.style[at]!]!.role === "wall",
  );
  const zoom = (factor: number) => (): void =>
    void (camera.value = zoomed(camera.value, factor, figure));
  return (
    <section class="picture" style={{ "--sides": believed ? 2 : 1 }}>
      <div
        class="sides"
        style={{ "--proportion": figure.isElastic ? 1 : figure.height / figure.width }}
      >
        {side(figure.isSketch ? `What ${agent} believes` : "The truth", figure.truth, events)}
        {believed && side(`What ${agent} believes`, believed, believedEvents)}
      </div>
      <footer>
        <ul class="legend" aria-label="Legend" tabIndex={0}>
          {figure.caption && (
            <li class="caption" title={figure.caption}>
              {figure.caption}
            </li>
          )}
          {figure.legend.map((style) => (
            <Entry style={style} standing="agreed" text={style.name ?? style.label ?? ""} />
          ))}
          {believed &&
            KEY.map(
              ([standing, text]) =>
                isThere(standing) && <Entry style={SAMPLE} {...{ standing, text }} />,
            )}
          {hasUnknownWall && <Entry style={WALL} standing="backdrop" text="wall not known" />}
        </ul>
        <IconButton icon="zoom-in" label="Zoom in" onClick={zoom(2)} />
        <IconButton
          icon="zoom-out"
          label="Zoom out"
          disabled={camera.value.zoom === 1}
          onClick={zoom(0.5)}
        />
        {figure.believed && (
          <IconButton
            icon={believed ? "one-side" : "two-sides"}
            label={believed ? "Show the truth alone" : "Show beliefs too"}
            onClick={() => (showsBeliefs.value = !believed)}
          />
        )}
        <IconButton
          icon={isEnlarged.value ? "shrink" : "enlarge"}
          label={isEnlarged.value ? "Show all panes" : "Enlarge the picture"}
          onClick={() => (isEnlarged.value = !isEnlarged.value)}
        />
      </footer>
    </section>
  );
}

interface EntryProps {
  readonly style: Style;
  readonly standing: Standing;
  readonly text: string;
}

function Entry({ style, standing, text }: EntryProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colors = theme.value!;
  useLayoutEffect(() => {
    const [middle, side] = [
      SWATCH / 2,
      style.isEmoji ? SWATCH - 1 : style.icon || standing === "backdrop" ? SWATCH - 2 : SWATCH - 5,
    ];
    const brush = brushOf(canvas.current!, { width: SWATCH, height: SWATCH });
    paintToken(brush, { x: middle, y: middle, width: side, height: side, style, standing }, colors);
  }, [style.shape, style.icon, style.color, style.role, standing, colors]);
  return (
    <li>
      <canvas ref={canvas} aria-hidden />
      {text}
    </li>
  );
}

function Differences({
  title,
  facts,
}: {
  readonly title: string;
  readonly facts: readonly string[];
}): JSX.Element {
  return (
    <details>
      <summary>
        {title}: {facts.length >= 40 ? "40 or more" : facts.length || "nothing"}
      </summary>
      {facts.map((fact) => (
        <code>{fact}</code>
      ))}
    </details>
  );
}

/** Its form, and the places of the things on top. */
function summaryOf({ kind, width, height, nodes, styles }: Figure, marks: Marks): string {
  const things: string[] = [];
  for (let at = marks.style.length - 1; at >= 0 && things.length <= MOST_SPOKEN; at--) {
    const style = styles[marks.style[at]!]!;
    if (style.role === "wall" || isInvisible(style)) continue;
    const place = style.at ?? coordinatesOf(marks, at);
    things.push(`${wordsFor(style, STANDINGS[marks.standing[at]!]!)} at ${place}`);
  }
  const form =
    kind === "graph" ? `a graph of ${nodes.length} nodes` : `a ${kind} of ${width} by ${height}`;
  return [
    form,
    ...things.slice(0, MOST_SPOKEN),
    ...(things.length > MOST_SPOKEN ? ["and more"] : []),
  ].join("; ");
}
