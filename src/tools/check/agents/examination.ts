/* The mistakes that show when some agents are taken together. */
import type { Reading } from "../../../agent/readings.js";
import { nearest } from "../../../kernel/diagnostic.js";
import type { Span } from "../../../kernel/source.js";
import { actionName } from "../../../languages/agentspeak/action-table.js";
import { isLiteral } from "../../../languages/agentspeak/forms.js";
import { FULL_DIALECT } from "../../../library/full-dialect.js";
import { splitList } from "../../../logic/list.js";
import { atomOf } from "../../../logic/literal.js";
import { isVariable, type Term } from "../../../logic/term.js";
import type { Item } from "../../../program/program.js";
import { type Findings, narrowed } from "../finding.js";
import { findNearMisses, type Use } from "../near-miss.js";
import { findIdleReadings, functorsIn } from "../readings.js";
import { findShadowedPlans, Repertoire } from "./goals.js";
import { findMisspeltLabels, findMisspeltPerformatives } from "./keywords.js";
import { type Misspelling, misspeltConditions } from "./misspelt-conditions.js";
import {
  callsOf,
  type Mention,
  itemsOf,
  survey,
  textOf,
} from "../../../languages/agentspeak/survey.js";
import {
  findIdleProhibitions,
  findLastingFindings,
  findStrayProhibitions,
} from "./prohibitions.js";
import { checkVariables } from "./variables.js";

export interface Member {
  readonly name: string;
  readonly count: number;
  /** Its program, with all that it includes in AgentSpeak. */
  readonly items: readonly Item[];
  readonly readings: readonly Reading[];
  readonly includesOtherLanguages: boolean;
  readonly mentions: readonly Mention[];
  /** Whether a goal with no plan is kept for later. */
  readonly waitsForPlans: boolean;
  /** Whether a class may make its choices. */
  readonly hasClass: boolean;
}

/** What is known of the agents' surroundings. */
export interface Setting {
  hasPercepts: boolean;
  hasArtifacts: boolean;
  /** Whether the members are all the agents that there will be. */
  isClosed: boolean;
}

const MESSAGES = /^\.(send|broadcast)$/;

export function examine(
  members: readonly Member[],
  { hasPercepts, hasArtifacts, isClosed }: Setting,
  findings: Findings,
): void {
  const all = members.flatMap(({ mentions }) => mentions);
  const sendsPlans = all.some(({ term }) => /^(tellHow|askHow)$/.test(textOf(term) ?? ""));
  const learns = ({ includesOtherLanguages, mentions, waitsForPlans }: Member): boolean =>
    sendsPlans ||
    waitsForPlans ||
    includesOtherLanguages ||
    callsOf(mentions, /^\.(add_plan|include)$/).length > 0;
  const repertoires = new Map(
    members.filter((each) => !learns(each)).map((each) => [each, new Repertoire(each.mentions)]),
  );
  const company = new Company(members, repertoires, isClosed, findings);
  findings.escalate(() => usedCode(members, all));
  const hasOwnPerformatives = members.some(handlesMessages);
  for (const each of members) {
    const { items, mentions } = each;
    company.checkGoals(each);
    if (isClosed) company.checkBroadcasts(each);
    if (!each.hasClass) findShadowedPlans(items, mentions, findings);
    for (const { form, span } of itemsOf(items, "plan", "clause", "implication"))
      checkVariables(form, span, findings, { actionsGiveResults: hasArtifacts });
    company.checkSends(each);
    findMisspeltLabels(items, findings);
    if (!each.includesOtherLanguages)
      findIdleProhibitions(items, mentions, FULL_DIALECT.actions.map(actionName), findings);
    findStrayProhibitions(items, mentions, findings);
    findLastingFindings(items, findings);
    if (!hasOwnPerformatives) findMisspeltPerformatives(mentions, findings);
  }
  const declaring = members.filter(({ readings }) => readings.length > 0);
  const code = declaring.length > 0 ? members.flatMap(({ items }) => items) : [];
  const used = functorsIn(
    code.flatMap(({ kind, form }) =>
      kind === "directive" && form.functor.name === "reads" ? [] : form,
    ),
  );
  for (const each of declaring)
    findIdleReadings(each.readings, used, hasPercepts || each.includesOtherLanguages, findings);
  const misspelt = members.flatMap((each) => misspellingsOf(each, members));
  for (const { span, message, fix } of misspelt)
    findings.warn("idle-prohibition", span, message, fix);
  if (hasPercepts || members.some(learns)) return;
  const isReported = ({ name, span }: Use): boolean =>
    misspelt.some(
      (each) =>
        each.predicate.name === name &&
        each.span?.source === span?.source &&
        span !== undefined &&
        each.span?.start === narrowed(span, name).start,
    );
  findNearMisses(
    usesAmong(all).filter((each) => !isReported(each)),
    findings,
  );
}

/** What any agent states may be told to this one. A file in another language may state anything. */
function misspellingsOf(
  { items, includesOtherLanguages }: Member,
  members: readonly Member[],
): Misspelling[] {
  const prohibitions = itemsOf(items, "prohibition");
  if (prohibitions.length === 0 || includesOtherLanguages) return [];
  const mentions = members.flatMap((each) =>
    survey(each.items.filter(({ kind }) => kind !== "prohibition")),
  );
  const uses = mentions.flatMap(usesIn);
  const sought = mentions.filter(({ as }) => as === "trigger +?").flatMap(usesIn);
  return misspeltConditions(prohibitions, itemsOf(items, "clause", "implication"), {
    stated: [...uses.filter(({ role }) => role === "given"), ...sought],
    mayHold(literal) {
      const { name, arity } = atomOf(literal).functor;
      return uses.some((use) => use.role === "either" && use.name === name && use.arity === arity);
    },
  });
}

