import type { Agent } from "../../agent/agent.js";
import { type Explanation, reason } from "../../explain/explanation.js";
import { historyOf, type Recorded } from "../../explain/history.js";
import { whyBelieve } from "../../explain/why-believe.js";
import { witnessOf } from "../../explain/witness.js";
import { MILLISECOND } from "../../kernel/clock.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { placeOf, Source } from "../../kernel/source.js";
import { explain, isQuestion } from "../../languages/agentspeak/actions/explanations.js";
import type { Term } from "../../logic/term.js";
import { type Checkpoint, damage } from "../journal/format.js";
import { checkpointIn, Replica } from "../journal/recovery.js";
import type { Archive, Contents } from "../journal/store.js";
import { Activities, awaitedText, type GoalActivity } from "./activity.js";
import { HeldBeliefs, printerFor, supportGraph } from "./belief-view.js";
import type { Deed } from "./chronicle.js";
import { pageOf } from "./journal.js";
import { reasonsOf, whyDeed } from "./reasons.js";
import { agendaOf, namesIn, shortened } from "./step-view.js";
import { distinguishSources } from "./stored-sources.js";
import type { Focus, Agenda, Line, Reasons, SupportGraph, View } from "./views.js";

/** What a store held at one moment, as plain data. */
export interface StoreCopy {
  readonly name: string;
  readonly checkpoint: string | undefined;
  readonly commits: readonly string[];
  /** By number. */
  readonly segments: Readonly<Record<number, string>>;
}

/** The answer to a question would depend on users' code, which no store holds. */
class NeedsCode extends ProgramError {}

const MOST_LINES = 300;

/** A stored society as it was at its last commit. Nothing here runs it on, reads a file or calls users' code. */
export class StoreViewer {
  /** @internal */
  readonly checkpoint: Checkpoint;
  /** @internal */
  replica!: Replica;
  /** @internal By name. */
  sources!: ReadonlyMap<string, string>;

  constructor(private readonly copy: StoreCopy) {
    const checkpoint = checkpointIn(copy, copy satisfies Contents);
    if (!checkpoint) throw new ProgramError(`${copy.name} holds no society`);
    this.checkpoint = checkpoint;
    this.rebuild();
  }

  /** Its lines are the latest that the agent did and sent, and it has no steps. */
  look(focus: Focus = {}): View {
    const { agent: name, search = "", beliefLimit = 200 } = focus;
    const { society } = this.replica;
    const agent = this.agentNamed(name);
    return {
      step: 0,
      frontier: 0,
      milliseconds: society.clock.microseconds / MILLISECOND,
      place: undefined,
      actor: undefined,
      agents: namesIn(society),
      agentCount: society.agents.size,
      agent: agent?.name,
      beliefs: new HeldBeliefs(agent).view([], search, beliefLimit),
      agenda: agent && this.agendaOf(agent),
      world: undefined,
      lookahead: undefined,
      messages: [],
      trends: [],
      lines: agent ? this.linesOf(agent, focus) : [],
    };
  }

  /** `belief` is the text of a row. */
  whyBelieve(
    name: string | undefined,
    belief: string,
  ): { reasons: Reasons; graph?: SupportGraph } | undefined {
    const agent = this.agentNamed(name);
    const literal = new HeldBeliefs(agent).find([], belief);
    if (!agent || !literal) return undefined;
    const { beliefs } = agent;
    const held = literal.ground ? beliefs.find(literal) : undefined;
    return this.answering(() => ({
      reasons: reasonsOf(whyBelieve(witnessOf(agent, this.replica.society), literal)),
      graph: supportGraph(held, beliefs.supports(), printerFor(agent)),
    }));
  }

  /** `id` is the `deed` of a line. */
  whyDid(id: number): Reasons | undefined {
    const { society } = this.replica;
    const deed = historyOf(society)?.find(id);
    const agent = society.agents.get(deed?.agent ?? "");
    if (!agent) return undefined;
    const work = (): Explanation => whyDeed(witnessOf(agent, society), deed as Deed);
    return this.answering(() => ({ reasons: reasonsOf(work()) })).reasons;
  }

