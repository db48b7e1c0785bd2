import type { Branch, Lookahead } from "conatus";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../parts/controls.js";

type Level = Pick<Branch, "branches" | "omitted">;

export function LookaheadTree({ lookahead }: { readonly lookahead: Lookahead }): JSX.Element {
  const hasValues = lookahead.branches[0]?.worth !== undefined;
  return (
    <>
      <div class="bar">
        <span class="summary">
          {lookahead.summary} <span class="muted">Step {figure(lookahead.step)}</span>
        </span>
        {hasValues && (
          <span class="value muted" title="What the action itself is worth">
            value
          </span>
        )}
        {hasValues && (
          <span class="worth muted" title="What the best future through it is worth">
            worth
          </span>
        )}
      </div>
      <div class="tree scroller" key={lookahead.step}>
        <Branches level={lookahead} depth={0} />
      </div>
    </>
  );
}

function Branches({
  level: { branches, omitted },
  depth,
}: {
  readonly level: Level;
  readonly depth: number;
}): JSX.Element {
  const scale = Math.max(...branches.map(({ worth = 0 }) => Math.abs(worth))) || 1;
  // A path with no choice on it stays in line.
  return (
    <ul class={depth > 0 && (branches.length > 1 || depth < 4) ? "nested" : ""}>
      {branches.map((branch) => (
        <Node branch={branch} depth={depth} scale={scale} />
      ))}
      {omitted > 0 && <li class="muted omitted">and {figure(omitted)} no better</li>}
    </ul>
  );
}

function Node({
  branch,
  depth,
  scale,
}: {
  readonly branch: Branch;
  readonly depth: number;
  readonly scale: number;
}): JSX.Element {
  const { action, value, worth, isChosen, branches } = branch;
  const [isOpen, setOpen] = useState(isChosen);
  return (
    <li>
      <button
        class={isChosen ? "chosen" : ""}
        aria-expanded={branches.length > 0 ? isOpen : undefined}
        onClick={() => setOpen(!isOpen)}
      >
        <i class={`icon ${branches.length > 0 ? "twisty" : "leaf"}`} />
        <code title={action}>{action}</code>
        {value !== undefined && <span class="value muted">{figure(value)}</span>}
        {worth !== undefined && (
          <span
            class={`worth ${worth < 0 ? "loss" : "gain"}`}
            style={{ "--filled": `${(100 * Math.abs(worth)) / scale}%` }}
          >
            {figure(worth)}
          </span>
        )}
      </button>
      {isOpen && branches.length > 0 && <Branches level={branch} depth={depth + 1} />}
    </li>
  );
}
