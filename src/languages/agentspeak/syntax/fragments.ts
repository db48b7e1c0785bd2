/* Terms and steps that are read as a society runs: from a string, the prompt or the host. */
import type { Source, Span } from "../../../kernel/source.js";
import type { Term } from "../../../logic/term.js";
import { type Names, resolved } from "../resolution.js";
import { children } from "./nodes.js";
import { parse } from "./parse.js";
import { Reader } from "./reader.js";

/** Its variables are numbered from 0. */
export function readTerm(source: Source, names: Names): Term {
  const reader = new Reader(source);
  return resolve(reader.term(children(parse(source, "TermOnly"))[0]!), reader, names);
}

/** Steps, as the body of a plan. */
export function readSteps(source: Source, names: Names): { body: Term; span: Span } {
  const reader = new Reader(source);
  const tree = parse(source, "StepsOnly");
  const body = reader.body(tree.getChild("Body"), reader.namespace);
  return { body: resolve(body, reader, names), span: reader.span(tree) };
}

function resolve(term: Term, { calls, warnings }: Reader, names: Names): Term {
  for (const each of warnings) names.warn(each.message, each);
  return resolved(term, calls, names);
}
