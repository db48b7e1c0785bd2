/* Compiles the special forms. Every other form is a macro over these, or a call. */
import { plural, ProgramError } from "../../kernel/diagnostic.js";
import * as check from "./checks.js";
import type { Binding, Instruction, Site } from "./instructions.js";
import { parseLambdaList } from "./lambda-list.js";
import { blockOfTag, MACROS } from "./macros.js";
import { brief } from "./printer.js";
import { form, hidden } from "./template.js";
import {
  Cons,
  isKeyword,
  isNamed,
  isSymbol,
  type LispSymbol,
  list,
  spanOf,
  T,
  type Value,
} from "./values.js";

/** The names of one environment's slots. Variables, functions and blocks are named apart. */
interface Scope {
  readonly kind: "variable" | "function" | "block";
  readonly names: readonly Value[];
  readonly isFunction: boolean;
  readonly parent: Scope | undefined;
}

interface Context {
  readonly scope: Scope | undefined;
  readonly site: Site;
  readonly depth: number;
  readonly binding: (symbol: LispSymbol) => Binding;
}

type SpecialForm = (args: Value[], context: Context, next: Instruction) => Instruction;

const RETURN: Instruction = { op: "return" };
const DEPTH_LIMIT = 800;

export function compileTopLevel(source: Value, binding: Context["binding"]): Instruction {
  return compile(source, { scope: undefined, site: null, depth: 0, binding }, RETURN);
}

export function syntaxNames(): string[] {
  return [...SPECIAL_FORMS.keys(), ...MACROS.keys()];
}

function compile(source: Value, outer: Context, next: Instruction): Instruction {
  if (!(source instanceof Cons)) return compileAtom(source, outer, next);
  const context = { ...outer, depth: outer.depth + 1, site: spanOf(source) ? source : outer.site };
  try {
    if (context.depth > DEPTH_LIMIT) throw new ProgramError("this form is nested too deeply");
    return compileList(source, context, next);
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    return { op: "fail", diagnostic: error.locate(spanOf(context.site)).diagnostic };
  }
}

function compileAtom(value: Value, context: Context, next: Instruction): Instruction {
  if (!isSymbol(value) || value === T || isKeyword(value)) return { op: "constant", value, next };
  const local = find(context, "variable", value);
  if (local) return { op: "local", depth: local.depth, slot: local.slot, next };
  return { op: "global", name: context.binding(value), site: context.site, next };
}

function compileList(source: Cons, context: Context, next: Instruction): Instruction {
  const head = source.car;
  const args = check.items(source.cdr);
  if (isSymbol(head) && !find(context, "function", head)) {
    const special = SPECIAL_FORMS.get(head.functor.name);
    if (special) return special[2](counted(head, args, special), context, next);
    const macro = MACROS.get(head.functor.name);
    if (macro) return compile(macro[2](...counted(head, args, macro)), context, next);
  }
  const call: Instruction = { op: "call", count: args.length, site: context.site, next };
  return compileFunction(head, context, { op: "push", next: pushAll(args, context, call) });
}

function counted(
  head: Value,
  args: Value[],
  [least, most]: readonly [number, number, unknown],
): Value[] {
  if (args.length >= least && args.length <= most) return args;
  const wanted = args.length < least ? `at least ${least}` : `at most ${most}`;
  throw new ProgramError(
    `${brief(head)} has ${plural(args.length, "part")} here, but takes ${wanted}`,
    {
      fix:
        args.length > most
          ? "Check its parentheses, or group several forms with PROGN."
          : undefined,
    },
  );
}

function compileFunction(name: Value, context: Context, next: Instruction): Instruction {
  if (name instanceof Cons && isNamed(name.car, "lambda")) return compile(name, context, next);
  if (!isSymbol(name) || isKeyword(name)) {
    throw new ProgramError(`${brief(name)} is not the name of a function`, {
      fix: "Put a ' before a list that is data, or remove a pair of parentheses.",
    });
  }
  const local = find(context, "function", name);
  if (local) return { op: "local", depth: local.depth, slot: local.slot, next };
  return { op: "function", name: context.binding(name), site: context.site, next };
}

