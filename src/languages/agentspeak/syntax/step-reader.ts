/* From the syntax tree of a plan's body to its steps. */
import type { SyntaxNode } from "@lezer/common";
import type { Diagnostic, ProgramError } from "../../../kernel/diagnostic.js";
import type { Span } from "../../../kernel/source.js";
import { inNamespace } from "../../../logic/annotations.js";
import { atom, isVariable, Structure, structure, type Term } from "../../../logic/term.js";
import { EMPTY_BODY, prefixed, SEQUENCE, spans } from "../forms.js";
import { children } from "./nodes.js";

/** What the reader of steps needs of the reader of terms. */
import type { Call } from "../../../program/program.js";
import type { StepRun } from "./plain-facts.js";

interface Reader {
  readonly warnings: Diagnostic[];
  span(node: SyntaxNode): Span;
  term(node: SyntaxNode, namespace: string): Term;
  literal(node: SyntaxNode, namespace: string): Term;
  readonly calls: Call[];
  readonly stepRuns: ReadonlyMap<number, StepRun>;
  error(node: SyntaxNode, message: string, fix?: string): ProgramError;
}

type Written = readonly [step: Term, span: Span];

export class StepReader {
  constructor(
    private readonly reader: Reader,
    private readonly namespace: string,
  ) {}

  body(node: SyntaxNode | null | undefined): Term {
    const nodes = node ? children(node) : [];
    const steps = nodes.flatMap((each, i) => {
      if (each.name === ";") return this.plainStepsAfter(each);
      const previous = nodes[i - 1];
      if (previous && ![";", "If", "For", "While"].includes(previous.name))
        this.warnOfSeparator(previous);
      return this.steps(each);
    });
    return sequence(steps, isVariable(steps.at(-1)?.[0]) ? steps.pop()![0] : EMPTY_BODY);
  }

  private plainStepsAfter(semicolon: SyntaxNode): Written[] {
    const { reader, namespace } = this;
    return (reader.stepRuns.get(semicolon.from)?.steps ?? []).map(
      ({ prefix, literal, span, calls }) => {
        for (const call of calls) reader.calls.push(call);
        const operand = inNamespace(literal, namespace);
        return [prefix ? prefixed(prefix, operand) : operand, span];
      },
    );
  }

  /** Without its semicolon, `!a +b` is parsed as one step with a sum in it. */
  private steps(node: SyntaxNode): Written[] {
    const { reader } = this;
    const [prefix, whole] = node.name === "Prefixed" ? children(node) : [undefined, node];
    const following: Written[] = [];
    let first = whole;
    while (first.name === "Binary") {
      const [left, sign, right] = children(first) as [SyntaxNode, SyntaxNode, SyntaxNode];
      if (!/^[-+]$/.test(sign.name)) break;
      if (right.name !== "Literal" && right.name !== "Signed")
        throw reader.error(first, "arithmetic alone is not a step", "Write X = before it.");
      this.warnOfSeparator(left);
      following.unshift([this.change(sign, right), { ...reader.span(first), start: sign.from }]);
      first = left;
    }
    const step = prefix
      ? prefixed(prefix.name.replace("+<", "+"), this.operand(first))
      : this.step(first);
    return [[step, { ...reader.span(node), end: first.to }], ...following];
  }

  private step(node: SyntaxNode): Term {
    const { reader, namespace } = this;
    const parts = children(node);
    const block = (each: SyntaxNode | null | undefined): Term => this.body(each?.getChild("Body"));
    switch (node.name) {
      case "If":
      case "Elif": {
        const [, , condition, , then, otherwise] = parts;
        const args = [reader.term(condition!, namespace), block(then)];
        if (otherwise?.name === "Elif") args.push(sequence(this.steps(otherwise)));
        else if (otherwise) args.push(block(otherwise.getChild("Block")));
        return structure(".if_then_else", ...args);
      }
      case "For":
      case "While":
        return structure(
          node.name === "For" ? ".foreach" : ".loop",
          reader.term(parts[2]!, namespace),
          block(parts[4]),
        );
      case "AllOf":
      case "AnyOf":
        return structure(
          ".fork",
          atom(node.name === "AllOf" ? "and" : "or"),
          ...branches(node).map((each) => sequence(this.steps(each))),
        );
      case "Signed":
        return this.change(parts[0]!, parts[1]!);
      case "Parentheses": {
        const inner = children(parts[1]!);
        if (inner.length > 1) return this.body(parts[1]);
        const steps = this.steps(inner[0]!);
        return steps.length === 1 ? steps[0]![0] : sequence(steps);
      }
      default:
        return this.operand(node);
    }
  }

  /** A step with one or two signs, such as `+b` or `-+b`. */
  private change(sign: SyntaxNode, operand: SyntaxNode): Term {
    const [innerSign, inner] = operand.name === "Signed" ? children(operand) : [];
    if (sign.name === "+" && innerSign?.name === "-")
      throw this.reader.error(sign, "there is no step +-", "Did you mean -+?");
    return prefixed(sign.name + (innerSign?.name ?? ""), this.operand(inner ?? operand));
  }

  /** In a step, `.count(...)` with a result is an action, and no function. */
  private operand(node: SyntaxNode): Term {
    const { reader, namespace } = this;
    return node.name === "Literal" ? reader.literal(node, namespace) : reader.term(node, namespace);
  }

  private warnOfSeparator(step: SyntaxNode): void {
    this.reader.warnings.push({
      severity: "warning",
      message: "there is no ; after this step, which Jason 3 requires",
      span: { ...this.reader.span(step), start: step.to - 1 },
      fix: "Add a ; or, if the plan ends here, a full stop.",
    });
  }
}

function sequence(steps: readonly Written[], rest: Term = EMPTY_BODY): Term {
  return steps.reduceRight((after: Term, [step, span]) => {
    const body = new Structure(SEQUENCE, [step, after]);
    spans.set(body, span);
    return body;
  }, rest);
}

function branches(node: SyntaxNode): SyntaxNode[] {
  const parts = children(node);
  const last = parts.at(-1)!;
  return [parts[0]!, ...(last.name === node.name ? branches(last) : [last])];
}
