import { describe, expect, it } from "vitest";
import { MACHINES, machineNamed } from "../../src/machines/registry.ts";
import { charactersOf } from "../../web/app/editor/characters.ts";
import { fontOf } from "../../web/app/editor/rom-font.ts";
import { inPageWords } from "../../web/app/page-wording.ts";
import { firmwareFor } from "../support/machines.ts";

const written = (machine, notation, text) =>
  charactersOf(machineNamed(machine), notation).find((character) => character.text === text)?.written;

describe("the character picker", () => {
  it.each([
    ["spectrum48", "typein", "{INK 2}", "{INK 2}"],
    ["spectrum48", "typein", "{AT 0,0}", "{AT 0,0}"],
    ["spectrum48", "zmakebas", "{INK 2}", "\\{16}\\{2}"],
    ["spectrum48", "zmakebas", "{UDG B}", "\\b"],
    ["spectrum48", "bas2tap", "{UDG B}", "{UDG B}"],
    ["spectrum48", "printed", "{UDG B}", undefined],
    ["zx81", "zxtext2p", "{%A}", "%A"],
    ["zx81", "zmakebas", "{%A}", "a"],
    ["cpc6128", "typein", "{NUL}", undefined],
    ["cpc6128", "typein", "{BEL}", "{BEL}"],
  ])("on %s in %s writes %s as %s", (machine, notation, text, expected) => {
    expect(written(machine, notation, text)).toBe(expected);
  });

  it.each(MACHINES)("offers every character of the $title", (machine) => {
    const offered = charactersOf(machine, "typein").map((character) => character.written);
    const lacking = machine.dialect.specialCharacters.filter(({ text }) => !offered.includes(text));
    expect(lacking.map(({ code }) => code)).toEqual(machine.family === "cpc" ? [0] : []);
  });

  // The shapes are those of the manuals' character tables.
  it.each([
    ["spectrum48", 0x81, [15, 15, 15, 15, 0, 0, 0, 0]],
    ["spectrum48", 0x7f, [0x3c, 0x42, 0x99, 0xa1, 0xa1, 0x99, 0x42, 0x3c]],
    ["zx81", 0x81, [15, 15, 15, 15, 255, 255, 255, 255]],
    ["atari800", 0x12, [0, 0, 0, 255, 255, 0, 0, 0]],
    ["atari800xl", 0x92, [255, 255, 255, 0, 0, 255, 255, 255]],
    ["cpc6128", 0x83, [255, 255, 255, 255, 0, 0, 0, 0]],
  ])("draws %s's code %i from its ROM", (name, code, shape) => {
    const machine = machineNamed(name);
    expect(fontOf(machine.family, firmwareFor(machine))(code)).toEqual(shape);
  });
});

describe("a message in the page", () => {
  it.each([
    ["It is for the ZX81, by its words; --machine chooses another.", "It is for the ZX81, by its words.", "machine"],
    ["it needs 3 KB; it fits with --ram 16", "it needs 3 KB", "ram"],
    ['Braces are printed; "--notation basin" reads some as escapes.', "Braces are printed.", "notation"],
    ['Rows are in no listing: line 4; "list --rows" shows them.', "Rows are in no listing: line 4.", "rows"],
    ["a.tap: block 2 is cut; --salvage takes what can still be read", "a.tap: block 2 is cut", "salvage"],
    ["Bad. It stands; --salvage leaves out lines. Mind that.", "Bad. It stands. Mind that.", "salvage"],
    ["it holds files for the ZX81, which --machine chooses", "it holds files for the ZX81", "machine"],
    ["a:3:12: error: line 30: it ends early [syntax]", "a, line 30: it ends early", undefined],
    ["a:4:1: error: it has no number [syntax]", "a, row 4: it has no number", undefined],
    ['"A --B" is not a statement; try --1', '"A --B" is not a statement; try --1', undefined],
  ])("%s", (message, text, flag) => {
    const reworded = inPageWords(message);
    expect([reworded.text, reworded.flag]).toEqual([text, flag]);
  });
});
