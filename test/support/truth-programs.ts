/* Random programs over three things, each with a model of its rules and plans for an oracle to read. */
import type { Random } from "../../src/kernel/random.js";

export const THINGS = ["o1", "o2", "o3"];
const FACTS = ["red", "big", "wet", "hot"];
export const QUALITIES = [...FACTS, "safe", "dirty", "cold"];
/** A goal's plans call only those after it, so every run ends. */
const GOALS = ["serve", "clean", "wash"];
const ACTIONS = ["push", "lift"];
export const VERBS = [...GOALS, ...ACTIONS, "touch"];

export interface Condition {
  quality: string;
  /** A thing, or a variable. */
  of: string;
  isNegated?: boolean;
}

export interface Model {
  language: "agentspeak" | "snepslog";
  text: string;
  /** The program of an agent that sends messages. */
  boss: string;
  /** Each concludes a quality of X. */
  rules: { quality: string; conditions: Condition[] }[];
  /** By line. A step is a verb and its object. */
  plans: Map<number, { trigger: string; conditions: Condition[]; steps: string[][] }>;
  /** The actions that the environment refuses. */
  failing: string[];
}

function toolsOf(random: Random) {
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)]!;
  const chance = (odds: number) => random.fraction() < odds;
  const some = <Item>(least: number, most: number, make: () => Item): Item[] =>
    Array.from({ length: least + random.below(most - least + 1) }, make);
  const facts = FACTS.flatMap((quality) =>
    THINGS.filter(() => chance(0.45)).map((thing) => `${quality}(${thing}).`),
  );
  return { pick, chance, some, facts };
}

export function agentSpeakProgram(random: Random): Model {
  const { pick, chance, some, facts } = toolsOf(random);
  const condition = (among: string[]) => ({
    quality: pick(among),
    of: "X",
    isNegated: chance(0.3),
  });
  const written = (conditions: Condition[]) =>
    conditions
      .map(({ quality, of, isNegated }) => `${isNegated ? "not " : ""}${quality}(${of})`)
      .join(" & ") || "true";
  const rule = (quality: string, among: string[]) => ({
    quality,
    conditions: [{ quality: pick(among), of: "X" }, ...some(0, 1, () => condition(among))],
  });
  const [derived, clauses] = [
    some(1, 2, () => rule("dirty", FACTS)),
    some(1, 2, () => rule("safe", [...FACTS, "dirty"])),
  ];
  const ruleText = ({ quality, conditions }) => `${quality}(X) :- ${written(conditions)}.`;
  const lines = [
    facts.join(" "),
    "{ begin derive }",
    ...derived.map(ruleText),
    "{ end }",
    ...clauses.map(ruleText),
  ];
  if (chance(0.5))
    lines.push("{ begin forbid }", `${pick(["push", "wash"])}(X) :- ${pick(FACTS)}(X).`, "{ end }");
  lines.push(...some(1, 3, () => `!${pick(GOALS)}(${pick(THINGS)}).`));
  const plans: Model["plans"] = new Map();
  const addPlan = (trigger: string, verbs: string[], mayChange: boolean) => {
    const conditions: Condition[] = some(0, 2, () => condition(QUALITIES));
    const objects = ["X", "X", "X", pick(THINGS)];
    if (chance(0.25)) {
      conditions.push(
        { quality: pick(FACTS), of: "Y" },
        ...some(0, 1, () => ({ ...condition(FACTS), of: "Y" })),
      );
      objects.push("Y", "Y", "Y");
    }
    const steps = some(1, 3, () => [pick(verbs), pick(objects)]);
    const body = steps.flatMap(([verb, object]) => [
      ...(mayChange && chance(0.25) ? [`${pick(["+", "-"])}${pick(FACTS)}(X)`] : []),
      ...(chance(0.1) ? [pick([".wait(2)", `?${pick(FACTS)}(X)`])] : []),
      `${GOALS.includes(verb!) ? "!" : ""}${verb}(${object})`,
    ]);
    plans.set(lines.push(`${trigger}(X) : ${written(conditions)} <- ${body.join("; ")}.`), {
      trigger,
      conditions,
      steps,
    });
  };
  for (const [at, goal] of GOALS.entries()) {
    const lower = [...GOALS.slice(at + 1), ...GOALS.slice(at + 1), ...ACTIONS];
    some(1, 3, () => addPlan(`+!${goal}`, lower, true));
    if (chance(0.3)) addPlan(`-!${goal}`, ACTIONS, false);
  }
  some(0, 1, () => addPlan(`${pick(["+", "-"])}${pick([...FACTS, "dirty"])}`, ACTIONS, false));
  if (chance(0.6))
    plans.set(
      lines.push(
        `@look[to_know] +?cold(X) <- touch(X); ${pick(["+cold(X)", "+cold(o1)", "true"])}.`,
      ),
      {
        trigger: "+?cold",
        conditions: [],
        steps: [["touch", "X"]],
      },
    );
  const message = () => {
    const performative = pick(["achieve", "achieve", "tell", "tell", "untell", "unachieve"]);
    const content = `${pick(performative.endsWith("tell") ? FACTS : GOALS)}(${pick(THINGS)})`;
    return `${chance(0.3) ? ".wait(1); " : ""}.send(agent, ${performative}, ${content});`;
  };
  return {
    language: "agentspeak",
    text: lines.join("\n"),
    boss: ["!direct. +!direct <-", ...some(0, 5, message), "true."].join("\n"),
    rules: [...derived, ...clauses],
    plans,
    failing: some(0, 2, () => `${pick([...ACTIONS, "touch"])}(${pick(THINGS)})`),
  };
}

