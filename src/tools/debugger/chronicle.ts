import type { Agent } from "../../agent/agent.js";
import { type History, historyOf, RECORDED_KINDS } from "../../explain/history.js";
import type { Diagnostic } from "../../kernel/diagnostic.js";
import { placeOf, type Span } from "../../kernel/source.js";
import type { TraceEvent } from "../../kernel/trace.js";
import type { Structure } from "../../logic/term.js";
import type { Output, Role } from "../../library/runs/settings.js";
import type { Society } from "../../society/society.js";
import { Journal } from "./journal.js";
import type { Logged } from "./run-history.js";
import { Trends } from "./trends.js";
import type { Line } from "./views.js";

export type Deed = TraceEvent<"act" | "action" | "action-started" | "log" | "message">;

interface Written {
  readonly step: number;
  text: string;
  readonly role: Line["role"];
  readonly speaker?: string | undefined;
  span?: Span | undefined;
  deed?: Deed;
}

export interface Change {
  readonly step: number;
  readonly agent: string | undefined;
  readonly literal: Structure;
  readonly isAdded: boolean;
}

/** What a run has said and done, by step. */
export class Chronicle implements Output {
  readonly lines = new Journal<Written>();
  readonly messages = new Journal<{
    readonly step: number;
    readonly deed: TraceEvent<"message">;
  }>();
  readonly changes = new Journal<Change>();
  /** The agents that have done a deed, the dead included. */
  readonly doers = new Map<string | undefined, Agent | undefined>();
  readonly logged: Logged[] = [];
  private readonly trends = new Map<string | undefined, Trends>();
  /** The id of each step's first event in the history. */
  private readonly beginnings = new Journal<{ readonly step: number; readonly id: number }>();
  private society: Society | undefined = undefined;
  private unfinished: Written | undefined = undefined;

  /** `now` gives the step that is being taken. A run that is played calls no module, and has `earlier` for what they logged. */
  constructor(
    private readonly now: () => number,
    private readonly earlier: readonly Logged[] = [],
  ) {}

  follow(society: Society): void {
    const { trace, agents } = (this.society = society);
    let begun = -1;
    trace.subscribe(({ id }) => {
      if (this.now() !== begun) this.beginnings.add({ step: (begun = this.now()), id });
    }, RECORDED_KINDS);
    trace.subscribe(
      ({ agent }) => agents.has(agent!) && this.doers.set(agent, agents.get(agent!)),
      ["act", "action", "action-started", "log", "message"],
    );
    trace.subscribe(
      ({ kind, agent, literal }) => {
        const change = { step: this.now(), agent, literal, isAdded: kind === "belief-added" };
        this.changes.add(change);
        this.trendsOf(agent).changed(change.step, literal, change.isAdded);
      },
      ["belief-added", "belief-removed"],
    );
    trace.subscribe(
      ({ agent, total }) => this.trendsOf(agent).rewarded(this.now(), total),
      ["reward"],
    );
    trace.subscribe((deed) => this.messages.add({ step: this.now(), deed }), ["message"]);
    trace.subscribe(
      (deed) => {
        const [last] = this.lines.latest(
          Infinity,
          1,
          ({ role }) => role !== "reason" && role !== "aside",
        );
        // An act that goes to the environment is announced twice.
        if (
          deed.kind === "act"
            ? deed.stage !== "doing"
            : last?.deed?.kind === "act" && last.deed.cause === deed.cause
        )
          return;
        const text =
          agents
            .get(deed.agent!)
            ?.executive.conduct.print(deed.kind === "act" ? deed.act : deed.action) ?? "";
        this.add({
          text,
          role: "action",
          speaker: agents.size > 1 ? deed.agent : undefined,
          span: deed.span,
          deed,
        });
      },
      ["act", "action"],
    );
    // The run's own listeners have heard of these first, and has written their lines.
    trace.subscribe(
      (deed) => {
        const [line] = this.lines.latest(Infinity, 1, ({ role }) => role !== "reason");
        if (line?.step === this.now() && !line.deed) Object.assign(line, { deed, span: deed.span });
      },
      ["action-started", "log"],
    );
  }

  trendsOf(agent: string | undefined): Trends {
    if (!this.trends.has(agent)) this.trends.set(agent, new Trends());
    return this.trends.get(agent)!;
  }

  write(text: string): void {
    for (const [, line, end] of text.matchAll(/(?!$)([^\n]*)(\n?)/g)) {
      if (this.unfinished?.step === this.now()) this.unfinished.text += line!;
      else if (line !== "") this.unfinished = this.add({ text: line!, role: "aside" });
      if (end) this.unfinished = undefined;
    }
  }

  line(text: string, role: Role | "said" = "aside", speaker?: string): void {
    this.add({ text, role, speaker });
  }

  log(text: string): void {
    this.logged.push({ step: this.now(), number: this.lines.count, text });
    this.line(text);
  }

  /** Writes the earlier lines that are due, which by default are all that are left. */
  recall(isDue: (next: Logged) => boolean = () => true): void {
    for (let next; (next = this.earlier[this.logged.length]) && isDue(next);) {
      this.logged.push(next);
      this.lines.add({ step: next.step, text: next.text, role: "aside" });
    }
  }

  report({ severity, message, fix, span }: Diagnostic): void {
    this.add({ text: fix ? `${message}. ${fix}` : message, role: severity, span });
  }

  /** The latest lines, or those from the one with the number `first`. */
  linesUpTo(step: number, count: number, first?: number): Line[] {
    const page = this.lines.page(step, count, first);
    return page.map(([{ step, text, role, speaker, span, deed }, number]) => ({
      number,
      step,
      text,
      role,
      speaker,
      place: span && placeOf(span),
      deed: deed?.id,
    }));
  }

  /** The step in which the event with this id happened, unless that has been forgotten. */
  stepOf(id: number): number | undefined {
    return this.beginnings.lastWith((each) => each.id, id)?.step;
  }

  hasMessage(id: number): boolean {
    return this.messages.lastWith(({ deed }) => deed.id, id)?.deed.id === id;
  }

  /** The run's history as it was after a step. */
  historyAt(step: number): History | undefined {
    const history = this.society && historyOf(this.society);
    return history?.upTo(({ id }) => (this.stepOf(id) ?? Infinity) <= step);
  }

  deed(id: number): Deed | undefined {
    const isIt = ({ deed }: { deed?: Deed }): boolean => deed?.id === id;
    return (this.lines.latest(Infinity, 1, isIt)[0] ?? this.messages.latest(Infinity, 1, isIt)[0])
      ?.deed;
  }

  /** An agent's changes in the last step, up to this one, in which it had any. */
  lastChanges(agent: string, step: number): Change[] {
    const found: Change[] = [];
    for (const change of this.changes.before(step)) {
      if (change.step === 0 || change.step < (found[0]?.step ?? 0)) break;
      if (change.agent === agent) found.push(change);
    }
    return found.reverse();
  }

  private add(line: Omit<Written, "step">): Written {
    const written = { step: this.now(), ...line };
    this.recall(
      ({ step, number }) =>
        step < written.step || (step === written.step && number <= this.lines.count),
    );
    this.unfinished = undefined;
    this.lines.add(written);
    return written;
  }
}
