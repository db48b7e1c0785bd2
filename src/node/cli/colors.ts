import { isatty } from "node:tty";
import picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** There is no colour in a pipe, or under NO_COLOR. */
export function colorsFor(descriptor: number): Colors {
  const { NO_COLOR, TERM } = process.env;
  return picocolors.createColors(isatty(descriptor) && !NO_COLOR && TERM !== "dumb");
}
