/* The records of a run, as docs/reference/nats.md describes them. */
import * as schema from "valibot";
import { ProgramError } from "../../kernel/diagnostic.js";

export const FORMAT = 1;

const {
  array,
  boolean,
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
/** It can be part of a subject, and of a stream's name. */
export const TOKEN = pipe(string(), schema.regex(/^[\w-]{1,64}$/));

export const MESSAGE = object({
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
  object({ kind: picklist(["created", "ended", "guest"]), agent: NAME }),
  object({ kind: picklist(["register", "deregister"]), agent: NAME, service: string() }),
  object({ kind: literal("kill"), agent: NAME, delay: number() }),
  object({ kind: literal("shutdown"), delay: number(), code: EXIT_CODE }),
  object({ kind: literal("begun") }),
]);

/** What a part finds in its mailbox. */
export const MAIL = variant("kind", [
  // A batch's `process` is the part that sent it, whichever process ran that part.
  object({ kind: literal("batch"), process: TOKEN, serial: INTEGER, records: array(RECORD) }),
  object({
    kind: literal("relayed"),
    messages: array(object({ place: INTEGER, message: MESSAGE })),
  }),
]);

export const ROSTER_ENTRY = variant("kind", [
  object({
    kind: literal("join"),
    process: TOKEN,
    part: TOKEN,
    // Only the first process of a part names them.
    agents: array(NAME),
    project: string(),
    begins: boolean(),
  }),
  object({ kind: picklist(["gone", "back"]), process: TOKEN }),
  object({ kind: literal("stop"), process: TOKEN, code: EXIT_CODE, isQuiet: boolean() }),
]);

export const WAVE = object({ balance: INTEGER, digest: string(), previous: string() });

export type WireMessage = schema.InferOutput<typeof MESSAGE>;
export type WireRecord = schema.InferOutput<typeof RECORD>;
export type Mail = schema.InferOutput<typeof MAIL>;
export type RosterEntry = schema.InferOutput<typeof ROSTER_ENTRY>;
export type Wave = schema.InferOutput<typeof WAVE>;

export function formatted(value: RosterEntry | Wave): string {
  return JSON.stringify({ format: FORMAT, ...value });
}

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

/** The warning about a message that is passed over. */
export function refusal({ message }: ProgramError): string {
  return `warning: a message from NATS was refused: ${message.slice(0, 200).replace(/\p{Cc}/gu, " ")}`;
}

/** Where a run lives on the server. */
export class Subjects {
  /** The stream of all that processes read, and the one of what agents send to guests. */
  readonly mailStream: string;
  readonly guestStream: string;
  readonly roster: string;
  /** Where guests publish. */
  readonly messages: string;
  private readonly prefix: string;

  constructor(readonly run: string) {
    const token = run.replace(/[^\w-]/gu, (other) => `_${other.codePointAt(0)}`);
    this.mailStream = `conatus-mail-${token}`;
    this.guestStream = `conatus-run-${token}`;
    this.prefix = `conatus.run.${token}`;
    this.roster = `${this.prefix}.roster`;
    this.messages = `${this.prefix}.messages`;
  }

  /** In no stream: a process answers here for as long as it is connected. */
  static presence(process: string): string {
    return `conatus.process.${process.replace(/\W/g, "")}`;
  }

  /** In no stream either. */
  static waves(process: string): string {
    return `${Subjects.presence(process)}.waves`;
  }

  static storeStream(part: string): string {
    return `conatus-store-${part}`;
  }

  store(part: string): string {
    return `${this.prefix}.store.${part}`;
  }

  mail(part: string): string {
    return `${this.prefix}.mail.${part}`;
  }

  guest(name: string): string {
    return `${this.prefix}.guest.${name}`;
  }
}
