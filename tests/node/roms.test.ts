import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chooseFirmware } from "../../src/firmware/firmware.ts";
import { exportableRoms } from "../../src/firmware/manifest.ts";
import { wasmInitialMemory } from "../../src/firmware/wasm-data.ts";
import { contribEntries } from "../../src/node/roms/download.ts";
import { fetchRoms } from "../../src/node/roms/fetch-roms.ts";
import { exportedRoms } from "../../src/node/site-files.ts";
import { BIN, scratchFolder, typein } from "../support/cli.ts";
import { DOUBLERS } from "../support/listings.ts";
import { romPath } from "../support/machines.ts";

const ALTIRRA = ["altirra-basic", "altirra-os-800", "altirra-os-xl"];

function tarOf(name, content) {
  const header = Buffer.alloc(512);
  header.write(name);
  header.write(
    ["0000755\0", "0000000\0", "0000000\0", `${content.length.toString(8).padStart(11, "0")}\0`].join(""),
    100,
  );
  header.write(`00000000000\0${" ".repeat(8)}0`, 136);
  header.write("ustar\u000000", 257);
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  return Buffer.concat([header, content, Buffer.alloc(1024 + (-content.length & 511))]);
}

function debOf(program) {
  const members = {
    "debian-binary": Buffer.from("2.0\n"),
    "control.tar.gz": gzipSync(tarOf("./control", Buffer.from("Package: atari800\n"))),
    "data.tar.gz": gzipSync(tarOf("./usr/bin/atari800", program)),
  };
  const parts = Object.entries(members).flatMap(([name, content]) => [
    Buffer.from(`${name.padEnd(16)}${"0".padEnd(12)}0     0     100644  ${`${content.length}`.padEnd(10)}\`\n`),
    content,
    Buffer.alloc(content.length % 2, "\n"),
  ]);
  return Buffer.concat([Buffer.from("!<arch>\n"), ...parts]);
}

