/* From syntax trees to terms. */
import type { SyntaxNode } from "@lezer/common";
import { type Diagnostic, ProgramError } from "../../../kernel/diagnostic.js";
import type { Source, Span } from "../../../kernel/source.js";
import {
  ANNOTATED,
  annotationsOf,
  inNamespace,
  QUALIFIED,
  withAnnotations,
} from "../../../logic/annotations.js";
import { EMPTY_LIST, listOf, splitList } from "../../../logic/list.js";
import { NEGATION } from "../../../logic/literal.js";
import { quotedName } from "../../../logic/names.js";
import { OBJECT } from "../../../logic/object.js";
import {
  type Annotations,
  atom,
  DEFAULT_NAMESPACE,
  functor,
  hasFunctor,
  isStructure,
  isText,
  isVariable,
  Structure,
  structure,
  type Term,
  text,
  variable,
  type Variable,
} from "../../../logic/term.js";
import {
  ABSENT,
  AND,
  EMPTY_BODY,
  isInternalAction,
  isLiteral,
  MINUS,
  NOT,
  OPERATORS,
  OR,
  planForm,
  prefixed,
  RELATIONS,
  RULE,
  SEQUENCE,
  spans,
  triggerOf,
  TRUE,
} from "../forms.js";
import { children, subPlansOf } from "./nodes.js";
import { readObject } from "./object-reader.js";
import type { StepRun } from "./plain-facts.js";
import { unquoteName, unquoteString } from "./quoting.js";
import { StepReader } from "./step-reader.js";
import { Template } from "./template.js";
import type { Call } from "../../../program/program.js";

const NESTING_LIMIT = 1000;
const NAME = /^[\p{L}\p{M}\p{N}_.]+$/u;
/** The actions that take a goal, which may be written with its `!`. */
const GOAL_ACTIONS =
  /^\.(succeed_goal|fail_goal|done|suspend|suspended|resume|desire|intend|drop_(desire|event|(future_)?intention))$/;

export class Reader {
  /** The namespace of the literals of clauses. Their arguments are in the default one. */
  namespace = DEFAULT_NAMESPACE;
  /** The private names of this file's local namespaces. */
  readonly locals = new Map<string, string>();
  /** The parts of the present clause that may be calls of functions, each after those within it. */
  calls: Call[] = [];
  readonly warnings: Diagnostic[] = [];
  /** The steps that the tree lacks, by the place of the semicolon before them. */
  readonly stepRuns = new Map<number, StepRun>();
  private variables = new Map<string, Variable>();
  private variableCount = 0;
  private depth = 0;

  constructor(readonly source: Source) {}

  span({ from, to }: SyntaxNode): Span {
    return { source: this.source, start: from, end: to };
  }

  /** Variables of the same name are the same only within a clause. */
  beginClause(): void {
    this.variables = new Map();
    this.calls = [];
    this.variableCount = this.depth = 0;
  }

  /** A plan, with the `SubPlans` node after it if there is one. */
  plan(node: SyntaxNode): Structure {
    const part = (name: string): SyntaxNode | null => node.getChild(name);
    const label = this.label(part("Label"));
    const trigger = this.trigger(part("Trigger")!, this.namespace);
    const head = { label, trigger, ...this.conditions(node, this.namespace) };
    const body = this.planBody(part("Body"), this.namespace);
    const subPlans = this.subPlans(subPlansOf(node));
    return this.written(planForm({ ...head, body, subPlans }), node);
  }

  /** A belief, or a rule. */
  belief(node: SyntaxNode): Term {
    const [head, , body] = children(node);
    const literal = this.literal(head!, this.namespace);
    return body
      ? this.written(new Structure(RULE, [literal, this.term(body, this.namespace)]), node)
      : literal;
  }

  /** A belief or an initial goal, as a rule whose head has the goal's `!`. */
  prohibition(node: SyntaxNode): Structure {
    const isGoal = node.name === "InitialGoal";
    const [head, , body] = children(node).slice(Number(isGoal));
    const literal = this.literal(head!, this.namespace);
    const condition = body ? this.term(body, this.namespace) : TRUE;
    const form = new Structure(RULE, [isGoal ? prefixed("!", literal) : literal, condition]);
    return this.written(form, node);
  }

  term(node: SyntaxNode, namespace = DEFAULT_NAMESPACE): Term {
    // These take about twice as much of the stack.
    const levels = node.name === "Braces" || node.lastChild?.name === "Annotations" ? 2 : 1;
    if ((this.depth += levels) > NESTING_LIMIT)
      throw this.error(node, `this is nested more than ${NESTING_LIMIT / levels} deep`);
    const term =
      node.name === "Literal" ? this.value(node, namespace) : this.readTerm(node, namespace);
    this.depth -= levels;
    return term;
  }

