import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { atom, type Term } from "../../logic/term.js";
import { toTerm } from "../lisp/terms.js";
import { LispArray, spanOf } from "../lisp/values.js";
import type { Catalogue } from "./catalogue.js";
import type { Evaluation } from "./evaluation.js";
import type { Setting } from "./setting.js";
import { printTerm } from "./vocabulary.js";

/** Who acts in a world. */
export interface Cast {
  readonly agents: readonly Term[];
  /** Whether the world is in the multi-agent dialect, even if it has only one. */
  readonly isMultiple: boolean;
  readonly blocked: readonly Term[];
  /** For each agent in order, the point at which it stops taking turns. */
  readonly goals: readonly Term[];
}

/** A world is in the multi-agent dialect if it has set `*agent-array*`. `renamed` is what its copy of the framework calls AG. */
export function castOf(
  setting: Setting,
  catalogue: Catalogue,
  evaluation: Evaluation,
  renamed: string | undefined,
): Cast {
  const { lisp } = evaluation;
  const listed = (name: string): Term[] => {
    const { value = null, site } = lisp.binding(atom(name));
    return locating(spanOf(site), () =>
      (value instanceof LispArray ? value.items : lisp.items(value)).map((each) => toTerm(each)),
    );
  };
  const agents = listed("*agent-array*");
  const named = setting.placements.find(
    ({ name }) => renamed !== undefined && name === atom(renamed),
  );
  if (agents.length === 0)
    return {
      agents: [named?.name ?? chooseAgent(setting, catalogue, evaluation)],
      isMultiple: false,
      blocked: [],
      goals: [],
    };
  const span = spanOf(lisp.binding(atom("*agent-array*")).site);
  for (const [at, name] of agents.entries()) {
    if (agents.indexOf(name) < at)
      throw new ProgramError(`${printTerm(name)} is in *AGENT-ARRAY* twice`, { span });
    if (!setting.placements.some((each) => each.name === name))
      throw new ProgramError(`the agent ${printTerm(name)} has not been placed`, {
        span,
        fix: `Place it with (place-object '${printTerm(name)} 'agent 'point 0 nil nil nil).`,
      });
  }
  return {
    agents,
    isMultiple: true,
    blocked: listed("*blocked-points*"),
    goals: listed("*goals*"),
  };
}

/** The manual calls the agent AG, and the slides call it ME. */
const USUAL_NAMES: readonly Term[] = [atom("ag"), atom("me")];

/** The placed entity that has a usual name, or else the one that the operators act on most. */
function chooseAgent(
  { placements, facts }: Setting,
  catalogue: Catalogue,
  evaluation: Evaluation,
): Term {
  const placed = placements.map(({ name }) => name);
  const subjects = catalogue.subjects();
  const mentions = (name: Term): number => subjects.get(name) ?? 0;
  const usual = USUAL_NAMES.filter((name) => placed.includes(name)).sort(
    (a, b) => mentions(b) - mentions(a),
  );
  const [busiest] = placed.filter(mentions).sort((a, b) => mentions(b) - mentions(a));
  const agent = usual[0] ?? busiest;
  const missing = USUAL_NAMES.find(
    (name) => !placed.includes(name) && mentions(name) > (agent ? mentions(agent) : 0),
  );
  const fix = `Place it with (place-object '${printTerm(missing ?? USUAL_NAMES[0]!)} 'type 'point 0 nil nil nil).`;
  if (agent === undefined) {
    const [first] = facts.all();
    const span = placements.at(-1)?.facts[0]!.span ?? first?.span ?? catalogue.models[0]?.span;
    throw new ProgramError("no agent has been placed in this world", { span, fix });
  }
  if (missing) {
    const span = placements.find(({ name }) => name === agent)!.facts[0]!.span;
    evaluation.warn(
      `the agent is ${printTerm(agent)}, but the operators act on ${printTerm(missing)}`,
      { span, fix },
    );
  }
  return agent;
}
