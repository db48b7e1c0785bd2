import type { Agent } from "../../agent/agent.js";
import {
  type Belief,
  type Justification,
  Rule,
  type Support,
  type Supports,
} from "../../beliefs/belief.js";
import { placeOf, type Span, spanText } from "../../kernel/source.js";
import { printClause } from "../../languages/agentspeak/printer.js";
import { notation } from "../../library/talk.js";
import { filtered, isSource, withAnnotations } from "../../logic/annotations.js";
import { isConnective, isInternal, isPlural } from "../../logic/formula.js";
import { TermMap } from "../../logic/term-map.js";
import { type Annotations, isStructure, type Structure, type Term } from "../../logic/term.js";
import { isRule } from "../../reasoning/elimination.js";
import type { Change } from "./chronicle.js";
import type { BeliefRow, BeliefsView, SupportGraph, SupportNode } from "./views.js";

const MOST_NODES = 60;

type Print = (term: Term) => string;
type Row = BeliefRow & { readonly literal: Structure };
type Printed = Row & { readonly annotations: Annotations | undefined; readonly sortKey: string };

/** Most beliefs are the same from one step to the next. */
const printings = new WeakMap<Belief, Printed>();

/** AgentSpeak and Lisp have no way to write a quantifier or a connective. */
export function printerFor({ executive: { conduct } }: Agent): Print {
  const hasLogic = (term: Term, depth: number): boolean =>
    isConnective(term) ||
    isPlural(term) ||
    (depth > 0 && isStructure(term) && term.args.some((each) => hasLogic(each, depth - 1)));
  return (term) =>
    (hasLogic(term, 2) ? (conduct.repertoire?.print ?? notation) : conduct.print)(term);
}

/** An agent's beliefs at one moment. Taking them is cheap, and they are printed only when looked at. */
export class HeldBeliefs {
  private readonly beliefs: readonly Belief[];
  private readonly annotations: readonly (Annotations | undefined)[];
  private readonly print: Print;
  private printed: Printed[] | undefined = undefined;

  constructor(agent: Agent | undefined) {
    this.beliefs = agent?.beliefs.all().filter(({ literal }) => !isInternal(literal)) ?? [];
    this.annotations = this.beliefs.map(({ annotations }) => annotations);
    this.print = agent ? printerFor(agent) : String;
  }

  get count(): number {
    return this.beliefs.length;
  }

  /** Those that have every word of the search in them. */
  view(changes: readonly Change[], search: string, limit: number): BeliefsView {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const hasWords = ({ text, support }: Row): boolean =>
      words.every((word) => text.toLowerCase().includes(word) || support.includes(word));
    const rows = this.rows(changes).filter(hasWords);
    return {
      rows: rows.slice(0, limit).map(({ text, support, change }) => ({ text, support, change })),
      count: this.count,
      matching: rows.length,
      gone: rows.filter(({ change }) => change === "removed").length,
      changedAt: changes[0]?.step,
    };
  }

  /** The literal of a row. */
  find(changes: readonly Change[], text: string): Structure | undefined {
    return this.rows(changes).find((row) => row.text === text)?.literal;
  }

  private rows(changes: readonly Change[]): Row[] {
    // What has come and gone within one step is no change.
    const latest = new TermMap<Change>();
    for (const change of changes)
      if (latest.get(change.literal)?.isAdded === !change.isAdded) latest.delete(change.literal);
      else latest.set(change.literal, change);
    const isNew = ({ literal }: Row): boolean =>
      latest.size > 0 && literal.ground && latest.get(literal)?.isAdded === true;
    const held = (this.printed ??= this.beliefs
      .map((each, at) => this.printing(each, this.annotations[at]))
      .sort((one, other) => (one.sortKey < other.sortKey ? -1 : 1)));
    const removed = changes.filter(
      (each) => !each.isAdded && latest.get(each.literal) === each && !isInternal(each.literal),
    );
    return [
      ...held.filter(isNew).map((row): Row => ({ ...row, change: "added" })),
      ...removed.map(({ literal }): Row => ({
        literal,
        text: this.print(literal),
        support: "gone",
        change: "removed",
      })),
      ...held.filter((row) => !isNew(row)),
    ];
  }

  private printing(belief: Belief, annotations: Annotations | undefined): Printed {
    const known = printings.get(belief);
    if (known && known.annotations === annotations) return known;
    const row = this.row(belief, annotations);
    // Numbers go by their size, and a denial beside what it denies.
    const sortKey = row.text
      .toLowerCase()
      .replace(/^(~|\(not )/, "")
      .replace(/\d+/g, (digits) => digits.padStart(12, "0"));
    return printings.set(belief, { ...row, annotations, sortKey }).get(belief)!;
  }

  private row(belief: Belief, annotations: Annotations | undefined): Row {
    const { literal } = belief;
    if (belief instanceof Rule)
      return {
        literal,
        text: printClause(withAnnotations(belief.form, undefined)),
        support: "rule",
        change: undefined,
      };
    const sources = (annotations?.items ?? [])
      .filter(isSource)
      .map(({ args: [by] }) => this.print(by!).toLowerCase());
    const supports = sources.map((by) =>
      by === "self" ? "assumed" : by === "percept" ? "perceived" : `told by ${by}`,
    );
    const text = this.print(
      withAnnotations(
        literal,
        filtered(annotations, (each) => !isSource(each)),
      ),
    );
    return { literal, text, support: supports.join(", ") || "derived", change: undefined };
  }
}

/** Every support of a belief, and of theirs in turn, nearest first. */
export function supportGraph(
  root: Belief | undefined,
  finder: Supports,
  print: Print,
): SupportGraph {
  const nodes: SupportNode[] = [];
  const edges: [number, number][] = [];
  const numbers = new Map<Belief, number>();
  const add = (kind: SupportNode["kind"], text: string, span: Span | undefined): number =>
    nodes.push({ kind, text, place: span && placeOf(span) }) - 1;
  const numberOf = (belief: Belief): number =>
    numbers.get(belief) ??
    numbers.set(belief, add("belief", print(belief.literal), belief.span)).get(belief)!;
  const link = (support: Support, belief: Belief): number => {
    if (support.kind !== "derived")
      return add(
        "source",
        support.kind === "told" ? `told by ${print(support.by)}` : support.kind,
        support.kind === "assumed" ? belief.span : undefined,
      );
    const { span } = support.rule;
    // Where rules are beliefs, the rule is among the premises.
    const isWritten =
      span && !support.premises.some((each) => each.span === span || isRule(each.literal));
    const rule = add("rule", isWritten ? spanText(span).replace(/\s+/g, " ") : "inference", span);
    for (const premise of support.premises)
      if (!isInternal(premise.literal)) edges.push([numberOf(premise), rule]);
    return rule;
  };
  if (root) numberOf(root);
  for (const [belief, number] of numbers) {
    // The support that is sure to be well-founded goes first.
    const foundation = finder.foundation(belief);
    const isOther = ({ premises }: Justification): boolean =>
      premises.some((each) => isInternal(each.literal))
        ? !foundation
        : !premises.every((each) => foundation?.premises.includes(each));
    const supports = [
      ...(foundation ? [foundation] : []),
      ...belief.hypotheses,
      ...finder.justifications(belief).filter(isOther),
    ];
    for (const support of supports)
      if (nodes.length < MOST_NODES) edges.push([link(support, belief), number]);
  }
  return { nodes, edges };
}
