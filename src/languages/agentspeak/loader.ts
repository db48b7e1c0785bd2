import { inBulk } from "../../kernel/bulk.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { type Files, isTable, Source, type Span } from "../../kernel/source.js";
import { toPlain } from "../../logic/plain.js";
import { DEFAULT_NAMESPACE, isGround, type Term } from "../../logic/term.js";
import { refuseErrors } from "../../program/parsing.js";
import type { Program } from "../../program/program.js";
import { type Inclusion, LinkedProgram, type Origin } from "./linked-program.js";
import { link, type LinkerRuntime } from "./linker.js";
import type { NamespaceNumbers } from "./numbering.js";
import { isPddl, pddlOf, type PddlSupport, type PddlReader } from "./pddl-support.js";
import type { Syntax } from "./syntax/syntax.js";
import { tableReaderOf, type TableSupport } from "./tables/support.js";

/** In characters. */
const LARGE = 30_000;

/** What loading needs of the runtime. */
interface LoaderRuntime extends LinkerRuntime {
  readonly files: Files | undefined;
  readonly dialect: LinkerRuntime["dialect"] &
    TableSupport &
    PddlSupport & { readonly syntax: Syntax; readonly builtInFiles?: ReadonlyMap<string, string> };
  readonly foreign?: ((source: Source) => Inclusion | undefined) | undefined;
}

/** A file as it was read, with what is needed to find it again and see whether it has changed. */
interface FileRead {
  readonly key: string;
  readonly path: string;
  readonly from: Source | undefined;
  readonly source: Source;
}

interface Loaded {
  readonly program: LinkedProgram;
  readonly filesRead: readonly FileRead[];
  /** The value of `society.outside.turns` when the files were last compared. They cannot change until it does. */
  checked: number;
}

/** Finds and compiles sources, each once for a namespace, and again if it or a file that it includes has changed. */
export class Loader {
  /** The folders to look in, after the one that the asking file is in. */
  readonly sourcePath: string[] = [];
  /** The project file, which those folders are relative to. */
  project: Source | undefined = undefined;
  private readonly programs = new Map<string, Loaded>();
  private readonly builtIns = new Map<string, LinkedProgram>();
  /** The files that have been read for the program that is being loaded, and for those it includes. */
  private filesRead: FileRead[] | undefined = undefined;
  private readonly loading: string[] = [];
  /** While an edited program is linked: its source, and the name of the file that it stands in for. */
  private edited: { readonly source: Source; readonly file: string | undefined } | undefined =
    undefined;

  private lazyPddl: PddlReader | undefined = undefined;

  constructor(private readonly runtime: LoaderRuntime) {}

  get pddl(): PddlReader {
    const { dialect, files } = this.runtime;
    return (this.lazyPddl ??= pddlOf(dialect).newReader(files));
  }

  /** Whether a program is being linked, and not code that a run has made or a snapshot has held. */
  get isLinking(): boolean {
    return this.loading.length > 0;
  }

  newNamespace(): string {
    return `ns${this.runtime.numbering.nextNamespace()}`;
  }

  /** Options are for a table. With them, a file is one whatever its name. */
  load(
    path: string,
    span: Span | undefined,
    namespace = DEFAULT_NAMESPACE,
    options?: Term,
  ): LinkedProgram {
    if (options !== undefined && !isGround(options))
      throw new ProgramError("the options of a table must be free of variables", { span });
    const table = options === undefined ? undefined : toPlain(options);
    const from = span && span.source === this.edited?.source ? this.edited.file : span?.source.name;
    const key = `${namespace} ${from} ${path}${table === undefined ? "" : JSON.stringify(table)}`;
    const known = this.programs.get(key);
    const loaded = locating(span, () =>
      known && this.isCurrent(known)
        ? known
        : this.loadAfresh(key, path, span?.source, namespace, table),
    );
    this.programs.set(key, loaded);
    this.filesRead?.push(...loaded.filesRead);
    return loaded.program;
  }

  /** Forgets what it has linked, for a society that takes on a snapshot. */
  restart(project: Source | undefined, sourcePath: readonly string[]): void {
    this.project = project;
    this.sourcePath.splice(0, Infinity, ...sourcePath);
    this.programs.clear();
    this.builtIns.clear();
  }

  has(path: string, span: Span | undefined): boolean {
    try {
      return this.find(path, span?.source) !== undefined;
    } catch (error) {
      if (error instanceof ProgramError) return false;
      throw error;
    }
  }

  builtIn(name: string, text: string): LinkedProgram {
    if (!this.builtIns.has(name)) {
      const source = new Source(name, text);
      this.builtIns.set(
        name,
        this.runtime.numbering.during(name, source, () => this.compile(source)),
      );
    }
    return this.builtIns.get(name)!;
  }

