// Turns a file of the repository into a page of the site.
import { readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path/posix";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { highlight } from "./highlight.js";
import { exampleWith, studioLinks } from "./programs.js";
import { signatures } from "./signatures.js";

/** Its lists of links are the site's contents. */
export const HOME = "docs/README.md";
const SIGNATURES = "docs/reference/api.md";

// HTML in a page is shown as text, which is the default.
const markdown = new MarkdownIt();
export const { escapeHtml } = markdown.utils;

export function addressOf(path) {
  if (path === HOME) return "index.html";
  if (path.startsWith("docs/")) return relative("docs", path).replace(/\.md$/, ".html");
  return `files/${path}.html`;
}

/** Every link is relative, so that the site works from any folder. */
export const linkFrom = (address, target) => relative(dirname(address), target);

const wordsOf = ({ children }) =>
  children.map(({ type, content }) => (type === "softbreak" ? " " : content)).join("");

/** Each heading of the page, with the link that begins each item beneath it. */
export function contentsOf(path) {
  const groups = [];
  const tokens = markdown.parse(readFileSync(path, "utf8"), {});
  for (const [index, token] of tokens.entries()) {
    const { type, tag } = tokens[index - 1] ?? {};
    if (type === "heading_open" && tag !== "h1")
      groups.push({ title: wordsOf(token), isPart: tag === "h2", pages: [] });
    const [link, text] =
      token.children?.filter((each) => each.type !== "text" || each.content) ?? [];
    if (tokens[index - 2]?.type === "list_item_open" && link.type === "link_open") {
      const address = addressOf(join(dirname(path), link.attrGet("href")));
      groups.at(-1).pages.push({ title: text.content, address });
    }
  }
  return groups;
}

export function readPage(path) {
  const address = addressOf(path);
  const text = readFileSync(path, "utf8");
  if (!path.endsWith(".md")) {
    const block = codeBlock(address, path, highlight(text, path), exampleWith(path));
    const title = basename(path);
    return {
      address,
      title,
      html: `<h1>${escapeHtml(title)}</h1>${block}`,
      linked: [],
      sections: [],
    };
  }
  const whole = text.replace(/^<!--.*-->/, "") + (path === SIGNATURES ? signatures() : "");
  const tokens = markdown.parse(whole, {});
  const sections = nameSections(tokens, address);
  const linked = redirectLinks(tokens, path);
  const html = markdown.renderer.render(tokens, markdown.options, {
    address,
    links: studioLinks(tokens.filter(({ type }) => type === "fence")),
    // Among the signatures, a name leads to its declaration.
    anchors: new Map(path === SIGNATURES ? sections.map(({ title, id }) => [title, id]) : []),
  });
  return { address, title: sections[0].title, html, linked, sections };
}

/** Gives each heading the anchor that it has on GitHub. Returns the sections, with their words for the search. */
function nameSections(tokens, address) {
  const slugger = new Slugger();
  const sections = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") {
      const title = wordsOf(tokens[index + 1]);
      const [id, page] = [slugger.slug(title), sections[0]?.title ?? title];
      token.attrSet("id", id);
      sections.push({ address, id, page, title, level: Number(token.tag[1]), text: "" });
    } else if (token.content && tokens[index - 1].type !== "heading_open")
      sections.at(-1).text += `${token.children ? wordsOf(token) : token.content} `;
  }
  return sections;
}

/** Points links at the site's pages. Returns the files that they led to. */
function redirectLinks(tokens, path) {
  return tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => {
      const attribute = { link_open: "href", image: "src" }[token.type];
      const [, file, anchor] = /^(?!https?:)([^#]+)(.*)/.exec(token.attrGet(attribute) ?? "") ?? [];
      if (!file) return [];
      const target = join(dirname(path), file);
      token.attrSet(attribute, linkFrom(addressOf(path), addressOf(target)) + anchor);
      return target;
    });
}

function codeBlock(address, name, code, program) {
  const href = `${linkFrom(address, "studio/index.html")}#${program}`;
  const link = program ? `<a href="${escapeHtml(href)}">Open in the studio</a>` : "";
  const caption =
    name || link ? `<figcaption><span>${escapeHtml(name)}</span>${link}</figcaption>` : "";
  // What scrolls must be within the keyboard's reach.
  return `<figure class="code">${caption}<pre tabindex="0"><code>${code}</code></pre></figure>\n`;
}

Object.assign(markdown.renderer.rules, {
  fence(tokens, index, options, { address, links, anchors }) {
    const { info, content } = tokens[index];
    const [language, file = ""] = info.split(" file=");
    const code = highlight(content, file || `.${language}`, anchors);
    return codeBlock(address, file, code, links.get(tokens[index]));
  },
  table_open: () => '<div class="table" tabindex="0"><table>',
  table_close: () => "</table></div>",
});