/** Where the code is that may run: all but the plans for goals whose names occur only in triggers. */
function usedCode(members: readonly Member[], all: readonly Mention[]): Span[] {
  const nameOf = ({ term }: Mention): string => (isLiteral(term) ? atomOf(term).functor.name : "");
  const named = new Set(all.filter(({ as }) => !as.startsWith("trigger")).map(nameOf));
  const isUnused = (item: Item): boolean => {
    const trigger =
      item.kind === "plan" && survey([item]).find(({ as }) => as.startsWith("trigger"));
    return (
      !!trigger &&
      trigger.as.endsWith("!") &&
      isLiteral(trigger.term) &&
      !named.has(nameOf(trigger))
    );
  };
  return members
    .flatMap(({ items }) => itemsOf(items, "plan", "clause", "implication"))
    .filter((item) => !isUnused(item))
    .map(({ span }) => span);
}

class Company {
  constructor(
    private readonly members: readonly Member[],
    /** Only of the members that gain no plans as they run. */
    private readonly repertoires: ReadonlyMap<Member, Repertoire>,
    private readonly isClosed: boolean,
    private readonly findings: Findings,
  ) {}

  checkGoals(member: Member): void {
    for (const goal of member.mentions.filter(({ as }) => as === "step !" || as === "step !!")) {
      if (this.isServed(goal.term, [member])) continue;
      // A file that several agents include may have plans that only some of them use.
      const sharers = this.members.filter((other) =>
        other.mentions.some(({ span }) => span?.source.name === goal.span?.source.name),
      );
      if (!this.isServed(goal.term, sharers))
        this.repertoires.get(member)!.check(goal, undefined, this.findings);
    }
  }

  checkBroadcasts(member: Member): void {
    const others = this.members.filter((other) => other !== member || other.count > 1);
    for (const { args, span } of callsOf(member.mentions, /^\.broadcast$/)) {
      const [kind, term = 0] = args;
      if (textOf(kind) !== "achieve" || others.some(handlesMessages) || this.isServed(term, others))
        continue;
      const repertoire = new Repertoire(others.flatMap((other) => other.mentions));
      repertoire.check({ term, span }, undefined, this.findings);
    }
  }

  checkSends(member: Member): void {
    for (const { args, span } of callsOf(member.mentions, /^\.send$/)) {
      const [to = 0, kind, content] = args;
      for (const name of [to, ...splitList(to).items].flatMap((each) => textOf(each) ?? [])) {
        const receiver = this.members.find((other) => hasName(other, name));
        if (receiver && textOf(kind) === "achieve" && !handlesMessages(receiver))
          this.repertoires.get(receiver)?.check({ term: content!, span }, name, this.findings);
        if (!receiver && this.isClosed && span && !/^(self|df)$/.test(name))
          this.warnOfStranger(name, span);
      }
    }
  }

  private warnOfStranger(name: string, span: Span): void {
    const names = this.members.map((other) => (other.count > 1 ? `${other.name}1` : other.name));
    const guess = nearest(name, names);
    this.findings.warn(
      "unknown-agent",
      narrowed(span, name),
      `the project has no agent ${name}`,
      guess ? `Did you mean ${guess}?` : "Add it to the project's agents.",
    );
  }

  private isServed(goal: Term, among: readonly Member[]): boolean {
    return among.some((each) => this.repertoires.get(each)?.serves(goal) ?? true);
  }
}

function handlesMessages({ mentions }: Member): boolean {
  return mentions.some(({ term }) => isLiteral(term) && term.functor.name === "kqml_received");
}

function hasName({ name, count }: Member, wanted: string): boolean {
  const rest = wanted.startsWith(name) ? wanted.slice(name.length) : undefined;
  return count > 1
    ? /^[1-9]\d*$/.test(rest ?? "") && Number(rest) <= count
    : /^(_\d+)?$/.test(rest ?? "-");
}

function usesAmong(mentions: readonly Mention[]): Use[] {
  const uses = mentions.flatMap((mention) =>
    usesIn(mention).map((use) => ({ use, as: mention.as })),
  );
  const namesOf = (wanted: (as: Mention["as"]) => boolean): Set<string> =>
    new Set(uses.filter(({ as }) => wanted(as)).map(({ use }) => use.name));
  const buildsBeliefs = mentions.some(({ as, term }) => /^step -?\+/.test(as) && !isLiteral(term));
  const [inData, unreplaced] = [namesOf((as) => as === "data"), namesOf((as) => as !== "step -+")];
  return uses.map(({ use }) =>
    buildsBeliefs && inData.has(use.name)
      ? { ...use, role: "either" }
      : // To replace a belief is to expect one.
        unreplaced.has(use.name)
        ? use
        : { ...use, role: "needed" },
  );
}

/** Whatever is passed about as data may come to be believed. */
function usesIn({ as, term, span }: Mention): Use[] {
  if (!isLiteral(term) || isVariable(atomOf(term))) return [];
  const { name, arity } = atomOf(term).functor;
  const told =
    as === "action" && MESSAGES.test(name) && term.args.some((each) => textOf(each) === "tell")
      ? term.args[name === ".send" ? 2 : 1]
      : undefined;
  if (told !== undefined) return usesIn({ as: "belief", term: told, span });
  if (/^(belief|step (\+|\+\+|\+>|-\+))$/.test(as)) return [{ name, arity, span, role: "given" }];
  if (/^(condition|step (\?|-|--)|trigger [-+])$/.test(as))
    return [{ name, arity, span, role: "needed" }];
  return as === "data" || as === "trigger +?" ? [{ name, arity, span, role: "either" }] : [];
}
