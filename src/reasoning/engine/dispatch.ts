import { hash, isGround, type Term } from "../../logic/term.js";
import { extended, type Path, type Table } from "./table.js";

/** The items whose patterns have constants in the same columns, by the hash of those constants. */
interface Group<Item> {
  readonly name: string;
  readonly paths: readonly Path[];
  readonly byConstants: Map<number, Item[]>;
}

/** Items filed under the arguments of patterns, so that a row meets only those that it may match. */
export class Dispatch<Item> {
  readonly all: Item[] = [];
  private readonly patterns: (readonly Term[])[] = [];
  /** How many items have been filed. A snapshot leaves the filing out. */
  private filed = 0;
  private unrestricted: Item[] = [];
  private groups: Group<Item>[] = [];

  add(args: readonly Term[], item: Item): void {
    this.all.push(item);
    this.patterns.push(args);
  }

  /** The list must not be changed. */
  forRow(table: Table, row: number): readonly Item[] {
    if (this.filed < this.all.length) this.file();
    let found = this.unrestricted;
    for (let at = 0; at < this.groups.length; at++) {
      const { paths, byConstants } = this.groups[at]!;
      const more = byConstants.get(table.hashAt(row, paths, table.dictionary.hashes));
      if (more !== undefined) found = found.length === 0 ? more : found.concat(more);
    }
    return found;
  }

  private file(): void {
    for (; this.filed < this.all.length; this.filed++) {
      const [args, item] = [this.patterns[this.filed]!, this.all[this.filed]!];
      const paths = args.flatMap((each, column) => (isGround(each) ? [[column]] : []));
      if (paths.length === 0) {
        this.unrestricted.push(item);
        continue;
      }
      const name = paths.join();
      let group = this.groups.find((each) => each.name === name);
      if (!group) this.groups.push((group = { name, paths, byConstants: new Map() }));
      const code = paths.reduce((seed, [column]) => extended(seed, hash(args[column!]!)), 0);
      const items = group.byConstants.get(code);
      if (items) items.push(item);
      else group.byConstants.set(code, [item]);
    }
  }
}
