/* The picture that artifacts give unasked: workspaces, their artifacts with their properties, and who focuses on what. */
import type { GraphPicture } from "../../kernel/picture.js";
import { DEFAULT_NAMESPACE, type Term } from "../../logic/term.js";
import type { PlacedArtifact, Places } from "./places.js";

const MOST_PROPERTIES = 6;

/** Undefined while there is no artifact. */
export function overviewOf(
  places: Places,
  print: (term: Term) => string,
): GraphPicture | undefined {
  const artifacts = places.artifacts();
  if (artifacts.length === 0) return undefined;
  const sessions = [...places.sessions.values()];
  const taken = new Set(sessions.map(({ agent }) => agent.name));
  // An artifact goes by its own name, as it does in beliefs, unless another node has that.
  const names = new Map(
    artifacts.map((artifact) => {
      const { name } = artifact.order;
      const unique = taken.has(name)
        ? `${artifact.workspace.path}/${name}#${artifact.number}`
        : name;
      return [artifact, (taken.add(unique), unique)];
    }),
  );
  const workspaces = [...new Set(artifacts.map(({ workspace }) => workspace))];
  return {
    kind: "graph",
    nodes: [
      ...workspaces.map(({ path }) => ({ name: path, label: path, shape: "diamond" as const })),
      ...artifacts.map((each) => ({
        name: names.get(each)!,
        label: each.order.name,
        shape: "square" as const,
      })),
      ...sessions.map(({ agent: { name } }) => ({ name, label: name, role: "agent" as const })),
    ],
    edges: artifacts.flatMap((artifact) => [
      { from: artifact.workspace.path, to: names.get(artifact)!, color: "gray" },
      ...Array.from(artifact.observers, ({ session, namespace }) => ({
        from: session.agent.name,
        to: names.get(artifact)!,
        isDirected: true,
        ...(namespace !== DEFAULT_NAMESPACE && { label: `${namespace}::` }),
      })),
      ...[...artifact.ports].flatMap(([label, targets]) =>
        targets
          .filter(({ isDisposed }) => !isDisposed)
          .map((each) => ({
            from: names.get(artifact)!,
            to: names.get(each)!,
            label,
            isDirected: true,
          })),
      ),
    ]),
    marks: artifacts.flatMap((each) =>
      labelsOf(each, print).map((label) => ({
        at: names.get(each)!,
        label,
        shape: "none" as const,
      })),
    ),
    caption: "Artifacts, and who focuses on them",
  };
}

function labelsOf({ properties }: PlacedArtifact, print: (term: Term) => string): string[] {
  const all = properties.all();
  const shown = all.slice(0, MOST_PROPERTIES).map(({ literal }) => print(literal));
  return all.length > shown.length ? [...shown, `and ${all.length - shown.length} more`] : shown;
}
