/* Serves the built app and one program, to this machine alone. No path in a request reaches the file system. */
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative, sep } from "node:path";
import type { Program } from "./project.js";

const LOOPBACK = "127.0.0.1";
const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
]);
const HEADERS = {
  // The editor makes its own style sheets, and the worker compiles a project's modules.
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};

export class StudioServer {
  private readonly server: Server = createServer((request, response) =>
    this.respond(request, response),
  );
  private readonly pages = new Map<string, string | Buffer>();
  private readProject: (() => Promise<object>) | undefined = undefined;
  private readonly listeners = new Set<ServerResponse>();

  constructor(folder: string) {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile())
        this.pages.set(`/${relative(folder, path).replaceAll(sep, "/")}`, readFileSync(path));
    }
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://${LOOPBACK}:${this.port}/`;
  }

  async listen(port: number): Promise<void> {
    await once(this.server.listen(port, LOOPBACK), "listening");
  }

  /** `id` tells this project's edits from those of another that the browser has seen. Open pages hear of a change. */
  publish(id: string, program: Program): void {
    this.pages.set("/project.json", JSON.stringify({ ...program, id }));
    for (const listener of this.listeners) listener.write("data: changed\n\n");
  }

  /** Has the project read afresh for each page that asks for it. */
  publishLatest(read: () => Promise<object>): void {
    this.readProject = read;
  }

  private respond(
    { method, url = "", headers: { host = "" } }: IncomingMessage,
    response: ServerResponse,
  ): void {
    const path = url.replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    const begin = (status: number, type = "text/plain"): ServerResponse =>
      response.writeHead(status, { ...HEADERS, "Content-Type": type });
    const page = this.pages.get(path);
    // Another name would be a site that has pointed itself at this machine. The port may be a tunnel's.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) begin(403).end(`Open ${this.url}\n`);
    else if (method !== "GET" && method !== "HEAD")
      begin(405).end("Nothing can be written here.\n");
    else if (path === "/project.json" && this.readProject)
      this.readProject().then(
        (project) => begin(200, TYPES.get(".json")).end(JSON.stringify(project)),
        (error: Error) => begin(503).end(error.message),
      );
    else if (page !== undefined) begin(200, TYPES.get(extname(path))).end(page);
    else if (path !== "/changes") begin(404).end("There is no such page.\n");
    else {
      this.listeners.add(
        begin(200, "text/event-stream").on("close", () => this.listeners.delete(response)),
      );
      response.flushHeaders();
    }
  }
}
