import type { Clock } from "./clock.js";
import type { Diagnostic } from "./diagnostic.js";
import type { Span } from "./source.js";

/** Each kind of event and what it carries. A room adds its kinds by merging into this interface. */
export interface EventKinds {
  /** Text that the program printed, line ends included. */
  output: { readonly text: string };
  warning: { readonly diagnostic: Diagnostic };
}

export type EventKind = keyof EventKinds;

/** Where an event comes from. */
export interface Origin {
  readonly agent?: string | undefined;
  /** The `id` of the event that led to this one. */
  readonly cause?: number | undefined;
  readonly span?: Span | undefined;
}

export type TraceEvent<Kind extends EventKind = EventKind> = {
  [Each in Kind]: EventKinds[Each] &
    Origin & { readonly kind: Each; readonly id: number; readonly time: number };
}[Kind];

interface Subscription {
  readonly listener: (event: TraceEvent) => void;
  readonly kinds: ReadonlySet<EventKind> | undefined;
}

type Wanted = Readonly<Partial<Record<EventKind, boolean>>>;

const EVERY_KIND: Wanted = new Proxy({}, { get: () => true });

/** Everything that a run shows goes through here. */
export class Trace {
  /** The kinds that someone listens to. Hot code looks here before it builds an event. */
  wants: Wanted = {};
  /** For a debugger: hears the place of each step that is taken, and of its plan if it is the first. */
  onStep: ((step: Span | undefined, plan?: Span) => void) | undefined = undefined;
  /** For a debugger: is asked before an intention begins a step, with the same places. A yes interrupts the cycle there. */
  breaksAt: ((step: Span | undefined, plan?: Span) => boolean) | undefined = undefined;
  private subscriptions: readonly Subscription[] = [];
  /** How many events have been built, which is the id of the latest. */
  emitted = 0;

  constructor(private readonly clock: Clock) {}

  /** Listens to the given kinds, or to all. Returns the function that stops listening. */
  subscribe<Kind extends EventKind>(
    listener: (event: TraceEvent<Kind>) => void,
    kinds?: readonly Kind[],
  ): () => void {
    const subscription = {
      listener: listener as (event: unknown) => void,
      kinds: kinds && new Set(kinds),
    };
    this.listen([...this.subscriptions, subscription]);
    return () => this.listen(this.subscriptions.filter((other) => other !== subscription));
  }

  /** Returns the event's id, or undefined if nobody listens for it. */
  emit<Kind extends EventKind>(kind: Kind, details: EventKinds[Kind] & Origin): number | undefined {
    if (!this.wants[kind]) return undefined;
    const id = ++this.emitted;
    const event = { kind, id, time: this.clock.microseconds, ...details } as TraceEvent;
    for (const { listener, kinds } of this.subscriptions) {
      if (!kinds || kinds.has(kind)) listener(event);
    }
    return id;
  }

  private listen(subscriptions: readonly Subscription[]): void {
    this.subscriptions = subscriptions;
    const wants: Partial<Record<EventKind, boolean>> = {};
    for (const { kinds } of subscriptions) for (const kind of kinds ?? []) wants[kind] = true;
    this.wants = subscriptions.some(({ kinds }) => !kinds) ? EVERY_KIND : wants;
  }
}
