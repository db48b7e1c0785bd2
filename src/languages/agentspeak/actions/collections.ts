import { among } from "../../../logic/goal.js";
import { listOf } from "../../../logic/list.js";
import { TermSet } from "../../../logic/term-map.js";
import { isGround, isVariable, type Term } from "../../../logic/term.js";
import { renumbered } from "../../../logic/variables.js";
import { isNamed, wrong } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { collectionOf, SortedTable, TermQueue } from "../collections.js";
import { membersOf } from "./lists.js";

/** An unbound variable becomes a new map or set. */
function table(kind: "map" | "set"): (call: Call, term: Term) => SortedTable {
  return (call, term) => {
    const found = isVariable(term) ? new SortedTable(kind) : collectionOf(term);
    if (!(found instanceof SortedTable) || found.name !== kind) throw wrong(term, `a ${kind}`);
    call.unify(term, found.atom);
    return found;
  };
}

const map = table("map");
const set = table("set");

function queue(term: Term): TermQueue {
  const found = collectionOf(term);
  if (found instanceof TermQueue) return found;
  throw wrong(term, "a queue");
}

/** What a collection holds has its variables numbered from 0. */
function taken({ bindings }: Call, held: Term | undefined): Term | undefined {
  return held === undefined ? held : bindings.adopt(held);
}

function listed(call: Call, held: readonly Term[]): Term[] {
  return held.map((each) => taken(call, each)!);
}

function tableActions(kind: "map" | "set", variable: string): InternalAction[] {
  const of = table(kind);
  return [
    action(
      `.${kind}.create(${variable})`,
      `A new, empty ${kind}.`,
      (call, term) => isVariable(term) && of(call, term) !== undefined,
    ),
    effect(`.${kind}.clear(${variable})`, `Empties a ${kind}.`, (call, term) =>
      of(call, term).clear(),
    ),
    effect(
      `.${kind}.copy(${variable}, Copy)`,
      `A new ${kind} with the same contents.`,
      (call, term, copy) => {
        const [original, made] = [of(call, term), of(call, copy)];
        for (const key of original.items()) made.set(key, original.get(key));
      },
    ),
  ];
}

function addAll(call: Call, term: Term, members: Term): void {
  const target = set(call, term);
  for (const member of membersOf(members)) target.set(renumbered(member));
}

export const COLLECTION_ACTIONS: readonly InternalAction[] = [
  ...tableActions("map", "Map"),
  effect(".map.put(Map, Key, Value)", "Sets a key's value.", (call, term, key, value) =>
    map(call, term).set(renumbered(key), renumbered(value)),
  ),
  action(
    ".map.get(Map, Key, Value, Default?)",
    "A key's value.",
    (call, term, key, value, otherwise?: Term) =>
      call.unify(value, taken(call, map(call, term).get(key)) ?? otherwise),
  ),
  action(".map.key(Map, Key)", "A key, in order.", (call, term, key) =>
    isGround(key)
      ? map(call, term).get(key) !== undefined
      : among(key, listed(call, map(call, term).items())),
  ),
  action(".map.value(Map, Value)", "A value, in the order of the keys.", (call, term, value) => {
    const entries = map(call, term);
    return among(
      value,
      listed(
        call,
        entries.items().map((key) => entries.get(key)!),
      ),
    );
  }),
  action(
    ".map.remove(Map, Key, Value)",
    "Removes a key, and gives its value.",
    (call, term, key, value) => {
      const held = map(call, term).get(key);
      map(call, call.bindings.resolve(term)).delete(key);
      return call.unify(value, taken(call, held));
    },
  ),
  ...tableActions("set", "Set"),
  effect(".set.add(Set, Item)", "Adds an item.", (call, term, item) =>
    set(call, term).set(renumbered(item)),
  ),
  effect(".set.add_all(Set, Items)", "Adds the items of a list or a collection.", addAll),
  effect(".set.union(Set, Items)", "The same.", addAll),
  effect(".set.remove(Set, Item)", "Removes an item.", (call, term, item) =>
    set(call, term).delete(item),
  ),
  effect(".set.difference(Set, Items)", "Removes the items.", (call, term, members) => {
    const target = set(call, term);
    for (const member of membersOf(members)) target.delete(member);
  }),
  effect(".set.intersection(Set, Items)", "Removes all but the items.", (call, term, members) => {
    const [target, kept] = [set(call, term), new TermSet(membersOf(members))];
    for (const member of target.items()) if (!kept.has(member)) target.delete(member);
  }),
  action(".set.to_list(Set, List)", "A set's items, in order.", (call, term, list) =>
    call.unify(list, listOf(listed(call, set(call, term).items()))),
  ),
  action(
    ".queue.create(Queue, Kind?)",
    "A new queue. With `priority`, its least item comes first.",
    (call, term, kind?: Term) => call.unify(term, new TermQueue(isNamed(kind, "priority")).atom),
  ),
  effect(".queue.clear(Queue)", "Empties a queue.", (_, term) => queue(term).clear()),
  action(".queue.copy(Queue, Copy)", "A new queue with the same contents.", (call, term, copy) => {
    const made = new TermQueue(queue(term).isByPriority);
    for (const item of queue(term).items()) made.add(item);
    return call.unify(copy, made.atom);
  }),
  effect(".queue.add(Queue, Item)", "Adds an item.", (_, term, item) =>
    queue(term).add(renumbered(item)),
  ),
  effect(
    ".queue.add_all(Queue, Items)",
    "Adds the items of a list or a collection.",
    (_, term, members) => membersOf(members).forEach((each) => queue(term).add(renumbered(each))),
  ),
  action(".queue.head(Queue, Item)", "The first item.", (call, term, item) =>
    call.unify(item, taken(call, queue(term).head)),
  ),
  action(
    ".queue.remove(Queue, Item)",
    "Removes the first item, and gives it.",
    (call, term, item) => call.unify(item, taken(call, queue(term).remove())),
  ),
  action(".queue.to_list(Queue, List)", "A queue's items, first to last.", (call, term, list) =>
    call.unify(list, listOf(listed(call, queue(term).items()))),
  ),
];
