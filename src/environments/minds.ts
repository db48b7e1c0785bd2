/* Reading and changing an agent's mind, for code outside it. A pattern is a name and its first arguments. */
import type { Agent } from "../agent/agent.js";
import type { Belief } from "../beliefs/belief.js";
import { addBelief, eventFor, stripBelief, withSource } from "../intentions/belief-update.js";
import type { Event } from "../intentions/configuration.js";
import { Bindings } from "../logic/bindings.js";
import { isInternal } from "../logic/formula.js";
import { match } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import { named } from "../logic/plain.js";
import { TermSet } from "../logic/term-map.js";
import type { Structure, Term } from "../logic/term.js";
import { anonymous, slotCount } from "../logic/variables.js";
import { matches, Query } from "../reasoning/query.js";
import type { Society } from "../society/society.js";

export function factsOf({ beliefs }: Agent): Structure[] {
  const facts = beliefs.all().filter(({ body, literal }) => !body && !isInternal(literal));
  return facts.map(({ literal }) => literal);
}

/** All that the agent would answer. */
export function recall(society: Society, agent: Agent, name: string, first: Term[]): Structure[] {
  const found = new TermSet();
  for (const pattern of patternsFor(agent, name, first)) {
    const bindings = new Bindings(slotCount(pattern));
    const query = new Query([match(pattern)], agent.beliefs, bindings, 0, society);
    society.as(agent, () => {
      while (query.next() === "solved") found.add(bindings.instance(pattern));
    });
  }
  return found.keys() as Structure[];
}

export function believe(society: Society, agent: Agent, literal: Structure): void {
  change(society, agent, () => [addBelief(agent.beliefs, withSource(literal))]);
}

export function disbelieve(society: Society, agent: Agent, name: string, first: Term[]): void {
  const { beliefs } = agent;
  const factsLike = (pattern: Structure): Belief[] =>
    beliefs
      .storedLike(pattern)
      .filter(({ believed, isFact, isDerived }) => believed && isFact && !isDerived)
      .filter((each) => matches(pattern, 0, each, 0, new Bindings(slotCount(pattern))));
  change(society, agent, () =>
    patternsFor(agent, name, first)
      .flatMap(factsLike)
      .map((each) => stripBelief(beliefs, each, each.annotations)),
  );
}

export function post(agent: Agent, goal: Structure): void {
  agent.wake();
  agent.executive.post(eventFor("+!", withSource(goal)));
}

/** An agent that is in the middle of a step draws the consequences when that ends. */
function change(society: Society, agent: Agent, work: () => (Event | undefined)[]): void {
  const isActing = society.current === agent;
  agent.wake();
  society.as(agent, () => {
    for (const event of work()) if (event) agent.executive.post(event);
    if (!isActing) agent.settle();
  });
}

/** One for each arity that the agent knows the name with. */
function patternsFor({ beliefs }: Agent, name: string, first: Term[]): Structure[] {
  const wanted = predicateOf(named(name, [])).name;
  const known = beliefs.predicates().filter((each) => each.name === wanted);
  return [...new Set([first.length, ...known.map(({ arity }) => arity)])]
    .filter((arity) => arity >= first.length)
    .map((arity) => Array.from({ length: arity - first.length }, (_, slot) => anonymous(slot)))
    .map((rest) => named(name, [...first, ...rest]));
}
