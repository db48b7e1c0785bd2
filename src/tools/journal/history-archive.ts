/*
 * The history is most of a busy society's state, and only "why" reads it. So a checkpoint moves its events to a
 * segment of the archive, which is written once and read on demand.
 */
import { Agent } from "../../agent/agent.js";
import { UNEXPLAINED } from "../../beliefs/belief.js";
import { type History, historyOf, type Recorded } from "../../explain/history.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { RecordType } from "../../kernel/record-types.js";
import { ALL_FEATURES } from "../../library/features/all.js";
import type { Graph } from "../../society/snapshots/graph.js";
import { readGraph } from "../../society/snapshots/reader.js";
import { typesFor } from "../../society/snapshots/snapshot.js";
import { Unsavable, writeGraph } from "../../society/snapshots/writer.js";
import type { Participant, Society } from "../../society/society.js";
import type { Archive } from "./store.js";

interface Segment {
  readonly number: number;
  readonly count: number;
  /** The logical time of its first event. */
  readonly time: number;
}

/** Events that have been taken out of the history, for a snapshot that may yet be refused. */
export interface TakenSegment {
  archive(): void;
  putBack(): void;
}

/** Each segment has its own copy of the plans and the sources that it mentions, so fewer events than this stay in the snapshot. */
const LEAST_EVENTS = 2000;

export class HistoryArchive implements Participant<readonly Segment[]> {
  /** Oldest first. */
  private segments: readonly Segment[] = [];
  private readonly loaded = new WeakMap<Segment, readonly Recorded[]>();
  private recalled: { segments: readonly Segment[]; events: Recorded[] } | undefined = undefined;

  constructor(
    private readonly society: Society,
    private readonly archive: Archive | undefined,
  ) {}

  save(): readonly Segment[] {
    return this.segments;
  }

  restore(saved: readonly Segment[]): void {
    const history = historyOf(this.society);
    this.segments = saved;
    if (history) history.archived = () => this.recall(history);
  }

  /** Undefined if the events are few, or refer to an agent, which a segment cannot share with a snapshot. */
  takeSegment(): TakenSegment | undefined {
    const { society, archive, segments } = this;
    const history = historyOf(society);
    if (!archive || !history || history.events.length < LEAST_EVENTS) return undefined;
    const { events, horizon } = history;
    const text = this.textOf(events);
    if (text === undefined) return undefined;
    const number = (segments.at(-1)?.number ?? 0) + 1;
    const all = [...segments, { number, count: events.length, time: events[0]!.time }];
    let [first, count] = [all.length, 0];
    while (first > 0 && count < society.limits.history && all[first - 1]!.time >= (horizon ?? 0))
      count += all[--first]!.count;
    first = Math.min(first, all.length - 1);
    if (first > 0) history.horizon = all[first]!.time;
    history.events = [];
    this.restore(all.slice(first));
    return {
      archive() {
        archive.addSegment(number, text);
        for (const each of all.slice(0, first)) archive.removeSegment(each.number);
      },
      putBack: () => {
        Object.assign(history, { events, horizon });
        this.segments = segments;
      },
    };
  }

  private get types(): RecordType[] {
    const all = typesFor(this.society, ALL_FEATURES.records);
    return all.filter((type) => !("prototype" in type && type.prototype === Agent.prototype));
  }

  /** A derived belief's support leads into the rule engine, and explanations find supports afresh. */
  private textOf(events: readonly Recorded[]): string | undefined {
    const isDerivation = (event: Recorded): boolean =>
      event.kind === "belief-added" && event.support.kind === "derived";
    const detached = events.map((each) =>
      isDerivation(each) ? { ...each, support: UNEXPLAINED } : each,
    );
    try {
      return JSON.stringify(writeGraph(detached, this.types));
    } catch (error) {
      if (error instanceof Unsavable) return undefined;
      throw error;
    }
  }

  private recall(history: History): readonly Recorded[] {
    const { segments } = this;
    if (this.recalled?.segments !== segments) {
      const readable: (readonly Recorded[])[] = [];
      for (const [at, segment] of [...segments.entries()].reverse()) {
        const events = this.eventsIn(segment);
        if (events) readable.unshift(events);
        else history.horizon = segments[at + 1]?.time ?? history.events[0]?.time ?? segment.time;
        if (!events) break;
      }
      this.recalled = { segments, events: readable.flat() };
    }
    // The history may have overflowed since the last checkpoint, and then there is a gap before its events.
    return (history.horizon ?? 0) > (segments.at(-1)?.time ?? 0) ? [] : this.recalled.events;
  }

  /** Undefined if its plans use a function that the society no longer has. */
  private eventsIn(segment: Segment): readonly Recorded[] | undefined {
    if (this.loaded.has(segment)) return this.loaded.get(segment);
    const graph = JSON.parse(this.archive!.segment(segment.number)) as Graph;
    try {
      return this.loaded.set(segment, readGraph<Recorded[]>(graph, this.types).root).get(segment);
    } catch (error) {
      if (error instanceof ProgramError) return undefined;
      throw error;
    }
  }
}
