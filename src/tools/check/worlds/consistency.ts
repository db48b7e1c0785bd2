/* The mistakes that lie between the parts of a world: models and actuals, objects and the map. */
import type { BeliefStore } from "../../../beliefs/store.js";
import { nearest } from "../../../kernel/diagnostic.js";
import {
  ActualDefinition,
  type ModelDefinition,
} from "../../../languages/gridworld/definitions.js";
import { isEvaluable } from "../../../languages/gridworld/evaluation.js";
import type { Gridworld } from "../../../languages/gridworld/gridworld.js";
import type { Written } from "../../../languages/gridworld/literals.js";
import { IS_AT, printTerm } from "../../../languages/gridworld/vocabulary.js";
import { brief } from "../../../languages/lisp/printer.js";
import { unwrapped } from "../../../languages/lisp/values.js";
import { unifiable } from "../../../logic/bindings.js";
import { atom, equal, isStructure, Structure, type Term } from "../../../logic/term.js";
import { anonymous, slotCount } from "../../../logic/variables.js";
import { instances } from "../../../reasoning/solve.js";
import { type Findings, narrowed } from "../finding.js";
import { isSlip } from "../near-miss.js";
import { elementsOf, type Item, nameOf, type Outline, quotedIn } from "./outline.js";

export function findMismatches(
  outlines: readonly Outline[],
  { catalogue }: Gridworld,
  findings: Findings,
): void {
  for (const model of outlines.filter(({ kind }) => kind === "model")) {
    const actual = outlines.find(
      ({ definition }) =>
        definition instanceof ActualDefinition &&
        catalogue.arePartners(model.definition as ModelDefinition, definition),
    );
    if (!actual) continue;
    const [expected, given] = [model, actual].map(({ parameters }) =>
      parameters.map(({ value }) => brief(value).toLowerCase()),
    ) as [string[], string[]];
    // Other names in the same places change nothing.
    if (
      given.length === expected.length &&
      given.every((name, at) => name === expected[at] || !expected.includes(name))
    )
      continue;
    findings.warn(
      "parameters-differ",
      actual.definition.field("pars").span,
      `${actual.name} has the parameters (${given.join(" ")}), but ${model.name} has (${expected.join(" ")})`,
      "Give both the same parameters, in the same order.",
    );
  }
  for (const { kind, name, stops, effects, definition } of outlines) {
    if (kind === "model" || effects.length === 0 || stops.some(({ value }) => value !== null))
      continue;
    const span = (definition as ActualDefinition).field("stopconds").span;
    findings.warn(
      "empty-stopconds",
      span,
      `${name} has no stop condition, so it goes on ${kind === "event" ? "for ever" : "for as long as it changes anything"}`,
      "For one tick, write :stopconds '((> (elapsed_time?) 1)).",
    );
  }
}

export function findOmissions(
  outlines: readonly Outline[],
  { catalogue }: Gridworld,
  findings: Findings,
): void {
  const listed = new Set<unknown>(
    findings.attempt(() => catalogue.beam(false))?.flatMap(({ models }) => models) ??
      catalogue.models,
  );
  for (const { kind, name, span, definition } of outlines) {
    if (kind !== "model") continue;
    const own = name.toLowerCase();
    if (!listed.has(definition))
      findings.warn(
        "unlisted-operator",
        span,
        `${name} is never considered, since *SEARCH-BEAM* does not list it`,
        `Add ${own} to the operators of each level that should consider it.`,
      );
    else if (
      !catalogue.actuals.some((each) => catalogue.arePartners(definition as ModelDefinition, each))
    )
      findings.warn(
        "missing-actual",
        span,
        `${name}.ACTUAL is not defined, so choosing ${name} is an error`,
        `Define (setq ${own}.actual (make-op.actual :name '${own}.actual ...)).`,
      );
  }
}

