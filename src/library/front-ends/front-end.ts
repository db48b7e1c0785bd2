import type { Agent } from "../../agent/agent.js";
import type { Source } from "../../kernel/source.js";
import type { Society } from "../../society/society.js";
import type { Language } from "../languages.js";

/** How an agent takes in sources in a language other than AgentSpeak. */
export interface FrontEnd {
  /** Parses a source, once, and throws for a syntax error. A language has none if how it reads depends on what the agent knows. */
  readonly check?: (source: Source) => void;
  /** `events` is whether a world's exogenous events happen. */
  readonly include: (source: Source, agent: Agent, society: Society, events?: boolean) => void;
}

export type FrontEnds = Readonly<Partial<Record<Language, FrontEnd>>>;
