/* What an agent answers when it is asked about its own beliefs and acts, or told to give one up. */
import { type Explanation, reason, type Witness } from "../../explain/explanation.js";
import type { Recorded } from "../../explain/history.js";
import { doing, waiting, wanting } from "../../explain/status.js";
import { deedOf, whyDid } from "../../explain/why-act.js";
import { whyBelieve } from "../../explain/why-believe.js";
import { whyNot } from "../../explain/why-not.js";
import { deedsLike } from "../../explain/witness.js";
import { sentence } from "../../explain/wording/wording.js";
import type { Event } from "../../intentions/configuration.js";
import { dropEvent, dropIntention, intentionsFor } from "../../intentions/goal-control.js";
import { bare } from "../../logic/annotations.js";
import { boundsOf } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { deedsNamed } from "./deeds.js";
import { conjuncts } from "./discourse.js";
import type { Exchange } from "./exchange.js";
import { opened, recall } from "./queries.js";
import type { Meaning, Question } from "./sentences.js";

/** The exchange that a bare "Why?" would be about, and the agent's last deed at the time. */
export interface Pending {
  readonly exchange: Exchange;
  readonly deed: number | undefined;
}

export function stop(
  { act, mentioned }: Meaning & { kind: "stop" | "why-did" | "why-not" },
  witness: Witness,
): string {
  const { executive } = witness.agent;
  const deeds = deedsNamed(act, mentioned, witness);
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
  if (meaning.kind === "why-did" || meaning.kind === "why-not")
    return (meaning.kind === "why-did" ? whyDid : whyNot)(
      witness,
      deedsNamed(meaning.act, meaning.mentioned, witness),
    );
  if (meaning.kind !== "why") return { doing, wanting, waiting }[meaning.kind as "doing"](witness);
  const deed = lastDeed(witness);
  if (pending && pending.deed === deed?.id) return reasonsFor(pending.exchange);
  return deed
    ? whyDid(witness, deedsLike(deedOf(deed)!, witness))
    : reason("none", "I have nothing to explain yet");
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

function reasonsFor({ meaning, witness, subject, end }: Exchange): Explanation {
  if (meaning.kind !== "request") return whyOf(witness, [subject!]);
  const deeds = deedsNamed(meaning.act as Structure, meaning.mentioned, witness);
  return (end === "achieved" ? whyDid : whyNot)(witness, deeds);
}

export function lastDeed({ agent, history }: Witness): Recorded | undefined {
  return history?.latest(agent.name, (event) => deedOf(event) !== undefined);
}
