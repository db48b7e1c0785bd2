import type { Library } from "../instructions.js";
import { CONTROL } from "./control.js";
import { EQUALITY } from "./equality.js";
import { LISTS } from "./lists.js";
import { NUMBERS } from "./numbers.js";
import { OUTPUT } from "./output.js";
import { SEARCHING } from "./searching.js";
import { SEQUENCES } from "./sequences.js";
import { STRINGS } from "./strings.js";
import { TABLES } from "./tables.js";

export const STANDARD_LIBRARY: Library = {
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
