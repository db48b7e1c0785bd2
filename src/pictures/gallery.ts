/* All the pictures of a run: those of its worlds, and then those of its environments. */
import type { Scene } from "../agent/skills.js";
import type { Diagnostic } from "../kernel/diagnostic.js";
import type { Picture } from "../kernel/picture.js";
import type { Structure } from "../logic/term.js";
import type { Society } from "../society/society.js";
import { checkPicture } from "./check.js";
import { guessPicture } from "./guess.js";

/** Hears of a flaw each time that a picture is taken. `kind` is the same for flaws that differ only in place or value. */
export type Warn = (warning: Diagnostic, kind: string) => void;

export interface Exhibit {
  readonly picture: Picture;
  /** The world that it shows, if it is not of an environment. */
  readonly scene?: Scene;
  /** Whether it was made from percepts, and so lacks whatever no agent perceives. */
  readonly isGuessed?: boolean;
}

/** Checked copies, which the run never changes. A guessed grid has room for the positions among `believed`. */
export function exhibitsOf(
  society: Society,
  warn: Warn,
  believed?: readonly Structure[],
): Exhibit[] {
  const worlds = scenesOf(society).flatMap((scene) => {
    const picture = worldPicture(scene, scene.facts.literals(), warn);
    return picture ? [{ picture, scene }] : [];
  });
  // Looking at a run must not use up its chance.
  const given = society.random.aside(() => society.environment?.pictures?.() ?? []);
  const isGuessed = given.length === 0;
  const percepts = isGuessed ? society.environment?.offered?.() : undefined;
  const guess = percepts && guessPicture(percepts, society.agents, believed);
  const others = (guess ? [guess] : given).flatMap((each, at) => {
    const picture = checked(each, given.length > 1 ? `picture ${at + 1}` : "the picture", warn);
    return picture ? [{ picture, isGuessed }] : [];
  });
  return [...worlds, ...others];
}

export function worldPicture(
  scene: Scene,
  literals: readonly Structure[],
  warn: Warn,
): Picture | undefined {
  const given = scene.picture(literals, (mistake) =>
    warn({ ...mistake, severity: "warning" }, mistake.message),
  );
  return checked(given, "the world's picture", warn);
}

/** Passes on only the first warning of each kind. */
export function warningOnce(report: (warning: Diagnostic) => void): Warn {
  const heard = new Set<string>();
  return (warning, kind) => {
    if (heard.has(kind)) return;
    heard.add(kind);
    report(warning);
  };
}

/** Agents that live in one world share its facts. */
function scenesOf({ agents }: Society): Scene[] {
  const scenes = new Map<Scene["facts"], Scene>();
  for (const { situation } of agents.values()) {
    const scene = situation?.scene();
    if (scene && !scenes.has(scene.facts)) scenes.set(scene.facts, scene);
  }
  return [...scenes.values()];
}

function checked(given: unknown, title: string, warn: Warn): Picture | undefined {
  const { picture, flaws } = checkPicture(given);
  const lead = picture ? `${title} has a flaw` : `${title} cannot be drawn`;
  for (const { kind, message } of flaws)
    warn({ severity: "warning", message: `${lead}: ${message}` }, `${title} ${kind}`);
  return picture;
}
