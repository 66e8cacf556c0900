/** The judge is the interpreter itself, from the sample disk. */
import { expect, it } from "vitest";
import { atr } from "../../../src/media/atari/atr.ts";
import { atariBasic, turboBasic } from "../../../tokenizers/atari/dialect.ts";
import { withoutSavedState } from "../../../tokenizers/atari/layout-headers.ts";
import { encodeNativeLine } from "../../../tokenizers/atari/native-text.ts";
import { splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { STATEMENT } from "../../../tokenizers/atari/tokens.ts";
import { TURBO_STATEMENTS } from "../../../tokenizers/atari/turbo-tokens.ts";
import { hexOf } from "../../../tokenizers/bytes.ts";
import { fileOfLander } from "../../machines/atari/lander.ts";
import { describeWithShared } from "../../support/requirements.ts";
import { play, sessionOf } from "../../support/sessions.ts";
import { ABBREVIATIONS, EACH_OPERAND, EACH_STATEMENT, ODD_CASES } from "./turbo-statements.ts";

/** What the interpreter saves and lists, once it has ENTERed the lines. */
async function entered(lines: string[]) {
  const content = Uint8Array.from(lines.flatMap((line) => [...encodeNativeLine(line)]));
  const session = await sessionOf(
    atr.write([
      { name: "TB.COM", content: fileOfLander("AUTORUN.SYS") },
      { name: "IN", content },
    ]),
    { choice: "TB.COM" },
  );
  play(
    session,
    String.raw`type "ENTER \"D:IN\"\n"; wait stop within 900s; type "SAVE \"D:S\":LIST \"D:L\"\n"; wait stop`,
  );
  const disk = session.machine.savedFiles().find(({ name }) => name.endsWith("atr"));
  const [saved, listed] = ["S", "L"].map(
    (wanted) => atr.read(disk.bytes).entries.find(({ name }) => name === wanted).content,
  );
  return { saved, listed: turboBasic.decodeNativeText(listed) };
}

/** The interpreter is slow to print each line that it refuses, so it sees all of those only in a long fuzzing run. */
const REFUSED_STRIDE = process.env.FUZZ_RUNS ? 1 : 11;

const numbered = (statements: string[]) => statements.map((text, index) => `${index + 1} ${text}`);
const isSound = (line: string) => turboBasic.parseLine(line).problems.every(({ severity }) => severity !== "error");
/** LIST indents its loops, leaves spaces that mean nothing, and hides what a later `--` holds. */
const squeezed = (line: string) => line.replace(/ +/g, " ").replace(/ (?=:|$)|(?<=:--).*/g, "");
const partsOf = (bytes: Uint8Array, lines: string[]) => {
  const file = withoutSavedState(splitSaveFile(bytes));
  const texts = new Map(lines.map((line) => [Number.parseInt(line, 10), line]));
  return [
    hexOf(file.nameTable),
    hexOf(file.valueTable),
    ...file.lines.map(({ number, body }) => `${texts.get(number)} ${hexOf(body)}`),
  ];
};

async function expectSameAsInterpreter(lines: string[]) {
  const { saved, listed } = await entered(lines);
  expect(partsOf(turboBasic.tokenize(lines).program.bytes, lines)).toEqual(partsOf(saved, lines));
  const ours = atariBasic.list({ name: "", bytes: saved }).lines;
  expect(ours.filter((line) => !line.startsWith("#")).map(squeezed)).toEqual(listed.map(squeezed));
  expect(partsOf(atariBasic.tokenize(ours).program.bytes, lines)).toEqual(partsOf(saved, lines));
}

describeWithShared("Turbo-BASIC XL", () => {
  it.each([
    ["statement", EACH_STATEMENT, REFUSED_STRIDE],
    ["function and operator", EACH_OPERAND, REFUSED_STRIDE],
    ["abbreviation", ABBREVIATIONS, REFUSED_STRIDE],
    ["odd case", ODD_CASES, 1],
  ])("takes, stores and lists each %s as the interpreter does", async (_, statements, stride) => {
    const lines = numbered(statements.filter((text, index) => isSound(`1 ${text}`) || index % stride === 0));
    const stored = splitSaveFile((await entered(lines)).saved).lines;
    const lawful = stored.filter(({ body }) => body[1] !== STATEMENT.error).map(({ number }) => lines[number - 1]);
    expect(stored.length).toBe(lines.length);
    expect(lines.filter(isSound)).toEqual(lawful);
    await expectSameAsInterpreter(lawful);
  });

  it("is asked about every statement in a form that it takes", () => {
    const named = numbered([...EACH_STATEMENT, ...ODD_CASES])
      .filter(isSound)
      .map((line) => turboBasic.parseLine(line).pieces[1].name);
    expect(named).toEqual(expect.arrayContaining([...TURBO_STATEMENTS]));
  });

  it("holds 256 variables, of which the later take two bytes", async () => {
    const lines = numbered(Array.from({ length: 64 }, (_, n) => `A${n}=B${n}(1):C${n}$="":EXEC D${n}`));
    await expectSameAsInterpreter(lines);
    expect(turboBasic.tokenize([...lines, "99 MORE=1"]).problems).toMatchObject([{ code: "too-many-variables" }]);
  });

  it("reads the sample's abbreviated listing as the interpreter does", () =>
    expectSameAsInterpreter(turboBasic.decodeNativeText(fileOfLander("PROG.LST"))));

  it("lists the sample's program as text that gives the same tokens", () => {
    const saved = fileOfLander("AUTORUN.BAS");
    const { lines } = atariBasic.list({ name: "", bytes: saved });
    expect(lines.join()).not.toContain("{tokens");
    expect(partsOf(atariBasic.tokenize(lines).program.bytes, lines)).toEqual(partsOf(saved, lines));
  });
});
