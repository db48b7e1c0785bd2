/* Tokens that have been painted once, and are copied from then on. Text and emoji are slow to paint by the thousand. */
import type { Theme } from "./theme.js";
import { type Brush, paintToken, type Token } from "./tokens.js";

/** In pixels: room for a ring around a token, and the size above which one is not worth keeping. */
const MARGIN = 5;
const LARGEST = 80;
const MOST_KEPT = 3000;

const stamps = new Map<string, OffscreenCanvas>();
let paintedFor: Theme | undefined;

/** Like `paintToken`. A token that `isMoving` is placed between pixels, and any other sharply. */
export function stamp(brush: Brush, token: Token, theme: Theme, isMoving = false): void {
  const { x, y, width, height, style, standing, label, isChosen } = token;
  if (label || width !== height || width > LARGEST) return paintToken(brush, token, theme);
  if (theme !== paintedFor || stamps.size > MOST_KEPT) stamps.clear();
  paintedFor = theme;
  const ratio = devicePixelRatio;
  const size = Math.max(1, Math.round(width * ratio));
  const side = size + 2 * Math.ceil(MARGIN * ratio);
  const key = `${size} ${ratio} ${standing} ${isChosen} ${style.role} ${style.shape} ${style.color} ${style.icon}`;
  let image = stamps.get(key);
  if (!image) {
    stamps.set(key, (image = new OffscreenCanvas(side, side)));
    const own = image.getContext("2d")!;
    const middle = side / ratio / 2;
    own.scale(ratio, ratio);
    paintToken(
      own,
      { ...token, x: middle, y: middle, width: size / ratio, height: size / ratio },
      theme,
    );
  }
  const edge = (centre: number): number =>
    (isMoving ? centre * ratio - side / 2 : Math.round(centre * ratio - side / 2)) / ratio;
  brush.drawImage(image, edge(x), edge(y), side / ratio, side / ratio);
}
