import fc from "fast-check";
import { expect, test } from "vitest";
import { whole } from "../../src/kernel/source.js";
import { SEARCH } from "../support/terms.js";
import { Lexicon } from "../../src/explain/wording/lexicon.js";
import { sentence, Wording } from "../../src/explain/wording/wording.js";
import { Source } from "../../src/index.js";
import { read } from "../../src/languages/english/reader.js";
import { entriesIn } from "../../src/languages/english/tokens.js";
import { notation } from "../../src/library/talk.js";
import {
  ALL,
  bound,
  boundBy,
  denial,
  ENTAILS,
  members,
  occurs,
  substitute,
} from "../../src/logic/formula.js";
import { listOf } from "../../src/logic/list.js";
import { atom, equal, Structure, structure } from "../../src/logic/term.js";

const PREDICATES = {
  1: [
    "block",
    "kettle",
    "person",
    "owl",
    "clear",
    "wooden",
    "held",
    "broken",
    "can_talk",
    "is_edible",
    "sleeps",
  ],
  2: [
    "on",
    "next_to",
    "bigger_than",
    "likes",
    "carries",
    "lives_in",
    "is_at",
    "mother_of",
    "has",
    "door",
  ],
  3: ["between"],
};
const ACTS = {
  0: ["rest"],
  1: ["pick_up", "look", "boil", "go", "fix"],
  2: ["put", "move", "swap"],
};
const NAMES = ["a", "b", "table", "ann", "guru", "pizza3"].map(atom);
const VARIABLES = ["x", "y", "z"].map(bound);

const application = (table, terms) =>
  fc
    .constantFrom(
      ...Object.entries(table).flatMap(([arity, names]) =>
        names.map((name) => [name, Number(arity)]),
      ),
    )
    .chain(([name, arity]) =>
      fc
        .uniqueArray(terms, { minLength: arity, maxLength: arity })
        .map((args) => (arity > 0 ? structure(name, ...args) : atom(name))),
    );

function formulas(terms) {
  const colored = fc
    .tuple(terms, fc.constantFrom("red", "blue"))
    .map(([thing, color]) => structure("color", thing, atom(color)));
  const measured = fc
    .tuple(terms, fc.integer({ min: -5, max: 99 }))
    .map(([thing, amount]) => structure("weight", thing, amount));
  const signed = (arbitrary) =>
    fc.tuple(arbitrary, fc.boolean()).map(([each, isDenied]) => (isDenied ? denial(each) : each));
  const plain = signed(
    fc.oneof({ weight: 6, arbitrary: application(PREDICATES, terms) }, colored, measured),
  );
  const knowing = (inner) =>
    signed(
      fc
        .tuple(terms, fc.constantFrom("that", "whether"), inner)
        .map(([who, kind, what]) => structure("knows", who, structure(kind, what))),
    );
  const literal = fc.oneof(
    { weight: 5, arbitrary: plain },
    knowing(plain),
    knowing(knowing(plain)),
  );
  const act = application(ACTS, terms);
  const plan = fc.oneof(
    act,
    fc.array(act, { minLength: 2, maxLength: 3 }).map((acts) => structure("snsequence", ...acts)),
  );
  const pair = (name, left, right) => fc.tuple(left, right).map((args) => structure(name, ...args));
  const transformer = fc.oneof(
    pair("precondition", act, literal),
    pair("effect", act, literal),
    pair("actplan", act, plan),
    ...["goalplan", "ifdo", "whendo", "wheneverdo"].map((name) => pair(name, literal, plan)),
  );
  const distinct = (arbitrary, maxLength) =>
    fc.uniqueArray(arbitrary, { minLength: 1, maxLength, comparator: equal });
  const rule = fc
    .tuple(distinct(literal, 3), distinct(fc.oneof(literal, transformer), 2), fc.boolean())
    .map(
      ([conditions, consequents, needsAll]) =>
        new Structure(ENTAILS, [
          needsAll ? conditions.length : 1,
          members(conditions),
          members(consequents),
        ]),
    );
  return { literal, transformer, rule };
}

const closed = (body) => {
  const variables = VARIABLES.filter((each) => occurs(each, body));
  return variables.length > 0 ? new Structure(ALL, [listOf(variables), body]) : body;
};
const ground = formulas(fc.constantFrom(...NAMES));
const open = formulas(fc.constantFrom(...VARIABLES, ...VARIABLES, NAMES[2], NAMES[3]));
/** Each variable has a kind, so that the rule can be worded without letters. */
const typed = fc.tuple(open.rule, fc.boolean()).map(
  ([
    {
      args: [, conditions, consequents],
    },
    isBare,
  ]) => {
    const body = isBare ? [] : conditions.args;
    const kinds = VARIABLES.flatMap((each, at) =>
      [...body, consequents].some((part) => occurs(each, part))
        ? structure(PREDICATES[1][at], each)
        : [],
    );
    const all = [...kinds, ...body.filter((each) => !kinds.some((kind) => equal(kind, each)))];
    return all.length > 0
      ? closed(new Structure(ENTAILS, [all.length, members(all), consequents]))
      : consequents.args[0];
  },
);

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((each, at) =>
        permutations(items.toSpliced(at, 1)).map((rest) => [each, ...rest]),
      );

/** But for the names of their variables. */
function areSame(one, other) {
  if (one.functor !== ALL || other.functor !== ALL) return equal(one, other);
  const [own, theirs] = [boundBy(one), boundBy(other)];
  return (
    own.length === theirs.length &&
    permutations(theirs).some((order) =>
      equal(
        substitute(one.args[1], new Map(own.map((each, at) => [each, order[at]]))),
        other.args[1],
      ),
    )
  );
}

test.each([
  ["literals, negations and nested knowing", ground.literal],
  ["transformers", fc.oneof(ground.transformer, open.transformer.map(closed))],
  ["rules", fc.oneof(ground.rule, open.rule.map(closed), open.literal.map(closed))],
  ["rules about kinds", typed],
])("%s, worded and read back, are the same", (_, arbitrary) => {
  const property = fc.property(arbitrary, (formula) => {
    const lexicon = new Lexicon(atom("agent"));
    lexicon.meet(formula, "predicate");
    const text = sentence(
      new Wording({ lexicon, print: notation, favoursArticles: false }).clause(formula),
    );
    const [written] = entriesIn(whole(new Source("worded", text)));
    let found;
    try {
      found = read(written, { lexicon, identify: () => [], topic: undefined }, notation).meaning
        .formulas;
    } catch (error) {
      expect.fail(`${notation(formula)}\n${text}\n${error.message}`);
    }
    expect(
      found?.length === 1 && areSame(formula, found[0]),
      `${notation(formula)}\n${text}\n${found?.map(notation).join("\n")}`,
    ).toBe(true);
  });
  fc.assert(property, SEARCH);
});
