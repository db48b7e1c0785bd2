import { isList, splitList } from "../../logic/list.js";
import type { Term } from "../../logic/term.js";
import { ActionError, number } from "./action-arguments.js";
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

function asJava(term: Term): string {
  return isList(term) ? `[${splitList(term).items.map(asJava).join(", ")}]` : textOf(term);
}

/** Rounds the digits as they are printed, so 1.005 goes up, though its double is a little less. */
function fixed(value: number, places: number): string {
  if (!Number.isFinite(value)) return String(value);
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e") as [string, string];
  const digits = mantissa.replace(".", "");
  const kept = Number(exponent) + 1 + places;
  const carry = (digits[kept] ?? "0") >= "5" ? 1n : 0n;
  const scaled = BigInt(digits.padEnd(kept, "0").slice(0, Math.max(0, kept))) + carry;
  const text = String(scaled).padStart(places + 1, "0");
  const sign = value < 0 ? "-" : "";
  return sign + (places > 0 ? `${text.slice(0, -places)}.${text.slice(-places)}` : text);
}

function scientific(value: number, places: number): string {
  return value.toExponential(places).replace(/(?<=e[+-])\d$/, "0$&");
}

function general(value: number, digits: number): string {
  const text = scientific(value, digits - 1);
  const exponent = Number(text.split("e")[1]);
  return exponent >= -4 && exponent < digits ? fixed(value, digits - 1 - exponent) : text;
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
          : asJava(argument)
      ).slice(0, precision);
    case "d":
      return printNumber(Math.trunc(number(argument)));
    case "x":
      return Math.trunc(number(argument)).toString(16);
    case "f":
      return fixed(number(argument), precision ?? 6);
    case "e":
      return scientific(number(argument), precision ?? 6);
    case "g":
      return general(number(argument), (precision ?? 6) || 1);
    case "b":
      return String(argument !== FALSE);
    default:
      return undefined;
  }
}
