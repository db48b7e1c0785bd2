/* A program in an address. Anyone may have written it, so it gives texts and nothing that runs as JavaScript. */
import { isTable, languageOf } from "conatus";
import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import * as schema from "valibot";
import type { Program } from "../program.js";

const LONGEST = 200_000;

const LINK = schema.object({
  /** The example whose modules it may use. */
  example: schema.optional(schema.string()),
  paths: schema.pipe(schema.array(schema.string()), schema.nonEmpty()),
  texts: schema.record(schema.string(), schema.string()),
  options: schema.object({
    seed: schema.optional(
      schema.pipe(
        schema.number(),
        schema.integer(),
        schema.minValue(0),
        schema.maxValue(2 ** 32 - 1),
      ),
    ),
    search: schema.optional(schema.picklist(["beam", "deep"])),
  }),
});

export type Link = schema.InferOutput<typeof LINK>;

export function encodeLink(
  { paths, texts, options = {} }: Program,
  example: string | undefined,
): string {
  const code = compressToEncodedURIComponent(
    JSON.stringify({ example, paths, texts: programTexts(texts), options }),
  );
  if (code.length > LONGEST) throw new Error("This program is too large for a link.");
  return code;
}

export function decodeLink(code: string): Link {
  try {
    const link = schema.parse(
      LINK,
      JSON.parse(decompressFromEncodedURIComponent(code.slice(0, LONGEST))),
    );
    return { ...link, texts: programTexts(link.texts) };
  } catch {
    throw new Error("This link is damaged or cut short.");
  }
}

function programTexts(texts: Program["texts"]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(texts).filter(([name]) => languageOf(name) ?? isTable(name)),
  );
}