async function listening(server) {
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function fetchFromLoopback(status, body, { proxy = "", debian = undefined } = {}) {
  setVariables({ http_proxy: proxy, no_proxy: "" });
  const origin = await listening(createServer((_, response) => response.writeHead(status).end(body)));
  const packages = { atari800: { debian, url: `${origin}/a.deb`, member: "usr/bin/atari800" } };
  const folder = scratchFolder();
  const failures = await fetchRoms({ names: ALTIRRA, folder, progress: () => {}, packages });
  return { failures, files: readdirSync(folder).sort() };
}

describe("fetching firmware", () => {
  const program = () => {
    const images = ALTIRRA.map((name) => readFileSync(romPath(name)));
    // A false start: the same first bytes, followed by something else.
    return Buffer.concat([images[0].subarray(0, 64), Buffer.alloc(999, 7), ...images]);
  };

  it("finds the images in a .deb from a web server", async () => {
    expect(await fetchFromLoopback(200, debOf(program()))).toEqual({
      failures: [],
      files: ALTIRRA.map((name) => `${name}.rom`),
    });
  });

  it("goes through the proxy that the environment names", async () => {
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(socket, connect(Number(url.split(":")[1]), "127.0.0.1"), socket, () => {});
    });
    const { files } = await fetchFromLoopback(200, debOf(program()), { proxy: await listening(proxy) });
    expect([files.length, tunnels.length]).toEqual([ALTIRRA.length, 1]);
  });

  it("asks the registry that the project's .npmrc names", async () => {
    const asked = [];
    const registry = await listening(
      createServer(({ url }, response) => asked.push(url) && response.writeHead(404).end("{}")),
    );
    const npmrc = `@emulatorjs:registry=${registry}\nnoproxy=127.0.0.1\nupdate-notifier=false`;
    const cwd = scratchFolder({ "package.json": "{}", ".npmrc": npmrc, "a.bas": DOUBLERS.zx81 });
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));
    const child = spawn(process.execPath, [BIN, "run", "a.bas"], { cwd, env: { ...env, TYPEIN_ROMS: "cache" } });
    expect(await once(child, "exit")).toEqual([3, null]);
    expect(asked).toContain("/@emulatorjs%2fcore-81");
  });

  it.runIf(existsSync("/etc/apt"))("takes the other route where apt gives a later release", async () => {
    const script = '#!/bin/sh\ncase "$*" in *download*) /bin/cp "$0.deb" later.deb; echo >"$0.asked";; esac\n';
    const tools = scratchFolder({ "apt-get": script, "apt-get.deb": debOf(program().toReversed()) });
    chmodSync(join(tools, "apt-get"), 0o755);
    setVariables({ PATH: tools });
    const { files } = await fetchFromLoopback(200, debOf(program()), { debian: "atari800/bookworm" });
    expect([files.length, existsSync(join(tools, "apt-get.asked"))]).toEqual([ALTIRRA.length, true]);
  });

  it("stores nothing from a package whose image has another hash", async () => {
    const altered = program();
    altered[altered.length - 100] ^= 1;
    expect(await fetchFromLoopback(200, debOf(altered))).toEqual({
      failures: [expect.stringContaining("SHA-256")],
      files: [],
    });
  });

  it.each([
    [404, "", /HTTP status 404/],
    [200, "<html>Sign in to the hotel's network</html>", /holds no usr\/bin\/atari800/],
  ])("says why a download of status %i was no use", async (status, body, cause) => {
    expect((await fetchFromLoopback(status, body)).failures).toEqual([expect.stringMatching(cause)]);
  });

  it("lays a module's data segments out at their addresses", () => {
    const data = [2, 0, 0x41, 2, 0x0b, 1, 0xaa, 0, 0x41, 0x80, 1, 0x0b, 2, 0xbb, 0xcc];
    const memory = wasmInitialMemory(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 1, 0, 11, data.length, ...data));
    expect([memory[2], memory[3], memory[128], memory[129]]).toEqual([0xaa, 0, 0xbb, 0xcc]);
  });

  it("turns only Debian's own apt sources to contrib, of the suite that has the release", () => {
    const mirror = "http://mirror.example/debian";
    const list = `deb ${mirror} trixie main\ndeb ${mirror} trixie-updates main\ndeb ${mirror}-security trixie-security main
# deb x\ndeb https://vendor.example/apt stable main\n`;
    expect(contribEntries(list, "bookworm")).toBe(`deb ${mirror} bookworm contrib\n`);
    const stanza = (suites, components) => `Types: deb\nURIs: ${mirror}\nSuites: ${suites}\nComponents: ${components}`;
    const stanzas = [
      stanza("trixie trixie-updates", "main"),
      stanza("trixie-security", "main"),
      "URIs: https://vendor.example\nComponents: main",
    ];
    expect(contribEntries(stanzas.join("\n\n"), "bookworm")).toBe(stanza("bookworm", "contrib"));
  });
});

