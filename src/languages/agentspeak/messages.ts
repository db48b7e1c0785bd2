/* What an agent does with a message: KQML's performatives, as Jason has them. */
import type { Agent } from "../../agent/agent.js";
import type { Message } from "../../agent/message.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { eventFor, removeBelief } from "../../intentions/belief-update.js";
import { KQML_RECEIVED } from "../../intentions/plan-library.js";
import { annotated } from "../../logic/annotations.js";
import { Bindings } from "../../logic/bindings.js";
import { atom, functor, hasFunctor, isStructure, Structure, type Term } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import type { AskedQuestion } from "./asked-questions.js";
import { believe } from "./code-changes.js";
import type { CompilerRuntime } from "./compiler.js";
import { Dependencies } from "./dependencies.js";
import { isLiteral, RULE } from "./forms.js";
import { print } from "./printer.js";
import { withSender } from "./sources.js";

const [TELL, ACHIEVE, SIGNAL] = ["tell", "achieve", "signal"].map(atom);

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

/** What receiving a message needs of the runtime. */
export interface MessageRuntime extends CompilerRuntime {
  readonly questions: ReadonlyMap<number, AskedQuestion>;
}

/** Passes an answer to the intention that waits for it. Any other message takes effect at once, or becomes a `kqml_received` goal. */
export function receive(runtime: MessageRuntime, agent: Agent, message: Message): void {
  const { sender, performative, content, id, inReplyTo } = message;
  if (inReplyTo !== undefined && inReplyTo < 0)
    return runtime.questions.get(inReplyTo)?.hear(message);
  const source = sender === agent ? ASSUMED : sender.source;
  const isDirect = performative === TELL || performative === ACHIEVE || performative === SIGNAL;
  if (isDirect && isLiteral(content) && !agent.executive.plans.handlesMessages)
    return deliver(runtime, agent, performative.functor.name, withSender(content, source));
  const name = (source.items[0] as Structure).args[0]!;
  agent.executive.post(
    eventFor("+!", new Structure(KQML_RECEIVED, [name, performative, content, messageName(id)])),
  );
}

/** Does what a message asks. Its content must already be annotated with the sender as its source. */
export function deliver(
  runtime: CompilerRuntime,
  agent: Agent,
  performative: string,
  content: Term,
): void {
  const { executive, beliefs } = agent;
  if (performative === "achieve" && isLiteral(content)) {
    executive.post(eventFor("+!", content));
  } else if (performative === "tell" && (isLiteral(content) || hasFunctor(content, RULE))) {
    believe(runtime, agent, content, undefined, "first");
  } else if (performative === "untell" && hasFunctor(content, RULE)) {
    const [head] = content.args;
    if (isLiteral(head) && new Dependencies(agent).include(head))
      runtime.warn(
        `${agent.name} keeps the rule for ${print(head)}, which a prohibition reads`,
        {},
      );
    else runtime.changeCode(content, "removed", undefined);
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
