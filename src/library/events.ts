/* Trace events as plain values. */
import type { Support } from "../beliefs/belief.js";
import { eventData } from "../explain/event-data.js";
import type { EventKind, EventKinds, TraceEvent } from "../kernel/trace.js";
import { print } from "../languages/agentspeak/printer.js";
import { type PlainStructure, toPlainStructure } from "../logic/plain.js";
import type { Structure, Term } from "../logic/term.js";

/** A structure's parts, and the whole as AgentSpeak writes it. */
export interface Literal extends PlainStructure {
  readonly text: string;
}

export interface Future {
  readonly plan: readonly Literal[];
  readonly worth: number;
}

type Plainly<Field> = Field extends Structure
  ? Literal
  : Field extends Term & object
    ? undefined
    : Field extends readonly (infer Item)[]
      ? readonly Plainly<Item>[]
      : Field;

type Fields<Details> = { readonly [Name in keyof Details]: Plainly<Details[Name]> };

/** The kinds whose fields are not just those of the runtime's event. */
interface Reshaped {
  warning: { readonly message: string; readonly fix: string | undefined };
  plan: { readonly plan: Literal; readonly trigger: string; readonly literal: Literal };
  decision: {
    readonly best: Future | null;
    readonly alternatives: readonly Future[];
    readonly nodes: number;
  };
  "no-plan": { readonly goal: Literal; readonly reason: string | undefined };
  "belief-added": {
    readonly literal: Literal;
    readonly support: Support["kind"];
    readonly by?: Literal;
    readonly premises?: readonly Literal[];
  };
}

export type Happening<Kind extends EventKind = EventKind> = {
  [Each in Kind]: (Each extends keyof Reshaped ? Reshaped[Each] : Fields<EventKinds[Each]>) & {
    readonly kind: Each;
    readonly id: number;
    /** In logical microseconds. */
    readonly time: number;
    readonly agent?: string;
    /** The `id` of the event that led to this one, if that was listened to. */
    readonly cause?: number;
    /** `file:line:column`. */
    readonly at?: string;
  };
}[Kind];

export function literalOf(term: Structure): Literal {
  return Object.assign(toPlainStructure(term), { text: print(term) });
}

export function happening<Kind extends EventKind>(event: TraceEvent<Kind>): Happening<Kind> {
  return eventData(event as TraceEvent, literalOf) as unknown as Happening<Kind>;
}
