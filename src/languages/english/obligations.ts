/*
 * Sentences that oblige or permit the agent, or that forbid in a form which prohibitions.ts does not read. It would not
 * keep to one, and the grammar would read many of them as plain facts, so they are refused before it is tried.
 */
import type { Lexicon } from "../../explain/wording/lexicon.js";
import { isVerb } from "../../explain/wording/morphology.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { spanText } from "../../kernel/source.js";
import type { Token, Written } from "./tokens.js";
import { isActVerb, mayBeActVerb } from "./vocabulary.js";

const PERMISSIONS =
  "allowed|permitted|forbidden|prohibited|disallowed|banned|barred|illegal|obliged|obligated|" +
  "obligatory|mandatory|compulsory|required|supposed|meant|expected|authori[sz]ed|entitled|unable";
/** What shows that "to" or "from" leads to a thing, and not to an act. */
const THING = String.raw`(?:an?|the|every|any|some|\p{Lu}\S*|\d\S*) `;
/** Where a command can begin: the sentence, or a step of a plan. */
const COMMAND = "(?<=^ |, |then |please |first |otherwise |is to )";
const AGENT = "(?:you|the agent|agents|nobody|no one|no-one|no agent|everyone|everybody)";

/** These verbs say how things are, so "You do not own a car" forbids nothing. */
const STATES = /^(have|own|know|like|love|want|need|believe|see|hear|hold|understand|remember)$/;

interface Form {
  /** It matches the words, each followed by a space. The group `verb` is what would be forbidden. */
  readonly pattern: RegExp;
  /** Whether, with this verb, the sentence is no mere description. */
  readonly binds?: (verb: string, lexicon: Lexicon) => boolean;
}

const form = (source: string, binds?: Form["binds"]): Form => ({
  pattern: new RegExp(`(?<= )(?:${source})(?= )`, "gu"),
  ...(binds && { binds }),
});

const MODAL = String.raw`(?:must|should|shall|sha not|ought(?: not)? to|had better|may|might not|need not|(?<!if you )(?:ha(?:ve|s)(?: got)?|needs?) to(?! ${THING})|(?:${PERMISSIONS}) (?:not )?(?:to|from)(?! ${THING}))`;
const ADVERBS = "(?: (?:not|never|only|always|ever))*";

/** What others have to do, or may, is a fact like any other. These are about the agent, or about one of its acts. */
const OBLIGATIONS: readonly Form[] = [
  form(`(?<= ${AGENT}(?: (?:is|are|do|does))?${ADVERBS} )${MODAL}`),
  form(`${MODAL}(?= you)`),
  form(`${MODAL}(?=${ADVERBS}(?: be)? (?<verb>\\S+))`, isActVerb),
  form(`(?<= after \\S+ing (?!.* before ).*)${MODAL}`),
];

/** These bind wherever they stand. */
const COMMANDS: readonly Form[] = [
  form("(?<=^ (?:could|would|will) you )(?:not|never)"),
  form(`${COMMAND}(?:do not|never|always|avoid|refrain)(?= \\p{Ll})`),
  form(
    `${COMMAND}only(?= (?<verb>\\p{Ll}\\S*))`,
    (word, lexicon) => isVerb(word) || isActVerb(word, lexicon),
  ),
];

