// Colours code as the studio's editor does.
import { highlightingFor, language } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { highlightCode } from "@lezer/highlight";
import { createJiti } from "jiti";
import MarkdownIt from "markdown-it";

const { highlighting, languageFor } = await createJiti(import.meta.url).import(
  "../../studio/editor/languages.ts",
);
const { escapeHtml } = new MarkdownIt().utils;

/** The code as HTML, by its file's extension. A word that is among `anchors` becomes a link. */
export function highlight(code, file, anchors = new Map()) {
  if (file === ".console") return escapeHtml(code).replace(/^\$ .*/gm, "<b>$&</b>");
  const state = EditorState.create({ extensions: [languageFor(file), highlighting] });
  if (!state.facet(language)) return escapeHtml(code);
  const style = (tags) => highlightingFor(state, tags);
  // Outside an import, a word in lower case is more likely a member than the export of that name.
  const isName = (word) => anchors.has(word) && (code.startsWith("import ") || /^[A-Z]/.test(word));
  const linked = (word) =>
    isName(word) ? `<a href="#${anchors.get(word)}">${word}</a>` : escapeHtml(word);
  let html = "";
  function add(text, classes) {
    const isProse = /comment|string/.test(classes);
    const words = isProse ? escapeHtml(text) : text.split(/\b/).map(linked).join("");
    html += classes ? `<span class="${classes}">${words}</span>` : words;
  }
  highlightCode(code, state.facet(language).parser.parse(code), { style }, add, () =>
    add("\n", ""),
  );
  return html;
}
