import { plural } from "../../kernel/diagnostic.js";
import { rounded } from "../../logic/arithmetic.js";
import type { Term } from "../../logic/term.js";
import type { Motive, Prospect } from "../../search/motivation.js";
import { DISCOUNT } from "../../search/policy.js";
import type { Foresight } from "./replica.js";
import type { Branch, Lookahead } from "./views.js";

/** By depth: how many of the best are shown. Below these, only the best. */
const WIDTHS = [8, 4, 3];
const DEEPEST = 40;

const MOTIVES: Readonly<Record<Motive, string>> = {
  reward: "",
  plan: ", and goes on with its plan",
  curiosity: "; it sees no reward, so it goes to learn something",
  wandering: "; it sees no reward and nothing to learn, so it wanders",
};

export function lookaheadOf(search: Foresight, print: (term: Term) => string): Lookahead {
  const { step, nodes } = search;
  if (search.kind === "planned") {
    const branches = search.steps
      .slice(0, DEEPEST)
      .reduceRight<Branch[]>(
        (rest, action) => [{ action: print(action), isChosen: true, branches: rest, omitted: 0 }],
        [],
      );
    return {
      step,
      discount: 1,
      branches,
      omitted: 0,
      summary: `It found a plan of ${plural(search.steps.length, "step")} for ${print(search.goal)}. It costs ${search.cost}, and ${search.isOptimal ? "none costs" : "another may cost"} less.`,
    };
  }
  // Only deep search gives a motive.
  const isDeep = search.motive !== undefined;
  const level = (
    best: Prospect | undefined,
    all: readonly Prospect[],
    depth: number,
    isChosen: boolean,
  ): Pick<Branch, "branches" | "omitted"> => {
    if (!best || depth >= DEEPEST) return { branches: [], omitted: 0 };
    const others = all
      .filter((each) => each !== best)
      .sort((one, other) => other.worth - one.worth);
    const shown = [best, ...others.slice(0, (WIDTHS[depth] ?? 1) - 1)];
    const branches = shown.map((each) => ({
      action: print(each.action.term),
      ...partsOf(each),
      isHope: !isDeep && !each.next,
      isChosen: isChosen && each === best,
      ...level(each.next, each.options ?? [], depth + 1, isChosen && each === best),
    }));
    return { branches, omitted: others.length + 1 - shown.length };
  };
  const summary = search.best
    ? `It weighed ${plural(nodes, "action")}${MOTIVES[search.motive ?? "reward"]}.`
    : "No action is possible.";
  const discount = isDeep ? DISCOUNT : 1;
  return { step, summary, discount, ...level(search.best, search.alternatives, 0, true) };
}

function partsOf({ action, reward, worth }: Prospect): Partial<Branch> {
  const [value, state] = [rounded(action.value), rounded(reward - action.value)];
  return { value, state, later: rounded(worth - value - state), worth };
}
