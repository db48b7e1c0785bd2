/* The pictures of a run, each beside what one agent believes of it. */
import type { Agent } from "../../agent/agent.js";
import type { Scene } from "../../agent/skills.js";
import { PERCEIVED, Rule } from "../../beliefs/belief.js";
import { describe } from "../../kernel/diagnostic.js";
import type { Picture, PlacedMark } from "../../kernel/picture.js";
import { atomOf, complement, isNegative } from "../../logic/literal.js";
import { TermSet } from "../../logic/term-map.js";
import type { Structure } from "../../logic/term.js";
import { exhibitsOf, worldPicture } from "../../pictures/gallery.js";
import { sketchOf } from "../../pictures/sketches/sketch.js";
import type { Society } from "../../society/society.js";
import { believedPlaces, type HeldLiteral } from "./believed-places.js";
import type { PictureView, WorldView } from "./views.js";

const MOST_DIFFERENCES = 40;

interface Comparison extends Pick<WorldView, "mistaken" | "unknown"> {
  readonly view: PictureView;
}

export function worldOf(agent: Agent | undefined, society: Society): WorldView | undefined {
  if (!society.environment && !agent?.situation) return agent && sketchedWorld(agent);
  const warnings: string[] = [];
  const beliefs = (agent?.beliefs.all() ?? []).filter(
    (each) => each.literal.ground && !(each instanceof Rule),
  );
  const exhibits = exhibitsOf(
    society,
    (warning) => warnings.push(describe(warning)),
    beliefs.map(({ literal }) => literal),
  );
  if (exhibits.length + warnings.length === 0) return agent && sketchedWorld(agent);
  const print = agent?.executive.conduct.print ?? String;
  const scene = agent?.situation?.scene();
  const held = beliefs.map(({ literal, hypotheses }) => ({
    literal,
    isPerceived: hypotheses.some(({ kind }) => kind === "perceived"),
  }));
  const self = agent?.name ?? "";
  // A belief that one picture bears out is about that one, and no other can refute it.
  const confirmed = (exhibits.length > 1 ? exhibits : []).map(
    (exhibit) => new Set(believedPlaces(exhibit, self, held).confirmed),
  );
  const comparisons = exhibits.map((exhibit, at): Comparison => {
    if (scene && exhibit.scene?.facts === scene.facts)
      return compareFacts(exhibit.picture, scene, agent!);
    const isAboutThis = ({ literal }: HeldLiteral): boolean =>
      confirmed[at]?.has(literal) || !confirmed.some((each) => each.has(literal));
    const { view, mistaken } = believedPlaces(exhibit, self, held.filter(isAboutThis));
    return { view, mistaken: first(mistaken).map(print), unknown: unknownThings(view) };
  });
  return {
    pictures: comparisons.map(({ view }) => view),
    events: scene?.events.map(print) ?? [],
    believedEvents: scene?.believedEvents().map(print) ?? [],
    mistaken: first(comparisons.flatMap(({ mistaken }) => mistaken)).sort(),
    unknown: first(comparisons.flatMap(({ unknown }) => unknown)).sort(),
    warnings,
  };
}

function sketchedWorld(agent: Agent): WorldView | undefined {
  const truth = sketchOf(agent);
  if (!truth) return undefined;
  const pictures = [{ truth, believed: [], known: [], isSketch: true }];
  return { pictures, events: [], believedEvents: [], mistaken: [], unknown: [], warnings: [] };
}

/** A world has its facts, so it is drawn again from the agent's beliefs, and whatever differs is a mistake. */
function compareFacts(truth: Picture, scene: Scene, { beliefs, executive }: Agent): Comparison {
  const facts = scene.facts.literals();
  const spoken = new Set(facts.map(({ functor }) => functor));
  // What it believes of matters that the world never mentions is no mistake.
  const literals = beliefs
    .literals()
    .filter(
      (each) => spoken.has(atomOf(each).functor) || beliefs.find(each)?.annotations === PERCEIVED,
    );
  const marks: readonly PlacedMark[] = worldPicture(scene, literals, () => undefined)?.marks ?? [];
  const textOf = (mark: PlacedMark): string => JSON.stringify(mark);
  const trueMarks = truth.marks?.map(textOf) ?? [];
  const [isThere, isImagined] = [new Set(trueMarks), new Set(marks.map(textOf))];
  const [isTrue, isBelieved] = [new TermSet(facts), new TermSet(literals)];
  // What is known is a fact about beliefs, which the world does not store.
  const isMistaken = (literal: Structure): boolean =>
    atomOf(literal).functor.name !== "knows" &&
    (isNegative(literal) ? isTrue.has(complement(literal)) : !isTrue.has(literal));
  const mistaken = literals.filter(isMistaken);
  const otherwise = mistaken.length > 0 ? "false" : "open";
  return {
    view: {
      truth,
      believed: marks.map((mark) => ({
        ...mark,
        verdict: isThere.has(textOf(mark)) ? "true" : otherwise,
      })),
      known: trueMarks.flatMap((text, at) => (isImagined.has(text) ? at : [])),
    },
    mistaken: first(mistaken).map(executive.conduct.print),
    unknown: first(facts.filter((each) => !isBelieved.has(each))).map(executive.conduct.print),
  };
}

/** Walls would crowd out all else. */
function unknownThings({ truth, known }: PictureView): string[] {
  const isKnown = new Set(known);
  const things: string[] = [];
  for (const [at, mark] of (truth.marks ?? []).entries()) {
    if (mark.name === undefined || mark.role === "wall" || isKnown.has(at)) continue;
    const place =
      "at" in mark ? mark.at : [mark.x, mark.y].map((each) => +each.toFixed(2)).join(", ");
    if (things.push(`${mark.name} at ${place}`) >= MOST_DIFFERENCES) break;
  }
  return things;
}

function first<Item>(items: readonly Item[]): Item[] {
  return items.slice(0, MOST_DIFFERENCES);
}
