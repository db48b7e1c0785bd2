/* Arithmetic. Every number is a double, and 2 and 2.0 are equal. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import { denoised, rounded } from "../../../logic/arithmetic.js";
import { integer, number, WrongType } from "../checks.js";
import type { Library, Lisp } from "../instructions.js";
import { Float, LispObject, truth, type Value } from "../values.js";
import { family } from "./family.js";

/** A result is a float if any of its operands is. */
function likeOperands(value: number, operands: readonly Value[]): Value {
  for (const operand of operands) if (operand instanceof Float) return new Float(value);
  return value;
}

function result(value: number): number {
  if (Number.isFinite(value)) return denoised(value);
  throw new ProgramError(
    Number.isNaN(value) ? "the result is not a real number" : "the result is too large",
  );
}

function divide(dividend: number, divisor: number): number {
  if (divisor === 0) throw new ProgramError("division by zero");
  return result(dividend / divisor);
}

function roundHalfToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

function gcd(left: number, right: number): number {
  return right === 0 ? Math.abs(left) : gcd(right, left % right);
}

/** Programs may pass one about, but every draw comes from the run's seed. */
export class RandomState extends LispObject {
  describe(): string {
    return "RANDOM-STATE";
  }
}

function draw(lisp: Lisp, limit: Value): Value {
  const bound = number(limit);
  if (bound <= 0) throw new WrongType(limit, "above 0");
  lisp.draws++;
  if (!Number.isInteger(limit)) return new Float(lisp.random.fraction() * bound);
  return Number.isSafeInteger(bound)
    ? lisp.random.below(bound)
    : Math.floor(lisp.random.fraction() * bound);
}

type Binary<Result> = (left: number, right: number) => Result;

/** Each has the value that stands in for a missing first operand, and the fewest operands. */
const FOLDS: Record<string, [identity: number, least: number, Binary<number>]> = {
  "+": [0, 0, (left, right) => left + right],
  "*": [1, 0, (left, right) => left * right],
  "-": [0, 1, (left, right) => left - right],
  "/": [1, 1, divide],
  min: [Infinity, 1, Math.min],
  max: [-Infinity, 1, Math.max],
  gcd: [0, 0, gcd],
};

const COMPARISONS: Record<string, Binary<boolean>> = {
  "=": (left, right) => left === right,
  "<": (left, right) => left < right,
  ">": (left, right) => left > right,
  "<=": (left, right) => left <= right,
  ">=": (left, right) => left >= right,
};

const UNARY: Record<string, (value: number) => number> = {
  "1+": (value) => value + 1,
  "1-": (value) => value - 1,
  abs: Math.abs,
  signum: Math.sign,
};

/** These always give a float. */
const IRRATIONAL: Record<string, (value: number) => number> = {
  sqrt: Math.sqrt,
  exp: Math.exp,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
};

const ROUNDINGS = {
  floor: Math.floor,
  ceiling: Math.ceil,
  truncate: Math.trunc,
  round: roundHalfToEven,
};

const TESTS: Record<string, (value: Value) => boolean> = {
  zerop: (value) => rounded(number(value)) === 0,
  plusp: (value) => rounded(number(value)) > 0,
  minusp: (value) => rounded(number(value)) < 0,
  evenp: (value) => integer(value) % 2 === 0,
  oddp: (value) => integer(value) % 2 !== 0,
};

export const NUMBERS: Library = {
  ...family(FOLDS, ([identity, least, combine]) => [
    least,
    Infinity,
    (_, ...operands) => {
      let at = operands.length > 1 ? 1 : 0;
      let total = at === 1 ? number(operands[0]!) : identity;
      while (at < operands.length) total = result(combine(total, number(operands[at++]!)));
      return likeOperands(total, operands);
    },
  ]),
  ...family(COMPARISONS, (holds) => [
    1,
    Infinity,
    (_, ...operands) => {
      const values = operands.map((operand) => rounded(number(operand)));
      return truth(values.every((value, i) => i === 0 || holds(values[i - 1]!, value)));
    },
  ]),
  "/=": [
    1,
    Infinity,
    (_, ...operands) => truth(new Set(operands.map(number).map(rounded)).size === operands.length),
  ],
  ...family(UNARY, (compute) => [
    1,
    1,
    (_, value) => likeOperands(result(compute(number(value))), [value]),
  ]),
  ...family(IRRATIONAL, (compute) => [
    1,
    1,
    (_, value) => new Float(result(compute(number(value)))),
  ]),
  isqrt: [1, 1, (_, value) => result(Math.floor(Math.sqrt(number(value))))],
  ...family(ROUNDINGS, (round) => [
    1,
    2,
    (_, value, by = 1) => round(divide(number(value), number(by))) + 0,
  ]),
  ...family({ mod: Math.floor, rem: Math.trunc }, (round) => [
    2,
    2,
    (_, value, by) =>
      likeOperands(result(number(value) - number(by) * round(divide(number(value), number(by)))), [
        value,
        by,
      ]),
  ]),
  ...family(TESTS, (holds) => [1, 1, (_, value) => truth(holds(value))]),
  expt: [
    2,
    2,
    (_, base, power) => likeOperands(result(number(base) ** number(power)), [base, power]),
  ],
  log: [
    1,
    2,
    (_, value, base = Math.E) =>
      new Float(result(Math.log(number(value)) / Math.log(number(base)))),
  ],
  atan: [1, 2, (_, y, x = 1) => new Float(result(Math.atan2(number(y), number(x))))],
  float: [1, 2, (_, value) => new Float(number(value))],
  "make-random-state": [0, 1, () => new RandomState()],
  random: [1, 2, (lisp, limit) => draw(lisp, limit)],
  // Code in the snapshots of release 0.2.0 calls this for `(random 1.0)`.
  "random-fraction": [1, 2, (lisp, limit) => draw(lisp, new Float(number(limit)))],
};
