/* The truth, beside what the agent believes. */
import type { Arrangement, Thing, WorldView } from "conatus";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clipped, figure } from "../parts/controls.js";
import { type Size, useSize } from "../parts/hooks.js";
import { layOut, type Point } from "./map-layout.js";

const LINE = 14;
const LARGEST_CELL = 72;

interface Drawing extends Size {
  readonly world: WorldView;
  readonly shown: Arrangement;
  /** Whether the other side has a thing in the same place. */
  readonly isAgreed: (thing: Thing) => boolean;
}

export function World({
  world,
  agent,
}: {
  readonly world: WorldView;
  readonly agent: string;
}): JSX.Element {
  const { points, roads, truth, belief, events, mistaken, unknown } = world;
  const isGrid = points[0]?.cell !== undefined;
  const layout = useMemo(
    () => (isGrid ? undefined : layOut(world)),
    [JSON.stringify([points, roads])],
  );
  return (
    <div class="world">
      <Side title="The truth" {...{ world, layout }} shown={truth} other={belief} events={events} />
      <Side
        title={`What ${agent} believes`}
        {...{ world, layout }}
        shown={belief}
        other={truth}
        events={[]}
      />
      <Differences title="True, but not known" facts={unknown} />
      <Differences title="Believed, but not so" facts={mistaken} />
    </div>
  );
}

interface SideProps extends Pick<Drawing, "world" | "shown"> {
  readonly title: string;
  readonly other: Arrangement;
  readonly events: readonly string[];
  readonly layout: Map<string, Point> | undefined;
}

function Side({ title, world, shown, other, events, layout }: SideProps): JSX.Element {
  const [box, { width, height }] = useSize<HTMLDivElement>();
  const agreed = new Set(other.things.map((each) => JSON.stringify(each)));
  const drawing = {
    world,
    shown,
    width,
    height,
    isAgreed: (thing: Thing) => agreed.has(JSON.stringify(thing)),
  };
  const weather = ["rain", "fire"].filter((kind) =>
    events.some((event) => event.toLowerCase().includes(kind)),
  );
  return (
    <figure class={weather.join(" ")}>
      <figcaption>
        {title}
        {events.map((event) => (
          <span class="chip event">{event.replace(/^\(|\.ACTUAL|\)$/gi, "")}</span>
        ))}
      </figcaption>
      <div ref={box}>
        {width > 0 && (
          <svg
            width={width}
            height={height}
            role="img"
            aria-label={`${title}: ${shown.things.map(({ name, from }) => `${name} at ${from}`).join(", ")}`}
          >
            {layout ? roadmap(drawing, layout) : grid(drawing)}
          </svg>
        )}
      </div>
    </figure>
  );
}

function Differences({
  title,
  facts,
}: {
  readonly title: string;
  readonly facts: readonly string[];
}): JSX.Element {
  return (
    <details>
      <summary>
        {title}: {facts.length >= 40 ? "40 or more" : facts.length || "nothing"}
      </summary>
      {facts.map((fact) => (
        <code>{fact}</code>
      ))}
    </details>
  );
}

