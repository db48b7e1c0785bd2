import type { SyntaxNode } from "@lezer/common";
import { ASSUMED } from "../../beliefs/belief.js";
import { withSource } from "../../intentions/belief-update.js";
import {
  type Diagnostic,
  locating,
  nearest,
  ProgramError,
  throwAll,
} from "../../kernel/diagnostic.js";
import { Overflow } from "../../kernel/limits.js";
import { mindMemory } from "../../kernel/memory.js";
import { Source, type Span } from "../../kernel/source.js";
import { hasSource, inNamespace, withAnnotations } from "../../logic/annotations.js";
import { atomOf } from "../../logic/literal.js";
import {
  atom,
  DEFAULT_NAMESPACE,
  hasFunctor,
  isStructure,
  isVariable,
  type Structure,
  structure,
  type Term,
} from "../../logic/term.js";
import { isAtom } from "./action.js";
import { Compiler } from "./compiler.js";
import { isInternalAction, isLiteral, planParts, RULE } from "./forms.js";
import { byRule } from "./functions.js";
import { applyPattern, PATTERN_NAMES } from "./patterns.js";
import { nameOf, print } from "./printer.js";
import { Program } from "./program.js";
import type { AgentSpeak } from "./runtime.js";
import { parse } from "./syntax/parse.js";
import { children, Reader, subPlansOf } from "./syntax/reader.js";
import { TEST_LIBRARY } from "./test-library.js";
import { userFunction } from "./user-code.js";

interface Reading {
  readonly path: string;
  readonly from: Source | undefined;
  readonly source: Source;
}

interface Loaded {
  readonly program: Program;
  readonly readings: readonly Reading[];
  /** The count of the outside's turns when its files were last seen to be unchanged. */
  checked: number;
}

/** Finds and compiles sources, each once for a namespace, and again if it or a file that it includes has changed. */
export class Loader {
  /** The folders to look in, after the one that the asking file is in. */
  readonly sourcePath: string[] = [];
  /** The project file, which those folders are relative to. */
  project: Source | undefined = undefined;
  private readonly programs = new Map<string, Loaded>();
  private readonly builtIns = new Map<string, Program>();
  /** The files that have been read for the program that is being loaded, and for those it includes. */
  private readings: Reading[] | undefined = undefined;
  private readonly loading: string[] = [];
  private namespaceCount = 0;

  constructor(private readonly runtime: AgentSpeak) {}

  newNamespace(): string {
    return `ns${++this.namespaceCount}`;
  }

  load(path: string, span: Span | undefined, namespace = DEFAULT_NAMESPACE): Program {
    const key = `${namespace} ${span?.source.name} ${path}`;
    const known = this.programs.get(key);
    const loaded = locating(span, () =>
      known && this.isCurrent(known) ? known : this.loadAfresh(path, span?.source, namespace),
    );
    this.programs.set(key, loaded);
    this.readings?.push(...loaded.readings);
    return loaded.program;
  }

  has(path: string, span: Span | undefined): boolean {
    try {
      return this.find(path, span?.source) !== undefined;
    } catch (error) {
      if (error instanceof ProgramError) return false;
      throw error;
    }
  }

  builtIn(name: string, text: string): Program {
    if (!this.builtIns.has(name)) this.builtIns.set(name, this.compile(new Source(name, text)));
    return this.builtIns.get(name)!;
  }

  compile(source: Source, namespace = DEFAULT_NAMESPACE): Program {
    const inclusion = this.runtime.foreign?.(source);
    return inclusion
      ? Object.assign(new Program(), { inclusions: [inclusion] })
      : this.compileOwn(source, namespace);
  }

