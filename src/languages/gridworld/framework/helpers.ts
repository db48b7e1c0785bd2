/* The framework's smaller functions, which worlds borrow. */
import { ASSUMED } from "../../../beliefs/belief.js";
import { ProgramError } from "../../../kernel/diagnostic.js";
import { atom, type Structure } from "../../../logic/term.js";
import * as check from "../../lisp/checks.js";
import type { Implementation, Library } from "../../lisp/instructions.js";
import { family } from "../../lisp/library/family.js";
import { brief } from "../../lisp/printer.js";
import { literalToValue } from "../../lisp/terms.js";
import { Cons, toList, truth, unwrapped, type Value } from "../../lisp/values.js";
import { atomsOf, changeableFactsOf, factsOf, factTable, storeOf } from "../fact-table.js";
import { toLiteral } from "../literals.js";
import { DEFAULT_HOPE } from "../motivation.js";
import { compileRules } from "../rules.js";
import type { Simulator } from "../simulator.js";
import { defaultStateValue } from "../state-value.js";
import { isVariableName } from "../vocabulary.js";
import { inferencesFrom } from "./foresight.js";

const DISTANCE = atom("distance_from+to+on?");

export function helpers(simulator: Simulator): Library {
  const { lisp, setting } = simulator;
  const literal = (value: Value): Structure => toLiteral({ value, span: undefined });
  const literals = (list: Value): Structure[] => lisp.items(list).map(literal);

  const pointAlong: Implementation = (_, units, from, to, road) => {
    const stated = unwrapped(lisp.call(DISTANCE, [from, to, road]));
    const length = typeof stated === "number" ? stated : setting.roadmap.distance(from, to, road);
    if (length !== undefined)
      return setting.roadmap.along(check.number(units), length, from, to, road);
    throw new ProgramError(
      `the road ${brief(road)} does not lead from ${brief(from)} to ${brief(to)}`,
    );
  };

  const changeTable = (isAdding: boolean, facts: readonly Structure[], table: Value): Value => {
    const store = changeableFactsOf(table);
    lisp.changes++;
    for (const fact of facts) {
      if (isAdding) store.add(fact, ASSUMED);
      else store.retract(fact);
    }
    return null;
  };

  /** Facts that come as a list give a list, and a table gives a table. */
  const allInferences: Implementation = (_, facts, knowledge, limit) => {
    const isList = facts === null || facts instanceof Cons;
    const given = isList ? literals(facts) : factsOf(facts).literals();
    const rules = compileRules(knowledge, simulator.evaluation);
    const inferred = inferencesFrom(given, rules, check.index(limit), lisp.limits);
    return isList ? toList(inferred.map(literalToValue)) : factTable(storeOf(inferred));
  };

  return {
    "the_pt+units_from+towards+on_road?": [
      4,
      4,
      pointAlong,
      "(the_pt+units_from+towards+on_road? units from to road)",
    ],
    [DISTANCE.functor.name]: [
      3,
      3,
      (_, from, to, road) => setting.roadmap.distance(from, to, road) ?? null,
    ],
    "state-value": [
      3,
      3,
      (_, adds, deletes, level) =>
        defaultStateValue(
          { adds: literals(adds), deletes: literals(deletes) },
          check.number(level),
          simulator.world.self,
        ),
    ],
    "expected-rewards": [1, 1, () => DEFAULT_HOPE],
    ...family({ add_tuple_to_hashtable: true, remove_tuple_from_hashtable: false }, (isAdding) => [
      2,
      3,
      (_, fact, table) => changeTable(isAdding, [literal(fact)], table),
    ]),
    ...family(
      { add_list_of_tuples_to_hashtable: true, remove_list_of_tuples_from_hashtable: false },
      (isAdding) => [2, 3, (_, facts, table) => changeTable(isAdding, literals(facts), table)],
    ),
    add_htable_to_hashtable: [
      2,
      3,
      (_, added, table) => changeTable(true, factsOf(added).literals(), table),
    ],
    "make-htable": [1, 1, (_, facts) => factTable(storeOf(literals(facts)))],
    copy_construct_hashtable: [1, 1, (_, table) => factTable(storeOf(factsOf(table).literals()))],
    "all-inferences": [
      3,
      3,
      allInferences,
      "(all-inferences facts *general-knowledge* *inference-limit*)",
    ],
    flatten: [1, 1, (_, tree) => toList(atomsOf(tree, false))],
    "first-n": [2, 2, (_, list, count) => toList(lisp.items(list).slice(0, check.index(count)))],
    var: [1, 1, (_, value) => truth(isVariableName(value))],
    ...family(
      {
        memberf: "member",
        unionf: "union",
        intersectionf: "intersection",
        "set-differencef": "set-difference",
      },
      (name) => [
        2,
        2,
        (_, left, right) => lisp.call(atom(name), [left, right, atom(":test"), atom("equal")]),
      ],
    ),
  };
}
