import fc from "fast-check";
import { zlibSync } from "fflate";
import { describe, expect, it } from "vitest";
import { TypeinError } from "../../../src/errors.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { readCassette, writeCassette } from "../../../src/media/atari/cassette.ts";
import { ByteWriter } from "../../../src/media/byte-writer.ts";
import { transcribe } from "../../../src/media/recording/transcribe.ts";
import { PulseReader } from "../../../src/media/tape/pulse-reader.ts";
import { readTzx } from "../../../src/media/tape/tzx-reader.ts";
import { writeTzx } from "../../../src/media/tape/tzx-writer.ts";
import { wavOfSamples } from "../../../src/media/tape/wav.ts";
import { scratchFolder, typein } from "../../support/cli.ts";
import { programOf } from "../../support/machines.ts";
import { convert } from "../../support/recordings.ts";
import { describeWithProgram, describeWithShared, sharedPath } from "../../support/requirements.ts";
import { damaged } from "../fuzzing.ts";

const TICKS_PER_SAMPLE = 79;
const CSW_RATE = 44_304;
const open = (bytes) => openSource(bytes, { file: "tape" });

function taped(name, format) {
  const machine = machineNamed(name);
  const program = programOf(machine, '10 PRINT "HELLO"\n20 PRINT "AGAIN"');
  return { program, image: machine.formats.find((it) => it.name === format).write([program]) };
}

/** The lengths in ticks between a tape's edges. */
function pulsesOf(blocks) {
  const pulses = [];
  for (let reader = new PulseReader(blocks), level = null; !reader.ended; level = reader.position.high) {
    const ticks = reader.next();
    if (reader.position.high === level) pulses[pulses.length - 1] += ticks;
    else pulses.push(ticks);
  }
  return pulses;
}

const samplesIn = (ticks) => Math.max(1, Math.round(ticks / TICKS_PER_SAMPLE));

function runLengths(pulses) {
  const data = new ByteWriter();
  for (const length of pulses.map(samplesIn)) length < 256 ? data.byte(length) : data.byte(0).unsigned(4, length);
  return data.finish();
}

function pzxPulses(pulses) {
  const body = new ByteWriter();
  for (const ticks of pulses)
    ticks < 0x8000
      ? body.word(ticks)
      : body
          .word(0x8001)
          .word(0x8000 | (ticks >> 16))
          .word(ticks);
  return new ByteWriter()
    .text("PZXT")
    .unsigned(4, 2)
    .word(1)
    .text("PULS")
    .unsigned(4, body.length)
    .bytes(body.finish())
    .finish();
}

const FORMS = {
  "block 0x15"(pulses) {
    const levels = pulses.flatMap((ticks, index) => Array(Math.min(9999, samplesIn(ticks))).fill(index % 2));
    const data = new Uint8Array(Math.ceil(levels.length / 8));
    for (const [index, level] of levels.entries()) data[index >> 3] |= level << (7 - (index & 7));
    return writeTzx([{ kind: "direct", ticksPerSample: TICKS_PER_SAMPLE, usedBits: 8, pauseMs: 100, data }]);
  },
  "block 0x18"(pulses) {
    const data = zlibSync(runLengths(pulses));
    const body = new ByteWriter()
      .unsigned(4, 10 + data.length)
      .word(0)
      .unsigned(3, CSW_RATE)
      .byte(2);
    return writeTzx([{ kind: "other", id: 0x18, body: body.unsigned(4, pulses.length).bytes(data).finish() }]);
  },
  "block 0x19"(pulses) {
    const lengths = [...new Set(pulses.map((ticks) => Math.min(0xffff, ticks)))];
    const pilotSymbols = lengths.map((ticks) => ({ start: "edge", pulses: [ticks] }));
    const pilot = pulses.map((ticks) => ({ symbol: lengths.indexOf(Math.min(0xffff, ticks)), count: 1 }));
    return writeTzx([
      { kind: "generalized", pauseMs: 9, pilotSymbols, pilot, dataSymbols: [], symbolCount: 0, data: [] },
    ]);
  },
  "CSW 1": (pulses) =>
    new ByteWriter()
      .text("Compressed Square Wave\x1a\x01\x01")
      .word(CSW_RATE)
      .byte(1)
      .repeat(0, 4)
      .bytes(runLengths(pulses))
      .finish(),
  "PZX of pulses": pzxPulses,
};

