/*
 * Words that no rule of the grammar tells apart by their spelling alone are of one class. The parser works out once for
 * each class, and not for each word, which rules could begin with it.
 */
import { memoized } from "../../explain/wording/memoized.js";

type Test = (word: string) => boolean;

/** The class of the end of a sentence. */
export const END = 0;

const listed = new Set<string>();
const tests = new Set<Test>();
/** What has still to be made before every word and test is known. */
const unmade: (() => unknown)[] = [];
const bySignature = new Map<string, number>();
const members: (string | undefined)[] = [undefined];
let isClosed = false;

/** Makes a value when it is first needed, and at the latest before any word is classified. */
export function deferred<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  const get = (): Value => (value ??= make());
  if (!isClosed) unmade.push(get);
  return get;
}

/** Gives back a test that is the same for all the words of a class. A rule that is made late lets every word through. */
export function distinguishing(test: Test | ReadonlySet<string>): Test {
  if (isClosed) return () => true;
  if (typeof test === "function") {
    tests.add(test);
    return test;
  }
  for (const word of test) listed.add(word);
  return (word) => test.has(word);
}

export const classOf = memoized((word): number => {
  for (let make; (make = unmade.pop());) make();
  isClosed = true;
  const signature = listed.has(word)
    ? ` ${word}`
    : [...tests].map((test) => Number(test(word))).join("");
  if (!bySignature.has(signature)) bySignature.set(signature, members.push(word) - 1);
  return bySignature.get(signature)!;
});

/** One word of a class. */
export function memberOf(wordClass: number): string | undefined {
  return members[wordClass];
}
