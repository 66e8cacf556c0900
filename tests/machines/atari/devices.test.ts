import { describe, expect, it } from "vitest";
import { atari800, atari800xl } from "../../../src/machines/atari/definition.ts";
import { atr } from "../../../src/media/atari/atr.ts";
import { cas } from "../../../src/media/atari/cas.ts";
import { blocksOfFile, writeCassette } from "../../../src/media/atari/cassette.ts";
import { formattedDisk } from "../../../src/media/atari/dos2.ts";
import { lst } from "../../../src/media/atari/lst.ts";
import { mediumOfImage, mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive, firmwareFor, programOf, runFrames, runUntilIdle } from "../../support/machines.ts";
import { printed, ran } from "./support.ts";

const program = (listing: string, name = "") => ({ ...programOf(atari800, listing), name });
const listingOf = (saved) => atari800.dialect.list(saved).lines.filter((line) => !line.startsWith("#"));

async function startedWith(media, { realTape = false, definition = atari800, video = "ntsc" } = {}) {
  const machine = await bootedMachine(definition, { video });
  drive(machine, machine.start({ media, realTape, seed: 0 }));
  return machine;
}

function command(machine, keys: string) {
  machine.type(keys);
  return runUntilIdle(machine);
}

describe("the cassette", () => {
  it.each([
    [atari800, "ntsc"],
    [atari800xl, "pal"],
  ])("loads a CAS through POKEY at real speed (%#)", async (definition, video) => {
    const image = cas.read(cas.write([program(`10 ? 6*7\n20 REM ${"X".repeat(200)}`)]));
    const machine = await startedWith(mediumOfImage(image, 0), { realTape: true, definition, video });
    expect(machine.cycles / machine.cyclesPerSecond).toBeGreaterThan(24);
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["42"]);
  });

  it.each([540, 700])("follows a tape at %i baud", async (baud) => {
    const blocks = blocksOfFile(program("10 ? 42").bytes).map((block) => ({ ...block, baud }));
    const machine = await startedWith(mediumOfImage(cas.read(writeCassette(blocks))), { realTape: true });
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["42"]);
  });

  it("has the second speed mark in before the system listens, even if POKEY is not reset", async () => {
    const firmware = firmwareFor(atari800xl);
    // AND #$FC; STA SKCTL; STA SKRES
    const reset = Buffer.from(firmware.os.bytes).indexOf(Buffer.from("29fc8d0fd28d0ad2", "hex"));
    expect(reset).toBeGreaterThan(0);
    firmware.os.bytes[reset + 1] = 0xff;
    const machine = await atari800xl.create(firmware, { video: "ntsc", ramKb: 64 });
    drive(machine, machine.boot());
    drive(machine, machine.start({ media: mediumOfPrograms([program("10 ? 42")]), realTape: true, seed: 0 }));
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["42"]);
  });

  it("reports a damaged record as error 143", async () => {
    const blocks = blocksOfFile(program("10 ? 42").bytes);
    blocks[0].bytes[100] ^= 1;
    const media = mediumOfImage(cas.read(writeCassette(blocks)));
    await expect(startedWith(media, { realTape: true })).rejects.toThrow(/did not load: Error- 143/);
  });

  it.each([false, true])("goes on from the chosen file to the next (real speed %s)", async (realTape) => {
    const chain = (text) => program(`10 ? "${text}":POKE 764,12:RUN "C:"`);
    const tape = cas.write([program("10 ? 0"), chain("ONE"), chain("TWO"), program('10 ? "THREE"')]);
    const machine = await startedWith(mediumOfImage(cas.read(tape), 1), { realTape });
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["ONE", "TWO", "THREE"]);
  });

  it.each([false, true])("gives back from CLOAD what CSAVE wrote (real speed %s)", async (realTape) => {
    const listing = ["10 A=1", `20 REM ${"LONG".repeat(40)}`];
    const machine = await startedWith(mediumOfPrograms([program(listing.join("\n"))]), { realTape });
    runUntilIdle(machine);
    const start = machine.cycles;
    expect(command(machine, "CSAVE\n").state).toBe("input");
    command(machine, "\n");
    expect((machine.cycles - start) / machine.cyclesPerSecond > 20).toBe(realTape);
    const [tape, file] = machine.savedFiles();
    expect([tape.name, file.name]).toEqual(["TAPE1.cas", "TAPE1.bas"]);
    expect(cas.read(tape.bytes).warnings).toEqual([]);
    expect(listingOf(cas.read(tape.bytes).entries[0].program)).toEqual(listing);
    command(machine, "NEW\n");
    expect(listingOf(machine.probe.program())).toEqual([]);
    expect(command(machine, "CLOAD\n\n").state).toBe("stopped");
    expect(listingOf(machine.probe.program())).toEqual(listing);
  });

  it("ENTERs a listing from a tape at real speed", async () => {
    const tape = writeCassette(blocksOfFile(lst.write([program("10 FOR I=1 TO 2\n20 ? I:NEXT I")]), "long"));
    const machine = await startedWith(mediumOfImage(cas.read(tape)), { realTape: true });
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["1", "2"]);
  });
});

