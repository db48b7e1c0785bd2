/* Readings that say nothing of the program, or that say two things in the same words. */
import type { Reading } from "../../agent/readings.js";
import { plural } from "../../kernel/diagnostic.js";
import { partsOf } from "../../logic/formula.js";
import { type Functor, isStructure, type Term } from "../../logic/term.js";
import { type Findings, narrowed } from "./finding.js";
import { suggestion } from "./near-miss.js";

export function functorsIn(terms: readonly Term[]): Functor[] {
  return [
    ...new Set(terms.flatMap(partsOf).flatMap((each) => (isStructure(each) ? each.functor : []))),
  ];
}

/** If the program `isOpen` to predicates that it does not show, such as percepts, only a likely slip is reported. */
export function findIdleReadings(
  readings: readonly Reading[],
  used: readonly Pick<Functor, "name" | "arity">[],
  isOpen: boolean,
  findings: Findings,
): void {
  const wordings = new Map<string, Reading>();
  for (const reading of readings) {
    const { functor, role, parts, span } = reading;
    const { name, arity } = functor;
    const outline = [role, ...parts.map((each) => (typeof each === "number" ? "#" : each))].join(
      " ",
    );
    const twin = wordings.get(outline)?.functor ?? functor;
    wordings.set(outline, reading);
    if (twin !== functor)
      findings.warn(
        "same-reading",
        span,
        `${name} reads just as ${twin.name} does`,
        "Give one of them other words.",
      );
    if (used.some((each) => each.name === name && each.arity === arity)) continue;
    const guess = suggestion(name, arity, used);
    if (guess ?? !isOpen)
      findings.warn(
        "idle-reading",
        span && narrowed(span, name, "i"),
        `this reading says nothing: the program never uses ${name} with ${plural(arity, "argument")}`,
        guess ?? "Remove it, or correct its name.",
      );
  }
}
