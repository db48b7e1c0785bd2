/* Dealing with a contradiction. The menus take the same answers as those of SNePS, which files contain. */
import type { Belief } from "../../beliefs/belief.js";
import type { Structure } from "../../logic/term.js";
import { culpritsFor, type Entrenchment, giveUp, setsBehind } from "../../reasoning/revision.js";
import type { KnowledgeBase } from "./knowledge-base.js";

/** It yields the answers that it would accept, and is given one, or nothing if nobody is there. */
export type Dialogue<Result = void> = Generator<readonly string[], Result, string | undefined>;

export interface RevisionPolicy {
  isAutomatic: boolean;
  breaksTies: boolean;
}

export class Revision {
  constructor(
    private readonly base: KnowledgeBase,
    private readonly policy: RevisionPolicy,
    private readonly order: Entrenchment,
    private readonly say: (line: string) => void,
  ) {}

  /** Returns whether the contradiction was kept. `asserted` is what the present command added, if anything. */
  *resolve(newer: Belief, older: Belief, asserted: Structure | undefined): Dialogue<boolean> {
    const { base, say } = this;
    const { reasoner, beliefs } = base.agent;
    const sets = setsBehind([newer, older], reasoner, this.order);
    // A default gives way without anybody's being asked.
    const isDefeasible = sets.every((set) => set.some((each) => each.isDefault));
    // An act that believes something revises in its favour.
    const isDecided = this.policy.isAutomatic || isDefeasible || reasoner.isBelieving;
    const choice = isDecided ? "a" : yield* this.offer(newer, older);
    if (choice === "a") yield* this.reviseByOrder(sets);
    if (choice === "r") yield* this.reviseByHand(sets);
    if (choice === "d")
      for (const each of asserted ? [asserted] : reasoner.guarded) beliefs.retract(each);
    const isKept = newer.believed && older.believed && (choice !== "a" || sets.length === 0);
    if (isKept) say("The contradiction is kept.");
    return isKept;
  }

  private *offer(newer: Belief, older: Belief): Dialogue<string> {
    this.say(`There is a contradiction in the context ${this.base.context}, between`);
    this.list([newer, older], false);
    this.say(
      "[a] revise automatically, [c] continue with it, [r] revise by hand, [d] discard the new assertion",
    );
    const answer = (yield ["a", "c", "r", "d", "1", "2", "3", "4"]) ?? "c";
    return "acrd"[Number(answer) - 1] ?? answer;
  }

  private *reviseByOrder(sets: readonly Belief[][]): Dialogue {
    const { reasoner } = this.base.agent;
    const choosing = culpritsFor(sets, reasoner, this.order);
    let step = choosing.next();
    while (!step.done)
      step = choosing.next(
        this.policy.breaksTies
          ? undefined
          : yield* this.pick(step.value, "Which of these would you least like to keep?"),
      );
    // What an act's effects displace is no news.
    const unexpected = step.value.filter(
      (each) =>
        !each.isDefault &&
        !reasoner.guarded.some(
          (one) =>
            reasoner.opponentOf(each)?.literal === one ||
            reasoner.opponentOf(each) === reasoner.beliefs.find(one),
        ),
    );
    for (const { literal } of unexpected) this.say(`Giving up ${this.base.print(literal)}`);
    giveUp(step.value, sets, reasoner);
  }

  private *pick(hypotheses: readonly Belief[], question: string): Dialogue<Belief | undefined> {
    this.say(question);
    this.list(hypotheses, true);
    return hypotheses[Number(yield numbersFor(hypotheses)) - 1];
  }

  private *reviseByHand(sets: readonly Belief[][]): Dialogue {
    const { reasoner, beliefs } = this.base.agent;
    const culprits: Belief[] = [];
    for (const set of sets) {
      while (!set.some((each) => culprits.includes(each))) {
        this.say("At least one of these hypotheses must go.");
        const discarded = yield* this.browse(set.toReversed());
        if (!discarded) return giveUp(culprits, sets, reasoner);
        culprits.push(...discarded);
      }
    }
    const rest = this.base
      .hypotheses()
      .map((each) => beliefs.find(each)!)
      .filter((each) => !sets.some((set) => set.includes(each)));
    if (rest.length > 0 && (yield* this.confirm("Look through the other hypotheses too?")))
      culprits.push(
        ...((yield* this.browse(
          rest.sort((a, b) => this.order.seniority(b) - this.order.seniority(a)),
        )) ?? []),
      );
    giveUp(culprits, sets, reasoner);
    if (yield* this.confirm("Add a hypothesis?")) this.say("Assert it as the next command.");
  }

  /** Returns those that were discarded, or nothing if the answers ran out before any was. */
  private *browse(hypotheses: readonly Belief[]): Dialogue<Belief[] | undefined> {
    const discarded: Belief[] = [];
    for (;;) {
      const left = hypotheses.filter((each) => !discarded.includes(each));
      this.list(left, true);
      this.say(
        "A number to examine one, [d] discard one, [a] all hypotheses, [r] restore those discarded, [q] done",
      );
      const answer = yield [...numbersFor(left), "d", "a", "r", "q", "i"];
      if (answer === undefined) return discarded.length > 0 ? discarded : undefined;
      if (answer === "q") return discarded;
      if (answer === "r") discarded.length = 0;
      if (answer === "a")
        for (const line of this.base.lines(this.base.hypotheses(), "normal")) this.say(`  ${line}`);
      if (answer === "d") this.say("Which? [c] cancels.");
      const which = answer === "d" ? yield [...numbersFor(left), "c", "q"] : answer;
      const chosen = left[Number(which) - 1];
      const fate = chosen && (answer === "d" ? "d" : yield* this.examine(chosen));
      if (fate === "d") discarded.push(chosen!);
      if (fate === "q" || which === "q") return discarded;
    }
  }

  private *examine(hypothesis: Belief): Dialogue<string | undefined> {
    const dependents = this.base.agent.beliefs.supports().consequences(hypothesis);
    this.say(
      `${this.base.print(hypothesis.literal)} supports ${dependents.length > 0 ? "these:" : "nothing else."}`,
    );
    this.list(dependents, false);
    this.say("[d] discard it, [k] keep it, [q] done");
    return yield ["d", "k", "u", "q"];
  }

  private *confirm(question: string): Dialogue<boolean> {
    this.say(`${question} [y] or [n]`);
    return (yield ["y", "yes", "n", "no"])?.startsWith("y") ?? false;
  }

  private list(beliefs: readonly Belief[], isNumbered: boolean): void {
    for (const [at, { literal }] of beliefs.entries())
      this.say(`  ${isNumbered ? `${at + 1}  ` : ""}${this.base.lines([literal], "normal")[0]}`);
  }
}

function numbersFor(items: readonly unknown[]): string[] {
  return items.map((_, at) => String(at + 1));
}
