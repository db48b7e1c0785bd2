/* A set of literals as one number: the sum of their codes. Different sets all but never share one. */
import { TermMap } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";

const MODULUS = 2 ** 52;

export function toggled(fingerprint: number, code: number, isAdded: boolean): number {
  const sum = fingerprint + (isAdded ? code : MODULUS - code);
  return sum < MODULUS ? sum : sum - MODULUS;
}

/** Fifty-two well-mixed bits. */
export function codeOf(serial: number): number {
  return mixed(2 * serial + 1) * 2 ** 26 + mixed(2 * serial + 2);
}

/** Gives literals codes that several projections can agree on. */
export class Codes {
  private readonly known = new TermMap<number>();

  get size(): number {
    return this.known.size;
  }

  of(literal: Structure): number {
    let code = this.known.get(literal);
    if (code === undefined) this.known.insert(literal, (code = codeOf(this.known.size)));
    return code;
  }
}

function mixed(seed: number): number {
  const once = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 6;
}
