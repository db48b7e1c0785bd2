/* The journal of one part of a run, with the transport among the things that it keeps. */
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import type { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { deploying } from "../storage/deploying.js";
import { Journal } from "../storage/journal.js";
import type { Note } from "./connection.js";
import type { JetStreamStore } from "./jetstream-store.js";
import { type Input, NatsTransport, type Placement } from "./nats-transport.js";
import { listed } from "./roster.js";

const KIND = "NATS";

export class PartJournal extends Journal {
  /** While this is set, the clock does not keep up with real time. */
  isClockStopped = false;
  /** While this is set, whoever runs the society makes the commits. */
  isDriven = false;
  private latest: Promise<void> | undefined = undefined;
  private committing: Promise<void> | undefined = undefined;

  constructor(
    override readonly store: JetStreamStore,
    readonly placement: Placement,
    events: boolean | undefined,
    private readonly tell: Note,
  ) {
    super(store, {
      events,
      extension(runtime) {
        const transport = new NatsTransport(runtime, placement);
        return { [KIND]: (input: Input) => transport.apply(input) };
      },
      onUnsavable: ({ message }) =>
        tell(`warning: these agents will not outlive this process, because ${message}`),
    });
  }

  get transport(): NatsTransport {
    return this.society.participants.get(NatsTransport.participant) as NatsTransport;
  }

  override get microseconds(): number {
    return this.isClockStopped ? this.society.clock.microseconds : super.microseconds;
  }

  /** Starts the part's agents, or recovers them. */
  openProject(runtime: AgentSpeak, project: Source): Promise<void> {
    const { own, subjects } = this.placement;
    const setUp = deploying(this, [project], new Set(own));
    return this.open(runtime, {
      ...setUp,
      start: async () => {
        // The other parts would take the mail of agents that began afresh for repeats.
        if (!this.store.isNew)
          throw new ProgramError(
            `the state of ${listed(own)} could not be saved, so the run cannot go on`,
            {
              fix: "End its processes, and give --fresh.",
            },
          );
        await setUp.start();
        this.transport.connect();
      },
      resume: async () => {
        await setUp.resume();
        this.tell(`Going on with the unfinished run ${subjects.run}. To discard it, give --fresh.`);
      },
    });
  }

  /** Applies an input to the transport, and resolves once it is durable. */
  enter(input: Input): Promise<void> {
    if (this.isClosing) return new Promise(() => undefined);
    // A seal tells agents nothing, so they need not wait for it.
    if (input.kind === "seal") this.note(KIND, input);
    else this.accept(KIND, input);
    const committed = new Promise<void>((resume) => this.afterCommit(resume));
    if (!this.isDriven) {
      this.latest = committed;
      // Whoever awaits `ended` hears of a failure.
      this.committing ??= this.commitUndriven().catch(() => undefined);
    }
    return committed;
  }

  /** The inputs that come during one write share the next. */
  private async commitUndriven(): Promise<void> {
    for (let covered; covered !== this.latest;) {
      covered = this.latest;
      await this.commit();
    }
    this.committing = undefined;
  }
}
