import { Queue } from "./queue.js";
import { collection, made, type RecordType, state } from "./record-types.js";
import { Source } from "./source.js";

export const KERNEL_RECORDS: readonly RecordType[] = [
  collection<Map<unknown, unknown>, unknown[]>("map", Map, {
    create: () => new Map(),
    items: (map) => [...map.keys(), ...map.values()],
    fill(map, items) {
      const size = items.length / 2;
      for (let at = 0; at < size; at++) map.set(items[at], items[size + at]);
    },
  }),
  collection<Set<unknown>, unknown[]>("set", Set, {
    create: () => new Set(),
    items: (set) => [...set],
    fill: (set, items) => items.forEach((each) => set.add(each)),
  }),
  state("queue", Queue, { transient: { previous: () => undefined } }),
  made("source", Source, {
    parts: ({ name, text, firstLine }) => [name, text, firstLine],
    make: ([name, text, firstLine]) => new Source(name, text, firstLine),
  }),
];
