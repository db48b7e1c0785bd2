/* What an agent says in answer to each kind of question, given what a query has found. */
import type { Agent } from "../../agent/agent.js";
import type { Witness } from "../../explain/explanation.js";
import { amountInWords } from "../../explain/wording/amount-words.js";
import { isWitness } from "../../explain/wording/lexicon.js";
import { pluralOf } from "../../explain/wording/morphology.js";
import { listed } from "../../explain/wording/utterance.js";
import { sentence, type Wording } from "../../explain/wording/wording.js";
import { FailedLook } from "../../intentions/failed-look.js";
import { isComparison, opposite } from "../../logic/amounts.js";
import { bare } from "../../logic/annotations.js";
import { boundsOf, denial, EXISTS, isAtomic, isInternal, partsOf } from "../../logic/formula.js";
import { listOf, splitList } from "../../logic/list.js";
import { atomOf, isNegative } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import {
  equal,
  isStructure,
  isVariable,
  Structure,
  type Term,
  variable,
} from "../../logic/term.js";
import { slotCount } from "../../logic/variables.js";
import { slotsOf } from "../../reasoning/engine/rule.js";
import { type Attitude, attitudeOf, judge, type Outlook } from "../../reasoning/introspection.js";
import { DESCRIPTION } from "./complements.js";
import { counting } from "./counting.js";
import { and, conjuncts, FIRST_VARIABLE } from "./discourse.js";
import { answerOfKinds } from "./kinds.js";
import type { Question } from "./meaning.js";
import { isOneOfMany } from "./members.js";
import { FIRST_SLOT, holding, MOST_ANSWERS, opened, recall } from "./queries.js";
import type { Answer, OpenQuestion } from "./replies.js";

export class Answering {
  private readonly outlook: Outlook;
  private readonly agent: Agent;
  private readonly wording: Wording;

  constructor(private readonly witness: Witness) {
    const { agent, wording } = witness;
    this.agent = agent;
    this.wording = wording;
    this.outlook = agent.situation?.outlook ?? {
      self: wording.voice.lexicon.self,
      wouldKnow: () => false,
      isPrivy: () => "unknown",
    };
  }

  /** A question about the agent's own knowledge is answered at once. For any other, this changes nothing. */
  consider(question: Question): Answer | OpenQuestion {
    const { variables, universal, wanted } = question;
    const all = [...universal.variables, ...variables];
    const [formula, term, ...conditions] = opened(all, [
      question.formula,
      wanted?.term ?? 0,
      ...question.conditions,
    ]) as [Term, Term, ...Term[]];
    if (isStructure(formula) && formula.functor.name === DESCRIPTION) {
      const [thing] = formula.args as [Term];
      const described = [...opened(all, universal.conditions), ...conditions];
      // "Who are the members?" asks for them, and not about them.
      return isVariable(thing) && described.length > 0
        ? this.which([], and(described), thing, "who")
        : this.describe(thing);
    }
    const settled = this.asStated(question) ?? answerOfKinds(question, this.witness);
    if (settled) return settled;
    if (wanted?.units) return counting(question, wanted, this.witness);
    if (question.isPast && !wanted && variables.length === 0) return this.whetherEver(formula);
    if (wanted && universal.variables.length > 0) {
      // "Where are the cups?" asks of each cup, and "Who likes every cup?" of all at once.
      if (wanted.term !== FIRST_VARIABLE)
        return this.which(
          [...opened(all, universal.conditions), ...conditions],
          formula,
          term,
          wanted.word,
        );
      return {
        truth: "unknown",
        subject: formula,
        lines: ["I don't know: I can ask that only of one thing at a time."],
      };
    }
    if (universal.variables.length > 0)
      return this.ofEvery(opened(all, universal.conditions), and([...conditions, formula]));
    return wanted
      ? this.which(conditions, formula, term, wanted.word)
      : this.whether(conditions, formula, variables.length > 0);
  }