  literal(node: SyntaxNode, namespace: string): Term {
    const parts = children(node);
    const qualifier = parts[0]!.name === "Namespace" ? this.qualifier(parts.shift()!) : undefined;
    const isNegative = parts[0]!.name === "~" && parts.shift() !== undefined;
    const args = node.getChild("Arguments");
    const given =
      this.source instanceof Template ? this.source.holes.get(parts[0]!.from) : undefined;
    let term = given ?? this.name(parts[0]!);
    if (args && isVariable(term)) throw this.error(parts[0]!, "a variable cannot have arguments");
    if (isStructure(term) && given === undefined && (args || !isText(term))) {
      const { name } = term.functor;
      const values = args ? this.items(args, GOAL_ACTIONS.test(name)) : [];
      if (name === "this_ns" && !args && this.text(parts[0]!) === name) return atom(this.namespace);
      if (args || isInternalAction(term))
        term = this.written(new Structure(functor(name, values.length), values), node);
      if (isInternalAction(term) && name === ".include" && !qualifier && lacksNamespace(values)) {
        return this.written(structure(name, ...values.toSpliced(1, 0, atom(namespace))), node);
      }
      if (isInternalAction(term) || (!args && (name === "true" || name === "false")))
        namespace = DEFAULT_NAMESPACE;
    }
    if (isNegative) term = new Structure(NEGATION, [term]);
    const annotations = this.annotations(node.getChild("Annotations"));
    if (annotations)
      term = isStructure(term)
        ? withAnnotations(term, annotations)
        : new Structure(ANNOTATED, [term], annotations);
    const space = qualifier ?? atom(namespace);
    if (space === atom(DEFAULT_NAMESPACE)) return term;
    const unsettled = new Structure(QUALIFIED, [space, term]);
    return QUALIFIED.behaviour!.reduce!(unsettled) ?? unsettled;
  }

  body(node: SyntaxNode | null | undefined, namespace: string): Term {
    return new StepReader(this, namespace).body(node);
  }

  written(term: Structure, node: SyntaxNode): Structure {
    spans.set(term, this.span(node));
    return term;
  }

  error(node: SyntaxNode, message: string, fix?: string): ProgramError {
    return new ProgramError(message, { span: this.span(node), fix });
  }

  private readTerm(node: SyntaxNode, namespace: string): Term {
    const [first, second] = children(node);
    switch (node.name) {
      case "Number":
        return Number(this.text(node));
      case "String":
        return unquoteString(this.text(node));
      case "List":
        return listOf(this.items(node), this.tail(node));
      case "Not":
        return new Structure(NOT, [this.term(second!, namespace)]);
      case "Signed": {
        const operand = this.term(second!);
        return first!.name === "+"
          ? operand
          : typeof operand === "number"
            ? -operand
            : new Structure(MINUS, [operand]);
      }
      case "Binary":
        return this.binary(node, namespace);
      case "Braces":
        return this.braces(node, namespace);
      case "Parentheses": {
        const inner = children(second!);
        return inner.length === 1 ? this.term(inner[0]!, namespace) : this.body(second, namespace);
      }
      default:
        throw this.error(
          node,
          "this is a step, but a term belongs here",
          "Put braces around steps that are data.",
        );
    }
  }

  /** A literal in a place where a function may be called. A value from the host, or a name in backquotes, is never a call. */
  private value(node: SyntaxNode, namespace: string): Term {
    const term = this.literal(node, namespace);
    const name = node.getChild("Atom");
    if (!name || !isLiteral(term) || this.source.text[name.from] === "`") return term;
    const isExpected = term.functor.name.startsWith("math.") && this.standsForValue(node);
    this.calls.push(isExpected ? { term, expectedAt: this.span(node) } : { term });
    return term;
  }

  /** As a step or a condition, `math.name` may be the user's own action. */
  private standsForValue(node: SyntaxNode): boolean {
    const parent = node.parent!;
    if (parent.name === "Binary") return !/^[&|]$/.test(this.text(children(parent)[1]!));
    return ["Arguments", "List", "Signed"].includes(parent.name);
  }

  private binary(node: SyntaxNode, namespace: string): Term {
    const [left, operator, right] = children(node) as [SyntaxNode, SyntaxNode, SyntaxNode];
    const connective = { "&": AND, "|": OR }[operator.name];
    const inner = connective ? namespace : DEFAULT_NAMESPACE;
    const head = connective ?? RELATIONS.get(operator.name) ?? OPERATORS.get(operator.name)!;
    const operands = [this.term(left, inner), this.term(right, inner)];
    // NaN has no numeral, so it is written as the quotient that gives it.
    if (operator.name === "/" && operands.every((each) => each === 0)) return NaN;
    return new Structure(head, operands);
  }

  private braces(node: SyntaxNode, namespace: string): Term {
    const part = (name: string): SyntaxNode | null => node.getChild(name);
    const object = readObject(this, node);
    if (object) return object;
    const label = this.label(part("Label"));
    const goal = part("GoalTrigger");
    const front = goal ? this.trigger(goal, namespace) : this.body(part("Body"), namespace);
    const only =
      hasFunctor(front, SEQUENCE) && front.args[1] === EMPTY_BODY ? front.args[0]! : front;
    const ruleBody = part("RuleBody");
    if (ruleBody) {
      const condition = this.term(children(ruleBody).at(-1)!, namespace);
      if (typeof condition === "number")
        throw this.error(
          ruleBody,
          "a number is not a condition",
          "For a field, put a space after the colon.",
        );
      return this.written(new Structure(RULE, [only, condition]), node);
    }
    if (
      label === ABSENT &&
      !part("Context") &&
      !part("GoalCondition") &&
      !part("Then") &&
      !part("SubPlans")
    )
      return front;
    if (!triggerOf(only) && !isVariable(only))
      throw this.error(node, "a plan must begin with a trigger, such as +!goal");
    const head = { label, trigger: only, ...this.conditions(node, namespace) };
    return this.written(
      planForm({
        ...head,
        body: this.planBody(part("Then")?.getChild("Body"), namespace),
        subPlans: this.subPlans(part("SubPlans")),
      }),
      node,
    );
  }

