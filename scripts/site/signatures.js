// The library's signatures as Markdown, from the declarations that the compiler has made of the source.
import { readFileSync } from "node:fs";
import ts from "typescript";

const { name: PACKAGE, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const ENTRIES = Object.entries(exports).flatMap(([path, { types }]) =>
  types ? { name: PACKAGE + path.slice(1), file: types } : [],
);

const fenced = (code) => `\`\`\`ts\n${code}\n\`\`\``;
const alphabetical = (one, other) => one.localeCompare(other, "en");

// Names are only followed, never checked, so the standard library need not be read.
const program = ts.createProgram(
  ENTRIES.map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
);
const checker = program.getTypeChecker();
const resolved = (symbol) =>
  symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** For each symbol, the name that it is shown by, and the entry points that export it. */
const known = new Map();

export function signatures() {
  const imports = ENTRIES.map(readEntry);
  const exported = [...known.keys()];
  const named = namedBy(exported);
  return [
    "",
    "## What each entry point exports",
    "Most programs need only `createSociety`, and the methods of [`Society`](#society) and [`Agent`](#agent).",
    fenced(imports.join("\n\n")),
    "## Functions, classes and constants",
    ...sectionsOf(exported.filter((symbol) => !known.get(symbol).isType)),
    "## Types",
    ...sectionsOf(exported.filter((symbol) => known.get(symbol).isType)),
    "## Types that cannot be imported",
    "The signatures above name these, though no entry point exports them. A number after a name only tells it from another.",
    ...sectionsOf(named),
  ].join("\n\n");
}

/** Notes the exports of an entry point. Returns the statement that would import its values. */
function readEntry({ name: entry, file }) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(file));
  const values = [];
  for (const symbol of checker.getExportsOfModule(module)) {
    const { entries = [] } = known.get(resolved(symbol)) ?? {};
    const isType = symbol.declarations.some(ts.isTypeOnlyExportDeclaration);
    known.set(resolved(symbol), { name: symbol.name, isType, entries: [...entries, entry] });
    if (!isType) values.push(symbol.name);
  }
  return `import { ${values.sort(alphabetical).join(", ")} } from "${entry}";`;
}

/** The types that the exports name, and what those extend. Any further would be the runtime's own business. */
function namedBy(exported) {
  const found = new Set(exported);
  const visit = (node, isExport) => {
    if (isHidden(node)) return;
    const symbol = typeNamedBy(node);
    const isBase = symbol && ts.findAncestor(node, ts.isHeritageClause);
    if (isBase || (symbol && isExport && !(symbol.flags & ts.SymbolFlags.Class))) found.add(symbol);
    ts.forEachChild(node, (child) => visit(child, isExport));
  };
  for (const symbol of found)
    for (const declaration of symbol.declarations) visit(declaration, exported.includes(symbol));
  return [...found].slice(exported.length);
}

/** The symbol, if the node is the name of one of our types or constants. */
function typeNamedBy(node) {
  if (!ts.isIdentifier(node)) return undefined;
  const symbol = resolved(checker.getSymbolAtLocation(node));
  const { Class, Interface, TypeAlias, BlockScopedVariable } = ts.SymbolFlags;
  const file = symbol?.declarations?.[0].getSourceFile();
  const isOurs = file && !program.isSourceFileFromExternalLibrary(file);
  return isOurs && symbol.flags & (Class | Interface | TypeAlias | BlockScopedVariable)
    ? symbol
    : undefined;
}

/** A type of the runtime's may have the same name as a public one, and must not be taken for it. */
function nameOf(symbol) {
  if (!known.has(symbol)) {
    const taken = new Set(Array.from(known.values(), ({ name }) => name));
    let { name } = symbol;
    for (let count = 2; taken.has(name); count++) name = `${symbol.name}_${count}`;
    known.set(symbol, { name, entries: [] });
  }
  return known.get(symbol).name;
}

function isHidden(node) {
  const isPrivate = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;
  return ts.isClassElement(node) && (isPrivate || node.name?.text === "#private");
}

/** A section for each name. Several entry points make their own `createSociety`, which is shown once. */
function sectionsOf(symbols) {
  return [...new Set(symbols.map(nameOf))].sort(alphabetical).flatMap((name) => {
    const texts = new Map();
    for (const symbol of symbols.filter((each) => nameOf(each) === name)) {
      const text = symbol.declarations.map(print).join("\n");
      texts.set(text, [...(texts.get(text) ?? []), ...known.get(symbol).entries]);
    }
    const parts = [...texts].flatMap(([text, entries]) => [
      entries.length > 0 ? `From \`${entries.join("`, `")}\`.` : "",
      fenced(text),
    ]);
    return [`### \`${name}\``, ...parts];
  });
}

/** The declaration with its comments and public names, and without what is private. */
function print(declaration) {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const source = node.getSourceFile().text;
  let [text, position] = ["", node.jsDoc?.at(-1).getStart() ?? node.getStart()];
  const replace = (start, end, by) => {
    text += source.slice(position, start) + by;
    position = end;
  };
  const visit = (each) => {
    if (isHidden(each)) replace(each.pos, each.end, "");
    else if (typeNamedBy(each)) replace(each.getStart(), each.end, nameOf(typeNamedBy(each)));
    else ts.forEachChild(each, visit);
  };
  visit(node);
  return (
    (text + source.slice(position, node.end))
      .replace(/^(export )?(declare )?/gm, "")
      .replace(/import\("[^"]*"\)\./g, "")
      // The page breaks a comment's lines where they fit.
      .replace(/\n *\*(\/| )/g, (all, end) => (end === "/" ? " */" : " "))
      .replace(/^ +/gm, (indent) => " ".repeat(Math.ceil(indent.length / 2)))
  );
}
