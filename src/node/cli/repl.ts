import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source } from "../../kernel/source.js";
import type { Session } from "./frontend.js";
import { HISTORY_SIZE, readHistory, saveHistory } from "./history.js";
import type { Terminal } from "./terminal.js";

const CONTINUATION = ".. ";

/**
 * Reads entries until the input ends. A mistake in one is reported, and the next is read as usual.
 * Returns false only if a file failed to load, or piped input broke off inside an entry.
 */
export async function repl(
  session: Session,
  sources: readonly Source[],
  terminal: Terminal,
): Promise<boolean> {
  const isPerson = isatty(0) && terminal.isInteractive;
  const attempt = async (work: () => void | Promise<void>): Promise<boolean> => {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      terminal.report(error.diagnostic);
      return false;
    }
  };
  let isWhole = true;
  for (const source of sources) isWhole &&= await attempt(() => session.load(source));
  if (session.hasExited) return isWhole;

  const lines = createInterface({
    input: process.stdin,
    ...(isPerson && { output: process.stdout, history: readHistory(), historySize: HISTORY_SIZE }),
    terminal: isPerson,
    crlfDelay: Infinity,
  });
  let entry = "";
  let lineNumber = 1;
  const source = (): Source => new Source("input", entry, isPerson ? 1 : lineNumber);
  const prompt = (): void => {
    if (isPerson) terminal.endLine();
    terminal.flush();
    lines.setPrompt(entry === "" ? session.prompt : CONTINUATION);
    if (isPerson) lines.prompt();
  };
  lines.on("history", saveHistory);
  lines.on("SIGINT", () => {
    if (entry === "" && lines.line === "") return lines.close();
    entry = "";
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
    terminal.write("\n");
    prompt();
  });

  if (isPerson) terminal.line(terminal.colors.dim(session.greeting));
  prompt();
  for await (const line of lines) {
    entry += `${line}\n`;
    const typed = source();
    if (!session.isUnfinished(typed)) {
      lineNumber += entry.split("\n").length - 1;
      entry = "";
      // Out of raw mode, Ctrl-C can stop an entry that runs for long.
      if (isPerson) process.stdin.setRawMode(false);
      await attempt(() => session.enter(typed));
      if (session.hasExited) break;
      if (isPerson) process.stdin.setRawMode(true);
    }
    prompt();
  }
  lines.close();
  if (entry !== "" && !(await attempt(() => session.enter(source())))) isWhole = false;
  if (isPerson && !session.hasExited) terminal.write("\n");
  terminal.endLine();
  return isWhole || isPerson;
}
