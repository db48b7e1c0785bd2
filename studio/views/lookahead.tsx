import type { Branch, Lookahead } from "conatus";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { figure, Quantity, quantityWidth } from "../parts/controls.js";

type Level = Pick<Branch, "branches" | "omitted">;

const COLUMNS = ["value", "state", "later", "worth"] as const;
const HOPE = "The search ends here, so this is only what the agent hopes for";

export function LookaheadTree({ lookahead }: { readonly lookahead: Lookahead }): JSX.Element {
  const { summary, step, discount, branches } = lookahead;
  const hasValues = branches[0]?.worth !== undefined;
  const all = everyBranch(lookahead);
  const widths = COLUMNS.map((column) => {
    const widest = all.reduce((most, each) => Math.max(most, quantityWidth(each[column] ?? 0)), 0);
    return [`--${column}`, `${widest}ch`] as const;
  });
  return (
    <div class="tree scroller" key={step} style={Object.fromEntries(widths)}>
      <p class="summary">
        {summary}{" "}
        {discount < 1 && hasValues && `What comes a step later counts for ${discount} of itself. `}
        <span class="muted">Step {figure(step)}</span>
      </p>
      {hasValues && (
        <p class="parts heads muted">
          <span class="value" title="What the action itself is worth">
            value
          </span>
          <span
            class="state"
            title={`What the state after it earns${discount < 1 ? ", beyond what the present one does" : ""}`}
          >
            + state
          </span>
          <span class="later" title="What the best future after it is worth">
            + later
          </span>
          <span class="worth">= worth</span>
        </p>
      )}
      <Branches level={lookahead} depth={0} />
    </div>
  );
}

function everyBranch({ branches }: Level): Branch[] {
  return branches.flatMap((branch) => [branch, ...everyBranch(branch)]);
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
  const { action, value = 0, state = 0, later = 0, isHope, worth, isChosen, branches } = branch;
  const [isOpen, setOpen] = useState(isChosen);
  const sum = `value ${value} + state ${state} + ${isHope ? "hope" : "later"} ${later} = worth ${worth}`;
  return (
    <li>
      <button
        class={isChosen ? "chosen" : ""}
        aria-description={worth === undefined ? undefined : sum}
        aria-expanded={branches.length > 0 ? isOpen : undefined}
        onClick={() => setOpen(!isOpen)}
      >
        <i class={`icon ${branches.length > 0 ? "twisty" : "leaf"}`} />
        <code>{action}</code>
        {worth !== undefined && (
          <span class="parts">
            <span class="value">
              <Quantity value={value} />
            </span>
            <span class="state">
              <Quantity value={state} />
            </span>
            <span class={`later ${isHope ? "hope" : ""}`} title={isHope ? HOPE : undefined}>
              <Quantity value={later} />
            </span>
            <span
              class={`worth ${worth < 0 ? "loss" : "gain"}`}
              style={{ "--filled": `${(100 * Math.abs(worth)) / scale}%` }}
            >
              <Quantity value={worth} />
            </span>
          </span>
        )}
      </button>
      {isOpen && branches.length > 0 && <Branches level={branch} depth={depth + 1} />}
    </li>
  );
}
