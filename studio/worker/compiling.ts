import type { Files, Source } from "conatus";
import { isModule, type Texts } from "../program.js";

export function modulesIn(texts: Texts, files: Files): Source[] {
  return Object.keys(texts).flatMap((name) => (isModule(name) && files.read(name)) || []);
}

/** A module as the body of a function of `exports`, `require` and `module`, with each statement on its own line still. */
export async function compile({ name, text }: Source): Promise<string> {
  const { transform } = await import("sucrase");
  return transform(text, {
    transforms: /ts$/i.test(name) ? ["typescript", "imports"] : ["imports"],
    disableESTransforms: true,
  }).code;
}
