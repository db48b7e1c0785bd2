import { type Builtin, builtinsOf, type Library } from "../instructions.js";
import { CONTROL } from "./control.js";
import { EQUALITY } from "./equality.js";
import { LISTS } from "./lists.js";
import { NUMBERS } from "./numbers.js";
import { OUTPUT } from "./output.js";
import { SEARCHING } from "./searching.js";
import { SEQUENCES } from "./sequences.js";
import { STRINGS } from "./strings.js";
import { TABLES } from "./tables.js";

const STANDARD_LIBRARY: Library = {
  ...CONTROL,
  ...EQUALITY,
  ...LISTS,
  ...NUMBERS,
  ...OUTPUT,
  ...SEARCHING,
  ...SEQUENCES,
  ...STRINGS,
  ...TABLES,
};

/** By name. All machines share them. */
export const STANDARD_FUNCTIONS: ReadonlyMap<string, Builtin> = new Map(
  builtinsOf(STANDARD_LIBRARY).map((each) => [each.name, each]),
);
