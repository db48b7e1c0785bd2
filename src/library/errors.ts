import { describe, ProgramError } from "../kernel/diagnostic.js";

/** Puts each place and cause of a `ProgramError` in its message, so that a host that only prints the error sees them. */
export function placed(error: unknown): unknown {
  if (!(error instanceof ProgramError)) return error;
  const message = error.diagnostics.map(describe).join("\n");
  error.stack = error.stack?.replace(error.message, () => message) ?? "";
  return Object.assign(error, { message });
}
