import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { TypeinError } from "../errors.ts";
import { causeOf } from "./files.ts";
import type { SiteFiles } from "./site-files.ts";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8080;
const PORTS_TO_TRY = 20;

/** Serves a folder, and files that are only in memory. */
function responder(folder: string, files: SiteFiles): RequestListener {
  const serveFolder = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    const content = files.get((request.url ?? "/").split("?")[0].slice(1));
    response.setHeader("X-Content-Type-Options", "nosniff");
    // Another site can point its own name at 127.0.0.1, and must not read the user's articles and ROMs that way.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? ""))
      response.writeHead(403).end("Use 127.0.0.1.\n");
    else if (request.method !== "GET" && request.method !== "HEAD")
      response.writeHead(405).end("Only GET is served.\n");
    else if (content === undefined) serveFolder(request, response);
    else
      response.writeHead(200, { "Content-Type": "application/octet-stream", "Cache-Control": "no-cache" }).end(content);
  };
}

/** With no port it takes the usual one, or the next that is free. */
export async function serveFiles(
  folder: string,
  files: SiteFiles,
  port?: number,
): Promise<{ server: Server; url: string }> {
  const server = createServer(responder(folder, files));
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