export function snepsProgram(random: Random): Model {
  const { pick, chance, some, facts } = toolsOf(random);
  const rules = ["safe", "dirty"].map((quality) => ({
    quality,
    conditions: [...new Set(some(1, 2, () => pick(FACTS)))].map((each) => ({
      quality: each,
      of: "X",
    })),
  }));
  const known = [...FACTS, "safe", "dirty"];
  const act = (verbs: string[], object: string, depth: number): string => {
    const inner = (own = object) => act(verbs, own, depth - 1);
    const branch = () => `if(${pick(known)}(${object}), ${inner()})`;
    if (depth === 0 || chance(0.3)) return `${pick(verbs)}(${chance(0.8) ? object : pick(THINGS)})`;
    const name = `y${depth}`;
    return pick([
      () => `snsequence(${inner()}, ${inner()})`,
      () => `snif({${some(1, 2, branch).join(", ")}${chance(0.5) ? `, else(${inner()})` : ""}})`,
      () => `snif({${branch()}, else(${inner()})})`,
      () =>
        `${pick(["withsome", "withall"])}(?${name}, ${pick(known)}(?${name}), ${pick(verbs)}(?${name}))`,
    ])();
  };
  const forThings = (formula: string) => `all(x)(item(x) => ${formula}).`;
  const lines = [
    ...THINGS.map((thing) => `item(${thing}).`),
    ...facts,
    ...rules.map(
      ({ quality, conditions }) =>
        `all(x)({${conditions.map((each) => `${each.quality}(x)`).join(", ")}} &=> ${quality}(x)).`,
    ),
    ...GOALS.map((goal, at) =>
      forThings(`ActPlan(${goal}(x), ${act([...GOALS.slice(at + 1), ...ACTIONS], "x", 2)})`),
    ),
    ...some(0, 2, () =>
      forThings(`Precondition(${pick([...GOALS, ...ACTIONS])}(x), ${pick(known)}(x))`),
    ),
    ...some(0, 1, () => {
      const quality = pick(FACTS);
      return `${forThings(`Effect(touch(x), ${quality}(x))`)}\n${forThings(`GoalPlan(${quality}(x), touch(x))`)}`;
    }),
  ];
  return {
    language: "snepslog",
    text: lines.join("\n"),
    boss: "",
    rules,
    plans: new Map(),
    failing: some(0, 1, () => `${pick(ACTIONS)}(${pick(THINGS)})`),
  };
}
