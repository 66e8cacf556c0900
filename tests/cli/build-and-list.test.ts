import { linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { canBeBuilt } from "../../src/session/build-image.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { DOUBLERS } from "../support/listings.ts";
import { play, sessionOf } from "../support/sessions.ts";

const { spectrum48: LISTING } = DOUBLERS;

describe.each(MACHINES.map((machine) => [machine.name, machine]))("building for %s", (machine, { formats }) => {
  it.each(formats.filter((format) => format.read && canBeBuilt(format)).map(({ name }) => name))(
    "makes a %s that starts by itself",
    async (format) => {
      const folder = scratchFolder({ "in.txt": DOUBLERS[machine] });
      expect(typein(folder, ["build", "in.txt", "--machine", machine, "--format", format]).status).toBe(0);
      const session = await sessionOf(new Uint8Array(readFileSync(join(folder, `in.${format}`))), { machine });
      expect(play(session, 'wait input; type "21\\n"; wait stop').screen.join("\n")).toContain("TWICE 42");
    },
  );
});

describe("build and list", () => {
  it("go from an image to text and back to the same image", () => {
    const folder = scratchFolder({ "game.txt": LISTING });
    typein(folder, ["build", "game.txt"]);
    const { stdout } = typein(folder, ["list", "game.tap"]);
    expect(stdout).toMatch(/^# machine: spectrum48\n[\s\S]*\n10 BRIGHT 1\n/);
    typein(folder, ["build", "-", "-o", "again.tap"], { input: stdout });
    expect(readFileSync(join(folder, "again.tap"))).toEqual(readFileSync(join(folder, "game.tap")));
  });

  it("show a tape's files, take the one chosen, and say what is left out", () => {
    const folder = scratchFolder({ "a.txt": `# name: one\n${LISTING}`, "b.txt": "# name: two\n10 BRIGHT 0\n" });
    typein(folder, ["build", "a.txt", "b.txt"]);
    const both = scratchFolder({
      "both.tap": Buffer.concat(["a.tap", "b.tap"].map((name) => readFileSync(join(folder, name)))),
    });
    expect(typein(both, ["list", "both.tap", "--catalogue"]).stdout).toMatch(/1 +one .*\n +2 +two /);
    expect(typein(both, ["list", "both.tap", "--file", "two"]).stdout).toContain("10 BRIGHT 0");
    expect(typein(both, ["build", "both.tap", "--file", "2", "-o", "x.tzx"]).stderr).toContain(
      'leaves out file 1, "one"',
    );
  });

  it("go on after a bad input, and write nothing for it", () => {
    const folder = scratchFolder({ "bad.txt": `${LISTING}40 LET a=\n`, "good.txt": LISTING });
    const { status, stderr } = typein(folder, ["build", "bad.txt", "good.txt", "--out-dir", "out"]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^bad\.txt:4:10: error: line 40: /m);
    expect(readdirSync(join(folder, "out"))).toEqual(["good.tap"]);
  });

  it("name the damage in a tape, and a program that is too big", () => {
    const lines = Array.from({ length: 900 }, (_, index) => `${index + 1} BRIGHT 1: REM ${"x".repeat(60)}\n`);
    const folder = scratchFolder({ "game.txt": LISTING, "big.txt": lines.join("") });
    typein(folder, ["build", "game.txt"]);
    const cut = scratchFolder({ "cut.tap": readFileSync(join(folder, "game.tap")).subarray(0, 40) });
    expect(typein(cut, ["build", "cut.tap", "-o", "x.tzx"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cut\.tap.*byte \d+/),
    });
    expect(typein(folder, ["build", "big.txt"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/big\.txt:\d+.*bytes/),
    });
    expect([...readdirSync(cut), ...readdirSync(folder).sort()]).toEqual([
      "cut.tap",
      "big.txt",
      "game.tap",
      "game.txt",
    ]);
  });

  it.each([
    [["list", "game.txt", "--out-dir", "."], /is an input/],
    [["list", "game.txt", "-o", "link.txt"], /is an input/],
    [["build", "game.txt", "other/game.txt"], /would both be written to game\.tap/],
    [["build", "game.txt", "other/game.txt", "-o", "x.tap"], /--out-dir/],
    [["build", "game.txt", "-o", "x.doc"], /names no format/],
    [["build", "game.txt", "-o", "x.tap", "--format", "tzx"], /disagrees/],
    [["build", "game.txt", "--format", "atr", "--machine", "spectrum48"], /spectrum48 has no format "atr"/],
    [["build", "game.txt", "--ram", "7"], /no 7 KB model/],
    [["build", "game.txt", "--machine", "c64"], /spectrum48, zx81/],
    [["build", "absent.txt"], /absent\.txt: there is no such file/],
    [["list", "other", "-o", "other/game.txt"], /is an input/],
    [["repair", "other", "-o", "other/game.txt"], /is an input/],
    [["build", "game.txt", "--format", "xfd", "--machine", "atari800"], /reads xfd but does not write it/],
    [["frobnicate"], /unknown command/],
  ])("refuse %j before writing anything", (parameters, cause) => {
    const folder = scratchFolder({ "game.txt": LISTING, "other/game.txt": LISTING });
    linkSync(join(folder, "game.txt"), join(folder, "link.txt"));
    const { status, stderr, stdout } = typein(folder, parameters);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(cause);
    expect(readdirSync(folder).sort()).toEqual(["game.txt", "link.txt", "other"]);
    expect(readFileSync(join(folder, "game.txt"), "utf8")).toBe(LISTING);
  });
});