  /** The answer, if the agent believes just what is asked about every such thing, or that there is no such thing. */
  private asStated({
    generality,
    contrary,
    variables,
    conditions,
    formula,
  }: Question): Answer | undefined {
    const none = contrary && [
      denial(new Structure(EXISTS, [listOf(variables), and([...conditions, formula])])),
    ];
    const isBelieved = (formulas: readonly Term[] = []): boolean =>
      formulas.some((each) => !isAtomic(atomOf(each as Structure))) &&
      formulas.every((each) => this.agent.beliefs.has(each as Structure));
    const stated = [generality, contrary, none].find(isBelieved);
    if (!stated) return undefined;
    const isSo = stated === generality;
    // In any but its teller's words, a rule is harder to read than the question was.
    const told = new Set(stated.map((each) => this.wording.voice.lexicon.sentences.get(each)));
    const grounds = told.has(undefined) ? "" : `, ${listed([...told] as string[])}`;
    const lines = [sentence((isSo ? "yes" : "no") + grounds)];
    return { truth: isSo ? "true" : "false", subject: stated[0]!, lines };
  }

  private whether(
    conditions: readonly Term[],
    formula: Term,
    isOpen: boolean,
  ): Answer | OpenQuestion {
    const { wording } = this;
    const attitude = isStructure(formula) ? attitudeOf(atomOf(formula)) : undefined;
    const say = (truth: Answer["truth"], opening: string, subject: Term): Answer => ({
      truth,
      subject,
      lines: [sentence(opening + this.clause(subject))],
    });
    const otherwise = (): Answer => {
      const contrary = isOpen ? this.otherMeasure(conditions, formula) : this.refutation(formula);
      if (contrary !== undefined) return say("false", "no, ", contrary);
      if (!isOpen && this.judged(formula) === "true") return say("true", "yes, ", formula);
      const [only] = conjuncts(formula);
      const rival =
        !isOpen && isStructure(only) && only === formula ? this.otherValue(only) : undefined;
      // Clause by clause, nothing would show that the things which it describes are the same.
      const isIntricate =
        isOpen &&
        (conditions.length > 0 || !isAtomic(isStructure(formula) ? atomOf(formula) : formula));
      const line = isIntricate
        ? "I don't know"
        : `I don't know if ${wording.clause(formula, "anything")}${rival ? `, but ${wording.clause(rival)}` : ""}`;
      return { truth: "unknown", subject: formula, lines: [sentence(line)] };
    };
    // An argument that the question left out may be the whole point, as in "Are you hungry?".
    const opening = (found: Term): string =>
      isOpen &&
      conditions.length === 0 &&
      isAtomic(formula) &&
      isAtomic(found) &&
      found.args.some((each) => typeof each === "number")
        ? ""
        : "yes, ";
    if (attitude?.knower === this.outlook.self)
      return this.introspect(attitude, isNegative(formula as Structure));
    return {
      formulas: [...conditions, formula],
      template: formula,
      most: 1,
      answer: ([found]) =>
        found === undefined ? otherwise() : say("true", opening(found), holding(this.agent, found)),
      answerInDoubt: (failed) => {
        // Only a denial that is believed, and that rests on no default, still settles the question.
        const { beliefs, maintenance } = this.agent;
        const contrary = isOpen ? undefined : this.refutation(formula);
        const belief = isStructure(contrary) ? beliefs.find(contrary) : undefined;
        return belief && !maintenance.reasoner?.defaultsBehind([belief.literal]).length
          ? say("false", "no, ", belief.literal)
          : this.doubt(failed);
      },
    };
  }

  /** It has held if it holds, or if the agent recalls believing it. That it does not hold now shows nothing. */
  private whetherEver(formula: Term): Answer {
    const { agent, wording, history } = this.witness;
    const clause = wording.clause(formula);
    const held = history?.latest(
      agent.name,
      (event) =>
        (event.kind === "belief-added" || event.kind === "belief-removed") &&
        equal(bare(event.literal), formula),
    );
    const isSo = this.isKnown(formula);
    const line = isSo
      ? `yes, ${clause}`
      : held
        ? `yes, I once believed that ${clause}`
        : `I don't know if it was ever so that ${clause}`;
    return { truth: isSo || held ? "true" : "unknown", subject: formula, lines: [sentence(line)] };
  }

