import { beforeAll, describe, expect, it } from "vitest";
import { atari800xl } from "../../../src/machines/atari/definition.ts";
import type { Machine } from "../../../src/machines/machine.ts";
import { AtrDisk } from "../../../src/media/atari/disk.ts";
import { runFrames, runUntilIdle } from "../../support/machines.ts";
import { COPY_SYSTEM, hex, printed, ran } from "./support.ts";

const [ACK, NAK, COMPLETE] = [..."ANC"].map((letter) => letter.charCodeAt(0));
const [CODE, SENT, RECEIVED] = [0x600, 0x4000, 0x4100];
const [DATA_COUNT, RECEIVED_COUNT, DIVISOR] = [0xcb, 0xcc, 0xce];

/** Sends five bytes as a command and then any data, and keeps all that comes back. It never calls the system. */
const EXCHANGE = hex(`
  68 78                     ; PLA, SEI
  a9 00 8d 0e d4 8d 06 d2   ; no NMIs, AUDF4 = 0
  aa 85 cc                  ; nothing sent or received yet
  a9 28 8d 08 d2            ; channels 3 and 4 linked, on the machine's clock
  a5 ce 8d 04 d2            ; AUDF3
  a9 34 8d 03 d3            ; the command line goes low
  a0 05 20 34 06            ; exchange five bytes
  a4 cb f0 03 20 34 06      ; and then the data
  a9 c0 8d 0e d2            ; the keyboard's interrupts again
  a9 40 8d 0e d4 58 60      ; and the vertical blank's, CLI, RTS

  a9 23 8d 0f d2            ; $634: send Y bytes
  a9 10 20 85 06            ; enable "output wanted"
  bd 00 40 8d 0d d2 e8      ; the next byte to SEROUT
  ad 0e d2 29 10 d0 f9      ; wait until it is taken
  88 d0 ea
  ad 0e d2 29 08 d0 f9      ; wait for "output done"
  a9 13 8d 0f d2            ; receive
  a9 3c 8d 03 d3            ; the command line goes high
  a9 20 20 85 06            ; $660: enable "input ready"
  a9 04 85 cd               ; give up after about 1,000 tries
  ad 0e d2 29 20 f0 08
  88 d0 f6 c6 cd d0 f2 60
  a4 cc ad 0d d2 99 00 41   ; keep the byte
  e6 cc 4c 60 06

  48 a9 00 8d 0e d2         ; $685: clear the interrupts
  68 8d 0e d2 60            ; and enable those in A
`);

const checksum = (bytes: number[]) => bytes.reduce((sum, byte) => ((sum + byte) & 255) + ((sum + byte) >> 8), 0);
const framed = (bytes: number[]) => [...bytes, checksum(bytes)];
const command = (letter: string, sector = 0, device = 0x31) =>
  framed([device, letter.charCodeAt(0), sector & 255, sector >> 8]);
const PATTERN = Array.from({ length: 128 }, (_, index) => (index * 37 + 5) & 255);

