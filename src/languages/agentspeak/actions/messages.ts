import { Agent } from "../../../agent/agent.js";
import { Message } from "../../../agent/message.js";
import { type Frame, Wait } from "../../../intentions/configuration.js";
import type { StepResult } from "../../../intentions/step-result.js";
import { sourced, withAnnotations } from "../../../logic/annotations.js";
import { builtIn, match } from "../../../logic/goal.js";
import { isList } from "../../../logic/list.js";
import { Annotations, type Term, textAsAtom, variable } from "../../../logic/term.js";
import { renumbered } from "../../../logic/variables.js";
import { ActionError, items, literal, name, number, wrong } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { AskedQuestion } from "../asked-questions.js";
import { isLiteral } from "../forms.js";
import { deliver, messageIdOf } from "../messages.js";
import type { AgentPlatform } from "../platform.js";
import type { AgentReference } from "../transport.js";
import { withoutSource, withSender } from "../sources.js";
import { dropDesires } from "./goals.js";
import { addPlans, removePlans } from "./plans.js";
import { AnnotatedAnswer } from "./annotated-answer.js";

function agentNamed({ runtime, agent }: Call, term: Term): AgentReference {
  const receiver = name(term);
  const found =
    receiver === "self"
      ? agent
      : (runtime.society.agents.get(receiver) ?? runtime.platform.transport?.find(receiver));
  if (found) return found;
  throw new ActionError(`there is no agent ${receiver}`, "receiver_not_found");
}

/** Each agent here gets its own copy. */
function dispatch(
  { society, transport }: AgentPlatform,
  receivers: readonly AgentReference[],
  message: Message,
): void {
  const { sender, performative, content, id, inReplyTo } = message;
  const elsewhere = transport ? receivers.filter((each) => !(each instanceof Agent)) : [];
  if (elsewhere.length > 0) transport!.send(elsewhere, message);
  for (const { name } of elsewhere) society.announceMessage(name, message);
  for (const each of receivers)
    if (each instanceof Agent)
      society.send(each, new Message(sender, performative, content, id, inReplyTo));
}

function send(
  call: Call,
  frame: Frame,
  to: Term,
  kind: Term,
  content: Term,
  fourth?: Term,
  limit?: Term,
): StepResult {
  const { runtime, agent: sender } = call;
  const { society } = runtime;
  const performative = literal(textAsAtom(kind));
  const waits = fourth !== undefined && performative.functor.name.startsWith("ask");
  const inReplyTo = fourth === undefined || waits ? undefined : messageIdOf(fourth);
  if (inReplyTo === undefined && fourth !== undefined && !waits)
    throw wrong(fourth, "the id of a message");
  const id = waits ? -society.newMessageId() : society.newMessageId();
  const own = renumbered(content);
  const receivers = isList(to) ? items(to).map((each) => agentNamed(call, each)) : undefined;
  const message = new Message(sender, performative, own, id, inReplyTo);
  const only = receivers ? undefined : agentNamed(call, to);
  if (only instanceof Agent) society.send(only, message);
  else dispatch(runtime.platform, receivers ?? [only!], message);
  if (!waits) return "next";
  const question = {
    id,
    performative,
    answer: fourth,
    askedCount: receivers?.length,
  };
  const wait = new Wait(sender.executive, sender.executive.current!, "waiting_ask");
  const asked = new AskedQuestion(question, wait, frame, runtime.questions);
  return asked.await(limit === undefined ? undefined : number(limit));
}

export const MESSAGE_ACTIONS: readonly InternalAction[] = [
  {
    usage: ".send(Receivers, Performative, Content, Answer?, Limit?)",
    summary:
      "Sends a message. With `Answer`, a question waits for it; a reply has the question's id there.",
    perform: send,
  },
  {
    usage: ".broadcast(Performative, Content)",
    summary: "Sends a message to every other agent.",
    perform: ({ runtime, agent: sender }, _, kind, content) => {
      const { society, transport } = runtime.platform;
      const all = transport
        ?.names()
        .map((each) => society.agents.get(each) ?? transport.find(each)!) ?? [
        ...society.agents.values(),
      ];
      dispatch(
        runtime.platform,
        all.filter((each) => each !== sender),
        new Message(sender, literal(textAsAtom(kind)), renumbered(content), society.newMessageId()),
      );
      return "next";
    },
  },
];

export const KQML_ACTIONS: readonly InternalAction[] = [
  effect(
    ".kqml_accept(Sender, Performative, Content)",
    "Does what a message asks.",
    (call, sender, performative, content) => {
      const kind = name(performative);
      if (kind === "tellHow") addPlans(call, withoutSource(content), sender);
      else if (kind === "untellHow") removePlans(call, content, sender);
      else if (kind === "unachieve")
        for (const goal of isList(content) ? items(content) : [content])
          dropDesires(call.executive, goal);
      else
        for (const each of isList(content) ? items(content) : [content])
          deliver(call.runtime, call.agent, kind, withSender(each, sourced(sender)));
    },
  ),
  action(
    ".kqml_answer(Question, Answer)",
    "A belief, with all its annotations but `source(self)`.",
    (call, question, answer) => {
      if (!isLiteral(question)) return false;
      const rest = variable("_", call.bindings.allocate(1));
      const asked = question.annotations?.items ?? [];
      const found = builtIn(new AnnotatedAnswer(question, rest, answer));
      return [match(withAnnotations(question, new Annotations(asked, rest))), found];
    },
  ),
];
