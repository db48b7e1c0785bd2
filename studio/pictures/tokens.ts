/* Painting one mark. */
import type { Point, Standing, Style } from "./figure.js";
import { colorOf, FONT, lightnessOf, type Theme } from "./theme.js";

export type Brush = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A mark on the screen: its centre and size, in pixels. */
export interface Token extends Point {
  readonly width: number;
  readonly height: number;
  readonly style: Style;
  readonly standing: Standing;
  /** A text to go beneath it, or inside. */
  readonly label?: string | undefined;
  readonly isLabelInside?: boolean;
  readonly isChosen?: boolean;
}

/** In pixels: the least size of a token whose emoji, and of a font whose letters, can be made out. */
const LEGIBLE_EMOJI = 9;
const LEGIBLE_LETTER = 6.2;
/** In pixels. Dots on smaller walls would be all that one saw of a maze. */
const DOTTED_WALL = 18;
const OPACITIES: Partial<Record<Standing, number>> = { open: 0.35, backdrop: 0.22, false: 0.6 };

export function paintToken(brush: Brush, token: Token, theme: Theme): void {
  const { x, y, width, height, style, standing } = token;
  const size = Math.min(width, height);
  const color = colorOf(style, theme);
  const hasIcon =
    style.icon !== "" &&
    (style.isEmoji ? size >= LEGIBLE_EMOJI : size * shareOf(style) >= LEGIBLE_LETTER);
  const shape = style.shape === "none" && style.icon !== "" && !hasIcon ? "circle" : style.shape;
  if (token.isChosen) {
    ring(brush, token, 3, theme.surface, 4);
    // What it stands on would show through an emoji.
    brush.fillStyle = theme.surface;
    if (style.isEmoji) brush.fill();
    ring(brush, token, 3, theme.accent, 2);
  }
  brush.globalAlpha = OPACITIES[standing] ?? 1;
  if (shape !== "none") {
    trace(brush, shape, token);
    brush.fillStyle = color;
    brush.fill();
    const isFaint = Math.abs(lightnessOf(color) - lightnessOf(theme.raised)) < 0.1;
    if (size >= 8 && (style.role === "agent" || isFaint))
      stroke(brush, isFaint ? theme.muted : theme.surface, size > 16 && !isFaint ? 1.5 : 0.75);
  }
  brush.globalAlpha = standing === "backdrop" ? OPACITIES.backdrop! : 1;
  if (hasIcon) {
    const isPale = standing === "open" || standing === "false";
    if (style.isEmoji && isPale) brush.globalAlpha = 0.55;
    const ink = shape === "none" ? color : isPale ? theme.ink : inkOn(color);
    paintIcon(brush, token, ink, shape);
  }
  brush.globalAlpha = 1;
  paintStanding(brush, token, theme);
  if (!token.label) return;
  if (!token.isLabelInside)
    return write(brush, token.label, { x, y: y + height / 2 + 7 }, theme.ink, theme);
  const ink =
    shape === "none"
      ? (style.color ?? theme.ink)
      : standing in OPACITIES
        ? theme.ink
        : inkOn(color);
  write(brush, token.label, token, ink, { ...theme, surface: "transparent" }, { weight: 600 });
}

/** With a margin of the page's colour, so that it can be read over anything. */
export function write(
  brush: Brush,
  text: string,
  { x, y }: Point,
  color: string,
  theme: Theme,
  { weight = 500, align = "center" }: { weight?: number; align?: CanvasTextAlign } = {},
): void {
  brush.font = `${weight} 10.5px ${FONT}`;
  [brush.textAlign, brush.textBaseline, brush.lineJoin] = [align, "middle", "round"];
  [brush.strokeStyle, brush.lineWidth, brush.fillStyle] = [theme.surface, 3, color];
  brush.strokeText(text, x, y);
  brush.fillText(text, x, y);
}