describe("the serial bus, for a program that works POKEY itself", () => {
  let machine: Machine;
  let prompt: ReturnType<Machine["saveState"]>;
  const poke = (address, bytes) => bytes.map((byte, at) => machine.poke(address + at, byte));
  const peek = (address, length) => Array.from({ length }, (_, at) => machine.peek(address + at));
  const disk = () => new AtrDisk(machine.savedFiles().find(({ name }) => name === "DISK.atr").bytes);

  beforeAll(async () => {
    machine = await ran(['SAVE "D:FIRST"'], {}, atari800xl);
    poke(CODE, EXCHANGE);
    prompt = machine.saveState();
  });

  function begin(frame: number[], data: number[] = [], divisor = 40) {
    machine.restoreState(prompt);
    poke(SENT, [...frame, ...data]);
    poke(DATA_COUNT, [data.length]);
    poke(DIVISOR, [divisor]);
    machine.type(`X=USR(${CODE})\n`);
  }

  function finish() {
    runUntilIdle(machine);
    return peek(RECEIVED, machine.peek(RECEIVED_COUNT));
  }

  function exchange(frame: number[], data?: number[], divisor?: number) {
    begin(frame, data, divisor);
    return finish();
  }

  it("gives the drive's status", () => {
    expect(exchange(command("S"))).toEqual([ACK, COMPLETE, ...framed([0x10, 0xff, 0xe0, 0])]);
  });

  it("reads the sector that D: wrote", () => {
    const answer = exchange(command("R", 361));
    expect(answer).toEqual([ACK, COMPLETE, ...framed([...disk().sector(361)])]);
    expect(String.fromCharCode(...answer)).toContain("FIRST");
  });

  it.each(["W", "P"])("writes a sector with %s", (letter) => {
    expect(exchange(command(letter, 700), framed(PATTERN))).toEqual([ACK, ACK, COMPLETE]);
    expect([...disk().sector(700)]).toEqual(PATTERN);
  });

  it("refuses data with a wrong checksum, and writes nothing", () => {
    expect(exchange(command("W", 700), [...PATTERN, checksum(PATTERN) ^ 1])).toEqual([ACK, NAK]);
    expect(disk().sector(700).some(Boolean)).toBe(false);
  });

  it.each([
    ["!", 720],
    ['"', 1040],
  ])("formats with %s to %i sectors", (letter, sectors) => {
    expect(exchange(command(letter))).toEqual([ACK, COMPLETE, ...framed([255, 255, ...new Array(126).fill(0)])]);
    expect([disk().sectorCount, disk().sector(361).some(Boolean)]).toEqual([sectors, false]);
  });

  it.each([
    ["sector 0", command("R", 0)],
    ["a sector past the end", command("W", 721)],
    ["an unknown command", command("?", 1)],
  ])("refuses %s", (_, frame) => {
    expect(exchange(frame)).toEqual([NAK]);
  });

  it.each([
    ["a wrong checksum", [0x31, 0x53, 0, 0, 0], 40],
    ["another drive's number", command("S", 0, 0x32), 40],
    ["another speed", command("S"), 16],
  ])("is silent after a command with %s", (_, frame, divisor) => {
    expect(exchange(frame, [], divisor)).toEqual([]);
  });

  it("prints", () => {
    const line = [...Buffer.from("WIRE\x9b".padEnd(40), "latin1")];
    expect(exchange(command("W", 0x4e, 0x40), framed(line))).toEqual([ACK, ACK, COMPLETE]);
    expect(machine.probe.printerText()).toBe("WIRE\n");
  });

  it("goes on from a state saved in the middle of a sector", () => {
    begin(command("R", 361));
    while (machine.peek(RECEIVED_COUNT) < 10) runFrames(machine, 1);
    expect(machine.peek(RECEIVED_COUNT)).toBeLessThan(100);
    const middle = machine.saveState();
    const whole = finish();
    exchange(command("S"));
    machine.restoreState(middle);
    expect(finish()).toEqual(whole);
    expect(whole).toHaveLength(131);
  });

  it("serves the system's own SIO routine once that is copied to RAM", () => {
    machine.restoreState(prompt);
    poke(CODE, COPY_SYSTEM);
    poke(0x680, hex("68 4c 53 e4")); // PLA, JMP DSKINV
    poke(SENT, PATTERN);
    machine.type(`X=USR(${CODE})\n`);
    runFrames(machine, 150);
    const call = (letter, buffer) => {
      poke(0x301, [1, letter.charCodeAt(0), 0, buffer & 255, buffer >> 8]);
      poke(0x30a, [9, 1]);
      machine.type("T=PEEK(20):X=USR(1664):? PEEK(771),PEEK(20)<>T\n");
      runFrames(machine, 300);
      return printed(machine).at(-1).split(/ +/);
    };
    expect([call("W", SENT), call("R", RECEIVED)]).toEqual([
      ["1", "1"],
      ["1", "1"],
    ]);
    expect(peek(RECEIVED, 128)).toEqual(PATTERN);
    expect([...disk().sector(265)]).toEqual(PATTERN);
  });
});
