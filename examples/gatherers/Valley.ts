import type { ActionRequest, Environment, Grid, World } from "conatus";

const MAP = `
  ....#......b...#....
  .b..#..........#..b.
  ....#...####........
  ........#..b...#....
  ...##...#......####.
  ........#...........
  .......C.......b....
  ###.................
  .b#......###...#....
  ..#......#b....#..b.
  .........#.....#....
  .....b.........#....`;

const SIGHT = 4;

export default class Valley implements Environment {
  grid!: Grid<{ camp: true; berries: true }>;
  carriers = new Set<string>();
  stored = 0;
  actionDuration = 100;

  init(world: World): void {
    this.grid = world.createGrid({
      map: MAP,
      legend: { b: "berries", C: "camp" },
      layers: { camp: { icon: "⛺" }, berries: { shape: "diamond", color: "crimson" } },
      isShared: true,
    });
    const { x, y } = this.grid.cellsWith("camp")[0]!;
    world.percepts().add("camp", x, y).add("size", this.grid.width, this.grid.height);
  }

  agentJoined(agent: string): void {
    this.grid.place(agent, this.grid.cellsWith("camp")[0]);
  }

  *perceive(agent: string): Iterable<[string, ...number[]]> {
    const { grid } = this;
    yield ["pos", grid.cellOf(agent).x, grid.cellOf(agent).y];
    if (this.carriers.has(agent)) yield ["carrying"];
    for (const cell of grid.view(agent, SIGHT))
      if (grid.has("berries", cell)) yield ["sees", cell.x, cell.y];
  }

  actions = {
    step_towards: ({ agent }: ActionRequest, x: number, y: number): boolean =>
      this.grid.moveTowards(agent, { x, y }),

    pick: ({ agent }: ActionRequest): void => {
      if (this.carriers.has(agent) || !this.grid.take("berries", agent)) return;
      this.carriers.add(agent);
      this.grid.setLook(agent, { color: "crimson" });
    },

    drop: ({ agent, world }: ActionRequest): boolean => {
      if (!this.grid.has("camp", agent) || !this.carriers.delete(agent)) return false;
      this.grid.setLook(agent, {});
      this.grid.setCaption(`${++this.stored} stored`);
      if (this.grid.count("berries") + this.carriers.size > 0) return true;
      world.print(
        `All ${this.stored} baskets are stored after ${Math.round(world.now() / 1000)} s.`,
      );
      world.stop();
      return true;
    },
  };
}
