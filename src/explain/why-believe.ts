/* Why an agent believes something, from its supports; and why not, from the rules that could have given it. */
import { type Belief, type Support, UNEXPLAINED } from "../beliefs/belief.js";
import { type Span, spanText } from "../kernel/source.js";
import { bare } from "../logic/annotations.js";
import { Bindings } from "../logic/bindings.js";
import { boundsOf, denial, isAtomic, isInternal, NONDERIVABLE } from "../logic/formula.js";
import { conditionsOf, match } from "../logic/goal.js";
import { atomOf, isNegative } from "../logic/literal.js";
import { equal, hasFunctor, isStructure, Structure, type Term } from "../logic/term.js";
import { anonymous, renumbered, slotCount } from "../logic/variables.js";
import { isRule } from "../reasoning/elimination.js";
import { attitudeOf, judge } from "../reasoning/introspection.js";
import { matches, Query } from "../reasoning/query.js";
import { instances } from "../reasoning/solve.js";
import { asFarAsRecalled, type Explanation, moment, reason, type Witness } from "./explanation.js";
import type { Recorded } from "./history.js";
import { sendingOf, telling } from "./messages.js";
import { type Attempt, attemptsAt, sameness } from "./routes.js";
import { failedSearchFor, lackOfPlan } from "./why-no-plan.js";
import { listed } from "./wording/utterance.js";

/** How many beliefs one explanation goes into, and how many rules deep it seeks what is missing. */
const MOST_BELIEFS = 200;
const MOST_LACKS = 4;

/** Explains the first instance that is believed or, if there is none, why there is none. */
export function whyBelieve(witness: Witness, formula: Structure): Explanation {
  return witness.consult(() => new Accounting(witness).either(renumbered(bare(formula))));
}

/** The same for a condition that has been found not to hold. */
export function whyUnmet(witness: Witness, condition: Term): Explanation[] {
  return witness.consult(() => new Accounting(witness).unmet(condition, 0));
}

/** A condition's failure, as a clause. */
export function lackOf({ wording }: Witness, condition: Term, isPast = false): string {
  if (hasFunctor(condition, NONDERIVABLE))
    return `I ${isPast ? "believed" : "believe"} that ${wording.clause(condition.args[0]!)}`;
  return `I ${isPast ? "did" : "do"} not ${isLiteral(condition) ? "know" : "find"} that ${wording.clause(condition, "anything")}`;
}

class Accounting {
  private readonly explained = new Set<Belief>();
  private count = 0;

  constructor(private readonly witness: Witness) {}

  either(pattern: Structure): Explanation {
    const found = this.firstInstance(pattern);
    return found ? this.belief(found) : this.absence(pattern, 0);
  }

  unmet(condition: Term, depth: number): Explanation[] {
    const [negated] = hasFunctor(condition, NONDERIVABLE) ? condition.args : [];
    const found = isStructure(negated) && isLiteral(negated) && this.firstInstance(negated);
    if (found) return [this.belief(found)];
    return isLiteral(condition) && depth < MOST_LACKS && !this.firstInstance(condition)
      ? [this.absence(condition, depth + 1)]
      : [];
  }

  private firstInstance(pattern: Structure): Structure | undefined {
    const { beliefs, surroundings } = this.witness.agent;
    const bindings = new Bindings(slotCount(pattern));
    return new Query([match(pattern)], beliefs, bindings, 0, surroundings).next() === "solved"
      ? bindings.instance(pattern)
      : undefined;
  }

