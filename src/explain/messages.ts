/* What an explanation says of a message: what it meant, and how it was sent. */
import { spanText } from "../kernel/source.js";
import type { TraceEvent } from "../kernel/trace.js";
import { bare } from "../logic/annotations.js";
import { isList, splitList } from "../logic/list.js";
import { equal, isStructure, type Structure, type Term } from "../logic/term.js";
import { type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Recorded } from "./history.js";

type Sending = TraceEvent<"message">;

/** As a clause. */
export function gistOf({ wording }: Witness, { agent, performative, content }: Sending): string {
  const { name } = performative.functor;
  const items = itemsOf(content);
  const acts = (): string => items.map((each) => wording.act(each)).join(" and to ");
  if (name === "achieve") return `${agent} asked me to ${acts()}`;
  if (name === "unachieve") return `${agent} told me not to ${acts()}`;
  if (name === "tell" || name === "signal")
    return `${agent} told me that ${wording.clauses(items)}`;
  if (name === "untell") return `${agent} took back that ${wording.clauses(items)}`;
  return name.startsWith("ask") && items.length === 1
    ? `${agent} asked me ${wording.sought(items[0]!)}`
    : `${agent} sent me ${name} ${wording.voice.print(content)}`;
}

/** A message from outside the society, or from another process, has no step. */
export function sendingOf({ id, agent, performative, content, time, span }: Sending): Explanation {
  const step = span ? `, by the step ${spanText(span).replace(/\s+/g, " ")}` : "";
  return reason(
    "message",
    `the message was sent by ${agent} at ${moment(time)}, with the performative ${performative.functor.name}${step}`,
    { subject: content, span, eventId: id },
  );
}

/** The message that gave a belief or, if the belief was held already, the sender's latest that told it. */
export function telling(
  { history, agent }: Witness,
  sender: Term,
  literal: Structure,
  addition: Recorded | undefined,
): Sending | undefined {
  if (!history || !isStructure(sender)) return undefined;
  const isTelling = (event: Recorded | undefined): event is Sending =>
    event?.kind === "message" &&
    event.agent === sender.functor.name &&
    event.receiver === agent.name &&
    event.performative.functor.name === "tell" &&
    itemsOf(event.content).some((each) => equal(each, bare(literal)));
  const cause = addition?.cause === undefined ? undefined : history.find(addition.cause);
  return isTelling(cause)
    ? cause
    : (history.latest(sender.functor.name, isTelling) as Sending | undefined);
}

function itemsOf(content: Term): Term[] {
  const items: readonly Term[] = isList(content) ? splitList(content).items : [];
  return (items.length > 0 ? items : [content]).map((each) =>
    isStructure(each) ? bare(each) : each,
  );
}
