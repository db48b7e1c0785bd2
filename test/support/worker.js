// Runs once in each of Vitest's workers, before any test.
import { register } from "node:module";

register("./source-hooks.js", import.meta.url);
process.setSourceMapsEnabled(true);
