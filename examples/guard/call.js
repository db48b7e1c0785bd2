// Plays the model: starts a server, and makes some calls.
//   node call.js 'TOOL ARGUMENTS'... -- COMMAND...
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const words = process.argv.slice(2);
const [command, ...args] = words.splice(words.indexOf("--")).slice(1);
const client = new Client({ name: "call", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, args }));
for (const call of words) {
  const [, name, input] = /^(\S+)\s*(.*)$/s.exec(call);
  const { isError, content } = await client.callTool({
    name,
    arguments: JSON.parse(input || "{}"),
  });
  console.log(`${isError ? "error" : "ok"}: ${content[0].text}`);
}
await client.close();
