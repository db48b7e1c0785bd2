import type { AgentMethod } from "../../languages/agentspeak/agent-classes/agent-class.js";
import { methodsOf } from "./java-facts.js";
import type { Draft, Order } from "./skeleton.js";
import { indented, paragraphs, quoted, unwritten } from "./typescript.js";

/** Each counterpart's signature, and the Java methods whose work it does. */
const COUNTERPARTS: Readonly<Record<Exclude<AgentMethod, "init">, readonly [string, ...string[]]>> =
  {
    selectOption: [selection("options", "PlanOption")],
    selectEvent: [selection("events", "PendingEvent")],
    selectIntention: [selection("intentions", "ReadyIntention")],
    selectMessage: [selection("messages", "UnreadMessage")],
    socAcc: ["(message: UnreadMessage, agent: string, world: World): boolean", "checkMail"],
  };

/** What else Jason's `Agent` and `AgArch` let a class change. */
const WITHOUT_COUNTERPART =
  `perceive act actionExecuted sendMsg broadcast buf brf killAcc selectAction addBel delBel
  relevantPlans applicablePlans reasoningCycleStarting reasoningCycleFinished canSleep wake load loadAS`.split(
    /\s+/,
  );

function selection(candidates: string, type: string): string {
  return `(${candidates}: readonly ${type}[], agent: string, world: World): ${type} | undefined`;
}

export function agentSkeleton({ java, sources, identifier, file }: Order): Draft {
  const inJava = new Set(
    (java ? sources.lineageOf(java) : []).flatMap(methodsOf).map(({ name }) => name),
  );
  const kept = Object.entries(COUNTERPARTS).filter(([name, [, ...others]]) =>
    [name, ...others].some((each) => inJava.has(each)),
  );
  const lost = WITHOUT_COUNTERPART.filter((each) => inJava.has(each));
  // To throw here would stop the run, and to say nothing would pass the class off as finished.
  const lacks = [...["initAg", "init"].filter((each) => inJava.has(each)), ...lost];
  const lack = lacks.length > 0 ? `the Java's ${lacks.join(", ")}` : "what the Java does";
  const init = [
    "init(agent: string, world: World, options: Readonly<Record<string, string>>): void {",
    `  world.print(${quoted(`${file} is yet to do ${lack}, for `)} + agent);`,
    "}",
  ];
  const members = paragraphs(
    lacks.length > 0 || kept.length === 0 ? init : [],
    ...kept.map(([name, [signature]]) => [
      `${name}${signature} {`,
      `  ${unwritten(name, file)}`,
      "}",
    ]),
  );
  const loss = `no counterpart for ${lost.join(", ")}`;
  return {
    heading: [
      "Until they are written, its selections take the first, and its socAcc drops mail. See docs/guides/agent-classes.md.",
      ...(lost.length > 0 ? [`There is ${loss}. Perceive and act in an environment.`] : []),
    ],
    code: [`export default class ${identifier} implements AgentClass {`, ...indented(members), "}"],
    summary:
      [kept.map(([name]) => name).join(", "), lost.length > 0 ? loss : ""]
        .filter(Boolean)
        .join("; ") || "init",
  };
}