describe("a listing in ATASCII", () => {
  const outputOf = async (lines: string[]) => {
    const bytes = Uint8Array.from(Buffer.from(lines.map((line) => `${line}\x9b`).join(""), "latin1"));
    const machine = await startedWith(mediumOfImage(lst.read(bytes)));
    runUntilIdle(machine);
    return printed(machine);
  };

  it("may use names that are keywords only in Altirra BASIC", async () => {
    expect(await outputOf(['10 DIM MOVE$(2):MOVE$="OK"', "20 ? MOVE$"])).toEqual(["OK"]);
  });

  it("is ENTERed when only the firmware can read it", async () => {
    expect(await outputOf(["10 DPOKE 1536,258", "20 ? PEEK(1537)"])).toEqual(["1"]);
  });
});

describe("the printer", () => {
  it("takes LPRINT and P: as text, with long lines whole", async () => {
    const long = "0123456789".repeat(9);
    const machine = await ran([`LPRINT "${long}"`, 'OPEN #1,8,0,"P:":? #1;"A";1:? #1:? #1;"b":CLOSE #1']);
    expect(machine.probe.printerText()).toBe(`${long}\nA1\n\nb\n`);
  });
});

describe.each([atari800, atari800xl])("D: on the $name", (definition) => {
  const WRITE = 'DIM A$(40):OPEN #1,8,0,"D:DATA.TXT":FOR I=100 TO 199:? #1;I:NEXT I:CLOSE #1';
  const shown = async (lines) => printed(await ran([WRITE, ...lines], {}, definition));

  it("writes, appends and reads to the end", async () => {
    const read = 'TRAP 40:OPEN #1,4,0,"D1:DATA.*":FOR I=0 TO 999:INPUT #1;A$:NEXT I';
    const lines = ['OPEN #1,9,0,"D:DATA.TXT":? #1;"MORE":CLOSE #1', read, '? I;" ";PEEK(195)'];
    expect(await shown(lines)).toEqual(["101 136"]);
  });

  it("updates in place, by NOTE and POINT", async () => {
    const lines = [
      'OPEN #1,12,0,"D:DATA.TXT":FOR I=1 TO 50:INPUT #1;A$:NEXT I:NOTE #1,S,B:INPUT #1;A$:? A$;" ";B',
      'POINT #1,S,B:? #1;"NEW":CLOSE #1',
      'OPEN #1,4,0,"D:DATA.TXT":POINT #1,S,B:INPUT #1;A$:INPUT #1;N:? A$;N',
    ];
    // 200 bytes in, with 125 to a sector.
    expect(await shown(lines)).toEqual(["150 75", "NEW151"]);
  });

  it("renames, locks and lists", async () => {
    const lines = [
      'XIO 32,#1,0,0,"D:DATA.TXT,KEPT.DAT":XIO 35,#1,0,0,"D:KEPT.DAT"',
      'OPEN #1,6,0,"D:*.*":FOR I=1 TO 2:INPUT #1;A$:? A$:NEXT I',
    ];
    expect(await shown(lines)).toEqual(["* KEPT    DAT 004", "703 FREE SECTORS"]);
  });

  it.each([
    ['OPEN #1,4,0,"D:NONE"', 170],
    ['XIO 33,#1,0,0,"D:DATA.TXT":OPEN #1,4,0,"D:DATA.TXT"', 170],
    ['XIO 254,#1,0,0,"D:":OPEN #1,4,0,"D:DATA.TXT"', 170],
    ['XIO 35,#1,0,0,"D:*.*":OPEN #1,8,0,"D:DATA.TXT"', 167],
    ['OPEN #1,8,0,"D:1ST"', 165],
    ['OPEN #1,4,0,"D2:DATA.TXT"', 160],
    ['XIO 99,#1,0,0,"D:DATA.TXT"', 168],
    ['OPEN #1,4,0,"D:DATA.TXT":S=700:POINT #1,S,B', 164],
  ])("answers %s with error %i", async (line, error) => {
    const machine = await ran([WRITE, line], {}, definition);
    expect(machine.probe.status().report).toMatch(new RegExp(`^Error- ${error}\\b`));
  });

  it("SAVEs, LISTs, ENTERs and RUNs, and offers what was saved", async () => {
    const machine = await ran(['? "HELLO"'], {}, definition);
    command(machine, 'SAVE "D:A.BAS":LIST "D:B.LST":NEW\n');
    command(machine, 'ENTER "D:B.LST"\n');
    expect(listingOf(machine.probe.program())).toEqual(['10 ? "HELLO"']);
    command(machine, 'NEW\nRUN "D:A.BAS"\n');
    expect(printed(machine).at(-1)).toBe("HELLO");
    const saved = machine.savedFiles();
    expect(saved.map(({ name }) => name)).toEqual(["A.bas", "B.lst", "DISK.atr"]);
    expect(atr.read(saved[2].bytes).entries.map(({ name }) => name)).toEqual(["A.BAS", "B.LST"]);
  });

  it("is still there after RESET", async () => {
    const machine = await ran([WRITE], {}, definition);
    machine.setKey("RESET", true);
    runFrames(machine, 60);
    machine.setKey("RESET", false);
    expect(command(machine, 'OPEN #1,4,0,"D:DATA.TXT":INPUT #1;N:? N\n').state).toBe("stopped");
    expect(printed(machine).at(-1)).toBe("100");
  });
});

