/* What passes between the page and its workers. */
import type {
  Alteration,
  Breakpoint,
  Finding,
  Focus,
  Line,
  Place,
  Reasons,
  RunHistory,
  RunOutcome,
  Saying,
  SupportGraph,
  View,
  WorldView,
} from "conatus";
import type { Figure } from "./pictures/figure.js";
import type { Program } from "./program.js";

/** In steps a second, or at the pace at which a picture can be followed. */
export type Speed = number | "watch";

/** A view, with its pictures made ready to paint. */
export interface Shown extends Omit<View, "world"> {
  readonly world:
    | (Omit<WorldView, "pictures"> & { readonly figures: readonly Figure[] })
    | undefined;
}

export type Command =
  /** With a history, the run is one whose worker had to be ended. Otherwise it takes so many `steps` at once. */
  | {
      readonly kind: "open";
      readonly program: Program;
      readonly history?: RunHistory;
      readonly steps?: number;
    }
  | { readonly kind: "run"; readonly speed: Speed }
  /** The page has caught up with the last view. */
  | { readonly kind: "painted" }
  | { readonly kind: "pause" | "stop" }
  /** The fork becomes the run, and the run so far is put beside it. */
  | { readonly kind: "fork"; readonly alteration: Alteration }
  /** Starts a program beside the run. If it `takesOver`, the two change places. */
  | { readonly kind: "compare"; readonly program: Program; readonly takesOver: boolean }
  /** Ends a comparison. */
  | { readonly kind: "keep"; readonly run: "own" | "other" }
  | { readonly kind: "step"; readonly by: 1 | -1 }
  | { readonly kind: "seek"; readonly step: number }
  | { readonly kind: "focus"; readonly focus: Focus }
  | { readonly kind: "break"; readonly breakpoints: readonly Breakpoint[] }
  | { readonly kind: "say"; readonly saying: Saying }
  | {
      readonly kind: "why-believe" | "last-change";
      readonly belief: string;
      readonly agent: string | undefined;
    }
  | { readonly kind: "why"; readonly question: string; readonly agent: string | undefined }
  | { readonly kind: "why-did"; readonly deed: number; readonly step: number };

/** A run is `pausing` or `stopping` while its worker is too busy to answer. */
export type Status =
  | "loading"
  | "paused"
  | "running"
  | "breakpoint"
  | "ended"
  | "stopped"
  | "pausing"
  | "stopping";

/** Where the timeline stands. It spans both runs of a comparison. */
export interface Position {
  readonly step: number;
  readonly frontier: number;
  readonly outcome: RunOutcome | undefined;
}

/** One of two runs, at the timeline's step or at its own last. */
export interface Side {
  readonly step: number;
  readonly outcome: RunOutcome | undefined;
  readonly reward: number | undefined;
  readonly figures: readonly Figure[];
  readonly lines: readonly Line[];
  /** The first of its lines that the other run has not in the same place, as an index into `lines`. */
  readonly partsAt: number | undefined;
  readonly agent: string | undefined;
  /** The first of the beliefs that the agent has in this run alone, and how many those are. */
  readonly beliefs: readonly string[];
  readonly beliefCount: number;
}

export interface Sides {
  readonly own: Side;
  readonly other: Side;
}

export interface Answer {
  readonly step: number;
  readonly reasons: Reasons | undefined;
  readonly graph?: SupportGraph | undefined;
  readonly belief?: string;
  readonly agent?: string | undefined;
}

export type Update =
  | {
      readonly kind: "view";
      readonly view: Shown;
      readonly status: Status;
      /** A store has none of these. */
      readonly position?: Position;
      readonly sides?: Sides | undefined;
      /** How many commands the worker has obeyed, `open` and `painted` aside. */
      readonly obeyed?: number;
    }
  /** The run's history, whole or with only what is new of its tape and its log, and the milliseconds that the worker has spent on steps. */
  | {
      readonly kind: "history";
      readonly history: RunHistory;
      readonly isWhole: boolean;
      readonly workTime: number;
    }
  /** The worker has obeyed `pause` or `stop`, and need not be ended. */
  | { readonly kind: "heard" }
  /** The answer to `fork` or `compare`. */
  | { readonly kind: "compared"; readonly refusal: string | undefined }
  | { readonly kind: "answer"; readonly answer: Answer }
  | { readonly kind: "failure"; readonly message: string };

/** The checker answers with the program's problems or, if it is given breakpoints, with their proper places. */
export interface Inquiry extends Pick<Program, "paths" | "texts"> {
  readonly breakpoints?: readonly Breakpoint[];
}

export interface Problem {
  readonly severity: Finding["severity"];
  readonly message: string;
  readonly fix: string | undefined;
  readonly place: Place | undefined;
}
