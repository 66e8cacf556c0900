import { spawn } from "node:child_process";
import { once } from "node:events";
import xterm from "@xterm/headless";
import { expect, it, onTestFinished } from "vitest";
import { MACHINES } from "../../src/machines/registry.ts";
import { BIN, scratchFolder } from "../support/cli.ts";
import { DOUBLERS } from "../support/listings.ts";

const PATIENCE = { timeout: 60_000 };

function playing(listing, machine) {
  const child = spawn(process.execPath, [BIN, "play", "a.bas", "--machine", machine], {
    cwd: scratchFolder({ "a.bas": listing }),
  });
  onTestFinished(() => void child.kill());
  const terminal = new xterm.Terminal({ cols: 80, rows: 32, allowProposedApi: true });
  child.stdout.on("data", (data) => terminal.write(data));
  const rows = () =>
    Array.from({ length: terminal.rows }, (_, row) => terminal.buffer.active.getLine(row).translateToString(true));
  const shows = (text) => expect.poll(() => rows().join("\n"), PATIENCE).toContain(text);
  return { child, terminal, shows };
}

it.each(MACHINES.map(({ name }) => name))("plays on %s, and restores the terminal", async (machine) => {
  const { child, terminal, shows } = playing(`5 PRINT "GO ON"\n${DOUBLERS[machine].replace(/^10 .*\n/, "")}`, machine);
  await shows("GO ON");
  expect(terminal.buffer.active.type).toBe("alternate");
  child.stdin.write("21\r");
  await shows("TWICE 42");
  child.stdin.write("\u0003");
  expect(await once(child, "exit")).toEqual([0, null]);
  await expect.poll(() => terminal.buffer.active.type, PATIENCE).toBe("normal");
  expect(terminal.modes.wraparoundMode).toBe(true);
});

it("shows text in its colours and graphics as blocks, and restores the terminal when it is killed", async () => {
  const { child, terminal, shows } = playing(
    '10 PRINT INK 2; PAPER 4;"HI": PLOT 0,100: DRAW 255,0: PRINT "END"\n',
    "spectrum48",
  );
  await shows("END");
  await shows("▀".repeat(32));
  const cell = terminal.buffer.active.getLine(0).getCell(0);
  expect([cell.getChars(), cell.getFgColor() & 0x00ffff, cell.getBgColor() & 0xff00ff]).toEqual(["H", 0, 0]);
  expect(Math.min(cell.getFgColor() >> 16, cell.getBgColor() >> 8)).toBeGreaterThan(150);
  child.kill("SIGTERM");
  await expect.poll(() => terminal.buffer.active.type, PATIENCE).toBe("normal");
});
