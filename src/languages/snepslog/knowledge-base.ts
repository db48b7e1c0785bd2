import type { Agent } from "../../agent/agent.js";
import { type Belief, SELF } from "../../beliefs/belief.js";
import { Origins } from "../../beliefs/origins.js";
import type { BeliefWatcher } from "../../beliefs/store.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { annotation, sourced } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { INTERNAL, isInternal } from "../../logic/formula.js";
import { forEachMatch } from "../../logic/matching.js";
import { TermSet } from "../../logic/term-map.js";
import { atom, functor, isStructure, Structure, structure, type Term } from "../../logic/term.js";
import { anonymous, slotCount } from "../../logic/variables.js";
import { BY_REVISION } from "../../reasoning/revision.js";
import { onDemand, Pattern, premise } from "../../reasoning/transformer.js";
import type { Value } from "../lisp/values.js";
import type { Lexicon } from "./parser.js";
import { type CaseFrame, PathCompiler } from "./paths.js";
import { Printer } from "./printer.js";
import { Vocabulary } from "./vocabulary.js";

export type Mode = 1 | 2 | 3;
export type Labelling = "normal" | "expert" | "unlabeled";

const DEFAULT_CONTEXT = "default-defaultct";

const BUILT_IN = sourced(atom("logic"));
const MOST_ORIGINS_SHOWN = 16;

/** An agent's beliefs as SNePSLOG's users see them: numbered terms, and contexts of hypotheses. */
export class KnowledgeBase implements Lexicon, BeliefWatcher {
  readonly vocabulary = new Vocabulary();
  /** Every proposition that has been believed in any context. */
  readonly everBelieved = new Set<number>();
  /** The hypotheses of each context but the present one, whose are in the store. */
  private readonly shelved = new Map<string, TermSet>();
  private readonly arities = new Map<Structure, number[]>();
  private pathDefinitions: Belief | undefined = undefined;
  private printer: Printer | undefined = undefined;
  context = DEFAULT_CONTEXT;

  constructor(
    readonly agent: Agent,
    public mode: Mode,
  ) {
    this.shelved.set(DEFAULT_CONTEXT, new TermSet());
  }

  get print(): (term: Term) => string {
    return (this.printer ??= new Printer(this.vocabulary)).term;
  }

  get allowsPredicateVariables(): boolean {
    return this.mode !== 2;
  }

  get contextNames(): string[] {
    return [...this.shelved.keys()];
  }

  name(spelling: string, arity?: number): Structure {
    const name = this.vocabulary.name(spelling, arity);
    if (arity && this.mode < 3) this.noteArity(name, arity);
    return name;
  }

  mention(term: Structure): void {
    this.vocabulary.mention(term);
  }

  wff(number: number): Term | undefined {
    return this.vocabulary.wff(number);
  }

  added({ literal }: Belief): void {
    if (!isInternal(literal)) this.everBelieved.add(this.vocabulary.numberOf(literal));
  }

  removed(): void {}

  /**
   * Between commands: lets go of old terms and names that were only asked about, so that questions about
   * ever new values take no more memory. `names` are in use elsewhere.
   */
  tidy(names: Iterable<string>): void {
    const { vocabulary, agent } = this;
    if (!vocabulary.isCrowded) return;
    vocabulary.forgetUnused([
      ...[...names].map((each) => atom(each)),
      ...[...this.everBelieved].map((number) => vocabulary.wff(number)!),
      ...[...this.shelved.values()].flatMap((shelf) => shelf.keys()),
      ...agent.beliefs.literals(),
      ...agent.executive
        .intentions()
        .flatMap((each) =>
          each.frames().flatMap(({ event, step }) => [event.literal, step?.form ?? 0]),
        ),
    ]);
    for (const name of this.arities.keys())
      if (vocabulary.spelling(name.functor.name) === undefined) this.arities.delete(name);
  }

  /** What is believed now. */
  beliefs(): Structure[] {
    return this.agent.beliefs.literals().filter((each) => !isInternal(each));
  }

  /** The closed terms that match a pattern. */
  termsLike(pattern: Term): Structure[] {
    if (isStructure(pattern) && pattern.ground) return [pattern];
    const bindings = new Bindings(slotCount(pattern));
    return this.vocabulary.all().filter((term) => {
      let isMatch = false;
      forEachMatch(pattern, term, bindings, () => (isMatch = true));
      return isMatch;
    });
  }

  hypotheses(context = this.context): Structure[] {
    if (context !== this.context) return this.shelf(context).keys() as Structure[];
    const own = this.agent.beliefs
      .all()
      .filter((each) => each.depth === 0 && annotation(each.annotated, "source") === SELF);
    return own.map(({ literal }) => literal);
  }

