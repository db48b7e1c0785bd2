// The rooms of docs/concepts/architecture.md, lowest first. Rooms in one row do not import each other.
const ROWS = [
  ["kernel"],
  ["logic"],
  ["program"],
  ["beliefs"],
  ["reasoning"],
  ["search", "intentions"],
  ["agent"],
  ["society"],
  ["environments"],
  ["explain", "pictures"],
  ["languages"],
  ["library"],
  ["tools/experiments", "tools/replay", "tools/check", "tools/port"],
  ["tools/journal"],
  ["tools/debugger"],
  ["entries"],
  ["index\\.ts", "syntax\\.ts"],
  ["node"],
];

const downwardsOnly = ROWS.flatMap((row, height) =>
  row.map((room) => {
    const barred = ROWS.slice(height).flatMap((rooms) => rooms.filter((other) => other !== room));
    return {
      name: `${room}-imports-only-lower-rooms`,
      from: { path: `^src/${room}` },
      to: { path: barred.length > 0 ? `^src/(${barred.join("|")})` : "^$" },
    };
  }),
);

const rules = [
  { name: "no-import-circles", from: {}, to: { circular: true } },
  ...downwardsOnly,
  {
    name: "languages-stand-apart",
    from: { path: "^src/languages/([^/]+)/" },
    to: { path: "^src/languages/", pathNot: "^src/languages/($1|lisp)/" },
  },
  {
    name: "only-node-needs-node",
    from: { path: "^src/", pathNot: "^src/node/" },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "the-studio-uses-the-public-library",
    from: { path: "^studio/" },
    to: { path: "^(src|dist)/", pathNot: "^dist/(index|syntax)\\." },
  },
  { name: "imports-resolve", from: { path: "^src/" }, to: { couldNotResolve: true } },
];

export default {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules|^dist/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "types", "default"],
      extensions: [".ts", ".d.ts", ".js"],
    },
  },
};