/** These describe, where they are a condition, a precondition or an effect. */
const CLAIMS: readonly Form[] = [
  form("you (?:are (?:not |never )?to|will (?:not|never|always))"),
  form(`(?<=^ \\S+(?<!th)ing (?:\\S+ )*(?:is|are) )(?:not |never )?(?:${PERMISSIONS})`),
  form(`(?<verb>\\S+) (?:is|are) (?:not |never )?(?:${PERMISSIONS})`, mayBeActVerb),
  form("you (?:can not|can never|do not(?: ever)?|never|no longer|always) (?<verb>\\S+)", isDeed),
  form(`${AGENT} (?:can not|can never|can only|does not|do not|never) (?<verb>\\S+)`, mayBeActVerb),
  form("(?:nobody|no one|no-one|no agent|only \\S+) can (?<verb>\\S+)", mayBeActVerb),
  form(
    "can (?:not|never) (?<verb>\\S+)",
    (verb, lexicon) =>
      mayBeActVerb(verb, lexicon) && lexicon.named("predicate", `can_${verb}`).length === 0,
  ),
  form("(?<=(?:not the case|false) that )you can (?<verb>\\S+)", isDeed),
  form(`(?:${COMMAND}|you )(?<verb>\\S+) (?:no|nothing|nobody|none|neither)`, mayBeActVerb),
  form("(?:nobody|no one|no-one|no agent) (?:ever )?(?<verb>\\S+)", mayBeActVerb),
  form("can (?:not|never|only) be (?<verb>\\S+)", mayBeActVerb),
  form("(?<=^ no .*)can be (?<verb>\\S+)", mayBeActVerb),
];

/** Every form has one of these words, so a sentence that has none is not looked at further. */
const CUE = new RegExp(
  `^(must|should|shall|ought|better|may|might|to|from|need|not|never|always|only|avoid|refrain|no|no-one|nothing|nobody|none|neither|${PERMISSIONS})$`,
);

/** Throws if a statement or a request is a prohibition, an obligation or a permission. */
export function refuseObligation({ tokens, mark }: Written, lexicon: Lexicon): void {
  if (!tokens.some(({ word }) => CUE.test(word))) return;
  const isRequest = /^(could|would|will)$/.test(tokens[0]!.word);
  if ((mark === "?" && !isRequest) || /^(why|what|which|who|where|how)$/.test(tokens[0]!.word))
    return;
  // After "to" or "from" a name keeps its capital, which tells it from a verb.
  const words = tokens.map(({ word, spelling, kind }, at) => {
    if ((kind !== "word" && kind !== "mark") || (spelling === "May" && at > 0)) return "0";
    return /^(to|from)$/.test(tokens[at - 1]?.word ?? "") && /^\p{Lu}\P{Lu}*$/u.test(spelling)
      ? spelling
      : word;
  });
  const text = ` ${words.join(" ")} `;
  for (const each of [...OBLIGATIONS, ...COMMANDS, ...CLAIMS]) {
    if (text.search(each.pattern) < 0) continue;
    for (const { 0: found, index, groups } of text.matchAll(each.pattern)) {
      const before = text.slice(0, index);
      if (found === "must" && isPrecondition(before)) continue;
      if (CLAIMS.includes(each) && isDescription(before)) continue;
      if (each.binds?.(groups?.verb ?? "", lexicon) === false) continue;
      const first = before.split(" ").length - 2;
      throw refusal(tokens.slice(first, first + found.split(" ").length));
    }
  }
}

function isPrecondition(before: string): boolean {
  return before.lastIndexOf(" before ") > before.lastIndexOf(" after ");
}

function isDescription(before: string): boolean {
  return / (before|after) | (if|whenever|when|the next time) (?!.*(then|,) )/.test(before);
}

/** The agent may yet be taught an act, so any verb could be one unless it is known to be something else. */
function isDeed(verb: string, lexicon: Lexicon): boolean {
  const isPredicate = [verb, `${verb}s`, `can_${verb}`].some(
    (name) => lexicon.named("predicate", name).length > 0,
  );
  return mayBeActVerb(verb, lexicon) || !(STATES.test(verb) || isPredicate);
}

function refusal(tokens: readonly Token[]): ProgramError {
  const span = { ...tokens[0]!.span, end: tokens.at(-1)!.span.end };
  return new ProgramError(
    `I cannot keep to an obligation or a permission, or read a prohibition in this form: "${spanText(span)}"`,
    {
      span,
      fix: 'Forbid an act, as in "Never refund an order that is not paid" or "Only refund an order if it is paid." To end a goal, say "Stop refunding o1." State a fact with "is" or "is not".',
    },
  );
}
