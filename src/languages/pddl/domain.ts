/* A domain file: its vocabulary, its actions as schemas, and its derived predicates and subtypes as definitions. */
import { type Diagnostic, nearest, throwAll } from "../../kernel/diagnostic.js";
import { addIfNew } from "../../kernel/sets.js";
import type { Source, Span } from "../../kernel/source.js";
import { type Goal, match } from "../../logic/goal.js";
import { dataName } from "../../logic/names.js";
import { functor, type Functor, Structure, variable } from "../../logic/term.js";
import { mistakesOf, oncePerSource } from "../../program/parsing.js";
import type { Definition, Schema } from "../../search/planning/model.js";
import {
  type Expression,
  headOf,
  type List,
  list,
  mistake,
  operandsOf,
  readDefinition,
  spanOf,
  typedList,
  typedNames,
  unsupported,
  type Word,
  word,
} from "./expressions.js";
import { FormulaReader } from "./formulas.js";
import { checkRequirements, OBJECT, Vocabulary } from "./vocabulary.js";

export interface Action extends Schema {
  /** The literals that give the variables in its costs their values. They are no part of its condition. */
  readonly costLookups: Goal;
  readonly span: Span;
}

export interface Axiom extends Definition {
  readonly span: Span;
}

export interface Domain {
  readonly name: Word;
  readonly vocabulary: Vocabulary;
  readonly actions: Action[];
  readonly axioms: Axiom[];
  /** The objects that it names, and leaves to its problems to declare. */
  readonly undeclared: Word[];
  /** If there are any, the rest is only what could be made out. */
  readonly diagnostics: Diagnostic[];
}

/** Reads one kind of section. */
export type Sections = Readonly<Record<string, (section: List) => void>>;

const UNSUPPORTED_SECTIONS = new Set([
  ":durative-action",
  ":process",
  ":event",
  ":constraints",
  ":axiom",
  ":task",
  ":method",
  ":htn",
]);
const ACTION_FIELDS = [":parameters", ":precondition", ":effect"];

/** It throws only if the file has not the shape of a domain. */
export const readDomain = oncePerSource((source: Source): Domain => {
  const { kind, name, sections } = readDefinition(source);
  if (kind !== "domain") throw mistake(name, "this is a problem, where a domain is wanted");
  const vocabulary = new Vocabulary();
  const domain: Domain = {
    name,
    vocabulary,
    actions: [],
    axioms: [],
    undeclared: [],
    diagnostics: [],
  };
  readSections(sections, domain.diagnostics, {
    ":requirements": checkRequirements,
    ":types": ({ items }) => vocabulary.declareTypes(typedNames(items.slice(1), "name")),
    ":constants": ({ items }) => vocabulary.declareObjects(typedNames(items.slice(1), "name")),
    ":predicates": ({ items }) =>
      items.slice(1).forEach((each) => vocabulary.declare("predicate", list(each, "a predicate"))),
    ":functions": ({ items }) => {
      for (const [each, [type]] of typedList(items.slice(1))) {
        if (type && type.name !== "number")
          throw unsupported(type, "a function whose value is an object");
        vocabulary.declare("function", list(each, "a function"));
      }
    },
    ":derived": (section) => domain.axioms.push(readAxiom(section, domain)),
    ":action": (section) => domain.actions.push(readAction(section, domain)),
  });
  noting(domain.diagnostics, () => checkStrata(domain.axioms));
  return domain;
});

/** Throws all of its mistakes. */
export function checkedDomain(source: Source): Domain {
  const domain = readDomain(source);
  throwAll(domain.diagnostics);
  return domain;
}

/** Takes the sections in the order of their readers, whatever order they are written in. A mistake ends only its own. */
export function readSections(
  sections: readonly List[],
  diagnostics: Diagnostic[],
  readers: Sections,
): void {
  for (const [name, read] of Object.entries(readers))
    for (const each of sections)
      if (each.items[0]?.name === name) noting(diagnostics, () => read(each));
  for (const each of sections)
    noting(diagnostics, () => {
      const head = headOf(each, "the name of a section");
      if (UNSUPPORTED_SECTIONS.has(head.name)) throw unsupported(head, head.name);
      if (!Object.hasOwn(readers, head.name)) throw unknown(head, Object.keys(readers));
    });
  diagnostics.sort((one, other) => one.span!.start - other.span!.start);
}

