/*
 * The number by which a recording knows a term. It is part of the format of recordings, so it is
 * apart from the hash that indexes use, which is free to change.
 */
import { storedName } from "../../logic/names.js";
import { isStructure, isText, type Structure, type Term } from "../../logic/term.js";

export function digestOf(term: Term): number {
  if (typeof term === "number") return mix(term | 0, ((term % 1) * 0x3fffffff) | 0);
  if (typeof term === "string") return digestOfString(term);
  if (term.kind === "variable") return term.slot;
  let result = 0;
  let link: Term | undefined = term;
  for (; isStructure(link); link = link.args.at(-1)) {
    result = mix(result, mix(digestOfString(nameOf(link)), link.args.length));
    for (let at = 0; at < link.args.length - 1; at++)
      result = mix(result, digestOf(link.args[at]!));
  }
  return (link === undefined ? result : mix(result, digestOf(link))) || 1;
}

function nameOf(term: Structure): string {
  const { name, spelling } = term.functor;
  return isText(term) && !name.includes(".") ? spelling! : storedName(name);
}

function digestOfString(text: string): number {
  let result = text.length;
  for (let at = 0; at < text.length; at++) result = mix(result, text.charCodeAt(at));
  return result;
}

function mix(seed: number, value: number): number {
  const mixed = Math.imul((Math.imul(seed, 31) + value + 1) | 0, 0x9e3779b1 | 0);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