  /** The measures that make a comparison false, where nothing else in the question is open. */
  private otherMeasure(conditions: readonly Term[], formula: Term): Term | undefined {
    const parts = conjuncts(formula);
    const [test, another] = parts.filter(isComparison);
    if (!test || another || conditions.length > 0) return undefined;
    const measures = parts.filter((each) => each !== test);
    const compared = slotsOf(test);
    if (!measures.flatMap(slotsOf).every((slot) => compared.includes(slot))) return undefined;
    const [found] = recall(this.agent, [...measures, opposite(test)], and(measures), 1);
    return found === undefined ? undefined : holding(this.agent, found);
  }

  /** Answers a question about what the agent knows. It knows whatever it can infer. */
  private introspect({ kind, proposition }: Attitude, isDenied: boolean): Answer {
    const { wording } = this;
    const known = [proposition, ...(kind === "whether" ? [denial(proposition)] : [])].find((each) =>
      this.isKnown(each),
    );
    const line =
      known === undefined
        ? `no, I don't know ${kind} ${wording.clause(proposition)}`
        : `yes, I know that ${wording.clause(known)}`;
    return {
      truth: (known !== undefined) !== isDenied ? "true" : "false",
      subject: known ?? proposition,
      lines: [sentence(line)],
    };
  }

  /** Says what it has found, and that a look for more has failed. */
  private doubt({ sought, message }: FailedLook, found: readonly Term[] = []): Answer {
    const { wording } = this;
    const lines = [
      ...new Set(found.slice(0, MOST_ANSWERS).map((each) => wording.clause(each))),
      `I could not find out ${wording.sought(sought)}: ${message}`,
    ];
    return { truth: "unknown", subject: sought, lines: lines.map(sentence) };
  }

  private isKnown(formula: Term): boolean {
    return recall(this.agent, [formula], 0, 1).length > 0 || this.judged(formula) === "true";
  }

  private which(
    conditions: readonly Term[],
    formula: Term,
    term: Term,
    word: string,
  ): OpenQuestion {
    const { wording } = this;
    // Two measures do not show which of the things is the answer.
    const isCompared = conjuncts(formula).some(
      (each) => isComparison(each) && slotsOf(each).length > 1,
    );
    const lead = (found: Term): string => (isCompared ? `${wording.name(found)}, since ` : "");
    return {
      formulas: [...conditions, formula],
      template: listOf([formula, term]),
      most: MOST_ANSWERS + 1,
      answer: (found) => {
        const all = found.map((each) => splitList(each).items as [Term, Term]).reverse();
        for (const [, value] of all) if (isWitness(value)) this.classify(value);
        const groups = all.flatMap(([, value]) =>
          amountInWords(value) ? pluralOf(wording.name(value)) : [],
        );
        // "Ann has a cat" adds nothing to "Ann has cats".
        const isAmong = (thing: Term): boolean =>
          groups.some((each) => each.endsWith(pluralOf(wording.name(thing).replace(/.* /, ""))));
        const pairs = all.filter(([, value]) => !(isWitness(value) && isAmong(value)));
        const instances = pairs.map(([instance]) => holding(this.agent, instance));
        const [first = boundsOf(formula)?.[2][0] ?? formula] = instances;
        const count = new TermSet(pairs.map(([, value]) => value)).size;
        const unknown =
          word === "where"
            ? `I don't know where ${wording.clause(first).replace(/ \w+ something$/, "")}`
            : conditions.length > 0
              ? "I don't know of any"
              : `I don't know ${wording.sought(first).replace(/^whether/, "if")}`;
        const clauses =
          count === 0
            ? [unknown]
            : [
                ...new Set(
                  instances
                    .slice(0, MOST_ANSWERS)
                    .map((each, at) => lead(pairs[at]![1]) + this.clause(each)),
                ),
              ];
        return {
          truth: count > 0 ? "true" : "unknown",
          subject: first,
          lines: [...clauses, ...(count > MOST_ANSWERS ? ["there are more"] : [])].map(sentence),
        };
      },
      answerInDoubt: (failed, found) =>
        this.doubt(
          failed,
          found.map((each) => splitList(each).items[0]!),
        ),
    };
  }

