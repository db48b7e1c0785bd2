/* Checks on what JavaScript passes, where no type checker has looked. Each throws a `TypeError`. */
import { nearest } from "./diagnostic.js";

export function checkChoice(what: string, given: unknown, choices: readonly string[]): void {
  if (typeof given === "string" && choices.includes(given)) return;
  const guess = typeof given === "string" ? nearest(given, choices) : undefined;
  const fix = guess ? `Did you mean "${guess}"?` : `There are ${choices.join(", ")}.`;
  throw new TypeError(`there is no ${what} ${JSON.stringify(given)}. ${fix}`);
}

export function checkOptions(what: string, options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || options instanceof AbortSignal)
    throw new TypeError(`an object such as { ${names[0]} } is wanted here, not ${String(options)}`);
  for (const name of Object.keys(options)) checkChoice(what, name, names);
}

/** `undefined` passes, since it leaves an option at its default. */
export function checkType(
  name: string,
  value: unknown,
  type: "boolean" | "function" | "string",
): void {
  if (value !== undefined && typeof value !== type)
    throw new TypeError(
      `${name} must be a ${type}, not ${value === null ? "left out" : `a ${typeof value}`}`,
    );
}

/** `undefined` passes here too. */
export function checkAmount(name: string, value: unknown, least = 0): void {
  if (value !== undefined && !(typeof value === "number" && value >= least))
    throw new TypeError(
      `${name} must be a number of at least ${least}, not ${typeof value === "number" ? value : JSON.stringify(value)}`,
    );
}
