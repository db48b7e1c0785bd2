import { type Explanation, reason, type Witness } from "../../explain/explanation.js";
import { account, causesOf, deedOf, explained } from "../../explain/why-act.js";
import { whyBelieve } from "../../explain/why-believe.js";
import { placeOf } from "../../kernel/source.js";
import { equal, type Structure } from "../../logic/term.js";
import type { Chronicle, Deed } from "./chronicle.js";
import type { Reasons } from "./views.js";

/** With the chronicle of the run whose history it was made from, each reason has its step and its message. */
export function reasonsOf(explanation: Explanation, chronicle?: Chronicle): Reasons {
  const { text, ground, span, eventId, because } = explanation;
  const step = (eventId !== undefined && chronicle?.stepOf(eventId)) || undefined;
  return {
    text,
    ground,
    place: span && placeOf(span),
    step,
    message: step && chronicle!.hasMessage(eventId!) ? eventId : undefined,
    because: because.map((each) => reasonsOf(each, chronicle)),
  };
}

/** A replica of an earlier step keeps no history, so it is lent the run's own, as that was then. */
export function beliefReasons(
  witness: Witness,
  literal: Structure,
  chronicle: Chronicle,
  step: number,
): Reasons {
  const history = witness.history ?? chronicle.historyAt(step);
  return reasonsOf(whyBelieve({ ...witness, history }, literal), chronicle);
}

/** Why an agent acted, printed or sent a message, on one occasion. */
export function whyDeed(witness: Witness, deed: Deed): Explanation {
  const { history, agent } = witness;
  const event =
    deed.kind === "act"
      ? history!.find(deed.cause!)
      : deed.kind === "log" || deed.kind === "message"
        ? undefined
        : deed;
  // Where a goal and the action that carries it out are alike, the goal says more.
  const plan = event?.cause === undefined ? undefined : history!.find(event.cause);
  const goal = plan?.kind === "plan" ? history!.find(plan.cause!) : undefined;
  const [own, aim] = [event && deedOf(event), goal && deedOf(goal)];
  if (own)
    return account(witness, aim && equal(own, aim) ? goal! : event!, history!.of(agent.name));
  const links = causesOf(witness, deed.cause, undefined);
  const did =
    deed.kind === "log"
      ? `said "${deed.text}"`
      : deed.kind === "message"
        ? `sent ${agent.executive.conduct.print(deed.content)} to ${deed.receiver}`
        : "did that";
  return reason(links[0]!.ground, `I ${did} because ${links[0]!.clause}`, {
    span: deed.span,
    eventId: deed.id,
    because: links.map(explained),
  });
}
