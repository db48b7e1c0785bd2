// A naive model of inference. A formula is a text and a meaning: given values for its variables, the
// ground rules that it amounts to. Those are then applied until nothing more follows.
import fc from "fast-check";

export const NAMED = ["a", "b", "c"];
/** Stand for all the individuals that no formula names. */
const EVERYONE = [...NAMED, "u", "v", "w"];

/** By stratum. Only lower ones stand under `nonderivable`, and only the lowest is ever denied. */
const STRATA = [["P", "Q", "S", "R", "T"], ["D"], ["E"]];
export const PREDICATES = STRATA.flat();
export const arityOf = (name) => ("RT".includes(name) ? 2 : 1);

export const opposite = (text) => (text.startsWith("~") ? text.slice(1) : `~${text}`);
const ground = (text, values) => text.replace(/\b[xyz]\b/g, (name) => values[name] ?? name);
const variablesIn = (...texts) => [...new Set(texts.join().match(/\b[xyz]\b/g) ?? [])];
const stratumOf = (text) => STRATA.findIndex((names) => names.includes(/[A-Z]/.exec(text)[0]));
const rule = (premises, conclusion, absent = []) => ({ premises, conclusion, absent });
const braced = (texts) => `{${texts.join(", ")}}`;

export function choose(items, count) {
  if (count <= 0) return [[]];
  return items.flatMap((item, at) =>
    choose(items.slice(at + 1), count - 1).map((rest) => [item, ...rest]),
  );
}

/** Every way to give different values to some variables. */
function assignments(names, domain) {
  if (names.length === 0) return [{}];
  return domain.flatMap((value) =>
    assignments(
      names.slice(1),
      domain.filter((other) => other !== value),
    ).map((rest) => ({ [names[0]]: value, ...rest })),
  );
}

export const fact = (text) => ({ text, rules: (values) => [rule([], ground(text, values))] });

function all(body, names = variablesIn(body.text)) {
  if (names.length === 0) return body;
  return {
    text: `all(${names})(${body.text})`,
    rules: (outer) =>
      assignments(names, EVERYONE).flatMap((values) => body.rules({ ...outer, ...values })),
  };
}

function entailment(count, antecedents, consequents, absent = []) {
  const conditions = [...antecedents, ...absent.map((each) => `nonderivable(${each})`)];
  const arrow = count === antecedents.length ? "&" : count === 1 ? "v" : count;
  return {
    text: `${braced(conditions)} ${arrow}=> ${braced(consequents.map(({ text }) => `(${text})`))}`,
    rules(values) {
      const filled = (texts) => texts.map((each) => ground(each, values));
      const inner = consequents.flatMap((each) => each.rules(values));
      return choose(filled(antecedents), count).flatMap((held) =>
        inner.map((each) => rule([...held, ...each.premises], each.conclusion, filled(absent))),
      );
    },
  };
}

/** So many of the other operands true and so many false settle each one. */
const counting = (text, operands, ways) => ({
  text,
  rules: (values) =>
    operands.flatMap((operand, at) => {
      const others = operands.toSpliced(at, 1).map((each) => ground(each, values));
      return ways.flatMap(([held, denied, sign]) =>
        choose(others, held).flatMap((some) =>
          choose(others.map(opposite), denied).map((more) =>
            rule([...some, ...more], sign(ground(operand, values))),
          ),
        ),
      );
    }),
});

const andor = (least, most, operands) =>
  counting(`andor(${least},${most})${braced(operands)}`, operands, [
    [most, 0, opposite],
    [0, operands.length - least, String],
  ]);

const thresh = (least, most, operands) =>
  counting(`thresh(${least},${most})${braced(operands)}`, operands, [
    [least, operands.length - most - 1, String],
    [least - 1, operands.length - most, opposite],
  ]);

const nexists = (least, most, total, range, scope) => ({
  text: `nexists(${least},${most},${total})(x)({${range}(x)}:{${scope}(x)})`,
  rules: () =>
    NAMED.flatMap((own) => {
      const others = NAMED.filter((each) => each !== own);
      const given = (count, sign, conclusion) =>
        choose(others, count).map((some) =>
          rule(
            [own, ...some]
              .map((each) => `${range}(${each})`)
              .concat(some.map((each) => sign(`${scope}(${each})`))),
            conclusion,
          ),
        );
      return [
        ...given(most, String, opposite(`${scope}(${own})`)),
        ...(least > 0 ? given(total - least, opposite, `${scope}(${own})`) : []),
      ];
    }),
});

const plural = (name, sets) => ({
  text: `${name}(${sets.map((set) => (set.length > 1 ? braced(set.toSorted()) : set))})`,
  rules: () =>
    sets
      .reduce((rows, set) => rows.flatMap((row) => set.map((each) => [...row, each])), [[]])
      .map((row) => rule([], `${name}(${row})`)),
});

