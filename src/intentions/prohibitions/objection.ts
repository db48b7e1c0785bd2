/* What is said when a prohibition stops something. */
import { spanLocation } from "../../kernel/source.js";
import { bare } from "../../logic/annotations.js";
import type { Bindings } from "../../logic/bindings.js";
import { conditionsOf } from "../../logic/goal.js";
import { atom, spellingOf, type Structure, structure, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Failure } from "../step-result.js";
import type { Prohibition } from "./prohibition.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** An action has not been started, or a goal adopted, because of a prohibition. The event's place is the prohibition's. */
    forbidden: Pick<Objection, "deed" | "isDecided" | "reason" | "conditions">;
  }
}

/** In characters. A term may hold a whole document. */
const LONGEST_SHOWN = 200;

type Print = (term: Term) => string;

export interface Objection {
  readonly deed: Structure;
  readonly prohibition: Prohibition;
  /** False if the prohibition could not be checked. */
  readonly isDecided: boolean;
  /** Its author's words, or else the conditions that held, or what kept it from being checked. It may be empty. */
  readonly reason: string;
  /** Those that held. */
  readonly conditions: readonly Term[];
}

/** The bindings are those of a solution of the prohibition's condition. */
export function breach(
  deed: Structure,
  prohibition: Prohibition,
  bindings: Bindings,
  print: Print,
): Objection {
  const instance = (term: Term): Term => bindings.resolve(term, 0, true);
  const words = prohibition.reason?.map((each) => bindings.resolve(each));
  const reason = words
    ? words.map((each) => spellingOf(each) ?? shortened(print(each))).join("")
    : prohibition.grounds.map((each) => shortened(unbracketed(print(instance(each))))).join(" & ");
  const conditions = conditionsOf(prohibition.condition).map((each) => renumbered(instance(each)));
  return { deed: renumbered(bare(deed)), prohibition, isDecided: true, reason, conditions };
}

export function doubt(deed: Structure, prohibition: Prohibition, reason: string): Objection {
  return { deed: renumbered(bare(deed)), prohibition, isDecided: false, reason, conditions: [] };
}

export function describeObjection(
  { deed, prohibition: { span }, isDecided, reason }: Objection,
  print: Print,
): string {
  const rule = span ? `the rule at ${spanLocation(span)}` : "a rule";
  const verdict = isDecided ? `by ${rule}` : `because ${rule} could not be checked`;
  return `${shortened(print(deed))} is forbidden ${verdict}${reason && `: ${reason}`}`;
}

export function failureOf(objection: Objection, print: Print): Failure {
  const annotations = [structure("reason", objection.reason)];
  if (!objection.isDecided) annotations.push(atom("undecided"));
  return new Failure("forbidden", describeObjection(objection, print), annotations);
}

function shortened(printed: string): string {
  return printed.length > LONGEST_SHOWN ? `${printed.slice(0, LONGEST_SHOWN)}...` : printed;
}

/** A comparison is printed in brackets, which among conjuncts only a disjunction needs. */
function unbracketed(printed: string): string {
  return printed.startsWith("(") && !printed.includes(" | ") ? printed.slice(1, -1) : printed;
}
