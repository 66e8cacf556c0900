import { emitKeypressEvents, type Key } from "node:readline";
import { TypeinError } from "../../errors.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { Pacer } from "../../session/pacer.ts";
import { Session } from "../../session/session.ts";
import { say } from "../messages.ts";
import { inputOpener, sayWarnings, sessionOptions } from "../open-input.ts";
import type { InputOptions } from "../options.ts";
import { STANDARD_STREAM } from "../outputs.ts";
import { TerminalDisplay } from "../terminal/display.ts";
import { screenCells } from "../terminal/screen-cells.ts";
import { TerminalKeys } from "../terminal/terminal-keys.ts";

const REDRAW_MS = 33;
const TRUE_COLOUR_BITS = 24;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function statusLine({ source }: Session, keys: TerminalKeys): string {
  const joystick = source.machine.joystickPorts > 0 ? `  arrows+Tab joystick ${keys.port + 1} (^P)` : "";
  return `^C quit  ^B break${joystick}  ${source.machine.title}`;
}

/** Until Ctrl+C, a signal or the end of the input. */
function playInTerminal(session: Session, display: TerminalDisplay): Promise<void> {
  const { machine } = session;
  const keys = new TerminalKeys(session);
  const pacer = new Pacer(machine.framesPerSecond);
  let timer: NodeJS.Timeout | undefined;
  machine.drawing = true;
  const tick = (): void => {
    for (let due = pacer.framesDue(performance.now()); due > 0; due--) {
      session.advance();
      keys.afterFrame();
    }
    const cells = screenCells(machine.picture(), machine.probe.screenText(), machine.probe.textLayout());
    display.draw(cells, statusLine(session, keys));
  };
  return new Promise<void>((quit, fail) => {
    for (const signal of ENDING_SIGNALS) process.once(signal, () => quit());
    process.stdout.on("resize", () => display.enter()).once("error", () => quit());
    process.stdin.once("end", quit).on("keypress", (text: string | undefined, key: Key) => {
      if (key.ctrl && key.name === "c") quit();
      else keys.press(text, key);
    });
    timer = setInterval(() => {
      try {
        tick();
      } catch (error) {
        fail(error);
      }
    }, REDRAW_MS);
  }).finally(() => clearInterval(timer));
}

export async function play(name: string, options: InputOptions & { realTape?: boolean }): Promise<void> {
  if (name === STANDARD_STREAM) throw new TypeinError("usage", "play reads keys from standard input: name a file");
  const { source } = await (await inputOpener(options))(name);
  sayWarnings(source);
  const session = await Session.open(source, new RomStore(options.roms, say), sessionOptions(options));
  if (session.boot) say(`${source.file}: ${session.boot.note}`);
  say(`${source.file}: playing on ${source.machine.name} with the firmware ${session.firmware.join(", ")}`);
  if (!options.realTape) session.finishLoading();

  const { stdin, stdout } = process;
  const display = new TerminalDisplay(stdout, !stdout.isTTY || stdout.getColorDepth() >= TRUE_COLOUR_BITS);
  const setRaw = (raw: boolean): unknown => stdin.isTTY && stdin.setRawMode(raw);
  const restore = (): void => {
    display.leave();
    setRaw(false);
    stdin.destroy();
  };
  emitKeypressEvents(stdin);
  setRaw(true);
  display.enter();
  // An exit from anywhere else, as on a crash, must restore the terminal too.
  process.once("exit", restore);
  try {
    await playInTerminal(session, display);
  } finally {
    process.off("exit", restore);
    restore();
  }
}
