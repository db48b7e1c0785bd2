import { effect } from "../action.js";
import { say } from "../logging.js";
import { printAll } from "../printer.js";

export const PRINT = effect(
  ".print(Term...)",
  "Prints a line, after the agent's name.",
  ({ agent }, ...terms) => say(agent, printAll(terms), ""),
);