  /** As AgentSpeak, whatever its name. */
  compileOwn(source: Source, namespace = DEFAULT_NAMESPACE): Program {
    const name = source.name.replace(/^\.\//, "");
    if (this.loading.includes(name)) {
      throw new ProgramError(
        `a file includes itself: ${[...this.loading.slice(this.loading.indexOf(name)), name].join(" includes ")}`,
      );
    }
    this.loading.push(name);
    try {
      return new FileLoader(this.runtime, source, namespace).load();
    } finally {
      this.loading.pop();
    }
  }

  private loadAfresh(path: string, from: Source | undefined, namespace: string): Loaded {
    const outer = this.readings;
    const source = this.find(path, from);
    const readings = (this.readings = [{ path, from, source }]);
    try {
      const program = this.compile(source, namespace);
      return { program, readings, checked: this.runtime.society.outside.turns };
    } finally {
      this.readings = outer;
    }
  }

  /** A replay is not paced as its run was, so it always looks. */
  private isCurrent(loaded: Loaded): boolean {
    const { outside, playback } = this.runtime.society;
    if (loaded.checked === outside.turns && !playback) return true;
    const isSame = loaded.readings.every(
      ({ path, from, source }) => this.find(path, from).text === source.text,
    );
    if (isSame) loaded.checked = outside.turns;
    return isSame;
  }

  private find(path: string, from: Source | undefined): Source {
    const { files } = this.runtime;
    const isLibrary = path.startsWith("$");
    const name = (isLibrary ? path.split("/").at(-1)! : path)
      .replace(/^file:/, "")
      .replaceAll("\\", "/");
    const places: [string, Source | undefined][] = [
      [name, from],
      [name, this.project],
      ...[...this.sourcePath, "src/agt", "src/asl"].map((folder): [string, Source | undefined] => [
        `${folder}/${name}`,
        this.project,
      ]),
    ];
    for (const [candidate, beside] of path.startsWith("$conatus") ? [] : places) {
      const source = files?.read(candidate, beside);
      if (source) return source;
    }
    const own = TEST_LIBRARY.get(name.split("/").at(-1)!);
    if (own !== undefined) return new Source(`$conatus/${name.split("/").at(-1)}`, own);
    throw new ProgramError(`there is no file ${path}`, {
      fix: name.endsWith("test_manager.asl")
        ? "Run `conatus test` on the folder of tests instead."
        : "It is looked for beside this file, beside the project file and on its aslSourcePath.",
    });
  }
}

/** A `{ begin ... }` that has yet to meet its `{ end }`. */
interface Block {
  readonly directive: Structure;
  readonly span: Span;
  readonly outerNamespace: string;
}

class FileLoader {
  private readonly program = new Program();
  private readonly errors: Diagnostic[] = [];
  private readonly blocks: Block[] = [];
  private readonly reader: Reader;

  constructor(
    private readonly runtime: AgentSpeak,
    private readonly source: Source,
    namespace: string,
  ) {
    this.reader = new Reader(source, runtime);
    this.reader.namespace = namespace;
  }

  load(): Program {
    const nodes = children(parse(this.source, "Program"));
    for (const [at, node] of nodes.entries()) {
      locating(this.reader.span(node), mindMemory);
      try {
        this.reader.beginClause();
        if (node.name !== "SubPlans") locating(this.reader.span(node), () => this.add(node));
        else if (nodes[at - 1]?.name !== "Plan" || !subPlansOf(nodes[at - 1]!))
          throw this.reader.error(node, "sub-plans must follow the plan that they serve");
      } catch (error) {
        if (!(error instanceof ProgramError) || error instanceof Overflow) throw error;
        this.errors.push(...error.diagnostics);
      }
    }
    for (const { directive, span } of this.blocks) {
      this.errors.push({
        severity: "error",
        message: `this ${directive.functor.name} has no { end }`,
        span,
      });
    }
    throwAll(
      this.errors.sort((a, b) =>
        a.span?.source === b.span?.source ? (a.span?.start ?? 0) - (b.span?.start ?? 0) : 0,
      ),
    );
    return this.program;
  }

