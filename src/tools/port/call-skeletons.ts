/* The skeletons of internal actions and of functions. */
import { plural } from "../../kernel/diagnostic.js";
import { classOfAction } from "../../languages/agentspeak/action-table.js";
import { isStructure, type Structure } from "../../logic/term.js";
import { numbersIn } from "./java-facts.js";
import {
  declarationOf,
  type Draft,
  examplesOf,
  type Order,
  partsOf,
  type Use,
} from "./skeleton.js";
import { comment, indented, Scope, unwritten } from "./typescript.js";

export function actionSkeleton(order: Order): Draft {
  const { named, inventory, identifier, file } = order;
  const uses = inventory.mentions.flatMap(({ as, term, span }): Use[] =>
    as === "action" && isStructure(term) && classOfAction(term.functor.name) === named.name
      ? [{ term, span }]
      : [],
  );
  const calls = uses.map(({ term }) => term);
  const scope = new Scope(["agent", "args", "world"]);
  const all = order.parameters.of(calls, scope, numbersIn(order.java?.tokens ?? []));
  const given = all.slice(0, all.findLastIndex(({ unboundIn }) => unboundIn !== "all") + 1);
  const names = given.map(({ name, unboundIn }) => (unboundIn === "all" ? "" : name));
  const types = all.map((each) =>
    declarationOf(each.unboundIn === "none" ? each : { ...each, type: "Plain" }),
  );
  const results = all.map(({ name, unboundIn }) => (unboundIn === "none" ? "undefined" : name));
  const hasResults = all.some(({ unboundIn }) => unboundIn !== "none");
  const body = [
    ...(given.length > 0 ? [`const [${names.join(", ")}] = args as [${types.join(", ")}];`] : []),
    comment(hasResults ? `return [${results.join(", ")}];` : "return true;"),
    unwritten(named.name, file),
  ];
  return {
    heading: [
      "It returns false to fail, or an array of values for the arguments. It fails until it is written.",
      "See docs/guides/environments.md.",
    ],
    code: [
      ...examplesOf(uses),
      `export default function ${identifier}({ agent, args, world }: ActionCall): ActionResult {`,
      ...indented(body),
      "}",
    ],
    summary: aritiesOf(calls),
  };
}

export function functionSkeleton(order: Order): Draft {
  const { named, inventory, identifier, file } = order;
  const uses = inventory.programs.flatMap(({ items }) =>
    items.flatMap(({ form, span }) =>
      partsOf(form)
        .filter(({ functor }) => functor.name === named.name)
        .map((term) => ({ term, span })),
    ),
  );
  const calls = uses.map(({ term }) => term);
  const own = order.parameters.of(calls, new Scope()).map(declarationOf);
  return {
    heading: ["Whatever calls it fails until it is written. See docs/guides/environments.md."],
    code: [
      ...examplesOf(uses),
      `export default function ${identifier}(${uses.length > 0 ? own.join(", ") : "...args: Plain[]"}): Termlike {`,
      `  ${unwritten(named.name, file)}`,
      "}",
    ],
    summary: aritiesOf(calls),
  };
}

function aritiesOf(calls: readonly Structure[]): string {
  const arities = [...new Set(calls.map(({ args }) => args.length))].sort(
    (one, other) => one - other,
  );
  if (arities.length === 0) return "no calls";
  return [...arities.slice(0, -1), plural(arities.at(-1)!, "argument")].join(" or ");
}