function compileBody(body: readonly Value[], context: Context, next: Instruction): Instruction {
  if (body.length === 0) return { op: "constant", value: null, next };
  return body.reduceRight((after: Instruction, source) => compile(source, context, after), next);
}

function pushAll(sources: readonly Value[], context: Context, next: Instruction): Instruction {
  const push = (after: Instruction, source: Value): Instruction =>
    compile(source, context, { op: "push", next: after });
  return sources.reduceRight(push, next);
}

function within(
  context: Context,
  kind: Scope["kind"],
  names: readonly Value[],
  isFunction = false,
): Context {
  return { ...context, scope: { kind, names, isFunction, parent: context.scope } };
}

interface Local {
  readonly depth: number;
  readonly slot: number;
  /** Whether it belongs to a function around the present one. */
  readonly isCaptured: boolean;
}

function find(context: Context, kind: Scope["kind"], name: Value): Local | undefined {
  let isCaptured = false;
  for (let { scope } = context, depth = 0; scope; scope = scope.parent, depth++) {
    const slot = scope.kind === kind ? scope.names.lastIndexOf(name) : -1;
    if (slot >= 0) return { depth, slot, isCaptured };
    isCaptured ||= scope.isFunction;
  }
  return undefined;
}

function variableName(name: Value): LispSymbol {
  if (name === T || isKeyword(name)) throw new ProgramError(`${brief(name)} cannot be a variable`);
  return check.symbol(name);
}

const compileLet: SpecialForm = ([specifications, ...body], context, next) => {
  const pairs = check
    .items(specifications!)
    .map((pair) => (pair instanceof Cons ? check.items(pair) : [pair]));
  const overlong = pairs.find((pair) => pair.length > 2);
  if (overlong)
    throw new ProgramError(`the variable ${brief(overlong[0]!)} is given more than one value`);
  const names = pairs.map(([name]) => context.binding(variableName(name!)));
  const count = names.filter((name) => name.isSpecial).length;
  const lexical = names.map((name) => (name.isSpecial ? null : name.symbol));
  let code: Instruction = { op: "leave", next };
  if (count > 0) code = { op: "unbind", count, next: code };
  code = compileBody(body, within(context, "variable", lexical), code);
  names.forEach((name, slot) => {
    if (name.isSpecial)
      code = { op: "local", depth: 0, slot, next: { op: "bind", name, next: code } };
  });
  const values = pairs.map(([, value = null]) => value);
  return pushAll(values, context, { op: "enter", count: pairs.length, next: code });
};

const compileSetq: SpecialForm = (args, context, next) => {
  if (args.length % 2 !== 0) {
    throw new ProgramError("SETQ needs a value for each variable", {
      fix: "Check its parentheses.",
    });
  }
  let code = next;
  for (let at = args.length - 2; at >= 0; at -= 2) {
    const name = variableName(args[at]!);
    const local = find(context, "variable", name);
    const assign: Instruction = local
      ? { op: "setLocal", ...local, next: code }
      : { op: "setGlobal", name: context.binding(name), site: context.site, next: code };
    code = compile(args[at + 1]!, context, assign);
  }
  return code;
};

const compileLambda: SpecialForm = ([name, parameters, ...body], context, next) => {
  const { slots, signature, defaults } = parseLambdaList(check.symbol(name!), parameters!);
  // A special parameter arrives under another name, and is then bound as LET would bind it.
  const specials: Value[] = [];
  const lexical = slots.map(variableName).map((slot, at) => {
    if (!context.binding(slot).isSpecial) return slot;
    specials.push(list(slot, hidden(`argument${at}`)));
    return hidden(`argument${at}`);
  });
  const bindings = [...specials, ...defaults];
  const source = bindings.length > 0 ? [form`(let* (${bindings}) ${body})`] : body;
  const code = compileBody(source, within(context, "variable", lexical, true), RETURN);
  return { op: "closure", code: { ...signature, body: code, site: context.site }, next };
};

