import type { Mark, Picture } from "conatus";
import type { Style } from "../pictures/figure.js";

export type Styled = Mark & Pick<Style, "width" | "height" | "at" | "towards">;

/** They suit both themes, and are none of the colours of agents, of mistakes or of what is unknown. */
const PALETTE = [
  "#3a9f6b",
  "#b565c9",
  "#a8845a",
  "#d8679b",
  "#7f9c2e",
  "#2fa3a0",
  "#8b7fe0",
  "#c77a45",
];
const EMOJI = /\p{Emoji_Presentation}|\ufe0f|\p{Extended_Pictographic}(?<![\0-\u2bff])/u;

/** Chooses the looks that a picture leaves out. A name keeps its colour for the whole run. */
export class Stylist {
  private readonly colors = new Map<string | undefined, string>();

  styleOf(mark: Styled, kind: Picture["kind"] | "node"): Style {
    const { name, label, role = "object", width, height, at, towards } = mark;
    const isEmoji = EMOJI.test(mark.icon ?? "");
    const isSized = (width ?? height) !== undefined;
    const isBare = isEmoji && mark.color === undefined && role !== "wall" && !isSized;
    const isRound =
      role === "agent" || kind === "node" || (kind === "canvas" && role !== "wall" && !isSized);
    const usual = isRound ? "circle" : kind === "graph" && role !== "wall" ? "diamond" : "square";
    const shape = mark.shape ?? (isBare ? "none" : usual);
    const isPlain = (mark.shape ?? mark.color) === undefined && !isSized && kind !== "node";
    const isLettered = role === "agent" ? mark.shape === undefined : role === "object" && isPlain;
    const icon = mark.icon ?? (isLettered && name ? initials(name, role === "agent") : "");
    const needsColor =
      role === "object" && kind !== "node" && (shape !== "none" || (icon && !isEmoji));
    const color = mark.color ?? (needsColor ? this.colorOf(name) : undefined);
    return { name, label, role, shape, icon, isEmoji, color, width, height, at, towards };
  }

  private colorOf(name: string | undefined): string {
    const { colors } = this;
    if (!colors.has(name)) colors.set(name, PALETTE[colors.size % PALETTE.length]!);
    return colors.get(name)!;
  }
}

function initials(name: string, isAgent: boolean): string {
  const [letters, number = ""] = [[...name], /\d{1,3}$/.exec(name)?.[0]];
  if (number.length === 3 || number === name) return number;
  const start = letters.slice(0, number || !isAgent ? 1 : 2).join("");
  return (isAgent ? start : start.toUpperCase()) + number;
}
