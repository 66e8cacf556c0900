import { decode } from "fast-png";
import { describe, expect, it } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { openSession } from "../../src/node/library.ts";
import { GifWriter } from "../../src/session/gif/gif-writer.ts";
import { MovingPicture } from "../../src/session/gif/moving-picture.ts";
import { playGif } from "../support/gif.ts";
import { play, sessionOf } from "../support/sessions.ts";

const isSame = (left: Uint32Array, right: Uint32Array) => Buffer.from(left.buffer).equals(Buffer.from(right.buffer));
const fail = (note: string) => expect.unreachable(note);

/** A screenshot's colours, enlarged to that width. */
function coloursOf(png: Uint8Array, wanted: number) {
  const { width, height, data } = decode(png);
  const scale = wanted / width;
  const colours = new Uint32Array(wanted * height * scale);
  for (let at = 0; at < colours.length; at++) {
    const from = 3 * (Math.floor(at / wanted / scale) * width + Math.floor((at % wanted) / scale));
    colours[at] = (data[from] << 16) | (data[from + 1] << 8) | data[from + 2];
  }
  return colours;
}

describe("a GIF of pictures", () => {
  const palette = Uint32Array.from({ length: 256 }, (_, index) => index * 0x010203 + 7).map((rgb) => rgb & 0xffffff);
  const pictureOf = (colourAt: (at: number) => number) => ({
    width: 32,
    height: 16,
    pixelAspect: 1,
    palette,
    pixels: Uint8Array.from({ length: 512 }, (_, at) => colourAt(at)),
  });
  const plain = (colour: number) => pictureOf(() => colour);
  const timing = (bytes: Uint8Array) =>
    playGif(bytes).frames.map(({ delay, colours }) => [palette.indexOf(colours[0]), delay]);

  it("gives back each picture, whether one pixel changes or all 256 colours do", () => {
    const pictures = [
      plain(0),
      ...[0, 300, 511].map((spot) => pictureOf((at) => (at === spot ? 9 : 0))),
      ...[3, 4, 5, 255, 256].map((colours, shift) => pictureOf((at) => (at + shift) % colours)),
      pictureOf((at) => at + 5),
      plain(0),
    ];
    const writer = new GifWriter(pictures[0]);
    for (const [index, picture] of pictures.entries()) writer.add(picture, index / 10);
    expect(playGif(writer.bytes(2)).frames.map(({ colours }) => [...colours])).toEqual(
      pictures.map(({ pixels }) => Array.from(pixels, (pixel) => palette[pixel])),
    );
  });

  it.each([50, 60])("keeps time at %i Hz, with no frame too short for a browser", (rate) => {
    const writer = new GifWriter(plain(0));
    for (let frame = 1; frame < 10 * rate; frame++) writer.add(plain(frame), frame / rate);
    const { frames } = playGif(writer.bytes(10));
    expect(frames.map(({ delay }) => delay)).toEqual(new Array(500).fill(20));
    expect(palette.indexOf(frames[200].colours[0])).toBe(4 * rate);
  });

  it("makes one frame of a picture that stays, and more where one delay cannot hold it", () => {
    const writer = new GifWriter(plain(1));
    writer.add(plain(1), 1);
    writer.add(plain(2), 3);
    expect(timing(writer.bytes(4))).toEqual([
      [1, 3000],
      [2, 1000],
    ]);
    writer.add(plain(3), 1003);
    expect(timing(writer.bytes(1004))).toEqual([
      [1, 3000],
      [2, 655_340],
      [2, 344_660],
      [3, 1000],
    ]);
  });
});

describe.each(MACHINES)("a recording of the $name", ({ name: machine }) => {
  it("keeps the machine's time, and ends as the screenshot does", async () => {
    const listing = '10 FOR I=1 TO 9\n20 PRINT "ROW";SQR(I)\n30 NEXT I';
    const recorded = await openSession(listing, { machine, record: true });
    const { seconds } = recorded.run();
    const early = playGif(recorded.recording());
    expect(Math.abs(early.seconds - (seconds + 1))).toBeLessThan(0.04);
    expect(isSame(early.frames.at(-1).colours, coloursOf(recorded.screenshot(), early.width))).toBe(true);
    expect(isSame(early.frames[0].colours, early.frames.at(-1).colours)).toBe(false);

    const later = recorded.run("wait 1200ms");
    const whole = playGif(recorded.recording());
    expect(Math.abs(whole.seconds - later.seconds)).toBeLessThan(0.015);
    expect(whole.loops).toBe(true);
  });
});

