/* What a project's modules log is shown with the run, as it is at the command line. */

const LEVELS = ["log", "info", "debug", "warn", "error"] as const;

/** The browser's console has each entry too, and there an object can be explored. */
export function consoleFor(log: (text: string) => void): Console {
  const methodFor =
    (level: (typeof LEVELS)[number]) =>
    (...values: unknown[]): void => {
      log(values.map(textOf).join(" "));
      console[level](...values);
    };
  return { ...console, ...Object.fromEntries(LEVELS.map((level) => [level, methodFor(level)])) };
}

function textOf(value: unknown): string {
  if (typeof value === "string" || typeof value === "number" || value instanceof Error)
    return String(value);
  try {
    return (
      JSON.stringify(value, (_, part: unknown) =>
        part instanceof Map || part instanceof Set ? [...part] : part,
      ) ?? typeof value
    );
  } catch {
    // It contains itself, or is a bigint or has one.
    return typeof value === "bigint" ? `${value}n` : Object.prototype.toString.call(value);
  }
}
