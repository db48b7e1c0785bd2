/*
 * The English front end. `read` gives a sentence its meaning in one agent's words, and this acts on that.
 * The agent may be written in any language.
 */
import type { Agent } from "../../agent/agent.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { type Explanation, inDetail, reason, type Witness } from "../../explain/explanation.js";
import { historyOf, type Recorded } from "../../explain/history.js";
import { ACTING_KINDS, INFERENCE_KINDS, Narrator } from "../../explain/narration.js";
import { doing, waiting, wanting } from "../../explain/status.js";
import { deedOf, whyDid } from "../../explain/why-act.js";
import { whyBelieve } from "../../explain/why-believe.js";
import { whyNot } from "../../explain/why-not.js";
import { deedsLike, witnessOf } from "../../explain/witness.js";
import { type Lexicon, lexiconOf, USER } from "../../explain/wording/lexicon.js";
import { sentence, Wording } from "../../explain/wording/wording.js";
import { Script, scriptedGoal } from "../../intentions/acts.js";
import type { Event, GoalEnd } from "../../intentions/event.js";
import { dropEvent, dropIntention, intentionsFor } from "../../intentions/goal-control.js";
import { reacting } from "../../intentions/mental-acts.js";
import { ownGoal } from "../../intentions/own-goals.js";
import type { Failure, Step } from "../../intentions/plan.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { spanText } from "../../kernel/source.js";
import { bare, sourced } from "../../logic/annotations.js";
import { boundsOf, isConnective } from "../../logic/formula.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { type Answer, Answering, opened, recall } from "./answers.js";
import { reconcile } from "./contradictions.js";
import { conjuncts } from "./discourse.js";
import type { Listener } from "./naming.js";
import { formulasOf, read, type Understood } from "./reader.js";
import { deedsNamed, Errand, excuse } from "./requests.js";
import type { Meaning, Question } from "./sentences.js";
import { isFact, tell } from "./telling.js";
import type { Written } from "./tokens.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** What a sentence became. */
    sentence: { readonly text: string; readonly formulas: readonly Term[] };
  }
}

/** Where the agent's side of the conversation goes, a sentence at a time. */
export interface Hearer {
  /** Whether the sentence is part of the agent's own program. */
  readonly isOwn?: boolean;
  readonly answer: (line: string) => void;
  narrate?: ((line: string) => void) | undefined;
  /** Hears a question's answer, or an explanation, as data. */
  note?(outcome: Answer["truth"] | Explanation): void;
}

const REQUEST = ownGoal("request");

export class Conversation implements Listener {
  topic: Term | undefined = undefined;
  /** What the last sentence became. */
  formulas: readonly Term[] = [];
  /** What a bare "Why?" would explain, unless the agent has done something since. */
  private pending:
    { readonly explain: () => Explanation; readonly deed: number | undefined } | undefined =
    undefined;
  private explained: Explanation | undefined = undefined;
  /** Whether it has been told something since it last looked for contradictions. */
  private hasNews = false;

  /** `show` prints formulas. */
  constructor(
    readonly agent: Agent,
    private readonly society: Society,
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
    return this.witness.consult(() => recall(this.agent, formulas, template, 5));
  }

  /** Changes nothing. */
  read(written: Written): Understood {
    return read(written, this, this.show);
  }

  /**
   * Acts on a sentence. If that takes steps, it returns the goal for the caller to post, and `ended` is called
   * when that is over.
   */
  hear(
    understood: Understood,
    { span }: Written,
    hearer: Hearer,
    ended: () => void = () => undefined,
  ): Event | undefined {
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
    naming.commit(meaning.kind === "statement" ? "everything" : "spellings");
    this.topic = understood.topic;
    this.formulas = formulasOf(meaning);
    society.trace.emit("sentence", { text, formulas: this.formulas, agent: agent.name, span });
    const cause = (agent.cause =
      meaning.kind === "request" || meaning.kind === "question" || meaning.kind === "stop"
        ? society.trace.emit("request", { text, agent: agent.name, span })
        : undefined);
    const stopNarrating = this.narrate(hearer);
    const finish = (end?: GoalEnd, _?: Structure, failure?: Failure): void => {
      stopNarrating();
      if (meaning.kind === "request") this.conclude(understood, end, failure, hearer);
      else if (failure) hearer.answer(sentence(`I could not finish: ${failure.message}`));
      ended();
    };
    let first: Step | undefined;
    try {
      first = society.as(agent, () => this.begin(understood, new Script(REQUEST, span), hearer));
    } finally {
      if (!first) stopNarrating();
      agent.cause = undefined;
    }
    return (
      first &&
      Object.assign(scriptedGoal(REQUEST, first, agent.executive), { cause }).note({
        span,
        observer: { ended: finish },
      })
    );
  }

