/* Readers of the values of options. */
import { InvalidArgumentError } from "commander";
import type { Parameters } from "../../library/runs/settings.js";
import { parseDate } from "../../society/calendar.js";

export function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 4294967295.");
}

export function positiveNumber(text: string): number {
  if (/^0*[1-9]\d*$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1 to 4294967295.");
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

export function date(text: string): number {
  const parsed = parseDate(text);
  if (parsed !== undefined) return parsed;
  throw new InvalidArgumentError(
    "Write it as 2030-05-17, 2030-05-17T09:30 or 2030-05-17T09:30+02:00.",
  );
}

export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function assignment(text: string): [name: string, value: string] {
  const [, name, value] = /^([^=\s(]+)=([^]+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as name=value.");
  return [name, value!];
}

export function parameterValue(text: string): number | string {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : text.trim();
}

export function parameter(text: string, earlier: Parameters = {}): Parameters {
  const [name, value] = assignment(text);
  return { ...earlier, [name]: parameterValue(value) };
}
