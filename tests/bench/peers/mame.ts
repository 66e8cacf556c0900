import { spawnSync } from "node:child_process";
import { findProgram } from "../../support/requirements.ts";
import { inScratchFolder, isolatedEnvironment } from "../processes.ts";
import { between, type Stretch } from "../stretch.ts";
import type { Workload } from "../workloads.ts";
import { imageOf, type Peer, rom } from "./peer.ts";

interface Driver {
  name: string;
  /** Our ROMs, under the names that MAME looks for. */
  roms(): Record<string, Uint8Array>;
  format: string;
  /** The last of these takes the image. */
  options: string[];
  /** Lua that is run on each frame until the program is going. */
  loading?: string;
}

const MEASURED_SECONDS = 15;
const PATIENCE_SECONDS = 90;
const path = findProgram("mame");

const DRIVERS: Record<string, Driver> = {
  spectrum48: {
    name: "spectrum",
    roms: () => ({ "spectrum.rom": rom("spectrum-48") }),
    format: "z80",
    options: ["-snapshot"],
  },
  spectrum128: {
    name: "spec128",
    roms: () => ({ "zx128_0.rom": rom("spectrum-128-editor"), "zx128_1.rom": rom("spectrum-128-basic") }),
    format: "z80",
    options: ["-snapshot"],
  },
  ts2068: {
    name: "ts2068",
    roms: () => ({ "ts2068_h.rom": rom("ts2068-home"), "ts2068_x.rom": rom("ts2068-extension") }),
    format: "z80",
    options: ["-snapshot"],
  },
  zx81: {
    name: "zx81",
    roms: () => ({ "zx81b.rom": rom("zx81") }),
    format: "p",
    options: ["-cassette"],
    // LOAD "" is J, shifted P twice, and ENTER.
    loading: `
      local chords = { {{6, 8}}, {{0, 1}, {5, 1}}, {{0, 1}, {5, 1}}, {{6, 1}} }
      for _, key in ipairs(chords[frame // 30 - 4] or {}) do
        manager.machine.ioport.ports[":ROW" .. key[1]]:field(key[2]):set_value(frame % 30 < 10 and 1 or 0)
      end
      if frame == 280 then manager.machine.cassettes[":cassette"]:play() end`,
  },
  atari800: {
    name: "a800",
    roms: () => ({
      "co12399b.rom": rom("altirra-os-800").subarray(0, 0x800),
      "co12499b.rom": rom("altirra-os-800").subarray(0x800, 0x1800),
      "co14599b.rom": rom("altirra-os-800").subarray(0x1800),
      "basic.rom": rom("altirra-basic"),
    }),
    format: "atr",
    options: ["-cartridge1", "a800/basic.rom", "-floppydisk1"],
  },
  cpc6128: {
    name: "cpc6128",
    roms: () => ({
      "cpc6128.rom": Buffer.concat([rom("cpc6128-os"), rom("cpc6128-basic")]),
      "cpcados.rom": rom("amsdos"),
    }),
    format: "sna",
    options: ["-snapshot"],
  },
};

/** Prints a reading once the program has counted to 2, and another some seconds later. `os.clock` is CPU time. */
function script({ counter }: Workload, { loading = "" }: Driver): string {
  return `
    local memory = manager.machine.devices[":maincpu"].spaces["program"]
    local frame, start, done = 0, nil, false
    local function rounds() return memory:read_u8(${counter}) + 256 * memory:read_u8(${counter + 1}) end
    local function report(now)
      print(string.format('{"cpuSeconds":%f,"emulatedSeconds":%f,"rounds":%d}', os.clock(), now, rounds()))
      io.stdout:flush()
    end
    emu.register_frame_done(function()
      local now = manager.machine.time:as_double()
      frame = frame + 1
      if not start then
        ${loading}
        if rounds() == 2 then start = now; report(now) end
      elseif not done and now >= start + ${MEASURED_SECONDS} then
        done = true; report(now); manager.machine:exit()
      end
    end)`;
}

async function run(workload: Workload): Promise<Stretch> {
  const driver = DRIVERS[workload.machine];
  const image = `program.${driver.format}`;
  const files = {
    ...Object.fromEntries(Object.entries(driver.roms()).map(([name, bytes]) => [`${driver.name}/${name}`, bytes])),
    [image]: await imageOf(workload, driver.format),
    "script.lua": script(workload, driver),
  };
  const options = `-noreadconfig -rompath . -bench ${PATIENCE_SECONDS} -autoboot_script script.lua`.split(" ");
  // MAME 0.251 can crash as it exits after a script, so only its output counts.
  const { stdout, stderr } = await inScratchFolder(files, (folder) =>
    spawnSync(path, [driver.name, ...options, ...driver.options, image], {
      cwd: folder,
      env: isolatedEnvironment(folder),
      encoding: "utf8",
    }),
  );
  const [first, last] = (stdout.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  if (!last) throw new Error(`the program did not start:\n${stdout}${stderr}`);
  return between(first, last);
}

export const mame: Peer = {
  name: "MAME",
  path,
  machines: Object.keys(DRIVERS),
  targets: { headless: 10, drawn: 4 },
  hasDrawnMode: false,
  run,
};
