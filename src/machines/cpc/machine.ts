/**
 * The Amstrad CPC 464 and 6128.
 *
 * Known gaps:
 * - The CRTC is type 0 without interlace or skew, and the width of horizontal sync does not shift the picture.
 * - The picture sees writes to screen memory a line at a time, and changes of ink a microsecond at a time.
 * - The disk takes no time to seek or turn. There is one drive, and none on the 464.
 * - Only what the firmware's CAS WRITE saves is recorded on tape, and saving is not heard.
 * - A line at whose start CONT resumes is not reported as entered.
 * - Keys do not clash in the matrix. Sound is mono.
 */
import type { Firmware } from "../../firmware/firmware.ts";
import { writeSna } from "../../media/cpc/sna.ts";
import { Computer } from "../common/computer.ts";
import type { MachineDefinition } from "../definition.ts";
import type { Machine } from "../machine.ts";
import { BasicWatch } from "./basic-watch.ts";
import { Board } from "./board.ts";
import { Cassette } from "./cassette.ts";
import { DiskDrive } from "./disk-drive.ts";
import { KeyListener } from "./key-listener.ts";
import { load, sow } from "./loader.ts";
import type { Model } from "./models.ts";
import { DISK_MESSAGE_OUTPUT } from "./models.ts";
import { createProbe } from "./probe/probe.ts";
import { filesSavedToTape } from "./saved-files.ts";
import { snapshotOf } from "./snapshot.ts";

export function createMachine(definition: MachineDefinition, model: Model, firmware: Firmware): Machine {
  const board = new Board(model, firmware);
  const watch = new BasicWatch(board);
  const keys = new KeyListener(board, watch);
  const cassette = new Cassette(board);
  const drive = new DiskDrive(board.diskController);
  board.traps.setEach("basic", model.basic, {
    enterLine: () => watch.enterLine(),
    directCommand: () => watch.startRunning(),
    endStatement: () => watch.end(null),
    endOfProgram: () => watch.end(null),
    reportBreak: () => watch.end("break"),
    reportError: () => watch.end(board.peek(model.variables.errorNumber)),
    ready: () => watch.reachPrompt(),
  });
  board.traps.setEach("system", model.system, {
    waitCharacterLoop: () => watch.lookForKey(),
    waitKeyLoop: () => watch.lookForKey(),
    testKey: () => watch.notePoll(),
    getJoystick: () => watch.notePoll(),
    startProgram: () => watch.startMachineCode(),
    cassettePrompt: () => cassette.answerPrompt(),
    cassetteOpenInput: () => cassette.openInput(),
    cassetteRead: () => cassette.read(),
    cassetteWrite: () => cassette.write(),
  });
  board.traps.set(DISK_MESSAGE_OUTPUT, () => watch.hearDiskMessage(), "disk");
  const probe = createProbe(board, watch, () => watch.status(keys.typing));
  return new Computer(definition, {
    board,
    keys,
    parts: { watch: watch.state, cassette, drive },
    probe,
    beforeRun: () => watch.skipIdleLooks(false),
    hasBooted: () => watch.state.waiting,
    load: (request) => load({ board, watch, cassette, drive, probe }, request),
    seed: (seed) => sow(board, seed),
    savedFiles: () => [...filesSavedToTape(cassette.recorded), ...drive.savedFiles()],
    snapshot: () => writeSna(snapshotOf(board)),
  });
}