  compile(
    source: Source,
    namespace = DEFAULT_NAMESPACE,
    numbers?: NamespaceNumbers,
  ): LinkedProgram {
    if (isPddl(source.name)) return this.compilePddl(source, namespace);
    const inclusion = this.runtime.foreign?.(source);
    return inclusion
      ? Object.assign(new LinkedProgram(), { inclusions: [inclusion] })
      : inBulk(source.text.length > LARGE, () =>
          this.link(this.runtime.dialect.syntax.readFile(source, namespace), numbers),
        );
  }

  compilePddl(source: Source, namespace = DEFAULT_NAMESPACE): LinkedProgram {
    return link(this.pddl.read(source, namespace), this.runtime, new Map());
  }

  /** Reads an AgentSpeak file as it is now. */
  read(path: string): Program {
    return refuseErrors(this.runtime.dialect.syntax.readFile(this.find(path, undefined)));
  }

  /** Links a later version of a program, so that it and the files that it includes have the namespaces that they had. */
  linkEdited(program: Program, { file, namespaces }: Origin): LinkedProgram {
    this.edited = { source: program.source, file };
    try {
      return Object.assign(this.link(program, new Map(namespaces)), { file });
    } finally {
      this.edited = undefined;
    }
  }

  /** Links a program, and all that it includes. */
  link(program: Program, numbers: NamespaceNumbers = new Map()): LinkedProgram {
    const name = program.source.name.replace(/^\.\//, "");
    if (this.loading.includes(name)) {
      throw new ProgramError(
        `a file includes itself: ${[...this.loading.slice(this.loading.indexOf(name)), name].join(" includes ")}`,
      );
    }
    this.loading.push(name);
    try {
      return Object.assign(link(program, this.runtime, numbers), { file: program.source.name });
    } finally {
      this.loading.pop();
    }
  }

  private loadAfresh(
    key: string,
    path: string,
    from: Source | undefined,
    namespace: string,
    table: unknown,
  ): Loaded {
    const outer = this.filesRead;
    const source = this.find(path, from, key);
    const filesRead = (this.filesRead = [{ key, path, from, source }]);
    try {
      const program = this.runtime.numbering.during(key, source, (numbers) =>
        table !== undefined || isTable(source.name)
          ? inBulk(source.text.length > LARGE, () =>
              this.link(tableReaderOf(this.runtime.dialect)(source, namespace, table), numbers),
            )
          : this.compile(source, namespace, numbers),
      );
      return { program, filesRead, checked: this.runtime.society.outside.turns };
    } finally {
      this.filesRead = outer;
    }
  }

  /** Whether a program's files are unchanged. A replay counts turns differently from its run, so it always compares them. */
  private isCurrent(loaded: Loaded): boolean {
    const { outside, playback } = this.runtime.society;
    if (loaded.checked === outside.turns && !playback) return true;
    const isSame = loaded.filesRead.every(
      ({ key, path, from, source }) => this.find(path, from, key).text === source.text,
    );
    if (isSame) loaded.checked = outside.turns;
    return isSame;
  }

  /** Finds a file. If it has gone, or a restored society was never given it, returns what was last read under `key`. */
  private find(path: string, from: Source | undefined, key = ""): Source {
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
    // Each reading falls back on the working directory, whose files must not hide the project's own.
    let fallback: Source | undefined;
    for (const [candidate, beside] of path.startsWith("$conatus") ? [] : places) {
      const source = files?.read(candidate, beside);
      if (source && !isFallback(source, candidate, beside)) return source;
      fallback ??= source;
    }
    if (fallback) return fallback;
    const own = this.runtime.dialect.builtInFiles?.get(name.split("/").at(-1)!);
    if (own !== undefined) return new Source(`$conatus/${name.split("/").at(-1)}`, own);
    const earlier = this.runtime.numbering.sourceFor(key);
    if (earlier) return earlier;
    throw new ProgramError(`there is no file ${path}`, {
      fix: name.endsWith("test_manager.asl")
        ? "Run `conatus test` on the folder of tests instead."
        : "It is looked for beside this file, beside the project file and on its aslSourcePath.",
    });
  }
}

/** Whether a file that was sought beside one in another folder was found in the working directory instead. */
function isFallback({ name }: Source, path: string, beside: Source | undefined): boolean {
  const plain = (each: string): string => each.replace(/^(\.[\\/])+/, "");
  const isAbsolute = /^(\w:)?\//.test(path);
  return !isAbsolute && plain(name) === plain(path) && /[\\/]/.test(plain(beside?.name ?? ""));
}
