import type { Term } from "../../logic/term.js";
import { ActionError, number } from "./action.js";
import { FALSE } from "./forms.js";
import { printNumber, textOf } from "./printer.js";

const WIDEST = 10_000;

/** Java's format strings, as far as programs use them. A number is a double, so `%s` gives `3.0`. */
export function printf(format: string, args: readonly Term[]): string {
  let next = 0;
  return format.replace(
    /%(?:(\d+)\$)?([-+0, ]*)(\d*)(?:\.(\d+))?(.?)/g,
    (directive, position?: string, ...rest: string[]) => {
      const [flags, width, precision, letter] = rest as [
        string,
        string,
        string | undefined,
        string,
      ];
      if (letter === "%" || letter === "n") return letter === "n" ? "\n" : "%";
      const argument = args[position ? Number(position) - 1 : next++];
      if (argument === undefined)
        throw new ActionError(`there is no argument for ${directive}`, "wrong_arguments");
      let text = convert(
        letter.toLowerCase(),
        argument,
        precision === undefined ? undefined : Math.min(Number(precision), 100),
      );
      if (text === undefined)
        throw new ActionError(`${directive} is not a format that Conatus knows`, "wrong_arguments");
      if (letter !== letter.toLowerCase()) text = text.toUpperCase();
      if (flags.includes(","))
        text = text.replace(/\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
      if (/^\d/.test(text) && typeof argument === "number")
        text = (/[+ ]/.exec(flags)?.[0] ?? "") + text;
      const size = Math.min(Number(width), WIDEST);
      if (!flags.includes("0"))
        return flags.includes("-") ? text.padEnd(size) : text.padStart(size);
      return text.replace(/\d.*/, (digits) =>
        digits.padStart(size - (text.length - digits.length), "0"),
      );
    },
  );
}

function convert(
  letter: string,
  argument: Term,
  precision: number | undefined,
): string | undefined {
  switch (letter) {
    case "s":
      return (
        Number.isInteger(argument) && Math.abs(number(argument)) < 1e7
          ? `${printNumber(number(argument))}.0`
          : textOf(argument)
      ).slice(0, precision);
    case "d":
      return printNumber(Math.trunc(number(argument)));
    case "x":
      return Math.trunc(number(argument)).toString(16);
    case "f":
      return number(argument).toFixed(precision ?? 6);
    case "e":
      return number(argument)
        .toExponential(precision ?? 6)
        .replace(/(?<=e[+-])\d$/, "0$&");
    case "b":
      return String(argument !== FALSE);
    default:
      return undefined;
  }
}
