import type { Agent } from "../../../agent/agent.js";
import { addReadings, type Reading } from "../../../agent/readings.js";
import { lexiconOf } from "../../../explain/wording/lexicon.js";
import { plainConduct } from "../../../intentions/conduct.js";
import { PlanLibrary } from "../../../intentions/configuration.js";
import { nearest } from "../../../kernel/diagnostic.js";
import { type Files, moduleStem, Source, type Span, whole } from "../../../kernel/source.js";
import { readingIn } from "../../../languages/english/declarations.js";
import { formulasOf } from "../../../languages/english/reader.js";
import { mistakesIn } from "../../../languages/english/script.js";
import type { Meaning } from "../../../languages/english/meaning.js";
import { DIRECTIVES, entriesIn, environmentIn } from "../../../languages/english/tokens.js";
import type { Gridworld } from "../../../languages/gridworld/gridworld.js";
import { conversationWith, notation } from "../../../library/talk.js";
import { hasFunctor, isStructure, type Term } from "../../../logic/term.js";
import { PRIMITIVE_ACTION } from "../../../reasoning/transformers.js";
import { Society } from "../../../society/society.js";
import { Findings } from "../finding.js";
import { findIdleReadings, functorsIn } from "../readings.js";

/** The sentences are read as the world's agent would, if there is a world, and with the readings of the other files. */
export function checkEnglish(
  source: Source,
  files: Files,
  hasPrompt: boolean,
  gridworld: Gridworld | undefined,
  findings: Findings,
  readings: readonly Reading[],
): void {
  const society = gridworld?.society ?? new Society();
  const agent = gridworld?.simulation?.world.agent ?? newcomer(society);
  addReadings(agent, readings);
  const meanings = new Map<Span, Meaning>();
  const note = (meaning: Meaning, span: Span): void => void meanings.set(span, meaning);
  for (const each of mistakesIn(source, conversationWith(agent, society), notation, note))
    findings.adopt(each);
  findings.attempt(() => checkDirectives(source, files, hasPrompt, findings));
  const isAlone = !hasPrompt && !/^\s*:environment/m.test(source.text);
  if (isAlone) findIdleProhibitions(meanings, agent, findings);
  checkReadings(meanings, agent, !isAlone, findings);
}

function checkReadings(
  meanings: ReadonlyMap<Span, Meaning>,
  agent: Agent,
  isOpen: boolean,
  findings: Findings,
): void {
  const lexicon = lexiconOf(agent);
  const own = [...meanings].flatMap(([span, meaning]) => {
    const [written] = formulasOf(meaning).length === 0 ? entriesIn(span) : [];
    return (written && "tokens" in written && readingIn(written, lexicon)) || [];
  });
  if (own.length === 0) return;
  const known = [...lexicon.all("predicate"), ...lexicon.all("act")].map(({ functor }) => functor);
  const used = functorsIn([...meanings.values()].flatMap(formulasOf));
  findIdleReadings(own, [...known, ...used], isOpen, findings);
}

/** A file that speaks of no other act is rules for an agent whose acts are elsewhere. */
function findIdleProhibitions(
  meanings: ReadonlyMap<Span, Meaning>,
  agent: Agent,
  findings: Findings,
): void {
  const lexicon = lexiconOf(agent).copy();
  const primitives: Term[] = [];
  for (const meaning of meanings.values())
    for (const each of meaning.kind === "prohibition" ? [] : formulasOf(meaning)) {
      lexicon.meet(each, meaning.kind === "request" ? "act" : "predicate");
      if (hasFunctor(each, PRIMITIVE_ACTION)) primitives.push(each.args[0]!);
    }
  const acts = [...lexicon.all("act"), ...primitives.filter(isStructure)].map(
    ({ functor }) => functor.name,
  );
  for (const [span, meaning] of acts.length > 0 ? meanings : [])
    for (const { functor } of meaning.kind === "prohibition" ? meaning.acts : []) {
      if (
        acts.some(
          (each) =>
            `${each}_`.startsWith(`${functor.name}_`) || `${functor.name}_`.startsWith(`${each}_`),
        )
      )
        continue;
      const guess = nearest(functor.name, acts);
      findings.warn(
        "idle-prohibition",
        span,
        `this prohibition protects nothing: the agent has no act ${functor.name}`,
        guess ? `Did you mean ${guess}?` : "Say how it is done, or that it is a primitive action.",
      );
    }
}

function checkDirectives(
  source: Source,
  files: Files,
  hasPrompt: boolean,
  findings: Findings,
): void {
  for (const entry of entriesIn(whole(source))) {
    if ("tokens" in entry) continue;
    const { name, span, argument } = entry;
    const path = name === "environment" ? environmentIn(entry) : undefined;
    if (path !== undefined && !files.import?.(moduleStem(path) ?? path, source))
      findings.adopt({ severity: "error", message: `there is no module ${path}`, span: argument });
    if (!hasPrompt && name !== "code" && !DIRECTIVES.includes(name))
      findings.adopt({
        severity: "error",
        message: `there is no command :${name}`,
        span,
        fix: ":help lists them.",
      });
  }
}

function newcomer(society: Society): Agent {
  return society.createAgent("agent", {
    plans: new PlanLibrary(),
    conduct: plainConduct(notation),
  });
}