function fskOnly(image) {
  const signalOf = ({ gapMs, baud, bytes }) => {
    const bits = [...bytes].flatMap((byte) =>
      Array.from({ length: 10 }, (_, bit) => ((0x200 | (byte << 1)) >> bit) & 1),
    );
    const runs = bits.join("").match(/0+|1+/g);
    return { kind: "signal", gapMs, lengths: runs.map(({ length }) => Math.round((10_000 * length) / baud)) };
  };
  return writeCassette(readCassette(image).blocks.map(signalOf));
}

describe.each([
  ["spectrum48", "tzx"],
  ["zx81", "tzx"],
  ["cpc6128", "cdt"],
])("a tape for the %s", (name, format) => {
  const { program, image } = taped(name, format);
  it.each(Object.keys(FORMS))("gives its program from %s", async (form) => {
    const source = await open(FORMS[form](pulsesOf(readTzx(image).blocks)));
    expect([source.machine.family, source.program.bytes]).toEqual([machineNamed(name).family, program.bytes]);
  });
});

describe("a tape that holds a signal", () => {
  const spectrum = taped("spectrum48", "tzx");
  const { blocks } = readTzx(spectrum.image);

  it("gives an Atari's program from fsk chunks alone", async () => {
    const { program, image } = taped("atari800", "cas");
    expect((await open(fskOnly(image))).program.bytes).toEqual(program.bytes);
  });

  it("lists it beside ordinary blocks", async () => {
    const sampled = readTzx(FORMS["block 0x15"](pulsesOf(blocks))).blocks;
    expect((await open(writeTzx([...blocks, ...sampled]))).catalogue).toMatchObject([
      { isBasic: true },
      { isBasic: true },
    ]);
  });

  it("is refused if a few bytes describe hours", async () => {
    const tone = { kind: "tone", pulse: 0xffff, count: 0xffff };
    await expect(open(writeTzx(Array(64).fill(tone)))).rejects.toThrow("far too long for so small a file");
  });

  it("is read or refused, whatever its damage", { timeout: 0 }, async () => {
    const short = blocks
      .map((block) => ({ ...block, pauseMs: 20 }))
      .flatMap((block) => pulsesOf([block]).slice(block.data[0] ? 2200 : 7000));
    const levels = Uint8Array.from(
      short.flatMap((ticks, index) => Array(Math.round(ticks / 219)).fill(index % 2 ? 32 : 224)),
    );
    const wav = wavOfSamples(levels, 16_000);
    const transcript = await transcribe({ file: "", head: wav, pieces: [wav] });
    const samples = [
      ...Object.values(FORMS).map((form) => form(short)),
      wav,
      transcript,
      fskOnly(taped("atari800", "cas").image),
    ];
    for (const sample of samples) expect((await open(sample)).program).toBeDefined();
    const survives = fc.asyncProperty(damaged(samples), async (bytes) => {
      await open(bytes).catch((error) => {
        if (!(error instanceof TypeinError)) throw error;
        expect(error.message).toMatch(/^tape/);
      });
    });
    await fc.assert(survives, {
      seed: Number(process.env.FUZZ_SEED ?? 6),
      numRuns: Number(process.env.FUZZ_RUNS ?? 60),
    });
  });
});

describeWithProgram("tapeconv", "a CSW file that Fuse wrote", () => {
  it("gives its program", async () => {
    const { program, image } = taped("spectrum48", "tap");
    expect((await open(convert(["tapeconv"], "in.tap", image, "out.csw"))).program.bytes).toEqual(program.bytes);
  });
});

describeWithShared("the cases of pulses", () => {
  it.each(["hello.pzx", "hello.csw", "pure-data.tzx"])("load and run: %s", (name) => {
    for (const options of [[], ["--real-tape"]]) {
      const { stdout } = typein(scratchFolder(), ["run", sharedPath("cases/media", name), ...options]);
      expect(stdout).toMatch(/HELLO\s+AGAIN/);
    }
  });
});
