// What every page of the site has around its text.
import { escapeHtml, linkFrom } from "./pages.js";

export function frame({ address, title, html, sections }, contents) {
  const to = (target) => escapeHtml(linkFrom(address, target));
  const item = (page) => {
    const current = page.address === address ? ' aria-current="page"' : "";
    return `<li><a href="${to(page.address)}"${current}>${escapeHtml(page.title)}</a></li>`;
  };
  const parts = [];
  for (const group of contents) {
    if (group.isPart) parts.push([]);
    parts.at(-1).push(group);
  }
  const menu = parts.map((groups) => {
    const isOpen = groups.some(({ pages }) => pages.some((page) => page.address === address));
    const lists = groups.map(
      ({ title, isPart, pages }) =>
        (isPart ? "" : `<p>${escapeHtml(title)}</p>`) +
        (pages.length > 0 ? `<ul>${pages.map(item).join("")}</ul>` : ""),
    );
    return `<details${isOpen ? " open" : ""}><summary>${escapeHtml(groups[0].title)}</summary>${lists.join("")}</details>`;
  });
  const outline = sections
    .filter(({ level }) => level === 2)
    .map(({ id, title }) => `<li><a href="#${escapeHtml(id)}">${escapeHtml(title)}</a></li>`);

  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} · Conatus</title>
<link rel="icon" href="${to("studio/icon.svg")}">
<link rel="stylesheet" href="${to("style.css")}">
<script type="module" src="${to("search.js")}"></script>
</head>
<body>
<header>
<a class="skip" href="#text">Skip to the text</a>
<a class="home" href="${to("index.html")}"><img src="${to("studio/icon.svg")}" alt="">Conatus</a>
<form role="search"><input type="search" aria-label="Search the manual" placeholder="Search"></form>
<a class="contents" href="#contents">Contents</a>
<a href="${to("studio/index.html")}">Studio</a>
</header>
<main id="text">
<section id="results" hidden><h1>Search</h1><p role="status"></p><ol></ol></section>
<article>${html}</article>
</main>
<nav id="contents" aria-label="Contents">${menu.join("")}</nav>
${outline.length > 1 ? `<nav id="outline" aria-label="On this page"><p>On this page</p><ul>${outline.join("")}</ul></nav>` : ""}
</body>
</html>
`;
}
