import { spawn } from "node:child_process";
import { once } from "node:events";
import { needed } from "./browser.js";
import { BIN, folderWith, ROOT } from "./command.js";

/** A process that lasts no longer than the test. `says` waits for some output of either kind. */
function background({ onTestFinished }, program, args, options = {}) {
  const child = spawn(program, args, { timeout: 80_000, killSignal: "SIGKILL", ...options });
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
  return { child, ended, kill, says };
}

/** A server on loopback, and a way to run the command against it. */
export async function natsServer(context, { args = [], cwd = ROOT } = {}) {
  const [program, store] = [needed("nats-server", context), folderWith()];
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
  return { url, port, conatus, start, kill: () => server.kill() };
}
