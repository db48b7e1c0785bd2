/* From the text of a program to its items. */
import type { SyntaxNode } from "@lezer/common";
import { type Diagnostic, locating, nearest, ProgramError } from "../../../kernel/diagnostic.js";
import { mindMemory } from "../../../kernel/memory.js";
import { type Source, type Span, spanText } from "../../../kernel/source.js";
import { inNamespace, withAnnotations } from "../../../logic/annotations.js";
import { atomOf } from "../../../logic/literal.js";
import { OBJECT } from "../../../logic/object.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  hasFunctor,
  Structure,
  structure,
  type Term,
} from "../../../logic/term.js";
import { mistakesOf, oncePerSource } from "../../../program/parsing.js";
import { callsOf, type Item, type ItemKind, type Program } from "../../../program/program.js";
import { isAtom } from "../action-arguments.js";
import { PATTERN_NAMES } from "../patterns.js";
import { isLiteral, RULE, spans, TRUE } from "../forms.js";
import { print } from "../printer.js";
import { initialLiteral } from "../initial-literals.js";
import { children, subPlansOf } from "./nodes.js";
import { parseProgram, type Stretch } from "./parse.js";
import { Reader } from "./reader.js";

const [DERIVE, FORBID] = [atom("derive"), atom("forbid")];

const USAGES: ReadonlyMap<string, string> = new Map([
  ["include", '{ include("file.asl") }'],
  ["derive", "{ begin derive }"],
  ["forbid", "{ begin forbid }"],
  ["namespace", "{ begin namespace(name) }"],
  ["reads", '{ reads(holds(Place, Thing), "Thing is in Place") }'],
  ["register_function", '{ register_function("my.function", Arity, "rule") }'],
]);

export interface WrittenProgram extends Program {
  /** Where each name is written. With a syntax error there are none, and there are no items. */
  readonly stretches: readonly Stretch[];
}

export function readProgram(source: Source, parse = parseProgram): WrittenProgram {
  try {
    return new ProgramReader(source, DEFAULT_NAMESPACE).read(parse(source));
  } catch (error) {
    return { source, items: [], diagnostics: mistakesOf(error), stretches: [] };
  }
}

const readOnce = /* @__PURE__ */ oncePerSource(readProgram);

/** A file is parsed once, however often it is checked or included, and in whatever namespaces. */
export function readFile(source: Source, namespace = DEFAULT_NAMESPACE): WrittenProgram {
  const program = readOnce(source);
  if (namespace === DEFAULT_NAMESPACE || program.stretches.length === 0) return program;
  return new ProgramReader(source, namespace).read(program.stretches);
}

/** A `{ begin ... }` that has yet to meet its `{ end }`. */
interface Block {
  readonly directive: Item;
  readonly outerNamespace: string;
}

class ProgramReader {
  private readonly items: Item[] = [];
  private readonly errors: Diagnostic[] = [];
  private readonly blocks: Block[] = [];
  private readonly reader: Reader;

  constructor(source: Source, namespace: string) {
    this.reader = new Reader(source);
    this.reader.namespace = namespace;
  }

  read(stretches: readonly Stretch[]): WrittenProgram {
    const { reader, errors } = this;
    for (const each of stretches)
      if ("facts" in each) this.addFacts(each.facts);
      else if ("steps" in each) reader.stepRuns.set(each.start - 1, each);
      else this.addClauses(each);
    for (const { directive } of this.blocks) {
      const message = `this ${directive.form.functor.name} has no { end }`;
      errors.push({ severity: "error", message, span: directive.span });
    }
    const diagnostics = [...reader.warnings, ...errors];
    return { source: reader.source, items: this.items, diagnostics, stretches };
  }

  private addFacts(facts: readonly Item[]): void {
    const { namespace } = this.reader;
    const moved = (fact: Item): Item => ({ ...fact, form: inNamespace(fact.form, namespace) });
    const isForbidding = this.ruleBlock === FORBID;
    (namespace === DEFAULT_NAMESPACE ? facts : facts.map(moved)).forEach((fact) =>
      this.items.push(isForbidding ? prohibitionOf(fact) : fact),
    );
  }

  private addClauses(tree: SyntaxNode): void {
    const { reader, errors } = this;
    const nodes = children(tree);
    for (const [at, node] of nodes.entries()) {
      locating(reader.span(node), mindMemory);
      try {
        reader.beginClause();
        if (node.name !== "SubPlans") locating(reader.span(node), () => this.add(node));
        else if (nodes[at - 1]?.name !== "Plan" || !subPlansOf(nodes[at - 1]!))
          throw reader.error(node, "sub-plans must follow the plan that they serve");
      } catch (error) {
        errors.push(...mistakesOf(error));
      }
    }
  }

