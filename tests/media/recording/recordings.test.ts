import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listSource } from "../../../src/intake/list-source.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { transcribe } from "../../../src/media/recording/transcribe.ts";
import { readTranscript } from "../../../src/media/recording/transcript.ts";
import { wavHeader } from "../../../src/media/tape/wav.ts";
import { scratchFolder, typein } from "../../support/cli.ts";
import { programOf } from "../../support/machines.ts";
import { convert, soundOf, verdictOn } from "../../support/recordings.ts";
import { describeWithProgram, describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { babble, dropOut, inTurn, RATE, seeded, wavOf, worn } from "../../support/wear.ts";

const MACHINES = ["spectrum48", "zx81", "cpc6128", "atari800"];
const open = (bytes, options = {}) => openSource(bytes, { file: "side.wav", ...options });
const quiet = (seconds) => new Float32Array(seconds * RATE);
const descriptions = ({ catalogue }) => catalogue.map(({ description }) => description.replace(/.*; /, ""));

function saved(name, title = "GAME", seed = 1) {
  const machine = machineNamed(name);
  const random = seeded(seed);
  const lines = Array.from({ length: 12 }, (_, index) => `${10 * (index + 1)} PRINT "${random().toFixed(15)}"`);
  const program = { ...programOf(machine, lines.join("\n")), name: title };
  const image = (format) => machine.formats.find((it) => it.name === format).write([program]);
  // Most of the Atari's twenty seconds of leader would only slow the test.
  const sound = soundOf(image("wav")).subarray(name === "atari800" ? 14 * RATE : 0);
  return { program, image, sound: worn(sound, {}, seed) };
}

/** With a dropout this many seconds before the end of the program's bytes. */
function withDropout(name, sound, before) {
  const tail = { spectrum48: 1.5, zx81: 3, cpc6128: 3.4, atari800: 3.6 }[name];
  const damaged = sound.slice();
  dropOut(damaged, sound.length / RATE - tail - before, 0.02);
  return damaged;
}

function stereo(left, right) {
  const header = Buffer.from(wavHeader(RATE, 4, 4 * left.length));
  header.writeUInt16LE(2, 22);
  header.writeUInt16LE(16, 34);
  const frames = new Int16Array(2 * left.length).map((_, index) => (index % 2 ? right : left)[index >> 1] * 0x7fff);
  return Buffer.concat([header, Buffer.from(frames.buffer)]);
}

describe.each(MACHINES)("a recording of the %s", (name) => {
  const { program, sound } = saved(name);

  it.each([
    ["faint, upside down and under hum", { level: -0.004, hum: 8, snr: 25 }],
    ["in hiss, at a wavering and drifting speed", { snr: 8, wow: 0.015, speed: [0.93, 1.07] }],
    ["without treble or bass", { lowPass: 900, highPass: 700, snr: 35 }],
  ])("gives its machine and its program when %s", async (_, wear) => {
    const source = await open(wavOf(worn(sound, wear, 7)));
    expect([source.machine.family, source.program.bytes]).toEqual([machineNamed(name).family, program.bytes]);
  });

  it("is reported, in the image made from it too, when a dropout has taken bits", async () => {
    const wav = wavOf(worn(withDropout(name, sound, 0.6), { snr: 25 }, 7));
    expect(await verdictOn(wav, program)).toBe("reported");
    const [tape] = readTranscript(await transcribe({ file: "", head: wav, pieces: [wav] })).tapes;
    expect((await open(tape.bytes, { salvage: true })).catalogue).toMatchObject([{ isDamaged: true }]);
  });

  it("is made whole from two copies that are both damaged", async () => {
    const side = inTurn(withDropout(name, sound, 0.3), quiet(2), withDropout(name, sound, 0.8));
    const source = await open(wavOf(worn(side, { snr: 20, wow: 0.005 }, 7)));
    expect(source.program.bytes).toEqual(program.bytes);
    expect(descriptions(source)).toEqual(Array(2).fill(expect.stringContaining("whole with the help of its copy at")));
  });

  it("is made whole from two channels that are both damaged", async () => {
    const [left, right] = [0.3, 0.8].map((before) => withDropout(name, sound, before));
    expect(await verdictOn(stereo(left, worn(right, { level: -0.1 }, 7)), program)).toBe("whole");
  });
});

describe("a side of a cassette", () => {
  it("is not mended from another program of the same name and size", async () => {
    const [first, second] = [1, 2].map((seed) => saved("spectrum48", "GAME", seed));
    const source = await open(wavOf(inTurn(withDropout("spectrum48", first.sound, 0.5), second.sound)));
    expect(descriptions(source)).toEqual(["at 0:00, damaged", "at 0:12, whole"]);
  });

  it("gives each machine's programs in turn, with their times, amid talk", async () => {
    const takes = MACHINES.map((name, index) => saved(name, `TAKE${index}`));
    const talk = babble(3, 7);
    const wav = wavOf(worn(inTurn(...takes.flatMap(({ sound }) => [talk, sound]), talk), { snr: 25 }, 7));
    const heard = await transcribe({ file: "", head: wav, pieces: [wav] });
    let start = 0;
    for (const [index, { program, sound }] of takes.entries()) {
      const source = await open(heard, { choice: `${index + 1}` });
      expect([source.catalogue.length, source.program.bytes]).toEqual([4, program.bytes]);
      const [, minutes, seconds] = /at (\d+):(\d\d), whole/.exec(source.catalogue[index].description).map(Number);
      // The ZX81 and the CPC are silent for their first seconds.
      expect(Math.abs(60 * minutes + seconds - (start + 3) - 1)).toBeLessThan(2.5);
      start += 3 + sound.length / RATE;
    }
  });

  it("lists a machine's only program though it is damaged, and gives it only to --salvage", async () => {
    const wav = wavOf(inTurn(withDropout("spectrum48", saved("spectrum48").sound, 0.5), saved("zx81").sound));
    const heard = await transcribe({ file: "", head: wav, pieces: [wav] });
    expect(descriptions(await open(heard))).toEqual(["at 0:00, damaged", expect.stringContaining("whole")]);
    await expect(open(heard, { choice: "1" })).rejects.toThrow(/"GAME", at 0:00, is damaged: .*--salvage/);
    expect((await open(heard, { choice: "1", salvage: true })).notes.join(" ")).toContain("was salvaged");
  });

  it("says how sure a ZX81's bits were", async () => {
    const { catalogue } = await open(wavOf(saved("zx81").sound));
    expect(catalogue[0].description).toContain("no checksum: over a million to 1 that every bit is right");
  });

  it("takes the Atari's data from one channel while the other talks", async () => {
    const { program, sound } = saved("atari800");
    const talk = inTurn(...Array(Math.ceil(sound.length / RATE / 2)).fill(babble(2, 7))).subarray(0, sound.length);
    expect(await verdictOn(stereo(talk, worn(sound, { level: 0.02 }, 7)), program)).toBe("whole");
  });

  it("misses no Atari record in silence, though they have no numbers", async () => {
    const machine = machineNamed("atari800");
    const text = Array.from({ length: 20 }, (_, index) => `${100 + index} PRINT "${"X".repeat(19)}"\x9b`).join("");
    const wav = machine.formats
      .find(({ name }) => name === "wav")
      .write([{ name: "T", content: Buffer.from(text, "latin1") }]);
    const sound = worn(soundOf(wav).subarray(14 * RATE), {}, 7);
    expect(listSource(await open(wavOf(sound))).text).toContain("119 PRINT");
    // The first record starts at 6.5 s and lasts for 2.2.
    dropOut(sound, 8.8, 5.3);
    await expect(open(wavOf(sound)).then(descriptions)).rejects.toThrow(/is damaged: .*--salvage/);
  });

  it("is not believed for its parity when two doubtful bits may cancel", async () => {
    const { program, sound } = saved("spectrum48");
    const verdicts = [];
    for (let seed = 0; seed < 6; seed++) verdicts.push(await verdictOn(wavOf(worn(sound, { snr: -2 }, seed)), program));
    expect(verdicts).toEqual(Array(6).fill("reported"));
  });

  it("says so when it holds no tape, or one in a loader's own format", async () => {
    await expect(open(wavOf(babble(4, 7)))).rejects.toThrow("side.wav: no Spectrum, ZX81, CPC or Atari can be heard");
    const leader = saved("spectrum48").sound.subarray(0, 3 * RATE);
    await expect(open(wavOf(inTurn(leader, quiet(1))))).rejects.toThrow(
      "what follows the tone at 0:00 could not be read",
    );
  });
});

describeWithProgram("sox", "sound files of every kind", () => {
  const { program, sound } = saved("spectrum48");
  it.each([
    ["wav", "-r 8000 -b 8"],
    ["wav", "-r 96000 -b 24 -c 2"],
    ["wav", "-r 32000 -e floating-point -c 3"],
    ["flac", "-r 48000 -c 2"],
    ["mp3", "-C 64"],
  ])("are read: %s %s", async (extension, options) => {
    const file = convert(["sox", "-R", "in.wav", ...options.split(" ")], "in.wav", wavOf(sound), `out.${extension}`);
    expect(await verdictOn(file, program)).toBe("whole");
  });
});

describeWithShared("the sample recordings", () => {
  const sample = (name) => sharedBytes("samples/recordings", name);

  it.each(["spectrum.wav", "spectrum-muffled.wav"])("give the tape's program: %s", async (name) => {
    expect((await open(sample(name))).program).toEqual((await open(sample("spectrum.tap"))).program);
  });

  it("are reported and salvaged when cut", async () => {
    await expect(open(sample("spectrum-cut.wav"))).rejects.toThrow(/damaged: .*--salvage/);
    const { program, notes } = await open(sample("spectrum-cut.wav"), { salvage: true });
    const whole = (await open(sample("spectrum.tap"))).program.bytes;
    expect(program.bytes.length).toBeGreaterThan(20);
    expect(program.bytes).toEqual(whole.subarray(0, program.bytes.length));
    expect(notes.join(" ")).toMatch(/lost/);
  });
});

describe("the command line", () => {
  const [first, second] = ["ONE", "TWO"].map((title, seed) => saved("spectrum48", title, seed));
  const side = wavOf(inTurn(first.sound, second.sound));

  it("keeps every file of a recording that is larger than any other input may be", () => {
    const endless = Buffer.concat([wavHeader(RATE, 2, Number.POSITIVE_INFINITY), side.subarray(44)]);
    const folder = scratchFolder({ "side.wav": endless });
    truncateSync(join(folder, "side.wav"), 33 << 20);
    const { status, stderr } = typein(folder, ["build", "side.wav", "-o", "side.tap"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("33/33 MB")]);
    expect(readFileSync(join(folder, "side.tap"))).toEqual(Buffer.concat([first.image("tap"), second.image("tap")]));
  });

  it("gives the catalogue of one that holds no whole program", () => {
    const folder = scratchFolder({ "side.wav": wavOf(withDropout("spectrum48", first.sound, 0.5)) });
    expect(typein(folder, ["list", "--catalogue", "side.wav"]).stdout).toMatch(/ONE .* at 0:00, damaged/);
  });

  it("refuses one past its own limit at once", () => {
    const folder = scratchFolder({ "side.wav": side });
    truncateSync(join(folder, "side.wav"), 2 ** 32 + 1);
    expect(typein(folder, ["list", "side.wav"]).stderr).toContain("side.wav: the recording is over the limit of 4 GB");
  });

  it("archives one, with what was heard for the gallery to play", () => {
    const folder = scratchFolder({ "in/side.wav": side });
    typein(folder, ["archive", "in", "-o", "out", "--seconds", "1"]);
    const [{ item, programs }] = JSON.parse(readFileSync(join(folder, "out/index.json"), "utf8"));
    expect(programs.map(({ name, outcome }) => `${name} ${outcome}`)).toEqual(["ONE stopped", "TWO stopped"]);
    const heard = join("out", item, "../recording.heard");
    expect(typein(folder, ["list", "--catalogue", heard]).stdout).toMatch(/TWO .* at 0:12, whole/);
  });
});
