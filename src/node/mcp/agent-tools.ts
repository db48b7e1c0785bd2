/* The tools by which a client talks to an agent. Each result has data, and the same in English. */
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { sentence, Wording } from "../../explain/wording/wording.js";
import { describe, ProgramError } from "../../kernel/diagnostic.js";
import { AND, isInternalAction, isLiteral } from "../../languages/agentspeak/forms.js";
import type { Reply } from "../../library/conversation.js";
import type { Formula } from "../../library/formula.js";
import type { Outcome } from "../../library/goals.js";
import { fromPlain, fromPlainLiteral } from "../../logic/plain.js";
import { hasFunctor, type Term } from "../../logic/term.js";
import { mapVariables } from "../../logic/variables.js";
import { Screen, withValues } from "./client-code.js";
import { GENERAL_TOOLS, instructionsFor, USUAL_MOST } from "./general-tools.js";
import { type GoalTool, goalTools } from "./goal-tools.js";
import type { Hosted } from "./hosting.js";
import { withProgress } from "./progress.js";
import { flawOfArguments, type Offer, toolError, type ToolRequest } from "./serving.js";

interface Arguments {
  readonly question?: string;
  readonly fact?: string;
  readonly goal?: string;
  readonly values?: Record<string, unknown>;
  readonly most?: number;
}

/** The data, and the English. */
type Answer = readonly [data: object, text: string, isError?: boolean];

export class AgentTools implements Offer {
  private readonly goals: readonly GoalTool[];
  private readonly screen: Screen;

  constructor(
    private readonly hosted: Hosted,
    private readonly isTrusting: boolean,
  ) {
    const { library, live } = hosted;
    this.screen = new Screen(library, live, isTrusting);
    this.goals = goalTools(
      live.mind.executive.plans.plans,
      GENERAL_TOOLS.map(({ name }) => name),
    );
  }

  get instructions(): string {
    return instructionsFor(this.hosted.live.mind);
  }

  tools(): readonly Tool[] {
    return [...GENERAL_TOOLS, ...this.goals.map((each) => each.tool)];
  }

  async call(called: Tool, request: ToolRequest): Promise<CallToolResult> {
    const input = request.params.arguments ?? {};
    const flaw = await flawOfArguments(called, input);
    if (flaw !== undefined) return toolError(`The arguments are not valid: ${flaw}`);
    try {
      const [data, text, isError = false] = await this.answer(called, input, request);
      // A client that reads only text is given the data too, as the protocol advises.
      const serialised = JSON.stringify(data);
      const content = [text, serialised].map((each) => ({ type: "text" as const, text: each }));
      return { content, structuredContent: JSON.parse(serialised) as object, isError };
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      return toolError(error.diagnostics.map((each) => describe(each)).join("\n"));
    }
  }

  private answer(
    called: Tool,
    input: Arguments & Record<string, unknown>,
    request: ToolRequest,
  ): Answer | Promise<Answer> {
    const typed = this.goals.find((each) => each.tool === called);
    if (typed) {
      const values = [...typed.variables].map(
        ([parameter, name]) => [name, input[parameter]] as const,
      );
      return this.achieve(withValues(typed.goal, Object.fromEntries(values)), request);
    }
    const text = (input.question ?? input.fact ?? input.goal!).trim();
    const { name } = called;
    const isEnglish =
      name === "ask" ? text.endsWith("?") : /^\p{Lu}/u.test(text) && name !== "plan";
    if (isEnglish) return this.say(name, text, request);
    const code = withValues(text, input.values);
    if (name === "ask") return this.ask(code, input.most ?? USUAL_MOST, request);
    if (name === "achieve") return this.achieve(code, request);
    if (name === "plan") return this.plan(code, request);
    return name === "tell" ? this.tell(code) : this.explain(code);
  }

  private get wording(): Wording {
    return Wording.of(this.hosted.live.mind);
  }

  private async ask(code: Formula, most: number, { signal }: ToolRequest): Promise<Answer> {
    const question = this.screen.question(code);
    // One more is asked for, to tell whether there are more.
    const answer = await this.hosted.agent.ask(code, { most: most + 1, signal });
    const bindings = answer.bindings.slice(0, most);
    const hasMore = answer.bindings.length > most;
    const opening = { true: "Yes.", false: "No.", unknown: "I do not know." }[answer.truth];
    const lines = bindings.flatMap((values) => {
      const instance = mapVariables(question, (each) =>
        values[each.name] === undefined ? each : fromPlain(values[each.name]),
      );
      const literals = literalsIn(instance);
      return literals.length > 0 ? sentence(this.wording.clauses(literals)) : [];
    });
    const text = [opening, ...new Set(lines), ...(hasMore ? ["There are more."] : [])].join(" ");
    return [{ truth: answer.truth, bindings, hasMore }, text];
  }

  private tell(code: Formula): Answer {
    const { agent } = this.hosted;
    if (this.isTrusting && code.pieces.at(-1)!.endsWith(".")) {
      agent.load(code, { file: "the client" });
      return [{ isAccepted: true }, "I have added that to my program."];
    }
    const [fact, literal] = this.screen.fact(code);
    agent.tell(fact);
    return [{ isAccepted: true }, sentence(`I now believe that ${this.wording.clause(literal)}`)];
  }

  private async plan(code: Formula, { signal }: ToolRequest): Promise<Answer> {
    this.screen.question(code);
    const result = await this.hosted.agent.plan(code, { signal });
    if (result.status !== "found") return [result, sentence(result.message)];
    const steps = result.steps.map((each) => this.wording.act(fromPlainLiteral(each)));
    return [
      result,
      steps.length > 0 ? sentence(`I would ${steps.join(", then ")}`) : "That is so already.",
    ];
  }

  private async achieve(code: Formula, { signal, report }: ToolRequest): Promise<Answer> {
    const { agent, library } = this.hosted;
    const goal = this.screen.goal(code);
    const outcome = await withProgress(library, report, () => agent.post(goal, { signal }).outcome);
    return [outcome, describeOutcome(outcome), outcome.status !== "achieved"];
  }

  private explain(code: Formula): Answer {
    this.screen.question(code);
    const explanation = this.hosted.agent.why(code);
    return [explanation, explanation.details().join("\n")];
  }

  private async say(name: string, text: string, { signal, report }: ToolRequest): Promise<Answer> {
    const kind = name === "tell" ? "statement" : name === "achieve" ? "request" : "question";
    const { answers, formulas, truth, explanation, status }: Reply = await this.hosted.directly(
      (agent) => {
        this.screen.sentence(text, kind);
        return withProgress(this.hosted.library, report, () => agent.say(text, { signal }));
      },
    );
    const said = explanation?.details().join("\n") ?? (answers.join(" ") || "I have noted that.");
    if (kind !== "request") return [explanation ?? { truth, answers, formulas }, said];
    return [
      { status: status ?? "failed", bindings: {}, message: said },
      said,
      status !== "achieved",
    ];
  }
}

function describeOutcome({ status, bindings, message }: Outcome): string {
  if (status === "failed") return sentence(`the goal failed: ${message!}`);
  if (status !== "achieved") return "The goal was dropped.";
  const values = Object.entries(bindings).map(
    ([name, each]) => `${name} is ${JSON.stringify(each)}.`,
  );
  return ["Done.", ...values].join(" ");
}

/** The conjuncts that can be put into words. */
function literalsIn(formula: Term): Term[] {
  if (hasFunctor(formula, AND)) return formula.args.flatMap(literalsIn);
  return isLiteral(formula) && !isInternalAction(formula) ? [formula] : [];
}
