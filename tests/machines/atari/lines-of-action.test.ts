import { decode } from "fast-png";
import { beforeAll, expect, it } from "vitest";
import { atari800 } from "../../../src/machines/atari/definition.ts";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import { mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive, programOf, runFrames, runUntilIdle } from "../../support/machines.ts";
import { describeWithShared, sharedBytes, sharedText } from "../../support/requirements.ts";
import { drawn, runToLine } from "./support.ts";

const COLOUR_SHADOWS = [704, 705, 706, 707, 708, 709, 710, 711, 712];
/** The marker's register, which the program flashes. */
const MARKER = 707;
const TEXT = "the hue of 710 with the luminance of 709";
const TEXT_WINDOW_ROW = 184;
const LINE = { titleDrawn: 6030, rotate: 6040, readStick: 50, moved: 60, pick: 300, drop: 115, white: 700, black: 800 };

describeWithShared("Lines of Action", () => {
  const published = () => ({ name: "", bytes: sharedBytes("golden/atari/lines-of-action.repaired.bas") });

  async function started(program) {
    const machine = await bootedMachine(atari800);
    drive(machine, machine.start({ media: mediumOfPrograms([program]), realTape: false, seed: 0 }));
    return machine;
  }

  function answerQuestions(machine) {
    for (const answer of ["N", "2", "ANN", "BOB", "N"]) {
      expect(runUntilIdle(machine).state).toBe("input");
      machine.type(`${answer}\n`);
    }
    runToLine(machine, LINE.readStick);
  }

  /** Holds the stick until the program has acted on it, and returns the line at which it next waits or has won. */
  function push(machine, port, held) {
    machine.setJoystick(port, held);
    runToLine(machine, LINE.moved, LINE.pick, LINE.drop);
    machine.setJoystick(port, 0);
    return runToLine(machine, LINE.readStick, LINE.white, LINE.black);
  }

  function pressOn(machine, port, square) {
    for (;;) {
      const { DPX, DPY } = machine.probe.variables();
      const across = "ABCDEFGH".indexOf(square[0]) - (DPX - 3) / 9;
      const down = Number(square[1]) - 1 - (DPY - 3) / 17;
      const { left, right, up, fire } = JOYSTICK;
      const held = [left, 0, right][Math.sign(across) + 1] + [up, 0, JOYSTICK.down][Math.sign(down) + 1];
      if (held === 0) return push(machine, port, fire);
      push(machine, port, held);
    }
  }

  function playTableOne(machine) {
    const rows = sharedText("golden/atari/table-one.tsv").trim().split("\n").slice(1);
    return rows.map((row, ply) => {
      expect(machine.probe.variables().I, row).toBe(ply % 2);
      const [from, to] = row.split("\t")[2].split("-");
      pressOn(machine, ply % 2, from);
      return pressOn(machine, ply % 2, to);
    });
  }

  /** Holds BASIC in a loop with interrupts running, so that a picture is of one moment. */
  function whileFrozen(machine, look) {
    const state = machine.saveState();
    const line = machine.peek(138) + 256 * machine.peek(139);
    const number = machine.probe.status().line;
    const bcd = number < 100 ? [0x40, number] : [0x41, Math.floor(number / 100), number % 100];
    const digits = bcd.map((value, index) => (index === 0 ? value : Number.parseInt(`${value}`, 16)));
    // GOTO the same line.
    const statement = [13, 0x0a, 0x0e, ...digits, 0, 0, 0, 0].slice(0, 9).concat(0x16);
    for (const [index, byte] of statement.entries()) machine.poke(line + 3 + index, byte);
    const result = look();
    machine.restoreState(state);
    return result;
  }

  /** For each pixel, the shadow register that colours it: each is given a colour of its own. */
  function registersOnScreen(machine) {
    return whileFrozen(machine, () => {
      const colours = COLOUR_SHADOWS.map((shadow, index) => 0x10 * (index + 1) + (shadow === 709 ? 2 : 4));
      for (const [index, shadow] of COLOUR_SHADOWS.entries()) machine.poke(shadow, colours[index]);
      const text = (colours[6] & 0xf0) | (colours[5] & 0x0f);
      return [...drawn(machine).pixels].map((colour) =>
        colour === text ? TEXT : COLOUR_SHADOWS[colours.indexOf(colour)],
      );
    });
  }

  function goldenPixels(name) {
    const { width, height, data, channels, palette } = decode(sharedBytes("golden/atari", name));
    return Array.from({ length: (width * height) / 4 }, (_, index) => {
      const at = (2 * Math.floor(index / (width / 2)) * width + 2 * (index % (width / 2))) * channels;
      return (palette?.[data[at]] ?? [...data.subarray(at, at + 3)]).slice(0, 3);
    });
  }

  /** The pixels at which the golden picture is not the colour that it has elsewhere for the same register. */
  function strayPixels(machine, name) {
    const golden = goldenPixels(name);
    const registers = registersOnScreen(machine);
    const tallies = new Map([...COLOUR_SHADOWS, TEXT].map((shadow) => [shadow, new Map()]));
    registers.forEach((shadow, index) => {
      const tally = tallies.get(shadow);
      tally.set(`${golden[index]}`, (tally.get(`${golden[index]}`) ?? 0) + 1);
    });
    const colourOf = (shadow) => [...tallies.get(shadow)].sort((a, b) => b[1] - a[1])[0][0];
    const usual = new Map([...new Set(registers)].map((shadow) => [shadow, colourOf(shadow)]));
    for (const [shadow, colour] of usual) {
      if (shadow === MARKER || shadow === TEXT) continue;
      const ours = machine.picture().palette[machine.peek(shadow)];
      const distances = colour.split(",").map((level, part) => Math.abs(level - ((ours >> (16 - 8 * part)) & 255)));
      expect(Math.max(...distances), `the colour of ${shadow}`).toBeLessThan(56);
    }
    return registers.flatMap((shadow, index) =>
      usual.get(shadow) === `${golden[index]}` ? [] : [[index % 336, Math.floor(index / 336), shadow]],
    );
  }

  let machine: object;
  let atTitle: object;
  let atBoard: object;
  beforeAll(async () => {
    machine = await started(published());
    runToLine(machine, LINE.titleDrawn);
    atTitle = machine.saveState();
    answerQuestions(machine);
    atBoard = machine.saveState();
  });

  it("draws the title", () => {
    machine.restoreState(atTitle);
    expect(strayPixels(machine, "title.png")).toEqual([]);
  });

  it("draws the board", () => {
    machine.restoreState(atBoard);
    // The golden picture was taken before the last of the marker's four points had been plotted.
    expect(strayPixels(machine, "board.png")).toEqual([74, 75, 76, 77].map((x) => [x, 37, MARKER]));
  });

  it("marks the selected man and shows its moves", () => {
    machine.restoreState(atBoard);
    pressOn(machine, 0, "B1");
    expect(machine.probe.screenText()[2].trim().split(/ +/)).toEqual(["6", "2", "2", "2"]);
    expect(strayPixels(machine, "selected.png")).toEqual([]);
  });

  it("has a readable text window only because of the DLI", () => {
    const inWindow = () => new Set(registersOnScreen(machine).slice(TEXT_WINDOW_ROW * 336));
    machine.restoreState(atBoard);
    pressOn(machine, 0, "B1");
    expect(inWindow()).toEqual(new Set([TEXT, 710, 712]));
    expect(machine.probe.hardware()[0].rows.filter(({ notable }) => notable)).toHaveLength(1);
    machine.poke(54286, 64);
    expect(inWindow().size).toBeGreaterThan(3);
    expect(strayPixels(machine, "board-without-dli.png")).toEqual([]);
  });

  it("rotates registers 704 to 711 on the screen", () => {
    machine.restoreState(atTitle);
    const registers = registersOnScreen(machine).slice(0, TEXT_WINDOW_ROW * 336);
    const samples = [...new Set(registers)].map((shadow) => [shadow - 704, registers.indexOf(shadow)]);
    const first = COLOUR_SHADOWS.slice(0, 8).map((shadow) => machine.peek(shadow));
    expect(samples.length).toBeGreaterThanOrEqual(6);
    // BASIC moves one register at a time, so only some frames show a whole turn.
    const seen = new Set();
    machine.drawing = true;
    while (machine.probe.status().line <= LINE.rotate && machine.probe.status().line >= LINE.titleDrawn) {
      runFrames(machine, 1);
      const { pixels } = machine.picture();
      for (let turn = 0; turn < 8; turn++) {
        if (samples.every(([register, at]) => pixels[at] === first[(register + turn) % 8])) seen.add(turn);
      }
    }
    expect(seen.size).toBeGreaterThanOrEqual(4);
  });

  it("plays Table One as published, and announces no winner", () => {
    machine.restoreState(atBoard);
    machine.drawing = false;
    expect(new Set(playTableOne(machine))).toEqual(new Set([LINE.readStick]));
    expect(machine.probe.screenText()).toContain("  TURN FOR BOB");
    expect(strayPixels(machine, "table-one-end.png").filter(([, y]) => y < TEXT_WINDOW_ROW)).toEqual([]);
  });

  it("gives White the game with the author's bugs fixed", async () => {
    const fixes = sharedText("golden/atari/lines-of-action.author-fixes.lst");
    const lines = atari800.dialect.list(published()).lines.filter((line) => !line.startsWith("#"));
    const fixed = await started(programOf(atari800, `${lines.join("\n")}\n${fixes}`));
    answerQuestions(fixed);
    const outcomes = playTableOne(fixed);
    expect(outcomes.findIndex((line) => line !== LINE.readStick)).toBe(outcomes.length - 1);
    runFrames(fixed, 30);
    expect(fixed.probe.screenText().slice(0, 2)).toEqual(["  ANN", "  IS THE WINNER"]);
  });
});
