import type { Source } from "../../kernel/source.js";

interface Load {
  readonly source: Source;
  /** The numbers that it drew, in order, without those of the files that it includes. */
  readonly numbers: number[];
}

/**
 * The numbers of automatic labels and namespaces. A file draws the same ones whenever it is linked, so a
 * restored run, which links its files again, names things as the first run did.
 */
export class Numbering {
  private readonly counts = { label: 0, namespace: 0 };
  private readonly loads = new Map<string, Load>();
  private current: { readonly numbers: number[]; drawn: number } | undefined = undefined;

  /** The source that was last loaded under a key. */
  sourceFor(key: string): Source | undefined {
    return this.loads.get(key)?.source;
  }

  during<Result>(key: string, source: Source, link: () => Result): Result {
    const outer = this.current;
    if (this.sourceFor(key)?.text !== source.text) this.loads.set(key, { source, numbers: [] });
    this.current = { numbers: this.loads.get(key)!.numbers, drawn: 0 };
    try {
      return link();
    } finally {
      this.current = outer;
    }
  }

  next(kind: "label" | "namespace"): number {
    const { current, counts } = this;
    return current ? (current.numbers[current.drawn++] ??= ++counts[kind]) : ++counts[kind];
  }
}
