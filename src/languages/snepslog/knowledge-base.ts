import type { Agent } from "../../agent/agent.js";
import { type Belief, SELF } from "../../beliefs/belief.js";
import { Origins } from "../../beliefs/origins.js";
import type { BeliefWatcher } from "../../beliefs/store.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import { annotation, sourced } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { INTERNAL, isInternal } from "../../logic/formula.js";
import { forEachMatch } from "../../logic/matching.js";
import { TermSet } from "../../logic/term-map.js";
import { atom, functor, isStructure, Structure, structure, type Term } from "../../logic/term.js";
import { anonymous, slotCount } from "../../logic/variables.js";
import { premise, type Rule, rule } from "../../reasoning/engine/rule.js";
import type { Specialist } from "../../reasoning/reasoner.js";
import type { Value } from "../lisp/values.js";
import { AttachedFunction, type Caller } from "./attached-function.js";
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
export class KnowledgeBase implements Lexicon, BeliefWatcher, Specialist {
  readonly vocabulary = new Vocabulary();
  /** Every proposition that has been believed in any context. */
  readonly everBelieved = new Set<number>();
  /** The hypotheses of each context but the present one, whose are in the store. */
  private readonly shelved = new Map<string, TermSet>();
  private readonly arities = new Map<Structure, number[]>();
  private paths: PathCompiler | undefined = undefined;
  private readonly attached = new Map<Structure, AttachedFunction>();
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

  added({ literal, isDerived }: Belief): void {
    const { vocabulary, everBelieved } = this;
    if (isInternal(literal)) return;
    // A conclusion may have been given its number already, when it was printed.
    if (addIfNew(everBelieved, vocabulary.numberOf(literal)) && isDerived) vocabulary.allow(1);
  }

  removed(): void {}

  /**
   * Between commands: lets go of old terms and names that were only asked about, so that questions about
   * ever new values take no more memory. `names` are in use elsewhere.
   */
  tidy(names: Iterable<string>): void {
    const { vocabulary, agent } = this;
    agent.expectQuestion();
    if (!vocabulary.isCrowded) return;
    vocabulary.forgetUnused([
      ...[...names].map((each) => atom(each)),
      ...[...this.everBelieved].map((number) => vocabulary.wff(number)!),
      ...[...this.shelved.values()].flatMap((shelf) => shelf.keys()),
      ...agent.beliefs.allStored().map(({ literal }) => literal),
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
      .allStored()
      .filter((each) => !each.isDerived && annotation(each.annotated, "source") === SELF);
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
    if (paths.size === 0 && !this.paths) return;
    const source = this.builtIn("paths", beliefs.version);
    const compiler = new PathCompiler(frames, {
      source,
      engine: reasoner.engine,
      vocabulary: this.vocabulary,
    });
    const rules = compiler.compile(paths);
    if (this.paths) this.dropRules(this.paths.source);
    else reasoner.specialists.push(this);
    this.paths = compiler;
    reasoner.addRules(rules);
  }

  rulesFor(goal: Structure): Rule[] {
    return this.paths!.rulesForSets(goal);
  }

  /** Has a Lisp function decide a predicate, in place of any that did. */
  attachFunction(predicate: Structure, arity: number, name: Structure, caller: Caller): void {
    const { beliefs, reasoner } = this.agent;
    const earlier = this.attached.get(predicate);
    if (earlier) this.dropRules(earlier.source);
    const proposition = structure(
      predicate.functor.name,
      ...Array.from({ length: arity }, (_, slot) => anonymous(slot)),
    );
    const attached = new AttachedFunction(
      caller,
      name,
      proposition,
      this.builtIn("attachment", beliefs.version),
    );
    this.attached.set(predicate, attached);
    attached.attach(reasoner);
  }

  private dropRules(source: Structure): void {
    this.agent.beliefs.retract(source);
    this.agent.reasoner.removeRules(source);
  }

  /** Terms as answers are shown, newest first. */
  lines(terms: readonly Structure[], labelling: Labelling): string[] {
    const origins =
      labelling === "expert"
        ? new Origins(this.agent.beliefs.supports(), MOST_ORIGINS_SHOWN)
        : undefined;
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
    const revised = origins.supports
      .justifications(belief)
      .flatMap((each) => (each.rule.isByRevision ? origins.by(each) : []));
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
  private builtIn(name: string, ...args: Term[]): Structure {
    const literal = new Structure(functor(name, args.length, INTERNAL), args);
    this.agent.beliefs.add(literal, BUILT_IN);
    return literal;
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
      this.agent.reasoner.addRules([
        rule({ head: short, conditions: [premise(long)], use: "both ways", source }),
      ]);
    }
  }
}
