/* Sources in several languages, taken into one mind. */
import type { Agent } from "../agent/agent.js";
import type { Files, Source } from "../kernel/source.js";
import type { Inclusion } from "../languages/agentspeak/linked-program.js";
import { absorb } from "../languages/english/script.js";
import { WorldBody } from "../languages/gridworld/embodiment.js";
import { Gridworld } from "../languages/gridworld/gridworld.js";
import { readAll } from "../languages/lisp/reader.js";
import { ScriptReader } from "../languages/snepslog/script.js";
import { SNePSLOG } from "../languages/snepslog/snepslog.js";
import type { Society } from "../society/society.js";
import { type Language, languageOf } from "./languages.js";
import { conversationWith } from "./talk.js";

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

/** English is not checked, since how a sentence reads depends on the words that its hearer knows. */
export function checkSyntax(source: Source, language: Language): void {
  if (language === "lisp") readAll(source);
  else if (language === "snepslog") ScriptReader.check(source);
}

export class Inclusions {
  private readonly byName = new Map<string, readonly [Source, Inclusion]>();

  constructor(
    private readonly society: Society,
    private readonly options: {
      readonly files: Files | undefined;
      readonly events?: boolean | undefined;
    },
  ) {}

  /** Undefined for AgentSpeak. A syntax error is thrown here, before any agent starts. */
  readonly of = (source: Source, language = languageOf(source.name)): Inclusion | undefined => {
    if (language === "english")
      return (agent) => absorb(source, conversationWith(agent, this.society));
    if (language !== "snepslog" && language !== "lisp") return undefined;
    const [known, itsInclusion] = this.byName.get(source.name) ?? [];
    if (known?.text === source.text) return itsInclusion;
    checkSyntax(source, language);
    const inclusion: Inclusion =
      language === "lisp"
        ? (agent) => this.worldOf(agent).load(source)
        : (agent) => SNePSLOG.of(agent, this.society).interpreter.absorb(source, "silent");
    this.byName.set(source.name, [source, inclusion]);
    return inclusion;
  };

  /** All the Lisp that one agent includes makes one world. */
  worldOf(agent: Agent): Gridworld {
    const { society, options } = this;
    agent.embodiment ??= new WorldBody(
      new Gridworld({ society, host: agent, events: options.events }),
    );
    return (agent.embodiment as WorldBody).gridworld;
  }
}
