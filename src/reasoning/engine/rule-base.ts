/* The rules, filed by what they read and conclude, and what follows from them among the rows that are there. */
import type { Structure, Term } from "../../logic/term.js";
import { Dispatch } from "./dispatch.js";
import { JoinBuilder } from "./join-builder.js";
import { ordered } from "./join-order.js";
import { type Join, MOST_WAYS } from "./join.js";
import { argumentsOf, type Fact, type Predicate } from "./predicate.js";
import { type Condition, isOpen, type Premise, type Rule } from "./rule.js";
import { DEAD, DORMANT } from "./table.js";
import type { Tables } from "./tables.js";
import { Template } from "./term-steps.js";

/** A place in a rule where it mentions a literal. */
export interface Mention {
  readonly rule: Rule;
  readonly term: Term;
  /** Which condition it is; -1 for the head, or for what the rule serves. */
  readonly position: number;
  /** All the mentions in the rule. */
  readonly fellows: readonly Mention[];
  /** The join that starts from a row for it. It is made when it is first needed. */
  join: Join | undefined;
}

export interface Derivation {
  readonly rule: Rule;
  readonly premises: readonly Fact[];
}

/** Mentions, by predicate. */
export class Mentions {
  /** Those that leave the predicate open. */
  readonly open: Mention[] = [];
  private readonly byPredicate = new Map<Predicate, Dispatch<Mention>>();

  add(mention: Mention, tables: Tables): void {
    if (isOpen(mention.term)) return void this.open.push(mention);
    const literal = mention.term as Structure;
    const predicate = tables.for(literal);
    let dispatch = this.byPredicate.get(predicate);
    if (!dispatch) this.byPredicate.set(predicate, (dispatch = new Dispatch()));
    dispatch.add(argumentsOf(literal), mention);
  }

  has(predicate: Predicate): boolean {
    return this.byPredicate.has(predicate);
  }

  of(predicate: Predicate): readonly Mention[] {
    return this.withOpen(predicate, this.byPredicate.get(predicate)?.all);
  }

  ofFact([predicate, row]: Fact): readonly Mention[] {
    return this.withOpen(predicate, this.byPredicate.get(predicate)?.forRow(predicate, row));
  }

  private withOpen({ isHidden }: Predicate, own: readonly Mention[] = []): readonly Mention[] {
    return this.open.length === 0 || isHidden ? own : [...this.open, ...own];
  }
}

export class RuleBase {
  readonly rules: Rule[] = [];
  readonly readers = new Mentions();
  readonly concluders = new Mentions();
  /** The rules that goals start. */
  readonly servers = new Mentions();

  /** With `findsHeads`, the consequences of a row are rows. Without it they are literals, which need have none. */
  constructor(
    readonly tables: Tables,
    private readonly findsHeads = true,
  ) {}

  /** Returns the rule's new places among the servers and the readers. */
  add(rule: Rule): { servers: Mention[]; readers: Mention[] } {
    const { tables } = this;
    const fellows: Mention[] = [];
    const mention = (term: Term, position = -1): Mention =>
      fellows[fellows.push({ rule, term, position, fellows, join: undefined }) - 1]!;
    const isServing = rule.use !== "always" && rule.use !== "reaction" && rule.use !== "record";
    const servers = isServing ? (rule.serves ?? [rule.head]).map((each) => mention(each)) : [];
    const readers = rule.conditions.flatMap((each, at) =>
      each.kind === "computation" ? [] : mention(each.term, at),
    );
    this.rules.push(rule);
    if (concludes(rule)) this.concluders.add(mention(rule.head), tables);
    for (const each of servers) this.servers.add(each, tables);
    for (const each of readers) this.readers.add(each, tables);
    if (this.readers.open.length > 0) tables.makeAll();
    return { servers, readers };
  }

  /** Has the joins that read a predicate ordered afresh. */
  replan(predicate: Predicate): void {
    for (const { fellows } of this.readers.of(predicate))
      for (const each of fellows) each.join = undefined;
  }

  /**
   * Calls `visit` for each derivation that has this row among its premises. If heads are found, they may be
   * dormant. It must add no rows, and must not ask for consequences itself.
   */
  forEachConsequence(fact: Fact, visit: (join: Join, rule: Rule) => void): void {
    for (const mention of this.readers.ofFact(fact)) {
      if (!concludes(mention.rule)) continue;
      const join = (mention.join ??= this.fromPremise(mention)).start(...fact);
      while (join.next()) visit(join, mention.rule);
    }
  }

  /** Calls `visit` for each derivation of this row, which need not hold, until it returns true. */
  someDerivation(
    fact: Fact,
    visit: (join: Join, rule: Rule) => boolean,
    isWanted?: (rule: Rule) => boolean,
  ): boolean {
    for (const mention of this.concluders.ofFact(fact)) {
      if (isWanted?.(mention.rule) === false) continue;
      const join = (mention.join ??= this.fromHead(mention.rule)).start(...fact);
      while (join.next()) if (visit(join, mention.rule)) return true;
    }
    return false;
  }

  /** Every derivation of a row. */
  derivationsOf(fact: Fact): Derivation[] {
    const found: Derivation[] = [];
    this.someDerivation(fact, ({ readings }, rule) => {
      const ways = readings.reduce(
        (earlier: Fact[][], each) =>
          each
            .premises()
            .flatMap((own) => earlier.map((way) => [...way, ...own]))
            .slice(0, MOST_WAYS),
        [[]],
      );
      for (const premises of ways) found.push({ rule, premises });
      return false;
    });
    return found;
  }

  private fromPremise({ rule, position }: Mention): Join {
    const builder = new JoinBuilder(this.tables, rule, false);
    const entry = rule.conditions[position]!;
    builder.enter(entry);
    // A test that may have changed its verdict could hide a consequence.
    const isLeft = (each: Condition): boolean =>
      each.kind === "computation"
        ? !each.procedure.isVolatile
        : each !== entry || each.kind === "quorum";
    const rest = rule.conditions.filter(isLeft);
    if (!this.findsHeads) {
      builder.meetAll(rest);
      return builder.finish(false);
    }
    const head: Premise = { kind: "premise", term: rule.head, bindsSets: true };
    for (const each of ordered([...rest, head], builder.bound, this.tables, false))
      if (each === head) builder.findHead(head, DORMANT);
      else builder.meet(each);
    return builder.finish(false);
  }

  private fromHead(rule: Rule): Join {
    const builder = new JoinBuilder(this.tables, rule, false);
    builder.enter({ kind: "premise", term: rule.head, bindsSets: true }, false, DEAD);
    builder.meetAll(rule.conditions);
    return builder.finish(false);
  }
}

/** Whether it concludes beliefs, as a look or a reaction does not. */
export function concludes({ use }: Rule): boolean {
  return use !== "look" && use !== "reaction" && use !== "seek";
}

/** A term of a join's rule, with the values that its variables have in the present solution. */
export function instanceIn(join: Join, term: Term): Term {
  return new Template(join, term, join.bound, []).instance();
}
