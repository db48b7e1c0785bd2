import type { Source } from "conatus";

/** A module as the body of a function of `exports` and `require`, with each statement on its own line still. */
export async function compile({ name, text }: Source): Promise<string> {
  const { transform } = await import("sucrase");
  return transform(text, {
    transforms: /ts$/i.test(name) ? ["typescript", "imports"] : ["imports"],
    disableESTransforms: true,
  }).code;
}
