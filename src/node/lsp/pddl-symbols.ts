import { ProgramError } from "../../kernel/diagnostic.js";
import type { Source } from "../../kernel/source.js";
import { readDomain } from "../../languages/pddl/domain.js";
import { type Expression, readDefinition, spanOf } from "../../languages/pddl/expressions.js";
import type { NameKind } from "../../languages/pddl/vocabulary.js";
import type { Kind, Occurrence } from "./occurrence.js";

const KINDS: Readonly<Record<NameKind, Kind>> = {
  type: "belief",
  predicate: "belief",
  function: "function",
  object: "object",
  action: "operator",
};

/** The names in a domain or a problem. One that has not the shape of either has none. */
export function pddlSymbols(source: Source): Occurrence[] {
  try {
    const { kind, sections } = readDefinition(source);
    const found =
      kind === "domain"
        ? domainSymbols(source)
        : sections.flatMap(({ items: [head, ...rest] }) =>
            problemSymbols(rest, head?.name === ":objects"),
          );
    return found.sort((one, other) => one.span.start - other.span.start);
  } catch (error) {
    if (error instanceof ProgramError) return [];
    throw error;
  }
}

function domainSymbols(source: Source): Occurrence[] {
  return readDomain(source).vocabulary.mentions.map(({ kind, word, declaration }) => ({
    key: word.name,
    kind: KINDS[kind],
    span: spanOf(word),
    definition: declaration && spanOf(declaration),
  }));
}

/** A problem is read without its domain, so a name's kind is told by its place. */
function problemSymbols(
  items: readonly Expression[],
  isDeclaration: boolean,
  isList = false,
): Occurrence[] {
  return items.flatMap((item, at): Occurrence[] => {
    if (item.items) return problemSymbols(item.items, false, true);
    if (!/^\p{L}/u.test(item.name)) return [];
    const span = spanOf(item);
    const isObject = !(isList && at === 0) && items[at - 1]?.name !== "-";
    const definition = isDeclaration && isObject ? span : undefined;
    return [{ key: item.name, kind: isObject ? "object" : "belief", span, definition }];
  });
}
