import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect as dial, createServer } from "node:net";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { needed } from "./browser.js";
import { BIN, folderWith, ROOT } from "./command.js";

/** A process that lasts no longer than the test. `says` waits for some output of either kind. */
function background({ onTestFinished }, program, args, options = {}) {
  const child = spawn(program, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (bytes) => child.emit("output", (output[name] += bytes)));
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  const kill = (signal = "SIGKILL") => (child.kill(signal), ended);
  onTestFinished(async () => void (await kill()));
  const says = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () =>
        ((found) => found && resolve(found))(pattern.exec(output.stdout + output.stderr));
      child.on("output", look);
      look();
      void ended.then(() =>
        reject(new Error(`it ended without saying ${pattern}:\n${output.stdout}${output.stderr}`)),
      );
    });
  return { child, output, ended, kill, says };
}

/** A server on loopback, and a way to run the command against it. */
export async function natsServer(context, { args = [], cwd = ROOT } = {}) {
  const [program, store] = [needed("nats-server", context), folderWith({}, context)];
  let [server, port] = [undefined, "-1"];
  const start = async () => {
    server = background(context, program, [
      "--addr",
      "127.0.0.1",
      "--port",
      port,
      "--jetstream",
      "--store_dir",
      store,
      ...args,
    ]);
    [, port] = await server.says(/client connections on 127\.0\.0\.1:(\d+)[^]*Server is ready/);
  };
  await start();
  const url = `nats://127.0.0.1:${port}`;
  const conatus = (words, env = {}) =>
    background(
      context,
      process.execPath,
      [BIN, ...words, ...(words.includes("--nats") ? [] : ["--nats", url])],
      { cwd, env: { ...process.env, ...env } },
    );
  /** Another program's connection. */
  const client = async () => {
    const nats = await connect({ servers: url, maxReconnectAttempts: -1, reconnectTimeWait: 50 });
    context.onTestFinished(() => nats.close());
    return { nats, manager: await jetstreamManager(nats) };
  };
  return { url, port, conatus, client, start, kill: () => server.kill() };
}

/** A project of agents, each with a file of its own name, and a server. `part` runs some of the agents. */
export async function natsProject(context, agents, args = []) {
  const files = Object.entries(agents).map(([name, text]) => [`${name}.asl`, text]);
  const roster = `MAS p { agents: ${Object.keys(agents).join("; ")}; }`;
  const cwd = folderWith({ "p.mas2j": roster, ...Object.fromEntries(files) }, context);
  const server = await natsServer(context, { cwd, args });
  const part = (only, ...rest) =>
    server.conatus(["run", "p.mas2j", "--no-check", "--only", only, ...rest]);
  return { ...server, cwd, part };
}

/** What a guest publishes. */
export function fromGuest(to, performative, code, rest = {}) {
  const content = { code };
  return JSON.stringify({
    format: 1,
    kind: "message",
    from: "shop",
    to,
    performative,
    content,
    ...rest,
  });
}

/**
 * A link to a server on loopback. While it `isSilent` it passes nothing on, not even the end of a connection.
 * `cut` closes its connections, and so do any bytes from the server for which `loses` is true.
 */
export async function linkTo({ onTestFinished }, port, loses = undefined) {
  const sockets = new Set();
  const link = { url: "", isSilent: false, cut: () => sockets.forEach((each) => each.destroy()) };
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = dial({ port: Number(port), host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => undefined);
      from.on("close", () => sockets.delete(from) && !link.isSilent && to.destroy());
      from.on("data", (bytes) => {
        if (from === far && loses?.(bytes)) from.destroy();
        else if (!link.isSilent) to.write(bytes);
      });
    }
  }).listen(0, "127.0.0.1");
  onTestFinished(() => (link.cut(), void proxy.close()));
  await once(proxy, "listening");
  link.url = `127.0.0.1:${proxy.address().port}`;
  return link;
}
