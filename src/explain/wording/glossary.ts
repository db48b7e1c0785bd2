/* A set of readings, filed by what each is for and by the words that say it. */
import type { Reading } from "../../agent/readings.js";
import { functor, type Functor } from "../../logic/term.js";
import type { Phrasing } from "./phrasing.js";
import { type Shape, shapeOf } from "./reading-shapes.js";

/** A reading under the name that its phrase would have. The functor is that phrase's, and nothing is believed of it. */
export interface Alias {
  readonly functor: Functor;
  readonly phrasing: Phrasing;
  readonly isTaught: true;
  readonly reading: Reading;
  readonly order: Shape["order"];
}

export class Glossary {
  /** Those that stand, which is the last for each predicate, act or thing. */
  readonly readings: readonly Reading[];
  private readonly byFunctor: Record<Reading["role"], Map<Functor, Reading>> = {
    predicate: new Map(),
    act: new Map(),
    thing: new Map(),
  };
  private readonly byKey = new Map<string, Alias[]>();
  private readonly byReading = new Map<Reading, Alias>();

  /** `keyOf` gives names that match one key. */
  constructor(given: readonly Reading[], keyOf: (name: string) => string) {
    for (const each of given) this.byFunctor[each.role].set(each.functor, each);
    this.readings = given.filter((each) => this.readingFor(each.role, each.functor) === each);
    for (const reading of this.readings) {
      const shape = shapeOf(reading);
      if (!shape) continue;
      const { name, phrasing, order } = shape;
      const head = functor(name, order.length);
      const alias: Alias = { functor: head, phrasing, isTaught: true, reading, order };
      const key = keyOf(name);
      this.byKey.set(key, [...(this.byKey.get(key) ?? []), alias]);
      this.byReading.set(reading, alias);
    }
  }

  readingFor(role: Reading["role"], head: Functor): Reading | undefined {
    return this.byFunctor[role].get(head);
  }

  aliases(role: Reading["role"], key: string): Alias[] | undefined {
    return this.byKey.get(key)?.filter(({ reading }) => reading.role === role);
  }

  aliasOf(reading: Reading): Alias | undefined {
    return this.byReading.get(reading);
  }

  /** Undefined unless the reading has the arguments where its phrasing alone would put them. */
  phrasingOf(reading: Reading): Phrasing | undefined {
    const { phrasing, order = [] } = this.aliasOf(reading) ?? {};
    const places = order.filter((each) => each !== "self");
    if (!phrasing || places.length < reading.functor.arity) return undefined;
    if (places.some((place, at) => place !== at)) return undefined;
    return order[0] === "self" ? { ...phrasing, isOwn: true } : phrasing;
  }
}
