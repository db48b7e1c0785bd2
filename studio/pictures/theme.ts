/* The page's colours, for a canvas, which cannot use the style sheet's. */
import { signal } from "@preact/signals";
import type { Style } from "./figure.js";

const NAMES = [
  "surface",
  "raised",
  "line",
  "ink",
  "muted",
  "accent",
  "bad",
  "agent",
  "wall",
  "amber",
] as const;

export type Theme = Readonly<Record<(typeof NAMES)[number], string>>;

export const FONT =
  'Inter, system-ui, "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';

/** It is replaced whenever pictures must be painted afresh. */
export const theme = signal<Theme | undefined>(undefined);

const probe = new OffscreenCanvas(24, 24).getContext("2d", { willReadFrequently: true })!;
const channels = new Map<string, readonly [number, number, number]>();

export function keepThemeInStep(): void {
  const read = (): void => {
    const sample = document.body.appendChild(document.createElement("i"));
    const colorOf = (name: string): string => (
      (sample.style.color = `var(--${name})`),
      getComputedStyle(sample).color
    );
    theme.value = Object.fromEntries(NAMES.map((name) => [name, colorOf(name)])) as Theme;
    sample.remove();
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", read);
  new MutationObserver(read).observe(document.documentElement, { attributeFilter: ["style"] });
  void document.fonts.load("12px Inter").finally(read);
  read();
}

export function channelsOf(color: string): readonly [number, number, number] {
  return sampled(color, () => {
    probe.fillStyle = color;
    probe.fillRect(0, 0, 24, 24);
  });
}

/** The colour of a shape. An emoji that is too small to read is drawn in the mean of its own. */
export function colorOf({ color, role, icon, isEmoji, shape }: Style, colors: Theme): string {
  if (color) return color;
  if (!isEmoji || shape !== "none") return role === "object" ? colors.muted : colors[role];
  const mean = sampled(`emoji ${icon}`, () => {
    probe.fillStyle = colors.muted;
    probe.font = `18px ${FONT}`;
    probe.fillText(icon, 1, 18);
  });
  return `rgb(${mean.join()})`;
}

/** From 0 for black to 1 for white. */
export function lightnessOf(color: string): number {
  const [red, green, blue] = channelsOf(color);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

function sampled(key: string, paint: () => void): readonly [number, number, number] {
  const known = channels.get(key);
  if (known) return known;
  probe.clearRect(0, 0, 24, 24);
  paint();
  const { data } = probe.getImageData(0, 0, 24, 24);
  const mean = (channel: number): number => {
    let [sum, weight] = [0, 1e-9];
    for (let at = 0; at < data.length; at += 4) {
      sum += data[at + channel]! * data[at + 3]!;
      weight += data[at + 3]!;
    }
    return Math.round(sum / weight);
  };
  return channels.set(key, [mean(0), mean(1), mean(2)]).get(key)!;
}
