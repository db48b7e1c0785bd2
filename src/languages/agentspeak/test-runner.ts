import { ASSUMED, SELF } from "../../beliefs/belief.js";
import { eventFor } from "../../intentions/belief-update.js";
import type { GoalEnd, Plan } from "../../intentions/configuration.js";
import { dropIntention } from "../../intentions/goal-control.js";
import type { Failure } from "../../intentions/step-result.js";
import type { Diagnostic } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { bare, union, withAnnotations } from "../../logic/annotations.js";
import { atom, equal } from "../../logic/term.js";
import type { RunEnd } from "../../society/society.js";
import { isLiteral } from "./forms.js";
import { asksForArtifacts } from "./jacamo-library.js";
import { removePlan } from "./plan-changes.js";
import { print } from "./printer.js";
import { provideArtifacts } from "./project-artifacts.js";
import type { AgentSpeak } from "./runtime.js";

export interface TestResult {
  readonly name: string;
  readonly assertions: number;
  readonly failures: readonly Diagnostic[];
}

/** In logical milliseconds: how long a test may take, and how long what it started may go on after it. */
const TIME_LIMIT = 600_000;
const SETTLING_TIME = 2000;
/** How many cycles a test may take. A busy loop would need hours to reach the time limit. */
const CYCLE_LIMIT = 20_000_000;

const UNFINISHED: Readonly<Record<RunEnd, string>> = {
  quiet: "it waits for something that cannot happen",
  paused: "it did not finish in time",
  stopped: "the agents were stopped before its end",
};

/** Runs a file's plans that are annotated `[test]`, in order, in one agent. */
export async function runTests(
  runtime: AgentSpeak,
  source: Source,
  name: string,
): Promise<TestResult[]> {
  const { society } = runtime;
  const program = runtime.loader.compile(source);
  const tests = program.plans.filter(
    ({ kind, label }) => kind === "+!" && label.annotations?.items.includes(atom("test")),
  );
  if (tests.length === 0) return [];
  if (asksForArtifacts(program)) provideArtifacts(runtime, program.items);
  const agent = runtime.createAgent(name, program);
  let current = { assertions: 0, failures: [] as Diagnostic[] };
  const fail = (message: string, span: Diagnostic["span"]): number =>
    current.failures.push({ severity: "error", message, span });
  society.trace.subscribe(
    (event) => {
      if (event.kind === "assertion") current.assertions++;
      if (
        event.kind === "assertion"
          ? !event.holds
          : event.diagnostic.trouble === "unhandled-failure" && event.agent === name
      ) {
        fail(event.kind === "assertion" ? event.message : event.diagnostic.message, event.span);
      }
    },
    ["assertion", "warning"],
  );

  const run = async (test: Plan): Promise<void> => {
    const { trigger, span } = test;
    if (!isLiteral(trigger)) return void fail("a test's trigger must be a literal", span);
    if (society.isStopped || !agent.isAlive)
      return void fail("it did not run, since an earlier test ended its agent", span);
    // An earlier test with the same goal would be chosen again in place of this one.
    for (const earlier of tests.slice(0, tests.indexOf(test)))
      if (equal(earlier.trigger, trigger)) removePlan(agent, earlier.label, SELF);
    let end: GoalEnd | undefined;
    const observer = {
      isSilent: true,
      ended: (how: GoalEnd, _: unknown, failure?: Failure) => {
        end = how;
        if (failure?.isDeliberate) fail(failure.message, span);
      },
    };
    agent.executive.post(
      eventFor("+!", withAnnotations(trigger, union(trigger.annotations, ASSUMED))).note({
        observer,
        span,
      }),
    );
    agent.wake();
    let cycles = 0;
    const outcome = await society.run({
      fast: true,
      milliseconds: TIME_LIMIT,
      until: () => end !== undefined || ++cycles > CYCLE_LIMIT,
    });
    if (!end) fail(UNFINISHED[outcome], span);
    else if (end === "dropped") fail("it was dropped before its end", span);
    if (end) await society.run({ fast: true, milliseconds: SETTLING_TIME });
    else
      for (const intention of agent.executive.intentions())
        dropIntention(agent.executive, intention);
  };

  const results: TestResult[] = [];
  for (const test of tests) {
    await run(test);
    results.push({
      name: print(isLiteral(test.trigger) ? bare(test.trigger) : test.trigger),
      ...current,
    });
    current = { assertions: 0, failures: [] };
  }
  society.stop();
  return results;
}