  private belief(literal: Structure): Explanation {
    const { agent, wording } = this.witness;
    const clause = wording.clause(literal);
    const stored = literal.ground ? agent.beliefs.find(literal) : undefined;
    if (++this.count > MOST_BELIEFS)
      return reason("derived", `${clause}, for reasons that I leave out`, { subject: literal });
    if (!stored) return this.byClause(literal, clause);
    if (stored.isDerived && this.explained.has(stored))
      return reason("derived", `${clause}, as above`, { subject: literal });
    this.explained.add(stored);
    const support =
      (stored.isDerived ? agent.beliefs.supports().foundation(stored) : stored.hypotheses[0]) ??
      UNEXPLAINED;
    if (literal.functor === NONDERIVABLE && support.kind !== "derived")
      return reason("unknown", clause, { subject: literal });
    const change = this.lastChange(literal);
    if (support.kind === "told") {
      const message = telling(this.witness, support.by, literal, change);
      return reason("told", `${wording.name(support.by)} told me that ${clause}`, {
        subject: literal,
        span: message?.span,
        eventId: change?.id,
        because: message ? [sendingOf(message)] : [],
      });
    }
    if (support.kind !== "derived")
      return reason(support.kind, this.given(change, support, clause), {
        subject: literal,
        span: support.kind === "assumed" ? stored.span : undefined,
        eventId: change?.id,
      });
    const premises = support.premises
      .map((each) => each.literal)
      .filter((each) => !isInternal(each));
    premises.sort((one, other) => Number(isRule(one)) - Number(isRule(other)));
    const because = premises.map((each) => this.belief(each));
    const { span } = support.rule;
    if (span && !premises.some(isRule)) because.push(this.rule(span));
    const grounds = premises.length > 0 ? wording.clauses(premises) : "of a rule";
    const text = support.rule.isByRevision
      ? `${clause}, because the opposite would contradict that ${grounds}`
      : `${clause} because ${grounds}`;
    return reason("derived", text, { subject: literal, eventId: change?.id, because });
  }

  private given(added: Recorded | undefined, support: Support, clause: string): string {
    const { agent, wording } = this.witness;
    if (support.kind === "perceived") return `I perceived that ${clause}`;
    const cause = added?.cause === undefined ? undefined : this.witness.history!.find(added.cause);
    const [deed] =
      cause?.kind === "goal"
        ? [cause.goal]
        : cause?.kind === "plan" && cause.trigger === "+!"
          ? [cause.literal]
          : [];
    if (deed?.args.length || (deed && cause?.kind === "plan"))
      return `I came to believe that ${clause} while ${wording.act(bare(deed), "gerund")}`;
    return `${agent.executive.conduct.repertoire && agent.executive.plans.plans.length === 0 ? "I was told" : "I assume"} that ${clause}`;
  }

  private rule(span: Span): Explanation {
    return {
      ground: "rule",
      text: `The rule is: ${spanText(span).replace(/\s+/g, " ")}`,
      span,
      because: [],
    };
  }

  /** A clause stores nothing, so its proof is found again. */
  private byClause(literal: Structure, text: string): Explanation {
    const { agent, wording } = this.witness;
    for (const clause of agent.beliefs
      .candidates(literal, new Bindings(slotCount(literal)), 0)
      .toReversed()) {
      const base = slotCount(literal);
      const bindings = new Bindings(base + clause.variableCount);
      if (!clause.believed || !matches(literal, 0, clause, base, bindings)) continue;
      if (
        new Query(clause.body ?? [], agent.beliefs, bindings, base, agent.surroundings).next() !==
        "solved"
      )
        continue;
      const conditions = conditionsOf(clause.body ?? []).flatMap((each) =>
        this.met(renumbered(bindings.resolve(each, base, true))),
      );
      // Of equal properties of artifacts, all but one are stored as clauses are.
      if (clause.hypotheses[0]?.kind === "perceived" && !clause.body)
        return reason("perceived", `I perceived that ${text}`, { subject: literal });
      if (conditions.length === 0)
        return reason("assumed", `I assume that ${text}`, { subject: literal, span: clause.span });
      const because = [
        ...conditions.map((each) => this.condition(each)),
        ...(clause.span ? [this.rule(clause.span)] : []),
      ];
      return reason("derived", `${text} because ${wording.clauses(conditions)}`, {
        subject: literal,
        because,
      });
    }
    return reason("derived", `${text}, by a rule`, { subject: literal });
  }

  /** Of a disjunction, the part that holds. */
  private met(condition: Term): Term[] {
    const [least, most, operands] = boundsOf(condition) ?? [];
    if (!operands) return [condition];
    if (least === most) return operands.flatMap((each) => this.met(each));
    const holding = operands.find((each) =>
      this.met(each).every((part) => isLiteral(part) && this.firstInstance(part)),
    );
    return holding === undefined ? [condition] : this.met(holding);
  }

  private condition(condition: Term): Explanation {
    const found = isLiteral(condition) && this.firstInstance(bare(condition));
    if (found) return this.belief(found);
    return reason(
      hasFunctor(condition, NONDERIVABLE) ? "unknown" : "computed",
      this.witness.wording.clause(condition),
      { subject: condition },
    );
  }

