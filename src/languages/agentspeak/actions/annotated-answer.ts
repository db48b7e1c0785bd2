import { ASSUMED } from "../../../beliefs/belief.js";
import { annotationsOf, difference, withAnnotations } from "../../../logic/annotations.js";
import { type BuiltIn, type Scope } from "../../../logic/goal.js";
import { splitList } from "../../../logic/list.js";
import { type Structure, type Term } from "../../../logic/term.js";

/** Once `question` has met a belief, gives that with the `rest` of its annotations as the answer. */
export class AnnotatedAnswer implements BuiltIn {
  constructor(
    private readonly question: Structure,
    private readonly rest: Term,
    private readonly answer: Term,
  ) {}

  holds({ bindings }: Scope): boolean {
    const instance = bindings.instance(this.question);
    const all = annotationsOf([
      ...(instance.annotations?.items ?? []),
      ...splitList(bindings.resolve(this.rest)).items,
    ]);
    return bindings.unify(this.answer, 0, withAnnotations(instance, difference(all, ASSUMED)), 0);
  }
}
