/* What is typed at a prompt may be clauses, or steps with or without a full stop. */
import { Source } from "../../../kernel/source.js";
import { attempt } from "./parse.js";
import { tokenize } from "./tokens.js";

/** The entry as steps, with a space for its full stop. Undefined if it is better read as clauses. */
export function asSteps(source: Source): Source | undefined {
  const steps = withoutFullStop(source);
  const [clausesReach, stepsReach] = [reach(source, "Program"), reach(steps, "StepsOnly")];
  if (clausesReach !== stepsReach) return stepsReach > clausesReach ? steps : undefined;
  // `+b.` could be an empty plan, and `.print(a).` has the shape of a belief.
  const first = tokenize(source.text)[0]?.text ?? "";
  return /^[-+?]|^[^'"]*\./.test(first) ? steps : undefined;
}

/** Whether nothing is wrong with the entry so far, but more must follow. */
export function isUnfinished(source: Source): boolean {
  const tokens = tokenize(source.text);
  const last = tokens.at(-1);
  if (!last) return false;
  if (tokens.some(({ text }) => text === "/*")) return true;
  if (reach(withoutFullStop(source), "StepsOnly") === Infinity) return last.text === ";";
  const furthest = Math.max(reach(source, "Program"), reach(source, "StepsOnly"));
  return furthest >= last.end && furthest < Infinity;
}

/** Where parsing stops, or Infinity if all is well. */
function reach(source: Source, top: "Program" | "StepsOnly"): number {
  const result = attempt(source, top);
  return typeof result === "number" ? result : Infinity;
}

function withoutFullStop(source: Source): Source {
  const { name, text, firstLine } = source;
  const last = tokenize(text).at(-1);
  if (last?.text !== ".") return source;
  return new Source(name, `${text.slice(0, last.start)} ${text.slice(last.end)}`, firstLine);
}
