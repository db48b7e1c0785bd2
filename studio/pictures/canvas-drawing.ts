import { clipped } from "../parts/controls.js";
import {
  type Drawing,
  extentOf,
  listedSpots,
  MOST_MOVERS,
  type Setting,
  spotOf,
} from "./drawing.js";
import { coordinatesOf, STANDINGS } from "./figure.js";
import { stamp } from "./stamps.js";
import { stroke, type Token } from "./tokens.js";

/** In pixels: the range of sizes for a mark that has none. */
const [SMALLEST, LARGEST] = [4, 26];
const MOST_LABELS = 150;

export function canvasDrawing(setting: Setting): Drawing {
  const { figure, marks, theme, chosen } = setting;
  const extent = extentOf(setting, { left: 10, right: 10, top: 8, bottom: 10 });
  const scale = extent.width / figure.width;
  const { length } = figure.truth.x;
  const usual = Math.max(
    SMALLEST,
    Math.min(LARGEST, Math.sqrt((extent.width * extent.height) / (length + 16)) / 3),
  );
  const tokens = Array.from(marks.style, (number, at): Token => {
    const style = figure.styles[number]!;
    const side = (given: number | undefined): number =>
      given === undefined ? usual : Math.max(1, scale * given);
    const [width, height] = [side(style.width ?? style.height), side(style.height ?? style.width)];
    const label = length <= MOST_LABELS * setting.camera.zoom ** 2 ? style.label : undefined;
    // A label goes inside a bare shape that has room for it.
    const isInside =
      label &&
      !style.icon &&
      style.shape !== "none" &&
      width > 7 * label.length + 6 &&
      height >= 12;
    return {
      x: extent.x + scale * marks.x[at]!,
      y: extent.y + scale * marks.y[at]!,
      width,
      height,
      style,
      standing: STANDINGS[marks.standing[at]!]!,
      label: label && clipped(label, 40),
      isLabelInside: Boolean(isInside) || (style.shape === "none" && !style.icon),
      isChosen: style.role === "agent" && style.name === chosen,
    };
  });
  const first = tokens.findIndex(({ style }) => style.role === "agent");
  const stillCount = first < 0 || tokens.length - first > MOST_MOVERS ? tokens.length : first;
  return {
    extent,
    movers: tokens.slice(stillCount),
    paint(brush) {
      brush.beginPath();
      brush.roundRect(extent.x, extent.y, extent.width, extent.height, 4);
      brush.fillStyle = theme.raised;
      brush.fill();
      stroke(brush, theme.line, 1);
      [brush.lineCap, brush.lineJoin] = ["round", "round"];
      for (const { points, color } of figure.lines) {
        brush.beginPath();
        for (const [x, y] of points) brush.lineTo(extent.x + scale * x, extent.y + scale * y);
        stroke(brush, color ?? theme.wall, 2);
      }
      for (const token of tokens.slice(0, stillCount)) stamp(brush, token, theme);
    },
    ...listedSpots(
      () => tokens.map((token, at) => spotOf(token, ` at ${coordinatesOf(marks, at)}`)),
      chosen,
    ),
  };
}
