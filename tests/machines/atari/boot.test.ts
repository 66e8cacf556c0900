import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { checkSource } from "../../../src/intake/check/check-source.ts";
import { listSource } from "../../../src/intake/list-source.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import { atr } from "../../../src/media/atari/atr.ts";
import { cas } from "../../../src/media/atari/cas.ts";
import { AtrDisk } from "../../../src/media/atari/disk.ts";
import { buildImage, formatNamed } from "../../../src/session/build-image.ts";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { filesBelow, scratchFolder, typein } from "../../support/cli.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { play, sessionOf, testRoms } from "../../support/sessions.ts";
import { bootRecord, ECHO, executable } from "./boot-images.ts";
import { fileOfLander, landerDisk } from "./lander.ts";

function bootDisk() {
  const disk = AtrDisk.blank("single");
  disk.sector(1).set(bootRecord(ECHO));
  return disk.bytes;
}

const IMAGES = {
  disk: bootDisk(),
  tape: cas.write([{ name: "", content: bootRecord(ECHO) }]),
  executable: executable([0x3000, ECHO], [0x2e0, [0, 0x30]]),
};
const RAMTOP = 106;
const encoded = (text: string) => new TextEncoder().encode(text);

describe("with BASIC off", () => {
  it.each([
    ["disk", undefined],
    ["tape", undefined],
    ["executable", undefined],
    ["disk", "atari800"],
  ])("a %s boots (on %s), takes keys, and says what is unknown", async (kind, machine) => {
    const session = await sessionOf(IMAGES[kind], { machine });
    const seen = play(session, 'wait input; type "HI"; wait input; expect text "HI"');
    expect(seen).toMatchObject({ machine: machine ?? "atari800xl", line: null, unknown: ["line", "variables"] });
    expect(session.machine.peek(RAMTOP)).toBe(0xc0);
    expect(() => play(session, "wait line 10")).toThrow("no line or variable can be known");
  });

  it("is built as it came, and says why it has no other format", async () => {
    const source = await openSource(IMAGES.disk, { file: "a.atr" });
    const built = (format) => buildImage(source, formatNamed(source.machine, format), testRoms);
    expect((await built("atr")).bytes).toEqual(IMAGES.disk);
    await expect(built("bas")).rejects.toThrow("a.atr: it starts from power-on and has no BASIC program");
  });

  it("check says what it is", async () => {
    const source = await openSource(IMAGES.disk, { file: "a.atr" });
    expect(() => checkSource(source)).toThrow("a.atr: this is not a BASIC program (boot disk)");
  });

  it("an executable's INITAD is called before the next segment loads, and its return ends it", async () => {
    // INC $0600; LDA $0600; STA $0601; RTS
    const code = [0xee, 0, 6, 0xad, 0, 6, 0x8d, 1, 6, 0x60];
    const file = executable([0x3000, code], [0x600, [5]], [0x2e2, [0, 0x30]], [0x600, [9]], [0x2e0, [9, 0x30]]);
    const session = await sessionOf(file);
    play(session, "wait stop");
    expect([0x600, 0x601].map((address) => session.machine.peek(address))).toEqual([9, 6]);
  });

  it.each([
    ["disk", "atari800xl"],
    ["disk", "atari800"],
    ["tape", "atari800xl"],
  ])("a %s that lacks its second block fails on %s", async (kind, machine) => {
    const record = bootRecord(ECHO).with(1, 2);
    const disk = AtrDisk.holding(new Uint8Array(128), 128);
    disk.sector(1).set(record);
    const content = Uint8Array.from([...record, ...new Array(128 - record.length).fill(0)]);
    const session = await sessionOf(kind === "disk" ? disk.bytes : cas.write([{ name: "", content }]), { machine });
    expect(play(session, "wait stop within 2s")).toMatchObject({ state: "error", report: "BOOT ERROR" });
  });

  it("an executable that leaves for the self-test has stopped", async () => {
    // JMP BLKBDV
    const session = await sessionOf(executable([0x3000, [0x4c, 0x71, 0xe4]]));
    expect(play(session, "wait stop within 2s")).toMatchObject({ state: "stopped", report: null });
  });

  it("the archive boots them, and keeps a picture", () => {
    const jams = executable([0x3000, [0xea, 0x02]]);
    const folder = scratchFolder({ "in/a.atr": IMAGES.disk, "in/b.xex": IMAGES.executable, "in/c.xex": jams });
    typein(folder, ["archive", "in", "-o", "out", "--seconds", "5", "--jobs", "1"]);
    const records = Object.entries(filesBelow(join(folder, "out"))).filter(([path]) => path.endsWith("item.json"));
    const items = records.map(([, bytes]) => JSON.parse(`${bytes}`));
    const program = { screenshot: expect.stringMatching(/png$/), notes: [expect.stringContaining("BASIC off")] };
    const waits = { outcome: "input", line: null, programs: [program] };
    expect(items).toMatchObject([waits, waits, { outcome: "running", message: expect.stringContaining("jammed") }]);
  });
});

