import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { atr } from "../../../src/media/atari/atr.ts";
import { atariBasic } from "../../../tokenizers/atari/dialect.ts";
import { describeWithProgram, findProgram } from "../../support/requirements.ts";

function programOf(name: string, line: string, remarks: number) {
  const filler = Array.from({ length: remarks }, (_, index) => `${20 + index} REM ${"X".repeat(200)}`);
  return atariBasic.tokenize([`# name: ${name}`, line, ...filler]).program;
}

describeWithProgram("atari800", "a written disk, booted in atari800", () => {
  it.each([
    ["single", "-atari", 1],
    ["enhanced", "-xl", 50],
    ["double", "-xl", 80],
  ])(
    "runs its first program, which runs its last (%s density)",
    async (_density, model, remarks) => {
      const folder = mkdtempSync(join(tmpdir(), "typein-atr-"));
      const programs = [
        atariBasic.tokenize(['10 TRAP 20:RUN "D:NONE"', '20 RUN "D1:LASTPART.BAS"']).program,
        ...new Array(10).fill(programOf("filler", "1 END", remarks)),
        programOf("lastpart", '10 OPEN #1,8,0,"H6:OUT.TXT":? #1;6*7:CLOSE #1', 3),
      ];
      writeFileSync(join(folder, "disk.atr"), atr.write?.(programs) ?? "");
      const options = "-config config -no-autosave-config -nosound -no-video-accel -basic -turbo -H1 . -hreadwrite";
      const emulator = spawn(findProgram("atari800") ?? "", [...options.split(" "), model, "disk.atr"], {
        cwd: folder,
        env: { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
        stdio: "ignore",
      });
      const exited = once(emulator, "exit");
      try {
        await expect.poll(() => readFileSync(join(folder, "OUT.TXT"), "latin1"), { timeout: 30_000 }).toBe("42\n");
      } finally {
        emulator.kill("SIGKILL");
        await exited;
        rmSync(folder, { recursive: true });
      }
    },
    40_000,
  );
});
