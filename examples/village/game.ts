// `npm run game` serves this. It needs a bundler that loads an .asl file as text.
import { compile, createSociety } from "conatus/agentspeak";
import { planning, snapshots } from "conatus/features";
import { draw } from "./drawing.js";
import { distance, gateOf, ROADS, Village, VILLAGERS } from "./village.js";
import text from "./villager.asl";

const SAVED_GAME = "conatus-village";
/** A tab that was hidden takes up the game where it left off. */
const LONGEST_FRAME = 100;

const society = createSociety({ features: [planning, snapshots] });
const village = new Village();
const world = society.environment(village);
const program = compile(text, { file: "villager.asl" });
for (const { name, wants, home } of VILLAGERS) {
  const villager = society.agent(name, program);
  for (const fact of [`wants(${wants})`, `home(${home})`, `at(${home})`]) villager.tell(fact);
}

const element = (id: string): HTMLElement => document.getElementById(id)!;
const canvas = element("map") as HTMLCanvasElement;
const rows = VILLAGERS.map(({ colour }) => {
  const row = element("villagers").appendChild(document.createElement("li"));
  row.style.color = colour;
  return row;
});

canvas.onclick = ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  const road = ROADS.findIndex(
    (_, at) => distance(gateOf(at), [offsetX * scale, offsetY * scale]) < 24,
  );
  if (road >= 0) village.setClosed(road, !village.state.closed[road], world);
};

function onClick(button: string, work: () => string): void {
  element(button).onclick = () => {
    try {
      element("status").textContent = work();
    } catch (error) {
      element("status").textContent = String(error);
    }
  };
}

const seconds = (): string => `${(society.now / 1000).toFixed(1)} s`;

onClick("save", () => {
  localStorage.setItem(SAVED_GAME, JSON.stringify(society.snapshot()));
  return `Saved at ${seconds()}.`;
});

onClick("load", () => {
  const saved = localStorage.getItem(SAVED_GAME);
  if (saved === null) return "Nothing has been saved.";
  society.restore(JSON.parse(saved));
  return `Loaded at ${seconds()}.`;
});

let previous: number | undefined;

function frame(time: number): void {
  // However hard the villagers think, they return the frame once 4 ms are spent.
  society.advance(Math.min(time - (previous ?? time), LONGEST_FRAME), { budgetMs: 4 });
  previous = time;
  draw(canvas.getContext("2d")!, village, society.now);
  for (const [at, { name, wants }] of VILLAGERS.entries()) {
    const { caption, delivered } = village.state.figures[name]!;
    rows[at]!.textContent = `${name} wants ${wants}, has brought home ${delivered}: ${caption}`;
  }
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
