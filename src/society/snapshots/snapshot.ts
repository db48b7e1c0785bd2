/* A society as one JSON value, and back. */
import type { Agent } from "../../agent/agent.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { constants, type RecordType } from "../../kernel/record-types.js";
import { Society, type SocietyState } from "../society.js";
import { checksumOf, type Graph } from "./graph.js";
import { readGraph } from "./reader.js";
import { Unsavable, writeGraph } from "./writer.js";

const KIND = "conatus snapshot";
const FORMAT = 1;

export interface Snapshot extends Graph {
  readonly kind: typeof KIND;
  readonly format: number;
  /** The files that a command was given. A snapshot that the library took has none. */
  readonly files?: readonly (readonly [name: string, text: string])[];
  readonly checksum: number;
}

interface Root {
  readonly society: SocietyState;
  readonly participants: ReadonlyMap<string, object>;
}

/** The society must be between cycles. */
export function takeSnapshot(
  society: Society,
  types: readonly RecordType[],
  files?: Snapshot["files"],
): Snapshot {
  const root: Root = {
    society: society.state,
    participants: new Map(Array.from(society.participants, ([name, each]) => [name, each.save()])),
  };
  try {
    const { shapes, records } = writeGraph(root, typesFor(society, types));
    const checksum = checksumOf([files ?? [], shapes, records]);
    return { kind: KIND, format: FORMAT, ...(files && { files }), checksum, shapes, records };
  } catch (error) {
    if (!(error instanceof Unsavable)) throw error;
    throw new ProgramError(`the run cannot be saved here, since it holds ${error.message}`);
  }
}

/** Throws a `ProgramError` unless the value is a whole snapshot that this version can read. */
export function checkSnapshot(value: unknown, name = "the snapshot"): Snapshot {
  const {
    kind,
    format,
    checksum,
    files = [],
    shapes,
    records,
  } = (value ?? {}) as Record<string, unknown>;
  if (kind !== KIND)
    throw new ProgramError(`${name} is not a snapshot of Conatus`, {
      fix:
        typeof value === "string"
          ? "Give the value, and not its text: JSON.parse it first."
          : undefined,
    });
  if (typeof format === "number" && format > FORMAT)
    throw new ProgramError(
      `${name} is in format ${format}, and this version of Conatus reads format ${FORMAT}`,
      {
        fix: "Open it with a newer version.",
      },
    );
  if (format !== FORMAT || checksum !== checksumOf([files, shapes, records]))
    throw new ProgramError(`${name} is damaged: its contents do not agree with its checksum`);
  return value as Snapshot;
}

/**
 * Reads a snapshot without changing the society: `commit` then puts it in place of
 * all that the society was doing. So whatever is wrong with a snapshot leaves the society as it was.
 */
export function readSnapshot(
  society: Society,
  types: readonly RecordType[],
  snapshot: Snapshot,
): { agents: readonly Agent[]; commit: () => void } {
  const { root, resume } = readRecords(snapshot, typesFor(society, types));
  const { participants } = society;
  for (const name of new Set([...root.participants.keys(), ...participants.keys()])) {
    const saved = root.participants.get(name);
    if (saved && !participants.has(name))
      throw new ProgramError(
        `the snapshot has the state of its ${name}, but this society has no ${name}`,
        {
          fix: "Set the society up as the first one was, before restoring.",
        },
      );
    if (saved) participants.get(name)!.check?.(saved);
  }
  const commit = (): void => {
    society.state = root.society;
    for (const [name, saved] of root.participants) participants.get(name)!.restore(saved);
    resume();
  };
  return { agents: root.society.agents, commit };
}

/** Reads a snapshot into a society that is never run, and gives what each participant saved. It changes nothing else. */
export function readCopy(
  { participants }: Society,
  types: readonly RecordType[],
  snapshot: Snapshot,
): { copy: Society; saved: Root["participants"] } {
  const copy = new Society();
  const { root } = readRecords(snapshot, typesFor(copy, types, participants));
  copy.state = root.society;
  return { copy, saved: root.participants };
}

function readRecords(
  snapshot: Snapshot,
  types: readonly RecordType[],
): { root: Root; resume: () => void } {
  try {
    return readGraph<Root>(snapshot, types);
  } catch (error) {
    if (error instanceof ProgramError || !(error instanceof Error)) throw error;
    throw new ProgramError(`the snapshot cannot be restored: ${error.message}`);
  }
}

/** The declarations for whatever this society holds. */
export function typesFor(
  society: Society,
  types: readonly RecordType[],
  participants = society.participants,
): RecordType[] {
  const { clock, trace, random, limits } = society;
  return [
    ...types,
    ...constants({ society, clock, trace, random, limits }),
    ...[...participants.values()].flatMap((each) => each.records ?? []),
  ];
}
