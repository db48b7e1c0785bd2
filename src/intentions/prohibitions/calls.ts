/* The actions that agents have started, for rules such as "at most once". They are no beliefs, so none can be forged or erased. */
import { splitList } from "../../logic/list.js";
import { OBJECT } from "../../logic/object.js";
import { TermMap } from "../../logic/term-map.js";
import { hasFunctor, isText, type Structure, type Term } from "../../logic/term.js";
import { type Deed, deedOf, nameOfDeed } from "./deed.js";

export interface Call extends Deed {
  /** It is `unknown` while the action is under way, and for good if that was dropped or interrupted. */
  state: "unknown" | "returned" | "failed";
  result: Term | undefined;
}

/** The name under which goals of a name are kept, where an action's would be its own. */
export function goalName(name: string): string {
  return `!${name}`;
}

/** How much is kept of the actions of one name. */
export type Detail = "calls" | "results";

/** One agent's calls of one name, oldest first. */
interface Calls {
  readonly all: Call[];
  /** By each name or number that is an argument, or a field of the first. */
  readonly byValue: TermMap<Call[]>;
}

/** One society's. It keeps only the names that it has been asked to, so that other actions cost no memory. */
export class CallLog {
  private readonly details = new Map<string, Detail>();
  /** By the agent's name and the action's. An agent's calls outlast it, and are those of the next of its name. */
  private readonly calls = new Map<string, Calls>();

  keep(name: string, detail: Detail): void {
    if (this.details.get(name) !== "results") this.details.set(name, detail);
  }

  detailOf(name: string): Detail | undefined {
    return this.details.get(name);
  }

  add(agent: string, deed: Deed): Call {
    const key = keyOf(agent, deed.name);
    if (!this.calls.has(key)) this.calls.set(key, { all: [], byValue: new TermMap() });
    const { all, byValue } = this.calls.get(key)!;
    const call: Call = { ...deed, state: "unknown", result: undefined };
    all.push(call);
    for (const value of constantsIn(deed.args)) {
      const sharers = byValue.get(value);
      if (!sharers) byValue.insert(value, [call]);
      else if (sharers.at(-1) !== call) sharers.push(call);
    }
    return call;
  }

  /** A plan for the goal has begun. */
  addGoal(agent: string, goal: Structure): void {
    const name = goalName(nameOfDeed(goal));
    if (this.details.has(name)) this.add(agent, { ...deedOf(goal), name });
  }

  /** The calls that may match a pattern, oldest first. */
  candidates(agent: string, pattern: Structure): readonly Call[] {
    const calls = this.calls.get(keyOf(agent, nameOfDeed(pattern)));
    if (!calls) return [];
    return constantsIn(deedOf(pattern).args)
      .map((value) => calls.byValue.get(value) ?? [])
      .reduce((fewest, each) => (each.length < fewest.length ? each : fewest), calls.all);
  }
}

function keyOf(agent: string, name: string): string {
  return JSON.stringify([agent, name]);
}

/** Null is left out, since it also matches a field that is missing. */
function constantsIn(args: readonly Term[]): Term[] {
  return args
    .flatMap((each, at) =>
      at === 0 && hasFunctor(each, OBJECT) ? splitList(each.args[1]!).items : each,
    )
    .filter((each) => typeof each === "number" || isText(each));
}
