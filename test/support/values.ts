import fc from "fast-check";

const AWKWARD = [
  ..."'\"`\\\n\r\t\0~.,()[]{}|#_$ é\u0301\u2028\uFEFF\uFFFD\uD800Aan1",
  ...[
    "not",
    "div",
    "if",
    "this_ns",
    "true",
    "null",
    "[]",
    "[|]",
    "u{41}",
    ".print",
    "math.pi",
    "//",
    "/*",
  ],
];

/** Any Unicode, with much of what a notation gives a meaning to. */
export const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom(...AWKWARD),
  fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 6 }),
);

const key = fc.oneof(anyText, fc.constantFrom("name", "args", "text", "object", "$", "__proto__"));

export const anyJson = fc
  .letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        anyText,
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.constantFrom(true, false, null),
      ),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
      fc.record({ text: anyText }),
      fc.record({ name: anyText, args: fc.array(tie("value"), { maxLength: 2 }) }),
    ),
  }))
  .value.map((value) => JSON.parse(JSON.stringify(value)));
