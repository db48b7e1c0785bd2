/*
 * Large files are mostly ground facts, or ground steps such as `+at(1); !go(2);`, whose syntax trees cost many times
 * more than they do. This reads runs of them straight into what the full parser would give. It reports no mistakes:
 * whatever is not plain, it leaves to that parser.
 */
import { locating } from "../../../kernel/diagnostic.js";
import { mindMemory } from "../../../kernel/memory.js";
import type { Source, Span } from "../../../kernel/source.js";
import { annotationsOf, withAnnotations } from "../../../logic/annotations.js";
import { listOf } from "../../../logic/list.js";
import { NEGATION } from "../../../logic/literal.js";
import { isBareName, quotedName } from "../../../logic/names.js";
import { atom, functor, isStructure, Structure, type Term, text } from "../../../logic/term.js";
import {
  CLOSE,
  COMMA,
  FactScanner,
  NEWLINE,
  OPEN,
  QUOTE,
  STOP,
  TILDE,
} from "../../../program/fact-scanner.js";
import type { Call, Item } from "../../../program/program.js";
import { spans } from "../forms.js";
import { unquoteName, unquoteString } from "./quoting.js";

/** Fewer in a row are not worth keeping from the full parser. */
const SHORTEST_RUN = 8;
const DEEPEST = 100;
const FACTS_BETWEEN_LOOKS = 1024;

