/* The records of a run, as docs/nats.md describes them. */
import * as schema from "valibot";
import { ProgramError } from "../../kernel/diagnostic.js";

export const FORMAT = 1;

const {
  array,
  literal,
  number,
  object,
  optional,
  picklist,
  pipe,
  string,
  union,
  unknown,
  variant,
} = schema;
const INTEGER = pipe(number(), schema.safeInteger());
const EXIT_CODE = pipe(INTEGER, schema.minValue(0), schema.maxValue(255));
const NAME = pipe(string(), schema.nonEmpty());

const MESSAGE = object({
  kind: literal("message"),
  from: NAME,
  to: union([NAME, array(NAME)]),
  performative: NAME,
  content: unknown(),
  id: optional(INTEGER),
  inReplyTo: optional(INTEGER),
});

const RECORD = variant("kind", [
  MESSAGE,
  object({ kind: picklist(["created", "ended"]), agent: NAME }),
  object({ kind: picklist(["register", "deregister"]), agent: NAME, service: string() }),
  object({ kind: literal("kill"), agent: NAME, delay: number() }),
  object({ kind: literal("shutdown"), delay: number(), code: EXIT_CODE }),
  object({ kind: literal("progress"), seen: INTEGER, isIdle: schema.boolean() }),
  object({
    kind: literal("join"),
    agents: array(NAME),
    project: string(),
    begins: schema.boolean(),
  }),
  object({ kind: literal("gone"), member: string() }),
  object({ kind: literal("stop"), code: EXIT_CODE }),
]);

const BATCH = object({
  kind: literal("batch"),
  process: string(),
  serial: INTEGER,
  records: array(RECORD),
});

export type WireMessage = schema.InferOutput<typeof MESSAGE>;
export type WireRecord = schema.InferOutput<typeof RECORD>;
export type Batch = schema.InferOutput<typeof BATCH>;

/** The JSON in a NATS message, if it is in this format and has this shape. The error quotes none of it. */
export function parsed<Shape extends schema.GenericSchema>(
  shape: Shape,
  bytes: Uint8Array,
  largest = Infinity,
): schema.InferOutput<Shape> {
  if (bytes.length > largest)
    throw new ProgramError(`it has ${bytes.length} bytes, and the limit is ${largest}`);
  let value: { format?: unknown } | null;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) as typeof value;
  } catch {
    throw new ProgramError("it is not JSON");
  }
  if (value?.format !== FORMAT) throw new ProgramError(`its "format" is not ${FORMAT}`);
  const { success, output, issues } = schema.safeParse(shape, value, { abortEarly: true });
  if (success) return output;
  throw new ProgramError(`its "${schema.getDotPath(issues[0]) ?? "kind"}" is missing or wrong`);
}

export function readPacket(bytes: Uint8Array, largest: number): Batch | WireMessage {
  return parsed(variant("kind", [BATCH, MESSAGE]), bytes, largest);
}

/** Where a run lives on the server. */
export class Subjects {
  readonly stream: string;
  readonly all: string;
  /** Joins and leavings, which a process reads before it joins. */
  readonly roster: string;
  readonly news: string;
  readonly messages: string;
  private readonly prefix: string;

  constructor(run: string) {
    const token = run.replace(/[^\w-]/gu, (other) => `_${other.codePointAt(0)}`);
    this.stream = `conatus-run-${token}`;
    this.prefix = `conatus.run.${token}`;
    this.all = `${this.prefix}.>`;
    this.roster = `${this.prefix}.roster`;
    this.news = `${this.prefix}.news`;
    this.messages = `${this.prefix}.messages`;
  }

  /** Outside the stream: a process answers here for as long as it is connected. */
  static presence(process: string): string {
    return `conatus.process.${process.replace(/\W/g, "")}`;
  }

  guest(name: string): string {
    return `${this.prefix}.guest.${name}`;
  }
}
