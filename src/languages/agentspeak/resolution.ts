/* Gives the names in a parsed term the meanings that they have in one society. */
import { type Details, nearest, plural } from "../../kernel/diagnostic.js";
import { ANNOTATED, annotationsOf, QUALIFIED } from "../../logic/annotations.js";
import { NEGATION } from "../../logic/literal.js";
import { type Functor, functor, isStructure, Structure, type Term } from "../../logic/term.js";
import type { Call } from "../../program/program.js";
import { PLAN, prefixOf, RULE, SEQUENCE, spans } from "./forms.js";

export interface Names {
  readonly functions: {
    /** The function of this name and arity, if there is one. */
    functorFor(name: string, arity: number): Functor | undefined;
    /** How each built-in function is called, by its name. */
    readonly usages: ReadonlyMap<string, string>;
  };
  warn(message: string, details: Details): void;
}

const NO_NAMESPACES: ReadonlyMap<string, string> = new Map();

/**
 * The term with each of the calls that names a function made computable, and each provisional name of a
 * local namespace replaced. It is the same term if there is nothing to replace.
 */
export function resolved<Kind extends Term>(
  term: Kind,
  calls: readonly Call[],
  names: Names,
  namespaces = NO_NAMESPACES,
): Kind {
  let functions: Map<Structure, Functor> | undefined;
  for (let at = 0; at < calls.length; at++) {
    const call = calls[at]!;
    const { name, arity } = call.term.functor;
    const found = names.functions.functorFor(name, arity);
    if (found) (functions ??= new Map()).set(call.term, found);
    else if (call.expectedAt) warnOfUnknownFunction(call, names);
  }
  if (functions === undefined && namespaces.size === 0) return term;
  const isCall = calls.at(-1)?.term === term;
  return new Substitution(functions ?? new Map(), namespaces).apply(term, !isCall) as Kind;
}

/** A misspelt function is an ordinary structure, so nothing later would notice it. */
function warnOfUnknownFunction({ term, expectedAt }: Call, names: Names): void {
  const { name, arity } = term.functor;
  const { usages } = names.functions;
  const guess = usages.has(name) ? name : nearest(name, usages.keys());
  names.warn(`there is no function ${name} of ${plural(arity, "argument")}, so this has no value`, {
    span: expectedAt,
    fix: guess
      ? `Did you mean ${usages.get(guess)}?`
      : "docs/reference/internal-actions.md lists them.",
  });
}

class Substitution {
  constructor(
    private readonly functions: ReadonlyMap<Structure, Functor>,
    private readonly namespaces: ReadonlyMap<string, string>,
  ) {}

  /** An atom is one object wherever it is written, so `isHead` tells a step or a trigger from a call of that name. */
  apply(whole: Term, isWholeHead: boolean): Term {
    // Structures that wait for their last argument: a long list or body stays off the call stack.
    const spine: { original: Structure; args: Term[]; isHead: boolean }[] = [];
    let [term, isHead] = [whole, isWholeHead];
    for (; isStructure(term); term = term.args.at(-1) ?? 0) {
      const [original, wasHead] = [term, isHead];
      const args = original.args
        .slice(0, -1)
        .map((each, at) => this.apply(each, holdsHead(original, at, wasHead)));
      spine.push({ original, args, isHead });
      isHead = holdsHead(original, args.length, wasHead);
    }
    for (let link = spine.pop(); link; link = spine.pop()) {
      if (link.original.args.length > 0) link.args.push(term);
      term = this.rebuilt(link.original, link.args, link.isHead);
    }
    return term;
  }

  private rebuilt(original: Structure, args: readonly Term[], isHead: boolean): Structure {
    const computed = isHead ? undefined : this.functions.get(original);
    if (computed) return new Structure(computed, args);
    const head = this.renamed(original.functor);
    const { items = [], tail } = original.annotations ?? {};
    const annotations = items.map((each) => this.apply(each, false));
    const isSame =
      head === original.functor &&
      args.every((each, at) => each === original.args[at]) &&
      annotations.every((each, at) => each === items[at]);
    if (isSame) return original;
    if (head.atom && !original.annotations) return head.atom;
    const term = new Structure(head, args, annotationsOf(annotations, tail));
    if (spans.has(original)) spans.set(term, spans.get(original)!);
    return term;
  }

  private renamed(given: Functor): Functor {
    const { name, arity, namespace } = given;
    const { namespaces } = this;
    if (!namespaces.has(name) && !namespaces.has(namespace)) return given;
    return functor(namespaces.get(name) ?? name, arity, namespaces.get(namespace) ?? namespace);
  }
}

/** Whether an argument is a step, a trigger's literal, a label or the head of a rule. */
function holdsHead(parent: Structure, at: number, isHead: boolean): boolean {
  const { functor: outer } = parent;
  if (outer === NEGATION || outer === QUALIFIED || outer === ANNOTATED) return isHead;
  if (outer === SEQUENCE || outer === RULE || outer === PLAN) return at === 0;
  return prefixOf(parent) !== undefined;
}
