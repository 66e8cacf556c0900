import { get } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { serveFiles } from "../../src/node/server.ts";

async function served() {
  const { server, url } = await serveFiles(new Map([["index.html", "<p>app"]]), 0);
  onTestFinished(() => void server.close());
  const statusOf = (options) =>
    new Promise((resolve) => get(url, options, (response) => resolve(response.resume().statusCode)));
  return { url, statusOf };
}

it("serves its own files on loopback, and nothing else", async () => {
  const { url, statusOf } = await served();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await statusOf({ path: "/?from=home" })).toBe(200);
  expect(await statusOf({ path: "/../package.json" })).toBe(404);
  expect(await statusOf({ headers: { host: "elsewhere.example" } })).toBe(403);
});

it("says when the port that was asked for is taken", async () => {
  const { url } = await served();
  await expect(serveFiles(new Map(), Number(new URL(url).port))).rejects.toThrow(/address already in use.*--port/);
});
