import { expect, vi } from "vitest";
import { createSociety } from "../../src/index.js";
import { Random } from "../../src/kernel/random.js";
import { SEARCH } from "./terms.js";

const MOST_STEPS = 3000;
/** How many stopping points each program is tried at. A long search for faults asks for more. */
const STOPS = Math.ceil(SEARCH.numRuns / 75);

function traced(options, equip) {
  const society = createSociety({ console: null, fast: true, date: 0, ...options });
  const trace = [];
  society.on("all", (event) => trace.push(JSON.stringify(event)));
  equip?.(society);
  return { society, trace };
}

/** Only the first difference is shown, since all that follows it differs too. */
export function expectSame(actual, wanted, title) {
  const at = wanted.findIndex((each, index) => each !== actual[index]);
  expect(actual[at], `${title}, event ${at}`).toBe(wanted[at]);
  expect(actual.length, title).toBe(wanted.length);
}

/** Takes up to so many steps, and lets promises settle after each. Returns how many it took. */
async function stepped(society, most) {
  for (let count = 0; count < most; count++) {
    if (!society.step()) return count;
    for (let turn = 0; turn < 8; turn++) await null;
  }
  return most;
}

/**
 * Runs a program once, and takes snapshots at random steps of a second run. A new society that is given any
 * of them, by way of JSON, must have the rest of the first run's trace. `equip` registers actions and an environment.
 */
export async function expectToResume(start, { equip, steps = MOST_STEPS, ...options } = {}) {
  const whole = traced(options, equip);
  await start(whole.society);
  const length = await stepped(whole.society, steps);
  const random = new Random(SEARCH.seed);
  const stops = new Set(Array.from({ length: STOPS }, () => random.below(length + 1)));
  const saved = traced(options, equip);
  await start(saved.society);
  let taken = 0;
  for (const stop of [...stops].sort((a, b) => a - b)) {
    taken += await stepped(saved.society, stop - taken);
    const text = JSON.stringify(saved.society.snapshot());
    const resumed = traced({ ...options, seed: 99 }, equip);
    resumed.society.restore(JSON.parse(text));
    await stepped(resumed.society, steps - stop);
    expectSame(resumed.trace, whole.trace.slice(saved.trace.length), `after step ${stop}`);
  }
  await stepped(saved.society, steps - taken);
  expectSame(saved.trace, whole.trace, "the run that was saved");
  if (!equip) await expectPacingToChangeNothing(start, options, whole.society.now, random);
}

/** Real time is made to pass by chance, so that the budgets run out at points that a seed repeats. */
async function expectPacingToChangeNothing(start, options, end, random) {
  const [unpaced, paced] = [traced(options), traced(options)];
  for (const { society } of [unpaced, paced]) await start(society);
  unpaced.society.advance(end);
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += random.fraction()));
  try {
    while (
      !paced.society.advance(Math.max(0, end - paced.society.now), { budgetMs: random.below(9) })
        .isComplete
    );
  } finally {
    clock.mockRestore();
  }
  expectSame(paced.trace, unpaced.trace, "the run that was paced");
}
