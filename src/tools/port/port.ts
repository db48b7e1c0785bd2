/* Skeletons in TypeScript for the Java classes that a project names. This runs no module, and writes nothing. */
import { WORKSPACE_OPERATIONS } from "../../environments/artifacts/workspace-operations.js";
import type { Files, Source } from "../../kernel/source.js";
import { type JavaClass, simpleName } from "../../languages/agentspeak/java/outline.js";
import { findClass, type Found } from "../../languages/agentspeak/user-modules.js";
import { inert } from "../../library/inert-files.js";
import { agentSkeleton } from "./agent-skeleton.js";
import { artifactSkeleton, operationsOf } from "./artifact-skeleton.js";
import { actionSkeleton, functionSkeleton } from "./call-skeletons.js";
import { environmentSkeleton } from "./environment-skeleton.js";
import { Inventory, type NamedClass } from "./inventory.js";
import { JavaSources, stringsOf } from "./java-facts.js";
import { Parameters } from "./parameters.js";
import type { Draft, Order } from "./skeleton.js";
import { LIBRARY_TYPES, moduleOf, Scope } from "./typescript.js";

/** What is to be done about one class. `subject` names it, as in `the environment Mars`. */
export type Porting =
  | {
      readonly subject: string;
      readonly path: string;
      readonly text: string;
      readonly summary: string;
    }
  | { readonly subject: string; readonly skipped: string };

/** The platforms' own packages. A class there has no source in a project, and is not the user's to write. */
const PLATFORMS = /^(jason|jacamo|jaca|c4jason|cartago|ora4mas|moise)\./;
const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

/** The source is a project, or one agent. Throws if it has mistakes other than missing classes. */
export function port(source: Source, files: Files): Porting[] {
  const inventory = new Inventory(source, files);
  const { loader } = inventory.runtime;
  const sources = new JavaSources(files, loader);
  const find = ({ name, span }: NamedClass, among = inert(files)): Found =>
    findClass({ files: among, loader }, name, span);
  const javaOf = (named: NamedClass): JavaClass[] => {
    const found = find(named, { read: (path, from) => files.read(path, from) });
    return found.as === "java" ? [found.java] : [];
  };
  // The Java may start agents too.
  for (const named of inventory.classes)
    for (const text of javaOf(named).flatMap(stringsOf)) inventory.follow(text, named.span);
  const { classes } = inventory;
  const parameters = new Parameters([...new Set(inventory.programs.flatMap(({ items }) => items))]);
  const artifacts = classes.filter(({ role }) => role === "artifact").flatMap(javaOf);
  const operations = new Set([
    ...(inventory.hasArtifacts ? WORKSPACE_OPERATIONS.keys() : []),
    ...operationsOf(artifacts.flatMap((each) => sources.lineageOf(each))).map(({ name }) => name),
  ]);
  const drafters = new Map<string, (order: Order) => Draft>([
    ["environment", (order) => environmentSkeleton(order, (name) => operations.has(name))],
    ["action", actionSkeleton],
    ["function", functionSkeleton],
    ["agentClass", agentSkeleton],
    ["agentArchClass", agentSkeleton],
    ["artifact", artifactSkeleton],
  ]);
  return classes.flatMap((named): Porting | [] => {
    const { role, name } = named;
    const [subject, found, draft] = [`the ${role} ${name}`, find(named), drafters.get(role)];
    const java = found.as === "java" ? found.java : undefined;
    if (found.as === "nothing" && PLATFORMS.test(name)) return [];
    if (!draft) return { subject, skipped: "it has no counterpart" };
    if (found.as === "module") return { subject, skipped: "it has a module already" };
    if (found.as === "java" && found.generated)
      return { subject, skipped: "it is as Jason generated it, and runs as it is" };
    if (!CLASS_NAME.test(name)) return { subject, skipped: "that is not the name of a class" };
    const path = pathFor(name, java, source);
    const file = withoutFolder(path);
    const identifier = new Scope([...LIBRARY_TYPES, "Artifact"]).declare(simpleName(name));
    const order = { named, java, file, identifier, inventory, parameters, sources };
    const { heading, code, summary } = draft(order);
    const original = java ? withoutFolder(java.source.name) : `the Java class ${name}`;
    const text = moduleOf([`This takes the place of ${original}.`, ...heading], code);
    return { subject, path, text, summary: java ? summary : `${summary}; no Java was found` };
  });
}

/** Beside the Java, or else the project, under a name by which the module is found once the Java has gone. */
function pathFor(name: string, java: JavaClass | undefined, project: Source): string {
  const beside = (java?.source ?? project).name;
  const isInPackage = `/${beside.replaceAll("\\", "/")}`.endsWith(
    `/${name.replaceAll(".", "/")}.java`,
  );
  return `${beside.slice(0, -withoutFolder(beside).length)}${isInPackage ? simpleName(name) : name}.ts`;
}

function withoutFolder(path: string): string {
  return path.replace(/^.*[\\/]/s, "");
}
