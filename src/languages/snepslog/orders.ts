/* The orders of entrenchment. Each says whether its first hypothesis is at most as entrenched as its second. */
import { atomOf } from "../../logic/literal.js";
import { equal, type Structure, structure, type Term, variable } from "../../logic/term.js";
import { Question } from "../../reasoning/question.js";
import type { Reasoner } from "../../reasoning/reasoner.js";

interface OrderSetting {
  readonly reasoner: Reasoner;
  /** The names in `*fluents*`. */
  readonly fluents: readonly string[];
}

export type Order = (one: Structure, other: Structure, setting: OrderSetting) => boolean;

const WHO = variable("?who", 0);

function answers({ reasoner }: OrderSetting, name: string, ...args: Term[]): Term[] {
  return new Question(reasoner, [structure(name, ...args)])
    .answers()
    .map(({ values }) => values[0] ?? 0);
}

/** A hypothesis with no source outranks one that has any. */
const bySource: Order = (one, other, setting) => {
  const [own, rival] = [one, other].map((each) => answers(setting, "hassource", each, WHO)) as [
    Term[],
    Term[],
  ];
  if (own.length === 0 || rival.length === 0) return own.length > 0 || rival.length === 0;
  return !rival.every((theirs) =>
    own.some(
      (ours) => !equal(ours, theirs) && answers(setting, "isbettersource", ours, theirs).length > 0,
    ),
  );
};

const byFluency: Order = (one, other, { fluents }) =>
  fluents.includes(atomOf(one).functor.name) || !fluents.includes(atomOf(other).functor.name);

export const ORDERS: ReadonlyMap<string, Order> = new Map<string, Order>([
  ["null-order", () => true],
  ["fluent", byFluency],
  ["source", bySource],
  [
    "explicit",
    (one, other, setting) => answers(setting, "islessentrenched", other, one).length === 0,
  ],
]);
