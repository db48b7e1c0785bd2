/*
 * What passes between the run and an artifact's class. The class is the user's code, so all of this is plain data
 * that a recorder can put on a tape: the run sends a `Request` and gets a `Reply`, and meanwhile the class makes
 * `Change`s through its world. Properties, observers and whatever waits are the run's; only fields are the class's.
 */
import type { Plain, Termlike } from "../../logic/plain.js";
import type { PictureChanges } from "../picture-changes.js";

/** The first values of some properties. `undefined` matches any value. */
export type Beginning = readonly (Termlike | undefined)[];

export interface Request {
  readonly id: string;
  /** `init` makes the object, and `dispose` is the last that it hears. */
  readonly operation: string;
  readonly args: readonly Plain[];
  readonly caller: string | undefined;
  /** Given with `init` only. */
  readonly name?: string;
  /** Whether the reply is to say how the artifact's own picture has changed. */
  readonly draws?: boolean;
}

/** What the run needs to know of a class. */
export interface Manual {
  /** Each with the number of parameters that its method declares. */
  readonly operations: readonly (readonly [name: string, parameterCount: number])[];
  readonly hasPicture: boolean;
  readonly hasDispose: boolean;
}

export type Outcome =
  | { readonly kind: "done"; readonly value?: unknown }
  | { readonly kind: "failed"; readonly message: string; readonly reason?: Termlike | undefined }
  | { readonly kind: "retry" }
  /** The operation goes on in the one that has been scheduled under this number. */
  | { readonly kind: "continued"; readonly number: number };

export type Reply = Outcome & { readonly picture?: PictureChanges };

export type Change =
  | readonly [kind: "describe", manual: Manual]
  | readonly [kind: "add" | "set", name: string, values: readonly Termlike[]]
  | readonly [kind: "update", name: string, beginning: Beginning, values: readonly Termlike[]]
  | readonly [kind: "remove", name: string, beginning: Beginning]
  | readonly [kind: "make", name: string, type: string, args: readonly Termlike[]]
  | readonly [kind: "dispose", target: string]
  | readonly [kind: "annotate", annotations: readonly Termlike[]]
  | readonly [kind: "signal", agent: string | undefined, name: string, values: readonly Termlike[]]
  | readonly [
      kind: "schedule",
      target: string | undefined,
      milliseconds: number,
      operation: string,
      args: readonly (Termlike | undefined)[],
    ];

/** The run's side. */
export interface ArtifactKeeper {
  /** For `schedule`, returns the operation's number, and for `make` the artifact's id. */
  change(id: string, change: Change): number | string | undefined;
  /** The values of each property of this name and beginning. */
  read(id: string, name: string, beginning: Beginning): Plain[][];
}
