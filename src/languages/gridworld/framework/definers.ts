/* The functions that set out a world. */
import { ProgramError } from "../../../kernel/diagnostic.js";
import * as check from "../../lisp/checks.js";
import type { Library } from "../../lisp/instructions.js";
import { family } from "../../lisp/library/family.js";
import { truth, unwrapped, type Value } from "../../lisp/values.js";
import { ACTUAL_FIELDS, ActualDefinition, MODEL_FIELDS, ModelDefinition } from "../definitions.js";
import type { Simulator } from "../simulator.js";

export function definers(simulator: Simulator): Library {
  const { setting, catalogue } = simulator;
  return {
    "def-roadmap": [
      2,
      2,
      (_, points, roads) => {
        setting.defineRoadmap(points, roads);
        simulator.simulation = undefined;
        simulator.simulations = [];
        return null;
      },
      "(def-roadmap '(points...) '((road point distance point)...))",
    ],
    "def-object": [
      2,
      2,
      (_, type, properties) => {
        setting.defineType(check.symbol(type), properties);
        return type;
      },
      "(def-object 'type '(properties...))",
    ],
    "place-object": [
      6,
      7,
      (_, name, type, point, ...rest) => {
        if (rest.length === 3 && typeof unwrapped(rest[0]!) === "number") {
          throw new ProgramError(
            "PLACE-OBJECT takes three lists after the time, but is given two",
            { fix: `Call it as ${PLACE_USAGE}.` },
          );
        }
        const placement = setting.place(name, check.symbol(type), point, rest.slice(-3));
        for (const { world } of simulator.simulations) world.place(placement);
        return name;
      },
      PLACE_USAGE,
    ],
    "make-op": [0, Infinity, (_, ...args) => catalogue.makeModel(args)],
    "make-op.actual": [0, Infinity, (_, ...args) => catalogue.makeActual(args)],
    ...accessors("op", MODEL_FIELDS, (value) =>
      value instanceof ModelDefinition ? value.fields : undefined,
    ),
    ...accessors("op.actual", ACTUAL_FIELDS, (value) =>
      value instanceof ActualDefinition ? value.fields : undefined,
    ),
  };
}

const PLACE_USAGE = "(place-object 'name 'type 'point 0 '(things...) '(facts...) '(attitudes...))";

function accessors(
  type: string,
  names: readonly string[],
  fieldsOf: (value: Value) => Partial<Record<string, Value>> | undefined,
): Library {
  return {
    [`${type}-p`]: [1, 1, (_, value) => truth(fieldsOf(value) !== undefined)],
    ...family(Object.fromEntries(names.map((name) => [`${type}-${name}`, name])), (name) => [
      1,
      1,
      (_, value) => {
        const fields = fieldsOf(value);
        if (!fields) throw new check.WrongType(value, `an ${type.toUpperCase()}`);
        return fields[name] ?? null;
      },
    ]),
  };
}
