import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { TypeinError } from "../errors.ts";
import { causeOf } from "./files.ts";
import type { SiteFiles } from "./site-files.ts";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8080;
const PORTS_TO_TRY = 20;

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/** Only the files given are served: no request reaches the disk. */
function respond(files: SiteFiles, request: IncomingMessage, response: ServerResponse): void {
  const path = (request.url ?? "/").split("?")[0].slice(1) || "index.html";
  const content = files.get(path);
  const refuse = (status: number, reason: string): void => {
    response.writeHead(status, { "Content-Type": CONTENT_TYPES[".txt"] }).end(`${reason}\n`);
  };
  // Another site can point its own name at 127.0.0.1, and must not read the user's articles and ROMs that way.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? "")) refuse(403, "Use 127.0.0.1.");
  else if (request.method !== "GET" && request.method !== "HEAD") refuse(405, "Only GET is served.");
  else if (content === undefined) refuse(404, "Not found.");
  else {
    const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff" });
    response.end(content);
  }
}

/** With no port it takes the usual one, or the next that is free. */
export async function serveFiles(files: SiteFiles, port?: number): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => respond(files, request, response));
  for (let candidate = port ?? USUAL_PORT; ; candidate++) {
    try {
      await once(server.listen(candidate, LOOPBACK), "listening");
      return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
    } catch (error) {
      if (port === undefined && candidate < USUAL_PORT + PORTS_TO_TRY) continue;
      throw new TypeinError(
        "usage",
        `cannot serve on port ${candidate}: ${causeOf(error)}; choose another with --port`,
      );
    }
  }
}