  private get witness(): Witness {
    return witnessOf(this.agent, this.society);
  }

  private begin({ meaning, naming }: Understood, script: Script, hearer: Hearer): Step | undefined {
    const { agent, society } = this;
    if (this.hasNews && meaning.kind !== "statement") {
      this.hasNews = false;
      reconcile(agent);
    }
    const known = this.witness;
    // A reply can use a question's new words, though the agent has not learnt them.
    const lexicon =
      naming.coined.length > 0 && meaning.kind !== "statement"
        ? known.wording.voice.lexicon.with(naming.coined)
        : undefined;
    const witness = lexicon
      ? { ...known, wording: new Wording({ ...known.wording.voice, lexicon }) }
      : known;
    switch (meaning.kind) {
      case "statement":
        return this.state(
          [...naming.presupposed, ...(meaning.formulas as Structure[])],
          meaning.formulas,
          script,
          hearer,
        );
      case "question": {
        const reply = ({ truth, lines, subject }: Answer): undefined => {
          this.offer(() => this.whyOf(witness, [subject]));
          hearer.note?.(truth);
          lines.forEach((line) => hearer.answer(line));
          return undefined;
        };
        return new Answering(
          agent,
          witness.wording,
          agent.executive.isCurious && !society.isStopped ? script : undefined,
          reply,
        ).begin(meaning);
      }
      case "request":
        if (society.isStopped) return void hearer.answer("I cannot: the run is over.");
        naming.commit("acts");
        return new Errand(known, script, meaning.mentioned).steps(
          meaning.act,
          script.choice(() => undefined),
        );
      case "stop":
        return void hearer.answer(this.stop(meaning, witness));
      case "more":
        return void (this.explained ? inDetail(this.explained) : ["Ask me why first."]).forEach(
          (line) => hearer.answer(line),
        );
      default:
        if (meaning.kind === "why" && this.explained && !this.pending)
          return this.begin(
            { meaning: { kind: "more" }, naming, topic: undefined },
            script,
            hearer,
          );
        this.explained = this.explain(meaning, witness);
        this.pending = undefined;
        hearer.note?.(this.explained);
        return void hearer.answer(this.explained.text);
    }
  }

  private state(
    formulas: readonly Structure[],
    said: readonly Term[],
    script: Script,
    hearer: Hearer,
  ): Step | undefined {
    const { agent, society, lexicon } = this;
    const { wording } = this.witness;
    const span = script.span!;
    this.explained = this.pending = undefined;
    if (agent.situation) {
      for (const each of (said as Structure[]).filter((fact) => !agent.situation!.tell(fact)))
        hearer.answer(sentence(`it is not so in this world that ${wording.clause(each)}`));
      return undefined;
    }
    const [only, other] = said;
    if (
      only !== undefined &&
      other === undefined &&
      (isConnective(only) || !isFact(only as Structure))
    )
      lexicon.sentences.set(only, this.asClause(spanText(span)));
    this.hasNews = true;
    tell(agent, society, formulas, span, hearer.isOwn ? ASSUMED : sourced(USER));
    return agent.executive.conduct.repertoire && agent.reasoner.reactions.length > 0
      ? reacting(script, undefined)
      : undefined;
  }

  /** Without its full stop, or a capital that only its place gave it. */
  private asClause(text: string): string {
    const clause = text.replace(/\s+/g, " ").replace(/\s*[.!]+$/, "");
    const [first] = /^\p{L}+/u.exec(clause) ?? [""];
    const named = this.lexicon.individuals.get(first.toLowerCase());
    const isName =
      named &&
      this.lexicon.spellings.get(named) === first &&
      (first !== "A" || /^A (is|has|can|does) /.test(clause));
    return isName || first === "I" ? clause : first.toLowerCase() + clause.slice(first.length);
  }

