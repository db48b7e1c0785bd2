import type { ActionRequest, Environment, Percept, World } from "conatus";

const kindOf = (agent: string): string => agent.replace(/\d+$/, "");

/** How many of an agent's neighbours are of its kind, and how many it has. */
function neighboursOf(agent: string, { grid }: World): [alike: number, all: number] {
  const neighbours = grid.neighbours(agent).flatMap((cell) => grid.agentsAt(cell));
  return [neighbours.filter((each) => kindOf(each) === kindOf(agent)).length, neighbours.length];
}

export default class Town implements Environment {
  moves = 0;

  init(world: World, side: number): void {
    world.createGrid({ width: side, height: side, neighbourhood: 8, wraps: true });
    world.startRounds({ milliseconds: 250 });
  }

  agentJoined(agent: string, { grid }: World): void {
    grid.place(agent);
    const color = kindOf(agent) === "blue" ? "steelblue" : "darkorange";
    grid.setLook(agent, { shape: "square", color, icon: "" });
  }

  *perceive(agent: string, world: World): Iterable<Percept> {
    yield ["neighbours", ...neighboursOf(agent, world)];
    yield ["round", world.round];
  }

  actions = {
    move: ({ agent, world }: ActionRequest): boolean => {
      this.moves++;
      return world.grid.place(agent);
    },
  };

  afterRound(round: number, world: World): void {
    const counts = world.agents().map((agent) => neighboursOf(agent, world));
    const sum = (at: 0 | 1): number => counts.reduce((total, each) => total + each[at], 0);
    const share = Math.round((100 * sum(0)) / sum(1));
    const summary = `Round ${round}: ${this.moves} moved, and ${share}% of neighbours are alike.`;
    world.grid.setCaption(summary);
    world.print(summary);
    if (this.moves === 0) world.stop();
    this.moves = 0;
  }
}
