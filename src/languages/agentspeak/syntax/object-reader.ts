/* From the syntax tree of `{ key: Value, ... }` to an object. */
import type { SyntaxNode } from "@lezer/common";
import type { ProgramError } from "../../../kernel/diagnostic.js";
import type { Source } from "../../../kernel/source.js";
import { objectOf } from "../../../logic/object.js";
import { isStructure, spellingOf, type Structure, type Term } from "../../../logic/term.js";
import { children } from "./nodes.js";
import { Template } from "./template.js";

interface TermReader {
  readonly source: Source;
  term(node: SyntaxNode): Term;
  error(node: SyntaxNode, message: string, fix?: string): ProgramError;
}

const KEY_FIX = 'A key is a name or a string, as in { age: 3, "Home town": X }.';

/** Undefined if the braces hold code. */
export function readObject(reader: TermReader, braces: SyntaxNode): Structure | undefined {
  if (braces.getChild("NoFields")) return objectOf(new Map());
  const others = braces.getChildren("Field");
  const [, body, context, next] = children(braces);
  const steps = body?.name === "Body" && context?.name === "Context" ? children(body) : [];
  if (
    steps.length !== 1 ||
    (others.length === 0 && (next?.name !== "}" || !isKey(reader, steps[0]!)))
  ) {
    if (others.length === 0) return undefined;
    throw reader.error(braces, "an object must begin with a key and a colon", KEY_FIX);
  }
  const fields = new Map<string, Term>();
  const add = (keyNode: SyntaxNode, field: SyntaxNode): void => {
    const term = reader.term(keyNode);
    const key =
      spellingOf(term) ??
      (isStructure(term) && term === term.functor.atom ? term.functor.name : undefined);
    if (key === undefined)
      throw reader.error(keyNode, "this cannot be the key of a field", KEY_FIX);
    if (fields.has(key)) throw reader.error(keyNode, `the field ${key} is given twice`);
    fields.set(key, reader.term(children(field).at(-1)!));
  };
  add(steps[0]!, context!);
  for (const field of others)
    add(
      children(field).find(({ name }) => name !== ",")!,
      field,
    );
  return objectOf(fields);
}

/** With a variable before its colon, `{ Trigger : Context }` is a plan. */
function isKey({ source }: TermReader, node: SyntaxNode): boolean {
  if (node.name === "String" || (source instanceof Template && source.holes.has(node.from)))
    return true;
  return node.name === "Literal" && children(node).length === 1 && node.firstChild!.name === "Atom";
}
