/* Offers another server's tools as they are, and passes on only the calls that an agent's prohibitions allow. */
import { ProtocolError as ServerRefusal } from "@modelcontextprotocol/client";
import { type CallToolResult, ProtocolError, type Tool } from "@modelcontextprotocol/server";
import { ActionFailure } from "../../environments/user-environment.js";
import { uniqueKey } from "../../kernel/unique-key.js";
import { Dependencies } from "../../languages/agentspeak/dependencies.js";
import type { Outcome } from "../../library/goals.js";
import type { ToolCaller } from "../../library/tools.js";
import { annotated } from "../../logic/annotations.js";
import { fromPlain, json, named } from "../../logic/plain.js";
import { type Structure, structure } from "../../logic/term.js";
import type { Hosted } from "./hosting.js";
import { flawOfArguments, type Offer, toolError, type ToolRequest } from "./serving.js";
import type { Upstream } from "./upstream.js";

/** A client's call on its way through the agent. The server's answer goes back as it came, and not by way of terms. */
interface Passage {
  readonly request: ToolRequest;
  answer?: CallToolResult | ServerRefusal;
}

export class Guard implements Offer {
  onChange: (() => void) | undefined = undefined;
  private readonly passages = new Map<string, Passage>();
  /** A call that an earlier process left in the store must not pass for one of these. */
  private readonly processKey = uniqueKey();
  private callCount = 0;
  private readonly volatilities = new WeakMap<object, boolean>();
  /** Settles when the calls that have taken a turn so far are over. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly hosted: Hosted,
    private readonly upstream: Upstream,
  ) {
    upstream.onTools = (tools) => {
      hosted.toolbox.offer(upstream, tools, this.forward);
      this.onChange?.();
    };
  }

  get instructions(): string | undefined {
    return this.upstream.instructions;
  }

  tools(): Promise<readonly Tool[]> {
    return this.upstream.tools();
  }

  async call(tool: Tool, request: ToolRequest): Promise<CallToolResult> {
    const input = request.params.arguments ?? {};
    const action = named(tool.name, [fromPlain(json(input))]);
    const rules = this.hosted.live.mind.executive.prohibitions?.about(action) ?? [];
    if (rules.length === 0) return this.pass(action, request);
    // The rules must read the arguments as the server will.
    const flaw = twinKey(tool, input) ?? (await flawOfArguments(tool, input));
    if (flaw !== undefined)
      return this.pass(action, request, `${tool.name} was not called: ${flaw}`);
    if (!this.volatilities.has(rules))
      this.volatilities.set(rules, new Dependencies(this.hosted.live.mind, rules).areVolatile);
    if (!this.volatilities.get(rules)) return this.pass(action, request);
    // What a look finds, or an earlier call has returned, could be changed by a call that is under way.
    const passed = this.turn.then(() => this.pass(action, request));
    this.turn = passed.catch(() => undefined);
    return passed;
  }

  private async pass(
    action: Structure,
    request: ToolRequest,
    refusal?: string,
  ): Promise<CallToolResult> {
    const token = `${this.processKey} ${++this.callCount}`;
    const passage: Passage = { request };
    this.passages.set(token, passage);
    let outcome: Outcome;
    try {
      const marked = annotated(action, [structure("request", token)]);
      outcome = await this.hosted.agent.perform(marked, request.signal, refusal);
    } finally {
      this.passages.delete(token);
    }
    const { answer } = passage;
    if (answer instanceof ServerRefusal)
      throw new ProtocolError(answer.code, answer.message, answer.data);
    return answer ?? toolError(outcome.message ?? `${request.params.name} was ${outcome.status}`);
  }

  /** A call with no token is the agent's own, as in a look. */
  private readonly forward: ToolCaller = async (name, input, signal, token) => {
    if (token === undefined) return this.upstream.call({ name, arguments: input }, signal);
    const passage = this.passages.get(token);
    if (!passage) throw new ActionFailure("interrupted", `the client that called ${name} has gone`);
    const { params, report } = passage.request;
    try {
      const answer = (passage.answer = await this.upstream.call(params, signal, report));
      // A result is made into a term only if a rule may read it.
      return answer.isError || this.hosted.library.host.society.calls?.detailOf(name) === "results"
        ? answer
        : {};
    } catch (error) {
      if (error instanceof ServerRefusal) passage.answer = error;
      throw error;
    }
  };
}

/** Some readers of JSON ignore the case of keys, and would take `Order` for the `order` that the rules have not seen. */
function twinKey({ inputSchema }: Tool, input: object): string | undefined {
  const parameters = Object.keys(inputSchema.properties ?? {});
  const folded = (key: string): string => key.toUpperCase().toLowerCase();
  for (const key of Object.keys(input).filter((each) => !parameters.includes(each))) {
    const meant = parameters.find((each) => folded(each) === folded(key));
    if (meant !== undefined) return `the argument ${JSON.stringify(key)} must be spelt ${meant}`;
  }
  return undefined;
}
