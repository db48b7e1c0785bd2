import { readdirSync, readFileSync } from "node:fs";

/** The licences of the packages in an esbuild bundle, and of some others. */
export function licences({ inputs }, others = []) {
  const bundled = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set([...bundled, ...others.map((name) => `node_modules/${name}`)])].map(
    (folder) => {
      const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
    },
  );
  return `This includes the following packages.\n\n${notices.join("\n\n")}`;
}