export function noting(diagnostics: Diagnostic[], work: () => void): void {
  try {
    work();
  } catch (error) {
    diagnostics.push(...mistakesOf(error));
  }
}

/** That the members of each type are of the types directly above it. */
export function subtypeRules(vocabulary: Vocabulary): Definition[] {
  const member = variable("?x", 0);
  return [...vocabulary.types].flatMap(([type, supertypes]) =>
    [...new Set(supertypes.length > 0 || type === OBJECT ? supertypes : [OBJECT])].map((above) => ({
      head: vocabulary.typeAtom(above, member),
      variableCount: 1,
      body: [match(vocabulary.typeAtom(type, member))],
      isRangeRestricted: true,
    })),
  );
}

function readAction(section: List, { vocabulary, undeclared, axioms }: Domain): Action {
  const [, given = section, ...rest] = section.items;
  const name = word(given, "the action's name");
  const fields = new Map<string, Expression>();
  for (let at = 0; at < rest.length; at += 2) {
    const key = word(rest[at]!, `one of ${ACTION_FIELDS.join(", ")}`);
    if (key.name === ":vars" || key.name === ":observe") throw unsupported(key, key.name);
    if (!ACTION_FIELDS.includes(key.name)) throw unknown(key, ACTION_FIELDS);
    if (fields.has(key.name)) throw mistake(key, `${key.name} comes twice`);
    if (!rest[at + 1]) throw mistake(key, `nothing follows ${key.name}`);
    fields.set(key.name, rest[at + 1]!);
  }
  vocabulary.mentions.push({ kind: "action", word: name, declaration: section });
  const declared = fields.has(":parameters")
    ? list(fields.get(":parameters")!, "the parameters").items
    : [];
  const reader = new FormulaReader(vocabulary, typedNames(declared, "variable"), undeclared);
  const head = new Structure(
    functor(dataName(name.name), reader.parameters.length),
    reader.parameters,
  );
  const condition = reader.condition(fields.get(":precondition"));
  const effects = reader.effects(fields.get(":effect"));
  const derived = effects.effects.find(({ literal }) =>
    axioms.some((each) => each.head.functor === literal.functor),
  );
  if (derived)
    throw mistake(
      fields.get(":effect")!,
      `${derived.literal.functor.name} is derived, so no effect can change it`,
    );
  return {
    head,
    condition,
    ...effects,
    variableCount: reader.variableCount,
    span: spanOf(section),
  };
}

function readAxiom(section: List, { vocabulary, undeclared }: Domain): Axiom {
  const [written, condition] = operandsOf(section, 2);
  const form = list(written, "the predicate with its parameters");
  const parameters = typedNames(form.items.slice(1), "variable");
  const items = [headOf(form, "a predicate"), ...parameters.map(([each]) => each)];
  const { functor: predicate } = vocabulary.signatureFor("predicate", { ...form, items });
  const reader = new FormulaReader(vocabulary, parameters, undeclared);
  const body = reader.condition(condition);
  const { variableCount } = reader;
  const head = new Structure(predicate, reader.parameters);
  return { head, body, variableCount, isRangeRestricted: true, span: spanOf(section) };
}

function checkStrata(axioms: readonly Axiom[]): void {
  for (const { head, body, span } of axioms) {
    const reached = readings(body, false);
    const seen = [new Set<Functor>(), new Set<Functor>()];
    for (const [predicate, isNegated] of reached) {
      if (predicate === head.functor && isNegated)
        throw mistake(span, `${predicate.name} depends on its own negation`);
      if (!addIfNew(seen[Number(isNegated)]!, predicate)) continue;
      for (const each of axioms)
        if (each.head.functor === predicate) reached.push(...readings(each.body, isNegated));
    }
  }
}

/** The predicates that a goal reads, each with whether that is within a negation. */
function readings(goal: Goal, isNegated: boolean): (readonly [Functor, boolean])[] {
  return goal.flatMap((each) => {
    if (each.kind === "match") return [[each.literal.functor, isNegated] as const];
    if (each.kind === "not") return readings(each.goal, true);
    return each.kind === "any" ? each.alternatives.flatMap((one) => readings(one, isNegated)) : [];
  });
}

function unknown(key: Word, known: readonly string[]): Error {
  const guess = nearest(key.name, known);
  return mistake(
    key,
    `${key.name} is not known here`,
    guess ? `Did you mean ${guess}?` : `There are ${known.join(", ")}.`,
  );
}
