import { FailedCall } from "../../../intentions/failed-call.js";
import { annotated, sourced } from "../../../logic/annotations.js";
import { among } from "../../../logic/goal.js";
import { isList, listOf, PAIR } from "../../../logic/list.js";
import { fieldsOf, OBJECT, objectOf } from "../../../logic/object.js";
import { atom, hasFunctor, isStructure, isVariable, type Term, text } from "../../../logic/term.js";
import { anonymous, mapVariables, renumbered, slotCount } from "../../../logic/variables.js";
import { asString, isAtom, items, name, wrong } from "../action-arguments.js";
import { action, type Call, type InternalAction, type Result } from "../action.js";
import { Existence } from "../aggregates.js";
import { collectionOf } from "../collections.js";
import { sourceAnnotations } from "../conduct.js";
import { isBody, isInternalAction, isLiteral, RULE, SEQUENCE, spanOf } from "../forms.js";
import { withoutSource, withSender } from "../sources.js";
import { gathering } from "./beliefs.js";

const TYPES: Readonly<Record<string, (term: Term) => boolean>> = {
  number: (term) => typeof term === "number",
  atom: isAtom,
  literal: (term) =>
    isStructure(term) && !isList(term) && !collectionOf(term) && !hasFunctor(term, OBJECT),
  string: (term) => asString(term) !== undefined,
  list: isList,
  set: (term) => collectionOf(term)?.name === "set",
  map: (term) => collectionOf(term)?.name === "map",
  structure: (term) => isStructure(term) && !isAtom(term) && !collectionOf(term),
  rule: (term) => hasFunctor(term, RULE),
  plan: isBody,
  queue: (term) => collectionOf(term)?.name === "queue",
  object: (term) => hasFunctor(term, OBJECT),
  ground: (term) => slotCount(term) === 0,
  free: isVariable,
};

function typeTest(type: string, summary: string): InternalAction {
  return action(`.${type}(Term)`, summary, (_, term) => TYPES[type]!(term));
}

function copy(call: Call, term: Term, result: Term): boolean {
  return call.unify(
    result,
    call.bindings.adopt(mapVariables(renumbered(term), ({ slot }) => anonymous(slot))),
  );
}

function addAnnotation(term: Term, note: Term): Term {
  if (isList(term)) return listOf(items(term).map((each) => addAnnotation(each, note)));
  return isLiteral(term) ? annotated(term, [note]) : term;
}

/** In a prohibition or a look, a value of the wrong kind, such as an error's text, must not pass for one that lacks a field. */
function fieldsIn({ runtime }: Call, object: Term): ReadonlyMap<string, Term> {
  const fields = fieldsOf(object);
  if (fields) return fields;
  const executive = runtime.society.current?.executive;
  const isStray = object !== atom("null");
  if (isVariable(object) || (isStray && executive?.isChecking)) throw wrong(object, "an object");
  // A misuse would only make the condition of an `if` false, and the look would seem to have found nothing.
  if (isStray && executive?.current?.outermost(({ details }) => details?.looksFor !== undefined))
    throw new FailedCall(`in .field, ${wrong(object, "an object").message}`);
  return new Map();
}

function field(call: Call, object: Term, key: Term, value: Term, otherwise?: Term): Result {
  if (isVariable(key))
    return call.rows(
      [key, value],
      [...fieldsIn(call, object)].map(([each, held]) => [text(each), held]),
    );
  let found: Term | undefined = object;
  for (const each of hasFunctor(key, PAIR) ? items(key) : [key])
    found = fieldsIn(call, found ?? atom("null")).get(name(each));
  return call.unify(value, found ?? otherwise);
}

/** The object with a field set or, if there is no value, taken out. */
function changed(object: Term, key: Term, value?: Term): Term {
  const fields = fieldsOf(object);
  if (!fields) throw wrong(object, "an object");
  if (value === undefined) fields.delete(name(key));
  else fields.set(name(key), value);
  return objectOf(fields);
}

export const TERM_ACTIONS: readonly InternalAction[] = [
  typeTest("atom", "The term is a name alone."),
  typeTest("ground", "The term has no unbound variable."),
  typeTest("list", "The term is a list."),
  typeTest("literal", "The term is a literal."),
  typeTest("number", "The term is a number."),
  typeTest("string", "The term is a string."),
  action(
    ".structure(Term)",
    "The term is a literal or a list.",
    (_, term) => isAtom(term) || TYPES["structure"]!(term),
  ),
  action(".internal_action(Term)", "The term is a call of an internal action.", (_, term) =>
    isInternalAction(term),
  ),
  action(
    ".type(Term, Type)",
    `One of a term's types: ${Object.keys(TYPES).join(", ")}.`,
    (_, term, type) =>
      among(
        type,
        Object.keys(TYPES)
          .filter((each) => TYPES[each]!(term))
          .map(atom),
      ),
  ),
  {
    usage: ".eval(Truth, Formula)",
    summary: "`true` or `false`, as the formula has a solution or not.",
    prepare: (site, truth, formula) => gathering(() => new Existence())(site, 0, formula, truth),
  },
  action(
    ".field(Object, Key, Value, Default?)",
    "A field of an object. With `Key` unbound, each in turn. A list of keys leads into nested objects.",
    field,
  ),
  action(
    ".with_field(Object, Key, Value, Result)",
    "An object with a field added or replaced.",
    (call, object, key, value, result) => call.unify(result, changed(object, key, value)),
  ),
  action(
    ".without_field(Object, Key, Result)",
    "An object without a field.",
    (call, object, key, result) => call.unify(result, changed(object, key)),
  ),
  action(".copy_term(Term, Copy)", "The term with new variables.", copy),
  {
    usage: ".rename_apart(Term, Copy)",
    summary: "The term as written, with new variables even for those that are bound.",
    prepare:
      (_, term, result) =>
      ({ bindings, base }) =>
        bindings.unify(
          result,
          base,
          bindings.adopt(renumbered(isVariable(term) ? bindings.resolve(term, base) : term)),
          0,
        ),
  },
  action(
    ".add_annot(Literals, Annotation, Result)",
    "A literal, or a list of them, with one more annotation.",
    (call, term, note, result) => call.unify(result, addAnnotation(term, note)),
  ),
  action(
    ".add_nested_source(Literals, Source, Result)",
    "The same, with a source that holds the former ones.",
    (call, term, source, result) => call.unify(result, withSender(term, sourced(source))),
  ),
  action(
    ".remove_source_annot(Term, Result)",
    "A literal or a plan, or a list of them, without sources.",
    (call, term, result) => call.unify(result, withoutSource(term)),
  ),
  action(
    ".get_src_info(Term, Result)",
    "A literal or a step, annotated with where it was written.",
    (call, term, result) => {
      const subject = hasFunctor(term, SEQUENCE) ? term.args[0]! : term;
      return (
        isStructure(subject) &&
        call.unify(
          result,
          annotated(
            subject,
            sourceAnnotations(spanOf(term) ?? call.executive.current?.top?.step?.span),
          ),
        )
      );
    },
  ),
];
