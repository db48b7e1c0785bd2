/*
 * What the browser keeps. Writing to localStorage is over before the next key is read, so closing the page loses nothing.
 * Each file has a record of its own, so two tabs never write over each other's files.
 */
import { signal } from "@preact/signals";

const PREFIX = "conatus-2:";

/** The records that the browser has refused, by key. They are offered again with each later one. */
const refused = new Map<string, string | undefined>();
export const refusedKeys = signal<readonly string[]>([]);

export function stored<Value>(key: string): Value | undefined {
  try {
    const text = refused.has(key) ? refused.get(key) : localStorage.getItem(PREFIX + key);
    return text ? (JSON.parse(text) as Value) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the record. */
export function store(key: string, value: unknown): void {
  refused.set(key, JSON.stringify(value));
  // What is removed goes first, since it may make room for the rest.
  for (const [each, text] of [...refused].sort(([, a], [, b]) => Number(!!a) - Number(!!b))) {
    try {
      if (text === undefined) localStorage.removeItem(PREFIX + each);
      else localStorage.setItem(PREFIX + each, text);
      refused.delete(each);
    } catch {
      // The storage is full or blocked, which `refusedKeys` tells.
    }
  }
  // Only blocked storage refuses a removal, and that has nothing to remove.
  const unkept = [...refused].flatMap(([each, text]) => (text === undefined ? [] : each));
  if (unkept.length > 0 || refusedKeys.peek().length > 0) refusedKeys.value = unkept;
}

export function keysUnder(start: string): string[] {
  const keys = browserKeys().flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  return [...new Set([...keys, ...refused.keys()])].filter((key) => key.startsWith(start));
}

/** Every key that this site has, whichever version wrote it. */
export function browserKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Calls back when another tab has written, or may have while this one was put away. */
export function onOutsideWrite(listener: () => void): void {
  addEventListener("storage", listener);
  addEventListener("pageshow", listener);
}
