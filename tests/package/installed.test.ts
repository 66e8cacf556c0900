import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { exportableRoms } from "../../src/firmware/manifest.ts";
import { filesBelow, startServer, writeFiles } from "../support/cli.ts";
import { romPath } from "../support/machines.ts";
import { asJpeg, snippet } from "../support/made-pages.ts";
import { projectRoot } from "../support/requirements.ts";

const INSTALL_TIME_LIMIT = 600_000;
const folder = mkdtempSync(join(tmpdir(), "typein-package-"));
const repository = join(folder, "repository");
// Without what `npm test` and Vitest put there, as in a user's shell.
const usersEnvironment = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_)|VITEST|NODE_ENV|TYPEIN_ROMS)/.test(name),
);
const env = {
  ...Object.fromEntries(usersEnvironment),
  XDG_CACHE_HOME: join(folder, "cache"),
  npm_config_prefer_offline: "true",
};

const call = (cwd, command, ...parameters) =>
  execFileSync(command, parameters, { cwd, env, encoding: "utf8", stdio: "pipe" });

function codeBlocks(page, language) {
  const blocks = readFileSync(join(projectRoot, page), "utf8").matchAll(
    new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"),
  );
  return [...blocks].map(([, code]) => code);
}

function install(name, specifier) {
  const project = join(folder, name);
  writeFiles(project, { "package.json": '{ "private": true, "type": "module" }' });
  call(project, "npm", "install", specifier);
  return project;
}

beforeAll(() => {
  // The working tree as a repository of its own, so that uncommitted work is tested too.
  const files = call(projectRoot, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(projectRoot, name)))) {
    mkdirSync(dirname(join(repository, file)), { recursive: true });
    cpSync(join(projectRoot, file), join(repository, file));
  }
  call(repository, "git", "init");
  call(repository, "git", "add", ".");
  call(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Test");
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

const SOURCES = {
  tarball: () => join(folder, call(projectRoot, "npm", "pack", "--pack-destination", folder).trim().split("\n").at(-1)),
  git: () => `git+${pathToFileURL(repository)}`,
};

describe.each(Object.keys(SOURCES))("the package, installed from %s", (source) => {
  let project = "";
  let bin = "";
  beforeAll(() => {
    project = install(source, SOURCES[source]());
    bin = join(project, "node_modules/.bin/typein");
  }, INSTALL_TIME_LIMIT);

  it("runs an exhibit, keeping the firmware outside itself", () => {
    expect(JSON.parse(call(project, bin, "run", "towers", "--json"))).toMatchObject({
      machine: "zx81",
      firmware: ["zx81"],
    });
    expect(existsSync(join(env.XDG_CACHE_HOME, "typein/roms/zx81.rom"))).toBe(true);
  });

  it("reads a page and runs it", async () => {
    writeFiles(project, { "page.jpg": await asJpeg(await snippet(["10 LET T=4", '20 PRINT "SUM ";T', "30 STOP"])) });
    expect(call(project, bin, "read", "page.jpg", "--machine", "zx81")).toContain('20 PRINT "SUM ";T');
    expect(call(project, bin, "run", "page.jpg", "--machine", "zx81")).toContain("SUM 4");
  });

  it("serves the app, the element and the firmware", async () => {
    const { url, stop } = await startServer([], [bin], { cwd: project, env });
    onTestFinished(stop);
    for (const path of ["", "type-in.js", "player/worker.js", "roms/zx81.rom"])
      expect((await fetch(url + path)).status).toBe(200);
  });

  it("runs the manual's example of the library, and has its types", () => {
    writeFiles(project, {
      "example.js": codeBlocks("docs/library.md", "js")[0],
      "typed.ts": 'import { list } from "typein";\nexport const wrong: Promise<number> = list("10 CLS");\n',
    });
    expect(call(project, process.execPath, "example.js")).toMatch(/stopped[\s\S]* 42/);
    const tsc = [
      join(projectRoot, "node_modules/.bin/tsc"),
      ["--noEmit", "--strict", "--module", "nodenext", "typed.ts"],
    ];
    const errors = spawnSync(...tsc, { cwd: project, encoding: "utf8" }).stdout.match(/error TS.*/g);
    expect(errors).toEqual([expect.stringContaining("'Promise<string>' is not assignable")]);
  });

  it("holds no ROM, as bytes or encoded, and no article", () => {
    const files = filesBelow(join(project, "node_modules/typein"));
    expect(Object.keys(files).filter((path) => /\.rom$|originals\/(?!README)/.test(path))).toEqual([]);
    const everything = Buffer.concat(Object.values(files));
    for (const { name } of exportableRoms()) {
      const rom = readFileSync(romPath(name));
      // Base64 has three alignments.
      const samples = [0, 1, 2].map((shift) => rom.subarray(0x500 + shift, 0x530 + shift));
      const forms = [samples[0], samples[0].toString("hex"), ...samples.map((sample) => sample.toString("base64"))];
      expect(
        forms.filter((form) => everything.includes(form)),
        name,
      ).toEqual([]);
    }
  });

  if (source !== "tarball") return;
  it("runs the README's commands", () => {
    const commands = codeBlocks("README.md", "console")[0].replaceAll(/^\$ /gm, "");
    const shell = { cwd: project, env: { ...env, PATH: dirname(bin) + delimiter + env.PATH }, encoding: "utf8" };
    const { status, stderr } = spawnSync("bash", ["-eo", "pipefail", "-c", commands], shell);
    expect(status, stderr).toBe(0);
    for (const made of ["towers.png", "double.tzx", "report/index.html", "kept/bagit.txt"]) {
      expect(existsSync(join(project, made)), made).toBe(true);
    }
  });
});
