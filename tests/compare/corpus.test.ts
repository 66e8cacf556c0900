import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import { build, diff, list, tokenize } from "../../src/node/library.ts";
import { describeWithShared, sharedBytes, sharedFiles, sharedPath } from "../support/requirements.ts";

/** How many programs of each family are tried. `DIFF_PROGRAMS=200` takes them all. */
const PROGRAMS = Number(process.env.DIFF_PROGRAMS ?? 3);
const FAMILIES = [
  { machine: "spectrum48", folder: "spectrum/tape", name: /\.(tap|tzx)$/, format: "tzx" },
  { machine: "zx81", folder: "zx81/tape", name: /\.p$/, format: "p" },
  { machine: "atari800", folder: "atari/bas", name: /(?<!retok)\.bas$/, format: "cas" },
  { machine: "cpc6128", folder: "cpc/tokenized", name: /\.bas$/, format: "dsk" },
];
/** What the real ROMs made of each program: its LIST, and that entered again. */
const ROM_FORMS = {
  "atari/bas": (stem) => [`atari/bas/${stem}.lst`, `atari/bas/${stem}.retok.bas`],
  "cpc/tokenized": (stem) => [`cpc/listed/${stem}.6128.txt`],
};
/** Where the CPC's own LIST loses something: what follows a zero byte, line 0, and a line's 256th character. */
const LOST_BY_LIST = {
  "040-inks.bas": ["changed 40", "changed 90"],
  "053-ere.bas": ["removed 0"],
  "097-ramdisc.bas": ["changed 210"],
};

function seeded(seed: number) {
  return (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
}

const numberOf = (row: string) => Number.parseInt(row, 10);
const brief = ({ differences }) => differences.map(({ kind, a, b }) => `${kind} ${(a ?? b).number}`);

/** Changes a number and a string, removes a line and adds one, as far as the program allows. */
function edited(rows: string[], dialect, random) {
  const result = [...rows];
  const expected = [];
  const numbers = rows.map(numberOf);
  // A line with a comment above it is listed as tokens.
  const free = [...rows.keys()].filter((at) => numbers[at] > 0 && !/^# \d/.test(rows[at - 1] ?? ""));
  const pick = (fits) => {
    const fitting = free.filter(fits);
    const at = fitting[random(fitting.length)];
    if (at !== undefined) free.splice(free.indexOf(at), 1);
    return at;
  };
  const change = (kind: string, shape: RegExp, alter: (text: string) => string) => {
    const piecesOf = (at) =>
      /\{(=|LENGTH|RAW|\$)/.test(rows[at])
        ? []
        : dialect
            .parseLine(rows[at])
            .pieces.filter((it) => it.kind === kind && shape.test(rows[at].slice(it.start, it.end)));
    const at = pick((at) => piecesOf(at).length > 0 && dialect.parseLine(rows[at]).problems.length === 0);
    if (at === undefined) return;
    const { start, end } = piecesOf(at)[random(piecesOf(at).length)];
    const text = alter(rows[at].slice(start, end));
    result[at] = rows[at].slice(0, start) + text + rows[at].slice(end);
    expected.push({ number: numbers[at], kind: "changed", within: { start, end: start + text.length } });
  };
  change("number", /^[2-8]\d?$/, (digits) => `${Number(digits) + 1}`);
  change("string", /^"[A-Y][A-Z ]*"$/, (text) => `"Z${text.slice(2)}`);
  const added = pick((at) => numbers[at + 1] > numbers[at] + 1);
  if (added !== undefined) {
    result[added] += `\n${numbers[added] + 1} REM QUITE A NEW ONE`;
    expected.push({ number: numbers[added] + 1, kind: "added" });
  }
  const removed = pick((at) => rows.length > 4 && !rows[at].includes("{"));
  if (removed !== undefined) {
    result.splice(removed, 1);
    expected.push({ number: numbers[removed], kind: "removed" });
  }
  return { text: result.join("\n"), expected: expected.sort((x, y) => x.number - y.number) };
}

describeWithShared("the corpus's programs", () => {
  for (const { machine, folder, name, format } of FAMILIES) {
    const all = sharedFiles("corpus", folder).filter((file) => name.test(file));
    const files = all.filter((file, at) => at % Math.ceil(all.length / PROGRAMS) === 0 || file in LOST_BY_LIST);
    const { dialect } = machineNamed(machine);

    it.each(files)(`${folder}/%s is the same in all its forms`, async (file) => {
      const image = sharedBytes("corpus", folder, file);
      const byRom = (ROM_FORMS[folder]?.(file.replace(/\.bas$/, "")) ?? [])
        .filter((path) => existsSync(sharedPath("corpus", path)))
        .map((path) => sharedBytes("corpus", path));
      const text = await list(image);
      for (const form of [text, await build(text, { format }), ...byRom]) {
        const found = await diff(image, form);
        const lost = (byRom.includes(form) && LOST_BY_LIST[file]) || [];
        expect([brief(found), found.renumbered]).toEqual([lost, []]);
        expect(found.a.lines).toBeGreaterThan(0);
      }
    });

    it.each(files)(`${folder}/%s shows exactly its edits, and the errata make them`, async (file) => {
      const image = sharedBytes("corpus", folder, file);
      const rows = (await list(image)).split("\n");
      const { text, expected } = edited(rows, dialect, seeded(all.indexOf(file) + 1));
      const found = await diff(image, text, { writeErrata: true });
      expect(brief(found)).toEqual(expected.map(({ kind, number }) => `${kind} ${number}`));
      for (const [at, { within }] of expected.entries()) {
        if (!within) continue;
        const [change, ...others] = found.differences[at].changes;
        expect([change.b.start >= within.start, change.b.end <= within.end, others]).toEqual([true, true, []]);
      }
      const linesOf = async (input, options = {}) => (await list(input, options)).match(/^\d.*/gm);
      const wanted = await linesOf(await build(text));
      expect(await linesOf(await build(image, { errata: found.errata }))).toEqual(wanted);

      const back = await diff(text, image, { writeErrata: true });
      expect((await tokenize(text, { errata: back.errata })).bytes).toEqual((await tokenize(rows.join("\n"))).bytes);
    });
  }
});
