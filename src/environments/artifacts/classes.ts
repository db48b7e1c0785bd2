/* Finds the class that an artifact's type names. */
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import type { Objects } from "./objects.js";
import { Barrier, Clock, Latch, TupleSpace } from "./tools.js";

export const BLACKBOARD = "cartago.tools.TupleSpace";

const TOOLS = new Map<string, unknown>([
  [BLACKBOARD, TupleSpace],
  ["cartago.tools.Barrier", Barrier],
  ["cartago.tools.Clock", Clock],
  ["cartago.tools.Latch", Latch],
]);

/** The run's way to a class. */
export interface ArtifactClass extends Pick<Objects, "serve"> {
  /** The way that passes no tape, for snapshots and pictures. A replay has none. */
  readonly direct: Objects | undefined;
  readonly isTaped: boolean;
}

/** The key under which a function that stands in for a module's, on a tape, has its `ArtifactClass`. */
export const TAPED_CLASS = Symbol("taped class");

/** Gives the export of the module that a type names. Where there is no such class at all, it gives the mistake. */
export type ModuleFinder = (type: string, span: Span | undefined) => unknown;

export class Classes {
  private readonly known = new Map<string, ArtifactClass>();

  constructor(private readonly findModule: ModuleFinder) {}

  register(type: string, exported: unknown): void {
    this.known.set(type, classOf(exported, type));
  }

  /** Throws for a class that is there but cannot be run. For one that is not there, returns the mistake. */
  find(type: string, span: Span | undefined): ArtifactClass | ProgramError {
    if (this.known.has(type)) return this.known.get(type)!;
    const exported = this.exportOf(type, span);
    if (exported instanceof ProgramError) return exported;
    locating(span, () => this.register(type, exported));
    return this.known.get(type)!;
  }

  get(type: string, span: Span | undefined): ArtifactClass {
    const found = this.find(type, span);
    if (found instanceof ProgramError) throw found;
    return found;
  }

  /** The same search, for a check, which does not load modules. */
  exportOf(type: string, span: Span | undefined): unknown {
    if (/^(ora4mas|moise)\./.test(type))
      throw new ProgramError(`the artifact ${type} needs Moise, which Conatus does not have`, {
        span,
        fix: "Coordinate the agents by messages or by an artifact of your own. See docs/reference/jacamo.md.",
      });
    return this.known.get(type) ?? TOOLS.get(type) ?? this.findModule(type, span);
  }
}

function classOf(exported: unknown, type: string): ArtifactClass {
  const taped = (exported as { [TAPED_CLASS]?: ArtifactClass } | undefined)?.[TAPED_CLASS];
  if (taped) return taped;
  const direct = objectsOf(exported, type);
  return { serve: (world, request) => direct.serve(world, request), direct, isTaped: false };
}

/** A module may have its own copy of the library, so `instanceof` could not tell. */
export function objectsOf(exported: unknown, type: string): Objects {
  const objects = (exported as { objects?: Objects } | undefined)?.objects;
  if (typeof objects?.serve === "function") return objects;
  throw new ProgramError(`${type} is not a class that extends Artifact`, {
    fix: 'Import Artifact from "conatus", and make the class the default export. See docs/guides/artifacts.md.',
  });
}