  setContext(context: string, hypotheses: readonly Structure[]): void {
    if (context !== this.context) return void this.shelved.set(context, new TermSet(hypotheses));
    const wanted = new TermSet(hypotheses);
    this.change(
      context,
      this.hypotheses().filter((each) => !wanted.has(each)),
      "remove",
    );
    this.change(context, hypotheses, "add");
  }

  change(context: string, hypotheses: readonly Structure[], how: "add" | "remove"): void {
    const { beliefs, reasoner } = this.agent;
    const shelf = this.shelf(context);
    for (const each of hypotheses) {
      if (context !== this.context) shelf[how === "add" ? "add" : "delete"](each);
      else if (how === "add") reasoner.assume(each);
      else beliefs.retract(each);
    }
  }

  enter(context: string): void {
    const hypotheses = this.hypotheses(context);
    this.shelved.set(this.context, new TermSet(this.hypotheses()));
    this.context = context;
    this.setContext(context, hypotheses);
  }

  /** Replaces the rules for paths, and with them all that they gave. */
  definePaths(frames: readonly CaseFrame[], paths: ReadonlyMap<string, Value>): void {
    const { beliefs, reasoner } = this.agent;
    if (paths.size === 0 && !this.pathDefinitions) return;
    const source = this.builtIn("paths", beliefs.version);
    const transformers = new PathCompiler(frames, {
      source,
      beliefs,
      vocabulary: this.vocabulary,
    }).compile(paths);
    if (this.pathDefinitions) beliefs.retract(this.pathDefinitions.literal);
    reasoner.transformers.add((this.pathDefinitions = source), transformers);
  }

  /** Terms as answers are shown, newest first. */
  lines(terms: readonly Structure[], labelling: Labelling): string[] {
    const origins = labelling === "expert" ? new Origins(MOST_ORIGINS_SHOWN) : undefined;
    const numbered = new Map(terms.map((each) => [this.vocabulary.numberOf(each), each]));
    return [...numbered]
      .sort(([a], [b]) => b - a)
      .map(([number, term]) => {
        if (labelling === "unlabeled") return this.print(term);
        const belief = this.agent.beliefs.find(term);
        const line = `wff${number}${belief ? "!" : ""}:  ${this.print(term)}`;
        return belief && origins ? `${line}  ${this.supports(belief, origins)}` : line;
      });
  }

  private supports(belief: Belief, origins: Origins): string {
    const sets = origins.of(belief);
    const revised = belief.supports.flatMap((each) =>
      each.kind === "derived" && each.rule === BY_REVISION ? origins.by(each) : [],
    );
    const shown = sets.map((set) => {
      const isRevised = revised.some(
        (other) => other.size === set.size && [...other].every((each) => set.has(each)),
      );
      const numbers = [...set]
        .filter(({ literal }) => !isInternal(literal))
        .map(({ literal }) => this.vocabulary.numberOf(literal));
      return `<${set.has(belief) ? "hyp" : isRevised ? "ext" : "der"},{${numbers
        .sort((a, b) => a - b)
        .map((each) => `wff${each}`)
        .join()}}>`;
    });
    return `{${shown.join()}${sets.length >= MOST_ORIGINS_SHOWN ? ",..." : ""}}`;
  }

  private shelf(context: string): TermSet {
    const shelf = this.shelved.get(context);
    if (!shelf)
      throw new ProgramError(`there is no context ${context}`, {
        fix: `Make it with set-context ${context}.`,
      });
    return shelf;
  }

  /** A hypothesis that stands behind rules of the logic's own, and that users never see. */
  private builtIn(name: string, ...args: Term[]): Belief {
    const literal = new Structure(functor(name, args.length, INTERNAL), args);
    this.agent.beliefs.add(literal, BUILT_IN);
    return this.agent.beliefs.find(literal)!;
  }

  /** A proposition entails itself without its last arguments. */
  private noteArity(name: Structure, arity: number): void {
    const known = this.arities.get(name) ?? [];
    if (known.includes(arity)) return;
    this.arities.set(name, [...known, arity]);
    for (const other of known) {
      const args = Array.from({ length: Math.max(arity, other) }, (_, slot) => anonymous(slot));
      const [long, short] = [args, args.slice(0, Math.min(arity, other))].map((each) =>
        structure(name.functor.name, ...each),
      ) as [Structure, Structure];
      const source = this.builtIn("shortening", name, arity, other);
      this.agent.reasoner.transformers.add(source, [
        { ...onDemand(short, [premise(long)], args.length, source), triggers: [new Pattern(long)] },
      ]);
    }
  }
}
