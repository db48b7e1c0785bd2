import type { PlanResult } from "../../agent/proposal.js";
import { nameOfDeed } from "../../intentions/prohibitions/deed.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { checkOptions, checkType } from "../../kernel/options.js";
import { uniqueKey } from "../../kernel/unique-key.js";
import { print } from "../../languages/agentspeak/printer.js";
import {
  type Agent,
  checkQuestionOptions,
  type GoalOptions,
  type PlanOptions,
  type QuestionOptions,
} from "../../library/agent.js";
import type { Reply } from "../../library/conversation.js";
import type { Literal } from "../../library/events.js";
import type { Explanation } from "../../library/explanations.js";
import { type Code, Formula } from "../../library/formula.js";
import {
  type Answer,
  answerTo,
  checkAnswered,
  type Outcome,
  type Values,
} from "../../library/goals.js";
import { flawOfInput } from "../../library/inputs.js";
import { parsed, type Program, type ProgramOptions } from "../../library/programs.js";
import { invalidInput, type Verdict } from "../../library/verdicts.js";
import { bare } from "../../logic/annotations.js";
import type { Termlike } from "../../logic/plain.js";
import type { Structure } from "../../logic/term.js";
import { goalText } from "../../tools/journal/host-operations.js";
import { type StoredCode, storedCode, storedProgram } from "../../tools/journal/stored-code.js";
import type { StoredGoal } from "./awaited-goals.js";
import type { HostInputs } from "./host-inputs.js";

export interface StoredGoalOptions extends GoalOptions {
  /** By which `society.goal` finds it, in any process. A goal whose id is known is not given again. By default it is random. */
  readonly id?: string | undefined;
}

/** An agent of a stored society. It has the methods of any other, and what one has changed is on disk when it returns. */
export class StoredAgent {
  /** @internal */
  constructor(
    private readonly inputs: HostInputs,
    readonly name: string,
  ) {}

  load(program: Program, options?: ProgramOptions): void {
    const { inputs, name } = this;
    const { host } = inputs.library;
    const compiled = host.reporting(() => parsed(host.features, name, program, options));
    inputs.change("load", [name, storedProgram(compiled)]);
  }

  tell(belief: Code): void {
    this.inputs.change("tell", [this.name, this.stored("the belief", belief)]);
  }

  forget(pattern: Code): void {
    this.inputs.change("forget", [this.name, this.stored("the belief", pattern)]);
  }

  reads(head: Code, pattern: string): void {
    this.inputs.change("reads", [this.name, this.stored("the reading", head), pattern]);
  }

  beliefs(): Literal[] {
    return this.inputs.read("beliefs", this.name);
  }

  query<Variables = Values>(question: Code, options: QuestionOptions = {}): Answer<Variables> {
    checkQuestionOptions(options);
    const stored = this.stored("the question", question);
    return this.inputs.read("query", [this.name, stored, mostOf(options)]) as Answer<Variables>;
  }

  async ask<Variables = Values>(
    question: Code,
    options: QuestionOptions = {},
  ): Promise<Answer<Variables>> {
    const { inputs, name } = this;
    const { signal } = options;
    checkQuestionOptions(options);
    signal?.throwIfAborted();
    const stored = this.stored("the question", question);
    if (inputs.journal.isAside) await Promise.resolve();
    const id = uniqueKey();
    const asked = inputs.read("ask", [name, stored, mostOf(options), id]);
    if (!asked) return this.query(question, options);
    const look = cancelledBy(signal, inputs.goals.handle(id));
    const outcome = await inputs.goals.follow(look);
    if (outcome.status === "stuck") look.cancel();
    signal?.throwIfAborted();
    checkAnswered(outcome);
    return inputs.library.host.reporting(() => answerTo<Variables>(asked));
  }

  async permits(action: Code, input?: Termlike): Promise<Verdict> {
    const { inputs, name } = this;
    if (inputs.journal.isAside) await Promise.resolve();
    const [term, isGoal] = this.live().readDeed(action, input);
    const invalid = !isGoal && (await flawOfInput(inputs.actions[nameOfDeed(term)], term));
    if (invalid) return invalidInput(invalid);
    const code = input === undefined ? action : new Formula(["", ""], [term]);
    const id = uniqueKey();
    const inquiry = inputs.read("permits", [name, this.stored("the action", code), id]);
    if (!inquiry.verdict) checkAnswered(await inputs.goals.follow(inputs.goals.handle(id)));
    return inquiry.verdict!;
  }

