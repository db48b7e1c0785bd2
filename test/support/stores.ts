import { historyOf } from "../../src/explain/history.js";
import { print } from "../../src/languages/agentspeak/printer.js";

export const SEED = Number(process.env.PROPERTY_SEED ?? 1);

/** All that decides how a society goes on, and what it can explain. */
export function stateOf(society) {
  const { clock, random, agents } = society;
  const frameOf = ({ event, step }) => [print(event.instance), step?.span?.start];
  return {
    time: clock.microseconds,
    random: random.state,
    history: historyOf(society)?.events.map(({ kind, time, agent }) => `${kind} ${time} ${agent}`),
    agents: [...agents.values()].map(({ name, beliefs, executive, mailbox, isScheduled }) => ({
      name,
      isScheduled,
      beliefs: beliefs.all().map(({ annotated }) => print(annotated)),
      mail: mailbox.length,
      events: executive.pendingEvents().map(({ instance }) => print(instance)),
      intentions: executive.intentions().map((each) => ({
        frames: each.frames().map(frameOf),
        key: each.wait?.key,
        due: each.wait?.timer?.time,
      })),
    })),
  };
}
