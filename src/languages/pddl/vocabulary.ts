/* The names that a domain and a problem declare, and the terms that stand for them. */
import { nearest, plural } from "../../kernel/diagnostic.js";
import { charactersOf, dataName } from "../../logic/names.js";
import {
  atom,
  functor,
  type Functor,
  isStructure,
  Structure,
  type Term,
} from "../../logic/term.js";
import {
  headOf,
  type List,
  mistake,
  type Typed,
  typedNames,
  unsupported,
  type Word,
  word,
} from "./expressions.js";

export const OBJECT = "object";

const REQUIREMENTS = new Set(
  `strips adl typing equality negation negative-preconditions disjunctive-preconditions existential-preconditions
  universal-preconditions quantified-preconditions conditional-effects derived-predicates action-costs`
    .split(/\s+/)
    .map((each) => `:${each}`),
);

export type NameKind = "type" | "predicate" | "function" | "object" | "action";

/** A name where it is written, for editors. */
export interface Mention {
  readonly kind: NameKind;
  readonly word: Word;
  /** All of its declaration, if this is that. */
  readonly declaration?: List | Word;
}

export interface Signature {
  /** A function's has one more argument, for its value. */
  readonly functor: Functor;
  readonly parameters: readonly Typed[];
}

export class Vocabulary {
  /** Each type's supertypes. */
  readonly types: Map<string, readonly string[]>;
  readonly predicates: Map<string, Signature>;
  readonly functions: Map<string, Signature>;
  /** Each object's types. */
  readonly objects: Map<string, readonly string[]>;
  readonly mentions: Mention[] = [];

  /** A problem's begins with all that its domain's has. */
  constructor(domain?: Vocabulary) {
    this.types = new Map(domain?.types ?? [[OBJECT, []]]);
    this.predicates = new Map(domain?.predicates);
    this.functions = new Map(domain?.functions);
    this.objects = new Map(domain?.objects);
  }

  /** A supertype needs no declaration of its own. */
  declareTypes(declared: readonly Typed[]): void {
    const { types, mentions } = this;
    for (const [type, supertypes] of declared) {
      const names = supertypes.map(({ name }) => name).filter((each) => each !== type.name);
      for (const each of names) if (!types.has(each)) types.set(each, []);
      if (type.name !== OBJECT && names.some((each) => this.isBelow(each, type.name)))
        throw mistake(type, `the type ${type.name} is among its own supertypes`);
      if (type.name !== OBJECT) types.set(type.name, [...(types.get(type.name) ?? []), ...names]);
      mentions.push({ kind: "type", word: type, declaration: type });
      for (const word of supertypes) mentions.push({ kind: "type", word });
    }
  }

  declareObjects(declared: readonly Typed[]): void {
    for (const [word, types] of declared) {
      this.objects.set(word.name, [
        ...(this.objects.get(word.name) ?? []),
        ...this.typesNamed(types),
      ]);
      this.mentions.push({ kind: "object", word, declaration: word });
    }
  }

  declare(kind: "predicate" | "function", declaration: List): void {
    const word = headOf(declaration, `the name of a ${kind}`);
    const parameters = typedNames(declaration.items.slice(1), "variable");
    const arity = parameters.length + Number(kind === "function");
    const signatures = kind === "predicate" ? this.predicates : this.functions;
    if ((signatures.get(word.name)?.functor.arity ?? arity) !== arity)
      throw mistake(
        word,
        `the ${kind} ${word.name} has been declared already, with other parameters`,
      );
    for (const [, types] of parameters) this.typesNamed(types);
    signatures.set(word.name, { functor: functor(dataName(word.name), arity), parameters });
    this.mentions.push({ kind, word, declaration });
  }

  /** With none given, the type is `object`. */
  typesNamed(words: readonly Word[]): string[] {
    for (const each of words) this.resolve("type", each, this.types);
    return words.length > 0 ? words.map(({ name }) => name) : [OBJECT];
  }

  /** The predicate or function that a list applies, which must be given as many arguments as it has parameters. */
  signatureFor(kind: "predicate" | "function", form: List): Signature {
    const word = headOf(form, `the name of a ${kind}`);
    const signature = this.resolve(
      kind,
      word,
      kind === "predicate" ? this.predicates : this.functions,
    );
    const [wanted, given] = [signature.parameters.length, form.items.length - 1];
    if (given === wanted) return signature;
    throw mistake(form, `${word.name} takes ${plural(wanted, "argument")}, and is given ${given}`);
  }

  objectNamed(word: Word): Structure {
    this.resolve("object", word, this.objects);
    return constantFor(word);
  }

  /** A type is a predicate of one argument. It has the type's name, unless another predicate has that. */
  typeAtom(type: string, argument: Term): Structure {
    let name = type;
    while (
      this.predicates.has(name) ||
      this.functions.has(name) ||
      (name !== type && this.types.has(name))
    )
      name += "_type";
    return new Structure(functor(dataName(name), 1), [argument]);
  }

  private isBelow(type: string, other: string): boolean {
    return type === other || this.types.get(type)!.some((above) => this.isBelow(above, other));
  }

  private resolve<Meaning>(
    kind: NameKind,
    word: Word,
    known: ReadonlyMap<string, Meaning>,
  ): Meaning {
    this.mentions.push({ kind, word });
    if (known.has(word.name)) return known.get(word.name)!;
    const guess = nearest(word.name, known.keys());
    throw mistake(
      word,
      `the ${kind} ${word.name} is not declared`,
      guess && `Did you mean ${guess}?`,
    );
  }
}

export function checkRequirements(section: List): void {
  for (const each of section.items.slice(1)) {
    const { name } = word(each, "a requirement");
    if (!REQUIREMENTS.has(name)) throw unsupported(each, `the requirement ${name}`);
  }
}

export function constantFor({ name }: Word): Structure {
  return atom(dataName(name));
}

/** An atom or an action, as PDDL writes it. */
export function print(term: Term): string {
  if (!isStructure(term)) return typeof term === "object" ? "?" : String(term);
  const nameOf = (each: Term): string =>
    isStructure(each) ? charactersOf(each.functor.name) : print(each);
  return `(${[term, ...term.args].map(nameOf).join(" ")})`;
}
