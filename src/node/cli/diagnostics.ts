import { createRequire } from "node:module";
import type { Finding } from "../../tools/check/finding.js";
import type { Diagnostic } from "../../kernel/diagnostic.js";
import { type Span, spanLocation } from "../../kernel/source.js";
import type { Colors } from "./colors.js";

const WIDEST_LINE = 160;

/** A diagnostic as a terminal shows it: place, cause, code frame and fix. */
export function formatDiagnostic(
  {
    severity,
    message,
    span,
    notes = [],
    fix,
    code,
  }: Omit<Diagnostic, "severity"> & { severity: Finding["severity"]; code?: string },
  colors: Colors,
): string {
  const label = { error: colors.red, warning: colors.yellow, hint: colors.cyan }[severity](
    severity,
  );
  const lines = [
    `${span ? `${spanLocation(span)}: ` : ""}${colors.bold(`${label}: ${message}`)}${code ? colors.dim(` [${code}]`) : ""}`,
  ];
  if (span) lines.push(codeFrame(span, 2));
  for (const note of notes)
    lines.push(`${spanLocation(note.span)}: ${note.message}`, codeFrame(note.span, 0));
  if (fix) lines.push(`${colors.green("fix")}: ${fix}`);
  return `${lines.join("\n")}\n`;
}

/** Marks the first line of a span. Long lines are cut to the part around it. */
export function codeFrame({ source, start, end }: Span, linesAbove: number): string {
  // Loaded here because most runs show no diagnostic, and it is slow to load.
  const { codeFrameColumns } = createRequire(import.meta.url)(
    "@babel/code-frame",
  ) as typeof import("@babel/code-frame");
  const { line, column } = source.position(start);
  const shift = column > WIDEST_LINE ? column - WIDEST_LINE / 2 : 0;
  const lines = source.text
    .split("\n", line - source.firstLine + 1)
    .map((text) => text.slice(shift, shift + WIDEST_LINE + 1));
  const first = column - shift;
  const last = Math.min(first + end - start, lines.at(-1)!.length + 1);
  const location = { start: { line, column: first }, end: { line, column: last } };
  const printable = ("\n".repeat(source.firstLine - 1) + lines.join("\n")).replace(
    /[^\P{Cc}\t\n]|[\u2028\u2029]/gu,
    "\uFFFD",
  );
  return codeFrameColumns(printable, location, {
    linesAbove: Math.min(linesAbove, lines.length - 1),
    linesBelow: 0,
  });
}