describe("a mounted disk", () => {
  it("holds the other programs of a listing", async () => {
    const machine = await startedWith(mediumOfPrograms([program('10 RUN "D:PART2.BAS"'), program("10 ? 2", "part2")]));
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["2"]);
  });

  it("fills up with error 162, and leaves the image that was given alone", async () => {
    const dos = formattedDisk();
    dos.write("MAIN.BAS", program('10 OPEN #1,8,0,"D:X":FOR I=1 TO 999:PUT #1,0:NEXT I').bytes);
    dos.write("BIG", new Uint8Array((dos.freeSectors - 2) * 125));
    const before = dos.disk.bytes.slice();
    const machine = await startedWith(mediumOfImage(atr.read(dos.disk.bytes)));
    expect(runUntilIdle(machine).report).toBe("Error- 162 at line 10");
    expect(machine.probe.variables().I).toBe(251);
    expect(dos.disk.bytes.every((byte, at) => byte === before[at])).toBe(true);
  });

  it("gives its sectors to DSKINV", async () => {
    const reader = [
      "10 POKE 769,1:POKE 770,82:POKE 772,128:POKE 773,6:POKE 778,105:POKE 779,1",
      "20 POKE 1536,104:POKE 1537,76:POKE 1538,83:POKE 1539,228:X=USR(1536):FOR I=5 TO 8:? CHR$(PEEK(1664+I));:NEXT I",
    ];
    const machine = await startedWith(mediumOfImage(atr.read(atr.write([program(reader.join("\n"), "name")]))));
    runUntilIdle(machine);
    expect(printed(machine)).toEqual(["NAME"]);
  });

  it("refuses to start a file that is not BASIC", async () => {
    const dos = formattedDisk();
    dos.write("GAME.DAT", Uint8Array.of(1, 2, 3));
    await expect(startedWith(mediumOfImage(atr.read(dos.disk.bytes)))).rejects.toThrow("GAME.DAT (data) is not");
  });
});
