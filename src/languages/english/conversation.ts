/*
 * The English front end. `read` gives a sentence its meaning in one agent's words, and this acts on that.
 * The agent may be written in any language.
 */
import type { Agent } from "../../agent/agent.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { type Explanation, inDetail, type Witness } from "../../explain/explanation.js";
import { witnessOf } from "../../explain/witness.js";
import { type Lexicon, lexiconOf, USER } from "../../explain/wording/lexicon.js";
import { isProperName } from "../../explain/wording/morphology.js";
import { sentence } from "../../explain/wording/wording.js";
import { reacting } from "../../intentions/acts.js";
import { Event, Step } from "../../intentions/configuration.js";
import { goalWithBody, skip, taskStep } from "../../intentions/task-steps.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Span, spanText } from "../../kernel/source.js";
import { sourced } from "../../logic/annotations.js";
import { ALL, isConnective } from "../../logic/formula.js";
import { hasFunctor, type Structure, type Term, textAsAtom } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { answerAboutAct } from "./act-answers.js";
import { Answering } from "./answers.js";
import { reconcile } from "./contradictions.js";
import { superseded } from "./corrections.js";
import { Exchange, type Hearer, Replying, REQUEST } from "./exchange.js";
import { explain, lastDeed, type Pending, stop } from "./explaining.js";
import { forbid } from "./forbidding.js";
import type { Context, Forbidding } from "./meaning.js";
import type { Listener, Naming } from "./naming.js";
import { isOneOfMany } from "./members.js";
import { isAboutWhatExists } from "./notional.js";
import { opened, recall } from "./queries.js";
import { formulasOf, read, type Understood } from "./reader.js";
import { isControlled, requestSteps } from "./requests.js";
import { equip, isFact, tell } from "./telling.js";
import type { Token, Written } from "./tokens.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** The agent has heard a sentence, which became these formulas. */
    sentence: { readonly text: string; readonly formulas: readonly Term[] };
  }
}

function isNameLike({ word, spelling, isFirst }: Token): boolean {
  return /^\p{Lu}\p{Ll}/u.test(spelling) && (!isFirst || isProperName(word));
}

export class Conversation implements Listener {
  topic: Term | undefined = undefined;
  people: Context["people"] = undefined;
  previous: Context["previous"] = undefined;
  /** The formulas that the last sentence became. */
  formulas: readonly Term[] = [];
  /** The exchange that a bare "Why?" would be about, unless the agent's last deed is no longer this one. */
  private pending: Pending | undefined = undefined;
  private explained: Explanation | undefined = undefined;
  /** Whether it has been told something since it last looked for contradictions. */
  private hasNews = false;
  /** The prohibitions that it has been told. */
  private bans?: readonly (readonly [Forbidding, Span])[];

  /** `show` prints formulas. */
  constructor(
    readonly agent: Agent,
    readonly society: Society,
    readonly show: (formula: Term) => string,
  ) {}

  get lexicon(): Lexicon {
    return lexiconOf(this.agent);
  }

  identify(variable: Term, conditions: readonly Term[]): readonly Term[] {
    const [template, ...formulas] = opened([variable], [variable, ...conditions]) as [
      Term,
      ...Term[],
    ];
    const isOne = (each: Term): boolean => !isOneOfMany(each);
    return this.witness.consult(() => recall(this.agent, formulas, template, 5, isOne));
  }

  /** Gives a sentence its meaning in the agent's words. The agent learns nothing until it hears the sentence. */
  read(written: Written): Understood {
    try {
      return read(written, this, this.show);
    } catch (error) {
      // A later "she" may be for whomever this sentence named, and not for someone before.
      if (written.tokens.some(isNameLike)) this.topic = this.people = this.previous = undefined;
      throw error;
    }
  }

  /** Acts on a sentence. If the reply takes steps, the exchange has a goal, which the caller must post. */
  hear(understood: Understood, { span, tokens }: Written, hearer: Hearer): Exchange {
    const { agent, society } = this;
    const { meaning, naming } = understood;
    const text = spanText(span).replace(/\s+/g, " ");
    if (
      meaning.kind === "statement" &&
      agent.situation &&
      !meaning.formulas.every((each) => isFact(each as Structure))
    )
      throw new ProgramError("in a world, the agent can be told only facts", {
        span,
        fix: "Put a rule in *general-knowledge*.",
      });
    const isTeaching = meaning.kind === "statement" || meaning.kind === "prohibition";
    naming.commit(isTeaching ? "everything" : "spellings");
    if (isTeaching) this.extendBans(naming);
    Object.assign(this, understood.context);
    this.formulas = formulasOf(meaning);
    society.trace.emit("sentence", { text, formulas: this.formulas, agent: agent.name, span });
    const cause = (agent.cause =
      meaning.kind === "request" || meaning.kind === "question" || meaning.kind === "stop"
        ? society.trace.emit("request", { text, agent: agent.name, span })
        : undefined);
    const newWords = isTeaching || meaning.kind === "request" ? [] : naming.coined;
    if (agent.executive.conduct.repertoire) agent.reasoner.attendTo(span);
    const exchange = new Exchange(this, meaning, span, newWords, hearer);
    exchange.listen();
    let first: Step | undefined;
    try {
      first = society.as(agent, () => {
        if (meaning.kind === "statement" && !agent.situation)
          this.giveUp(superseded(agent, meaning.formulas, tokens), hearer);
        return this.begin(understood, exchange);
      });
    } finally {
      if (!first) exchange.close();
      agent.cause = undefined;
    }
    if (!first) return exchange;
    exchange.goal = goalWithBody(REQUEST, first, agent.executive).note({
      span,
      observer: exchange,
    });
    exchange.goal.cause = cause;
    return exchange;
  }

