import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import { spectrumBasic, timexBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { recordingZ80s } from "../../cpu/z80/recording-z80.ts";
import { romPath } from "../../support/machines.ts";
import { CHARACTERS_OF_2068, random2068Lines, randomSpectrumLines } from "../spectrum/random-lines.ts";
import { randomZx81Lines } from "../zx81/random-lines.ts";
import { lineOfKeys, seededRandom } from "./random-lines.ts";
import { hex } from "./support.ts";

const EDIT_LINE = 0x6000;
const STACK = 0x7ffe;
const RETURNED = 0x7fff;
const NO_ERROR = 0xff;

/** `at` holds the addresses of system variables; IY points at ERR_NR. */
const MACHINES = [
  {
    rom: "spectrum-48",
    dialect: spectrumBasic,
    characters: spectrumCharacters,
    randomLines: randomSpectrumLines,
    lineScan: 0x1b17,
    endOfLine: 0x0d,
    at: { errNr: 23610, errSp: 23613, eLine: 23641, mem: 23656, memBot: 23698, ends: [23649, 23651, 23653] },
  },
  {
    rom: "ts2068-home",
    dialect: timexBasic,
    characters: CHARACTERS_OF_2068,
    randomLines: random2068Lines,
    lineScan: 0x1a27,
    ramTop: 23730,
    endOfLine: 0x0d,
    at: { errNr: 23610, errSp: 23613, eLine: 23641, mem: 23656, memBot: 23698, ends: [23649, 23651, 23653] },
  },
  {
    rom: "zx81",
    dialect: zx81Basic,
    characters: zx81Characters,
    randomLines: randomZx81Lines,
    lineScan: 0x0cba,
    endOfLine: 0x76,
    at: { errNr: 16384, errSp: 16386, eLine: 16404, mem: 16415, memBot: 16477, ends: [16410, 16412] },
  },
];

/** Runs the ROM's own syntax check on an edit line, and gives what it leaves there, or null if it refuses. */
function syntaxCheck({ rom, characters, lineScan, endOfLine, at, ramTop }: (typeof MACHINES)[number]) {
  const image = readFileSync(romPath(rom));
  const { cpu, bus, run } = recordingZ80s({
    fetch: (address) => `opcode = memory[${address}]; $t += 4;`,
    read: (address, target) => `${target} = memory[${address}];`,
    write: (address, value) => `if ((${address}) >= 0x4000) memory[${address}] = ${value};`,
    idle: () => "",
    trapWhen: `$pc === ${RETURNED}`,
  })("plainZ80");
  const { memory } = bus;
  const words = new DataView(memory.buffer, memory.byteOffset);
  return (codes: number[]) => {
    const line = [characters.codeOf("1") ?? 0, ...codes, endOfLine];
    memory.fill(0).set(image);
    memory.set([...line, 0x80], EDIT_LINE);
    memory[at.errNr] = NO_ERROR;
    const spare = endOfLine === 0x0d ? 1 : 0;
    const pointers = [
      [at.errSp, STACK - 2],
      [STACK - 2, RETURNED],
      [at.eLine, EDIT_LINE],
      [at.mem, at.memBot],
    ];
    if (ramTop) pointers.push([ramTop, STACK - 256]);
    for (const address of at.ends) pointers.push([address, EDIT_LINE + line.length + spare]);
    for (const [address, value] of pointers) words.setUint16(address, value, true);
    Object.assign(cpu, { pc: lineScan, sp: STACK - 2, iy: at.errNr, t: 0, trappedAt: -1 });
    expect(run(20_000_000)).toBe(true);
    if (memory[at.errNr] !== NO_ERROR) return null;
    return hex(memory.subarray(EDIT_LINE + 1, words.getUint16(at.ends[0], true) - spare));
  };
}

describe.each(MACHINES)("against the syntax check of $rom", (machine) => {
  const { dialect, characters, randomLines } = machine;

  function disagreements(keyLists: string[][]) {
    const check = syntaxCheck(machine);
    return keyLists.flatMap((keys) => {
      // The 2068 checks these in its other ROM: the tests of typing have them.
      if (dialect === timexBasic && /SAVE|LOAD|MERGE|VERIFY/.test(keys.join())) return [];
      const { codes, text } = lineOfKeys(1, keys, characters);
      // As tokens, so that the grammar is judged, and not the finding of keywords in print.
      const exact = keys.map((key) => (key.length > 1 ? `{${key}}` : /[ a-z*<>]/i.test(key) ? `{'${key}'}` : key));
      const { program, problems } = dialect.tokenize([`1 ${exact.join("").replace(/\{(?==)/g, "{$7B}")}`]);
      const ours = problems.some(({ severity }) => severity === "error") ? null : hex(program.bytes.subarray(4));
      const rom = check(codes);
      return ours === rom ? [] : [{ text, ours, rom }];
    });
  }

  it("stores the same bytes for valid lines", () => {
    expect(disagreements(randomLines(7, 400).map(({ keys }) => keys))).toEqual([]);
  });

  it("accepts and refuses the same damaged lines", () => {
    const random = seededRandom(8);
    const lines = randomLines(9, 1500).map(({ keys }) => keys);
    const pool = lines.flat();
    const damaged = lines.map((keys) =>
      keys.toSpliced(random(keys.length + 1), random(2), ...(random(3) ? [pool[random(pool.length)]] : [])),
    );
    // A leading digit joins the line number, parameter slots hold leftovers, and a printed "" is the quote image.
    const comparable = damaged.filter(
      (keys) =>
        keys[0]?.length > 1 &&
        !/DEF FN.\$?\([^)]/.test(keys.join("")) &&
        (dialect !== zx81Basic || !keys.join("").includes('""')),
    );
    expect(disagreements(comparable)).toEqual([]);
  }, 60_000);

  it("gives any literal the same five bytes", () => {
    const random = seededRandom(10);
    const digits = (most: number) => Array.from({ length: 1 + random(most) }, () => random(10)).join("");
    const literals = Array.from({ length: 600 }, () => {
      const exponent = random(2) ? `E${["", "-", "+"][random(3)]}${random(70)}` : "";
      return `${random(4) ? digits(random(2) ? 3 : 14) : "0"}${random(3) ? `.${digits(random(9) ? 8 : 45)}` : ""}${exponent}`;
    });
    expect(disagreements(literals.map((literal) => ["PRINT", ...literal]))).toEqual([]);
  }, 60_000);
});
