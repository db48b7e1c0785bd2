import { collection, constants, made, type RecordType, state } from "../kernel/record-types.js";
import { ANNOTATED, QUALIFIED, sortedAnnotations } from "./annotations.js";
import { Bindings } from "./bindings.js";
import { type BuiltIn, builtIn, FAIL, type Holds, Test, test, type TestLinker } from "./goal.js";
import { ManyAnnotations, TermRange } from "./many-annotations.js";
import { OBJECT } from "./object.js";
import { TermMap, TermSet } from "./term-map.js";
import {
  Annotations,
  functor,
  Functor,
  isText,
  Structure,
  type Term,
  text,
  type Variable,
} from "./term.js";

export const LOGIC_RECORDS: readonly RecordType[] = [
  ...constants({
    annotated: ANNOTATED,
    qualified: QUALIFIED,
    "object functor": OBJECT,
    fail: FAIL,
  }),
  made("negated predicate", Functor, {
    when: ({ name, namesakes }) => namesakes !== undefined && name.startsWith("~"),
    parts: ({ name, arity, namespace }) => [name.slice(1), arity, namespace],
    make: (parts) => functor(...parts).negated,
  }),
  made("functor", Functor, {
    when: (each) => each.namesakes?.[each.arity] === each,
    parts: ({ name, arity, namespace }) => [name, arity, namespace],
    make: (parts) => functor(...parts),
  }),
  made("structure", Structure, {
    parts: (term): [Functor, Annotations | undefined, ...Term[]] => [
      term.functor,
      term.annotations,
      ...term.args,
    ],
    make: ([head, annotations, ...args]) => new Structure(head, args, annotations),
  }),
  made("atom", Structure, {
    when: (term) => term === term.functor.atom,
    parts: (term) => [term.functor],
    make: ([head]) => head.atom!,
  }),
  made("text", Structure, {
    when: isText,
    parts: (term) => [term.functor.spelling!],
    make: ([characters]) => text(characters),
  }),
  made("annotations", Annotations, {
    parts: ({ tail, items }): [Variable | undefined, ...Term[]] => [tail, ...items],
    make: ([tail, ...items]) => sortedAnnotations(items, tail),
  }),
  made("many annotations", ManyAnnotations, {
    parts: ({ items }) => [[...items]],
    make: ([items]) => ManyAnnotations.of(items),
  }),
  made("term range", TermRange, {
    parts: (range) => [range.toArray()],
    make: ([items]) => TermRange.of(items),
  }),
  made("constant test", Test, {
    parts: ({ holds, form }): [Holds, Term | undefined] => [holds, form],
    make: (parts) => test(...parts),
  }),
  made("built-in", Test, {
    when: ({ origin }) => origin !== undefined,
    parts: ({ origin }) => [origin as BuiltIn],
    make: ([origin]) => builtIn(origin),
  }),
  made("test", Test, {
    when: ({ origin, form }) => origin !== undefined && form !== undefined,
    parts: ({ form, origin }) => [form!, origin as TestLinker],
    make: ([form, linker]) => test(linker.linkTest(form), form, linker),
  }),
  state("bindings", Bindings),
  collection<TermMap<unknown>, unknown[]>("term map", TermMap, {
    create: () => new TermMap(),
    items: (map) => [...map.keys(), ...map.values()],
    fill(map, items) {
      const size = items.length / 2;
      for (let at = 0; at < size; at++) map.insert(items[at] as Term, items[size + at]);
    },
  }),
  collection("term set", TermSet, {
    create: () => new TermSet(),
    items: (set) => set.keys(),
    fill: (set, members) => members.forEach((each) => set.insert(each, true)),
  }),
];