describe("a recording", () => {
  const CYCLING = "10 POKE 712,PEEK(20)*2-256*(PEEK(20)>127):GOTO 10";

  it("shows colours cycling, a step a frame", async () => {
    const session = await openSession(CYCLING, { machine: "atari800", video: "pal", record: true });
    session.run("wait 1s");
    const { frames, seconds } = playGif(session.recording());
    expect(new Set(frames.map(({ colours }) => colours.at(-1))).size).toBeGreaterThan(47);
    expect(seconds).toBeCloseTo(1, 1);
  });

  it("flashes at the Spectrum's 16 frames each way", async () => {
    const session = await openSession('10 PRINT FLASH 1;"X"\n20 GO TO 20', { machine: "spectrum48", record: true });
    session.run("wait 2s");
    expect(
      playGif(session.recording())
        .frames.slice(-4, -1)
        .map(({ delay }) => delay),
    ).toEqual([320, 320, 320]);
  });

  it("follows the 2068 into its 64 columns", async () => {
    const listing = '10 PRINT "WIDE": PAUSE 10: OUT 255,6\n20 GO TO 20';
    const session = await openSession(listing, { machine: "ts2068", record: true });
    session.run("wait 5f");
    const narrow = session.screenshot();
    session.run("wait 20f");
    const wide = session.screenshot();
    session.run("wait 2f");
    const { width, frames } = playGif(session.recording());
    expect([decode(narrow).width, decode(wide).width, width]).toEqual([320, 640, 640]);
    const enlarged = coloursOf(narrow, width);
    expect(frames.some(({ colours }) => isSame(colours, enlarged))).toBe(true);
    expect(isSame(frames.at(-1).colours, coloursOf(wide, width))).toBe(true);
  });

  it.each([
    ["atari800", CYCLING],
    ["spectrum48", "10 PRINT AT 0,0;RND: GO TO 10"],
    ["zx81", "10 PRINT RND\n20 GOTO 10"],
    ["cpc464", "10 PRINT RND:GOTO 10"],
  ])("of the %s shows no trace of the frames that a screenshot draws ahead", async (machine, listing) => {
    const recordings = [];
    for (const looks of [false, true]) {
      const session = await openSession(listing, { machine, video: "pal", record: true });
      for (const steps of ["wait 10f", "wait line 10"]) {
        session.run(steps);
        if (looks) session.screenshot();
      }
      session.run("wait 10f");
      recordings.push(playGif(session.recording()));
    }
    const [plain, looked] = recordings;
    expect(looked.seconds).toBe(plain.seconds);
    expect(looked.frames.length).toBeGreaterThanOrEqual(plain.frames.length - 2);
    for (const { start, colours } of looked.frames) {
      expect(isSame(colours, plain.frames.findLast((frame) => frame.start <= start).colours)).toBe(true);
    }
  });

  it("stops at its limit, says so once, and keeps what it has", async () => {
    const session = await sessionOf(CYCLING, { machine: "atari800" });
    const notes = [];
    const recording = new MovingPicture(session, (note) => notes.push(note), 0.03);
    expect(play(session, "wait 5s").seconds).toBeCloseTo(5, 1);
    const gif = recording.gif();
    expect(gif.length / 2 ** 20).toBeCloseTo(0.03, 2);
    expect(notes).toEqual([expect.stringContaining(`only the first ${playGif(gif).seconds.toFixed(1)} seconds`)]);
  });

  it("makes a cut of a rewind", async () => {
    const session = await sessionOf(CYCLING, { machine: "atari800" });
    const start = session.machine.saveState();
    const recording = new MovingPicture(session, fail);
    play(session, "wait 30f");
    session.machine.restoreState(start);
    play(session, "wait 30f");
    expect(playGif(recording.gif()).seconds).toBeCloseTo(1, 1);
  });

  it("is one picture before anything has run, and is refused where it was not asked for", async () => {
    const open = (record) => openSession(CYCLING, { machine: "atari800", record });
    expect(playGif((await open(true)).recording()).frames).toHaveLength(1);
    expect((await open(false)).recording).toThrow("record: true");
    await expect(open("a.gif")).rejects.toThrow("the option record must be true or false");
  });
});
