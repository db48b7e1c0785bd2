import type { Agent } from "../agent/agent.js";
import { Bindings } from "../logic/bindings.js";
import type { Structure } from "../logic/term.js";
import { renumbered, shifted, slotCount } from "../logic/variables.js";
import type { Society } from "../society/society.js";
import type { Witness } from "./explanation.js";
import { historyOf } from "./history.js";
import type { Omission } from "./plan-instances.js";
import { Wording } from "./wording/wording.js";

export function witnessOf(agent: Agent, society: Society): Witness {
  return {
    agent,
    wording: Wording.of(agent),
    history: historyOf(society),
    consult: (query) => society.random.aside(() => society.as(agent, query)),
  };
}

/** The actions and goals that unify with a pattern. */
export function deedsLike(given: Structure, { wording }: Witness): Omission {
  const pattern = renumbered(given);
  const within = (head: Structure): Structure[] => {
    const count = slotCount(head);
    const bindings = new Bindings(count + slotCount(pattern));
    return bindings.unify(shifted(pattern, count), 0, head, 0) ? [bindings.instance(head)] : [];
  };
  return { description: wording.act(pattern), includes: (deed) => within(deed).length > 0, within };
}
