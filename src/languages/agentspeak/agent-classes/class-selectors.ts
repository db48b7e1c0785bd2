/* Lets an agent's classes make its choices. */
import type { Agent } from "../../../agent/agent.js";
import type { Message } from "../../../agent/message.js";
import { worldOf } from "../../../environments/environments.js";
import type {
  Conduct,
  Event,
  Frame,
  Intention,
  Plan,
  Selectors,
} from "../../../intentions/configuration.js";
import { describeThrown, ProgramError } from "../../../kernel/diagnostic.js";
import type { Queue, Queued } from "../../../kernel/queue.js";
import { atom } from "../../../logic/term.js";
import type { AgentMethod, Candidate } from "./agent-class.js";
import { plainEvent, plainIntention, plainMessage, plainOption } from "./candidates.js";
import { ClassInstance, type ClassName, type ClassRuntime } from "./class-instance.js";

type Options = Readonly<Record<string, string>>;

/** To be called before the agent's first cycle. If a class is missing, or cannot start, it removes the agent and throws. */
export function giveClasses(
  runtime: ClassRuntime,
  agent: Agent,
  names: readonly ClassName[],
  options: Options = {},
): void {
  if (names.length === 0) return;
  try {
    start(runtime, agent, names, options);
  } catch (error) {
    runtime.platform.removeAgent(agent);
    throw error;
  }
}

function start(
  runtime: ClassRuntime,
  agent: Agent,
  names: readonly ClassName[],
  options: Options,
): void {
  const { executive } = agent;
  const instances = names.map((name) => ClassInstance.create(runtime, name));
  const selectors = new ClassSelectors(agent, instances, options);
  const selectOption = selectors.having("selectOption")
    ? selectByClass
    : executive.conduct.selectOption;
  executive.conduct = { ...executive.conduct, selectors, selectOption };
  for (const each of instances.filter(({ methods }) => methods.includes("init"))) {
    try {
      each.call("init", agent.name, worldOf(runtime.society), { ...options });
    } catch (error) {
      const { text, span } = each.name;
      throw new ProgramError(`${text} threw ${describeThrown(error)} as ${agent.name} started`, {
        span,
      });
    }
  }
}

/** Gives a copy of an agent new instances of that agent's classes. */
export function passClasses(runtime: ClassRuntime, { executive }: Agent, copy: Agent): void {
  const { selectors } = executive.conduct;
  if (!(selectors instanceof ClassSelectors)) return;
  const names = selectors.instances.map(({ name }) => name);
  giveClasses(runtime, copy, names, selectors.options);
}

export const selectByClass: NonNullable<Conduct["selectOption"]> = (options, { conduct }) =>
  (conduct.selectors as ClassSelectors).selectOption(options);

/** Of several classes, the first that has a method selects, and all must accept a message. */
export class ClassSelectors implements Selectors {
  constructor(
    private readonly agent: Agent,
    readonly instances: readonly ClassInstance[],
    readonly options: Options,
  ) {}

  takeEvent(events: Queue<Event>): Event | undefined {
    return this.take("selectEvent", events, plainEvent);
  }

  takeIntention(ready: Queue<Intention>): Intention | undefined {
    return this.take("selectIntention", ready, plainIntention);
  }

  takeMessage(mailbox: Queue<Message>): Message | undefined {
    const message = this.take("selectMessage", mailbox, plainMessage);
    const isAnswer = (message?.inReplyTo ?? 0) < 0;
    return message && (isAnswer || this.accepts(message)) ? message : undefined;
  }

  weighsEverySolution({ label }: Plan): boolean {
    return !this.having("selectOption") || !!label.annotations?.items.includes(atom("all_unifs"));
  }

  selectOption(options: readonly Frame[]): Frame | undefined {
    const instance = this.having("selectOption");
    const index = instance ? this.select(instance, "selectOption", options.map(plainOption)) : 0;
    return index === null ? undefined : options[index];
  }

  having(method: AgentMethod): ClassInstance | undefined {
    return this.instances.find(({ methods }) => methods.includes(method));
  }

  private take<Item extends Queued<Item>>(
    method: AgentMethod,
    queue: Queue<Item>,
    asPlain: (item: Item, index: number) => Candidate,
  ): Item | undefined {
    const instance = queue.length > 1 ? this.having(method) : undefined;
    if (!instance) return queue.shift();
    const items = queue.toArray();
    const chosen = items[this.select(instance, method, items.map(asPlain)) ?? 0]!;
    // The class may have removed the agent, and with it all that it had to do.
    return this.agent.isAlive && queue.remove(chosen) ? chosen : undefined;
  }

  /** A replay has only a copy of what was returned, so the choice is known by its index. */
  private select(
    instance: ClassInstance,
    method: AgentMethod,
    candidates: readonly Candidate[],
  ): number | null {
    const { length } = candidates;
    const outcome = "so the first is taken";
    const chosen = this.ask(instance, method, candidates, outcome);
    if (chosen === undefined) return 0;
    if (chosen === null && method === "selectOption") return null;
    const { index = -1 } = (chosen ?? {}) as Partial<Candidate>;
    if (Number.isInteger(index) && index >= 0 && index < length) return index;
    this.warn(instance, `${method} returned none of its candidates, ${outcome}`);
    return 0;
  }

  /** A filter that gives no answer lets nothing through. */
  private accepts(message: Message): boolean {
    return this.instances.every((instance) => {
      if (!instance.methods.includes("socAcc")) return true;
      const outcome = "so the message is dropped";
      const answer = this.ask(instance, "socAcc", plainMessage(message, 0), outcome, false);
      if (typeof answer !== "boolean")
        this.warn(instance, `socAcc returned neither true nor false, ${outcome}`);
      return answer === true && this.agent.isAlive;
    });
  }

  private ask(
    instance: ClassInstance,
    method: AgentMethod,
    subject: unknown,
    outcome: string,
    otherwise?: boolean,
  ): unknown {
    try {
      return instance.call(method, subject, this.agent.name, worldOf(instance.runtime.society));
    } catch (error) {
      this.warn(instance, `${method} threw ${describeThrown(error)}, ${outcome}`);
      return otherwise;
    }
  }

  private warn({ runtime, name }: ClassInstance, message: string): void {
    runtime.warn(`in ${name.text}, ${message}`, { span: name.span, trouble: "unhandled-failure" });
  }
}
