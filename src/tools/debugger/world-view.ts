/* A world as a map: a roadmap with `is_at`, or an environment whose percepts give coordinates. */
import type { Agent } from "../../agent/agent.js";
import type { Scene } from "../../agent/skills.js";
import { PERCEIVED } from "../../beliefs/belief.js";
import { atomOf, complement, isNegative } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import { equal, type Structure, structure, type Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import type { Arrangement, Thing, WorldView } from "./views.js";

const MOST_DIFFERENCES = 40;
const MOST_THINGS = 400;
const LARGEST_SIDE = 64;
const POSITION = /^(is_at|at|pos|position|location|cell|obstacle|wall)$/;

type Print = (term: Term) => string;
type Position = Pick<Thing, "from" | "to" | "along">;

export function worldOf(agent: Agent, { environment, agents }: Society): WorldView | undefined {
  const { print } = agent.executive.conduct;
  if (agent.situation) return mapOf(agent.situation.scene(), agent, print);
  const truth = environment?.offered?.().filter(isPosition) ?? [];
  if (truth.length === 0) return undefined;
  const believed = agent.beliefs.literals().filter(isPosition);
  const cells = [...truth, ...believed].map(({ args }) => args.slice(-2) as number[]);
  const [columns, rows] = [0, 1].map((axis) =>
    cells.reduce((most, cell) => Math.max(most, cell[axis]! + 1), 0),
  );
  const points = Array.from({ length: columns! * rows! }, (_, at) => {
    const cell = [at % columns!, Math.floor(at / columns!)] as const;
    return { name: cell.join(), cell };
  });
  const arrange = (literals: readonly Structure[]): Arrangement => {
    const cellOf = ({ args }: Structure): string => (args.slice(-2) as number[]).join();
    const isWall = ({ functor }: Structure): boolean => /obstacle|wall/.test(functor.name);
    const things = literals
      .filter((each) => !isWall(each))
      .slice(0, MOST_THINGS)
      .map((each): Thing => {
        const name =
          each.args.length > 2
            ? print(each.args[0]!)
            : agents.size === 1
              ? agent.name
              : each.functor.name;
        return {
          name,
          kind: name === agent.name ? "self" : agents.has(name) ? "agent" : "object",
          from: cellOf(each),
          to: cellOf(each),
          along: 0,
        };
      });
    return { things, blocked: literals.filter(isWall).map(cellOf) };
  };
  return {
    points,
    roads: [],
    truth: arrange(truth),
    belief: arrange(believed),
    events: [],
    ...differences(truth, believed, print),
  };
}

function isPosition({ functor, args }: Structure): boolean {
  const isCoordinate = (each: Term): boolean =>
    Number.isInteger(each) && (each as number) >= 0 && (each as number) < LARGEST_SIDE;
  return (
    POSITION.test(functor.name) &&
    (args.length === 2 || args.length === 3) &&
    args.slice(-2).every(isCoordinate)
  );
}

function mapOf({ self, facts, events, roads }: Scene, { beliefs }: Agent, print: Print): WorldView {
  const truth = facts.literals();
  const spoken = new Set(truth.map(({ functor }) => functor));
  // What it believes of matters that the world never mentions is no mistake.
  const believed = beliefs
    .literals()
    .filter(
      (each) => spoken.has(atomOf(each).functor) || beliefs.find(each)?.annotations === PERCEIVED,
    );
  const names = truth
    .filter(({ functor }) => functor.name === "point")
    .map(({ args }) => print(args[0]!));
  const positions = new Map<string, Position>(
    names.map((name) => [name, { from: name, to: name, along: 0 }]),
  );
  const stretches = roads.flatMap((road) => {
    const stops = road.filter(({ isPoint }) => isPoint);
    return stops.slice(1).map((end, at) => {
      const start = stops[at]!;
      const [from, to, length] = [print(start.place), print(end.place), end.offset - start.offset];
      for (const { place, offset } of road)
        if (offset > start.offset && offset < end.offset)
          positions.set(print(place), { from, to, along: (offset - start.offset) / length });
      return { from, to, length };
    });
  });
  const isAgent = (name: Term): boolean =>
    ["agent", "is_animate"].some((kind) => facts.has(structure(kind, name)));
  const arrange = (literals: readonly Structure[]): Arrangement => {
    const things = literals.flatMap(({ functor, args: [name, place] }): Thing[] => {
      const position =
        functor.name === "is_at" && place !== undefined && positions.get(print(place));
      return position
        ? [
            {
              name: print(name!),
              kind: equal(name!, self) ? "self" : isAgent(name!) ? "agent" : "object",
              ...position,
            },
          ]
        : [];
    });
    const taken = literals
      .filter(({ functor, args }) => functor.name === "is_occupied" && args.length === 1)
      .map(({ args }) => print(args[0]!));
    const rank = ({ kind }: Thing): number => ["self", "agent", "object"].indexOf(kind);
    things.sort(
      (one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name, "en"),
    );
    return {
      things: things.slice(0, MOST_THINGS),
      blocked: taken.filter(
        (point) => !things.some(({ kind, from }) => kind !== "object" && from === point),
      ),
    };
  };
  return {
    points: withCells(names),
    roads: stretches,
    truth: arrange(truth),
    belief: arrange(believed),
    events: events.map(print),
    ...differences(truth, believed, print),
  };
}

/** Points make a grid if each name has a row and a column in it. */
function withCells(names: readonly string[]): WorldView["points"] {
  const cells = names.map((name) => /^\D*(\d+)\D+(\d+)\D*$/.exec(name)?.slice(1).map(Number));
  const isGrid =
    cells.every((cell) => cell?.every((each) => each < LARGEST_SIDE)) &&
    new Set(cells.map(String)).size === cells.length;
  return names.map((name, at) =>
    isGrid ? { name, cell: [cells[at]![1]!, cells[at]![0]!] } : { name },
  );
}

function differences(
  truth: readonly Structure[],
  believed: readonly Structure[],
  print: Print,
): Pick<WorldView, "mistaken" | "unknown"> {
  const [isTrue, isBelieved] = [truth, believed].map((each) => new TermSet(each)) as [
    TermSet,
    TermSet,
  ];
  // What is known is a fact about beliefs, which the world does not store.
  const isMistaken = (literal: Structure): boolean =>
    atomOf(literal).functor.name !== "knows" &&
    (isNegative(literal) ? isTrue.has(complement(literal)) : !isTrue.has(literal));
  const first = (literals: readonly Structure[]): string[] =>
    literals.slice(0, MOST_DIFFERENCES).map(print).sort();
  return {
    mistaken: first(believed.filter(isMistaken)),
    unknown: first(truth.filter((each) => !isBelieved.has(each))),
  };
}
