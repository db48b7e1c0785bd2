/* Programs as a host gives them: as text, as clauses, or compiled. */
import { isTable, Source } from "../kernel/source.js";
import { pddlOf } from "../languages/agentspeak/pddl-support.js";
import type { TableOptions } from "../languages/agentspeak/tables/options.js";
import { tableReaderOf } from "../languages/agentspeak/tables/support.js";
import { fromPlainLiteral } from "../logic/plain.js";
import { DEFAULT_NAMESPACE } from "../logic/term.js";
import { refuseErrors } from "../program/parsing.js";
import type { Program as ProgramData } from "../program/program.js";
import { placed } from "./errors.js";
import type { Features } from "./features/features.js";
import { type Code, Formula, sourceOf } from "./formula.js";
import { checkedFrontEnd } from "./inclusions.js";
import { EXTENSIONS, type Language, languageOf, LANGUAGES } from "./languages.js";
import { checkOptions } from "../kernel/options.js";

/** Source text, AgentSpeak clauses without their full stops, or what `compile` has made of either. */
export type Program = string | Formula | readonly Code[] | CompiledProgram;

export interface ProgramOptions {
  /** By default, that of the file's name, or else AgentSpeak. */
  readonly language?: Language | undefined;
  /** The name by which messages know the text, and beside which its includes are found. */
  readonly file?: string | undefined;
  /** Reads the text as CSV, as a file name that ends in `.csv` or `.tsv` also does. */
  readonly table?: TableOptions | undefined;
}

/** A program that belongs to no society. Each society that is given it links it once, for all its agents. */
export class CompiledProgram {
  /** @internal */
  constructor(
    readonly language: Language,
    /** @internal In another language than AgentSpeak it has no items: its front end keeps the parse of its source. */
    readonly data: ProgramData,
    /** @internal */
    readonly table?: TableOptions,
  ) {}

  get file(): string {
    return this.data.source.name;
  }
}

/** Parses a program. A mistake that depends on a society, such as a missing include, shows when an agent is given it. */
export type Compile = (program: Program, options?: ProgramOptions) => CompiledProgram;

export function compileWith(features: Features): Compile {
  return (program, options) => {
    try {
      const compiled = parsed(features, "program", program, options);
      if (compiled.language === "pddl") pddlOf(features.dialect).check(compiled.data.source);
      else if (compiled.language !== "agentspeak")
        checkedFrontEnd(compiled.data.source, compiled.language, features.frontEnds);
      refuseErrors(compiled.data);
      return compiled;
    } catch (error) {
      throw placed(error);
    }
  };
}

/** `stem` names the source where the options name no file. */
export function parsed(
  { dialect }: Features,
  stem: string,
  program: Program,
  options: ProgramOptions = {},
): CompiledProgram {
  checkOptions("option", options, ["language", "file", "table"]);
  if (program instanceof CompiledProgram) {
    if (Object.values(options).every((each) => each === undefined)) return program;
    throw new TypeError("a compiled program has its language and file already");
  }
  if (options.table !== undefined || (!options.language && isTable(options.file ?? "")))
    return parsedTable(dialect, program, options);
  const { file, language = languageOf(file ?? "") ?? "agentspeak" } = options;
  if (!LANGUAGES.includes(language))
    throw new TypeError(`the language must be one of ${LANGUAGES.join(", ")}`);
  const name = file ?? stem + EXTENSIONS[language][0]!;
  if (language === "agentspeak")
    return new CompiledProgram(
      language,
      dialect.syntax.readProgram(sourceOf(name, asCode(program))),
    );
  if (typeof program !== "string")
    throw new TypeError("only AgentSpeak can be built from formulas");
  const source = new Source(name, program);
  return new CompiledProgram(language, { source, items: [], diagnostics: [] });
}

function parsedTable(
  dialect: Features["dialect"],
  text: Program,
  { file, language, table }: ProgramOptions,
): CompiledProgram {
  if (typeof text !== "string") throw new TypeError("a table must be given as a string");
  if (language !== undefined) throw new TypeError("a table is in no language");
  if (file === undefined && table?.name === undefined)
    throw new TypeError("a table needs a file or a name, for its predicate");
  const source = new Source(file ?? `${table!.name}.csv`, text);
  return new CompiledProgram(
    "agentspeak",
    tableReaderOf(dialect)(source, DEFAULT_NAMESPACE, table),
    table ?? {},
  );
}

function asCode(program: Exclude<Program, CompiledProgram>): Code {
  if (typeof program === "string" || program instanceof Formula) return program;
  const clauses = program.map((each) =>
    typeof each === "string"
      ? new Formula([each])
      : each instanceof Formula
        ? each
        : fromPlainLiteral(each),
  );
  // A prohibition brings its own full stop, inside its block.
  const ends = clauses.map((each) =>
    each instanceof Formula && each.pieces.at(-1)!.endsWith("{ end }") ? "\n" : " .\n",
  );
  return new Formula(["", ...ends], clauses);
}
