import type { Source } from "../../kernel/source.js";

/** The numbers of a file's local and anonymous namespaces, by how the file declares them. */
export type NamespaceNumbers = Map<string, number>;

interface Load {
  readonly source: Source;
  /** They outlast an edit of the file, since beliefs and plans under way are in those namespaces. */
  readonly namespaces: NamespaceNumbers;
  /** The numbers of the labels that it drew, in order, without those of the files that it includes. */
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

  during<Result>(
    key: string,
    source: Source,
    link: (namespaces: NamespaceNumbers) => Result,
  ): Result {
    const outer = this.current;
    const namespaces = this.loads.get(key)?.namespaces ?? new Map<string, number>();
    if (this.sourceFor(key)?.text !== source.text)
      this.loads.set(key, { source, namespaces, numbers: [] });
    this.current = { numbers: this.loads.get(key)!.numbers, drawn: 0 };
    try {
      return link(namespaces);
    } finally {
      this.current = outer;
    }
  }

  nextLabel(): number {
    const { current, counts } = this;
    return current ? (current.numbers[current.drawn++] ??= ++counts.label) : ++counts.label;
  }

  nextNamespace(): number {
    return ++this.counts.namespace;
  }
}