  private absence(pattern: Structure, depth: number): Explanation {
    const { agent, wording } = this.witness;
    const subject = { subject: pattern };
    const opposite = pattern.ground ? this.firstInstance(denial(pattern) as Structure) : undefined;
    const lack = `I do not know that ${wording.clause(pattern, "anything")}`;
    if (opposite) {
      const found = this.belief(opposite);
      return { ...found, ...subject, because: found.because.length > 0 ? found.because : [found] };
    }
    const judged =
      pattern.ground && agent.situation
        ? judge(pattern, agent.beliefs, agent.situation.outlook)
        : "unknown";
    if (judged !== "unknown")
      return this.introspection(judged === "true" ? pattern : (denial(pattern) as Structure));
    const search = depth === 0 ? failedSearchFor(this.witness, pattern) : undefined;
    if (search) {
      const text = `${lack}, and at ${moment(search.time)} ${lackOfPlan(this.witness, search)}`;
      return reason("unmet", text, subject);
    }
    const tried = attemptsAt(agent, pattern);
    const because = tried.slice(0, MOST_LACKS).map((attempt) =>
      reason("unmet", `a rule would give it, but ${this.hindrance(attempt, "its")}`, {
        span: attempt.span,
        ...("unmet" in attempt && {
          subject: attempt.unmet,
          because: this.unmet(attempt.unmet, depth),
        }),
      }),
    );
    const change = this.lastChange(pattern);
    const former =
      change?.kind === "belief-removed"
        ? [reason("event", `I believed it until ${moment(change.time)}`, { eventId: change.id })]
        : [];
    if (tried[0])
      return reason("unmet", `${lack}, because ${this.hindrance(tried[0], "a rule's")}`, {
        ...subject,
        because: [...because, ...former],
      });
    if (change?.kind === "belief-removed")
      return reason(
        "event",
        `${lack}: I believed that ${wording.clause(change.literal)} until ${moment(change.time)}`,
        { ...subject, eventId: change.id },
      );
    const others = pattern.ground ? this.rivals(pattern) : [];
    const rest =
      others.length > 0
        ? `; I know only that ${listed(others.map((each) => wording.clause(each)))}`
        : "";
    const caveat = this.witness.history?.horizon === undefined ? "" : asFarAsRecalled(this.witness);
    return reason(
      "unknown",
      `${lack}: I have no such belief, and no rule gives it${rest}${caveat}`,
      subject,
    );
  }

  private hindrance(attempt: Attempt, whose: string): string {
    return "unmet" in attempt
      ? lackOf(this.witness, attempt.unmet)
      : sameness(this.witness, whose, attempt.shared);
  }

  /** What it holds without a belief, by what it takes itself and others to know. */
  private introspection(literal: Structure): Explanation {
    const { wording, agent } = this.witness;
    const attitude = attitudeOf(atomOf(literal));
    const why = !attitude
      ? "I would know if it were otherwise"
      : attitude.knower === agent.situation!.outlook.self
        ? "I can tell what I know"
        : "the animate, and only they, know about themselves and what they can see";
    return reason("derived", `${wording.clause(literal)}, because ${why}`, { subject: literal });
  }

  /** What it believes that differs only in the last argument. */
  private rivals(literal: Structure): Structure[] {
    if (isNegative(literal) || literal.args.length < 2) return [];
    const open = new Structure(literal.functor, literal.args.with(-1, anonymous(0)));
    return instances(open, this.witness.agent.beliefs).slice(0, MOST_LACKS);
  }

  private lastChange(pattern: Structure): Recorded | undefined {
    const { history, agent } = this.witness;
    const isLike = (literal: Structure): boolean =>
      pattern.ground
        ? equal(literal, pattern)
        : new Bindings(slotCount(pattern)).unify(pattern, 0, literal, 0);
    return history?.latest(
      agent.name,
      (event) =>
        (event.kind === "belief-added" || event.kind === "belief-removed") && isLike(event.literal),
    );
  }
}

/** Whether it is looked up among beliefs, as comparisons and internal actions are not. */
function isLiteral(term: Term): term is Structure & { readonly literal: true } {
  return (
    isStructure(term) && isAtomic(atomOf(term)) && /^\p{L}[^.]*$/u.test(atomOf(term).functor.name)
  );
}
