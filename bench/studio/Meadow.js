// Ants wander over a square with walls and food, and each sees two cells around it.
export default class Meadow {
  eaten = 0;

  actionDuration = ({ world }) =>
    this.timing === "rounds" ? 1 : 100 + (this.timing === "staggered" ? 100 * world.random() : 0);

  init(world, timing, side) {
    this.timing = timing;
    const layers = { food: { icon: "🍎" } };
    const grid = (this.grid = world.createGrid({ width: side, height: side, layers, sight: 2 }));
    for (let count = 0; count < (side * side) / 10; count++) grid.put("wall", grid.randomCell());
    for (let count = 0; count < (side * side) / 20; count++) grid.put("food", grid.randomCell());
    if (timing === "rounds") world.startRounds({ milliseconds: 100 });
  }

  agentJoined(agent) {
    this.grid.place(agent);
  }

  *perceive(agent) {
    const { grid } = this;
    const here = grid.cellOf(agent);
    yield ["pos", here.x, here.y];
    for (const cell of [here, ...grid.neighbours(agent, 2)])
      for (const layer of ["wall", "food"])
        if (grid.has(layer, cell)) yield ["cell", cell.x, cell.y, layer];
  }

  actions = {
    wander: ({ agent, world }) => {
      const cells = this.grid.neighbours(agent);
      this.grid.move(agent, cells[Math.floor(world.random() * cells.length)]);
    },
    eat: ({ agent }) => {
      this.grid.take("food", agent);
      this.grid.put("food", this.grid.randomCell());
      this.grid.setCaption(`${++this.eaten} eaten`);
    },
  };
}
