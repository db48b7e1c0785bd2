/* Writing TypeScript in which whatever comes from a user's files stays text. */

const RESERVED = new Set(
  `any arguments await boolean break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let never new null number object
  package private protected public return static string super switch symbol this throw true try typeof undefined
  unknown var void while with yield bigint Error Iterable Readonly Record`.split(/\s+/),
);

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (each) =>
    each === "\u2028" ? "\\u2028" : "\\u2029",
  );
}

/** One line, whatever the text holds. */
export function comment(text: string): string {
  return `// ${text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, " ")}`;
}

/** The name of a member. As a bare or a quoted key, `__proto__` would set an object's prototype. */
export function key(name: string): string {
  if (name === "__proto__") return `[${quoted(name)}]`;
  return IDENTIFIER.test(name) ? name : quoted(name);
}

/** Gives out the identifiers of one scope. */
export class Scope {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** As near to the wanted name as is allowed and free. */
  declare(wanted: string): string {
    const letters = wanted.replace(/[^\p{ID_Continue}$]/gu, "_");
    const stem = IDENTIFIER.test(letters) && !RESERVED.has(letters) ? letters : `_${letters}`;
    let name = stem;
    for (let number = 2; this.taken.has(name); number++) name = `${stem}${number}`;
    this.taken.add(name);
    return name;
  }
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** With an empty line between any two that have lines. */
export function paragraphs(...groups: readonly (readonly string[])[]): string[] {
  return groups
    .filter(({ length }) => length > 0)
    .flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}

/** The body of something that has yet to be written. */
export function unwritten(name: string, file: string): string {
  return `throw new Error(${quoted(`${name} is not written yet, in ${file}`)});`;
}

/** The types that skeletons take from the library. */
export const LIBRARY_TYPES =
  `ActionCall ActionRequest ActionResult AgentClass Environment Grid PendingEvent Percept
  Plain PlainStructure PlanOption ReadyIntention Termlike UnreadMessage World`.split(/\s+/);

/** A whole file, which imports those of the library's types that its code names. */
export function moduleOf(heading: readonly string[], code: readonly string[]): string {
  const bare = code.join("\n").replace(/"(?:[^"\\]|\\.)*"|\/\/.*/g, "");
  const words = new Set(bare.match(/[\p{ID_Continue}$]+/gu));
  const types = LIBRARY_TYPES.filter((each) => words.has(each));
  const imports = [
    ...(/\bextends Artifact\b/.test(bare) ? ['import { Artifact } from "conatus";'] : []),
    ...(types.length > 0 ? [`import type { ${types.join(", ")} } from "conatus";`] : []),
  ];
  return `${paragraphs([...heading.map(comment), ...imports], code).join("\n")}\n`;
}
