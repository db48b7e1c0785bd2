/* What somebody has to do, may do or is going to do. Each is a predicate of its own, such as `has_to_pay`. */
import type { Phrasing } from "../../explain/wording/phrasing.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Predicate } from "./constituents.js";
import type { Discourse, Modal } from "./discourse.js";
import { isKnown } from "./phrase-names.js";

/** In a precondition, "must" only says what has to hold. In a rule, "will" only says what follows. */
export function under(modal: Modal, said: Predicate): Predicate {
  return {
    of(discourse, subject) {
      const isPlain =
        modal === "must" ? discourse.isPrecondition : modal === "will" && discourse.isInRule;
      return isPlain
        ? said.of(discourse, subject)
        : discourse.within({ modal }, () => said.of(discourse, subject));
    },
  };
}

/** The phrasing that another has after the present clause's modal. */
export function withModal({ modal, mood, naming }: Discourse, given: Phrasing): Phrasing {
  const { style, words } = given;
  if (style === "attribute")
    throw new ProgramError(`"${modal}" cannot go with an amount or an attribute`, {
      fix: 'Make it a condition, as in "Anyone who is under 18 cannot vote."',
    });
  const infinitive = [...(style === "be" ? ["be"] : style === "kind" ? ["be", "a"] : []), ...words];
  if (modal === "can") return { ...given, style: "can", words: infinitive };
  if (modal === "must") return { ...given, style: "verb", words: ["have", "to", ...infinitive] };
  const future: Phrasing = { ...given, style: "be", words: ["going", "to", ...infinitive] };
  // "Will Ann get a fine?" may ask what a rule concludes.
  return mood === "asserted" || isKnown(naming.lexicon, future) ? future : given;
}