  /** Each shares the variables that its parent has named, and none with the others. */
  private subPlans(block: SyntaxNode | null | undefined): Term {
    const shared = this.variables;
    const plans = (block?.getChildren("Plan") ?? []).map((each) => {
      this.variables = new Map(shared);
      return this.plan(each);
    });
    this.variables = shared;
    return listOf(plans);
  }

  private planBody(node: SyntaxNode | null | undefined, namespace: string): Term {
    const body = this.body(node, namespace);
    return hasFunctor(body, SEQUENCE) && body.args[0] === TRUE ? body.args[1]! : body;
  }

  private conditions(node: SyntaxNode, namespace: string): { context: Term; goalCondition: Term } {
    const condition = (name: string, otherwise: Term): Term => {
      const found = node.getChild(name);
      return found ? this.term(children(found).at(-1)!, namespace) : otherwise;
    };
    return {
      context: condition("Context", TRUE),
      goalCondition: condition("GoalCondition", ABSENT),
    };
  }

  private trigger(node: SyntaxNode, namespace: string): Structure {
    const parts = children(node).filter(({ name }) => name !== "(" && name !== ")");
    const literal = this.literal(parts.pop()!, namespace);
    const kind = parts.map(({ name }) => name).join("");
    if (kind === "^")
      throw this.error(node, "^ follows the states of a goal, so ! or ? must come after it");
    return prefixed(kind, literal);
  }

  private label(node: SyntaxNode | null): Term {
    if (!node) return ABSENT;
    const name = node.getChild("Atom") ?? node.getChild("Variable");
    const label = name ? this.name(name) : ABSENT;
    const annotations = this.annotations(node.getChild("Annotations"));
    const qualifier = node.getChild("Namespace");
    const space = qualifier ? this.qualifier(qualifier) : undefined;
    const namespace = isStructure(space) ? space.functor.name : this.namespace;
    if (isStructure(label)) return withAnnotations(inNamespace(label, namespace), annotations);
    return annotations ? new Structure(ANNOTATED, [label], annotations) : label;
  }

  private qualifier(node: SyntaxNode): Term {
    const first = node.firstChild!;
    const term = first.name === "::" ? undefined : this.name(first);
    if (term !== undefined && !isStructure(term)) return term;
    const name = term?.functor.name ?? "this_ns";
    return atom(name === "this_ns" ? this.namespace : (this.locals.get(name) ?? name));
  }

  private name(node: SyntaxNode): Term {
    const written = this.text(node).normalize();
    if (written.startsWith("'")) return atom(quotedName(unquoteName(written)));
    if (written.startsWith("`")) return text(unquoteName(written));
    if (!NAME.test(written))
      throw this.error(node, `${written} has a character that is neither a letter nor a digit`);
    if (node.name !== "Variable" && !/^\p{Lu}/u.test(written)) return atom(written);
    let found = /^_(\D|$)/.test(written) ? undefined : this.variables.get(written);
    if (!found) this.variables.set(written, (found = variable(written, this.variableCount++)));
    return found;
  }

  /** With `map`, the deepest terms that are allowed would overflow the stack. */
  private items(node: SyntaxNode, takesGoal = false): Term[] {
    const items: Term[] = [];
    for (const each of children(node)) {
      if (/^([()[\]]|Tail)$/.test(each.name)) continue;
      if (each.name !== "MarkedGoal") items.push(this.term(each));
      else if (takesGoal && items.length === 0) items.push(this.term(each.getChild("Literal")!));
      else
        throw this.error(
          each,
          "this is a step, but a term belongs here",
          "Leave out the !, or put braces around a step that is data.",
        );
    }
    return items;
  }

  private tail(node: SyntaxNode): Term {
    const tail = node.getChild("Tail");
    return tail ? this.term(children(tail).at(-1)!) : EMPTY_LIST;
  }

  private annotations(node: SyntaxNode | null): Annotations | undefined {
    if (!node) return undefined;
    const { items, tail } = splitList(listOf(this.items(node), this.tail(node)));
    return annotationsOf(items, isVariable(tail) ? tail : undefined);
  }

  text({ from, to }: SyntaxNode): string {
    return this.source.text.slice(from, to);
  }
}

/** For the arguments of `.include`: a file, and perhaps the options of a table. */
function lacksNamespace(args: readonly Term[]): boolean {
  return args.length === 1 || (args.length === 2 && hasFunctor(args[1], OBJECT));
}
