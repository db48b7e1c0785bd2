import { Queue } from "../../kernel/queue.js";
import { Bindings } from "../../logic/bindings.js";
import { isApplication, isInternal, predication } from "../../logic/formula.js";
import type { View } from "../../logic/goal.js";
import { NEGATION, predicateOf } from "../../logic/literal.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  type Functor,
  hasFunctor,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import { Dictionary } from "./dictionary.js";
import { Predicate, STORED } from "./predicate.js";
import { isAbsence, isOpen } from "./rule.js";
import type { Table } from "./table.js";

/** Where the facts that rest on nothing come from. */
export interface Source {
  /** What computations read. */
  readonly view: View;
  /** The facts of a pattern's predicate. */
  factsLike(pattern: Structure): Structure[];
  /** A literal of each predicate that has facts. */
  samples(): Structure[];
  /** Is told of each predicate as its table is made. */
  meet(predicate: Predicate): void;
}

/** The table of each predicate that a rule or a goal has mentioned. A table is filled as it is made. */
export class Tables {
  readonly dictionary = new Dictionary();
  /** The tables that have rows which the rules have yet to be given. */
  readonly agenda = new Queue<Table>();
  /** Every predicate, absences included, oldest first. */
  all: Predicate[] = [];
  /** Whether every predicate is to have a table, since some rule leaves one open. */
  hasAll = false;
  /** How many of the rows have beliefs in the store. */
  storedCount = 0;
  /** How many more steps joins may take before those that can pause do so. */
  fuel = 0;
  /** Whether anything listens to the narration of scans. */
  isNarrating = false;
  /** Lent to each step that works on terms. */
  readonly bindings = new Bindings();
  private readonly byFunctor = new Map<Functor, Predicate>();

  constructor(readonly source: Source) {}

  /** The table for a literal, if it has one. */
  find(literal: Structure): Predicate | undefined {
    if (!isAbsence(literal) || !isStructure(literal.args[0]))
      return this.byFunctor.get(predicateOf(literal));
    const { absences } = this.find(literal.args[0]) ?? {};
    return absences?.find(({ pattern }) => pattern.functor === literal.functor);
  }

  /** The literal's predicate must not be open. */
  for(literal: Structure): Predicate {
    return this.find(literal) ?? this.create(literal);
  }

  /** The pattern once for each predicate that it could have. */
  closed(pattern: Term): Structure[] {
    if (!isOpen(pattern)) return [pattern as Structure];
    if (typeof pattern !== "object" || isAbsence(pattern)) return [];
    if (hasFunctor(pattern, NEGATION) && isApplication(pattern.args[0]!))
      return this.closed(pattern.args[0]).map((each) => new Structure(NEGATION, [each]));
    this.makeAll();
    if (!isApplication(pattern))
      return this.all.flatMap(({ pattern: each }) => (isInternal(each) ? [] : each));
    const args = pattern.args.slice(1);
    const names = [...this.byFunctor.keys()]
      .filter(({ arity, namespace }) => arity === args.length && namespace === DEFAULT_NAMESPACE)
      .map(({ name }) => name.replace(/^~/, ""));
    const named = [...new Set(names)].map((name) => predication(atom(name), args));
    return this.byFunctor.has(pattern.functor) ? [...named, pattern] : named;
  }

  makeAll(): void {
    if (this.hasAll) return;
    this.hasAll = true;
    for (const each of this.source.samples()) this.for(each);
  }

  /** Drops dead rows, the tables that have no rows and are not `needed`, and the terms that no row holds. */
  sweep(isNeeded: (predicate: Predicate) => boolean): void {
    const marks = new Uint8Array(this.dictionary.terms.length);
    for (const each of this.all) {
      each.compact();
      for (let at = 0; at < each.count * each.width; at++)
        if (at % each.width < each.arity) marks[each.data[at]! >> 1] = 1;
    }
    this.dictionary.sweep(marks);
    const isKept = (each: Predicate): boolean =>
      each.count > 0 || isNeeded(each) || each.absences.length > 0 || each.present !== undefined;
    for (const each of this.all) each.opposite = undefined;
    for (const [key, each] of this.byFunctor) if (!isKept(each)) this.byFunctor.delete(key);
    this.all = this.all.filter(isKept);
  }

  private create(literal: Structure): Predicate {
    const [absent] = isAbsence(literal) ? literal.args : [];
    const present = isStructure(absent) ? this.for(absent) : undefined;
    const predicate = new Predicate(literal, present, this.dictionary, this.agenda);
    if (present) present.absences.push(predicate);
    else this.byFunctor.set(predicateOf(literal), predicate);
    this.all.push(predicate);
    for (const each of this.source.factsLike(predicate.pattern))
      if (!present || this.find(each) === predicate)
        predicate.append(predicate.keyFor(each), 0, STORED);
    predicate.plannedSize = predicate.size;
    this.storedCount += predicate.size;
    // Only a rule that leaves its predicate open can have been waiting for these rows.
    if (!this.hasAll) predicate.cursor = predicate.count;
    this.source.meet(predicate);
    return predicate;
  }
}
