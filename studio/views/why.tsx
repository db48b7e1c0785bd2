import { Graph, layout } from "@dagrejs/dagre";
import type { Reasons, SupportGraph } from "conatus";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { reveal } from "../editor/editor.js";
import { clipped, figure, PlaceLink } from "../parts/controls.js";
import type { Answer } from "../protocol.js";
import type { Point } from "../pictures/figure.js";
import { isStore } from "../state/project.js";
import { send } from "../state/run.js";
import { showMessage } from "./messages.js";

const LONGEST_LABEL = 44;
const CHARACTER = 6.7;
const HEIGHT = 26;

export function Why({
  answer: { reasons, graph, belief, agent, step },
}: {
  readonly answer: Answer;
}): JSX.Element {
  const isRepeated =
    reasons?.because.length === 1 && reasons.text.includes(reasons.because[0]!.text.slice(1, -1));
  // A reason that only repeats the answer is left out, but not the way to its message.
  const nearest = isRepeated ? reasons.because[0]! : reasons;
  return (
    <div class="why scroller" tabIndex={0}>
      <p class="lead" role="status">
        {reasons?.text ?? "That has been forgotten."}
      </p>
      <p class="actions">
        {isStore.value ? undefined : belief === undefined ? (
          <button onClick={() => send({ kind: "seek", step })}>Go to step {figure(step)}</button>
        ) : (
          <button onClick={() => send({ kind: "last-change", belief, agent })}>
            Go to where it last changed
          </button>
        )}
        <MessageLink
          reasons={
            reasons?.message === undefined && nearest?.because.length === 0 ? nearest : reasons
          }
        />
        <PlaceLink place={reasons?.place} />
        {belief !== undefined && !isStore.value && (
          <span class="muted">As at step {figure(step)}</span>
        )}
      </p>
      {graph && graph.nodes.length > 0 && <Supports graph={graph} />}
      {nearest && reasonsIn(nearest)}
    </div>
  );
}

function reasonsIn({ because }: Reasons): JSX.Element | false {
  return (
    because.length > 0 && (
      <ul class="reasons">
        {because.map((each) => (
          <li>
            {each.text}{" "}
            <span class="links">
              <MessageLink reasons={each} />
              <StepLink step={each.step} />
              <PlaceLink place={each.place} />
            </span>
            {reasonsIn(each)}
          </li>
        ))}
      </ul>
    )
  );
}

function StepLink({ step }: { readonly step: number | undefined }): JSX.Element | null {
  if (step === undefined) return null;
  return (
    <button class="place" onClick={() => send({ kind: "seek", step })}>
      step {figure(step)}
    </button>
  );
}

function MessageLink({ reasons }: { readonly reasons: Reasons | undefined }): JSX.Element | null {
  const { message, step } = reasons ?? {};
  if (message === undefined || step === undefined) return null;
  return (
    <button class="place" onClick={() => showMessage(message, step)}>
      message
    </button>
  );
}

function Supports({ graph }: { readonly graph: SupportGraph }): JSX.Element {
  const { nodes, edges, width, height } = useMemo(() => laidOut(graph), [graph]);
  return (
    <div class="supports" tabIndex={0}>
      <svg width={width} height={height} role="img" aria-label="Support graph">
        <marker
          id="tip"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          orient="auto-start-reverse"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {edges.map((points) => (
          <path
            class="edge"
            marker-start="url(#tip)"
            d={`M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`}
          />
        ))}
        {nodes.map(({ kind, text, place, x, y, width }, at) => (
          <g
            class={`${kind} ${at === 0 ? "root" : ""} ${place ? "placed" : ""}`}
            transform={`translate(${x} ${y})`}
            onClick={() => place && reveal(place)}
          >
            <title>{text}</title>
            <rect
              x={-width / 2}
              y={-HEIGHT / 2}
              width={width}
              height={HEIGHT}
              rx={kind === "source" ? HEIGHT / 2 : 5}
            />
            <text text-anchor="middle" y={4}>
              {clipped(text, LONGEST_LABEL)}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}

/** The belief goes at the top, with its supports under it. */
function laidOut({ nodes, edges }: SupportGraph): {
  nodes: (SupportGraph["nodes"][number] & Point & { width: number })[];
  edges: Point[][];
  width: number;
  height: number;
} {
  const whole = { nodesep: 14, ranksep: 26, marginx: 4, marginy: 4, width: 0, height: 0 };
  const graph = new Graph().setGraph(whole);
  const boxes = nodes.map((node) => ({
    ...node,
    x: 0,
    y: 0,
    width: 20 + CHARACTER * Math.min(node.text.length, LONGEST_LABEL),
    height: HEIGHT,
  }));
  const lines = edges.map(() => ({ points: [] as Point[] }));
  boxes.forEach((box, at) => graph.setNode(String(at), box));
  edges.forEach(([from, to], at) => graph.setEdge(String(to), String(from), lines[at]));
  layout(graph as Parameters<typeof layout>[0]);
  return {
    nodes: boxes,
    edges: lines.map(({ points }) => points).filter((points) => points.length > 0),
    width: whole.width,
    height: whole.height,
  };
}
