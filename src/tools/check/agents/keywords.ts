/* Slips in the plain atoms to which AgentSpeak gives a meaning. */
import type { Span } from "../../../kernel/source.js";
import { isStructure } from "../../../logic/term.js";
import type { Item } from "../../../program/program.js";
import { type Findings, narrowed } from "../finding.js";
import { isSlip } from "../near-miss.js";
import {
  callsOf,
  itemsOf,
  labelAnnotations,
  type Mention,
  textOf,
} from "../../../languages/agentspeak/survey.js";

const PERFORMATIVES =
  "tell untell achieve unachieve signal askOne askAll askHow tellHow untellHow".split(" ");
/** By arity. */
const LABEL_ANNOTATIONS = [
  ["atomic", "to_know"],
  ["adds", "deletes", "duration", "holds_for"],
];

export function findMisspeltPerformatives(mentions: readonly Mention[], findings: Findings): void {
  for (const [action, at] of [
    [/^\.send$/, 1],
    [/^\.broadcast$/, 0],
  ] as const)
    for (const { args, span } of callsOf(mentions, action))
      warnOfSlip(textOf(args[at]) ?? "", PERFORMATIVES, "performative", span, findings);
}

export function findMisspeltLabels(items: readonly Item[], findings: Findings): void {
  for (const { form, span } of itemsOf(items, "plan"))
    for (const { functor } of labelAnnotations(form).filter(isStructure))
      warnOfSlip(
        functor.name,
        LABEL_ANNOTATIONS[functor.arity] ?? [],
        "annotation of a plan",
        span,
        findings,
      );
}

function warnOfSlip(
  name: string,
  known: readonly string[],
  kind: string,
  span: Span | undefined,
  findings: Findings,
): void {
  const meant = known.includes(name) ? undefined : known.find((each) => isSlip(name, each));
  if (meant && span)
    findings.warn(
      "near-miss",
      narrowed(span, name),
      `${name} is no ${kind} that has a meaning`,
      `Did you mean ${meant}?`,
    );
}
