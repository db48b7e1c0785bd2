/**
 * 128 random bits, in hexadecimal. They do not come from the run's seed, since two runs with one seed must not
 * have the outside take their actions for each other's.
 */
export function uniqueKey(): string {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return words.reduce((key, word) => key + word.toString(16).padStart(8, "0"), "");
}