describe("the ROM folder", () => {
  it("says which file to put where when nothing can be downloaded", () => {
    const folder = scratchFolder({ "a.bas": DOUBLERS.spectrum48 });
    const { status, stderr } = typein(folder, ["run", "a.bas"], {
      env: { TYPEIN_ROMS: join(folder, "cache"), PATH: "" },
    });
    expect(status).toBe(3);
    expect(stderr).toContain("npm is not installed");
    expect(stderr).toContain(join(folder, "cache", "spectrum-48.rom"));
  });

  it("says that an image is corrupt, and how", () => {
    const rom = readFileSync(romPath("zx81"));
    const folder = scratchFolder({
      "a.bas": DOUBLERS.zx81,
      "cut/zx81.rom": rom.subarray(1),
      "bad/zx81.rom": rom.toReversed(),
    });
    expect(typein(folder, ["run", "a.bas", "--roms", "cut"]).stderr).toMatch(
      /zx81.rom is corrupt.*8191 bytes, not 8192/,
    );
    expect(typein(folder, ["run", "a.bas", "--roms", "bad"]).stderr).toMatch(/zx81.rom is corrupt.*SHA-256 is wrong/);
    expect(typein(folder, ["roms", "--roms", "bad"]).stdout).toMatch(/zx81 +corrupt/);
  });

  it("says that it cannot be written, before anything is downloaded", () => {
    // A folder below a file, since root may write to a read-only one.
    const folder = scratchFolder({ "a.bas": DOUBLERS.zx81 });
    const { status, stderr } = typein(folder, ["run", "a.bas"], { env: { TYPEIN_ROMS: "a.bas/roms" } });
    expect(status).toBe(3);
    expect(stderr).toMatch(/a.bas.roms cannot be written.*\n.*TYPEIN_ROMS/);
    expect(stderr).not.toContain("fetching");
  });

  it("is not needed for a tape, but is for a snapshot", () => {
    const folder = scratchFolder({ "a.bas": DOUBLERS.spectrum48 });
    expect(typein(folder, ["build", "a.bas", "-o", "a.tap", "--roms", "none"]).status).toBe(0);
    expect(typein(folder, ["build", "a.bas", "-o", "a.sna", "--roms", "none"]).status).toBe(3);
    expect(readdirSync(folder).sort()).toEqual(["a.bas", "a.tap"]);
  });

  it("knows an image by its hash under any name, and not by its name", () => {
    const rom = readFileSync(romPath("spectrum-48"));
    const folder = scratchFolder({
      "a.bas": DOUBLERS.spectrum48,
      "good/48.BIN": rom,
      "bad/spectrum-48.rom": rom.toReversed(),
    });
    expect(typein(folder, ["run", "a.bas", "--roms", "good"]).status).toBe(0);
    expect(typein(folder, ["run", "a.bas", "--roms", "bad"]).status).toBe(3);
  });

  it("does not put a known image in another's slot", () => {
    const folder = scratchFolder({ "a.rom": readFileSync(romPath("zx81")) });
    const refusal = { status: 2, stderr: expect.stringContaining("is the known image zx81") };
    expect(typein(folder, ["roms", "add", "a.rom", "--slot", "amsdos", "--roms", "r"])).toMatchObject(refusal);
  });

  it("takes an unknown image only in a named slot, and says so in each run", () => {
    const patched = readFileSync(romPath("spectrum-48"));
    patched[0x3900] ^= 1;
    const folder = scratchFolder({ "a.bas": DOUBLERS.spectrum48, "mine.rom": patched });
    expect(typein(folder, ["roms", "add", "mine.rom", "--roms", "r"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--slot/),
    });
    expect(typein(folder, ["roms", "add", "mine.rom", "--slot", "zx81", "--roms", "r"]).status).toBe(2);
    expect(typein(folder, ["roms", "add", "mine.rom", "--slot", "spectrum-48", "--roms", "r"]).status).toBe(0);
    const { firmware } = JSON.parse(typein(folder, ["run", "a.bas", "--roms", "r", "--json"]).stdout);
    expect(firmware).toEqual([expect.stringMatching(/^spectrum-48\.custom-[\da-f]{8}$/)]);
  });

  it("prefers Atari's own images, and never exports them", () => {
    const images = ["altirra-basic", "atari-basic-c", "zx81.custom-00000000"].map((name) => ({
      name,
      bytes: new Uint8Array(1),
    }));
    const { firmware, missing } = chooseFirmware(
      { basic: ["atari-basic-c", "altirra-basic"], os: ["atari-os-b", "altirra-os-800"] },
      images,
    );
    expect([firmware.basic.name, missing]).toEqual(["atari-basic-c", ["altirra-os-800"]]);
    expect([...exportedRoms(images).files.keys()]).toEqual(["roms/altirra-basic.rom", "roms/TERMS.txt"]);
    expect(exportableRoms()).toHaveLength(14);
  });
});
