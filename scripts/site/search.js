// The search, which runs in the reader's browser. Its results take the place of the page's text.
import MiniSearch from "minisearch";

const MOST = 20;
const [form, input, article, results, status, list] = [
  "form",
  "input",
  "article",
  "#results",
  "#results p",
  "#results ol",
].map((selector) => document.querySelector(selector));
const inSite = (address) => new URL(address, import.meta.url);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

let loading;

async function load() {
  const sections = await (await fetch(inSite("search.json"))).json();
  const index = new MiniSearch({
    idField: "number",
    fields: ["title", "page", "text"],
    // A name such as `drop_desire` is one word.
    tokenize: (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [],
    searchOptions: {
      combineWith: "AND",
      prefix: true,
      fuzzy: (word) => word.length > 5 && 1,
      boost: { title: 3, page: 1.5 },
      // A signature's heading is one word, which would outrank every page that explains the word.
      boostDocument: (number) => (sections[number].address.endsWith("/api.html") ? 0.4 : 1),
    },
  });
  await index.addAllAsync(
    sections.map((section, number) => ({ ...section, number })),
    { chunkSize: 100 },
  );
  return { sections, index };
}

function resultOf({ address, id, page, title, text }, terms) {
  const at = text.toLowerCase().indexOf(terms[0]);
  const start = at > 60 ? text.indexOf(" ", at - 60) + 1 : 0;
  const item = element("li");
  item.append(
    element("a", {
      href: inSite(`${address}#${id}`),
      textContent: page === title ? page : `${page} › ${title}`,
    }),
    element("p", { textContent: `${start > 0 ? "… " : ""}${text.slice(start, start + 180)} …` }),
  );
  return item;
}

function showResults(isShown) {
  results.hidden = !isShown;
  article.hidden = isShown;
}

async function search() {
  showResults(input.value.trim() !== "");
  if (results.hidden) return;
  scrollTo(0, 0);
  try {
    const { sections, index } = await (loading ??= load());
    const found = index.search(input.value);
    list.replaceChildren(
      ...found.slice(0, MOST).map(({ id, terms }) => resultOf(sections[id], terms)),
    );
    const count =
      ["No section has", "One section has"][found.length] ?? `${found.length} sections have`;
    status.textContent = `${count} these words.${found.length > MOST ? ` Here are the best ${MOST}.` : ""}`;
  } catch {
    loading = undefined;
    status.textContent = "The index could not be fetched.";
  }
}

input.addEventListener("input", search);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  if (!results.hidden) list.querySelector("a")?.click();
});
// A link within this page loads nothing, so its text must be back before the browser looks for the anchor.
addEventListener("click", ({ target }) => target.closest("a:not(.skip)") && showResults(false));
