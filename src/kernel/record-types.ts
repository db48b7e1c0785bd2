/*
 * How run state is saved. A snapshot is a walk over the objects that a society can reach. Arrays, plain
 * objects, maps and sets are saved as they are. Anything else must be declared here, under a name that is
 * part of the format: each room lists its declarations in its `records.ts`. A closure or a generator has no
 * declaration, so the walk refuses it; that is what keeps run state data.
 */

/** A class, whether or not its constructor is public. */
interface Class<Instance> {
  readonly prototype: Instance;
}

export interface StateOptions<Instance> {
  /** The fields that are not saved, such as caches, each with a maker of the value that it restarts with. */
  readonly transient?: Readonly<Record<string, () => unknown>>;
  /** Called once every record has all its fields. It must change nothing outside the restored records. */
  readonly restored?: (instance: Instance) => void;
  /** Called once the society has taken on the restored state, to subscribe to its trace or to call the outside. */
  readonly resumed?: (instance: Instance) => void;
}

export type RecordType =
  | { readonly kind: "constant"; readonly name: string; readonly value: object }
  | ({
      readonly kind: "state";
      readonly name: string;
      readonly prototype: object;
    } & StateOptions<never>)
  | {
      readonly kind: "collection";
      readonly name: string;
      readonly prototype: object;
      readonly create: () => object;
      readonly items: (instance: never) => unknown[];
      readonly fill: (instance: never, items: never) => void;
    }
  | {
      readonly kind: "made";
      readonly name: string;
      readonly prototype: object;
      readonly when: ((instance: never) => boolean) | undefined;
      readonly parts: (instance: never) => unknown[];
      readonly make: (parts: never) => object;
    };

/** Objects and functions that the restoring side has too. Only their names are saved, so each keeps its identity. */
export function constants(values: Readonly<Record<string, object>>): RecordType[] {
  return Object.entries(values).map(([name, value]) => ({ kind: "constant", name, value }));
}

/** A class whose instances are saved field by field. Its constructor does not run on restoring. */
export function state<Instance extends object>(
  name: string,
  { prototype }: Class<Instance>,
  options: StateOptions<Instance> = {},
): RecordType {
  return { kind: "state", name, prototype, ...options };
}

/** A class that is saved as the items that it holds, and not as the way in which it files them. */
export function collection<Instance extends object, Items extends unknown[]>(
  name: string,
  { prototype }: Class<Instance>,
  parts: {
    readonly create: () => Instance;
    readonly items: (instance: Instance) => Items;
    /** It may hold state and read what was made, but the fields of other state may still be missing. */
    readonly fill: (instance: Instance, items: Items) => void;
  },
): RecordType {
  return { kind: "collection", name, prototype, ...parts };
}

/**
 * A class whose instances are made again from their parts: a term, or linked code from the program data
 * that it was linked from. `make` may read constants, other made things, and arrays and plain objects of
 * those. It may hold state, but not read it. Of several declarations for a class, the last whose `when`
 * holds is used.
 */
export function made<Instance extends object, const Parts extends unknown[]>(
  name: string,
  { prototype }: Class<Instance>,
  recipe: {
    readonly when?: (instance: Instance) => boolean;
    readonly parts: (instance: Instance) => Parts;
    readonly make: (parts: Parts) => Instance;
  },
): RecordType {
  return { kind: "made", name, prototype, when: undefined, ...recipe };
}
