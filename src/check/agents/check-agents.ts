import { nearest } from "../../kernel/diagnostic.js";
import { type Files, type Source } from "../../kernel/source.js";
import { isLiteral } from "../../languages/agentspeak/forms.js";
import type { Program } from "../../languages/agentspeak/program.js";
import { readProject } from "../../languages/agentspeak/project-file.js";
import { prepareProject, programOf } from "../../languages/agentspeak/project.js";
import { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import { defaultExport } from "../../languages/agentspeak/user-code.js";
import { languageOf } from "../../library/languages.js";
import { splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import { isVariable, type Term } from "../../logic/term.js";
import { Society } from "../../society/society.js";
import { type Findings, narrowed } from "../finding.js";
import { findNearMisses, type Use } from "../near-miss.js";
import { findShadowedPlans, Repertoire } from "./goals.js";
import { callsOf, type Mention, rulesOf, survey, textOf } from "./survey.js";
import { checkVariables } from "./variables.js";

interface Member {
  readonly name: string;
  readonly count: number;
  readonly program: Program;
  readonly mentions: readonly Mention[];
  /** Whether a goal with no plan is kept for later. */
  readonly waitsForPlans: boolean;
}

/** What is known of the agents' surroundings. */
interface Setting {
  hasPercepts: boolean;
  /** Whether the members are all the agents that there will be. */
  isClosed: boolean;
}

const MESSAGES = /^\.(send|broadcast)$/;

/** A project, or some agents that run together. Returns the sources in other languages that they include. */
export function checkAgents(
  sources: readonly Source[],
  files: Files,
  findings: Findings,
): Source[] {
  const included: Source[] = [];
  const runtimeWith = (modules: Files): AgentSpeak => {
    const runtime = new AgentSpeak(new Society(), modules, (source) =>
      (languageOf(source.name) ?? "agentspeak") === "agentspeak"
        ? undefined
        : (included.push(source), () => undefined),
    );
    runtime.society.trace.subscribe(({ diagnostic }) => findings.adopt(diagnostic), ["warning"]);
    return runtime;
  };
  let runtime = runtimeWith(files);
  const loaded = sources.map((source) => findings.attempt(() => load(source, runtime)));
  // A module that is missing, or in Java, should not hide the other findings.
  if (loaded.includes(undefined))
    runtime = runtimeWith({ ...files, import: () => ({ default: () => undefined }) });
  const setting = { hasPercepts: false, isClosed: true };
  const members = sources.flatMap(
    (source, at) =>
      findings.attempt(() => membersOf(source, loaded[at], runtime, setting, findings)) ??
      ((setting.isClosed = false), []),
  );
  addCreated(members, runtime, setting, findings);
  examine(members, setting, findings);
  return included;
}

function isProject({ name }: Source): boolean {
  return /\.mas2j$/i.test(name);
}

function load(source: Source, runtime: AgentSpeak): Program | "project" {
  if (!isProject(source)) return runtime.loader.compile(source);
  const { environment } = prepareProject(runtime, source);
  if (environment)
    defaultExport(runtime, environment.name.text, "environment", environment.name.span);
  return "project";
}

function member(name: string, program: Program, count = 1, waitsForPlans = false): Member {
  return { name, count, program, waitsForPlans, mentions: survey(program) };
}

function membersOf(
  source: Source,
  loaded: Program | "project" | undefined,
  runtime: AgentSpeak,
  setting: Setting,
  findings: Findings,
): Member[] {
  if (!isProject(source)) {
    setting.isClosed = false;
    return [
      member(
        source.name.replace(/^.*[\\/]|\.[^.\\/]*$/g, ""),
        typeof loaded === "object" ? loaded : runtime.loader.compile(source),
      ),
    ];
  }
  const { agents, environment, infrastructure, sourcePath } = readProject(source);
  runtime.loader.project = source;
  runtime.loader.sourcePath.push(...sourcePath);
  setting.hasPercepts ||=
    environment !== undefined || agents.some(({ classes }) => classes.length > 0);
  setting.isClosed &&=
    infrastructure?.name.text !== "Jade" && agents.every(({ classes }) => classes.length === 0);
  return agents.flatMap((declaration) => {
    const { name, count, options, classes } = declaration;
    const program = findings.attempt(() => programOf(runtime, declaration));
    setting.hasPercepts ||= !program;
    setting.isClosed &&= program !== undefined;
    return program
      ? member(
          name.text,
          program,
          count,
          classes.length > 0 || options.some(([option]) => option.text === "events"),
        )
      : [];
  });
}

/** The agents that others start. */
function addCreated(
  members: Member[],
  runtime: AgentSpeak,
  setting: Setting,
  findings: Findings,
): void {
  const seen = new Set<string>();
  for (const { mentions } of members)
    for (const {
      args: [name, file],
      span,
    } of callsOf(mentions, /^\.(create_agent|clone)$/)) {
      const key = `${textOf(name)} ${textOf(file)}`;
      if (seen.size === seen.add(key).size) continue;
      // It may be written, or found elsewhere, by the time that it is wanted.
      const program =
        typeof file === "string" && runtime.loader.has(file, span)
          ? findings.attempt(() => runtime.loader.load(file, span))
          : undefined;
      setting.isClosed &&= textOf(name) !== undefined && program !== undefined;
      setting.hasPercepts ||= file !== undefined && !program;
      if (program) members.push(member(textOf(name) ?? "", program));
    }
}

function examine(
  members: readonly Member[],
  { hasPercepts, isClosed }: Setting,
  findings: Findings,
): void {
  const all = members.flatMap(({ mentions }) => mentions);
  const sendsPlans = all.some(({ term }) => /^(tellHow|askHow)$/.test(textOf(term) ?? ""));
  const learns = ({ program, mentions, waitsForPlans }: Member): boolean =>
    sendsPlans ||
    waitsForPlans ||
    program.inclusions.length > 0 ||
    callsOf(mentions, /^\.(add_plan|include)$/).length > 0;
  const repertoires = new Map(
    members.filter((each) => !learns(each)).map((each) => [each, new Repertoire(each.mentions)]),
  );
  const isServed = (goal: Term, among: readonly Member[]): boolean =>
    among.some((each) => repertoires.get(each)?.serves(goal) ?? true);
  for (const each of members) {
    const { program, mentions } = each;
    for (const goal of mentions.filter(({ as }) => as === "step !" || as === "step !!")) {
      // A file that several agents include may have plans that only some of them use.
      const sharers = (): Member[] =>
        members.filter((other) =>
          other.mentions.some(({ span }) => span?.source.name === goal.span?.source.name),
        );
      if (!isServed(goal.term, [each]) && !isServed(goal.term, sharers()))
        repertoires.get(each)!.check(goal, undefined, findings);
    }
    for (const {
      args: [kind, content = 0],
      span,
    } of isClosed ? callsOf(mentions, /^\.broadcast$/) : []) {
      const others = members.filter((other) => other !== each || other.count > 1);
      if (textOf(kind) === "achieve" && !others.some(handlesMessages) && !isServed(content, others))
        new Repertoire(others.flatMap((other) => other.mentions)).check(
          { term: content, span },
          undefined,
          findings,
        );
    }
    findShadowedPlans(program, mentions, findings);
    for (const { form, span } of [...program.plans, ...rulesOf(program)])
      if (form && span && form.args.length > 0) checkVariables(form, span, findings);
    for (const {
      args: [to = 0, kind, content],
      span,
    } of callsOf(mentions, /^\.send$/))
      for (const name of [to, ...splitList(to).items].flatMap(
        (receiver) => textOf(receiver) ?? [],
      )) {
        const receiver = members.find((other) => hasName(other, name));
        if (receiver && textOf(kind) === "achieve" && !handlesMessages(receiver))
          repertoires.get(receiver)?.check({ term: content!, span }, name, findings);
        if (receiver || !isClosed || !span || /^(self|df)$/.test(name)) continue;
        const guess = nearest(
          name,
          members.map((other) => (other.count > 1 ? `${other.name}1` : other.name)),
        );
        findings.warn(
          "unknown-agent",
          narrowed(span, name),
          `the project has no agent ${name}`,
          guess ? `Did you mean ${guess}?` : "Add it to the project's agents.",
        );
      }
  }
  if (!hasPercepts && members.every((each) => !learns(each)))
    findNearMisses(usesAmong(all), findings);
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
