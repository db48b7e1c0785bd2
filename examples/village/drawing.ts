import { between, gateOf, PLACES, type Point, ROADS, type Village, VILLAGERS } from "./village.js";

/** Draws the village as it is at a logical time. */
export function draw(pen: CanvasRenderingContext2D, { state }: Village, now: number): void {
  const disc = ([x, y]: Point, radius: number, colour: string): void => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  };
  const label = (text: string, [x, y]: Point, colour: string): void => {
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  };
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: "600 13px system-ui", textAlign: "center", textBaseline: "middle" });
  pen.lineWidth = 10;
  for (const [road, [one, other]] of ROADS.entries()) {
    const isClosed = state.closed[road];
    pen.strokeStyle = isClosed ? "#cddcb8" : "#dcc9a0";
    pen.beginPath();
    pen.moveTo(...PLACES[one]!);
    pen.lineTo(...PLACES[other]!);
    pen.stroke();
    disc(gateOf(road), 10, isClosed ? "#b91c1c" : "#fffaf0");
    if (isClosed) label("×", gateOf(road), "white");
  }
  for (const [name, place] of Object.entries(PLACES)) {
    disc(place, 32, "#fffaf0");
    label(name, place, "#44403c");
  }
  for (const [at, { name, colour }] of VILLAGERS.entries()) {
    const { from, to, departure, duration } = state.figures[name]!;
    const [x, y] = between(PLACES[from]!, PLACES[to]!, Math.min(1, (now - departure) / duration));
    // Each keeps a little to one side, so that none hides another.
    const position: Point = [x + (at - 1) * 24, y - 24];
    disc(position, 12, colour);
    label(name[0]!, position, "white");
  }
}
