/* A sequence chart. */
import { signal } from "@preact/signals";
import type { MessageView } from "conatus";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { clipped, figure } from "../parts/controls.js";
import { useEnd, useSize } from "../parts/hooks.js";
import { rove } from "../parts/roving.js";
import { send } from "../state/run.js";

const ROW = 34;
const MARGIN = 56;
/** In pixels: the room around an agent's name. */
const AROUND_NAME = 28;
const CHARACTER = 6.7;

/** The message that a link has last led to. It is a new object each time, so that the same link works again. */
export const soughtMessage = signal<{ readonly deed: number } | undefined>(undefined);

export function showMessage(deed: number, step: number): void {
  send({ kind: "seek", step });
  soughtMessage.value = { deed };
}

export function Messages({ messages }: { readonly messages: readonly MessageView[] }): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  useEnd(box, `${messages.at(-1)?.deed} ${size.height}`);
  const sought = soughtMessage.value;
  useLayoutEffect(() => {
    box.current!.querySelector<SVGElement>("[aria-current=true]")?.focus();
  }, [sought, messages.some(({ deed }) => deed === sought?.deed)]);
  useLayoutEffect(() => () => void (soughtMessage.value = undefined), []);
  const agents = [...new Set(messages.flatMap(({ sender, receiver }) => [sender, receiver]))];
  // Each agent has the room that its name needs, and an equal share of what is left.
  const needs = agents.map(({ length }) => CHARACTER * length + AROUND_NAME);
  const spare = Math.max(0, size.width - MARGIN - sum(needs)) / agents.length;
  const lanes = needs.map((need) => need + spare);
  const [width, height] = [MARGIN + sum(lanes), ROW * messages.length + ROW / 2];
  const lineOf = (agent: string): number => {
    const at = agents.indexOf(agent);
    return MARGIN + sum(lanes.slice(0, at)) + lanes[at]! / 2;
  };
  return (
    <div class="sequence scroller" ref={box}>
      <div class="lifelines" style={{ width: `${width}px`, paddingLeft: `${MARGIN}px` }}>
        {agents.map((agent, at) => (
          <span style={{ width: `${lanes[at]}px` }}>
            <b>{agent}</b>
          </span>
        ))}
      </div>
      <svg width={width} height={height} onKeyDown={rove}>
        {agents.map((agent) => (
          <path class="lifeline" d={`M${lineOf(agent)} 0V${height}`} />
        ))}
        {messages.map(({ deed, step, sender, receiver, performative, content }, at) => {
          const [from, to] = [lineOf(sender), lineOf(receiver)];
          const back = to > from ? -7 : 7;
          const text = clipped(
            content,
            Math.floor((width - MARGIN) / CHARACTER) - performative.length - 3,
          );
          const half = ((text.length + performative.length + 1) * CHARACTER) / 2;
          const why = (): void => send({ kind: "why-did", deed, step });
          return (
            <g
              key={deed}
              class="message"
              role="button"
              data-item
              aria-current={deed === sought?.deed}
              tabindex={at === messages.length - 1 ? 0 : -1}
              transform={`translate(0 ${ROW * (at + 1)})`}
              onClick={why}
              onKeyDown={({ key }) => key === "Enter" && why()}
            >
              <title>{`${sender} to ${receiver}: ${performative} ${content}`}</title>
              <rect y={6 - ROW} width={width} height={ROW} />
              <text class="step" x={10} y={-4}>
                {figure(step)}
              </text>
              <path
                class="arrow"
                d={`${from === to ? `M${from} -10h18v10H${to}` : `M${from} 0H${to}`}m${back} -4l${-back} 4l${back} 4`}
              />
              <text
                x={Math.max(MARGIN + half, Math.min(width - half - 6, (from + to) / 2))}
                y={-8}
                text-anchor="middle"
              >
                <tspan class="performative">{performative}</tspan> {text}
              </text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
