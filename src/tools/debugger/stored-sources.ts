import type { Source } from "../../kernel/source.js";
import { languageOf } from "../../library/languages.js";
import type { Society } from "../../society/society.js";

/**
 * By name: the texts of the plans that a society has, or is still following. An intention outlasts an edit to its file,
 * and a host may give many texts under one name. Such sources are renamed, so that no place leads to the wrong text.
 */
export function distinguishSources({ agents }: Society): Map<string, string> {
  const texts = new Map<string, string>();
  const seen = new Set<Source>();
  /** By the name as written, and then by text. */
  const versions = new Map<string, Map<string, string>>();
  const add = (source: Source | undefined, isEarlier: boolean): void => {
    // A belief, a goal or steps that the host has given have a source too, which is no file.
    if (!source || seen.has(source) || !languageOf(source.name)) return;
    const { name, text } = source;
    const names = versions.get(name) ?? versions.set(name, new Map()).get(name)!;
    if (!names.has(text)) {
      const mark = isEarlier ? `earlier${names.size > 1 ? ` ${names.size}` : ""}` : names.size + 1;
      names.set(text, names.size > 0 ? name.replace(/\.\w+$/, ` (${mark})$&`) : name);
    }
    seen.add(Object.assign(source, { name: names.get(text)! }));
    texts.set(source.name, text);
  };
  for (const { plans } of new Set(Array.from(agents.values(), ({ executive }) => executive.plans)))
    for (const { span } of plans) add(span?.source, false);
  const current = new Set(texts.keys());
  for (const { executive, beliefs } of agents.values()) {
    const frames = executive.intentions().flatMap((intention) => intention.frames());
    const spans = frames.flatMap(({ step, plan }) => [step?.span, plan.span]);
    for (const { span } of beliefs.all()) spans.push(span);
    for (const span of spans) add(span?.source, current.has(span?.source.name ?? ""));
  }
  return texts;
}
