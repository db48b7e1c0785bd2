/* Primitive acts written in TypeScript or JavaScript. */
import type { Effect, Wait } from "../../intentions/configuration.js";
import { Failure } from "../../intentions/step-result.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { elementsOf, isSet } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { guarded, interruption, isRepeatable } from "../../environments/user-environment.js";
import type { Society } from "../../society/society.js";
import type { TopLevel } from "./top-level.js";

/** A name or a compound term arrives as it is printed, and a set as an array. */
export type ActArgument = string | number | readonly ActArgument[];

export interface PrimitiveCall {
  readonly args: readonly ActArgument[];
  /** Runs one SNePSLOG command, as a sensor does to report. Returns the answers, as they are printed. */
  readonly tell: (command: string) => string[];
  readonly print: (text: string) => void;
  /** Fires if the goal that waits for the act is dropped. */
  readonly signal: AbortSignal;
  /** Whether the act was under way at a snapshot or a crash, and so may have been done, or done in part. */
  readonly isRepeat: boolean;
  /** It is the same in a repeat of the act, and no other act has it. */
  readonly idempotencyKey: string;
}

/** Returning `false`, or throwing, fails the act. */
export type PrimitiveAct = (call: PrimitiveCall) => boolean | void | Promise<boolean | void>;

/** The functions that the loaded modules export, each of which does the acts of its name. */
export class Primitives {
  private readonly modules: { readonly stem: string; readonly from: Source | undefined }[] = [];
  private readonly byName = new Map<string, PrimitiveAct>();

  constructor(private readonly society: Society) {}

  get(name: string): PrimitiveAct | undefined {
    return this.byName.get(name);
  }

  /** Returns whether there is such a module. */
  load(stem: string, from: Source | undefined): boolean {
    const exported = this.society.files?.import?.(stem, from);
    if (!exported) return false;
    this.modules.push({ stem, from });
    for (const [name, each] of Object.entries(exported))
      if (typeof each === "function") this.byName.set(name.toLowerCase(), each as PrimitiveAct);
    return true;
  }

  /** A snapshot holds only the names of the modules, so a restored society loads them again. */
  reload(): void {
    for (const { stem, from } of this.modules.splice(0))
      if (!this.load(stem, from))
        throw new ProgramError(`the snapshot needs the module ${stem}, which cannot be found`);
  }
}

export function performPrimitive(
  snepslog: TopLevel,
  primitive: PrimitiveAct,
  act: Structure,
  wait: Wait,
): Effect {
  const { print, agent } = snepslog.base;
  const plain = (term: Term): ActArgument =>
    isSet(term)
      ? elementsOf(term).map(plain)
      : isStructure(term)
        ? print(term)
        : (term as string | number);
  const { society } = snepslog;
  const call: PrimitiveCall = {
    args: act.args.map(plain),
    tell: (command) =>
      snepslog
        .tell(String(command), undefined)
        .map((each) =>
          Array.isArray(each) ? each.map(([, value]) => print(value)).join() : print(each),
        ),
    print: (text) => void society.trace.emit("output", { text: `${text}\n`, agent: agent.name }),
    get isRepeat() {
      return wait.isRepeat;
    },
    get signal() {
      return wait.signal;
    },
    get idempotencyKey() {
      return wait.idempotencyKey;
    },
  };
  const interpret = (result: unknown): true | Failure =>
    result !== false || new Failure("action_failed", `${print(act)} failed`);
  return society.admit(
    agent,
    wait,
    () =>
      (!isRepeatable(primitive) && interruption(society, agent, wait)) ||
      guarded(society, agent, wait, () => primitive(call), interpret),
  );
}
