/* What the library's societies and agents share, behind the public API. */
import { keepHistory } from "../explain/history.js";
import { describe, ProgramError } from "../kernel/diagnostic.js";
import { type Files, Source } from "../kernel/source.js";
import { Program as Compiled } from "../languages/agentspeak/program.js";
import { AgentSpeak } from "../languages/agentspeak/runtime.js";
import { fromPlainLiteral } from "../logic/plain.js";
import { Society, type SocietyOptions } from "../society/society.js";
import { Driver } from "./driver.js";
import { type Code, Formula, joined, sourceOf } from "./formula.js";
import { Inclusions } from "./inclusions.js";
import { EXTENSIONS, type Language, LANGUAGES, languageOf } from "./languages.js";
import { checkOptions } from "./options.js";

/** Source text, or AgentSpeak clauses without their full stops. */
export type Program = string | Formula | readonly Code[];

export interface ProgramOptions {
  /** By default, that of the file's name, or else AgentSpeak. */
  readonly language?: Language | undefined;
  /** The name by which messages know the text, and beside which its includes are found. */
  readonly file?: string | undefined;
}

export interface HostOptions extends SocietyOptions {
  /** Skips the real time that waiting would take. The run is otherwise the same. */
  readonly fast?: boolean | undefined;
  /** Whether a world's exogenous events happen. They do by default. */
  readonly events?: boolean | undefined;
  /** Whether to remember what agents do, so that they can say why. A program that uses `.why` always does. */
  readonly history?: boolean | undefined;
  readonly files?: Files | undefined;
}

export class Host {
  readonly society: Society;
  readonly runtime: AgentSpeak;
  readonly driver: Driver;
  /** How many of the host's listeners are running. */
  listening = 0;
  /** The ways to cancel the goals that listeners have posted, which are yet to begin. */
  readonly unbegun = new Set<() => void>();
  private readonly inclusions: Inclusions;

  constructor(options: HostOptions) {
    this.society = new Society(options);
    if (options.history) keepHistory(this.society);
    this.inclusions = new Inclusions(this.society, {
      files: options.files,
      events: options.events,
    });
    this.runtime = new AgentSpeak(this.society, options.files, this.inclusions.of);
    this.driver = new Driver(this.society, options.fast ?? false, () => this.windUp());
  }

  compile(agent: string, program: Program, options: ProgramOptions = {}): Compiled {
    checkOptions("option", options, ["language", "file"]);
    const { file, language = languageOf(file ?? "") ?? "agentspeak" } = options;
    if (!LANGUAGES.includes(language))
      throw new TypeError(`the language must be one of ${LANGUAGES.join(", ")}`);
    const name = file ?? agent + EXTENSIONS[language][0]!;
    if (language === "agentspeak")
      return this.runtime.loader.compileOwn(sourceOf(name, asCode(program)));
    if (typeof program !== "string")
      throw new TypeError("only AgentSpeak can be built from formulas");
    const compiled = new Compiled();
    compiled.inclusions.push(this.inclusions.of(new Source(name, program), language)!);
    return compiled;
  }

  /** A listener is called in the middle of a change, so what it asks for waits for the next cycle. */
  soon(work: () => unknown): void {
    if (this.listening > 0) this.society.after(0, work);
    else work();
  }

  betweenCycles(work: () => unknown): void {
    if (this.society.current) this.society.after(0, work);
    else this.soon(work);
  }

  /** Once the society has stopped, and no cycle or listener is running, drops every goal. */
  windUp(): void {
    const { society } = this;
    if (!society.isStopped || society.current || this.listening > 0) return;
    for (const mind of society.agents.values()) mind.dropGoals();
    for (const cancel of this.unbegun) cancel();
  }

  /** Every call from the host goes through here, so this is also where its time and its changes to files are noticed. */
  reporting<Result>(work: () => Result): Result {
    this.society.keepUp();
    this.society.outside.turns++;
    try {
      return work();
    } catch (error) {
      throw placed(error);
    }
  }

  reportingLater<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => Promise.reject(placed(error) as Error));
  }
}

/** A host that only prints the error still sees each place and cause. */
function placed(error: unknown): unknown {
  if (!(error instanceof ProgramError)) return error;
  const message = error.diagnostics.map(describe).join("\n");
  error.stack = error.stack?.replace(error.message, () => message) ?? "";
  return Object.assign(error, { message });
}

function asCode(program: Program): Code {
  if (typeof program === "string" || program instanceof Formula) return program;
  const clauses = program.map((each) =>
    typeof each === "string"
      ? new Formula([each])
      : each instanceof Formula
        ? each
        : fromPlainLiteral(each),
  );
  return joined("", clauses, " .\n", clauses.length > 0 ? " .\n" : "");
}
