/* How the executive behaves for an AgentSpeak agent. */
import type { Conduct, Frame } from "../../intentions/configuration.js";
import { Failure } from "../../intentions/step-result.js";
import type { Span } from "../../kernel/source.js";
import { Bindings } from "../../logic/bindings.js";
import { match } from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import { atom, functor, Structure, structure, type Term } from "../../logic/term.js";
import { renumbered, slotCount } from "../../logic/variables.js";
import { holds } from "../../reasoning/solve.js";
import { prefixed, prefixOf } from "./forms.js";

export const SELECT_OPTION = functor("select__option", 4);

/** What `.fail_goal` does is no error, so plans that ask for one pass it by. */
export const CANCELLED = new Failure("drop_by_fail_goal", "it was failed by .fail_goal", [], true);

export function sourceAnnotations(span: Span | undefined): Term[] {
  if (!span)
    return [structure("code_src", atom("no_code")), structure("code_line", atom("no_code"))];
  const { source, start } = span;
  return [
    structure("code_src", `file:${source.name}`),
    structure("code_line", source.position(start).line),
  ];
}

export function describeFailure(
  { error, message, annotations }: Failure,
  step: Term,
  span: Span | undefined,
): Term[] {
  if (error === CANCELLED.error) return [];
  const code = prefixOf(step) ? (step as Structure).args[0]! : step;
  const own = [
    structure("error", atom(error)),
    structure("error_msg", message),
    structure("code", code),
    ...sourceAnnotations(span),
  ];
  return [...own, ...annotations];
}

/** The first option for which the agent's rule `select__option(Event, Intention, Plan, Bindings)` holds. */
export const selectByRule: NonNullable<Conduct["selectOption"]> = (options) =>
  options.find((frame: Frame) => {
    const { event, plan, view } = frame;
    if (!plan.form) return true;
    const values = listOf(
      frame.boundVariables().map(([{ name }, value]) => structure("map", name, value)),
    );
    const trigger = frame.resolve(prefixed(event.kind, event.literal), plan.variableCount);
    const question = renumbered(
      new Structure(SELECT_OPTION, [
        trigger,
        event.intention?.id ?? -1,
        frame.resolve(plan.form),
        values,
      ]),
    );
    return holds([match(question)], { view, bindings: new Bindings(slotCount(question)), base: 0 });
  });
