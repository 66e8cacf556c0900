import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder, startServer, typein } from "../support/cli.ts";
import { projectRoot } from "../support/requirements.ts";

const LISTING = '# machine: zx81\n10 PRINT "HELLO"\n';

/** Lists a file in a process that first runs `before`, and reports how it started. */
function listAfter(before: string, name: string, content: string | Uint8Array) {
  const folder = scratchFolder({
    [name]: content,
    "probe.mjs": `import { createRequire } from "node:module";
      ${before}
      const { startCommandLine } = await import("${pathToFileURL(join(projectRoot, "bin/start.js"))}");
      const { cachedDataRejected } = startCommandLine();
      const loaded = () => Object.keys(createRequire(import.meta.url).cache).map((path) => path.split("node_modules")[1]);
      process.on("exit", () => console.log(JSON.stringify({ cachedDataRejected, loaded: loaded().join() })));`,
  });
  const printed = execFileSync(process.execPath, ["probe.mjs", "list", name], { cwd: folder, encoding: "utf8" });
  expect(printed).toContain('10 PRINT "HELLO"');
  return JSON.parse(printed.trim().split("\n").at(-1));
}

it("starts from the bytecode that the build saved, and loads no package that a listing does not need", () => {
  const { cachedDataRejected, loaded } = listAfter("", "a.txt", LISTING);
  expect(cachedDataRejected).toBe(false);
  expect(loaded).toContain("commander");
  expect(loaded).not.toMatch(/fflate|htmlparser2|yaml|zod|piscina/);
});

it("compiles the bundle afresh under another Node", () => {
  const otherNode = 'Object.defineProperty(process, "version", { value: "v99.0.0" });';
  expect(listAfter(otherNode, "a.txt", LISTING).cachedDataRejected).toBeUndefined();
});

it("loads a package when an input needs it", () => {
  const folder = scratchFolder({
    "a.zip": zipSync({ "a.txt": Buffer.from(LISTING) }),
    "a.html": "<html><body><pre>10 PRINT &quot;HELLO&quot;</pre></body></html>",
  });
  for (const name of ["a.zip", "a.html"]) {
    expect(typein(folder, ["list", name, "--machine", "zx81"]).stdout).toContain('10 PRINT "HELLO"');
  }
});

it.runIf(process.platform === "linux")("opens the app in the user's browser", async () => {
  const folder = scratchFolder({ browser: '#!/bin/sh\necho "$1" > "$0.opened"\n' });
  chmodSync(join(folder, "browser"), 0o755);
  const env = { PATH: process.env.PATH, HOME: folder, BROWSER: join(folder, "browser") };
  const { url, stop } = await startServer(["--open"], undefined, { env });
  onTestFinished(stop);
  await expect.poll(() => readFileSync(join(folder, "browser.opened"), "utf8"), { timeout: 60_000 }).toBe(`${url}\n`);
});
