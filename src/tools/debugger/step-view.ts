/* What a replica shows at its present step, kept after it has moved on. */
import type { Agent } from "../../agent/agent.js";
import type { Frame, Intention } from "../../intentions/configuration.js";
import { placeOf, spanText } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import type { Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { HeldBeliefs } from "./belief-view.js";
import { lookaheadOf } from "./lookahead-view.js";
import type { Replica } from "./replica.js";
import type { Agenda, FrameView, IntentionView, View } from "./views.js";
import { worldOf } from "./world-view.js";

const MOST_AGENTS = 2000;
const MOST_LISTED = 30;
const LONGEST_TEXT = 400;

export interface StepView extends Pick<
  View,
  | "milliseconds"
  | "place"
  | "actor"
  | "agents"
  | "agentCount"
  | "agent"
  | "agenda"
  | "world"
  | "lookahead"
> {
  readonly beliefs: HeldBeliefs;
  readonly print: (term: Term) => string;
}

export function stepViewOf(replica: Replica, name: string | undefined): StepView {
  const { society, places, foresight } = replica;
  const agent = replica.agentNamed(name);
  const print = (term: Term): string => shortened(agent?.executive.conduct.print(term) ?? "");
  const place = places.find(Boolean);
  const search = agent && foresight.get(agent.name);
  return {
    milliseconds: society.clock.microseconds / 1000,
    place: place && placeOf(place),
    actor: society.latest?.name,
    agents: namesIn(society),
    agentCount: society.agents.size,
    agent: agent?.name,
    beliefs: new HeldBeliefs(agent),
    agenda: agent?.definition.receive && agendaOf(agent, print),
    world: worldOf(agent, society),
    lookahead: search && lookaheadOf(search, print),
    print,
  };
}

/** The first of its agents. */
export function namesIn(society: Society): string[] {
  const names: string[] = [];
  for (const each of society.agents.keys()) if (names.push(each) >= MOST_AGENTS) break;
  return names;
}

export function agendaOf({ executive, mailbox }: Agent, print: StepView["print"]): Agenda {
  const [intentions, events, messages] = [
    executive.intentions(),
    executive.pendingEvents(),
    mailbox.toArray(),
  ];
  const pending = [
    ...events.slice(0, MOST_LISTED).map(({ kind, instance }) => kind + print(bare(instance))),
    ...messages
      .slice(0, MOST_LISTED)
      .map(
        ({ sender, performative, content }) =>
          `${print(performative)} ${print(content)}, from ${sender.name}`,
      ),
  ];
  return {
    intentions: intentions
      .sort((one, other) => one.id - other.id)
      .slice(0, MOST_LISTED)
      .map((each) => intentionOf(each, print)),
    intentionCount: intentions.length,
    events: pending.slice(0, MOST_LISTED),
    eventCount: events.length + messages.length,
  };
}

function intentionOf({ id, top, state }: Intention, print: StepView["print"]): IntentionView {
  const frames: FrameView[] = [];
  let frame = top;
  for (; frame && frames.length < MOST_LISTED; frame = frame.below)
    if (!frame.event.details?.isReplaced) frames.push(frameOf(frame, print));
  return { id, state, frames, depth: frames.length + (frame?.depth ?? 0) };
}

function frameOf(frame: Frame, print: StepView["print"]): FrameView {
  const { event, step, plan } = frame;
  const span = step?.span ?? plan.span;
  return {
    trigger: event.kind + print(bare(event.instance)),
    step: stepText(frame, print),
    place: span && placeOf(span),
    bindings: frame.boundVariables().map(([{ name }, value]) => [name, print(value)]),
  };
}

/** The first line of the step that a frame is at. */
export function stepText({ step, plan }: Frame, print: StepView["print"]): string | undefined {
  if (!step) return undefined;
  if (!step.span) return print(step.form);
  if (step.span === plan.span) return "its context";
  return shortened(spanText(step.span).replace(/\s*\n[^]*/, " …"));
}

export function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