/** FLET, and LABELS, whose functions can also see each other. */
function localFunctions(recursive: boolean): SpecialForm {
  return ([definitions, ...body], context, next) => {
    const parts = check.items(definitions!).map(check.items);
    const names = parts.map(([name = null]) => name);
    const inner = within(context, "function", names);
    const outer = recursive ? inner : within(context, "function", []);
    let code = compileBody(body, inner, { op: "leave", next });
    parts.forEach(([name = null, parameters = null, ...forms], slot) => {
      const lambda = form`(named-lambda ${name} ${parameters} (block ${name} ${forms}))`;
      code = compile(lambda, outer, {
        op: "setLocal",
        depth: 0,
        slot,
        isCaptured: false,
        next: code,
      });
    });
    const blanks = names.map(() => null);
    return pushAll(blanks, context, { op: "enter", count: names.length, next: code });
  };
}

const compileIf: SpecialForm = ([test, then, otherwise = null], context, next) =>
  compile(test!, context, {
    op: "branch",
    next: compile(then!, context, next),
    otherwise: compile(otherwise, context, next),
  });

const compileAnd: SpecialForm = (args, context, next) => {
  const step = (after: Instruction, test: Value): Instruction =>
    compile(test, context, { op: "branch", next: after, otherwise: next });
  return args
    .slice(0, -1)
    .reduceRight(step, compile(args.length > 0 ? args.at(-1)! : T, context, next));
};

const compileCond: SpecialForm = (clauses, context, next) => {
  const step = (otherwise: Instruction, clause: Value): Instruction => {
    const [test, ...body] = check.items(check.cons(clause));
    const inner = spanOf(clause) ? { ...context, site: clause } : context;
    const then = body.length > 0 ? compileBody(body, inner, next) : next;
    return compile(test!, inner, { op: "branch", next: then, otherwise });
  };
  return clauses.reduceRight(step, { op: "constant", value: null, next });
};

const compileBlock: SpecialForm = ([name, ...body], context, next) => {
  const exit: Instruction = { op: "leave", next };
  return { op: "block", exit, next: compileBody(body, within(context, "block", [name!]), exit) };
};

const compileReturnFrom: SpecialForm = ([name, value = null], context) => {
  const block = find(context, "block", name!);
  if (block)
    return compile(value, context, { op: "returnFrom", depth: block.depth, site: context.site });
  throw name === null
    ? new ProgramError("RETURN is not inside a loop", {
        fix: "To leave a function, use (return-from NAME VALUE).",
      })
    : new ProgramError(`RETURN-FROM is not inside a function or block named ${brief(name!)}`);
};

const compileGo: SpecialForm = ([tag], context, next) => {
  const name = tag === undefined ? null : blockOfTag(tag);
  if (name && find(context, "block", name)) return compileReturnFrom([name], context, next);
  throw tag === undefined
    ? new ProgramError("GO needs a tag", { fix: "Did you mean go!?" })
    : new ProgramError(`GO is not inside a PROG or TAGBODY that has the tag ${brief(tag)}`);
};

const compileForever: SpecialForm = (body, context) => {
  const repeat: Instruction = { op: "repeat", site: context.site, next: RETURN };
  repeat.next = compileBody(body, context, repeat);
  return repeat;
};

const SPECIAL_FORMS = new Map<string, readonly [least: number, most: number, SpecialForm]>([
  ["quote", [1, 1, ([value], _, next) => ({ op: "constant", value: value!, next })]],
  ["function", [1, 1, ([name], context, next) => compileFunction(name!, context, next)]],
  ["progn", [0, Infinity, compileBody]],
  ["if", [2, 3, compileIf]],
  ["and", [0, Infinity, compileAnd]],
  ["cond", [0, Infinity, compileCond]],
  ["let", [1, Infinity, compileLet]],
  ["setq", [2, Infinity, compileSetq]],
  ["named-lambda", [2, Infinity, compileLambda]],
  ["flet", [1, Infinity, localFunctions(false)]],
  ["labels", [1, Infinity, localFunctions(true)]],
  ["block", [1, Infinity, compileBlock]],
  ["return-from", [1, 2, compileReturnFrom]],
  ["go", [0, 1, compileGo]],
  ["%forever", [0, Infinity, compileForever]],
]);
