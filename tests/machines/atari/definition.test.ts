import { describe, expect, it } from "vitest";
import { atari800, atari800xl } from "../../../src/machines/atari/definition.ts";

const problems = (definition, text: string) =>
  definition
    .modelProblems(definition.dialect.parseLine(text), text)
    .map(({ start, end, worksOn }) => [text.slice(start, end), worksOn]);

describe("what a model lacks", () => {
  it.each([
    ["10 GRAPHICS 12", [["12", "atari800xl"]]],
    ["10 X=1:GR.15+16:GR.0", [["15+16", "atari800xl"]]],
    ["10 GRAPHICS 31", [["31", "atari800xl"]]],
    ["10 POKE 756,204", [["204", "atari800xl"]]],
    ["10 GRAPHICS 8+16:GRAPHICS 12-X:GRAPHICS M:POKE 755,204:X=STICK(3)", []],
  ])("on the 800: %s", (text, expected) => {
    expect(problems(atari800, text)).toEqual(expected);
  });

  it.each([
    ["10 X=STICK(2)+PADDLE(3)", [["2", "atari800"]]],
    ["10 GRAPHICS 15:X=STRIG(1)", []],
  ])("on the XL: %s", (text, expected) => {
    expect(problems(atari800xl, text)).toEqual(expected);
  });
});

describe.each([atari800, atari800xl])("the $name", ({ keyboard, knownAddresses }) => {
  const names = keyboard.rows.flat().map(({ name }) => name);

  it("has the keys that its legends and chords name", () => {
    const legends = keyboard.rows
      .flat()
      .flatMap(({ legends = [] }) => legends.flatMap(({ presses }) => presses.flat()));
    const chords = [..."Az09\"'@[]\\^_|", "Enter", "Backspace", "Delete", "ArrowLeft"].flatMap(keyboard.chordFor);
    expect([...legends, ...chords].filter((name) => !names.includes(name))).toEqual([]);
    expect(new Set(names).size).toBe(names.length);
  });

  it("knows each address once", () => {
    expect(new Set(knownAddresses.map(({ address }) => address)).size).toBe(knownAddresses.length);
  });
});
