import { get } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { serveFiles } from "../../src/node/server.ts";
import { scratchFolder } from "../support/cli.ts";

async function served() {
  const folder = scratchFolder({ "site/index.html": "<p>app", "package.json": "{}" });
  const { server, url } = await serveFiles(join(folder, "site"), new Map([["roms/a.rom", "ROM"]]), 0);
  onTestFinished(() => void server.close());
  const statusOf = (options) =>
    new Promise((resolve) => get(url, options, (response) => resolve(response.resume().statusCode)));
  return { url, statusOf };
}

it("serves its own files on loopback, and nothing else", async () => {
  const { url, statusOf } = await served();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await statusOf({ path: "/?from=home" })).toBe(200);
  expect(await statusOf({ path: "/roms/a.rom" })).toBe(200);
  for (const path of ["/../package.json", "/%2e%2e/package.json"]) expect(await statusOf({ path })).toBe(404);
  expect(await statusOf({ headers: { host: "elsewhere.example" } })).toBe(403);
});

it("says when the port that was asked for is taken", async () => {
  const { url } = await served();
  await expect(serveFiles(scratchFolder(), new Map(), Number(new URL(url).port))).rejects.toThrow(
    /address already in use.*--port/,
  );
});