/** Warns of a point that a `def-roadmap` has on a road, but not among its points. */
export function findRoadsToNowhere(form: Written, findings: Findings): void {
  const [points, roads] = quotedIn(form).map(elementsOf);
  if (nameOf(elementsOf(form)[0]?.value) !== "def-roadmap" || !points || !roads) return;
  const listed = new Set(points.flatMap(({ value }) => nameOf(value) ?? []));
  for (const { value, span } of roads.flatMap((road) => elementsOf(road).slice(1))) {
    const name = nameOf(value);
    if (name === undefined || listed.has(name)) continue;
    const guess = nearest(name, listed);
    findings.warn(
      "off-the-map",
      span,
      `a road goes to ${name.toUpperCase()}, which is not among the points`,
      guess ? `Did you mean ${guess}?` : "Add it to the list of points.",
    );
  }
}

/** `tested` are the predicates that conditions and rules ask for. */
export function findMisplacements(
  { setting }: Gridworld,
  tested: ReadonlySet<string>,
  findings: Findings,
): void {
  const points = setting.roadmap.facts
    .filter(({ functor }) => functor.name === "point")
    .map(({ args }) => printTerm(args[0]!));
  const isPoint = new Set(points);
  for (const { name, facts } of setting.placements) {
    const [{ literal: kind, span }, { literal: position }] = facts as [
      (typeof facts)[0],
      (typeof facts)[0],
    ];
    const [type, point] = [kind.functor.name, printTerm(position.args[1]!)];
    const at = (word: string): typeof span =>
      span && narrowed({ ...span, start: narrowed(span, printTerm(name), "i").end }, word, "i");
    const guess = (word: string, known: readonly string[]): string =>
      nearest(word, known) ? `Did you mean ${nearest(word, known)!.toLowerCase()}? ` : "";
    if (!isPoint.has(point))
      findings.warn(
        "off-the-map",
        at(point),
        `${printTerm(name)} is at ${point}, which is not on the map`,
        `${guess(point, points)}The points are those of def-roadmap.`,
      );
    if (
      setting.typeNames.includes(type) ||
      ((tested.has(type) || type === "agent") &&
        !setting.typeNames.some((each) => isSlip(type, each)))
    )
      continue;
    findings.warn(
      "undefined-type",
      at(type),
      `the type ${type.toUpperCase()} is not defined, so ${printTerm(name)} has no properties from it`,
      `${guess(type, setting.typeNames)}Define it with (def-object '${type} '(...)).`,
      { severity: setting.typeNames.length > 0 ? "warning" : "hint" },
    );
  }
}

/** Warns where a thing is given a new place or level, and keeps the old one too. */
export function findOldValuesKept(
  { conditions, effects, name }: Outline,
  facts: BeliefStore,
  agents: readonly Term[],
  findings: Findings,
): void {
  for (const item of effects) {
    const { literal, isNegated, span } = item;
    if (!literal || isNegated || literal.args.length < 2) continue;
    const anyValue = new Structure(
      literal.functor,
      literal.args.with(-1, anonymous(slotCount(literal))),
    );
    const hasSameSubject = ({ literal: other }: Item): boolean =>
      other?.functor === literal.functor &&
      other.args.slice(0, -1).every((each, at) => equal(each, literal.args[at]!));
    const former = conditions.find(hasSameSubject);
    if (
      effects.some(
        (each) => each.isNegated && (!each.literal || unifiable(each.literal, anyValue)),
      ) ||
      former?.isNegated ||
      (former && equal(former.literal!, literal))
    )
      continue;
    const subject = literal.args[0]!;
    const held = isStructure(subject) ? instances(anyValue, facts) : [];
    const last = unwrapped(elementsOf(item).at(-1)!.value);
    const isQuantity =
      (typeof last === "number" || isEvaluable(last) || typeof held[0]?.args.at(-1) === "number") &&
      (former !== undefined || (held.length === 1 && typeof held[0]!.args.at(-1) === "number"));
    const isMove = literal.functor === IS_AT && (former !== undefined || agents.includes(subject));
    const old = former
      ? brief(former.value)
      : printTerm(new Structure(literal.functor, literal.args.with(-1, atom("?old"))));
    if (isQuantity || isMove)
      findings.warn(
        "old-value-kept",
        span,
        `${name} adds a new ${isMove ? "place" : "level"}, but does not retract the old one`,
        `Retract ${old} too.`,
      );
  }
}
