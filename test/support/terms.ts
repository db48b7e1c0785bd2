import fc from "fast-check";
import { Source } from "../../src/index.js";
import { printLiteral, Variables } from "../../src/languages/gridworld/vocabulary.js";
import { readAll } from "../../src/languages/lisp/reader.js";
import { toTerm } from "../../src/languages/lisp/terms.js";

export { printLiteral as show, Variables };

/** The terms that a text writes in Lisp's notation. */
export function terms(text, variables = new Variables()) {
  return readAll(new Source("test", text)).map(({ value }) => toTerm(value, variables.lookUp));
}

export const term = (text, variables?) => terms(text, variables)[0];

/** An implication whose last literal is its consequent. */
export function implication(text) {
  const variables = new Variables();
  const antecedents = terms(text, variables);
  const consequent = antecedents.pop();
  return { antecedents, consequent, constraints: [], variableCount: variables.count };
}

/** Properties are seeded, so that a failure can be repeated. The environment can ask for a longer or another search. */
export const SEARCH = {
  seed: Number(process.env.PROPERTY_SEED ?? 20261231),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 300),
};

/** For a property whose every case is checked by a slow model. Unless more is asked for, it takes half the runs. */
export const COSTLY_SEARCH = { ...SEARCH, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) };

export function forAll(...args) {
  fc.assert(fc.property(...args), SEARCH);
}

/** A generator of whole numbers. It is for cases that must be large, and so would gain little by shrinking. */
export const chance = fc.nat().map((seed) => (below) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
});

export const picker = (below) => (options) => options[below(options.length)];
