import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import { romPath, startedMachine } from "../../support/machines.ts";
import { describeUnless, findProgram } from "../../support/requirements.ts";
import { formatOf, named } from "./support.ts";

const LISTING = "10 FOR i=1 TO 6:s=s+7:NEXT:CALL &BD19:POKE &8000,s\n20 GOTO 20";
const mame = findProgram("mame");

/** Runs an image for some seconds, and returns the byte at &8000. */
function resultInMame(model: string, option: string, file: string, bytes: Uint8Array, keys = "") {
  const folder = mkdtempSync(join(tmpdir(), "typein-mame-"));
  try {
    const rom = (name: string) => readFileSync(romPath(name));
    mkdirSync(join(folder, model));
    writeFileSync(join(folder, model, `${model}.rom`), Buffer.concat([rom(`${model}-os`), rom(`${model}-basic`)]));
    writeFileSync(join(folder, model, "cpcados.rom"), rom("amsdos"));
    writeFileSync(join(folder, file), bytes);
    writeFileSync(
      join(folder, "script.lua"),
      `emu.keypost(${JSON.stringify(keys)})
       local frames = 0
       emu.register_frame_done(function()
         frames = frames + 1
         if frames ~= ${keys ? 350 : 50} then return end
         print("result " .. manager.machine.devices[":maincpu"].spaces["program"]:read_u8(0x8000))
         io.stdout:flush()
         manager.machine:exit()
       end)`,
    );
    const flags = "-noreadconfig -rompath . -video none -sound none -nothrottle -seconds_to_run 15 -autoboot_delay 2";
    // MAME 0.251 can crash as it exits after a script, so only its output counts.
    const { stdout } = spawnSync(mame, [model, ...flags.split(" "), "-autoboot_script", "script.lua", option, file], {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, HOME: folder, SDL_VIDEODRIVER: "dummy" },
      timeout: 120_000,
    });
    return Number(/result (\d+)/.exec(stdout)?.[1]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

describeUnless(
  process.env.CI ? "MAME is not run under CI" : !mame && "mame is not installed",
  "MAME",
  () => {
    it("runs our DSK", () => {
      const disk = formatOf("dsk").write([named(cpc6128, "prog", LISTING)]);
      expect(resultInMame("cpc6128", "-flop1", "test.dsk", disk, 'run"prog\n')).toBe(42);
    });

    it.each([cpc6128, cpc464])("runs our SNA of the $name", async (definition) => {
      const snapshot = (await startedMachine(definition, LISTING)).snapshot("sna");
      expect(resultInMame(definition.name, "-snapshot", "test.sna", snapshot)).toBe(42);
    });
  },
  { optional: true },
);
