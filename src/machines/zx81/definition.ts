import { zx81Basic } from "../../../tokenizers/zx81/dialect.ts";
import { ZX81_FORMATS } from "../../media/zx81/formats.ts";
import { imageForRam } from "../../media/zx81/memory-image.ts";
import { ZX81_FILING } from "../../media/zx81/tape.ts";
import type { MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { zx81Keyboard } from "./keyboard.ts";
import { memoryShortage } from "./load-plan.ts";

export const zx81: MachineDefinition = {
  name: "zx81",
  title: "Sinclair ZX81",
  family: "zx81",
  dialect: zx81Basic,
  formats: ZX81_FORMATS,
  filing: ZX81_FILING,
  videos: ["pal", "ntsc"],
  ramSizesKb: [16, 1, 2],
  joystickPorts: 0,
  firmware: { rom: ["zx81"] },
  keyboard: zx81Keyboard,
  knownAddresses: KNOWN_ADDRESSES,
  tooBig: (program, { ramKb }) => memoryShortage(imageForRam(program, ramKb), ramKb),
  async create({ rom }, config) {
    // A name stands for a checksum, and the shortcuts hold only for Sinclair's own bytes.
    return (await import("./machine.ts")).createMachine(this, rom.bytes, config, { shortcuts: rom.name === "zx81" });
  },
};
