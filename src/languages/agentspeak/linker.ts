/* From a program's data to the code that the agents of one society share. */
import { readingOf } from "../../agent/readings.js";
import { ASSUMED } from "../../beliefs/belief.js";
import { withSource } from "../../intentions/belief-update.js";
import { type Diagnostic, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import { mindMemory } from "../../kernel/memory.js";
import type { Span } from "../../kernel/source.js";
import { hasSource } from "../../logic/annotations.js";
import { isStructure, isVariable, type Structure, structure, type Term } from "../../logic/term.js";
import { mistakesOf } from "../../program/parsing.js";
import { callsOf, type Item, type Program } from "../../program/program.js";
import { compilePlan, compileRule } from "./clauses.js";
import { Compiler } from "./compiler.js";
import { planParts } from "./forms.js";
import type { FunctionTable } from "./function-table.js";
import { LinkedProgram } from "./linked-program.js";
import type { NamespaceNumbers, Numbering } from "./numbering.js";
import type { applyPattern, PatternRuntime } from "./patterns.js";
import { nameOf } from "./printer.js";
import { compileProhibition } from "./prohibitions.js";
import { resolved } from "./resolution.js";

/** What linking needs of the runtime, mostly in order to obey directives. */
export interface LinkerRuntime extends PatternRuntime {
  readonly dialect: { readonly applyPattern?: typeof applyPattern };
  readonly functions: FunctionTable;
  readonly loader: PatternRuntime["loader"] & {
    load(path: string, span: Span, namespace: string, options?: Term): LinkedProgram;
  };
  readonly numbering: Numbering;
}

/**
 * If the program has mistakes, this throws the parser's and the linker's together, in written order. Its namespaces
 * have the given numbers, to which those of any others are added.
 */
export function link(
  program: Program,
  runtime: LinkerRuntime,
  numbers: NamespaceNumbers,
): LinkedProgram {
  return new Linker(program, runtime, numbers).link();
}

class Linker {
  private readonly linked = new LinkedProgram();
  private readonly errors: Diagnostic[];
  /** The names of the program's local namespaces in this society, by their provisional names. */
  private readonly namespaces = new Map<string, string>();
  /** How many namespaces the program has declared in each way. */
  private readonly declared = new Map<string, number>();

  constructor(
    private readonly program: Program,
    private readonly runtime: LinkerRuntime,
    private readonly numbers: NamespaceNumbers,
  ) {
    this.linked.namespaces = numbers;
    this.errors = program.diagnostics.filter(({ severity }) => severity === "error");
  }

  link(): LinkedProgram {
    const { program, runtime, errors } = this;
    for (const each of program.diagnostics)
      if (each.severity === "warning") runtime.warn(each.message, each);
    for (let at = 0; at < program.items.length; at++) {
      const item = program.items[at]!;
      try {
        mindMemory();
        this.add(item);
      } catch (error) {
        errors.push(...mistakesOf(error instanceof ProgramError ? error.locate(item.span) : error));
      }
    }
    throwAll(
      errors.sort((a, b) =>
        a.span?.source === b.span?.source ? (a.span?.start ?? 0) - (b.span?.start ?? 0) : 0,
      ),
    );
    return this.linked;
  }

  private add(item: Item): void {
    const { kind, form: parsed, span } = item;
    const { runtime, linked } = this;
    const isSettled = !item.calls && !runtime.functions.hasBareNames && this.namespaces.size === 0;
    const form = isSettled ? parsed : resolved(parsed, callsOf(item), runtime, this.namespaces);
    linked.items.push(form === parsed ? item : { ...item, form });
    switch (kind) {
      case "fact":
        return void linked.beliefs.push({
          literal: form.ground && !form.annotations ? form : withSource(form),
          span,
        });
      case "goal":
        return void linked.goals.push({ literal: withSource(form), span });
      case "clause":
        return void linked.beliefs.push({
          form,
          make: compileRule(new Compiler(runtime, form, span), form),
          span,
        });
      case "implication":
        // It is linked for each agent, together with that agent's other rules. This only finds its mistakes.
        compileRule(new Compiler(runtime, form, span), form);
        return void linked.derivations.push({ literal: form, span });
      case "prohibition":
        return void linked.prohibitions.push(
          compileProhibition(new Compiler(runtime, form, span), form),
        );
      case "plan":
        return this.addPlan(form, span);
      case "directive":
        return this.obey(form, span);
    }
  }

  private addPlan(form: Structure, span: Span): void {
    const { label } = planParts(form);
    const isSourced = isStructure(label) && hasSource(label.annotations);
    const origin = [
      ...(isSourced ? [] : ASSUMED.items),
      structure("url", `file:${span.source.name}`),
    ];
    this.linked.addPlan(
      compilePlan(new Compiler(this.runtime, form, span, this.errors), form, origin),
    );
  }

  /** A namespace is known by its declaration, and not by its place, so that an edit elsewhere leaves it the same. */
  private numberFor(declaration: string): number {
    const { declared, numbers } = this;
    declared.set(declaration, (declared.get(declaration) ?? 0) + 1);
    const key = `${declared.get(declaration)} ${declaration}`;
    if (!numbers.has(key)) numbers.set(key, this.runtime.numbering.nextNamespace());
    return numbers.get(key)!;
  }

  private obey(directive: Structure, span: Span): void {
    const { runtime, linked } = this;
    const { loader, functions } = runtime;
    const { name } = directive.functor;
    const [first, second, options] = directive.args;
    const subject = first as string;
    if (name === "namespace") {
      this.namespaces.set(
        subject,
        `#${this.numberFor(`local ${second as string}`)}${second as string}`,
      );
    } else if (name === "include") {
      const namespace = isVariable(second)
        ? `ns${this.numberFor(`include ${subject}`)}`
        : nameOf(second!);
      linked.include(loader.load(subject, span, namespace, options));
    } else if (name === "reads") {
      linked.readings.push(readingOf(first!, second!, span));
    } else if (name === "register_function") {
      functions.declare(directive, span);
    } else {
      runtime.dialect.applyPattern!(runtime, linked, directive, span);
      if (name !== "sga") linked.patterns.push(directive);
    }
  }
}
