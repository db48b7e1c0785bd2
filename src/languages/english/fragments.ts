/* Sentences that leave the rest to the one before: "What about Bob?", "So is Bob.", "Bob doesn't.", "Try again." */
import { ProgramError } from "../../kernel/diagnostic.js";
import { denial, isAtomic, occurs, substitute } from "../../logic/formula.js";
import { isNegative } from "../../logic/literal.js";
import { isStructure, type Term } from "../../logic/term.js";
import type { Sentence, Thing } from "./constituents.js";
import { and, type Discourse, twoWays } from "./discourse.js";
import { Box, type Meaning, type Question } from "./meaning.js";
import { constant, either, priced, remembered, type Rule, sequence, words } from "./parsing.js";
import { isNamedPerson } from "./reference.js";
import { SIMPLE_THING } from "./things.js";
import { COST } from "./vocabulary.js";

const AUXILIARY = words("is", "are", "was", "were", "does", "do", "did", "has", "have", "can");

function unfinished(): never {
  throw new ProgramError("the sentence before does not show what this one leaves out", {
    fix: "Say the whole sentence.",
  });
}

function referentOf(discourse: Discourse, thing: Thing): Term {
  const found: Term[] = [];
  discourse.within({ mood: "asked" }, () => thing.bind(discourse, (each) => found.push(each)));
  return found.length === 1 && !discourse.hasVariables ? found[0]! : unfinished();
}

/** What the last statement said of its subject, as said of another. */
function saidOf(discourse: Discourse, thing: Thing): Term[] {
  const { meaning, things: [subject] = [], several } = discourse.naming.listener.previous ?? {};
  if (meaning?.kind !== "statement" || subject === undefined) return unfinished();
  const subjects = several?.includes(subject) ? several : [subject];
  if (!meaning.formulas.every((each) => subjects.some((one) => occurs(one, each)))) unfinished();
  const other = new Map([[subject, referentOf(discourse, thing)]]);
  const formulas = meaning.formulas.filter((each) => occurs(subject, each));
  return formulas.length > 0 ? formulas.map((each) => substitute(each, other)) : unfinished();
}

function stating(thing: Thing, isDenied: boolean): Sentence {
  return (discourse) => {
    const formulas = saidOf(discourse, thing);
    const wasDenied = formulas.every((each) => isStructure(each) && isNegative(each));
    if (isDenied === wasDenied) return { kind: "statement", formulas };
    return { kind: "statement", formulas: [denial(and(formulas))] };
  };
}

/** The last question, about another thing. A person takes a person's place, and "Is Bob?" the subject's. */
function asking(thing: Thing, isSubject: boolean): Sentence {
  return (discourse): Question => {
    const { meaning, things = [] } = discourse.naming.listener.previous ?? {};
    if (meaning?.kind === "statement" && isSubject) {
      const formula = and(saidOf(discourse, thing).map(affirmed));
      const none = { variables: [], conditions: [], wanted: undefined, universal: new Box() };
      return { kind: "question", formula, ...none };
    }
    if (meaning?.kind !== "question" || meaning.universal.variables.length > 0) return unfinished();
    const other = referentOf(discourse, thing);
    const alike = things.filter((each) => isNamedPerson(each) === isNamedPerson(other));
    const [replaced, rival] = isSubject ? things.slice(0, 1) : alike.length > 0 ? alike : things;
    if (rival) throw twoWays("it could take the place of either", undefined, "Ask it in full.");
    const changes = new Map([[replaced ?? unfinished(), other]]);
    const changed = (formulas: readonly Term[]): Term[] =>
      formulas.map((each) => substitute(each, changes));
    discourse.referents.push(...things.flatMap((term) => (term === replaced ? [] : { term })));
    return {
      ...meaning,
      formula: substitute(meaning.formula, changes),
      conditions: changed(meaning.conditions),
      generality: meaning.generality && changed(meaning.generality),
      contrary: meaning.contrary && changed(meaning.contrary),
    };
  };
}

function affirmed(formula: Term): Term {
  return isStructure(formula) && isNegative(formula) && isAtomic(denial(formula))
    ? denial(formula)
    : formula;
}

function again({ naming }: Discourse): Meaning {
  return naming.listener.previous?.request ?? unfinished();
}

export const QUESTION_FRAGMENT: Rule<Sentence> = remembered(() =>
  either(
    priced(
      sequence([words("what about", "how about", "and"), SIMPLE_THING], (_, thing) =>
        asking(thing, false),
      ),
      () => -COST.unlikely,
    ),
    // "Is Bob happy?" is no question about a Bob Happy.
    priced(
      sequence([AUXILIARY, SIMPLE_THING], (_, thing) => asking(thing, true)),
      () => 2 * COST.unlikely,
    ),
  ),
);

export const STATEMENT_FRAGMENT: Rule<Sentence> = remembered(() =>
  either(
    sequence([words("so", "neither", "nor"), AUXILIARY, SIMPLE_THING], (word, _, thing) =>
      stating(thing, word !== "so"),
    ),
    priced(
      sequence([SIMPLE_THING, AUXILIARY, words("not", "too")], (thing, _, word) =>
        stating(thing, word === "not"),
      ),
      () => 2 * COST.unlikely,
    ),
    priced(
      constant<Sentence>(words("try again", "do it again", "do that again"), again),
      () => -2 * COST.unlikely,
    ),
  ),
);
