/* Sources in several languages, taken into one mind. */
import type { Agent } from "../agent/agent.js";
import type { Source } from "../kernel/source.js";
import type { Inclusion } from "../languages/agentspeak/linked-program.js";
import type { Society } from "../society/society.js";
import { required } from "./features/features.js";
import type { FrontEnd, FrontEnds } from "./front-ends/front-end.js";
import { type Language, languageOf } from "./languages.js";

/** A program that takes more cycles than this to load is left to go on as the society runs. */
const MOST_LOADING_CYCLES = 1_000_000;

/**
 * Has an agent take the steps that are left of loading its program, as far as it can without waiting.
 * Returns false if some are still left. From within a cycle it does nothing, and raises no objection.
 */
export function finishLoading(agent: Agent, society: Society): boolean {
  if (agent.pendingLoads === 0 || society.current || society.isStopped) return true;
  const last = society.cycles + MOST_LOADING_CYCLES;
  society.as(agent, () => {
    for (; agent.pendingLoads > 0 && !agent.isIdle && society.cycles < last; society.cycles++)
      agent.cycle();
  });
  agent.cause = undefined;
  return agent.pendingLoads === 0;
}

/** Throws for a syntax error, or if the language has been left out. */
export function checkedFrontEnd(
  source: Source,
  language: Language,
  frontEnds: FrontEnds,
): FrontEnd {
  const frontEnd = required(frontEnds[language], `the language ${language}`, language);
  frontEnd.check?.(source);
  return frontEnd;
}

export class Inclusions {
  private readonly byName = new Map<string, readonly [FrontEnd, Inclusion]>();

  constructor(
    private readonly society: Society,
    private readonly frontEnds: FrontEnds,
    /** Whether a world's exogenous events happen. */
    private readonly events?: boolean,
  ) {}

  /** Undefined for AgentSpeak. A syntax error is thrown here, before any agent starts. */
  readonly of = (source: Source, language = languageOf(source.name)): Inclusion | undefined => {
    if (language === undefined || language === "agentspeak") return undefined;
    const [itsFrontEnd, itsInclusion] = this.byName.get(source.name) ?? [];
    if (itsInclusion?.source.text === source.text && itsFrontEnd === this.frontEnds[language])
      return itsInclusion;
    const frontEnd = checkedFrontEnd(source, language, this.frontEnds);
    const inclusion: Inclusion = {
      source,
      include: (agent) => frontEnd.include(source, agent, this.society, this.events),
    };
    // English is heard again each time that it is included.
    if (frontEnd.check) this.byName.set(source.name, [frontEnd, inclusion]);
    return inclusion;
  };
}