/** A full stop that may end a clause, a semicolon, or something that would hide one. */
const LANDMARK =
  /;|\.(?=\s|\/[/*])|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`\n]*`/g;
const SPACE = /(?:[ \t\n\f\u00a0]+|\/\/[^\n]*|\/\*[^]*?\*\/)*/y;
const WORD = /[a-z\u00c0-\u1fff\u3040-\ud7ff][\w\u00c0-\u1fff\u3040-\ud7ff]*|(?:'[^'\n]*')+/y;
const TEXT = /(?:`[^`\n]*`)+/y;
const NUMBER = /-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?/y;
const STRING = /"(?:[^"\\\n]|\\[^\n])*"/y;
const PREFIX = /!!|-\+|[-+!?]|/y;
const AFTER_CLAUSE = /[ \t\n\f\u00a0]|\/[/*]|$/y;

const [SLASH, SEMICOLON, OPEN_LIST, CLOSE_LIST, BACKQUOTE] = [47, 59, 91, 93, 96];

export interface FactRun {
  /** Just after the full stop before the first fact, and just after that of the last. */
  readonly start: number;
  readonly end: number;
  /** In the default namespace. */
  readonly facts: readonly Item[];
}

interface PlainStep {
  /** Empty for an action. */
  readonly prefix: string;
  /** In the default namespace. */
  readonly literal: Structure;
  readonly span: Span;
  readonly calls: readonly Call[];
}

export interface StepRun {
  /** Just after the semicolon before the first step, and just after that of the last. */
  readonly start: number;
  readonly end: number;
  readonly steps: readonly PlainStep[];
}

/** Each is what it seems only if the full parser finds that the mark before it ends a clause or a step. */
export function plainRuns(source: Source): (FactRun | StepRun)[] {
  const reader = new FactReader(source);
  const runs: (FactRun | StepRun)[] = [];
  const landmark = new RegExp(LANDMARK);
  for (let found; (found = landmark.exec(source.text));) {
    if (found[0] !== "." && found[0] !== ";") continue;
    const start = landmark.lastIndex;
    const run = found[0] === "." ? reader.factsFrom(start) : reader.stepsFrom(start);
    landmark.lastIndex = run.end;
    if (("facts" in run ? run.facts : run.steps).length >= SHORTEST_RUN) runs.push(run);
  }
  return runs;
}

/** Each method reads what is at `at` and moves past it, or else returns undefined. */
class FactReader extends FactScanner<Term> {
  /** Atoms by how they are written, each as the call that it may be. */
  private readonly names = new Map<string, Call>();
  /** The terms of the lists that are being read, and the calls of the fact. Copies of these have no spare room. */
  private readonly terms: Term[] = [];
  private termCount = 0;
  private readonly calls: Call[] = [];
  private callCount = 0;
  /** Where the latest literal ends, before any space. */
  private literalEnd = 0;
  /** That of the latest flat fact. */
  private predicate = NEGATION;

  constructor(private readonly source: Source) {
    super(source.text, SPACE, SLASH);
  }

  factsFrom(start: number): FactRun {
    const facts: Item[] = [];
    this.at = start;
    for (let fact; (fact = this.flat() ?? this.fact());)
      if (facts.push(fact) % FACTS_BETWEEN_LOOKS === 0)
        locating(fact.span, () => mindMemory(FACTS_BETWEEN_LOOKS));
    return { start, end: facts.at(-1)?.span.end ?? start, facts };
  }

  stepsFrom(start: number): StepRun {
    const steps: PlainStep[] = [];
    let end = (this.at = start);
    for (let step; (step = this.step()); end = this.at) steps.push(step);
    return { start, end, steps };
  }

  protected wordSpelt(spelling: string): Term | undefined {
    if (/^-?\d+(\.\d+)?$/.test(spelling)) return Number(spelling);
    return spelling.includes(".") ? undefined : atomSpelt(spelling);
  }

  private flat(): Item | undefined {
    this.peek();
    const { at: start, flatWords } = this;
    const arity = this.flatFact();
    const name = flatWords[0];
    if (arity === 0 || !isStructure(name)) return void (this.at = start);
    if (this.predicate.arity !== arity || this.predicate.name !== name.functor.name)
      this.predicate = functor(name.functor.name, arity);
    const form = new Structure(this.predicate, flatWords.slice(1, arity + 1), undefined, true);
    return {
      kind: "fact",
      form,
      span: { source: this.source, start, end: this.at },
      calls: undefined,
    };
  }

  private fact(): Item | undefined {
    this.termCount = this.callCount = 0;
    const start = this.at;
    const form = this.literal(0);
    if (form === undefined || this.peek() !== STOP) return undefined;
    const end = ++this.at;
    if (this.text.charCodeAt(end) !== NEWLINE && this.take(AFTER_CLAUSE) === undefined)
      return undefined;
    this.at = end;
    const calls = this.calls.slice(0, this.callCount);
    return { kind: "fact", form, span: { source: this.source, start, end }, calls };
  }

  private step(): PlainStep | undefined {
    this.peek();
    this.termCount = this.callCount = 0;
    const start = this.at;
    const prefix = this.take(PREFIX)!;
    this.peek();
    const literal = this.literal(0, true);
    if (literal === undefined || this.peek() !== SEMICOLON) return undefined;
    this.at++;
    const span = { source: this.source, start, end: this.literalEnd };
    return { prefix, literal, span, calls: this.calls.slice(0, this.callCount) };
  }

  private term(depth: number): Term | undefined {
    const code = this.peek();
    if (code > BACKQUOTE) return this.literal(depth);
    if (code === OPEN_LIST) {
      const items = this.list(CLOSE_LIST, depth);
      return items && listOf(items);
    }
    const written = this.take(code === QUOTE ? STRING : code === BACKQUOTE ? TEXT : NUMBER);
    if (written === undefined) return this.literal(depth);
    if (code === BACKQUOTE) return text(unquoteName(written.normalize()));
    return code === QUOTE ? unquoteString(written) : Number(written);
  }

  /** At depth 0 it is the fact or the step itself. */
  private literal(depth: number, hasSpan = depth > 0): Structure | undefined {
    const start = this.at;
    const isNegative = this.text.charCodeAt(start) === TILDE;
    if (isNegative) {
      this.at++;
      this.peek();
    }
    const name = this.name();
    if (name === undefined) return undefined;
    let [term, end, code] = [name.term, this.at, this.peek()];
    if (code === OPEN) {
      const args = this.list(CLOSE, depth);
      if (args === undefined || args.length === 0) return undefined;
      const named = term.functor;
      term = new Structure(
        named.namesakes![args.length] ?? functor(named.name, args.length),
        args,
        undefined,
        true,
      );
      end = this.at;
      code = this.peek();
    } else if (depth === 0 && /^(true|false)$/.test(term.functor.name)) {
      // They stay in the default namespace, wherever they are written.
      return undefined;
    }
    const annotations = code === OPEN_LIST ? this.list(CLOSE_LIST, depth) : undefined;
    if (code === OPEN_LIST && annotations === undefined) return undefined;
    this.literalEnd = annotations ? this.at : end;
    if (hasSpan && term !== name.term)
      spans.set(term, { source: this.source, start, end: this.literalEnd });
    if (isNegative) term = new Structure(NEGATION, [term]);
    if (annotations) term = withAnnotations(term, annotationsOf(annotations));
    if (depth > 0) this.calls[this.callCount++] = term === name.term ? name : { term };
    return term;
  }

  /** The terms from an opening bracket to this closing one. */
  private list(closing: number, depth: number): Term[] | undefined {
    const from = this.termCount;
    this.at++;
    let code = this.peek();
    while (code !== closing) {
      const term = depth < DEEPEST ? this.term(depth + 1) : undefined;
      if (term === undefined) return undefined;
      this.terms[this.termCount++] = term;
      code = this.peek();
      if (code === COMMA) this.at++;
      else if (code !== closing) return undefined;
    }
    this.at++;
    const terms = this.terms.slice(from, this.termCount);
    this.termCount = from;
    return terms;
  }

  private name(): Call | undefined {
    const written = this.take(WORD);
    if (written === undefined) return undefined;
    let name = this.names.get(written);
    if (name !== undefined) return name;
    const term = atomSpelt(written);
    if (term) this.names.set(written, (name = { term }));
    return name;
  }
}

/** Undefined for a keyword or a variable, and for a quoted name that the full parser may give a meaning. */
function atomSpelt(written: string): Structure | undefined {
  if (!written.startsWith("'")) return isBareName(written) ? atom(written) : undefined;
  const name = quotedName(unquoteName(written.normalize()));
  return name.startsWith("math.") ? undefined : atom(name);
}