  private add(node: SyntaxNode): void {
    const { reader } = this;
    const span = reader.span(node);
    if (node.name === "Directive") return this.direct(node, span);
    const block = this.ruleBlock;
    if (node.name === "Plan") {
      if (block === FORBID) throw notAProhibition("a plan", span);
      return this.push("plan", reader.plan(node), span);
    }
    if (block === FORBID) return this.push("prohibition", reader.prohibition(node), span);
    if (node.name === "InitialGoal") {
      const arrow = children(node).find((each) => spanText(reader.span(each)) === ":-");
      if (arrow)
        throw new ProgramError("an initial goal cannot have a condition", {
          span: reader.span(arrow),
          fix: "If this is a prohibition, put it between { begin forbid } and { end }.",
        });
      const goal = reader.literal(node.getChild("Literal")!, reader.namespace);
      return this.push("goal", initialLiteral(goal, "an initial goal"), span);
    }
    const term = reader.belief(node);
    if (!hasFunctor(term, RULE)) {
      const fact = initialLiteral(term, "a belief");
      // The belief will hold this very term, and has the span itself.
      spans.delete(atomOf(fact));
      return this.push("fact", fact, span);
    }
    this.push(block === DERIVE ? "implication" : "clause", term, span);
  }

  /** The innermost block that says what a rule is. */
  private get ruleBlock(): Structure | undefined {
    return this.blocks.findLast(({ directive: { form } }) => form === DERIVE || form === FORBID)
      ?.directive.form;
  }

  private push(kind: ItemKind, form: Structure, span: Span): void {
    this.items.push({ kind, form, span, calls: this.reader.calls });
  }

  private direct(node: SyntaxNode, span: Span): void {
    const { reader } = this;
    const form = reader.literal(node.getChild("Literal")!, DEFAULT_NAMESPACE);
    if (!isLiteral(form)) throw new ProgramError(`${print(form)} is not a directive`);
    const { name } = form.functor;
    const [first, second] = form.args;
    const begins = node.getChild("Begin") !== null;
    const directive: Item = { kind: "directive", form, span, calls: reader.calls };
    if (begins) this.blocks.push({ directive, outerNamespace: reader.namespace });
    if (name === "end" && !begins) {
      this.end();
    } else if (name === "namespace" && first !== undefined && isAtom(first)) {
      const given = first.functor.name;
      if (second !== undefined && print(second) === "global") reader.locals.delete(given);
      else if (second !== undefined && !reader.locals.has(given)) this.declareLocal(given, span);
      if (begins) reader.namespace = reader.locals.get(given) ?? given;
    } else if (name === "include" && typeof first === "string") {
      if (this.ruleBlock === FORBID) throw notAProhibition("an include", span);
      const options = form.args.slice(1).filter((each) => hasFunctor(each, OBJECT));
      const namespace =
        second === undefined || second === options[0] ? atom(reader.namespace) : second;
      this.push("directive", structure(name, first, namespace, ...options), span);
    } else if (name === "reads" && form.args.length === 2 && !begins) {
      this.items.push({ ...directive, form: inModule(form, reader.namespace) });
    } else if (name === "register_function" && typeof first === "string") {
      this.items.push(directive);
    } else if (!PATTERN_NAMES.includes(name) && form !== DERIVE && form !== FORBID) {
      throw unknownDirective(form);
    } else if (!begins) {
      throw new ProgramError(
        `${name} must enclose its ${PATTERN_NAMES.includes(name) ? "plans" : "rules"}`,
        {
          fix: `Write { begin ${print(form)} } before them, and { end } after.`,
        },
      );
    }
  }

  /** A local namespace must differ from all others in a society, so it has a provisional name until it is linked. */
  private declareLocal(name: string, span: Span): void {
    const provisional = `##${this.items.length}${name}`;
    this.reader.locals.set(name, provisional);
    this.push("directive", structure("namespace", provisional, name), span);
  }

  /** A pattern becomes an item at its `{ end }`, so the plans that it adds come after those that it encloses. */
  private end(): void {
    const { reader } = this;
    const block = this.blocks.pop();
    if (!block) throw new ProgramError("this { end } has no { begin ... }");
    const { directive, outerNamespace } = block;
    const { form } = directive;
    if (PATTERN_NAMES.includes(form.functor.name)) {
      const pattern = withAnnotations(inModule(form, reader.namespace), form.annotations);
      this.items.push({ ...directive, form: pattern });
    }
    reader.namespace = outerNamespace;
  }
}

/** With a late `{ end }`, the facts that the rules read would become prohibitions too, and the rules would stop nothing. */
function notAProhibition(what: string, span: Span): ProgramError {
  return new ProgramError(`${what} cannot be between { begin forbid } and { end }`, {
    span,
    fix: "Put { end } after the last prohibition. An included file needs a block of its own.",
  });
}

function prohibitionOf(fact: Item): Item {
  const form = new Structure(RULE, [fact.form, TRUE]);
  return { ...fact, kind: "prohibition", form, calls: callsOf(fact) };
}

/** In a module, a pattern's goal and conditions are the module's. */
function inModule({ functor, args }: Structure, namespace: string): Structure {
  const moved = (term: Term): Term => {
    if (!isLiteral(term) || atomOf(term).functor.namespace !== DEFAULT_NAMESPACE) return term;
    return PATTERN_NAMES.includes(term.functor.name)
      ? inModule(term, namespace)
      : inNamespace(term, namespace);
  };
  return structure(functor.name, ...args.map(moved));
}

function unknownDirective({ functor: { name } }: Structure): ProgramError {
  if (USAGES.has(name))
    return new ProgramError(`${name} is given the wrong arguments`, {
      fix: `Write ${USAGES.get(name)}.`,
    });
  const guess = nearest(name, [...USAGES.keys(), ...PATTERN_NAMES]);
  return new ProgramError(`there is no directive ${name}`, {
    fix: guess && `Did you mean ${guess}?`,
  });
}
