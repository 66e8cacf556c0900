import fc from "fast-check";
import { expect, it } from "vitest";
import { CPC_FORMATS } from "../../../src/media/cpc/formats.ts";
import { locomotiveBasic11 } from "../../../tokenizers/locomotive/dialect.ts";
import { storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { describeWithShared, sharedBytes, sharedFiles, sharedText } from "../../support/requirements.ts";
import { expectRoundTrip, hex, MODELS } from "./programs.ts";

const golden = (name: string) => JSON.parse(sharedText("golden/cpc", name));
const KEYS_TAKEN = 255;

describeWithShared("Locomotive BASIC against the ROMs' recorded output", () => {
  it.each(MODELS)("stores each typed line as the %s does", (model, dialect) => {
    for (const line of golden("typed-lines.json").lines) {
      const { program, problems } = dialect.tokenize([line.text.slice(0, KEYS_TAKEN)]);
      const refused = problems.some(({ severity }) => severity === "error");
      expect.soft(refused ? "" : hex(program.bytes.subarray(0, -2)), line.text).toBe(line[model].bytes);
      expect.soft(problems.some(({ code }) => code === "overflow")).toBe(line[model].message === "Overflow");
      if (!refused) expectRoundTrip(dialect, program.bytes);
    }
  });

  it.each(MODELS)("rounds each real as the %s does, and lists it as a number", (model, dialect) => {
    for (const real of golden("real-literals.json").reals) {
      const { bytes } = dialect.tokenize([`1 ?${real.text}`]).program;
      expect(hex(bytes.subarray(5, -3)), real.text).toBe(real[model]);
      expect.soft(expectRoundTrip(dialect, bytes)[0], real.text).toMatch(/^1 PRINT\{\}[\d.E+-]+$/);
    }
  });

  it("gives the bytes that a 6128 stores on loading each text", () => {
    const listed = sharedFiles("corpus/cpc/listed").filter((name) => name.endsWith(".6128.txt"));
    const texts = sharedFiles("corpus/cpc/text").filter((name) => name !== "t00-demo6.txt");
    for (const path of [...listed.map((name) => `listed/${name}`), ...texts.map((name) => `text/${name}`)]) {
      const lines = locomotiveBasic11.decodeNativeText(sharedBytes("corpus/cpc", path));
      const stored = sharedBytes("corpus/cpc/retokenized", `${path.split(/[/.]/)[1]}.6128.bin`);
      expect.soft(hex(locomotiveBasic11.tokenize(lines).program.bytes) === hex(stored), path).toBe(true);
    }
  });

  it.each(MODELS)("lists and rebuilds every saved program for the %s", (_, dialect) => {
    const bas = CPC_FORMATS.find(({ name }) => name === "bas");
    for (const name of sharedFiles("corpus/cpc/tokenized")) {
      const program = bas?.read?.(sharedBytes("corpus/cpc/tokenized", name)).entries[0].program;
      expect(program, name).toBeDefined();
      const text = program ? expectRoundTrip(dialect, program.bytes).join("\n") : "";
      expect(text, name).not.toMatch(/\{&1F |\.\d{13}/);
    }
  });

  it("lists and rebuilds those programs with bytes changed anywhere", () => {
    const programs = sharedFiles("corpus/cpc/retokenized")
      .map((name) => sharedBytes("corpus/cpc/retokenized", name))
      .filter(({ length }) => length < 2000);
    const edits = fc.array(fc.tuple(fc.nat(9999), fc.nat(255)), { minLength: 1, maxLength: 20 });
    const property = fc.property(fc.constantFrom(...programs), edits, (program, changes) => {
      const bytes = program.slice();
      for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
      const { end, closed } = storedLines(bytes);
      expectRoundTrip(locomotiveBasic11, closed ? bytes.subarray(0, end + 2) : bytes);
    });
    fc.assert(property, { seed: 170, numRuns: 150 });
  });
});
