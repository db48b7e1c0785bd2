// A round of agents that wander a grid of 1,000 by 1,000, each seeing its neighbours. It should cost in proportion to their number.
import { performance } from "node:perf_hooks";
import { compile, createSociety } from "../dist/index.js";

const SIDE = 1000;
/** Each agent has so many cells of its crowd's square, so that it sees as many others in a small crowd as in a large one. */
const ROOM = 10;
const AGENT_ROUNDS = 300_000;

const WANDERER = compile(`
  +round(_) : pos(X, Y) & neighbour(_, X - 1, Y) <- step(right).
  +round(_) <- .random([up, down, left, right], Direction); step(Direction).`);

function crowdOf(count) {
  const society = createSociety({ fast: true });
  const side = Math.ceil(Math.sqrt(ROOM * count));
  const world = society.environment({
    init(world) {
      world.createGrid({ width: SIDE, height: SIDE, neighbourhood: 8 });
      world.startRounds();
    },
    agentJoined(agent, world) {
      const coordinate = () => ((SIDE - side) >> 1) + Math.floor(world.random() * side);
      while (!world.grid.place(agent, { x: coordinate(), y: coordinate() }));
    },
    *perceive(agent, { grid, round }) {
      const { x, y } = grid.cellOf(agent);
      yield ["pos", x, y];
      for (const cell of grid.neighbours(agent))
        for (const other of grid.agentsAt(cell)) yield ["neighbour", other, cell.x, cell.y];
      yield ["round", round];
    },
    actions: { step: ({ agent, world }, direction) => void world.grid.move(agent, direction) },
  });
  for (let at = 0; at < count; at++) society.agent(`a${at}`, WANDERER);
  return async (rounds) => {
    const last = world.round + rounds;
    await society.run({ until: () => world.round >= last });
  };
}

/** In milliseconds, after a few rounds in which the code is compiled and the agents first perceive. */
async function timeOfRound(count) {
  const play = crowdOf(count);
  await play(5);
  const rounds = AGENT_ROUNDS / count;
  const start = performance.now();
  await play(rounds);
  return (performance.now() - start) / rounds;
}

export async function benchmarkGrid() {
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const sizes = [1000, 10_000, 30_000];
  const runs = [];
  for (let run = 0; run < 5; run++) {
    runs.push([]);
    for (const size of sizes) runs[run].push(await timeOfRound(size));
  }
  for (const [at, size] of sizes.entries()) {
    const ratio = at > 0 && median(runs.map((each) => each[at] / each[at - 1]));
    console.log(
      `a round of ${size} agents on a grid: ${median(runs.map((each) => each[at])).toFixed(1)} ms${ratio ? `, ${ratio.toFixed(1)} times as long` : ""}`,
    );
  }
}
