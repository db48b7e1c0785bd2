/* What passes between the page and its workers. */
import type {
  Breakpoint,
  Finding,
  Focus,
  Place,
  Reasons,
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
    (Omit<WorldView, "pictures"> & { readonly figures: readonly Figure[] }) | undefined;
}

export type Command =
  | { readonly kind: "open"; readonly program: Program }
  | { readonly kind: "run"; readonly speed: Speed }
  /** The page has caught up with the last view. */
  | { readonly kind: "painted" }
  | { readonly kind: "pause" }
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

export type Status = "loading" | "paused" | "running" | "breakpoint" | "ended" | "stopped";

export interface Answer {
  readonly step: number;
  readonly reasons: Reasons | undefined;
  readonly graph?: SupportGraph | undefined;
  readonly belief?: string;
  readonly agent?: string | undefined;
}

export type Update =
  | { readonly kind: "view"; readonly view: Shown; readonly status: Status }
  | { readonly kind: "answer"; readonly answer: Answer }
  | { readonly kind: "failure"; readonly message: string };

export interface Problem {
  readonly severity: Finding["severity"];
  readonly message: string;
  readonly fix: string | undefined;
  readonly place: Place | undefined;
}
