import { effect } from "../action.js";
import { printAll } from "../printer.js";

export const PRINT = effect(
  ".print(Term...)",
  "Prints a line, after the agent's name.",
  ({ runtime }, ...terms) => runtime.say(printAll(terms), ""),
);
