import { expect, it } from "vitest";
import { build } from "../../src/node/library.ts";
import { scratchFolder, typein } from "../support/cli.ts";

const PAGE = '10 PRINT "LIVES"\n20 LET lives=3: GO SUB 100\n100 RETURN\n';
const STORED = PAGE.replace("=3", "=3{=99}").replace("\n100", "\n25 POKE 23659,0\n100");
const folderWithTape = async () =>
  scratchFolder({ "page.txt": PAGE, "game.tap": await build(STORED, { machine: "spectrum48" }) });

it("marks what differs and exits with 1, and with its errata exits with 0", async () => {
  const folder = await folderWithTape();
  const first = typein(folder, ["diff", "page.txt", "game.tap", "--write-errata", "errata.yaml"]);
  expect(first.status).toBe(1);
  expect(first.stdout).toContain(
    "- 20 LET lives=3: GO SUB 100\n+ 20 LET lives=3{=99}: GO SUB 100\n                ^^^^^\n! B has a hidden number",
  );
  expect(first.stdout).toContain("\n+ 25 POKE 23659,0\n");
  const second = typein(folder, ["diff", "page.txt", "game.tap", "--errata", "errata.yaml", "--json"]);
  expect([second.status, JSON.parse(second.stdout)]).toMatchObject([0, { differences: [], a: { lines: 4 } }]);
});

it("exits with 2 where an input is missing or would be written over", async () => {
  const folder = await folderWithTape();
  for (const rest of [["absent.tap"], ["game.tap", "--write-errata", "page.txt"]]) {
    expect(typein(folder, ["diff", "page.txt", ...rest])).toMatchObject({ status: 2, stdout: "" });
  }
});
