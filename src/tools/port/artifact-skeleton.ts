/* An artifact's operations come from its Java, since the agents' calls do not say which artifact is to do them. */
import { Artifact } from "../../environments/artifacts/artifact.js";
import { plural } from "../../kernel/diagnostic.js";
import type { JavaClass } from "../../languages/agentspeak/java/outline.js";
import { callsIn, type JavaMethod, methodsOf } from "./java-facts.js";
import { type Draft, grouped, type Order } from "./skeleton.js";
import { comment, indented, key, paragraphs, quoted, Scope, unwritten } from "./typescript.js";

const RESULT = /^(?:cartago\.)?OpFeedbackParam(?:<(.*)>)?$/;
const HOOKS = ["dispose", "picture", "saveState", "restoreState"];

export function operationsOf(lineage: readonly JavaClass[]): JavaMethod[] {
  return lineage
    .flatMap(methodsOf)
    .filter(
      ({ name, annotations }) =>
        name !== "init" && annotations.some((each) => /^(OPERATION|LINK)$/.test(each)),
    );
}

export function artifactSkeleton({ java, sources, identifier, file }: Order): Draft {
  const lineage = java ? sources.lineageOf(java) : [];
  const byName = [...grouped(operationsOf(lineage), ({ name }) => name)];
  const isTaken = ([name]: [string, unknown]): boolean =>
    name in Artifact.prototype || HOOKS.includes(name);
  const operations = byName.filter((each) => !isTaken(each));
  const properties = madeBy(lineage, /^defineObsProperty$/, "this.properties.set");
  const signals = madeBy(lineage, /^signal$/, "this.signal");
  const inits = lineage.flatMap(methodsOf).filter(({ name }) => name === "init");
  const members = paragraphs(
    [`override init(${parametersOf(inits).join(", ")}): void {`, ...indented(properties), "}"],
    ...operations.map(([name, methods]) => [
      `${key(name)}(${parametersOf(methods).join(", ")}): ${resultOf(methods)} {`,
      `  ${unwritten(name, file)}`,
      "}",
    ]),
    signals.length > 0 ? ["// Its signals:", ...signals] : [],
  );
  return {
    heading: [
      "An operation fails until it is written. See docs/guides/artifacts.md.",
      ...byName
        .filter(isTaken)
        .map(([name]) => `Its operation ${name} is left out, since Artifact has that name.`),
    ],
    code: [`export default class ${identifier} extends Artifact {`, ...indented(members), "}"],
    summary: [
      plural(operations.length, "operation"),
      `${properties.length} ${properties.length === 1 ? "property" : "properties"}`,
      plural(signals.length, "signal"),
    ].join(", "),
  };
}

/** As comments, the counterparts of the calls whose first string is a name. */
function madeBy(lineage: readonly JavaClass[], method: RegExp, counterpart: string): string[] {
  const lines = lineage
    .flatMap((each) => callsIn(each, method))
    .flatMap((args) => {
      const at = args.findIndex((words) => words.length === 1 && words[0]!.startsWith('"'));
      const values = args.slice(at + 1).map((_, index) => `value${index + 1}`);
      return at < 0
        ? []
        : comment(`${counterpart}(${[quoted(args[at]![0]!.slice(1, -1)), ...values].join(", ")});`);
    });
  return [...new Set(lines)];
}

/** One list for all the methods of a name. A result that comes before an input keeps its place. */
function parametersOf(methods: readonly JavaMethod[]): string[] {
  const lists = methods.map(({ parameters }) =>
    parameters.slice(0, parameters.findLastIndex(({ type }) => !RESULT.test(type)) + 1),
  );
  const longest = lists.reduce((most, each) => (each.length > most.length ? each : most), []);
  const scope = new Scope();
  return longest.map(({ name, type }, at) => {
    if (type.endsWith("...") && at === longest.length - 1)
      return `...${scope.declare(name)}: Plain[]`;
    const having = lists.flatMap((each) => each[at] ?? []);
    const types = new Set(having.map((each) => typeOf(each.type)));
    const mark = having.length < lists.length ? "?" : "";
    return `${scope.declare(name)}${mark}: ${types.has("Plain") ? "Plain" : [...types].join(" | ")}`;
  });
}

function resultOf(methods: readonly JavaMethod[]): string {
  const results = methods.map(({ parameters }) => {
    const types = parameters.flatMap(({ type }) =>
      RESULT.test(type) ? typeOf(RESULT.exec(type)![1] ?? "") : [],
    );
    return types.length > 1 ? `[${types.join(", ")}]` : (types[0] ?? "void");
  });
  return [...new Set(results)].join(" | ");
}

function typeOf(javaType: string): string {
  if (
    /^(int|long|short|byte|double|float|Integer|Long|Short|Byte|Double|Float|Number)$/.test(
      javaType,
    )
  )
    return "number";
  if (/^(String|char|ArtifactId|WorkspaceId)$/.test(javaType)) return "string";
  if (/^[bB]oolean$/.test(javaType)) return "boolean";
  return javaType.endsWith("[]") ? "readonly Plain[]" : "Plain";
}
