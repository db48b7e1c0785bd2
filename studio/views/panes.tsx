/* The middle column: what goes on above, and the agent's mind below. A view is offered once it has something to show. */
import { effect, type Signal, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { figure } from "../parts/controls.js";
import { Splitter } from "../parts/splitter.js";
import { Tabs } from "../parts/tabs.js";
import type { Shown } from "../protocol.js";
import { original } from "../state/project.js";
import { answer, comparison, focus, isComparing, status, view } from "../state/run.js";
import { Beliefs } from "./beliefs.js";
import { Comparison } from "./comparison.js";
import { Forking } from "./forking.js";
import { Intentions } from "./intentions.js";
import { LookaheadTree } from "./lookahead.js";
import { Messages, soughtMessage } from "./messages.js";
import { Trends } from "./trends.js";
import { Why } from "./why.js";
import { World } from "./world.js";

type Views = Readonly<Record<string, JSX.Element | false | undefined>>;

/** With more agents than this, one is chosen by typing its name. */
const MOST_IN_MENU = 40;

const split = signal(56);
const [upper, lower] = [signal(""), signal("")];
effect(() => {
  if (!answer.value) return;
  upper.value = "Why";
  // On a narrow page, what was clicked may be a screen or more below.
  document.querySelector(".pane.activity")?.scrollIntoView({ block: "nearest" });
});
effect(() => void (soughtMessage.value && (upper.value = "Messages")));

/** Brings the comparison to the front, or else the form that starts one. */
export function showComparison(): void {
  [isComparing.value, upper.value] = [true, "Compare"];
  // On a narrow page it comes first, and the page may have been scrolled past it.
  scrollTo({ top: 0 });
}

export function Panes(): JSX.Element {
  const now = view.value;
  // Stepping back to before the first message does not take its tab away.
  const seen = useMemo(() => new Set<string>(), [original.value?.id]);
  if (!now)
    return (
      <div class="column pane empty">
        {status.value === "stopped" ? "The program was stopped before it had loaded." : "Loading…"}
      </div>
    );
  const { world, lookahead, messages, trends, agenda } = now;
  const above: Views = {
    World: world && <World view={now} key={original.value?.id} />,
    Intentions: agenda && <Intentions agenda={agenda} />,
    Lookahead: lookahead && <LookaheadTree lookahead={lookahead} />,
    Messages: messages.length > 0 && <Messages messages={messages} />,
    Trends: trends.length > 0 && <Trends trends={trends} step={now.step} frontier={now.frontier} />,
    Why: answer.value && <Why answer={answer.value} />,
  };
  const names = Object.keys(above).filter((name) =>
    above[name] ? seen.add(name) : seen.has(name),
  );
  if (isComparing.value) names.push("Compare");
  const sides = comparison.value;
  // Two runs need the whole column.
  if (isComparing.value && upper.value === "Compare") {
    const Compare = sides ? <Comparison sides={sides} /> : <Forking view={now} />;
    return (
      <div class="column" style={{ "--split": "100%" }}>
        <Pane label="Activity" views={{ Compare }} names={names} chosen={upper}>
          <AgentPicker view={now} />
        </Pane>
      </div>
    );
  }
  return (
    <div
      class={`column ${names.includes("World") ? "pictured" : ""}`}
      style={{ "--split": `${split.value}%` }}
    >
      {names.length > 0 && <Pane label="Activity" views={above} names={names} chosen={upper} />}
      {names.length > 0 && <Splitter at={split} least={15} most={85} isHorizontal />}
      <Pane
        key="mind"
        label="Mind"
        views={{ Beliefs: <Beliefs beliefs={now.beliefs} agent={now.agent} /> }}
        names={["Beliefs"]}
        chosen={lower}
      >
        <AgentPicker view={now} />
      </Pane>
    </div>
  );
}

interface PaneProps {
  readonly label: string;
  readonly views: Views;
  readonly names: readonly string[];
  readonly chosen: Signal<string>;
  readonly children?: ComponentChildren;
}

function Pane({ label, views, names, chosen, children }: PaneProps): JSX.Element {
  const name = names.includes(chosen.value) ? chosen.value : names[0]!;
  return (
    <section class={`pane ${label.toLowerCase()}`} aria-label={label}>
      <header>
        <Tabs
          label={label}
          tabs={names.map((key) => ({ key, label: key }))}
          chosen={name}
          choose={(key) => (chosen.value = key)}
        />
        {children}
      </header>
      <div class="body" role="tabpanel" aria-label={name} key={name}>
        {views[name] || <p class="empty">Nothing here at this step.</p>}
      </div>
    </section>
  );
}

function AgentPicker({
  view: { agents, agent, agentCount },
}: {
  readonly view: Shown;
}): JSX.Element | null {
  const choose = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    void (focus.value = { ...focus.value, agent: currentTarget.value });
  const options = useMemo(
    () => agents.map((name) => <option key={name}>{name}</option>),
    [agents.join()],
  );
  if (agentCount < 2) return null;
  return (
    <label>
      Agent
      {agentCount > MOST_IN_MENU ? (
        <>
          <input
            list="agents"
            placeholder={`${agent!}, of ${figure(agentCount)}`}
            onChange={(event) => (choose(event), (event.currentTarget.value = ""))}
          />
          <datalist id="agents">{options}</datalist>
        </>
      ) : (
        <select value={agent} onChange={choose}>
          {options}
        </select>
      )}
    </label>
  );
}
