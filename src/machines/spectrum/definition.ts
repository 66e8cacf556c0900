import type { Dialect } from "../../../tokenizers/dialect.ts";
import { spectrumBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { SPECTRUM_FILING } from "../../media/spectrum/file.ts";
import { SPECTRUM_FORMATS } from "../../media/spectrum/formats.ts";
import type { MachineDefinition } from "../definition.ts";
import { KNOWN_ADDRESSES } from "./addresses.ts";
import { spectrumKeyboard } from "./keyboard.ts";
import { whyTooBig } from "./load-plan.ts";
import { type Model, SPECTRUM_48 } from "./models.ts";

function define(model: Model, dialect: Dialect): MachineDefinition {
  const { name, title, ramSizesKb, firmware } = model;
  return {
    name,
    title,
    family: "spectrum",
    dialect,
    formats: SPECTRUM_FORMATS,
    filing: SPECTRUM_FILING,
    videos: ["pal"],
    ramSizesKb,
    joystickPorts: 1,
    inputPatterns: { joystick: /\bIN (31|223)\b/, keys: /INKEY\$|PAUSE|\bIN (?!31\b|223\b)|PEEK \(?(2355\d|23560)/ },
    firmware,
    keyboard: spectrumKeyboard,
    knownAddresses: KNOWN_ADDRESSES,
    tooBig: (program, { ramKb }) => whyTooBig(model, program, ramKb),
    async create(roms, config) {
      return (await import("./machine.ts")).createMachine(this, model, roms, config);
    },
  };
}

export const spectrum48 = define(SPECTRUM_48, spectrumBasic);