function roadmap(
  { world, shown, width, height, isAgreed }: Drawing,
  layout: Map<string, Point>,
): JSX.Element {
  const room = Math.max(2, Math.min(8, Math.floor(height / LINE / (2 + Math.sqrt(layout.size)))));
  const [side, top, bottom] = [Math.min(90, width / 6), 34, LINE * (Math.min(room, 3) + 1)];
  const at = (name: string): Point => ({
    x: side + layout.get(name)!.x * (width - 2 * side),
    y: top + layout.get(name)!.y * Math.max(0, height - top - bottom),
  });
  const between = (from: Point, to: Point, along: number): Point => ({
    x: from.x + (to.x - from.x) * along,
    y: from.y + (to.y - from.y) * along,
  });
  const others = shown.things.filter(({ kind }) => kind !== "self");
  return (
    <>
      {world.roads.map(({ from, to, length }) => (
        <g class="road">
          <line x1={at(from).x} y1={at(from).y} x2={at(to).x} y2={at(to).y} />
          <text {...between(at(from), at(to), 0.5)} dy={3}>
            {figure(length)}
          </text>
        </g>
      ))}
      {world.points.map(({ name }) => (
        <g
          class={`point ${shown.blocked.includes(name) ? "blocked" : ""}`}
          transform={`translate(${at(name).x} ${at(name).y})`}
        >
          <circle r={6} />
          <text y={-16}>{name}</text>
        </g>
      ))}
      {shown.things.map((thing) => {
        const { x, y } = between(at(thing.from), at(thing.to), thing.along);
        const fellows = others.filter(
          ({ from, along }) => from === thing.from && along === thing.along,
        );
        const rank = fellows.indexOf(thing);
        const rest = rank === room - 1 && fellows.length > room ? fellows.slice(rank) : undefined;
        if (rank >= room) return undefined;
        return (
          <Token
            key={thing.name}
            thing={thing}
            x={x}
            y={rank < 0 ? y : y + 24 + LINE * rank}
            isAgreed={(rest ?? [thing]).every(isAgreed)}
            title={(rest ?? [thing]).map(({ name }) => name).join(", ")}
            radius={rank < 0 ? 11 : 0}
          >
            {rest
              ? `and ${rest.length} more`
              : rank < 0
                ? initials(thing.name)
                : clipped(thing.name, 16)}
          </Token>
        );
      })}
    </>
  );
}

function grid({ world, shown, width, height, isAgreed }: Drawing): JSX.Element {
  const cells = new Map(world.points.map(({ name, cell }) => [name, cell!]));
  const [columns, rows] = [0, 1].map((axis) => {
    const values = [...cells.values()].map((cell) => cell[axis]!);
    return { first: Math.min(...values), count: Math.max(...values) - Math.min(...values) + 1 };
  });
  const size = Math.min(LARGEST_CELL, (width - 16) / columns!.count, (height - 12) / rows!.count);
  const at = (name: string): Point => ({
    x: width / 2 + size * (cells.get(name)![0] - columns!.first - columns!.count / 2),
    y: height / 2 + size * (cells.get(name)![1] - rows!.first - rows!.count / 2),
  });
  return (
    <>
      {[...cells.keys()].map((name) => (
        <rect
          class={`cell ${shown.blocked.includes(name) ? "blocked" : ""}`}
          {...at(name)}
          width={Math.max(1, size - 2)}
          height={Math.max(1, size - 2)}
          rx={3}
        >
          <title>{name}</title>
        </rect>
      ))}
      {shown.things.toReversed().map((thing) => {
        const fellows = shown.things.filter(({ from }) => from === thing.from);
        const shift =
          fellows.length > 1 ? (fellows.indexOf(thing) / (fellows.length - 1) - 0.5) * 0.4 : 0;
        const [x, y] = (["x", "y"] as const).map(
          (axis) =>
            at(thing.from)[axis] +
            (at(thing.to)[axis] - at(thing.from)[axis]) * thing.along +
            size * (0.5 + shift) -
            1,
        );
        return (
          <Token
            key={thing.name}
            thing={thing}
            x={x!}
            y={y!}
            isAgreed={isAgreed(thing)}
            title={thing.name}
            radius={Math.max(2, Math.min(15, size * 0.36))}
          >
            {size > 22 ? initials(thing.name) : ""}
          </Token>
        );
      })}
    </>
  );
}

interface TokenProps extends Point {
  readonly thing: Thing;
  readonly isAgreed: boolean;
  readonly title: string;
  /** With none, it is only its name. */
  readonly radius: number;
  readonly children: string;
}

function Token({ thing, x, y, isAgreed, title, radius, children }: TokenProps): JSX.Element {
  return (
    <g
      class={`thing ${thing.kind} ${isAgreed ? "" : "disputed"} ${radius > 0 ? "round" : ""}`}
      style={{ transform: `translate(${x}px, ${y}px)` }}
    >
      <title>{title}</title>
      {radius > 0 && <circle r={radius} />}
      <text y={3.5}>{children}</text>
    </g>
  );
}

function initials(name: string): string {
  const number = /\d{1,2}$/.exec(name)?.[0] ?? "";
  return name.slice(0, number ? 1 : 2) + number;
}
