import { spectrumBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { SPECTRUM_FORMATS } from "../../media/spectrum/formats.ts";
import type { MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { spectrumKeyboard } from "./keyboard.ts";
import { tooBig } from "./load-plan.ts";

export const spectrum48: MachineDefinition = {
  name: "spectrum48",
  title: "ZX Spectrum 48K",
  family: "spectrum",
  dialect: spectrumBasic,
  formats: SPECTRUM_FORMATS,
  videos: ["pal"],
  ramSizesKb: [48, 16],
  joystickPorts: 1,
  inputPatterns: { joystick: /\bIN (31|223)\b/, keys: /INKEY\$|PAUSE|\bIN (?!31\b|223\b)|PEEK \(?(2355\d|23560)/ },
  firmware: { rom: ["spectrum-48"] },
  keyboard: spectrumKeyboard,
  knownAddresses: KNOWN_ADDRESSES,
  tooBig,
  async create(firmware, config) {
    const { Spectrum } = await import("./machine.ts");
    return new Spectrum(firmware.rom.bytes, config.ramKb);
  },
};
