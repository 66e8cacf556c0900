/** Files of one name, put on a disk image. */

import { describe, expect, it } from "vitest";
import { given, imageOf, open } from "./support.ts";

describe.each([
  ["atari800", "atr"],
  ["cpc6128", "dsk"],
])("a disk for the %s", (machine, format) => {
  const diskOf = (menu: number, part: number) =>
    imageOf(machine, format, { "MENU.BAS": `10 PRINT ${menu}`, "PART.BAS": `10 PRINT ${part}` });
  const merged = async (files, together = false) => {
    const source = await open(diskOf(1, 2), { with: given(files), together });
    const printed = ({ program }) => source.machine.dialect.list(program).lines.at(-1).replace("10 PRINT ", "");
    const { entries } = source.medium.image;
    return { files: entries.map((file) => `${file.name} ${printed(file)}`), notes: source.notes.join(" ") };
  };

  it("keeps every file of two disks that are put together", async () => {
    const { files, notes } = await merged({ [`other.${format}`]: diskOf(3, 4) }, true);
    expect(files).toEqual(["MENU.BAS 1", "PART.BAS 2", "MENU2.BAS 3", "PART2.BAS 4"]);
    expect(notes).toContain('another of that name is called "MENU2.BAS"');
  });

  it("keeps files whose names differ only past the eighth letter", async () => {
    const { files, notes } = await merged({ "adventure1.bas": "10 PRINT 3", "adventure2.bas": "10 PRINT 4" });
    expect(files).toEqual(["MENU.BAS 1", "PART.BAS 2", "ADVENTUR.BAS 3", "ADVENTU2.BAS 4"]);
    expect(notes).toContain('also holds "ADVENTUR.BAS" and "ADVENTU2.BAS"');
  });

  it("lets a given file take the place of a part, and not of the program to start", async () => {
    const { files, notes } = await merged({ "part.bas": "10 PRINT 3", "menu.bas": "10 PRINT 4" });
    expect(files).toEqual(["MENU.BAS 1", "PART.BAS 3", "MENU2.BAS 4"]);
    expect(notes).toContain('own "PART.BAS" gives way');
  });
});
