import { spectrum128Basic, spectrumBasic, timexBasic } from "../../../tokenizers/spectrum/dialect.ts";
import { SPECTRUM_FILING } from "../../media/spectrum/file.ts";
import { SPECTRUM_FORMATS } from "../../media/spectrum/formats.ts";
import type { MachineDefinition } from "../definition.ts";
import { ADDRESSES_OF_48K, ADDRESSES_OF_128, ADDRESSES_OF_2068 } from "./addresses.ts";
import type { Board } from "./board.ts";
import { keyboardOf } from "./keyboard.ts";
import { whyTooBig } from "./load-plan.ts";
import { modelProblems } from "./model-problems.ts";
import { type Model, SPECTRUM_48, SPECTRUM_128, TS_2068 } from "./models.ts";

type OwnParts = Pick<MachineDefinition, "dialect" | "knownAddresses"> & Partial<MachineDefinition>;

function define(model: Model, importBoard: () => Promise<typeof Board>, own: OwnParts): MachineDefinition {
  const { name, title, ramSizesKb, firmware, videos } = model;
  return {
    name,
    title,
    family: "spectrum",
    formats: SPECTRUM_FORMATS,
    filing: SPECTRUM_FILING,
    videos,
    ramSizesKb,
    joystickPorts: 1,
    inputPatterns: { joystick: /\bIN (31|223)\b/, keys: /INKEY\$|PAUSE|\bIN (?!31\b|223\b)|PEEK \(?(2355\d|23560)/ },
    firmware,
    keyboard: keyboardOf(model),
    tooBig: (program, { ramKb }) => whyTooBig(model, program, ramKb),
    modelProblems: (line, text, listing) => modelProblems(model, line, text, listing),
    async create(roms, { ramKb }) {
      const [{ createMachine }, ItsBoard] = await Promise.all([import("./machine.ts"), importBoard()]);
      return createMachine(this, new ItsBoard(model, roms, ramKb));
    },
    ...own,
  };
}

export const spectrum48 = define(SPECTRUM_48, async () => (await import("./board.ts")).Board, {
  dialect: spectrumBasic,
  knownAddresses: ADDRESSES_OF_48K,
});

export const spectrum128 = define(SPECTRUM_128, async () => (await import("./board-128.ts")).Board128, {
  dialect: spectrum128Basic,
  knownAddresses: ADDRESSES_OF_128,
});

export const ts2068 = define(TS_2068, async () => (await import("./board-2068.ts")).Board2068, {
  dialect: timexBasic,
  knownAddresses: ADDRESSES_OF_2068,
  // An SNA cannot say that it is a 2068's.
  formats: SPECTRUM_FORMATS.filter(({ name }) => name !== "sna"),
  joystickPorts: 2,
  inputPatterns: { joystick: /\bSTICK\b/, keys: /INKEY\$|PAUSE|\bIN |PEEK \(?(2355\d|23560)/ },
});
