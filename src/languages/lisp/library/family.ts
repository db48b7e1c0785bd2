import type { Library } from "../instructions.js";

/** Built-ins that differ only in one ingredient. */
export function family<Ingredient>(
  members: Readonly<Record<string, Ingredient>>,
  define: (ingredient: Ingredient) => Library[string],
): Library {
  return Object.fromEntries(Object.entries(members).map(([name, part]) => [name, define(part)]));
}
