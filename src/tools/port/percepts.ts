/* The beliefs that agents test and never make, and so must perceive. */
import { isInternalAction, isLiteral } from "../../languages/agentspeak/forms.js";
import { callsOf, type Mention, textOf } from "../../languages/agentspeak/survey.js";
import { annotation } from "../../logic/annotations.js";
import { splitList } from "../../logic/list.js";
import { atomOf } from "../../logic/literal.js";
import { toPlainStructure } from "../../logic/plain.js";
import { isStructure, type Structure, type Term } from "../../logic/term.js";
import type { Inventory } from "./inventory.js";
import { grouped, type Use } from "./skeleton.js";

const TESTS = /^(condition|step \?|trigger [-+])$/;
const MAKINGS = /^(belief|step (\+|\+\+|\+>|-\+)|trigger \+\?)$/;
const BUILT_IN = /^(true|false|jag_\w+|provider)$/;

/**
 * Their uses, by name. One that an agent makes too is among them if it is tested for `source(percept)`,
 * or if one of the Java's strings begins with its name.
 */
export function perceptsOf(
  inventory: Inventory,
  javaStrings: readonly string[],
): Map<string, Use[]> {
  const told = new Set(toldBy(inventory.mentions).map(signatureOf));
  const inJava = new Set(javaStrings.map((each) => /^~?[\p{L}\p{N}_]+(?=\(|$)/u.exec(each)?.[0]));
  const uses = inventory.programs.flatMap(({ mentions }) => {
    const made = new Set(literalsAs(MAKINGS, mentions).map(({ term }) => signatureOf(term)));
    return literalsAs(TESTS, mentions).filter(({ term }) => {
      if (BUILT_IN.test(nameOf(term))) return false;
      const source = sourceOf(term);
      if (source !== undefined) return source === "percept";
      return (
        inJava.has(nameOf(term)) || !(made.has(signatureOf(term)) || told.has(signatureOf(term)))
      );
    });
  });
  const positive = uses.map(({ term, span }) => ({ term: atomOf(term), span, name: nameOf(term) }));
  return grouped(positive, ({ name }) => name);
}

function literalsAs(wanted: RegExp, mentions: readonly Mention[]): Use[] {
  return mentions.flatMap(({ as, term, span }) =>
    wanted.test(as) && isLiteral(term) && !isInternalAction(term) && isStructure(atomOf(term))
      ? { term, span }
      : [],
  );
}

/** What agents tell or signal to each other, or add by an internal action. */
function toldBy(mentions: readonly Mention[]): Structure[] {
  const contents = (name: RegExp, at: number): (Term | undefined)[] =>
    callsOf(mentions, name).map(({ args }) =>
      /^(achieve|un\w+|askHow)$/.test(textOf(args[at - 1]) ?? "") ? undefined : args[at],
    );
  return [
    ...contents(/^\.send$/, 2),
    ...contents(/^\.broadcast$/, 1),
    ...contents(/^\.(assert[az]|signal)$/, 0),
  ]
    .flatMap((each) => (each === undefined ? [] : [each, ...splitList(each).items]))
    .filter(isLiteral);
}

function sourceOf(literal: Structure): string | undefined {
  return textOf(annotation(literal, "source"));
}

function nameOf(literal: Structure): string {
  return toPlainStructure(literal).name;
}

function signatureOf(literal: Structure): string {
  return `${nameOf(literal)}/${atomOf(literal).args.length}`;
}
