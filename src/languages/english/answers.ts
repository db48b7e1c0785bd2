/* Answering a question: by the query engine, which infers and looks as the agent would for a plan. */
import type { Agent } from "../../agent/agent.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence, type Wording } from "../../explain/wording/wording.js";
import type { Script } from "../../intentions/acts.js";
import { curiousQuery, type Pause } from "../../intentions/asking.js";
import { FailedLook } from "../../intentions/failed-look.js";
import type { Step } from "../../intentions/plan.js";
import { Bindings } from "../../logic/bindings.js";
import {
  boundBy,
  boundsOf,
  denial,
  EXISTS,
  isAtomic,
  isInternal,
  NONDERIVABLE,
  normalised,
  substitute,
} from "../../logic/formula.js";
import { type Goal, match } from "../../logic/goal.js";
import { listOf, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { hasFunctor, isStructure, Structure, type Term, variable } from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { type Attitude, attitudeOf, judge, type Outlook } from "../../reasoning/introspection.js";
import { Query } from "../../reasoning/query.js";
import { and, conjuncts } from "./discourse.js";
import { DESCRIPTION } from "./predicates.js";
import type { Question } from "./sentences.js";

const MOST_ANSWERS = 100;
/** The slots before these are the frame's own. */
const FIRST_SLOT = 1;

/** Formulas with slots in place of their quantified variables. */
export function opened(variables: readonly Term[], formulas: readonly Term[]): Term[] {
  const values = new Map(
    variables.map((each, at) => [each, variable("something", FIRST_SLOT + at)]),
  );
  return formulas.map((each) => substitute(each, values));
}

export function goalFor(formulas: readonly Term[]): [goal: Goal, slots: number] {
  let slots = Math.max(FIRST_SLOT, ...formulas.map(slotCount));
  const compile = (formula: Term): Goal => {
    const [least, most, operands] = boundsOf(formula) ?? [];
    const inner = (existential: Structure): Goal =>
      compile(
        substitute(
          existential.args[1]!,
          new Map(boundBy(existential).map((each) => [each, variable("_", slots++)])),
        ),
      );
    if (operands && least === operands.length) return operands.flatMap(compile);
    if (operands && most === 0) return operands.map(denial).flatMap(compile);
    if (operands && least === 1 && most === operands.length)
      return [
        { kind: "any", alternatives: [...operands.map(compile), [match(formula as Structure)]] },
      ];
    if (hasFunctor(formula, NONDERIVABLE))
      return [{ kind: "not", goal: compile(formula.args[0]!) }];
    return hasFunctor(formula, EXISTS) ? inner(formula) : [match(formula as Structure)];
  };
  const goal = formulas.flatMap(compile);
  return [goal, slots];
}

/** The instances of `template` for which the formulas hold, by inference alone. */
export function recall(
  { beliefs, surroundings }: Agent,
  formulas: readonly Term[],
  template: Term,
  most = MOST_ANSWERS,
): Term[] {
  const [goal, slots] = goalFor(formulas);
  const query = new Query(goal, beliefs, new Bindings(slots), 0, surroundings);
  const found = new TermSet();
  while (found.size < most && query.next() === "solved")
    found.add(normalised(query.bindings.resolve(template)));
  return found.keys();
}

interface SeekingOptions {
  readonly accepts?: (found: Term) => boolean;
  /** Hears that answers may be missing because a look has failed. Without it, the step then fails. */
  readonly ifIncomplete?: (found: Term[], failed: FailedLook) => void;
}

/** The same as a step, which looks when it must. */
export function seeking(
  script: Script,
  formulas: readonly Term[],
  template: Term,
  most: number,
  then: (found: Term[]) => Step | undefined,
  { accepts = () => true, ifIncomplete }: SeekingOptions = {},
): Step {
  const [goal, slots] = goalFor(formulas);
  const found = new TermSet();
  return script.step((frame, executive) => {
    if (frame.size < slots) frame.allocate(slots - frame.size);
    const { asked, curiosity } = (frame.pause ??= curiousQuery(
      goal,
      frame,
      executive,
    )) as Pause<Query>;
    try {
      for (let progress; found.size < most && (progress = asked.next()) !== "exhausted";) {
        if (progress === "paused") return curiosity.pauseFor(asked.look!, frame);
        const instance = normalised(asked.bindings.resolve(template));
        if (accepts(instance)) found.add(instance);
      }
    } catch (error) {
      if (!(error instanceof FailedLook) || !ifIncomplete) throw error;
      ifIncomplete(found.keys(), error);
      return "next";
    }
    frame.pause = undefined;
    frame.step = then(found.keys());
    return "jumped";
  });
}

export interface Answer {
  readonly truth: "true" | "false" | "unknown";
  readonly lines: readonly string[];
  /** What a "Why?" after it is about. */
  readonly subject: Term;
}

export class Answering {
  private readonly outlook: Outlook;

  constructor(
    private readonly agent: Agent,
    private readonly wording: Wording,
    /** Without one it answers at once, and does not look. */
    private readonly script: Script | undefined,
    private readonly reply: (answer: Answer) => undefined,
  ) {
    this.outlook = agent.situation?.outlook ?? {
      self: wording.voice.lexicon.self,
      wouldKnow: () => false,
      isPrivy: () => "unknown",
    };
  }

  begin(question: Question): Step | undefined {
    const { variables, universal, wanted } = question;
    const all = [...universal.variables, ...variables];
    const [formula, term, ...conditions] = opened(all, [
      question.formula,
      wanted?.term ?? 0,
      ...question.conditions,
    ]) as [Term, Term, ...Term[]];
    if (isStructure(formula) && formula.functor.name === DESCRIPTION)
      return this.describe(formula.args[0]!);
    if (universal.variables.length > 0)
      return this.ofEvery(opened(all, universal.conditions), and([...conditions, formula]));
    return wanted
      ? this.which(conditions, formula, term, wanted.word)
      : this.whether(conditions, formula, variables.length > 0);
  }

  private whether(conditions: readonly Term[], formula: Term, isOpen: boolean): Step | undefined {
    const { wording } = this;
    const attitude = isStructure(formula) ? attitudeOf(atomOf(formula)) : undefined;
    const say = (truth: Answer["truth"], opening: string, subject: Term): undefined =>
      this.reply({ truth, subject, lines: [sentence(opening + wording.clause(subject))] });
    const otherwise = (): undefined => {
      const contrary = isOpen ? undefined : this.refutation(formula);
      if (contrary !== undefined) return say("false", "no, ", contrary);
      if (!isOpen && this.judged(formula) === "true") return say("true", "yes, ", formula);
      const [only] = conjuncts(formula);
      const rival =
        !isOpen && isStructure(only) && only === formula ? this.otherValue(only) : undefined;
      const line = `I don't know if ${wording.clause(and([...conditions, formula]), "anything")}${rival ? `, but ${wording.clause(rival)}` : ""}`;
      return this.reply({ truth: "unknown", subject: formula, lines: [sentence(line)] });
    };
    // An argument that the question left out may be the whole point, as in "Are you hungry?".
    const opening = (found: Term): string =>
      isOpen &&
      conditions.length === 0 &&
      isAtomic(found) &&
      found.args.some((each) => typeof each === "number")
        ? ""
        : "yes, ";
    if (attitude?.knower === this.outlook.self)
      return this.introspect(attitude, isNegative(formula as Structure));
    return this.seek(
      [...conditions, formula],
      formula,
      1,
      ([found]) =>
        found === undefined ? otherwise() : say("true", opening(found), this.holding(found)),
      (_, failed) => {
        // Only a denial that is believed, and that rests on no default, still settles the question.
        const { beliefs, reasoner } = this.agent;
        const contrary = isOpen ? undefined : this.refutation(formula);
        const belief = isStructure(contrary) ? beliefs.find(contrary) : undefined;
        if (belief && !reasoner.defaults.supports(belief)) say("false", "no, ", belief.literal);
        else this.doubt(failed);
      },
    );
  }

  /** It knows what it can infer, and says what that is. */
  private introspect({ kind, proposition }: Attitude, isDenied: boolean): undefined {
    const { wording } = this;
    const known = [proposition, ...(kind === "whether" ? [denial(proposition)] : [])].find((each) =>
      this.isKnown(each),
    );
    const line =
      known === undefined
        ? `no, I don't know ${kind} ${wording.clause(proposition)}`
        : `yes, I know that ${wording.clause(known)}`;
    return this.reply({
      truth: (known !== undefined) !== isDenied ? "true" : "false",
      subject: known ?? proposition,
      lines: [sentence(line)],
    });
  }

  private seek(
    formulas: readonly Term[],
    template: Term,
    most: number,
    then: (found: Term[]) => undefined,
    ifIncomplete: SeekingOptions["ifIncomplete"] = (_, failed) => this.doubt(failed),
  ): Step | undefined {
    return this.script
      ? seeking(this.script, formulas, template, most, then, { ifIncomplete })
      : then(recall(this.agent, formulas, template, most));
  }

  /** Says what it has found, and that a look for more has failed. */
  private doubt({ sought, message }: FailedLook, found: readonly Term[] = []): undefined {
    const { wording } = this;
    const lines = [
      ...new Set(found.slice(0, MOST_ANSWERS).map((each) => wording.clause(each))),
      `I could not find out ${wording.sought(sought)}: ${message}`,
    ];
    return this.reply({ truth: "unknown", subject: sought, lines: lines.map(sentence) });
  }

  private isKnown(formula: Term): boolean {
    return recall(this.agent, [formula], 0, 1).length > 0 || this.judged(formula) === "true";
  }

  private which(
    conditions: readonly Term[],
    formula: Term,
    term: Term,
    word: string,
  ): Step | undefined {
    const { wording } = this;
    return this.seek(
      [...conditions, formula],
      listOf([formula, term]),
      word === "how many" ? Infinity : MOST_ANSWERS + 1,
      (found) => {
        const pairs = found.map((each) => splitList(each).items as [Term, Term]).reverse();
        const instances = pairs.map(([instance]) => this.holding(instance));
        const [first = boundsOf(formula)?.[2][0] ?? formula] = instances;
        const count = new TermSet(pairs.map(([, value]) => value)).size;
        const unknown =
          word === "where"
            ? `I don't know where ${wording.clause(first).replace(/ \w+ something$/, "")}`
            : conditions.length > 0
              ? "I don't know of any"
              : `I don't know ${wording.sought(first).replace(/^whether/, "if")}`;
        const clauses =
          word === "how many"
            ? [`I know of ${count === 0 ? "none" : count}`]
            : count === 0
              ? [unknown]
              : [...new Set(instances.slice(0, MOST_ANSWERS).map((each) => wording.clause(each)))];
        return this.reply({
          truth: count > 0 ? "true" : "unknown",
          subject: first,
          lines: [
            ...clauses,
            ...(count > MOST_ANSWERS && word !== "how many" ? ["there are more"] : []),
          ].map(sentence),
        });
      },
      (found, failed) =>
        this.doubt(
          failed,
          found.map((each) => splitList(each).items[0]!),
        ),
    );
  }

  /** It can find an exception, or tell of the cases that it knows. A rule that says as much settles it. */
  private ofEvery(conditions: readonly Term[], formula: Term): Step | undefined {
    const { agent, wording } = this;
    return this.seek(conditions, formula, Infinity, (instances) => {
      const exception = instances
        .map((each) => this.refutation(each))
        .find((each) => each !== undefined);
      const doubtful = instances.find((each) => recall(agent, [each], 0, 1).length === 0);
      if (exception !== undefined)
        return this.reply({
          truth: "false",
          subject: exception,
          lines: [sentence(`no, ${wording.clause(exception)}`)],
        });
      const line =
        doubtful !== undefined
          ? `I don't know if ${wording.clause(doubtful, "anything")}`
          : instances.length > 0
            ? "yes, every one that I know of"
            : "I don't know of any";
      return this.reply({
        truth: doubtful === undefined && instances.length > 0 ? "true" : "unknown",
        subject: doubtful ?? instances[0] ?? formula,
        lines: [sentence(line)],
      });
    });
  }

  private describe(thing: Term): undefined {
    const { agent, wording } = this;
    const kinds = wording.voice.lexicon
      .all("predicate")
      .filter(({ functor }) => functor.arity === 1);
    for (const { functor } of kinds) recall(agent, [new Structure(functor, [thing])], 0, 1);
    const facts = agent.beliefs
      .about(thing)
      .map(({ literal }) => literal)
      .filter((each) => isAtomic(atomOf(each)) && !isInternal(each) && each.ground);
    const clauses = facts.slice(0, MOST_ANSWERS).map((each) => wording.clause(each));
    return this.reply({
      truth: facts.length > 0 ? "true" : "unknown",
      subject: facts[0] ?? thing,
      lines: [
        sentence(facts.length > 0 ? listed(clauses) : `I know nothing of ${wording.name(thing)}`),
      ],
    });
  }

  private judged(formula: Term): Answer["truth"] {
    return isStructure(formula) && formula.ground && isAtomic(atomOf(formula))
      ? judge(formula, this.agent.beliefs, this.outlook)
      : "unknown";
  }

  /** What it knows that makes a formula false. */
  private refutation(formula: Term): Term | undefined {
    return conjuncts(formula)
      .map(denial)
      .find((each) => slotCount(each) === 0 && this.isKnown(each));
  }

  private otherValue(literal: Structure): Term | undefined {
    if (
      this.wording.voice.lexicon.phrasingOf("predicate", literal)?.style !== "attribute" ||
      literal.args.length !== 2
    )
      return undefined;
    const open = new Structure(literal.functor, [literal.args[0]!, variable("_", FIRST_SLOT)]);
    return recall(this.agent, [open], open, 1)[0];
  }

  /** Of a disjunction, the part that holds. */
  private holding(formula: Term): Term {
    const [least, most, operands] = boundsOf(formula) ?? [];
    return (
      (least === 1 &&
        most !== 1 &&
        operands?.find((each) => recall(this.agent, [each], 0, 1).length > 0)) ||
      formula
    );
  }
}
