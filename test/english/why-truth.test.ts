/* `PROPERTY_RUNS` sets how many programs of each language are tried, and `PROPERTY_SEED` gives others. */
import { describe, expect, test } from "vitest";
import { createSociety } from "../../src/index.js";
import { Random } from "../../src/kernel/random.js";
import { Oracle, type Question, type Seen } from "../support/truth-oracle.js";
import {
  agentSpeakProgram,
  QUALITIES,
  snepsProgram,
  THINGS,
  VERBS,
} from "../support/truth-programs.js";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 10);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);
const KINDS =
  "goal plan plan-rejected planned no-plan action step-failed act branch look forbidden request message belief-added belief-removed".split(
    " ",
  );

const textOf = (term) =>
  String(term?.text ?? term ?? "")
    .replace(/\[.*\]| /g, "")
    .replace(/'#bound'::'\?(\w+)'/g, "$1")
    .replace(/'(if|else)'/g, "$1")
    .replace(/^nonderivable\((.*)\)$/, "not $1")
    .replace(/\(_\w*\)|\([A-Z]\w*\)/, "(_)");

function seen(event): Seen {
  const {
    goal,
    action,
    act,
    literal,
    content,
    deed,
    sought,
    step,
    text,
    context,
    terms,
    chosen,
    steps,
    reason,
  } = event;
  return {
    ...event,
    performative: event.performative?.text,
    term: text ?? textOf(goal ?? action ?? act ?? literal ?? content ?? deed ?? sought ?? step),
    terms: (context ?? terms ?? chosen ?? steps ?? [reason]).map(textOf),
  };
}

/** Runs a program, and asks about every deed and literal that its words can make. */
async function interview(generate, seed: number) {
  const random = new Random(seed);
  const model = generate(random);
  const society = createSociety({
    fast: true,
    history: true,
    seed,
    console: { log() {}, warn() {} },
  });
  const [events, refused] = [[] as Seen[], new Set<number>()];
  for (const kind of KINDS) society.on(kind, (event) => events.push(seen(event)));
  for (const verb of ["push", "lift", "touch"])
    society.action(verb, () => {
      const { id, term } = events.findLast(({ kind }) => kind === "action")!;
      return !(model.failing.includes(term) && refused.add(id));
    });
  const agent = society.agent("agent", model.text, { language: model.language });
  society.agent("boss", model.boss);
  await society.run();
  if (model.language === "snepslog")
    for (let count = 0; count < 3; count++)
      await agent.say(`${random.pick(VERBS.slice(0, 3))} ${random.pick(THINGS)}.`);
  const oracle = new Oracle(model, [...events], refused);
  const answers: { asked: string; question: Question; lines: string[] }[] = [];
  const ask = (kind: Question["kind"], term: string) => {
    const asked = kind === "belief" ? term : `${kind}(${term})`;
    answers.push({
      asked,
      question: { kind, instances: [term] },
      lines: agent.why(asked).details(),
    });
  };
  for (const thing of THINGS) {
    for (const quality of QUALITIES) ask("belief", `${quality}(${thing})`);
    for (const verb of VERBS)
      for (const kind of ["did", "not did"] as const) ask(kind, `${verb}(${thing})`);
  }
  for (let count = 0; count < 4; count++) {
    const [verb, thing, quality] = [
      random.pick(VERBS),
      random.pick(THINGS),
      random.pick(QUALITIES.slice(0, 4)),
    ];
    const kind = random.pick(["did", "not did"] as const);
    const isDescribed = model.language === "snepslog";
    const things = isDescribed
      ? THINGS.filter((each) => oracle.holds(`${quality}(${each})`))
      : [thing];
    const asked = `Why ${kind === "did" ? "did" : "didn't"} you ${verb} ${isDescribed ? `a ${quality} item` : thing}?`;
    const { answers: lines } = await agent.say(`${asked} Tell me more.`);
    answers.push({
      asked,
      question: { kind, instances: things.map((each) => `${verb}(${each})`) },
      lines: lines.slice(1),
    });
  }
  society.stop();
  return { model, oracle, answers };
}

describe.each([
  ["AgentSpeak", agentSpeakProgram],
  ["SNePSLOG", snepsProgram],
])("in random %s programs", (_, generate) => {
  let samples: Promise<Awaited<ReturnType<typeof interview>>[]> | undefined;

  test(
    "every statement of an explanation is true of the run, and of the instance asked about",
    async () => {
      const faults: string[] = [];
      let statements = 0;
      for (let seed = SEED; seed < SEED + RUNS && faults.length < 200; seed++) {
        const { model, oracle, answers } = await interview(generate, seed);
        for (const { asked, question, lines } of answers) {
          statements += lines.length;
          for (const line of oracle.faults(question, lines).slice(0, 1))
            faults.push(`seed ${seed}: ${asked}: ${line}`);
        }
        if (RUNS === 1 && faults.length > 0)
          console.log(
            model.text,
            model.boss,
            model.failing,
            "\n" +
              oracle["events"]
                .map((e) =>
                  [e.id, e.cause, e.kind, e.state ?? e.stage ?? e.trigger, e.term, e.terms].join(
                    " ",
                  ),
                )
                .join("\n"),
          );
      }
      if (process.env.PROPERTY_RUNS) console.log(`${RUNS} programs, ${statements} statements`);
      expect(faults.join("\n")).toBe("");
      expect(statements).toBeGreaterThan(60 * RUNS);
    },
    20_000 + 1000 * RUNS,
  );

  test("a condition that ceased to hold during a look is the one that is blamed", async () => {
    const { oracle, answers } = await interview(generate, 860);
    expect(answers.flatMap(({ question, lines }) => oracle.faults(question, lines))).toEqual([]);
  });

  test.each([
    [
      "another thing",
      (line) => line.replace(/o(\d)(?!.*o\d)/, (_, number) => `o${(number % 3) + 1}`),
    ],
    ["another time", (line) => line.replace(/\d+ ms/, "77 ms")],
    [
      "the opposite",
      (line) =>
        line
          .replace(/did not know/, "believed")
          .replace(/^I tried to (\w+ o\d) at (\d+ ms).*/, "But I did $1, at $2."),
    ],
    [
      "a denial",
      (line) =>
        line.replace(
          /^I (?:tried to )?(push|lift|wash|clean)(?:ed)? (o\d) because.*/,
          "I do not recall setting out to $1 $2.",
        ),
    ],
  ])("the oracle notices a short answer that is changed to %s", async (_, plant) => {
    samples ??= Promise.all([1, 2, 3].map((seed) => interview(generate, seed)));
    const verdicts = (await samples).flatMap(({ oracle, answers }) =>
      answers
        .filter(({ lines: [first] }) => plant(first) !== first)
        .map(({ question, lines: [first] }) => oracle.faults(question, [plant(first)]).length > 0),
    );
    expect(verdicts.length).toBeGreaterThan(2);
    // By chance, a changed sentence may be true too.
    expect(verdicts.filter(Boolean).length).toBeGreaterThanOrEqual(0.9 * verdicts.length);
  });
});
