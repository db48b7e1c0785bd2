// The game's world, which is its agents' environment.
import type { ActionRequest, Environment, Plain, World } from "conatus/agentspeak";

export type Point = readonly [x: number, y: number];

export const PLACES: Readonly<Record<string, Point>> = {
  field: [100, 90],
  mill: [360, 70],
  forest: [620, 100],
  cottage: [100, 350],
  square: [330, 230],
  bakery: [380, 390],
  inn: [560, 260],
  pond: [630, 400],
};

export const ROADS = [
  ["field", "mill"],
  ["mill", "forest"],
  ["field", "cottage"],
  ["mill", "square"],
  ["cottage", "square"],
  ["cottage", "bakery"],
  ["square", "bakery"],
  ["square", "inn"],
  ["forest", "inn"],
  ["inn", "pond"],
  ["bakery", "pond"],
] as const;

export const VILLAGERS = [
  { name: "Ada", wants: "bread", home: "cottage", colour: "#c2410c" },
  { name: "Bram", wants: "plank", home: "inn", colour: "#1d4ed8" },
  { name: "Cora", wants: "pie", home: "square", colour: "#7e22ce" },
] as const;

const MILLISECONDS_A_PIXEL = 7;

/** What is drawn of a villager. It is on its way until `departure + duration`. */
type Figure = {
  from: string;
  to: string;
  departure: number;
  duration: number;
  caption: string;
  delivered: number;
};

type State = { closed: boolean[]; figures: Record<string, Figure> };

export class Village implements Environment {
  state: State = {
    closed: ROADS.map(() => false),
    figures: Object.fromEntries(
      VILLAGERS.map(({ name, home }) => [
        name,
        { from: home, to: home, departure: 0, duration: 1, caption: "", delivered: 0 },
      ]),
    ),
  };

  init(world: World): void {
    for (const road of ROADS.keys()) this.setClosed(road, false, world);
  }

  act({ agent, name, args: [subject, milliseconds] }: ActionRequest, world: World): void {
    const figure = this.state.figures[agent]!;
    if (name === "walk") {
      const trip = { from: figure.to, to: subject, departure: world.now(), duration: milliseconds };
      Object.assign(figure, trip, { caption: `to the ${subject as string}` });
    }
    if (name === "make") figure.caption = `making ${subject as string}`;
    if (name === "ponder") figure.caption = "no way through";
    if (name === "deliver")
      Object.assign(figure, { caption: "home", delivered: figure.delivered + 1 });
  }

  setClosed(road: number, isClosed: boolean, world: World): void {
    const [one, other] = ROADS[road]!;
    const milliseconds = Math.round(distance(PLACES[one]!, PLACES[other]!) * MILLISECONDS_A_PIXEL);
    const change = isClosed ? "remove" : "add";
    world.percepts()[change]("road", one, other, milliseconds);
    world.percepts()[change]("road", other, one, milliseconds);
    this.state.closed[road] = isClosed;
  }

  // With these two, the village is a part of the society's snapshots.
  save(): State {
    return this.state;
  }

  restore(saved: Plain): void {
    this.state = saved as State;
  }
}

export function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

export function between([x, y]: Point, [endX, endY]: Point, fraction: number): Point {
  return [x + (endX - x) * fraction, y + (endY - y) * fraction];
}

/** Where a road's gate stands. */
export function gateOf(road: number): Point {
  const [one, other] = ROADS[road]!;
  return between(PLACES[one]!, PLACES[other]!, 0.5);
}
