/*
 * The manual has students edit the framework's own files (sections 2.4 and 2.5), so a project carries copies of them.
 * Conatus takes the place of what was published. It evaluates what has been added, takes the edits that it can, and
 * warns of the others.
 */
import type { Source, Span } from "../../../kernel/source.js";
import { UndefinedFunction } from "../../lisp/errors.js";
import { brief } from "../../lisp/printer.js";
import { copyForm } from "../../lisp/program.js";
import type { Form } from "../../lisp/reader.js";
import { isNamed, isSymbol, type LispSymbol, spanOfSymbol, symbolName } from "../../lisp/values.js";
import type { Evaluation } from "../evaluation.js";
import { isParameter } from "../parameters.js";
import {
  changesIn,
  type Definition,
  definitionIn,
  isFrameworks,
  isPublished,
  topLevelForms,
} from "./changes.js";
import { digestOfForm, itemsOf } from "./digest.js";
import { hasFrameworkName, standsForFramework } from "./recognition.js";

const EVENT_HANDLERS = ["handleextops", "handlefireandrain"];

export class FrameworkCopies {
  /** Whether the program has asked for any of the framework's files, even one that is not there. */
  areAskedFor = false;
  /** The name that the copies have in place of AG. */
  agent: string | undefined = undefined;
  private sources: Source[] = [];

  constructor(private readonly evaluation: Evaluation) {}

  load(source: Source, evaluate: (form: Form) => void): void {
    const { changes, agent } = changesIn(source);
    this.areAskedFor ||= standsForFramework(source.name) || !hasFrameworkName(source.name);
    this.agent = agent ?? this.agent;
    this.sources = [...this.sources.filter(({ name }) => name !== source.name), source];
    for (const { form, overruled } of changes)
      if (overruled) this.warnOfEdit(form, overruled);
      else this.attempt(form, evaluate);
  }

  /** A world's own file may also replace a part of the framework's workings, which Conatus would never call. */
  noteRedefinition(form: Form): void {
    const definition = this.sources.length > 0 ? definitionIn(form.value) : undefined;
    if (definition?.kind !== "function" || !isFrameworks(definition)) return;
    if (this.evaluation.lisp.hasBuiltin(definition.name.functor.name)) return;
    if (!isPublished(digestOfForm(form.value))) this.warnOfEdit(form, definition);
  }

  /** Defines from the copies one of the framework's functions that Conatus lacks, once a student's code calls it. */
  supply(name: LispSymbol): void {
    if (!isFrameworks({ kind: "function", name })) return;
    const form = this.sources.flatMap(topLevelForms).findLast(({ value }) => {
      const definition = definitionIn(value);
      return definition?.kind === "function" && definition.name === name;
    });
    if (form) this.evaluation.lisp.evaluate(copyForm(form).value, form.span);
  }

  /**
   * What is added is often there to port the framework to another Lisp, or to serve an edit that is overruled. So a
   * form that needs Lisp which Conatus lacks is left out, unless it gives a setting.
   */
  private attempt(form: Form, evaluate: (form: Form) => void): void {
    const [head, subject] = itemsOf(form.value);
    if (isNamed(head, "defmacro") && isNamed(subject, "while")) return;
    try {
      evaluate(copyForm(form));
    } catch (error) {
      const isSetting = isSymbol(subject) && isParameter(subject.functor.name);
      if (!(error instanceof UndefinedFunction) || isSetting) throw error;
      const { message, span, fix } = error.diagnostic;
      if (!span || !isWithin(span, form.span)) throw error;
      this.evaluation.warn(`${brief(form.value)} is left out: ${message}`, { span, fix });
    }
  }

  private warnOfEdit({ value, span }: Form, { kind, name }: Definition): void {
    this.evaluation.warn(
      `the ${kind} ${symbolName(name)} differs from the published framework's, and Conatus ignores the edit`,
      {
        span: spanOfSymbol(name, value) ?? span,
        fix: EVENT_HANDLERS.includes(name.functor.name)
          ? "An event needs no handler: every actual operator that has no model is one."
          : "Put what the edit does in an operator, a rule or STATE-VALUE. docs/reference/worlds.md lists the edits that count.",
      },
    );
  }
}

function isWithin(inner: Span, outer: Span): boolean {
  return inner.source === outer.source && inner.start >= outer.start && inner.end <= outer.end;
}
