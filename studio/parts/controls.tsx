import type { Place } from "conatus";
import type { JSX } from "preact";
import { reveal } from "../editor/editor.js";

export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** A count, such as that of steps. */
export function figure(value: number): string {
  return value.toLocaleString("en");
}

/** The size of the decimals after the second, as in the style sheet. */
const FINE_PRINT = 0.75;

/** One of a program's numbers, with the digits that the program prints for it. No view rounds one. */
export function Quantity({ value }: { readonly value: number }): JSX.Element {
  const [plain, fine] = digitsOf(value);
  return (
    <>
      {plain}
      {fine && <small class="fine">{fine}</small>}
    </>
  );
}

/** In the widths of a digit. */
export function quantityWidth(value: number): number {
  const [plain, fine] = digitsOf(value);
  return plain.length + FINE_PRINT * fine.length;
}

function digitsOf(value: number): [plain: string, fine: string] {
  const [, plain = String(value), fine = ""] = /^(-?\d+\.\d\d)(\d{3,})$/.exec(String(value)) ?? [];
  return [plain, fine];
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, Math.max(1, most - 1))}…` : text;
}

interface IconButtonProps {
  readonly icon: string;
  readonly label: string;
  readonly shortcut?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

/** A disabled one keeps the focus, so that a key can be held down. */
export function IconButton({
  icon,
  label,
  shortcut,
  disabled = false,
  onClick,
}: IconButtonProps): JSX.Element {
  return (
    <button
      class="icon-button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-keyshortcuts={shortcut}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <i class={`icon ${icon}`} />
    </button>
  );
}

export function PlaceLink({ place }: { readonly place: Place | undefined }): JSX.Element | null {
  if (!place || !/\.\w+$/.test(place.file)) return null;
  return (
    <button class="place" onClick={() => reveal(place)}>
      {baseName(place.file)}:{place.line}
    </button>
  );
}
