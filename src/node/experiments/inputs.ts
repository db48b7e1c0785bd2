/* All that a run learns from the file system, so that it can be known whether another would learn the same. */
import { createHash } from "node:crypto";
import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { type Disk, nodeDisk } from "../files.js";

/** Digests by path. */
export interface Inputs {
  /** Null where the run looked for a file, and there was none. */
  readonly files: Readonly<Record<string, string | null>>;
  /** Of the names under each folder that it listed. */
  readonly folders: Readonly<Record<string, string>>;
  /** The user's modules that it loaded, and those that they import. */
  readonly modules: Readonly<Record<string, string | null>>;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

/** A disk that remembers its answers, and gives the same one each time. */
export class WatchedDisk implements Disk {
  readonly sources = new Map<string, Source | undefined>();
  readonly listings = new Map<string, string[]>();
  private readonly digests = new Map<string, string | null>();

  constructor(private readonly disk: Disk = nodeDisk) {}

  source(name: string): Source | undefined {
    if (!this.sources.has(name)) this.sources.set(name, this.disk.source(name));
    return this.sources.get(name);
  }

  list(folder: string): string[] {
    if (!this.listings.has(folder)) this.listings.set(folder, this.disk.list(folder));
    return this.listings.get(folder)!;
  }

  /** Its answers so far. `modules` are the paths of those that were loaded. */
  inputs(modules: readonly string[]): Inputs {
    const files = (names: Iterable<string>): Inputs["files"] =>
      Object.fromEntries([...names].map((name) => [name, this.fileDigest(name)]));
    return {
      files: files(this.sources.keys()),
      folders: Object.fromEntries(
        [...this.listings.keys()].map((folder) => [folder, this.folderDigest(folder)]),
      ),
      modules: files(modules),
    };
  }

  /** Whether it gives the answers that a run had. What cannot be read is not known to be the same. */
  agreesWith({ files, folders, modules }: Inputs): boolean {
    try {
      return (
        Object.entries({ ...files, ...modules }).every(
          ([name, digest]) => this.fileDigest(name) === digest,
        ) && Object.entries(folders).every(([name, digest]) => this.folderDigest(name) === digest)
      );
    } catch (error) {
      if (error instanceof ProgramError) return false;
      throw error;
    }
  }

  private fileDigest(name: string): string | null {
    const source = this.source(name);
    if (!this.digests.has(name)) this.digests.set(name, source ? digestOf(source.text) : null);
    return this.digests.get(name)!;
  }

  private folderDigest(folder: string): string {
    return digestOf(JSON.stringify(this.list(folder)));
  }
}
