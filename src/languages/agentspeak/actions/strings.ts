import { isSameText, isVariable, nameTerm, type Term } from "../../../logic/term.js";
import { ActionError, integer, pattern, string, wrong } from "../action-arguments.js";
import { action, type Call, type InternalAction, type Result } from "../action.js";
import { computedFrom } from "../computed-strings.js";
import { isBody } from "../forms.js";
import { print, printCode, textOf } from "../printer.js";

function substring(call: Call, first: Term, second: Term, start?: Term, end?: Term): Result {
  if (isBody(second)) second = printCode(second);
  if (start === undefined) return textOf(second).includes(textOf(first));
  if (typeof start === "number" && (isVariable(first) || isVariable(second))) {
    const [part, whole] = isVariable(first) ? [first, textOf(second)] : [second, textOf(first)];
    const [from, to] = [integer(start), typeof end === "number" ? integer(end) : whole.length];
    if (from < 0 || to > whole.length || from > to)
      throw new ActionError(`"${whole}" has no part from ${from} to ${to}`);
    return call.unify(part, computedFrom([first, second], whole.slice(from, to)));
  }
  const [part, whole] = [textOf(first), textOf(second)];
  const places: number[] = [];
  for (let at = whole.indexOf(part); at >= 0 && at < whole.length; at = whole.indexOf(part, at + 1))
    places.push(at);
  return call.rows([start, end], {
    length: places.length,
    at: (at) => [places[at]!, places[at]! + part.length - 1],
  });
}

/** Java writes the whole match as `$0`, and a named group as `${name}`. */
function asReplacement(text: string): string {
  return text.replaceAll("$0", "$$&").replace(/\$\{(\w+)\}/g, "$$<$1>");
}

export const STRING_ACTIONS: readonly InternalAction[] = [
  action(
    ".substring(Part, Whole, Start?, End?)",
    "The part occurs, from `Start` to its last character at `End`. With either text unbound, it is cut from the other, up to `End`.",
    substring,
  ),
  action(
    ".replace(Text, Pattern, Replacement, Result)",
    "Replaces each match of a regular expression.",
    (call, text, sought, replacement, result) =>
      call.unify(
        result,
        computedFrom(
          [text, sought, replacement],
          textOf(text).replace(pattern(sought, "g"), asReplacement(string(replacement))),
        ),
      ),
  ),
  action(".lower_case(Text, Lower)", "The text in lower case.", (call, text, result) =>
    call.unify(result, computedFrom([text], textOf(text).toLowerCase())),
  ),
  action(".upper_case(Text, Upper)", "The text in upper case.", (call, text, result) =>
    call.unify(result, computedFrom([text], textOf(text).toUpperCase())),
  ),
  action(".term2string(Term, Text)", "Prints a term, or reads one.", (call, term, text) => {
    if (!isVariable(term)) return call.unify(text, computedFrom([term], print(term)));
    if (isVariable(text)) throw wrong(text, "a string");
    const read = call.runtime.parseTerm(textOf(text)) ?? nameTerm(textOf(text));
    return call.unify(term, isSameText(text, read) ? text : call.bindings.adopt(read));
  }),
];
