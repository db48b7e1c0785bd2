/* From a written sentence to its one meaning, or to the reason that it has none or several. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { denial } from "../../logic/formula.js";
import { equal, structure, type Term } from "../../logic/term.js";
import { readingsOf } from "./attempts.js";
import type { Sentence } from "./constituents.js";
import { contextAfter } from "./context.js";
import { declarationIn } from "./declarations.js";
import { and, Discourse, twoWays } from "./discourse.js";
import type { Context, Meaning } from "./meaning.js";
import { type Listener, Naming } from "./naming.js";
import { descriptionsFor } from "./placements.js";
import type { Written } from "./tokens.js";

export interface Understood {
  readonly meaning: Meaning;
  readonly naming: Naming;
  readonly context: Context;
}

/** `show` prints a formula, to tell two readings apart. */
export function read(
  written: Written,
  listener: Listener,
  show: (formula: Term) => string,
): Understood {
  const declaration = declarationIn(written, listener);
  if (declaration) return declaration;
  const readings = readingsOf(written, listener);
  const [first, ...others] = readings.map((each) => understand(each, listener, written));
  const rival = others.find(({ meaning }) => !isSame(meaning, first!.meaning));
  if (!rival) return first!;
  const [one, other] = [first!, rival].map(({ meaning }) =>
    formulasOf(meaning).map(show).join(" and "),
  );
  const joint = written.tokens.findLast(({ word }) => /^(and|or|but)$/.test(word));
  const fix = joint
    ? 'Make two sentences of it, or put a comma before an "and" that ends the inner clause.'
    : 'Use "that is" to tie a phrase to a noun, or use the words first in sentences such as "A is a block."';
  throw twoWays(`as ${one}, or as ${other}`, joint?.span ?? written.span, fix);
}

/** What a sentence became. */
export function formulasOf(meaning: Meaning): readonly Term[] {
  if (meaning.kind === "statement") return meaning.formulas;
  if (meaning.kind === "why-believe") return formulasOf(meaning.question);
  if (meaning.kind === "question")
    return [...meaning.universal.conditions, ...meaning.conditions, meaning.formula];
  if (meaning.kind === "prohibition") {
    const { acts, conditions, isExclusive, isOnce } = meaning;
    return acts.map((act) => {
      const descriptions = descriptionsFor(act, meaning);
      const described = isExclusive ? [denial(and(descriptions))] : descriptions;
      return structure(isOnce ? "once" : "never", act, ...described, ...conditions);
    });
  }
  return "act" in meaning && meaning.act !== undefined ? [meaning.act] : [];
}

function understand(sentence: Sentence, listener: Listener, { span, tokens }: Written): Understood {
  const discourse = new Discourse(new Naming(listener));
  discourse.isDistributive = tokens.some(({ word }) => /^(each|both|all)$/.test(word));
  try {
    const meaning = sentence(discourse);
    const context = contextAfter(listener, meaning, discourse, tokens[0]!);
    return { meaning, naming: discourse.naming, context };
  } catch (error) {
    throw error instanceof ProgramError ? error.locate(span) : error;
  }
}

function isSame(one: Meaning, other: Meaning): boolean {
  const [left, right] = [formulasOf(one), formulasOf(other)];
  return (
    one.kind === other.kind &&
    left.length === right.length &&
    left.every((each) => right.some((rival) => equal(each, rival)))
  );
}
