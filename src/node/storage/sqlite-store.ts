/* A store in a SQLite file, for the one process that runs its society. */
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { deflateSync } from "node:zlib";
import type Libsql from "libsql";
import { ProgramError } from "../../kernel/diagnostic.js";
import { damage, FORMAT } from "../../tools/journal/format.js";
import type { Archive, Contents, Store } from "../../tools/journal/store.js";
import {
  APPLICATION_ID,
  connect,
  type Database,
  digestOf,
  reporting,
  SqliteFile,
} from "./sqlite-file.js";

const USUAL_OUTCOMES = 100_000;

/** With `synchronous = FULL`, each transaction is synced to the log before it returns. */
const SETTINGS = `PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  PRAGMA journal_size_limit = 4194304`;

const TABLES = `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT};
  CREATE TABLE journal (number INTEGER PRIMARY KEY, body BLOB NOT NULL, digest BLOB NOT NULL);
  CREATE TABLE history (number INTEGER PRIMARY KEY, body BLOB NOT NULL, digest BLOB NOT NULL);
  CREATE TABLE outcomes (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body BLOB NOT NULL, digest BLOB NOT NULL)`;

export class SqliteStore implements Store, Archive {
  readonly archive: Archive = this;
  /** What is to be done in the next transaction. */
  private staged: [statement: string, ...parameters: unknown[]][] = [];
  /** By id: the outcomes among that. */
  private readonly stagedOutcomes = new Map<string, string>();
  private readonly statements = new Map<string, Libsql.Statement>();
  private commitCount = 0;
  private isWritten = false;
  private isClosed = false;

  private constructor(
    readonly name: string,
    private readonly lock: Database,
    private readonly database: Database,
    /** Undefined until a new store has been written to. */
    private file: SqliteFile | undefined,
    private readonly keptOutcomes: number,
  ) {}

  /** Changes nothing in a file that is there already. */
  static async open(name: string, keptOutcomes = USUAL_OUTCOMES): Promise<SqliteStore> {
    // What is no store gets no lock beside it.
    (await SqliteFile.open(name))?.close();
    const path = existsSync(name) ? realpathSync(name) : resolve(name);
    const lock = await takeLock(name, path);
    try {
      const file = await SqliteFile.open(name);
      return new SqliteStore(name, lock, await connect(name, path, "rwc"), file, keptOutcomes);
    } catch (error) {
      lock.close();
      throw error;
    }
  }

  read(): Contents {
    const contents = this.file?.contents() ?? { checkpoint: undefined, commits: [] };
    this.file?.checkStructure();
    return contents;
  }

  append(commit: string): void {
    this.stageRow("journal", ++this.commitCount, Buffer.from(commit));
    this.write();
  }

  replace(checkpoint: string): void {
    this.commitCount = 0;
    this.staged.push(["DELETE FROM journal"]);
    this.staged.push([
      "DELETE FROM outcomes WHERE number <= (SELECT max(number) FROM outcomes) - ?",
      this.keptOutcomes,
    ]);
    this.stageRow("journal", 0, Buffer.from(checkpoint));
    this.write();
  }

  outcome(id: string): string | undefined {
    return this.stagedOutcomes.get(id) ?? this.file?.outcome(id);
  }

  addOutcome(id: string, outcome: string): void {
    const body = Buffer.from(outcome);
    this.stagedOutcomes.set(id, outcome);
    const statement = "INSERT OR IGNORE INTO outcomes (id, body, digest) VALUES (?, ?, ?)";
    this.staged.push([statement, JSON.stringify(id), body, digestOf(0, body)]);
  }

  segment(number: number): string {
    const text = this.file?.segments(number).get(number);
    if (text) return text();
    throw damage(this.name, "a part of its history is missing");
  }

  addSegment(number: number, segment: string): void {
    this.stageRow("history", number, deflateSync(segment, { level: 1 }));
  }

  removeSegment(number: number): void {
    this.staged.push(["DELETE FROM history WHERE number = ?", number]);
  }

  /** The binding keeps a connection until its statements are collected, so the log is moved into the file here. */
  close(): void {
    const { database } = this;
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      if (this.isWritten) database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // All is in the log, where the next process will find it.
    }
    for (const each of [this.file, database, this.lock]) each?.close();
  }

  private stageRow(table: string, number: number, body: Buffer): void {
    this.staged.push([
      `INSERT INTO ${table} VALUES (?, ?, ?)`,
      number,
      body,
      digestOf(number, body),
    ]);
  }

  private write(): void {
    const { name, database, statements, staged } = this;
    this.staged = [];
    this.stagedOutcomes.clear();
    reporting(name, "written", () => {
      if (!this.isWritten) database.exec(SETTINGS);
      const isSingle = staged.length === 1;
      if (!isSingle) database.exec("BEGIN IMMEDIATE");
      try {
        if (!this.file) database.exec(TABLES);
        for (const [text, ...parameters] of staged) {
          if (!statements.has(text)) statements.set(text, database.prepare(text));
          statements.get(text)!.run(parameters);
        }
        if (!isSingle) database.exec("COMMIT");
      } finally {
        if (database.inTransaction) database.exec("ROLLBACK");
      }
    });
    this.isWritten = true;
    this.file ??= new SqliteFile(name, database);
  }
}

/** The system lets go of a file's lock when its process ends, however that happens. The store's own would shut readers out. */
async function takeLock(name: string, path: string): Promise<Database> {
  const lock = await connect(name, `${path}-lock`, "rwc");
  try {
    lock.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code === "SQLITE_BUSY")
      throw new ProgramError(`${name} is in use: a society is running on it already`, {
        fix: `Stop that one first. To look without stopping it, use conatus inspect.`,
      });
    return reporting(name, "locked", () => {
      throw error;
    });
  }
}
