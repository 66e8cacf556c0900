import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { checkSource } from "../../src/intake/check/check-source.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { repairSource } from "../../src/intake/repair/repair-source.ts";
import { describeWithShared, sharedBytes, sharedFiles, sharedPath } from "../support/requirements.ts";
import { errorsOf, open } from "./samples.ts";

const MACHINES = { atari: "atari800", cpc: "cpc6128", spectrum: "spectrum48", zx81: "zx81" };
const NO_LISTING = "charlierob-quicksilva_character_board_example_3.txt";
/** What is wrong with the files that do not build. */
const CAUSES = {
  "thinkyhead-miner.ulst": "GOTO or GOSUB",
  "boriel-bas-4inarow.bas": "another dialect",
  "boriel-bas-comecoquitos.bas": "another dialect",
  "boriel-bas-snake_en.bas": "another dialect",
  "jsanjose-example.bas": "another dialect",
  "kostya261-udgeditorutf.bas": "U+0421",
  "ryangray-hitch-h-p2txt-r.txt": "a string is needed",
  "ryangray-hitch-h-p2txt-z.bas": "a string is needed",
};
/** One scanned program, twice: it POKEs adr+c, +l, +2 and +3, and draws in ink O. */
const MISREAD_LINES = { "t10-cpc4801.txt": [130, 170], "t31-cpc4801.txt": [130, 170] };

describeWithShared("the corpus's listings", () => {
  const texts = Object.entries(MACHINES).flatMap(([family, machine]) =>
    sharedFiles("corpus", family, "text").map((name) => ({
      name,
      machine,
      bytes: sharedBytes("corpus", family, "text", name),
    })),
  );

  it.each(texts.filter(({ name }) => name !== NO_LISTING))(
    "$name builds or says why, and is repaired only where it was misread",
    async ({ name, machine, bytes }) => {
      const source = await open(bytes, { candidates: [machine] });
      const errors = checkSource(source).filter(({ severity }) => severity === "error");
      if (name in CAUSES) expect(errors.map(({ message }) => message).join()).toContain(CAUSES[name]);
      else expect([source.machine.name, errors, source.catalogue.length]).toEqual([machine, [], 1]);
      expect(repairSource(source).applied.map(({ line }) => line)).toEqual(MISREAD_LINES[name] ?? []);
    },
  );

  it("include one that is only prose", async () => {
    await expect(open(sharedBytes("corpus/zx81/text", NO_LISTING))).rejects.toThrow("no BASIC listing");
  });

  it("give what the CPC stores on loading them", async () => {
    const files = ["text", "listed"].flatMap((folder) =>
      sharedFiles("corpus/cpc", folder).map((name) => ({
        folder,
        name,
        stored: `corpus/cpc/retokenized/${name.split(".")[0]}.6128.bin`,
      })),
    );
    // The CPC drops a row that has no number, where we take it for the rest of the line above.
    const compared = files.filter(
      ({ name, stored }) => !/\.464\.|t00-demo6/.test(name) && existsSync(sharedPath(stored)),
    );
    const differing = [];
    for (const { folder, name, stored } of compared) {
      const { program } = await open(sharedBytes("corpus/cpc", folder, name), { machine: "cpc6128" });
      if (!program || !Buffer.from(sharedBytes(stored)).includes(Buffer.from(program.bytes))) differing.push({ name });
    }
    expect(compared.length).toBeGreaterThan(100);
    expect(differing.map(({ name }) => name)).toEqual([]);
  });

  it.each([
    ["bimmobiles_-_listing.txt", "bimmobiles.tap"],
    ["zx_stock_exchange_-_listing.txt", "zx_stock_exchange.tap"],
  ])("unwrap %s to the lines of its tape", async (text, tape) => {
    const code = (source: Awaited<ReturnType<typeof open>>) =>
      listSource(source)
        .text.split("\n")
        .filter((line) => /^\s*\d/.test(line))
        .map((line) => line.replace(/"[^"]*"|\{=\d+\}|\s/g, ""));
    const source = await open(sharedBytes("corpus/spectrum/text", `marvbloke-${text}`));
    expect(errorsOf(source)).toEqual([]);
    expect(code(source)).toEqual(code(await open(sharedBytes("corpus/spectrum/tape", `marvbloke-${tape}`))));
  });
});
