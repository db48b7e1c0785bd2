#!/usr/bin/env node
// Starts the command from V8's code cache, which saves most of the time that loading it would take.
// Under another version of Node, V8 turns the cache down and compiles the source as usual.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const filename = join(__dirname, "bundle.js");
const cache = join(__dirname, "bundle.cache");
const script = new Script(readFileSync(filename, "ascii"), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
module.exports = { script, cache };
script.runInThisContext()(require, pathToFileURL(__filename).href, (name) => import(name));
