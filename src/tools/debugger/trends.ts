import { TermMap } from "../../logic/term-map.js";
import { type Structure, structure } from "../../logic/term.js";
import { countUpTo } from "./journal.js";
import type { Trend } from "./views.js";

const MOST_SERIES = 24;
const MOST_POINTS = 2000;

class Series {
  steps: number[] = [];
  values: number[] = [];
  /** How many of its values are believed at once. A level has one. */
  held = 0;
  isLevel = true;

  add(step: number, value: number): void {
    const { steps, values } = this;
    // The last point stands for all that are too close to the one before it.
    const isCrowded =
      steps.length > MOST_POINTS && steps.at(-1)! - steps.at(-2)! < step / MOST_POINTS;
    const at = steps.at(-1) === step || isCrowded ? steps.length - 1 : steps.length;
    [steps[at], values[at]] = [step, value];
    if (steps.length < 2 * MOST_POINTS) return;
    const isKept = (_: number, index: number): boolean => index % 2 === 1;
    [this.steps, this.values] = [steps.filter(isKept), values.filter(isKept)];
  }
}

/** One agent's reward, and those of its beliefs that end in a number which changes. */
export class Trends {
  private readonly reward = new Series();
  private readonly levels = new TermMap<Series>();
  private readonly names: [Structure, Series][] = [];

  rewarded(step: number, total: number): void {
    if (this.reward.steps.length === 0) this.reward.add(0, 0);
    this.reward.add(step, total);
  }

  changed(step: number, literal: Structure, isAdded: boolean): void {
    const value = literal.args.at(-1);
    const subject = literal.args.slice(0, -1);
    if (typeof value !== "number" || subject.some((each) => typeof each === "number")) return;
    const key = structure(literal.functor.name, ...subject);
    let series = this.levels.get(key);
    if (!series && this.names.length >= MOST_SERIES) return;
    if (!series) {
      this.levels.set(key, (series = new Series()));
      this.names.push([key, series]);
    }
    if (series.held > 1 && (isAdded || series.steps.at(-1) !== step)) series.isLevel = false;
    series.held += isAdded ? 1 : -1;
    if (isAdded && series.isLevel) series.add(step, value);
  }

  upTo(step: number, print: (literal: Structure) => string): Trend[] {
    const named = this.names.map(([name, series]) => [print(name), series] as const);
    return [["reward", this.reward] as const, ...named].flatMap(
      ([name, { steps, values, isLevel, held }]) => {
        const count = countUpTo(steps.length, (at) => steps[at]!, step);
        return isLevel && held < 2 && steps.length > 1
          ? { name, steps: steps.slice(0, count), values: values.slice(0, count) }
          : [];
      },
    );
  }
}