  private conclude(
    { meaning }: Understood,
    end: GoalEnd | undefined,
    failure: Failure | undefined,
    hearer: Hearer,
  ): void {
    const { act, mentioned } = meaning as Meaning & { kind: "request" };
    const { witness } = this;
    const deeds = deedsNamed(act as Structure, mentioned, witness);
    this.offer(() => (end === "achieved" ? whyDid : whyNot)(witness, deeds));
    if (end === "achieved") return hearer.answer("Done.");
    hearer.answer(
      sentence(end === "failed" ? excuse(act, failure, witness.wording) : "I have stopped"),
    );
  }

  private stop(
    { act, mentioned }: Meaning & { kind: "stop" | "why-did" | "why-not" },
    witness: Witness,
  ): string {
    const { executive } = this.agent;
    const deeds = deedsNamed(act, mentioned, witness);
    const isMeant = (event: Event): boolean =>
      event.kind === "+!" && deeds.includes(bare(event.instance));
    const [intentions, events] = [
      intentionsFor(executive, isMeant),
      executive.pendingEvents().filter(isMeant),
    ];
    for (const each of intentions) dropIntention(executive, each);
    for (const each of executive.pendingEvents().filter(isMeant)) dropEvent(executive, each);
    this.agent.wake();
    return sentence(
      intentions.length + events.length > 0
        ? `I have dropped the goal to ${deeds.description}`
        : `I was not going to ${deeds.description}`,
    );
  }

  private explain(meaning: Meaning, witness: Witness): Explanation {
    if (meaning.kind === "why-believe") return this.whyAnswer(meaning.question, witness);
    if (meaning.kind === "why-did" || meaning.kind === "why-not")
      return (meaning.kind === "why-did" ? whyDid : whyNot)(
        witness,
        deedsNamed(meaning.act, meaning.mentioned, witness),
      );
    if (meaning.kind !== "why")
      return { doing, wanting, waiting }[meaning.kind as "doing"](witness);
    const deed = this.lastDeed();
    if (this.pending && this.pending.deed === deed?.id) return this.pending.explain();
    return deed
      ? whyDid(witness, deedsLike(deedOf(deed)!, witness))
      : reason("none", "I have nothing to explain yet");
  }

  private whyAnswer(
    { variables, conditions, formula, universal }: Question,
    witness: Witness,
  ): Explanation {
    const all = opened(
      [...universal.variables, ...variables],
      [...universal.conditions, ...conditions, formula],
    );
    const [found] = witness.consult(() => recall(this.agent, all, all.at(-1)!, 1));
    return this.whyOf(witness, [found ?? all.at(-1)!]);
  }

  private whyOf(witness: Witness, formulas: readonly Term[]): Explanation {
    const parts = formulas
      .flatMap((each) =>
        isStructure(each) && !this.agent.beliefs.has(each)
          ? (boundsOf(each)?.[2] ?? conjuncts(each))
          : each,
      )
      .filter(isStructure);
    const because = parts.map((each) => whyBelieve(witness, each));
    return because.length === 1
      ? because[0]!
      : { ground: "derived", text: because.map(({ text }) => text).join(" "), because };
  }

  private offer(explain: () => Explanation): void {
    this.explained = undefined;
    this.pending = { explain, deed: this.lastDeed()?.id };
  }

  private lastDeed(): Recorded | undefined {
    return historyOf(this.society)?.latest(this.agent.name, (event) => deedOf(event) !== undefined);
  }

  /** Returns the function that stops it. */
  private narrate({ narrate, answer }: Hearer): () => void {
    const { agent, society } = this;
    const narrator = new Narrator(agent);
    const stops = [
      society.trace.subscribe(
        ({ literals, agent: name }) => {
          // What an act's effects displace is no news.
          if (
            name === agent.name &&
            !agent.executive.intentions().some(({ top }) => top?.event.literal !== REQUEST)
          )
            answer(sentence(`I no longer believe that ${Wording.of(agent).clauses(literals)}`));
        },
        ["revision"],
      ),
      narrate &&
        society.trace.subscribe(
          (event) => narrator.tell(event).forEach((line) => narrate(line)),
          [...INFERENCE_KINDS, ...ACTING_KINDS],
        ),
    ];
    return () => stops.forEach((stop) => stop?.());
  }
}
