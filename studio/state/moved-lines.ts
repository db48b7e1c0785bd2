/* Where breakpoints belong once files have been replaced whole, so that no edit tells what has moved. */
import { type Breakpoint, memoryFiles } from "conatus";
import type { Texts } from "../program.js";

/** The same array if none has moved. One in a file that has come or gone stays as it is. */
export function movedBreakpoints(
  breakpoints: readonly Breakpoint[],
  before: Texts,
  after: Texts,
): readonly Breakpoint[] {
  if (breakpoints.length === 0) return breakpoints;
  const versions = [memoryFiles(before), memoryFiles(after)];
  const moved = breakpoints.map(({ file, line }) => {
    const [from, to] = versions.map((files) => files.read(file)?.text.split("\n"));
    return { file, line: from && to ? indexAfter(line - 1, from, to) + 1 : line };
  });
  return moved.some(({ line }, at) => line !== breakpoints[at]!.line) ? moved : breakpoints;
}

/** A line that has itself been changed, or has more or fewer twins than before, keeps its distance from one above. */
function indexAfter(index: number, before: readonly string[], after: readonly string[]): number {
  const [from, to] = [indicesByText(before), indicesByText(after)];
  for (let anchor = Math.min(index, before.length - 1); anchor >= 0; anchor--) {
    const text = before[anchor]!.trim();
    const [twins, later] = [from.get(text)!, to.get(text)];
    if (text !== "" && later?.length === twins.length)
      return Math.min(later[twins.indexOf(anchor)]! + index - anchor, after.length - 1);
  }
  return Math.min(index, after.length - 1);
}

function indicesByText(lines: readonly string[]): Map<string, number[]> {
  const indices = new Map(lines.map((line): [string, number[]] => [line.trim(), []]));
  lines.forEach((line, at) => indices.get(line.trim())!.push(at));
  return indices;
}
