import type { Mark, Picture, PlacedMark } from "../../kernel/picture.js";

/** The things in a picture that a word can mean. */
export interface Kind {
  readonly look: Mark;
  /** Where its things are among the picture's marks. */
  readonly indices: readonly number[];
  /** Whether the word, such as `enemy`, may mean only some of them, or others besides. */
  readonly isVague?: boolean;
}

const WALL = /^(walls?|obstacles?|blocked)$/;
const SOMEONE = /^(agent|ally|enemy|opponent|teammate|robot)$/;

/** A picture's marks, by the words that beliefs may have for them. Case and a plural ending make no difference. */
export class Inventory {
  readonly marks: readonly PlacedMark[];
  private readonly named = new Map<string, Kind & { indices: number[] }>();
  private readonly found = new Map<string, Kind | undefined>();
  private readonly spellings: ReadonlyMap<string, string>;

  constructor({ marks = [], legend = [] }: Picture) {
    this.marks = marks;
    for (const look of legend)
      if (look.name !== undefined) this.named.set(look.name, { look: lookOf(look), indices: [] });
    marks.forEach((mark, at) => {
      if (mark.name === undefined) return;
      const kind = this.named.get(mark.name);
      if (kind) kind.indices.push(at);
      else this.named.set(mark.name, { look: lookOf(mark), indices: [at] });
    });
    this.spellings = new Map([...this.named.keys()].map((name) => [name.toLowerCase(), name]));
  }

  kind(word: string): Kind | undefined {
    if (!this.found.has(word)) this.found.set(word, this.named.get(word) ?? this.search(word));
    return this.found.get(word);
  }

  private search(given: string): Kind | undefined {
    const word = given.toLowerCase();
    const forms = [
      word,
      `${word}s`,
      `${word}es`,
      word.replace(/y$/, "ies"),
      word.replace(/s$/, ""),
      word.replace(/es$/, ""),
      word.replace(/ies$/, "y"),
    ];
    const name = forms.map((each) => this.spellings.get(each)).find((each) => each !== undefined);
    if (name !== undefined) return this.named.get(name);
    const role = WALL.test(word) ? "wall" : SOMEONE.test(word) ? "agent" : undefined;
    if (!role) return undefined;
    const indices: number[] = [];
    this.marks.forEach((mark, at) => mark.role === role && indices.push(at));
    if (indices.length === 0) return undefined;
    return role === "wall"
      ? { look: lookOf(this.marks[indices[0]!]!), indices }
      : { look: { name: given, role }, indices, isVague: true };
  }
}

/** A label is left out, since it tells of one thing and not of its kind. */
function lookOf({ name, role, shape, icon, color }: Mark): Mark {
  const fields = Object.entries({ name, role, shape, icon, color });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
