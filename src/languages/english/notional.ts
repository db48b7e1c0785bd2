/* "Ann needs a ticket" speaks of a ticket that there need not be. No question or request finds such a thing by itself. */
import type { Agent } from "../../agent/agent.js";
import { type Entry, isWitness, lexiconOf } from "../../explain/wording/lexicon.js";
import { partsOf } from "../../logic/formula.js";
import { type Functor, hasFunctor, Structure, type Term, variable } from "../../logic/term.js";
import { FIRST_SLOT, recall } from "./queries.js";

/** The phrases whose objects need not exist. */
const INTENSIONAL =
  /^((need|want|lack|require|seek|owe|deserve|expect|request)(ing)?( |$)|(look|search|wait|ask|hop|wish|apply)(e|ing)? for|(have|going|like|love|hope|plan|intend|try|decide|agree|refuse|promise|forget) to )/;

/** Whether an instance of a question has no such thing in it, except as what is needed, wanted or the like. */
export function isAboutWhatExists(instance: Term, agent: Agent): boolean {
  const parts = partsOf(instance);
  return parts.filter(isWitness).every((thing) => {
    const relations = lexiconOf(agent).all("predicate");
    const intensional = relations.filter(isIntensional);
    const hasThing = (entry: Entry): boolean => hasForObject(agent, entry.functor, thing);
    return (
      intensional.some(({ functor }) =>
        parts.some((each) => hasFunctor(each, functor) && partsOf(each).includes(thing)),
      ) ||
      !intensional.some(hasThing) ||
      relations.some((each) => each.isTaught && !isIntensional(each) && hasThing(each))
    );
  });
}

function isIntensional({ phrasing }: Entry): boolean {
  return phrasing?.style === "can" || INTENSIONAL.test(phrasing?.words.join(" ") ?? "");
}

function hasForObject(agent: Agent, functor: Functor, thing: Term): boolean {
  if (functor.arity < 2) return false;
  const args = Array.from({ length: functor.arity }, (_, at) =>
    at === 1 ? thing : variable("_", FIRST_SLOT + at),
  );
  return recall(agent, [new Structure(functor, args)], 0, 1).length > 0;
}
