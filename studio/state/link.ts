/* A program in an address. Anyone may have written it, so its modules do not run until the user agrees. */
import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import * as schema from "valibot";

const LONGEST = 200_000;
/** No longer text would compress to a link's length, and trying takes seconds. */
const LONGEST_TEXT = 4_000_000;

const LINK = schema.object({
  /** The example whose modules it uses, unless it has its own of the same names. */
  example: schema.optional(schema.string()),
  title: schema.optional(schema.string()),
  paths: schema.pipe(schema.array(schema.string()), schema.nonEmpty()),
  texts: schema.record(schema.string(), schema.string()),
  recording: schema.optional(schema.string()),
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

export function encodeLink(link: Link): string {
  if (link.paths.length === 0) throw new Error("This project has no file to run.");
  const text = JSON.stringify(link);
  const code = text.length > LONGEST_TEXT ? text : compressToEncodedURIComponent(text);
  if (code.length <= LONGEST) return code;
  throw new Error("This is too large for a link. Download it, and send that.");
}

export function decodeLink(code: string): Link {
  try {
    const text = decompressFromEncodedURIComponent(code.slice(0, LONGEST));
    return schema.parse(LINK, JSON.parse(text));
  } catch {
    throw new Error("This link is damaged or cut short.");
  }
}
