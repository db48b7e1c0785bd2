import { type Reading, readingOf } from "../../../agent/readings.js";
import { CONTROL_ACTS } from "../../../intentions/control-acts.js";
import { MENTAL_ACTS } from "../../../intentions/mental-acts.js";
import { nearest } from "../../../kernel/diagnostic.js";
import { addIfNew } from "../../../kernel/sets.js";
import {
  type Files,
  moduleStem,
  type Source,
  type Span,
  spanText,
} from "../../../kernel/source.js";
import { fileNamedIn } from "../../../languages/snepslog/commands.js";
import {
  type Entry as ScriptEntry,
  isLarge,
  mentionAll,
  readLarge,
  readScript,
  ScriptReader,
} from "../../../languages/snepslog/script.js";
import { Vocabulary } from "../../../languages/snepslog/vocabulary.js";
import {
  ALL,
  ENTAILS,
  EXISTS,
  isAtomic,
  isBound,
  isConnective,
  NEXISTS,
  partsOf,
} from "../../../logic/formula.js";
import {
  atom,
  type Functor,
  isStructure,
  isVariable,
  type Structure,
  type Term,
} from "../../../logic/term.js";
import { refuseErrors } from "../../../program/parsing.js";
import { type Findings, narrowed } from "../finding.js";
import { findNearMisses, isSlip, type Use } from "../near-miss.js";
import { findIdleReadings, functorsIn } from "../readings.js";

type Entry = Pick<ScriptEntry, "verb" | "terms" | "span">;

/** Past so many facts of one predicate, a further one tells nothing but its individuals. */
const ENOUGH_FACTS = 100;

/** For the predicates and acts that take formulas or acts: what each argument is. The last stands for any more. */
const ARGUMENTS = new Map<string, readonly ("act" | "done" | Use["role"] | "term")[]>([
  ["precondition", ["term", "needed"]],
  ["effect", ["term", "given"]],
  ["actplan", ["done", "act"]],
  ["goalplan", ["either", "act"]],
  ...["whendo", "wheneverdo", "if"].map((name) => [name, ["needed", "act"]] as const),
  ["ifdo", ["either", "act"]],
  ...["snsequence", "sequence", "do-all", "do-one", "snif", "sniterate", "else"].map(
    (name) => [name, ["act"]] as const,
  ),
  ...["withsome", "withall"].map((name) => [name, ["term", "needed", "act"]] as const),
  ...["believe", "adopt"].map((name) => [name, ["given"]] as const),
  ...["disbelieve", "unadopt", "achieve"].map((name) => [name, ["either"]] as const),
]);

/** Knowledge that `isHosted` by an agent with plans may get beliefs and acts from that. Its readings are added to `readings`. */
export function checkKnowledge(
  sources: readonly Source[],
  files: Files,
  isHosted: boolean,
  findings: Findings,
  readings: Reading[],
): void {
  const survey = new Survey(files, findings);
  for (const source of sources) findings.attempt(() => survey.read(source));
  const { uses, acts, doable, code, suspects, vocabulary } = survey;
  const spell = (name: string): string => vocabulary.spelling(name) ?? name;
  for (const entry of suspects) findFreeVariables(entry, survey, findings);
  readings.push(...survey.readings);
  if (survey.readings.length > 0)
    findIdleReadings(
      survey.readings,
      functorsIn(survey.terms),
      isHosted || code.length > 0,
      findings,
    );
  if (isHosted || findings.all.some(({ severity }) => severity === "error")) return;
  // Lisp and modules tell and ask in strings, so all their words may be predicates.
  const words = new Set(
    code.flatMap((text) => text.toLowerCase().match(/[\p{L}\p{N}_-]+/gu) ?? []),
  );
  findNearMisses(
    uses.map((use) => (words.has(use.name) ? { ...use, role: "either" } : use)),
    findings,
    { spell, dropsArguments: survey.dropsArguments },
  );
  for (const { name, span } of doable.has("") || words.has("actplan") ? [] : acts) {
    if (doable.has(name) || CONTROL_ACTS.has(name) || MENTAL_ACTS.has(name) || ARGUMENTS.has(name))
      continue;
    const guess = nearest(name, [...doable, ...CONTROL_ACTS.keys(), ...MENTAL_ACTS.keys()]);
    findings.warn(
      "no-way-to-act",
      narrowed(span, name, "i"),
      `there is no way to do ${spell(name)}`,
      guess
        ? `Did you mean ${spell(guess)}?`
        : "Give it an ActPlan, or attach a primitive action with attach-primaction.",
    );
  }
}

