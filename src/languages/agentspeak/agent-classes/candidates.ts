/* An agent's events, options, intentions and messages as the plain values that its class chooses among. */
import type { Message } from "../../../agent/message.js";
import type { Event, Frame, Intention } from "../../../intentions/configuration.js";
import { charactersOf } from "../../../logic/names.js";
import { type PlainStructure, toPlain, toPlainStructure } from "../../../logic/plain.js";
import type { Structure } from "../../../logic/term.js";
import { ABSENT, isLiteral, planParts, TRUE } from "../forms.js";
import { print } from "../printer.js";
import type {
  PendingEvent,
  PlanInstance,
  PlanOption,
  ReadyIntention,
  TriggeringEvent,
  UnreadMessage,
} from "./agent-class.js";

/** An event or an intention may be offered in every cycle for a long time, so these are made only once. */
const waitingEvents = new WeakMap<Event, TriggeringEvent>();
const instances = new WeakMap<Frame, PlanInstance>();

export function plainEvent(event: Event, index: number): PendingEvent {
  if (!waitingEvents.has(event)) waitingEvents.set(event, triggering(event, event.literal));
  const { kind, name, args, annotations } = waitingEvents.get(event)!;
  return { index, kind, name, args, annotations, plans: plansOf(event.intention) };
}

export function plainIntention(intention: Intention, index: number): ReadyIntention {
  return { index, id: intention.id, plans: plansOf(intention) };
}

export function plainOption(frame: Frame, index: number): PlanOption {
  const { form } = frame.plan;
  const context = form ? planParts(form).context : ABSENT;
  const variables = frame.boundVariables().map(([{ name }, value]) => [name, toPlain(value)]);
  return {
    index,
    ...instanceOf(frame),
    context: context === ABSENT || context === TRUE ? undefined : print(context),
    variables: Object.fromEntries(variables) as PlanOption["variables"],
  };
}

export function plainMessage(
  { sender, performative, content }: Message,
  index: number,
): UnreadMessage {
  const literal = isLiteral(content) ? toPlainStructure(content) : undefined;
  return {
    index,
    sender: sender.name,
    performative: charactersOf(performative.functor.name),
    content: toPlain(content),
    name: literal?.name,
    args: literal?.args ?? [],
  };
}

function plansOf(intention: Intention | undefined): PlanInstance[] {
  return (intention?.frames() ?? []).map((frame) => {
    if (!instances.has(frame)) instances.set(frame, instanceOf(frame));
    return instances.get(frame)!;
  });
}

function instanceOf({ event, plan: { label } }: Frame): PlanInstance {
  return {
    event: triggering(event, event.instance),
    label: charactersOf(label.functor.name),
    annotations: annotationsOn(label),
  };
}

function triggering({ kind }: Event, literal: Structure): TriggeringEvent {
  const { name, args } = toPlainStructure(literal);
  return { kind, name, args, annotations: annotationsOn(literal) };
}

function annotationsOn({ annotations }: Structure): PlainStructure[] {
  return (annotations?.items ?? []).filter(isLiteral).map(toPlainStructure);
}
