import type { Dialect } from "../../../tokenizers/dialect.ts";
import { locomotiveBasic10, locomotiveBasic11 } from "../../../tokenizers/locomotive/dialect.ts";
import { CPC_FILING } from "../../media/cpc/filing.ts";
import { CPC_FORMATS } from "../../media/cpc/formats.ts";
import type { MachineDefinition } from "../definition.ts";
import { knownAddresses } from "./addresses.ts";
import { cpcKeyboard } from "./keyboard.ts";
import { modelProblems } from "./model-problems.ts";
import { CPC_464, CPC_6128, type Model, whyTooBig } from "./models.ts";

function define(model: Model, dialect: Dialect): MachineDefinition {
  const { name, title, ramKb, hasDisk } = model;
  return {
    name,
    title,
    family: "cpc",
    dialect,
    formats: CPC_FORMATS,
    filing: CPC_FILING,
    videos: ["pal"],
    ramSizesKb: [ramKb],
    joystickPorts: 2,
    joysticksType: true,
    inputPatterns: { joystick: /JOY ?\(|INKEY\(7[2-7]\)/, keys: /INKEY(?!\(7[2-7]\))|CALL &BB/ },
    firmware: { os: [`${name}-os`], basic: [`${name}-basic`], ...(hasDisk ? { amsdos: ["amsdos"] } : {}) },
    keyboard: cpcKeyboard,
    knownAddresses: knownAddresses(model),
    tooBig: (program) => whyTooBig(model, program.bytes.length),
    modelProblems: (line, text) => modelProblems(model, line, text),
    async create(firmware) {
      return (await import("./machine.ts")).createMachine(this, model, firmware);
    },
  };
}

export const cpc6128 = define(CPC_6128, locomotiveBasic11);
export const cpc464 = define(CPC_464, locomotiveBasic10);
