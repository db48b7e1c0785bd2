import { plural } from "../../kernel/diagnostic.js";
import { type JavaClass, simpleName } from "../../languages/agentspeak/java/outline.js";
import { actionsOf } from "./actions.js";
import {
  callsIn,
  functorsTestedIn,
  integersOf,
  mentions,
  methodsOf,
  numbersIn,
  stringsOf,
  superclassOf,
} from "./java-facts.js";
import { perceptsOf } from "./percepts.js";
import {
  declarationOf,
  type Draft,
  examplesOf,
  grouped,
  type Order,
  type Use,
} from "./skeleton.js";
import { comment, indented, key, paragraphs, quoted, Scope, unwritten } from "./typescript.js";

/** Jason's grid has the lower bits for agents and obstacles. */
const LEAST_OBJECT = 8;
const USUAL_SIDE = 10;
const LONGEST_SIDE = 4096;

/** `isElsewhere` tells the actions that artifacts do. */
export function environmentSkeleton(order: Order, isElsewhere: (name: string) => boolean): Draft {
  const { java, sources, inventory, identifier } = order;
  const relatives = java ? sources.relativesOf(java) : [];
  const lineage = java ? sources.lineageOf(java) : [];
  const isStepped = lineage.some((each) => superclassOf(each)?.endsWith("TimeSteppedEnvironment"));
  const hasRoundWork = lineage
    .flatMap(methodsOf)
    .some(({ name }) => /^step(Start|Finish)ed$/.test(name));
  const grid = relatives.some((each) => mentions(each, "GridWorldModel"))
    ? gridOf(relatives)
    : undefined;
  const tokens = lineage.flatMap((each) => each.tokens);
  const actions = [...actionsOf(inventory, functorsTestedIn(tokens))].filter(
    ([name]) => !isElsewhere(name),
  );
  const labels = new Set(actions.map(([name]) => quoted(name)));
  // The code for an action mostly follows the test for its name, up to that for the next or the end of the method.
  const numbersFor = (name: string): number[] => {
    const start = tokens.indexOf(quoted(name));
    const end = tokens.findIndex(
      (each, at) => at > start && (labels.has(each) || /^(else|void|public|private)$/.test(each)),
    );
    return start < 0 || end < 0 ? [] : numbersIn(tokens.slice(start, end));
  };
  const percepts = perceptsOf(inventory, relatives.flatMap(stringsOf));
  const members = paragraphs(
    grid ? [grid.field] : [],
    initOf(order, [...(grid?.making ?? []), ...(isStepped ? [roundsOf(lineage)] : [])]),
    grid
      ? ["agentJoined(agent: string): void {", "  // this.grid.place(agent, { x: 0, y: 0 });", "}"]
      : [],
    [
      "*perceive(agent: string, world: World): Iterable<Percept> {",
      ...indented(paragraphs(...[...percepts].map((each) => perceptOf(order, ...each)))),
      "}",
    ],
    [
      "actions = {",
      ...indented(
        paragraphs(...actions.map((each) => actionOf(order, ...each, numbersFor(each[0])))),
      ),
      "};",
    ],
    isStepped && hasRoundWork ? ["afterRound(round: number, world: World): void {}"] : [],
  );
  return {
    heading: [
      "It has the actions that the agents call and, as comments, the percepts that they test.",
      "An action fails until it is written. See docs/guides/environments.md.",
    ],
    code: [
      `export default class ${identifier} implements Environment {`,
      ...indented(members),
      "}",
    ],
    summary: [
      plural(actions.length, "action"),
      plural(percepts.size, "percept"),
      ...(grid ? ["a grid"] : []),
      ...(isStepped ? ["rounds"] : []),
    ].join(", "),
  };
}

function initOf({ named: { name, args = [] } }: Order, body: readonly string[]): string[] {
  const parameters = args.map((each, at) => `, argument${at + 1}: ${typeof each}`).join("");
  const written = args.map((each) => JSON.stringify(each)).join(", ");
  return [
    ...(args.length > 0 ? [comment(`The project has ${name}(${written}).`)] : []),
    `init(world: World${parameters}): void {`,
    ...indented(body),
    "}",
  ];
}

function actionOf(
  { parameters, file }: Order,
  name: string,
  uses: readonly Use[],
  numbers: readonly number[],
): string[] {
  const calls = uses.map(({ term }) => term);
  const own = parameters.of(calls, new Scope(["agent", "world"]), numbers).map(declarationOf);
  return [
    ...examplesOf(uses),
    `${key(name)}: (${["{ agent, world }: ActionRequest", ...own].join(", ")}): boolean => {`,
    `  ${unwritten(name, file)}`,
    "},",
  ];
}

function perceptOf({ parameters }: Order, name: string, uses: readonly Use[]): string[] {
  return [...grouped(uses, ({ term }) => String(term.args.length)).values()].flatMap((some) => {
    const tests = some.map(({ term }) => term);
    const values = parameters.of(tests, new Scope()).map((each) => each.name);
    return [...examplesOf(some), comment(`yield [${[quoted(name), ...values].join(", ")}];`)];
  });
}

function roundsOf(lineage: readonly JavaClass[]): string {
  const policy = ["ignore", "fail"].find((word) =>
    lineage.some((each) => mentions(each, `${word}Second`)),
  );
  return `world.startRounds(${policy ? `{ secondAction: "${policy}" }` : ""});`;
}

/** Its size is what the model passes to `GridWorldModel`, and its layers are the bits that are put in cells. */
function gridOf(classes: readonly JavaClass[]): { field: string; making: string[] } {
  const integers = new Map(classes.flatMap(integersOf).reverse());
  const valueOf = ([word = "", ...rest]: readonly string[]): number =>
    rest.length > 0 ? NaN : (integers.get(simpleName(word)) ?? Number(word));
  const models = classes.filter((each) => mentions(each, "GridWorldModel"));
  const size = models
    .flatMap((each) => callsIn(each, /^(super|GridWorldModel)$/))
    .filter(({ length }) => length === 3)
    .map((args) => args.slice(0, 2).map(valueOf))
    .find((sides) => sides.every((side) => side >= 1 && side <= LONGEST_SIDE));
  const objects = classes
    .flatMap((each) => callsIn(each, /^(add|set|remove|hasObject)$/))
    .map(([first = []]) => first)
    .filter(
      (first) => valueOf(first) >= LEAST_OBJECT && Number.isInteger(Math.log2(valueOf(first))),
    )
    .map(([word]) => simpleName(word!))
    .filter((name) => /^\p{Lu}[\p{Lu}\p{N}_]*$/u.test(name))
    .map((name) => name.toLowerCase());
  const layers = [...new Set(objects)].filter((name) => name !== "wall").map(key);
  const [width, height] = size ?? [USUAL_SIDE, USUAL_SIDE];
  const entries = (value: string, separator: string): string =>
    layers.map((name) => `${name}: ${value}`).join(separator);
  const withLayers = layers.length > 0 ? `, layers: { ${entries("{}", ", ")} }` : "";
  return {
    field: `grid!: Grid${layers.length > 0 ? `<{ ${entries("true", "; ")} }>` : ""};`,
    making: [
      ...(size ? [] : ["// The Java works out its size as it runs, so put the right one here."]),
      `this.grid = world.createGrid({ width: ${width}, height: ${height}${withLayers} });`,
    ],
  };
}
