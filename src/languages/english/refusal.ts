/* What is said of a sentence that has no reading. */
import { listed } from "../../explain/wording/utterance.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { spanText } from "../../kernel/source.js";
import { twoWays } from "./discourse.js";
import type { Input } from "./parsing.js";
import type { Token, Written } from "./tokens.js";

const EXAMPLES: readonly (readonly [RegExp, string])[] = [
  [/^if you/, "If you want to know the color of something, look at it."],
  [/^if/, "If a block is on a support then the support is not clear."],
  [/^before/, "Before picking up a block the block must be clear."],
  [/^after/, "After picking up a block it is held."],
  [/^when/, "Whenever a lamp is broken, fix it."],
  [/^(to|a plan) /, "To pile A on B, first put B on the table and then put A on B."],
  [/^why/, "Why did you pick up A?"],
  [/^(what|which|who|where|how)/, "What blocks are on the table?"],
  [/^(is|are|does|do|can|did|was) /, "Is A on the table?"],
  [/^(every|all|no|each) /, "Every red block is wooden."],
  [/ (is|are|was|were)\b/, "A is a clear block and it is on the table."],
  [/^/, 'Ann likes Bob." or "Put A on the table.'],
];
const WORTH_NAMING = /^[^"]|^"(a|the|not|is|are|then|and|that|of|to|,)"$/;
const MOST_EXPECTED = 6;

/** `input` is the attempt that got farthest. */
export function unreadable({ tokens, span, mark }: Written, input: Input): ProgramError {
  const culprit: Token | undefined = input.tokens[input.farthest];
  const said = tokens.map(({ word }) => word).join(" ");
  const [, example] = EXAMPLES.find(([pattern]) => pattern.test(said))!;
  const expected = [...input.expected!]
    .filter((each) => WORTH_NAMING.test(each))
    .sort((one, other) => Number(one.startsWith('"')) - Number(other.startsWith('"')))
    .slice(0, MOST_EXPECTED);
  const wantsMark = mark !== "?" && /^(what|which|who|where|why|how|is|are|does)\b/.test(said);
  const joints = input.tokens
    .slice(0, input.farthest + 1)
    .filter(({ word }) => word === "and" || word === "or");
  if (new Set(joints.map(({ word }) => word)).size > 1)
    return twoWays('it has both "and" and "or"', joints.at(-1)!.span, "Make two sentences of it.");
  return new ProgramError(
    culprit
      ? `I cannot read "${spanText(culprit.span)}" here`
      : `the sentence stops short after "${spanText(tokens.at(-1)!.span)}"`,
    {
      span: culprit?.span ?? { ...span, start: tokens.at(-1)!.span.start },
      fix: wantsMark
        ? 'A question ends with "?".'
        : `${expected.length > 0 ? `I could read ${listed(expected, "or")}. ` : ""}For example: "${example}"`,
    },
  );
}