/** The ground literals that follow from some hypotheses. */
export function consequences(hypotheses) {
  const known = new Set();
  const rules = hypotheses.flatMap((each) => (each.grounded ??= each.rules({})));
  for (const stratum of STRATA.keys()) {
    const own = rules.filter(({ conclusion }) => stratumOf(conclusion) === stratum);
    for (let size = -1; size < known.size;) {
      size = known.size;
      for (const { premises, absent, conclusion } of own)
        if (premises.every((each) => known.has(each)) && !absent.some((each) => known.has(each)))
          known.add(conclusion);
    }
  }
  return known;
}

export function literals(terms, names = STRATA[0]) {
  const term = fc.constantFrom(...terms);
  return fc
    .tuple(fc.constantFrom("", "", "", "~"), fc.constantFrom(...names), term, term)
    .map(
      ([sign, name, ...args]) =>
        `${stratumOf(name) === 0 ? sign : ""}${name}(${args.slice(0, arityOf(name))})`,
    );
}

const several = (items, minLength, maxLength) => fc.uniqueArray(items, { minLength, maxLength });
const bounded = (make, operands, lowest) =>
  fc.tuple(operands, fc.nat(2), fc.nat(2)).map(([texts, one, other]) => {
    const [least, most] = [one, other].map((each) => lowest + (each % (texts.length - lowest)));
    return make(Math.min(least, most), Math.max(least, most), texts);
  });

function connectives(operand) {
  const operands = several(operand, 2, 3);
  return fc.oneof(
    operands.map((texts) => andor(texts.length, texts.length, texts)),
    operands.map((texts) => andor(1, texts.length, texts)),
    bounded(andor, operands, 0),
    bounded(thresh, operands, 1),
  );
}

const OPEN = ["x", "x", "x", "y", "y", "z", "a"];
const about = (name) => literals([name], ["P", "Q", "S"]);

/** An entailment whose antecedents always fix every variable of its consequents. */
const safeRules = (stratum, hasDefault) =>
  fc
    .tuple(several(literals(OPEN, STRATA.slice(0, stratum + 1).flat()), 1, 3), fc.nat(2))
    .chain(([antecedents, spare]) => {
      const count = hasDefault ? antecedents.length : Math.max(1, antecedents.length - spare);
      const fixed = variablesIn(antecedents).filter((name) =>
        choose(antecedents, count).every((some) => variablesIn(some).includes(name)),
      );
      const terms = [...fixed, ...fixed, "b"];
      const simple = literals(terms, STRATA[stratum]);
      const inner = fc
        .tuple(literals(terms), simple)
        .map(([given, then]) => entailment(1, [given], [fact(then)]));
      const consequent =
        stratum > 0
          ? simple.map(fact)
          : fc.oneof({ arbitrary: simple.map(fact), weight: 4 }, inner, connectives(simple));
      const absent = hasDefault
        ? several(literals(terms, STRATA.slice(0, stratum).flat()), 1, 2)
        : fc.constant([]);
      return fc
        .tuple(fc.array(consequent, { minLength: 1, maxLength: 2 }), absent)
        .map((parts) => all(entailment(count, antecedents, ...parts)));
    });

const named = several(fc.constantFrom(...NAMED), 1, 3);
const unary = fc.constantFrom("P", "Q", "S");
const binary = fc.constantFrom("R", "T");

const KINDS = {
  facts: literals(NAMED).map(fact),
  rules: safeRules(0, false),
  connectives: connectives(literals(["a", "b"])),
  transitivity: fc
    .tuple(binary, binary, binary)
    .map(([one, other, then]) =>
      all(entailment(2, [`${one}(x,y)`, `${other}(y,z)`], [fact(`${then}(x,z)`)])),
    ),
  // Two quantifiers may take one value, unless a proposition holds both their variables.
  nested: fc
    .tuple(about("x"), about("y"), about("y"))
    .map(([outer, inner, then]) =>
      all(entailment(1, [outer], [all(entailment(1, [inner], [fact(then)]), ["y"])]), ["x"]),
    ),
  sets: fc
    .tuple(fc.constantFrom(...STRATA[0]), named, named)
    .map(([name, ...sets]) => plural(name, sets.slice(0, arityOf(name)))),
  nexists: fc
    .tuple(fc.array(fc.nat(3), { minLength: 3, maxLength: 3 }), unary, unary)
    .map(([numbers, ...names]) => nexists(...numbers.toSorted(), ...names)),
  defaults: fc.oneof(safeRules(1, true), safeRules(2, true), safeRules(1, false)),
  // These say something of individuals that nothing names.
  universals: fc.oneof(
    literals(OPEN).map((text) => all(fact(text))),
    connectives(literals(["x", "x", "y"])).map((each) => all(each)),
    fc
      .tuple(several(literals(OPEN), 1, 2), literals(OPEN))
      .map(([given, then]) => all(entailment(given.length, given, [fact(then)]))),
  ),
};

/** Hypotheses of the named kinds. A kind that is named twice comes twice as often. */
export const hypotheses = (kinds) => fc.oneof(...kinds.map((kind) => KINDS[kind]));
