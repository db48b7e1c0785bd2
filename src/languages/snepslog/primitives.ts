/* Primitive acts written in TypeScript or JavaScript. */
import type { Effect } from "../../intentions/mind.js";
import { Failure } from "../../intentions/plan.js";
import type { Wait } from "../../intentions/waiting.js";
import { elementsOf, isSet } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import { guarded } from "../../environments/user-environment.js";
import type { SNePSLOG } from "./snepslog.js";

/** A name or a compound term arrives as it is printed, and a set as an array. */
export type ActArgument = string | number | readonly ActArgument[];

export interface PrimitiveCall {
  readonly args: readonly ActArgument[];
  /** Runs one SNePSLOG command, as a sensor does to report. Returns the answers, as they are printed. */
  readonly tell: (command: string) => string[];
  readonly print: (text: string) => void;
  /** Fires if the goal that waits for the act is dropped. */
  readonly signal: AbortSignal;
}

/** Returning `false`, or throwing, fails the act. */
export type PrimitiveAct = (call: PrimitiveCall) => boolean | void | Promise<boolean | void>;

export function performPrimitive(
  snepslog: SNePSLOG,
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
  const call: PrimitiveCall = {
    args: act.args.map(plain),
    tell: (command) =>
      snepslog
        .tell(String(command), undefined)
        .map((each) =>
          Array.isArray(each) ? each.map(([, value]) => print(value)).join() : print(each),
        ),
    print: (text) =>
      void snepslog.society.trace.emit("output", { text: `${text}\n`, agent: agent.name }),
    get signal() {
      return wait.signal;
    },
  };
  return guarded(
    snepslog.society,
    agent,
    wait,
    () => primitive(call),
    (result) => result !== false || new Failure("action_failed", `${print(act)} failed`),
  );
}
