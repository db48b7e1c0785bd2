/* What a `Run` needs to know of a language. The run decides when steps are taken and when to stop. */
import type { Agent } from "../../agent/agent.js";
import type { Source, Span } from "../../kernel/source.js";
import type { Structure } from "../../logic/term.js";
import type { Snapshot } from "../../society/snapshots/snapshot.js";
import type { Society } from "../../society/society.js";
import type { Ending, Output, RunSettings } from "./settings.js";

/** Sets a new society up for a language. */
export type SetUp<Support extends LanguageSupport = LanguageSupport> = (
  society: Society,
  settings: RunSettings,
  output: Output,
) => Support;

export interface LanguageSupport {
  readonly steps: Steps;
  /** English has none, since `EnglishMode` serves as its prompt. */
  readonly prompt?: Prompt;
  /** Prints the terms in the trace. */
  readonly print: (term: Structure) => string;
  /** Subscribes to the events that make up the language's usual output. */
  showOutput?(): void;
  /** A world may take steps as it loads. It asks `mayStep` before each, and exits if the answer is no. */
  load?(source: Source, mayStep?: () => boolean): void | Promise<void>;
  /** Compiles a stop condition, and returns a test of whether it holds. */
  condition(source: Source): () => boolean;
  /** Shows how a program would give a parameter its default, for the message about an unknown one. */
  exampleOfDefault(parameter: string): string;
  /** The agent that the prompt speaks to. */
  agent(): Agent;
  turnTo?(agent: Agent): void;
  /** Has that agent believe a literal, whether or not it is so. Without this, an entry at the prompt does as much. */
  believe?(literal: Source): void;
  /** Without this, the program has exited when its society has stopped. */
  hasExited?(): boolean;
  exitCode?(): number;
  /** Prints whatever follows a run that has ended in this way. */
  conclude?(ending: Ending): void;
  /** The figures that an experiment can take from any run in the language. */
  figures(): Record<string, number>;
  /** The value of an expression in the language, or undefined if it has none. */
  measure(expression: Source): number | undefined;
  /** Before a snapshot of a run of these sources is restored, starts the environments that they name. */
  prepareToResume?(sources: readonly Source[], snapshot: Snapshot): Promise<void>;
  /** After a snapshot has been restored, gives the agents their programs as the files now have them. */
  upgrade?(): void;
}

/** What one step of a run is. A debugger moves by these steps. */
type Steps = Cycles | Rounds | Commands | Sentences;

/** The agents act of their own accord, and a step is one reasoning cycle of one of them. */
interface Cycles {
  readonly kind: "cycles";
}

/** A step is one turn for each agent of a world. */
export interface Rounds {
  readonly kind: "rounds";
  takeRound(): void;
  /** Whether every agent has reached its goal. */
  isFinished(): boolean;
  /** Whether the world's own stop condition holds. One that the run is given takes its place. */
  readonly isSolved: () => boolean;
  /** How many rounds a run takes if it is given neither a count nor a stop condition. */
  usualCount(): number;
}

/** A step is one command of a file. The stop condition is tested once, after the last. */
export interface Commands {
  readonly kind: "commands";
  /** Runs the next command. Returns false if none was left. */
  takeCommand(): Promise<boolean>;
  /** Where the next command is written, if there is one. */
  nextCommand(): Span | undefined;
  /** Whether a command has been left unfinished, because the run has used up its cycles. */
  isCutShort(): boolean;
}

/** A step is one sentence of an English file. `EnglishMode` takes these as commands. */
interface Sentences {
  readonly kind: "sentences";
}

export interface Prompt {
  readonly greeting: string;
  /** Whether it has commands that begin with a colon, which can then be typed in English too. */
  readonly takesCommands?: boolean;
  /** What is shown before each entry. */
  text(): string;
  /** Whether what has been typed is only the start of an entry. */
  isUnfinished(source: Source): boolean;
  /** Takes an entry. If the agents must then run, it returns for how long. */
  enter(source: Source): void | Interval | Promise<void>;
  /** Is called when the input has ended. */
  end?(): void | Promise<void>;
}

/** A stretch of logical time, which ends early if the condition comes to hold. */
export interface Interval {
  readonly milliseconds: number;
  readonly until?: () => boolean;
}

/** How long agents run after an entry at the prompt, if they stay busy. */
export const TURN: Interval = { milliseconds: 1000 };
