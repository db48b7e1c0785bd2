/* What an agent answers when it is asked about its own beliefs and acts, or told to give one up. */
import {
  asFarAsRecalled,
  type Explanation,
  reason,
  type Witness,
} from "../../explain/explanation.js";
import type { Recorded } from "../../explain/history.js";
import { doing, waiting, wanting } from "../../explain/status.js";
import { deedOf, type Deeds, whyDid } from "../../explain/why-act.js";
import { whyBelieve } from "../../explain/why-believe.js";
import { whyNot } from "../../explain/why-not.js";
import { deedsLike } from "../../explain/witness.js";
import { sentence } from "../../explain/wording/wording.js";
import type { Event } from "../../intentions/configuration.js";
import { dropEvent, dropIntention, intentionsFor } from "../../intentions/goal-control.js";
import { bare } from "../../logic/annotations.js";
import { boundsOf } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { answerAboutAct } from "./act-answers.js";
import {
  deedsMeant,
  eachOf,
  isCompound,
  ONE_AT_A_TIME,
  misplaced,
  type Reference,
  requested,
  unknownVerb,
} from "./deeds.js";
import { conjuncts } from "./discourse.js";
import type { Exchange } from "./exchange.js";
import { type ActQuestion, Box, type Meaning, type Question } from "./meaning.js";
import { opened, recall } from "./queries.js";

/** The exchange that a bare "Why?" would be about, and the agent's last deed at the time. */
export interface Pending {
  readonly exchange: Exchange;
  readonly deed: number | undefined;
}

type AboutAct = Meaning & { kind: "stop" | "why-did" | "why-not" };

export function stop(meaning: AboutAct, witness: Witness): string {
  const { executive } = witness.agent;
  const reference = referenceIn(meaning);
  const unknown = unknownVerb(reference, witness);
  if (unknown) return sentence(unknown);
  const deeds = deedsMeant(reference, witness);
  const isMeant = (event: Event): boolean =>
    event.kind === "+!" && deeds.includes(bare(event.instance));
  const [intentions, events] = [
    intentionsFor(executive, isMeant),
    executive.pendingEvents().filter(isMeant),
  ];
  for (const each of intentions) dropIntention(executive, each);
  for (const each of executive.pendingEvents().filter(isMeant)) dropEvent(executive, each);
  witness.agent.wake();
  return sentence(
    intentions.length + events.length > 0
      ? `I have dropped the goal to ${deeds.description}`
      : `I was not going to ${deeds.description}`,
  );
}

export function explain(
  meaning: Meaning,
  witness: Witness,
  pending: Pending | undefined,
): Explanation {
  if (meaning.kind === "why-believe") return whyAnswer(meaning.question, witness);
  if (meaning.kind === "why-did" || meaning.kind === "why-not") return whyAct(meaning, witness);
  if (meaning.kind !== "why") return { doing, wanting, waiting }[meaning.kind as "doing"](witness);
  const deed = lastDeed(witness);
  const asked = pending?.exchange.meaning;
  const isOfDeeds = asked?.kind === "act-question" && asked.asks === "what was done";
  if (pending && pending.deed === deed?.id && !isOfDeeds) return reasonsFor(pending.exchange);
  return deed
    ? whyDid(witness, deedsLike(deedOf(deed)!, witness))
    : reason("none", "I have nothing to explain yet");
}

function referenceIn({ act, mentioned, described: { local, universal } }: AboutAct): Reference {
  const conditions = [...universal.conditions, ...local.conditions].flatMap(conjuncts);
  return { act, mentioned, conditions };
}

/** It denies a deed only if it is sure of what the words mean. */
function whyAct(meaning: AboutAct, witness: Witness): Explanation {
  const reference = referenceIn(meaning);
  const { history, agent, wording } = witness;
  if (isCompound(reference)) return reason("unknown", ONE_AT_A_TIME);
  // Without the whole history, the verb may be that of a deed that it has forgotten.
  const unknown = unknownVerb(reference, witness);
  if (unknown)
    return reason(
      "unknown",
      unknown + (history?.horizon === undefined ? "" : asFarAsRecalled(witness)),
    );
  const deeds = deedsMeant(reference, witness);
  const hasBegun = (some: Deeds): boolean =>
    history?.latest(
      agent.name,
      (event) => !!deedOf(event) && some.includes(deedOf(event)!, event),
    ) !== undefined;
  const omitted = eachOf(reference, meaning.described.universal.variables, witness)
    .map((each) => deedsMeant(each, witness))
    .find((each) => !hasBegun(each));
  const answer = (meaning.kind === "why-did" ? whyDid : whyNot)(witness, omitted ?? deeds);
  const other = hasBegun(deeds) ? undefined : misplaced(reference, witness);
  if (!other || (meaning.kind === "why-not" && answer.ground !== "none")) return answer;
  return reason(
    "unknown",
    `I am not sure which act you mean by "${deeds.description}". The nearest that I set out to do is ${wording.voice.print(other)}`,
    { subject: other, because: [whyDid(witness, deedsLike(other, witness))] },
  );
}

function whyAnswer(
  { variables, conditions, formula, universal }: Question,
  witness: Witness,
): Explanation {
  const all = opened(
    [...universal.variables, ...variables],
    [...universal.conditions, ...conditions, formula],
  );
  const [found] = witness.consult(() => recall(witness.agent, all, all.at(-1)!, 1));
  return whyOf(witness, [found ?? all.at(-1)!]);
}

function whyOf(witness: Witness, formulas: readonly Term[]): Explanation {
  const parts = formulas
    .flatMap((each) =>
      isStructure(each) && !witness.agent.beliefs.has(each)
        ? (boundsOf(each)?.[2] ?? conjuncts(each))
        : each,
    )
    .filter(isStructure);
  const because = parts.map((each) => whyBelieve(witness, each));
  return because.length === 1
    ? because[0]!
    : { ground: "derived", text: because.map(({ text }) => text).join(" "), because };
}

function reasonsFor({ meaning, witness, subject, grounds, end }: Exchange): Explanation {
  if (grounds) return reason("derived", grounds);
  if (meaning.kind === "act-question") return whyOfAct(meaning, witness);
  if (meaning.kind !== "request") return whyOf(witness, [subject!]);
  const deeds = deedsMeant(requested(meaning.act as Structure, meaning.mentioned), witness);
  return (end === "achieved" ? whyDid : whyNot)(witness, deeds);
}

/** A question about a deed leads on to why it was done, or was not. Any other answer has given its own reasons. */
function whyOfAct(question: ActQuestion, witness: Witness): Explanation {
  const { asks, act, mentioned, conditions, universal = [] } = question;
  if (asks !== "whether done" || !act) return reason("none", "I have nothing to add to that");
  const [local, every] = [new Box(), new Box()];
  local.conditions.push(...conditions);
  every.variables.push(...universal);
  const kind = answerAboutAct(question, witness).truth === "true" ? "why-did" : "why-not";
  return whyAct({ kind, act, mentioned, described: { local, universal: every } }, witness);
}

export function lastDeed({ agent, history }: Witness): Recorded | undefined {
  return history?.latest(agent.name, (event) => deedOf(event) !== undefined);
}
