/* A store's SQLite file, as far as reading it goes. docs/reference/stores.md describes its tables. */
import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import type Libsql from "libsql";
import { ProgramError } from "../../kernel/diagnostic.js";
import { checkFormat, damage } from "../../tools/journal/format.js";
import type { Contents } from "../../tools/journal/store.js";
import { refusing } from "../system-errors.js";

export type Database = Libsql.Database;

/** "Cnts", by which SQLite's header says whose file it is. */
export const APPLICATION_ID = 0x436e7473;

/** How long a connection waits for another's lock, in milliseconds. A reader holds one only while it recovers the log. */
const PATIENCE = 5000;

/** The binding has no names for SQLite's later extended codes. */
const READONLY_DIRECTORY = "UNKNOWN_SQLITE_ERROR_1544";

interface Row {
  readonly number: number;
  readonly body: ArrayBuffer;
  readonly digest: ArrayBuffer;
}

/** The binding is large, so it is loaded only for a store. The path is always a file's, and never a URL. */
export async function connect(name: string, path: string, mode: "ro" | "rwc"): Promise<Database> {
  const { default: Binding } = await import("libsql");
  try {
    return new Binding(`${pathToFileURL(path).href}?mode=${mode}`, { timeout: PATIENCE });
  } catch {
    throw new ProgramError(`${name} cannot be opened`, {
      fix: "See that its folder exists, and that you may write there.",
    });
  }
}

/** SQLite does not notice a changed byte within a row. */
export function digestOf(number: number | string, body: Uint8Array): Buffer {
  return createHash("sha256").update(`${number} `).update(body).digest().subarray(0, 8);
}

/** Passes on what SQLite refuses as a `ProgramError`. */
export function reporting<Result>(name: string, verb: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "SQLITE_NOTADB") throw foreign(name);
    // Our statements are sound, so one that is refused has met a table that is not as it was made.
    if (code?.startsWith("SQLITE_CORRUPT") || code === "SQLITE_ERROR") throw damage(name, message);
    if (code === READONLY_DIRECTORY)
      throw new ProgramError(`${name} cannot be ${verb}: SQLite may not make its log beside it`, {
        fix: "Put it in a folder in which you may write.",
      });
    if (code?.includes("SQLITE_")) throw new ProgramError(`${name} cannot be ${verb}: ${message}`);
    throw error;
  }
}

function foreign(name: string): ProgramError {
  return new ProgramError(`${name} is not a store of Conatus, or its beginning is damaged`, {
    fix: "It has not been changed.",
  });
}

/** A reader neither waits for the process that has the store nor holds it up. */
export class SqliteFile {
  constructor(
    readonly name: string,
    private readonly database: Database,
  ) {}

  /** Undefined if there is no file, or it is empty. Throws if it is anything but a store that this version can read. */
  static async open(name: string): Promise<SqliteFile | undefined> {
    if (!existsSync(name)) return undefined;
    if (!statSync(name).isFile()) throw new ProgramError(`${name} is not a file`);
    const path = refusing(name, "read", () => realpathSync(name));
    const file = new SqliteFile(name, await connect(name, path, "ro"));
    try {
      if (file.check()) return file;
    } catch (error) {
      file.close();
      throw error;
    }
    return void file.close();
  }

  /** All that is read within the work is of one moment. */
  atOnce<Result>(work: () => Result): Result {
    this.database.exec("BEGIN");
    try {
      return work();
    } finally {
      this.database.exec("ROLLBACK");
    }
  }

  /** The checkpoint is row 0, and the commits follow it. */
  contents(): Contents {
    const { name } = this;
    for (const table of ["journal", "history"]) {
      const [finding] = this.rows<{ quick_check: string }>(`PRAGMA quick_check(${table})`);
      if (finding?.quick_check !== "ok") throw damage(name, `SQLite finds faults in its ${table}`);
    }
    for (const row of this.rows<Row>(`SELECT ${ROW} FROM history`))
      this.bodyOf(row, "a part of its history");
    const rows = this.rows<Row>(`SELECT ${ROW} FROM journal ORDER BY number`);
    if (rows.length === 0 || rows.some(({ number }, at) => number !== at))
      throw damage(name, "a part of its journal is missing");
    const [checkpoint, ...commits] = rows.map((row) =>
      this.bodyOf(row, row.number > 0 ? `commit ${row.number}` : "its checkpoint").toString(),
    );
    return { checkpoint, commits };
  }

  /**
   * For the process that is to write. A fault in the index of ids would have it give a goal twice, or answer with
   * another goal's outcome. An outcome's own checksum can wait until it is read, since there may be very many.
   */
  checkStructure(): void {
    const faults = this.rows("SELECT 1 FROM pragma_integrity_check WHERE integrity_check <> 'ok'");
    if (faults.length > 0) throw damage(this.name, "SQLite finds faults in it");
    // A statement is refused if the name of a column that it needs has been damaged.
    this.outcomes("WHERE id = ? ORDER BY outcomes.number", "");
  }

  /** By number, still compressed. */
  segments(number?: number): Map<number, () => string> {
    const rows = this.rows<Row>(
      `SELECT ${ROW} FROM history WHERE number = coalesce(?, number)`,
      number ?? null,
    );
    const textOf = (row: Row): string =>
      inflateSync(this.bodyOf(row, "a part of its history")).toString();
    return new Map(rows.map((row) => [row.number, () => textOf(row)]));
  }

  outcome(id: string): string | undefined {
    return this.outcomes("WHERE id = ?", JSON.stringify(id))[0];
  }

  /** The latest first. */
  latestOutcomes(count: number): string[] {
    return this.outcomes("ORDER BY outcomes.number DESC LIMIT ?", count);
  }

  close(): void {
    this.database.close();
  }

  private outcomes(clause: string, parameter: string | number): string[] {
    const rows = this.rows<Row>(`SELECT 0 AS number, ${BYTES} FROM outcomes ${clause}`, parameter);
    return rows.map((row) => this.bodyOf(row, "a goal's outcome").toString());
  }

  /** Returns whether it has been given its tables. */
  private check(): boolean {
    const [header] = this.rows<{ application: number; format: number; tables: number }>(
      `SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    );
    if (header!.tables === 0 && header!.application === 0) return false;
    if (header!.application !== APPLICATION_ID) throw foreign(this.name);
    checkFormat(this.name, header!.format);
    return true;
  }

  private bodyOf({ number, body, digest }: Row, what: string): Buffer {
    const bytes = Buffer.from(body ?? []);
    if (digestOf(number, bytes).equals(Buffer.from(digest ?? []))) return bytes;
    throw damage(this.name, `${what} does not agree with its checksum`);
  }

  /** Every statement is run to its end, or it would keep the log from being cut back. */
  private rows<Result>(query: string, ...parameters: unknown[]): Result[] {
    return reporting(
      this.name,
      "read",
      () => this.database.prepare(query).all(parameters) as Result[],
    );
  }
}

/** The binding aborts on a text that is not UTF-8, which damage could make of any value. */
const BYTES = "CAST(body AS BLOB) AS body, CAST(digest AS BLOB) AS digest";
const ROW = `number, ${BYTES}`;
