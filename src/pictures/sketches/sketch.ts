/* The picture of a run that has no world but what an agent believes. It is made from the usual words for places. */
import type { Agent } from "../../agent/agent.js";
import type { Picture } from "../../kernel/picture.js";
import { checkPicture } from "../check.js";
import { factsOf } from "./facts.js";
import { mapOf } from "./map.js";
import { networkOf } from "./network.js";
import { stacksOf } from "./stacks.js";

/** Undefined if its beliefs suggest none. */
export function sketchOf(agent: Agent): Picture | undefined {
  const facts = factsOf(agent);
  // The beliefs of an agent with plans are mostly notes to itself, which a network would not make plainer.
  const sketch =
    stacksOf(facts) ??
    mapOf(facts, agent.name) ??
    (agent.definition.receive ? undefined : networkOf(facts));
  return sketch && checkPicture(sketch).picture;
}
