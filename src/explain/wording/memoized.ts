const MOST_WORDS = 2000;

/** A function of a word that works each answer out once. It starts afresh when it holds many. */
export function memoized<Result>(work: (word: string) => Result): (word: string) => Result {
  const results = new Map<string, Result>();
  return (word) => {
    const known = results.get(word);
    if (known !== undefined || results.has(word)) return known as Result;
    if (results.size >= MOST_WORDS) results.clear();
    const result = work(word);
    results.set(word, result);
    return result;
  };
}
