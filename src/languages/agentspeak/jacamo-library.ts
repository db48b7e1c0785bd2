/* The files that JaCaMo's agents include. A project places its agents itself, so little is left for them to do. */
import type { Item } from "../../program/program.js";

const CARTAGO = `
focused(Workspace, Name[artifact_type(Type)], Id) :- focusing(Id, Name, Type, _, Workspace, _).
joined(Workspace, Id) :- joinedWsp(Id, Workspace, _).
`;

/** Moise's plans answer only to an organisation's artifacts, of which there are none. */
const MOISE = "";

/** By the names under which they are included, whatever package or folder comes before those. */
export const JACAMO_LIBRARY: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ["common-cartago.asl", CARTAGO],
  ["common-moise.asl", MOISE],
  ["org-obedient.asl", MOISE],
  ["org-rules.asl", MOISE],
]);

/** Whether a program includes the file for CArtAgO, by which an agent that has no project asks for artifacts. */
export function asksForArtifacts({ items }: { readonly items: readonly Item[] }): boolean {
  return items.some(({ span }) => span.source.name === "$conatus/common-cartago.asl");
}