  post<Variables = Values>(goal: Code, options: StoredGoalOptions = {}): StoredGoal<Variables> {
    return this.pursue("post", this.stored("the goal", goal), options);
  }

  /** After `stuck`, the goal stays. */
  async achieve<Variables = Values>(
    goal: Code,
    options?: StoredGoalOptions,
  ): Promise<Outcome<Variables>> {
    return this.inputs.goals.follow(this.post<Variables>(goal, options));
  }

  async do<Variables = Values>(
    steps: Code,
    options: StoredGoalOptions = {},
  ): Promise<Outcome<Variables>> {
    const posted = this.pursue<Variables>("do", this.stored("the steps", steps), options);
    return this.inputs.goals.follow(posted);
  }

  plan(goal: Code, options?: PlanOptions): Promise<PlanResult<Literal>> {
    return this.directly((agent) => agent.plan(goal, options));
  }

  say(text: string, options?: GoalOptions): Promise<Reply> {
    return this.directly((agent) => agent.say(text, options));
  }

  why(question: Code): Explanation {
    return this.inputs.read("why", [this.name, this.stored("the question", question)]);
  }

  remove(): void {
    this.inputs.change("remove", this.name);
  }

  /** @internal */
  perform(action: Structure, signal: AbortSignal, refusal?: string): Promise<Outcome> {
    const { inputs, name } = this;
    const id = uniqueKey();
    const posted = inputs.goals.handle<Values>(id);
    const code = this.stored("the action", new Formula(["", ""], [action]));
    inputs.change("perform", [name, code, id, print(bare(action)), refusal ?? null]);
    return cancelledBy(signal, posted).outcome;
  }

  /** @internal */
  live(): Agent {
    const agent = this.inputs.library.find(this.name);
    if (agent) return agent;
    throw new ProgramError(`the agent ${this.name} has been removed`);
  }

  private stored(name: string, code: Code): StoredCode {
    return this.inputs.library.host.reporting(() => storedCode(name, code));
  }

  private pursue<Variables>(
    kind: "post" | "do",
    code: StoredCode,
    options: StoredGoalOptions,
  ): StoredGoal<Variables> {
    const { inputs, name } = this;
    const { goals } = inputs;
    checkOptions("option", options, ["id", "signal"]);
    checkType("a goal's id", options.id, "string");
    const { id = uniqueKey(), signal } = options;
    const text = goalText(code);
    const earlier = (): ReturnType<typeof goals.earlier> =>
      options.id === undefined ? undefined : goals.earlier(id, name, text);
    const known = earlier();
    const posted = goals.handle<Variables>(id, known?.outcome);
    const give = (): void => {
      try {
        if (!earlier()) inputs.change(kind, [name, code, id, text]);
      } catch (error) {
        goals.reject(id, error);
        throw error;
      }
    };
    if (!known) inputs.soon(give);
    return cancelledBy(signal, posted);
  }

  /** @internal For work that changes an agent at many moments, in ways that no input describes. */
  async directly<Result>(work: (agent: Agent) => Promise<Result>): Promise<Result> {
    // The caller may be an action or a listener.
    await Promise.resolve();
    const agent = this.live();
    return this.inputs.journal.withCheckpoints(() => work(agent));
  }
}

/** JSON has no infinity. */
function mostOf({ most = Infinity }: QuestionOptions): number | null {
  return Number.isFinite(most) ? most : null;
}

function cancelledBy<Variables>(
  signal: AbortSignal | undefined,
  goal: StoredGoal<Variables>,
): StoredGoal<Variables> {
  if (!signal) return goal;
  const stopListening = (): void => signal.removeEventListener("abort", goal.cancel);
  if (signal.aborted) goal.cancel();
  else signal.addEventListener("abort", goal.cancel);
  void goal.outcome.then(stopListening, stopListening);
  return goal;
}