  /** It can find an exception, or tell of the cases that it knows. A rule that says as much settles it. */
  private ofEvery(conditions: readonly Term[], formula: Term): OpenQuestion {
    const { agent, wording } = this;
    const answer = (instances: Term[]): Answer => {
      // That some passed does not show that all did.
      const isShown = instances.some((each) => !partsOf(each).some(isWitness));
      const exception = instances
        .map((each) => this.refutation(each))
        .find((each) => each !== undefined);
      const doubtful = instances.find((each) => recall(agent, [each], 0, 1).length === 0);
      if (exception !== undefined)
        return {
          truth: "false",
          subject: exception,
          lines: [sentence(`no, ${wording.clause(exception)}`)],
        };
      const line =
        doubtful !== undefined
          ? `I don't know if ${wording.clause(doubtful, "anything")}`
          : isShown
            ? "yes, every one that I know of"
            : `I don't know${instances.length > 0 ? "" : " of any"}`;
      return {
        truth: doubtful === undefined && isShown ? "true" : "unknown",
        subject: doubtful ?? instances[0] ?? formula,
        lines: [sentence(line)],
      };
    };
    const answerInDoubt = (failed: FailedLook): Answer => this.doubt(failed);
    return { formulas: conditions, template: formula, most: Infinity, answer, answerInDoubt };
  }

  /** A thing with no name is called by its kind, and that a dog is a dog goes without saying. */
  private clause(formula: Term): string {
    const { wording } = this;
    const parts = conjuncts(formula);
    const news = parts.filter((part) => {
      const [thing, other] = isStructure(part) ? part.args : [];
      if (thing === undefined || other !== undefined || !isWitness(thing)) return true;
      return wording.clause(part) !== `${wording.name(thing)} is ${wording.name(thing)}`;
    });
    if (news.length === parts.length) return wording.clause(formula);
    return news.length > 0
      ? wording.clause(and(news))
      : `there is ${listed(parts.map((part) => wording.name((part as Structure).args[0]!)))}`;
  }

  /** Infers all that a thing is, so that it can be called by its kind. */
  private classify(thing: Term): void {
    for (const { functor } of this.wording.voice.lexicon.all("predicate"))
      if (functor.arity === 1) recall(this.agent, [new Structure(functor, [thing])], 0, 1);
  }

  private describe(thing: Term): Answer {
    const { agent, wording } = this;
    this.classify(thing);
    const facts = agent.beliefs
      .about(thing)
      .map(({ literal }) => literal)
      .filter((each) => isAtomic(atomOf(each)) && !isInternal(each) && each.ground)
      .filter(({ args }) => !args.some(isOneOfMany));
    // That the table is a table goes without saying, if there is more to say.
    const news = facts.filter(
      ({ functor }) =>
        !(isStructure(thing) && functor.arity === 1 && thing.functor.name.endsWith(functor.name)),
    );
    const clauses = (news.length > 0 ? news : facts)
      .slice(0, MOST_ANSWERS)
      .map((each) => wording.clause(each));
    return {
      truth: facts.length > 0 ? "true" : "unknown",
      subject: facts[0] ?? thing,
      lines: [
        sentence(facts.length > 0 ? listed(clauses) : `I know nothing of ${wording.name(thing)}`),
      ],
    };
  }

  private judged(formula: Term): Answer["truth"] {
    return isStructure(formula) && formula.ground && isAtomic(atomOf(formula))
      ? judge(formula, this.agent.beliefs, this.outlook)
      : "unknown";
  }

  /** Finds something that the agent knows, and that makes a formula false. */
  private refutation(formula: Term): Term | undefined {
    return conjuncts(formula)
      .map(denial)
      .find((each) => slotCount(each) === 0 && this.isKnown(each));
  }

  private otherValue(literal: Structure): Term | undefined {
    const { style } = this.wording.voice.lexicon.phrasingOf("predicate", literal) ?? {};
    if (literal.args.length !== 2 || (style !== "attribute" && typeof literal.args[1] !== "number"))
      return undefined;
    const open = new Structure(literal.functor, [literal.args[0]!, variable("_", FIRST_SLOT)]);
    return recall(this.agent, [open], open, 1)[0];
  }
}