  private add(node: SyntaxNode): void {
    const { reader, runtime, program } = this;
    const span = reader.span(node);
    if (node.name === "Directive") return this.direct(node, span);
    if (node.name === "Plan") {
      const form = reader.plan(node);
      const { label } = planParts(form);
      const isSourced = isStructure(label) && hasSource(label.annotations);
      const origin = [
        ...(isSourced ? [] : ASSUMED.items),
        structure("url", `file:${this.source.name}`),
      ];
      return program.addPlan(new Compiler(runtime, form, span, this.errors).plan(form, origin));
    }
    const isGoal = node.name === "InitialGoal";
    const term = isGoal
      ? reader.literal(node.getChild("Literal")!, reader.namespace)
      : reader.belief(node);
    if (hasFunctor(term, RULE)) {
      const make = new Compiler(runtime, term, span).rule(term);
      if (this.blocks.some(({ directive }) => directive === DERIVE))
        program.derivations.push({ literal: term, span });
      else program.beliefs.push({ make, span });
    } else if (isLiteral(term) && !isInternalAction(term)) {
      (isGoal ? program.goals : program.beliefs).push({ literal: withSource(term), span });
    } else {
      const fix = isInternalAction(term)
        ? "If it belongs to the plan before, end that plan's step with ; rather than a full stop."
        : undefined;
      throw new ProgramError(
        `${print(term)} cannot be ${isGoal ? "an initial goal" : "a belief"}`,
        { fix },
      );
    }
  }

  private direct(node: SyntaxNode, span: Span): void {
    const { reader, runtime, program } = this;
    const directive = reader.literal(node.getChild("Literal")!, DEFAULT_NAMESPACE);
    if (!isLiteral(directive)) throw new ProgramError(`${print(directive)} is not a directive`);
    const { name } = directive.functor;
    const [first, second, third] = directive.args;
    const begins = node.getChild("Begin") !== null;
    if (begins) this.blocks.push({ directive, span, outerNamespace: reader.namespace });
    if (name === "end" && !begins) {
      this.end();
    } else if (name === "namespace" && first !== undefined && isAtom(first)) {
      const given = first.functor.name;
      if (second !== undefined && print(second) === "global") reader.locals.delete(given);
      else if (second !== undefined && !reader.locals.has(given))
        reader.locals.set(given, `#${runtime.loader.newNamespace().slice(2)}${given}`);
      if (begins) reader.namespace = reader.locals.get(given) ?? given;
    } else if (name === "include" && typeof first === "string") {
      const namespace =
        second === undefined
          ? reader.namespace
          : isVariable(second)
            ? runtime.loader.newNamespace()
            : nameOf(second);
      program.include(runtime.loader.load(first, span, namespace));
    } else if (name === "register_function" && typeof first === "string") {
      if (typeof third === "string")
        runtime.functions.register(first, (arity) => arity === second, byRule(third));
      else runtime.functions.register(...userFunction(runtime, first, span));
      runtime.functions.declarations.set(first, directive);
    } else if (!PATTERN_NAMES.includes(name) && directive !== DERIVE) {
      throw unknownDirective(directive);
    } else if (!begins) {
      throw new ProgramError(
        `${name} must enclose its ${directive === DERIVE ? "rules" : "plans"}`,
        {
          fix: `Write { begin ${print(directive)} } before them, and { end } after.`,
        },
      );
    }
  }

  private end(): void {
    const { reader } = this;
    const block = this.blocks.pop();
    if (!block) throw new ProgramError("this { end } has no { begin ... }");
    const { directive, span, outerNamespace } = block;
    const { name } = directive.functor;
    if (PATTERN_NAMES.includes(name)) {
      const pattern = withAnnotations(inModule(directive, reader.namespace), directive.annotations);
      applyPattern(this.runtime, this.program, pattern, span);
      if (name !== "sga") this.program.patterns.push(pattern);
    }
    reader.namespace = outerNamespace;
  }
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

const DERIVE = atom("derive");

const USAGES: ReadonlyMap<string, string> = new Map([
  ["include", '{ include("file.asl") }'],
  ["derive", "{ begin derive }"],
  ["namespace", "{ begin namespace(name) }"],
  ["register_function", '{ register_function("my.function", Arity, "rule") }'],
]);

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