class Survey {
  readonly vocabulary = new Vocabulary();
  readonly uses: Use[] = [];
  readonly acts: { name: string; span: Span }[] = [];
  /** The empty name stands for every act. */
  readonly doable = new Set<string>();
  readonly code: string[] = [];
  readonly readings: Reading[] = [];
  /** Those of every command but the readings. */
  readonly terms: Term[] = [];
  /** Rules, requests and questions. */
  readonly suspects: Entry[] = [];
  readonly individuals = new Set<string>();
  readonly quantified = new Set<string>();
  dropsArguments = true;
  private readonly visited = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly findings: Findings,
  ) {}

  read(source: Source): void {
    if (!addIfNew(this.visited, source.name)) return;
    const lexicon = { name: this.vocabulary.name.bind(this.vocabulary), mention: () => undefined };
    const facts = isLarge(source) ? refuseErrors(readLarge(source)).facts : undefined;
    const entries = facts
      ? new ScriptReader(source).entries([], (end) => facts.endOfRun(end))
      : refuseErrors(readScript(source)).items;
    for (const entry of entries) {
      mentionAll(entry, lexicon);
      this.take(entry);
    }
    const counts = new Map<Functor, number>();
    facts?.terms.forEach((fact, at) => {
      const count = counts.get(fact.functor) ?? 0;
      if (count < ENOUGH_FACTS || ARGUMENTS.has(fact.functor.name) || !this.takeIndividuals(fact)) {
        counts.set(fact.functor, count + 1);
        facts.mentionAll(at, lexicon);
        this.take({ verb: ".", terms: [fact], span: facts.spanOf(at) });
      }
    });
  }

  /** Returns whether the fact has no arguments but names, numbers and strings. */
  private takeIndividuals({ args }: Structure): boolean {
    for (let at = 0; at < args.length; at++) {
      const each = args[at];
      if (!isStructure(each)) continue;
      if (each.args.length > 0) return false;
      this.individuals.add(each.functor.name);
    }
    return true;
  }

  private take(entry: Entry): void {
    const { verb, terms, span } = entry;
    if (verb === "reads")
      return void this.readings.push(
        readingOf(terms[0]!, /"([^"]*)"[^"]*$/.exec(spanText(span))![1]!, span),
      );
    this.terms.push(...terms);
    const isAssertion = /^([.!]|activate!)$/.test(verb);
    if (verb.startsWith("set-mode-")) this.dropsArguments = verb !== "set-mode-3";
    if (verb === "^") this.lisp(spanText(span));
    if (verb === "load" || verb === "demo")
      this.load(fileNamedIn(spanText(span).slice(verb.length))!, span);
    for (const term of terms) {
      this.visit(
        term,
        verb === "perform" ? "act" : isAssertion ? "given" : isQuestion(verb) ? "needed" : "either",
        span,
      );
      const names = partsOf(term).filter(
        (each) => isStructure(each) && each.args.length === 0,
      ) as Structure[];
      const isRule = isAssertion && partsOf(term).some(isConnective);
      for (const each of names)
        if (isBound(each)) this.quantified.add(each.functor.name.toLowerCase());
        else if (isAssertion && !isRule) this.individuals.add(each.functor.name);
      if (isRule || verb === "perform" || isQuestion(verb)) this.suspects.push(entry);
    }
  }

  private lisp(text: string): void {
    this.code.push(...(text.match(/"(?:[^"\\]|\\[^])*"/g) ?? []));
    const pairs = /^\^?\s*\(\s*(?:\w+::?)?attach-primaction\b([^]*)/i.exec(
      text.replace(/;.*/g, ""),
    )?.[1];
    for (const [at, name] of (pairs?.toLowerCase().match(/[^\s()|]+/g) ?? []).entries())
      if (at % 2 === 0) this.doable.add(name);
    if (/\(\s*load\b/i.test(text)) this.doable.add("");
  }

  private load(path: string, span: Span): void {
    const source = this.files.read(path, span.source);
    if (!source)
      return this.findings.adopt({
        severity: "error",
        message: `there is no file ${path}`,
        span,
        fix: "It is looked for beside this file, and in the working directory.",
      });
    if (moduleStem(path) === undefined) return void this.findings.attempt(() => this.read(source));
    this.code.push(source.text);
    for (const name of /export\s*\*/.test(source.text)
      ? [""]
      : (source.text.toLowerCase().match(/[\w-]+/g) ?? []))
      this.doable.add(name);
  }

  private visit(term: Term, role: "act" | "done" | Use["role"] | "term", span: Span): void {
    if (!isStructure(term) || isBound(term)) return void (role === "done" && this.doable.add(""));
    const { functor, args } = term;
    if (!isAtomic(term)) {
      const inner = (at: number): typeof role => {
        if (functor === ENTAILS)
          return at === 1 && role === "given" ? "needed" : role === "given" ? role : "either";
        if (functor === ALL || functor === EXISTS) return at === 0 ? "term" : role;
        // The other connectives infer each operand from the rest.
        const isTransparent =
          !isConnective(term) ||
          functor.name === "members" ||
          (functor !== NEXISTS && args[0] === (args[2] as Structure).args.length);
        return isTransparent || role === "term" ? role : "either";
      };
      return args.forEach((each, at) =>
        this.visit(
          each,
          functor.name === "nonderivable" || functor.name === "apply" ? "either" : inner(at),
          span,
        ),
      );
    }
    const { name, arity } = functor;
    const kinds = role === "term" ? undefined : ARGUMENTS.get(name);
    if (role === "act") this.acts.push({ name, span });
    else if (role === "done") this.doable.add(name);
    else if (!kinds && (arity > 0 || role !== "term"))
      this.uses.push({ name, arity, span, role: role === "term" ? "either" : role });
    // A question about acts does none of them.
    args.forEach((each, at) =>
      this.visit(
        each,
        kinds && (role === "act" || role === "given") ? (kinds[at] ?? kinds.at(-1)!) : "term",
        span,
      ),
    );
  }
}

function findFreeVariables(
  { terms: [term], verb, span }: Entry,
  { individuals, quantified }: Survey,
  findings: Findings,
): void {
  const parts = partsOf(term!);
  const bound = parts.flatMap((each) =>
    isStructure(each) && isBound(each) ? each.functor.name.toLowerCase() : [],
  );
  const hasIdleVariable = bound.some((name) => bound.indexOf(name) === bound.lastIndexOf(name));
  const args = parts.filter(isAtomic).flatMap((each) => each.args);
  for (const each of new Set(args)) {
    if (
      isVariable(each) &&
      (verb === "perform" ||
        parts.some((other) => isBound(other) && `?${other.functor.name}` === each.name))
    ) {
      const fix =
        verb === "perform"
          ? "Name the object, or describe it with withsome."
          : `Write ${each.name.slice(1)}, as the quantifier does.`;
      findings.warn(
        "free-variable",
        narrowed(span, each.name, "i"),
        `${each.name} is free here`,
        fix,
      );
    }
    if (!isStructure(each) || each !== atom(each.functor.name) || verb === "perform") continue;
    const { name } = each.functor;
    const meant = bound.find(
      (other) =>
        isSlip(name, other) ||
        (name.length === 3 && [...name].sort().join() === [...other].sort().join()),
    );
    const looksLikeVariable =
      /^[x-z]\d?$/.test(name) ||
      (/^\p{L}.?$/u.test(name) && (hasIdleVariable || (bound.length > 0 && quantified.has(name))));
    if ((looksLikeVariable || meant) && !individuals.has(name))
      findings.warn(
        "free-variable",
        narrowed(span, name, "i"),
        `no quantifier binds ${name} here, so it names one individual`,
        meant
          ? `Did you mean ${meant}?`
          : bound.length > 0
            ? `Add ${name} to all(...).`
            : isQuestion(verb)
              ? `To ask which, write ?${name}.`
              : `Write all(${name})(...) around the formula.`,
      );
  }
}

function isQuestion(verb: string): boolean {
  return /^(\?|ask)/.test(verb);
}
