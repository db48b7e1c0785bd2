import { nearest } from "../kernel/diagnostic.js";
import { channelsOf, namedColors } from "./colors.js";

export type Fields = Readonly<Record<string, unknown>>;

/** Something wrong with a picture. Those of one `kind` differ only in their place or value. */
export interface Flaw {
  readonly kind: string;
  readonly message: string;
}

/** Control characters, and those that turn the direction of the text after them. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** Only so many items of a list are searched for misspelt fields, which is slow. */
const MOST_PROOFREAD = 200;

/** Reads the fields of a user's picture, and notes what is wrong with them and where. */
export class Inspector {
  private readonly found = new Map<string, { message: string; count: number }>();
  /** A large picture has the same few texts and colours many times over. */
  private readonly texts = new Map<string, string>();
  private readonly colors = new Map<unknown, string | undefined>();
  private list = "";
  private index = 0;
  private item: Fields | undefined = undefined;

  get flaws(): Flaw[] {
    return [...this.found].map(([kind, { message, count }]) => ({
      kind,
      message: count > 1 ? `${message} (and ${count - 1} more like it)` : message,
    }));
  }

  /** The items of a list for which `read` gives something. A list that is left out is empty. */
  items<Item>(
    picture: Fields,
    list: string,
    { most, fields }: { readonly most: number; readonly fields: readonly string[] },
    read: (item: Fields) => Item | undefined,
  ): Item[] {
    const given = picture[list] ?? [];
    if (!Array.isArray(given)) return (this.refuse(list, given, "a list"), []);
    if (given.length > most)
      this.note(list, () => `there are ${given.length} ${list}, and only ${most} are drawn`);
    const items: Item[] = [];
    for (let at = 0; at < given.length && at < most; at++) {
      const item: unknown = given[at];
      this.list = list;
      this.index = at;
      this.item = isFields(item) ? item : undefined;
      if (!this.item) this.refuse("it", item, "an object");
      else if (at < MOST_PROOFREAD) this.proofread(this.item, fields);
      const sound = this.item && read(this.item);
      if (sound !== undefined) items.push(sound);
    }
    this.list = "";
    return items;
  }

  /** Other fields are the user's own business, unless they look like a slip. */
  proofread(given: Fields, fields: readonly string[]): void {
    for (const field of Object.keys(given)) {
      const meant = field.length > 3 && !fields.includes(field) && nearest(field, fields);
      if (meant)
        this.note(meant, () => `there is no field ${shown(field)}; did you mean ${meant}?`);
    }
  }

  number(field: string, value: unknown, least: number, most: number): number | undefined {
    if (typeof value === "number" && value >= least && value <= most) return value;
    const isAny = typeof value !== "number" || !Number.isFinite(value);
    return this.refuse(field, value, isAny ? "a number" : `from ${least} to ${most}`);
  }

  /** On one line, with nothing that a terminal would obey. A number is taken as its digits. */
  text(field: string, value: unknown, longest: number): string | undefined {
    if (value === undefined || value === null) return undefined;
    if (typeof value === "number") return String(value);
    if (typeof value !== "string") return this.refuse(field, value, "a text");
    let text = this.texts.get(value);
    if (text === undefined) this.texts.set(value, (text = printable(value)));
    return text.length > longest ? clipped(text, longest) : text;
  }

  choice<Choice>(field: string, value: unknown, choices: readonly Choice[]): Choice | undefined {
    if (value === undefined || value === null) return undefined;
    if (choices.includes(value as Choice)) return value as Choice;
    return this.refuse(field, value, `one of ${choices.join(", ")}`);
  }

  color(value: unknown): string | undefined {
    if (value === undefined || value === null) return undefined;
    if (!this.colors.has(value)) {
      const color = typeof value === "string" ? value.toLowerCase() : "";
      this.colors.set(value, channelsOf(color) && color);
    }
    const color = this.colors.get(value);
    if (color) return color;
    return this.note("color", () => {
      const meant = typeof value === "string" && nearest(value.slice(0, 30), namedColors().keys());
      return `color is ${shown(value)}, not a CSS name or #rrggbb${meant ? `; did you mean ${meant}?` : ""}`;
    });
  }

  refuse(field: string, value: unknown, wanted: string): undefined {
    return this.note(field, () => `${field} is ${shown(value)}, not ${wanted}`);
  }

  note(field: string, problem: () => string): undefined {
    const { list, index, item } = this;
    const kind = `${list}.${field}`;
    const known = this.found.get(kind);
    if (known) return void known.count++;
    const name = typeof item?.name === "string" ? `, named ${shown(item.name)}` : "";
    const place = list && `in ${list}[${index}]${name}, `;
    return void this.found.set(kind, { message: place + problem(), count: 1 });
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}

function clipped(text: string, longest: number): string {
  return `${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function shown(value: unknown): string {
  if (typeof value === "string")
    return `"${printable(value.length > 40 ? clipped(value, 40) : value)}"`;
  if (value === undefined) return "missing";
  if (typeof value === "number" || typeof value === "boolean" || value === null)
    return String(value);
  if (value instanceof Promise) return "a promise";
  return Array.isArray(value) ? "a list" : isFields(value) ? "an object" : `a ${typeof value}`;
}
