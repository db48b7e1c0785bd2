/* What an agent does with a message: KQML's performatives, as Jason has them. */
import type { Agent } from "../../agent/agent.js";
import type { Message } from "../../agent/message.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { eventFor, removeBelief } from "../../intentions/belief-update.js";
import type { Executive } from "../../intentions/executive.js";
import type { Frame } from "../../intentions/frame.js";
import { KQML_RECEIVED } from "../../intentions/plan-library.js";
import { Failure, type Outcome } from "../../intentions/plan.js";
import { Wait } from "../../intentions/waiting.js";
import { annotated, filtered, isSource, union, withAnnotations } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { isList, listOf, splitList } from "../../logic/list.js";
import {
  Annotations,
  atom,
  functor,
  hasFunctor,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { FALSE, isLiteral, PLAN, planForm, planParts, RULE } from "./forms.js";
import { print, textOf } from "./printer.js";
import type { AgentSpeak } from "./runtime.js";

const [TELL, ACHIEVE, SIGNAL, SORRY] = ["tell", "achieve", "signal", "sorry"].map(atom);
/** The content of a `sorry`, which answers a question whose look has failed. */
const ERROR = functor("error", 2);

export const KQML_EACH = functor("kqml_each", 3);

/**
 * These are tried after an agent's own plans for `+!kqml_received`. A list is taken at three steps
 * an item, as in Jason, so that the plan for one item starts before the next item is there.
 */
export const KQML_PLANS = `
+!kqml_received(Sender, Kind, Items, _) : .list(Items) & (Kind = tell | Kind = achieve)
    <- !kqml_each(Sender, Kind, Items).
+!kqml_each(_, _, []).
+!kqml_each(Sender, Kind, Items)
    <- Items = [Item | Rest]; .kqml_accept(Sender, Kind, Item); !kqml_each(Sender, Kind, Rest).
@kqml_at_once[atomic]
+!kqml_received(Sender, Kind, Content, _) : .member(Kind, [tell, untell, unachieve])
    <- .kqml_accept(Sender, Kind, Content).
+!kqml_received(Sender, Kind, Content, _) : .member(Kind, [achieve, signal, tellHow, untellHow])
    <- .kqml_accept(Sender, Kind, Content).
+!kqml_received(Sender, askOne, Question, Id) : .kqml_answer(Question, Answer)
    <- .send(Sender, tell, Answer, Id).
+!kqml_received(Sender, askOne, Question, Id)
    <- .add_nested_source(Question, Sender, Goal); ?Goal;
       .remove_source_annot(Goal, Answer); .send(Sender, tell, Answer, Id).
-!kqml_received(Sender, Kind, _, Id)[look(_), error(Error), error_msg(Message)]
    : .member(Kind, [askOne, askAll]) <- .send(Sender, sorry, error(Error, Message), Id).
-!kqml_received(Sender, askOne, Question, Id)[error(test_goal_failed)]
    <- .send(Sender, untell, Question, Id).
+!kqml_received(Sender, askAll, Question, Id)
    <- .findall(Answer, .kqml_answer(Question, Answer), Answers); .send(Sender, tell, Answers, Id).
+!kqml_received(Sender, askHow, Trigger, Id)
    <- .relevant_plans(Trigger, Found); .remove_source_annot(Found, Plans);
       .send(Sender, tellHow, Plans, Id).
`;

/** The id of a question whose sender waits is negative. */
function messageName(id: number): Term {
  return new Structure(functor("mid", 1), [id]);
}

export function messageIdOf(term: Term): number | undefined {
  if (!isStructure(term)) return undefined;
  return term.functor === functor("mid", 1) && typeof term.args[0] === "number" ? term.args[0] : 0;
}

/** Gives a literal, or each in a list, a new source, which holds its former ones as annotations. */
export function withSender(content: Term, sender: Annotations): Term {
  if (!isStructure(content)) return content;
  if (content.annotations === undefined && isLiteral(content))
    return new Structure(content.functor, content.args, sender, content.ground);
  if (isList(content))
    return listOf(splitList(content).items.map((each) => withSender(each, sender)));
  if (content.functor === PLAN) {
    const parts = planParts(content);
    return isLiteral(parts.label)
      ? planForm({ ...parts, label: withSender(parts.label, sender) })
      : content;
  }
  const { annotations } = content;
  const nested = withAnnotations(sender.items[0] as Structure, filtered(annotations, isSource));
  return withAnnotations(
    content,
    union(
      filtered(annotations, (each) => !isSource(each)),
      new Annotations([nested]),
    ),
  );
}

export function withoutSource(term: Term): Term {
  if (isList(term)) return listOf(splitList(term).items.map(withoutSource));
  if (hasFunctor(term, PLAN))
    return planForm({ ...planParts(term), label: withoutSource(planParts(term).label) });
  return isLiteral(term)
    ? withAnnotations(
        term,
        filtered(term.annotations, (each) => !isSource(each)),
      )
    : term;
}

export function receive(runtime: AgentSpeak, agent: Agent, message: Message): void {
  const { sender, performative, content, id, inReplyTo } = message;
  if (inReplyTo !== undefined && inReplyTo < 0) return runtime.questions.answer(inReplyTo, message);
  const source = sender === agent ? ASSUMED : sender.source;
  const isDirect = performative === TELL || performative === ACHIEVE || performative === SIGNAL;
  if (isDirect && isLiteral(content) && !agent.executive.plans.handlesMessages)
    return deliver(runtime, agent, performative.functor.name, withSender(content, source));
  const name = (source.items[0] as Structure).args[0]!;
  agent.executive.post(
    eventFor("+!", new Structure(KQML_RECEIVED, [name, performative, content, messageName(id)])),
  );
}

/** The content has its sender as its source. */
export function deliver(
  runtime: AgentSpeak,
  agent: Agent,
  performative: string,
  content: Term,
): void {
  const { executive, beliefs } = agent;
  if (performative === "achieve" && isLiteral(content)) {
    executive.post(eventFor("+!", content));
  } else if (performative === "tell" && (isLiteral(content) || hasFunctor(content, RULE))) {
    runtime.believe(agent, content, undefined, "first");
  } else if (performative === "untell" && hasFunctor(content, RULE)) {
    runtime.changeCode(content, "removed", undefined);
  } else if (!isLiteral(content)) {
    runtime.warn(
      `${agent.name} ignores ${performative} ${print(content)}, which is not a literal`,
      {},
    );
  } else if (performative === "untell") {
    const pattern = renumbered(content);
    const removal = removeBelief(beliefs, pattern, new Bindings(slotCount(pattern)));
    if (removal) executive.post(removal);
  } else {
    executive.post(eventFor("+", annotated(content, [SIGNAL!])));
  }
}

export interface Question {
  readonly id: number;
  readonly performative: Structure;
  /** What the answer is to unify with. */
  readonly answer: Term;
  /** How many were asked, if they were given as a list; then the answer is a list too. */
  readonly askedCount: number | undefined;
}

/** The questions whose senders are waiting. An answer that comes too late is dropped. */
export class Questions {
  private readonly open = new Map<number, { question: Question; wait: Wait; answers: Term[] }>();

  await(
    executive: Executive,
    frame: Frame,
    question: Question,
    limit: number | undefined,
  ): Outcome {
    const { id, answer, askedCount } = question;
    const wait = new Wait(executive, executive.current!, "waiting_ask");
    const answers: Term[] = [];
    wait.abandon = () => this.open.delete(id);
    wait.conclude = (isTimeout) => {
      this.open.delete(id);
      const given = answers.map((each) => frame.adopt(each));
      const value = askedCount === undefined ? (given[0] ?? atom("timeout")) : listOf(given);
      if (frame.unify(answer, 0, value, 0) || isTimeout) return "next";
      return new Failure(
        "ask_failed",
        `the answer ${print(value)} does not unify with ${print(answer)}`,
      );
    };
    if (askedCount === 0) return wait.conclude(false);
    if (limit !== undefined) wait.limit(limit);
    this.open.set(id, { question, wait, answers });
    return executive.waits.begin(wait);
  }

  answer(id: number, { sender, performative, content }: Message): void {
    const asked = this.open.get(id);
    if (!asked) return;
    const { question, wait, answers } = asked;
    if (performative === SORRY && hasFunctor(content, ERROR)) {
      const [error, message] = content.args.map(textOf) as [string, string];
      this.open.delete(id);
      return wait.end(new Failure(error, `${sender.name} could not find out: ${message}`));
    }
    const kind = question.performative.functor.name;
    const isRefusal = performative === atom("untell") && kind === "askOne";
    answers.push(
      isRefusal
        ? FALSE
        : isList(content) && kind === "askOne"
          ? content
          : withSender(content, sender.source),
    );
    if (answers.length === (question.askedCount ?? 1)) wait.end();
  }
}
