import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder, typein } from "../support/cli.ts";

const SOUND = "10 SETCOLOR 2,0,0:X=10\n20 GOSUB 40:END\n40 PRINT X:RETURN\n";
const SCANNED = "10 SETCOLOR 2,0,0:X=1O\n20 GOSUS 40:END\n40 PRINT X:RETURN\n";

it("check gives each diagnostic's place, and fails only on errors", () => {
  const folder = scratchFolder({ "scan.txt": SCANNED, "odd.txt": "10 GRAPHICS 0:GOTO 99\n" });
  expect(typein(folder, ["check", "odd.txt"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^odd\.txt:1:20: warning: /),
  });
  const { status, stdout } = typein(folder, ["check", "scan.txt", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)[0]).toEqual({
    file: "scan.txt",
    line: 1,
    column: 22,
    basicLine: 10,
    severity: "error",
    code: "syntax",
    message: expect.any(String),
  });
});

it("repair prints the mended listing, and writes errata that give it again", () => {
  const folder = scratchFolder({ "scan.txt": SCANNED, "sound.txt": SOUND });
  expect(typein(folder, ["repair", "scan.txt", "--write-errata", "e.yaml"])).toMatchObject({
    status: 0,
    stdout: SOUND,
  });
  expect(typein(folder, ["list", "scan.txt", "--errata", "e.yaml"]).stdout).toBe(
    typein(folder, ["list", "sound.txt"]).stdout,
  );
  expect(readFileSync(join(folder, "scan.txt"), "utf8")).toBe(SCANNED);
  expect(Object.keys(JSON.parse(typein(folder, ["repair", "scan.txt", "--json"]).stdout))).toEqual([
    "listing",
    "applied",
    "suggested",
  ]);
});

it("repair names a row that the mended listing lacks", () => {
  const folder = scratchFolder({ "scan.txt": "10 MODE 1\n15 STOP\n\n20 PR1NT lin,band,gap,A\n" });
  expect(typein(folder, ["repair", "scan.txt"]).stderr).toContain('"20 PR1NT lin,band,gap,A" was left out');
});

it("repair does not write over its input", () => {
  expect(typein(scratchFolder({ "scan.txt": SCANNED }), ["repair", "scan.txt", "-o", "scan.txt"]).status).toBe(2);
});

it("repair does not replace errata with an empty list", () => {
  const folder = scratchFolder({ "sound.txt": SOUND, "e.yaml": "kept" });
  expect(typein(folder, ["repair", "sound.txt", "--write-errata", "e.yaml"]).stderr).toContain("left as it was");
  expect(readFileSync(join(folder, "e.yaml"), "utf8")).toBe("kept");
});