export function stroke(brush: Brush, color: string, width: number): void {
  brush.strokeStyle = color;
  brush.lineWidth = width;
  brush.stroke();
}

function inkOn(color: string): string {
  return lightnessOf(color) < 0.62 ? "#fff" : "#1d2029";
}

function trace(brush: Brush, shape: Style["shape"], { x, y, width, height, style }: Token): void {
  const [across, down] = [width / 2, height / 2];
  brush.beginPath();
  if (shape === "circle") return brush.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  if (shape === "square" || shape === "none") {
    const corner = style.role === "wall" ? 0 : Math.min(5, 0.3 * Math.min(across, down));
    return brush.roundRect(x - across, y - down, width, height, corner);
  }
  const base = shape === "triangle" ? y + down : y;
  brush.moveTo(x - across, base);
  brush.lineTo(x, y - down);
  brush.lineTo(x + across, base);
  brush.lineTo(x, y + down);
  brush.closePath();
}

/** The size of an icon's font, as a part of its token's. */
function shareOf({ shape, icon, isEmoji }: Style): number {
  if (shape === "none") return 0.86;
  return isEmoji ? 0.66 : icon.length > 2 ? 0.4 : icon.length > 1 ? 0.48 : 0.58;
}

function paintIcon(brush: Brush, token: Token, ink: string, shape: Style["shape"]): void {
  const { x, y, width, height, style } = token;
  const room = Math.min(width, height) * (shape === "triangle" || shape === "diamond" ? 0.75 : 1);
  const share = shareOf(style);
  brush.font = `${style.isEmoji ? 400 : 650} ${(room * share).toFixed(1)}px ${FONT}`;
  [brush.textAlign, brush.textBaseline, brush.fillStyle] = ["center", "alphabetic", ink];
  const drop = room * share * 0.36 + (shape === "triangle" ? height * 0.17 : 0);
  brush.fillText(style.icon, x, y + drop, width * (shape === "none" ? 1.1 : 0.9));
}

/** Each standing has a form as well as a colour. */
export function paintStanding(brush: Brush, token: Token, theme: Theme): void {
  const { x, y, width, height, style, standing } = token;
  const size = Math.min(width, height);
  if (standing === "unknown" && size >= (style.role === "wall" ? DOTTED_WALL : LEGIBLE_EMOJI)) {
    const radius = Math.min(4, Math.max(2.2, size / 7));
    // A wall fills its cell, so its dot must lie within it.
    const inset = style.role === "wall" ? radius + 2 : radius / 2;
    brush.beginPath();
    brush.arc(x + width / 2 - inset, y - height / 2 + inset, radius, 0, 2 * Math.PI);
    brush.fillStyle = theme.amber;
    stroke(brush, theme.surface, 2);
    brush.fill();
  } else if (standing === "backdrop" && style.role === "wall" && size >= LEGIBLE_EMOJI) {
    paintIcon(
      brush,
      { ...token, style: { ...style, icon: "?", isEmoji: false } },
      theme.wall,
      "square",
    );
  } else if (standing === "open") {
    trace(brush, style.shape, token);
    brush.setLineDash([3, 2]);
    stroke(brush, theme.muted, 1);
    brush.setLineDash([]);
  } else if (standing === "false") {
    ring(brush, token, 0, theme.bad, size > 10 ? 2 : 1.25);
    brush.beginPath();
    brush.moveTo(x - width * 0.35, y + height * 0.35);
    brush.lineTo(x + width * 0.35, y - height * 0.35);
    stroke(brush, theme.bad, size > 16 ? 2 : 1.25);
  }
}

function ring(brush: Brush, token: Token, gap: number, color: string, thickness: number): void {
  const { x, y, width, height } = token;
  brush.beginPath();
  brush.ellipse(x, y, width / 2 + gap, height / 2 + gap, 0, 0, 2 * Math.PI);
  stroke(brush, color, thickness);
}
