/* An experiment's results, as the terminal shows them. */
import type { Row, Status } from "../../tools/experiments/design.js";
import { type Summary, tableOf } from "../../tools/experiments/summary.js";
import { plural } from "../../kernel/diagnostic.js";
import type { Terminal } from "./terminal.js";

/** For each status. */
const MOST_CAUSES = 5;

const PHRASES: Readonly<Record<Status, string>> = {
  failed: "failed",
  "over-limit": "passed a limit",
  "cut-off": "had inference cut off",
  "unhandled-failure": "had an unhandled failure",
  stuck: "got stuck",
  unfinished: "did not finish",
  finished: "warned",
};

export async function showSummaries(
  summaries: readonly Summary[],
  terminal: Terminal,
): Promise<void> {
  const { default: Table } = await import("cli-table3");
  for (const summary of summaries) {
    const [head, ...lines] = tableOf(summary).map((cells) => cells.map(printable));
    const table = new Table({
      head: head!,
      colAligns: head!.map(() => "right"),
      style: { head: [], border: [], compact: true },
    });
    for (const line of lines) table.push(line);
    terminal.line(terminal.colors.bold(printable(summary.name)));
    terminal.line(table.toString());
  }
}

/** Says why runs did not finish, and what else they warned of. */
export function showCauses(rows: readonly Row[], terminal: Terminal): void {
  for (const [status, phrase] of Object.entries(PHRASES)) {
    const counts = new Map<string, number>();
    for (const row of rows) {
      const others = row.warnings.filter((each) => each !== row.message);
      const texts = status === "finished" ? others : row.status === status ? [row.message] : [];
      for (const text of texts) {
        const cause = `of ${row.experiment} ${phrase}: ${text}`;
        counts.set(cause, (counts.get(cause) ?? 0) + 1);
      }
    }
    for (const [cause, count] of [...counts].slice(0, MOST_CAUSES))
      terminal.note(`${plural(count, "run")} ${printable(cause)}`);
    if (counts.size > MOST_CAUSES)
      terminal.note(`runs.csv has ${counts.size - MOST_CAUSES} more of this kind.`);
  }
}

function printable(text: string): string {
  return text.replace(/\s*\n\s*/g, " ").replace(/\p{Cc}/gu, "\uFFFD");
}
