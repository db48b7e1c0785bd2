/* The `source` annotations of what is sent from one agent to another. */
import { filtered, isSource, union, withAnnotations } from "../../logic/annotations.js";
import { isList, listOf, splitList } from "../../logic/list.js";
import { Annotations, hasFunctor, isStructure, Structure, type Term } from "../../logic/term.js";
import { isLiteral, PLAN, planForm, planParts } from "./forms.js";

/** Gives a literal, or each in a list, a new source, which holds its former ones as annotations. */
export function withSender(content: Term, sender: Annotations): Term {
  if (!isStructure(content)) return content;
  if (content.annotations === undefined && isLiteral(content))
    return new Structure(content.functor, content.args, sender, content.ground);
  if (isList(content))
    return listOf(splitList(content).items.map((each) => withSender(each, sender)));
  if (content.functor === PLAN) {
    const parts = planParts(content);
    return isLiteral(parts.label)
      ? planForm({ ...parts, label: withSender(parts.label, sender) })
      : content;
  }
  const { annotations } = content;
  const nested = withAnnotations(sender.items[0] as Structure, filtered(annotations, isSource));
  return withAnnotations(
    content,
    union(
      filtered(annotations, (each) => !isSource(each)),
      new Annotations([nested]),
    ),
  );
}

export function withoutSource(term: Term): Term {
  if (isList(term)) return listOf(splitList(term).items.map(withoutSource));
  if (hasFunctor(term, PLAN))
    return planForm({ ...planParts(term), label: withoutSource(planParts(term).label) });
  return isLiteral(term)
    ? withAnnotations(
        term,
        filtered(term.annotations, (each) => !isSource(each)),
      )
    : term;
}
