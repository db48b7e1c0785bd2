import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

export const { version } = require("conatus/package.json") as { version: string };
export const PACKAGE_ROOT = dirname(require.resolve("conatus/package.json"));
