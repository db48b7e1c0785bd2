import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { BIN, folderWith, ROOT } from "./command.js";

export const SHOP = [process.execPath, join(ROOT, "test/mcp/shop.js")];

/** The SDK's own client, on a server that it starts in `cwd`. `calls` lists what has reached the shop. */
export async function connect([command, ...args], { cwd = folderWith(), ...options } = {}) {
  const log = join(cwd, "shop.log");
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env: { SHOP_LOG: log },
    stderr: "pipe",
  });
  const client = new Client({ name: "test", version: "1.0.0" }, options);
  let stderr = "";
  transport.stderr.on("data", (bytes) => (stderr += bytes));
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = (name, input = {}, more = {}) => client.callTool({ name, arguments: input }, more);
  return {
    client,
    transport,
    cwd,
    call,
    /** The first text of a call's result, marked if that is an error. */
    async text(...given) {
      const { isError, content } = await call(...given);
      return `${isError ? "error: " : ""}${content[0].text}`;
    },
    stderr: () => stderr,
    calls: (name) =>
      (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [])
        .map((line) => JSON.parse(line))
        .filter(([each]) => each === name)
        .map(([, input]) => input),
  };
}

export function served(files, words = [], options = {}) {
  const cwd = options.cwd ?? folderWith(files);
  return connect([process.execPath, BIN, "mcp", ...Object.keys(files), ...words], {
    ...options,
    cwd,
  });
}

export function guarded(files, words = [], options = {}) {
  return served(files, [...words, "--guard", "--", ...SHOP], options);
}
