import { stamp } from "./stamps.js";
import type { Theme } from "./theme.js";
import type { Token } from "./tokens.js";

/** In milliseconds: a move takes about as long as the time since the last, within these bounds. */
const [SHORTEST, LONGEST] = [60, 350];

interface Flight {
  readonly token: Token;
  readonly x: number;
  readonly y: number;
  readonly start: number;
  readonly duration: number;
}

const stillness = matchMedia("(prefers-reduced-motion)");

/** Paints movers on a canvas of their own, and takes each agent smoothly from where it was to where it is. */
export class Glide {
  private flights: Flight[] = [];
  private request = 0;

  /** Movers jump to their places unless they `mayGlide`, as when it is the camera that has moved. */
  show(
    brush: CanvasRenderingContext2D,
    movers: readonly Token[],
    theme: Theme,
    mayGlide: boolean,
  ): void {
    const now = performance.now();
    const earlier = new Map<string | undefined, Flight | undefined>();
    // Namesakes cannot be told apart.
    for (const flight of mayGlide && !stillness.matches ? this.flights : []) {
      const { name } = flight.token.style;
      if (name !== undefined) earlier.set(name, earlier.has(name) ? undefined : flight);
    }
    const ordered = movers.toSorted(
      (one, other) => Number(one.isChosen ?? 0) - Number(other.isChosen ?? 0),
    );
    this.flights = ordered.map((token) => {
      const last = earlier.get(token.style.name);
      if (last?.token.x === token.x && last.token.y === token.y) return { ...last, token };
      // A leap, as over the edge of a world that wraps round, is not followed.
      const from = last && placeAt(last, now);
      if (!from || (token.style.at === undefined && distance(from, token) > 4 * token.width + 8))
        return { token, x: token.x, y: token.y, start: now, duration: 0 };
      return {
        token,
        ...from,
        start: now,
        duration: Math.max(SHORTEST, Math.min(LONGEST, now - last.start)),
      };
    });
    const paint = (): void => {
      const time = performance.now();
      brush.clearRect(
        0,
        0,
        brush.canvas.width / devicePixelRatio,
        brush.canvas.height / devicePixelRatio,
      );
      const isMoving = ({ start, duration }: Flight): boolean => time < start + duration;
      for (const flight of this.flights)
        stamp(brush, { ...flight.token, ...placeAt(flight, time) }, theme, isMoving(flight));
      if (this.flights.some(isMoving)) this.request = requestAnimationFrame(paint);
    };
    this.stop();
    paint();
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }
}

function placeAt({ token, x, y, start, duration }: Flight, time: number): { x: number; y: number } {
  const along = time >= start + duration ? 1 : (time - start) / duration;
  return { x: x + (token.x - x) * along, y: y + (token.y - y) * along };
}

function distance(from: { x: number; y: number }, to: Token): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