  offerReasons(exchange: Exchange): void {
    this.explained = undefined;
    this.pending = { exchange, deed: lastDeed(this.witness)?.id };
  }

  private get witness(): Witness {
    return witnessOf(this.agent, this.society);
  }

  /** Replies at once, or returns the first of the steps that will. */
  private begin(
    { meaning, naming }: Pick<Understood, "meaning" | "naming">,
    exchange: Exchange,
  ): Step | undefined {
    const { agent, society } = this;
    if (this.hasNews && meaning.kind !== "statement") {
      this.hasNews = false;
      reconcile(agent);
    }
    const { witness, hearer, origin } = exchange;
    switch (meaning.kind) {
      case "statement":
        return this.state(
          [...naming.presupposed, ...(meaning.formulas as Structure[])],
          meaning.formulas,
          exchange,
        );
      case "question": {
        const question = new Answering(witness).consider(meaning);
        if ("truth" in question) return void exchange.reply(question);
        if (agent.executive.isCurious && !society.isStopped)
          return taskStep(new Replying(exchange, question), origin);
        const { formulas, template, most } = question;
        const exists = (each: Term): boolean => isAboutWhatExists(each, agent);
        return void exchange.reply(
          question.answer(recall(agent, formulas, template, most, exists)),
        );
      }
      case "request": {
        if (society.isStopped) return void hearer.answer("I cannot: the run is over.");
        naming.commit("acts");
        this.extendBans(naming);
        if (isControlled(meaning.act) && !agent.situation) equip(agent, society);
        const end = new Step(skip, origin.form, origin.span, undefined);
        return requestSteps(exchange, meaning.act, end, meaning.mentioned);
      }
      case "act-question":
        return void exchange.reply(answerAboutAct(meaning, witness));
      case "prohibition":
        this.bans = [...(this.bans ?? []), [meaning, origin.span!]];
        return void forbid(agent, society, meaning, origin.span!);
      case "stop":
        return void hearer.answer(stop(meaning, witness));
      case "more":
        return void (this.explained ? inDetail(this.explained) : ["Ask me why first."]).forEach(
          (line) => hearer.answer(line),
        );
      default:
        if (meaning.kind === "why" && this.explained && !this.pending)
          return this.begin({ meaning: { kind: "more" }, naming }, exchange);
        this.explained = explain(meaning, witness, this.pending);
        this.pending = undefined;
        hearer.note?.(this.explained);
        return void hearer.answer(this.explained.text);
    }
  }

  /** A new act may be a forbidden one in other words. */
  private extendBans({ coined }: Naming): void {
    const { agent, society, bans = [] } = this;
    if (!coined.some(([role]) => role === "act")) return;
    for (const [meaning, span] of bans)
      if (agent.executive.prohibitions?.all.some((each) => each.span === span))
        forbid(agent, society, meaning, span);
  }

  private giveUp(formulas: readonly Structure[], hearer: Hearer): void {
    if (formulas.length === 0) return;
    const { executive, beliefs } = this.agent;
    hearer.answer(sentence(`I no longer believe that ${this.witness.wording.clauses(formulas)}`));
    for (const each of formulas) {
      const { annotated } = beliefs.find(each)!;
      if (executive.conduct.repertoire) this.agent.reasoner.retract(each);
      else {
        beliefs.retract(annotated);
        executive.post(new Event("-", annotated, 0));
      }
    }
  }

  private state(
    formulas: readonly Structure[],
    said: readonly Term[],
    { origin, hearer }: Exchange,
  ): Step | undefined {
    const { agent, society, lexicon } = this;
    const { wording } = this.witness;
    const span = origin.span!;
    this.explained = this.pending = undefined;
    if (agent.situation) {
      for (const each of (said as Structure[]).filter((fact) => !agent.situation!.tell(fact)))
        hearer.answer(sentence(`it is not so in this world that ${wording.clause(each)}`));
      return undefined;
    }
    const [first, second] = said;
    // A rule may have become several, each of which the whole sentence stands for.
    const isOneRule =
      second === undefined
        ? first !== undefined && (isConnective(first) || !isFact(first as Structure))
        : said.every((each) => hasFunctor(each, ALL));
    for (const each of isOneRule ? said : [])
      lexicon.sentences.set(each, this.asClause(spanText(span)));
    this.hasNews = true;
    tell(agent, society, formulas, span, hearer.isOwn ? ASSUMED : sourced(USER));
    return agent.executive.conduct.repertoire && agent.reasoner.reactions.length > 0
      ? reacting(origin)
      : undefined;
  }

  /** Turns a sentence into a clause, by taking off its full stop and any capital that is not part of a name. */
  private asClause(text: string): string {
    const clause = text.replace(/\s+/g, " ").replace(/\s*[.!]+$/, "");
    const [first] = /^\p{L}+/u.exec(clause) ?? [""];
    const named = this.lexicon.individuals.get(first.toLowerCase());
    const isName =
      named &&
      this.lexicon.spellings.get(textAsAtom(named)) === first &&
      (first !== "A" || /^A (is|has|can|does) /.test(clause));
    return isName || first === "I" ? clause : first.toLowerCase() + clause.slice(first.length);
  }
}