describe("--boot", () => {
  it("starts a disk of BASIC through its boot sectors, which take memory, and is not the default", async () => {
    const disk = atr.write([atariBasic.tokenize(["10 A=PEEK(744)"]).program]);
    const memlo = async (boot: boolean) => play(await sessionOf(disk, { boot }), "wait var A > 0").variables.A;
    expect(await memlo(false)).toBe(7);
    expect(await memlo(true)).toBe(9);
  });

  it.each([
    ["# machine: atari800\n10 END", "cannot be booted"],
    ["# machine: zx81\n10 STOP", "for the Atari"],
  ])("is refused for %j", (listing, cause) => expect(sessionOf(listing, { boot: true })).rejects.toThrow(cause));
});

describeWithShared("Turbo-BASIC XL", () => {
  const LISTING =
    "10 REPEAT\n20 N_1=N_1+%2\n30 UNTIL N_1=6\n40 EXEC SHOW:WEND\n50 --\n60 PROC SHOW:? HEX$(N_1*2):ENDPROC\n";
  const disk = () => [{ name: "turbo.atr", bytes: landerDisk() }];

  it.each([undefined, "PROG.LST"])("flies the lander, whose fuel the joystick burns (%s)", async (choice) => {
    const session = await sessionOf(landerDisk(), { choice, pace: "period" });
    play(session, 'wait text "F150"; wait 10f; expect var B = 150; joy 1 left for 20f; expect var B < 150');
    expect(session.observe().variables.VX).toBeLessThan(5);
  });

  it.each([
    ["its disk", () => sessionOf(LISTING, { with: disk() })],
    [
      "the interpreter alone",
      () => sessionOf(LISTING, { with: [{ name: "TB.COM", bytes: fileOfLander("AUTORUN.SYS") }] }),
    ],
    [
      "its disk zipped",
      () => sessionOf(LISTING, { with: [{ name: "a.zip", bytes: zipSync({ "b.atr": landerDisk() }) }] }),
    ],
    ["its disk in one zip", () => sessionOf(zipSync({ "a.txt": encoded(LISTING), "b.atr": landerDisk() }))],
  ])("runs a listing that comes with %s, and follows its lines, variables and errors", async (_, open) => {
    const session = await open();
    const seen = play(session, 'wait line 30; expect var N_1 = 2; wait text "0C"; wait 30f');
    expect(seen).toMatchObject({ state: "error", line: 40, variables: { N_1: 6 } });
    expect(session.machine.probe.status().explanation).toContain("WEND");
  });

  it("builds a disk that boots into the listing", async () => {
    const source = await openSource(encoded(LISTING), { file: "a.txt", with: disk() });
    const { bytes } = await buildImage(source, formatNamed(source.machine, "atr"), testRoms);
    play(await sessionOf(bytes, { boot: true }), 'wait text "0C"');
  });

  it("leaves to Atari BASIC a listing that needs no more", async () => {
    expect((await sessionOf("# machine: atari800\n10 PRINT 1", { with: disk() })).boot).toBeUndefined();
  });

  it("says what is missing: the header, the interpreter or the XL", async () => {
    await expect(sessionOf(LISTING)).rejects.toThrow("# dialect: turbo-basic-xl");
    await expect(sessionOf(fileOfLander("AUTORUN.BAS"))).rejects.toThrow(/needs Turbo-BASIC XL.*--with/);
    await expect(sessionOf(landerDisk(), { machine: "atari800" })).rejects.toThrow("choose atari800xl");
  });

  it("lists, rebuilds, checks and starts each of its programs on a disk of ten-liners", async () => {
    const bytes = sharedBytes("corpus/atari/atr/nomam2021.atr");
    const programs = atr.read(bytes).entries.filter(({ description }) => description.startsWith("Turbo"));
    expect(programs.map(({ name }) => name.split(".")[1])).toEqual(new Array(6).fill("TBX"));
    for (const { name } of programs) {
      const session = await sessionOf(bytes, { choice: name });
      const { text } = listSource(session.source);
      expect(text).not.toContain("{tokens");
      expect(checkSource(session.source)).toEqual([]);
      expect(listSource(await openSource(encoded(text), { file: name })).text).toBe(text);
      expect(play(session, "wait 1s")).toMatchObject({ line: expect.any(Number), report: null });
    }
  });
});
