const DECIMALS = 1e9;

/** Rounds to nine decimals, so that taking 0.1 from 0.3 three times leaves 0. */
export function rounded(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  return Math.abs(value) < Number.MAX_SAFE_INTEGER / DECIMALS
    ? Math.round(value * DECIMALS) / DECIMALS + 0
    : value;
}

/** Removes binary noise (0.1 + 0.2) but keeps real digits (1 / 3) for the rest of a calculation. */
export function denoised(value: number): number {
  const near = rounded(value);
  return Math.abs(near - value) < 1e-13 * Math.max(1, Math.abs(value)) ? near : value;
}
