import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder, startServer, typein } from "../support/cli.ts";

const LISTING = '# machine: zx81\n10 PRINT "HELLO"\n';

const NAME_PACKAGES = `export async function resolve(specifier, context, next) {
  if (/^(?!node:|file:)[@\\w]/.test(specifier)) (await import("node:fs")).appendFileSync("packages", specifier + "\\n");
  return next(specifier, context);
}`;

it("loads no package that a short listing does not need", () => {
  const folder = scratchFolder({
    "a.txt": LISTING,
    "hooks.mjs": NAME_PACKAGES,
    "register.mjs": 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
  });
  const { stdout } = typein(folder, ["run", "a.txt"], { env: { NODE_OPTIONS: "--import ./register.mjs" } });
  expect(stdout).toContain("HELLO");
  const loaded = new Set(readFileSync(join(folder, "packages"), "utf8").trim().split("\n"));
  expect([...loaded].sort()).toEqual(["commander", "js-base64"]);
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