  /** Takes the questions of `agent.why`. A mistake in one is told in place of the answer. */
  why(name: string | undefined, question: string): Reasons | undefined {
    const agent = this.agentNamed(name);
    const work = (): Explanation => this.explain(agent!, question);
    return agent && this.answering(() => ({ reasons: reasonsOf(work()) })).reasons;
  }

  /** @internal Throws if the answer would need users' code. */
  explain(agent: Agent, question: string): Explanation {
    const { library, society } = this.replica;
    const term = library.host.runtime.readTerm(new Source("the question", question));
    if (!isQuestion(term))
      throw new ProgramError(`${question} is not a question for why`, {
        fix: "Give a belief, did(Act), either with not, doing, wanting or waiting.",
      });
    return this.withoutCode(() => explain(witnessOf(agent, society), term));
  }

  private rebuild(): void {
    const { name, commits, segments } = this.copy;
    const segment = (number: number): string => {
      if (segments[number] === undefined) throw damage(name, "a part of its history is missing");
      return segments[number];
    };
    // A replica reads segments, and does nothing else with an archive.
    this.replica = new Replica({ name, archive: { segment } as Archive }, this.checkpoint);
    this.replica.replay(commits);
    this.replica.missedCalls.clear();
    this.sources = distinguishSources(this.replica.society);
  }

  /** A call that has no result may fail a rule or bear it out, so whatever came of the work is thrown away. */
  private withoutCode<Result>(work: () => Result): Result {
    const { missedCalls } = this.replica;
    try {
      const result = work();
      if (missedCalls.size === 0) return result;
    } catch (error) {
      if (missedCalls.size === 0) throw error;
    }
    const named = [...missedCalls].filter((name) => name !== "default" && name !== "next");
    const code = named.length > 0 ? named.join(" and ") : "a module";
    throw new NeedsCode(
      `that cannot be worked out from the store, since it needs a call of ${code}, whose code is not in it`,
      { fix: "Ask the running society, with agent.why or .why." },
    );
  }

  private answering<Answer>(work: () => Answer): Answer | { reasons: Reasons } {
    try {
      return this.withoutCode(work);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      // The rule engine may have kept conclusions that rest on the missing results.
      if (error instanceof NeedsCode) this.rebuild();
      return { reasons: reasonsOf(reason("unknown", error.message)) };
    }
  }

  /** The agent of this name, or else the first. */
  private agentNamed(name: string | undefined): Agent | undefined {
    const { agents } = this.replica.society;
    return agents.get(name!) ?? agents.values().next().value;
  }

  private agendaOf(agent: Agent): Agenda {
    const agenda = agendaOf(agent, (term) => shortened(agent.executive.conduct.print(term)));
    const { goals } = new Activities(this.replica).of(agent);
    const { date } = this.replica.society.outside.realTime();
    const noteOf = ({ id, waitsFor }: GoalActivity): string =>
      [
        id !== undefined && `Its goal has the id ${id}.`,
        waitsFor && `It waits ${awaitedText(waitsFor, date)}.`,
      ]
        .filter(Boolean)
        .join(" ");
    const intentions = agenda.intentions.map((each, at) => ({ ...each, note: noteOf(goals[at]!) }));
    return { ...agenda, intentions };
  }

  private linesOf(
    { name, executive }: Agent,
    { lineLimit = MOST_LINES, firstLine }: Focus,
  ): Line[] {
    const print = (term: Term): string => shortened(executive.conduct.print(term));
    const isDeed = (event: Recorded): event is Extract<Recorded, { kind: "action" | "message" }> =>
      event.kind === "action" || event.kind === "message";
    const deeds = (historyOf(this.replica.society)?.of(name) ?? []).filter(isDeed);
    const [from, to] = pageOf(deeds.length, lineLimit, firstLine);
    return deeds.slice(from, to).map((deed, at) => ({
      number: from + at,
      step: 0,
      text:
        deed.kind === "action"
          ? print(deed.action)
          : `${print(deed.performative)} ${print(deed.content)}, to ${deed.receiver}`,
      role: "action",
      speaker: undefined,
      place: deed.span && placeOf(deed.span),
      deed: deed.id,
    }));
  }
}
