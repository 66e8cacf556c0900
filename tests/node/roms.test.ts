import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { chooseFirmware } from "../../src/firmware/firmware.ts";
import { exportableRoms } from "../../src/firmware/manifest.ts";
import { wasmInitialMemory } from "../../src/firmware/wasm-data.ts";
import { contribEntries } from "../../src/node/roms/download.ts";
import { fetchRoms } from "../../src/node/roms/fetch-roms.ts";
import { exportedRoms } from "../../src/node/site-files.ts";
import { scratchFolder, typein } from "../support/cli.ts";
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

async function fetchFromLoopback(status, body) {
  const server = createServer((_, response) => response.writeHead(status).end(body)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const packages = { atari800: { url: `http://127.0.0.1:${server.address().port}/a.deb`, member: "usr/bin/atari800" } };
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

  it("turns only Debian's own apt sources to contrib", () => {
    const list =
      "deb http://mirror.example/debian bookworm main\n# deb x\ndeb https://vendor.example/apt stable main\n";
    expect(contribEntries(list)).toBe("deb http://mirror.example/debian bookworm contrib\n");
    const stanza = "Types: deb\nURIs: http://mirror.example/debian\nSuites: bookworm\nComponents: ";
    expect(contribEntries(`${stanza}main\n\nURIs: https://vendor.example\nComponents: main`)).toBe(`${stanza}contrib`);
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
    expect(exportableRoms()).toHaveLength(10);
  });
});
