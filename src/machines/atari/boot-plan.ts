/** Whether a medium is started from power-on and not from BASIC's prompt, and if so how. */
import { turboBasic } from "../../../tokenizers/atari/dialect.ts";
import { needsTurbo } from "../../../tokenizers/atari/read-back.ts";
import { TypeinError } from "../../errors.ts";
import { isBootDisk, isBootFile } from "../../media/atari/boot-record.ts";
import { AtrDisk } from "../../media/atari/disk.ts";
import {
  FIRST_EXECUTABLE,
  isInterpreter,
  mayBeInterpreter,
  startingInterpreter,
  startingProgram,
} from "../../media/atari/turbo-basic.ts";
import { isExecutable } from "../../media/atari/xex.ts";
import { type Image, type ImageEntry, isBasic } from "../../media/format.ts";
import type { Medium } from "../../media/medium.ts";
import type { Boot } from "../definition.ts";
import { ATARI_800XL } from "./models.ts";
import { placesIn } from "./turbo-places.ts";

/** Turbo-BASIC XL, which the boot leads to. */
export interface TurboStart {
  interpreter: Uint8Array;
  /** The SAVE file that it is to run. */
  program?: Uint8Array;
}

export type BootPlan = Boot & { keepsBasicOn?: boolean; turbo?: TurboStart } & (
    | { from: "disk" }
    /** `file` is the index of the first that plays. */
    | { from: "tape"; file: number }
    | { from: "executable"; executable: Uint8Array }
  );

const WITHOUT_BASIC = "with Atari BASIC off, so no line or variable can be known";

/** Most of what boots was written for the XL's 64 KB, and little of it minds them. */
const off = (start: string): Boot => ({
  note: `${start}, ${WITHOUT_BASIC}.`,
  hasBasic: false,
  model: ATARI_800XL.name,
});

const boots = (image: Image | undefined): image is Image =>
  image?.format === "atr" && isBootDisk(new AtrDisk(image.bytes));

export const startsInterpreter = (image: Image): boolean =>
  boots(image) && startingInterpreter(image.entries) !== undefined;

function withTurbo(note: string, turbo: TurboStart): Boot & { turbo: TurboStart } {
  const start = placesIn(turbo.interpreter) ? { note: `${note}.`, hasBasic: true, model: ATARI_800XL.name } : off(note);
  return { ...start, turbo };
}

const isAtariBasic = (file: ImageEntry): boolean => isBasic(file) && !(file.program && needsTurbo(file.program.bytes));

/** The whole image, as its owner would start it: BASIC is left on only where it has a program to run. */
function wholeImage({ image, files }: Medium): BootPlan | undefined {
  const boot = (what: string): Boot & { keepsBasicOn?: boolean } =>
    files.some(isAtariBasic)
      ? { note: `The ${what} is booted, with BASIC on.`, hasBasic: true, keepsBasicOn: true }
      : off(`The ${what} is booted`);
  if (image?.format === "cas" && isBootFile(files[0].content)) return { from: "tape", file: 0, ...boot("tape") };
  if (!boots(image)) return undefined;
  const interpreter = startingInterpreter(files)?.content;
  if (!interpreter) return { from: "disk", ...boot("disk") };
  const program = files[startingProgram(files)]?.program?.bytes;
  return {
    from: "disk",
    ...withTurbo(`The disk is booted, and starts its ${turboBasic.title}`, { interpreter, program }),
  };
}

/** The interpreter is loaded by itself, unless the disk would start this very program. */
function turboProgram(medium: Medium): BootPlan | undefined {
  const { image, files, chosen } = medium;
  if (boots(image) && chosen === startingProgram(files)) return wholeImage(medium);
  const { program: stored, listingText = new Uint8Array() } = files[chosen];
  const typed = stored ? undefined : turboBasic.tokenize(turboBasic.decodeNativeText(listingText));
  const fault = typed?.problems.find(({ severity }) => severity === "error");
  if (fault) throw new TypeinError("listing", `the listing has errors, which "typein check" shows: ${fault.message}`);
  const program = stored ?? typed?.program;
  const { name, content: interpreter } = files.find(isInterpreter) ?? {};
  if (interpreter) {
    const note = `The program runs on the ${turboBasic.title} in "${name}"`;
    return {
      from: "executable",
      executable: interpreter,
      ...withTurbo(note, { interpreter, program: program?.bytes }),
    };
  }
  // A packed interpreter cannot be told from other machine code.
  if (boots(image) && files.some((file) => file.name === FIRST_EXECUTABLE && mayBeInterpreter(file.content))) {
    return {
      from: "disk",
      ...off(`The program is in ${turboBasic.title}, which "${FIRST_EXECUTABLE}" may hold, so the disk is booted`),
    };
  }
  if (program && !turboBasic.list(program).unrunnable) return undefined;
  const advice = "a disk that carries it must go with the program, with its file undamaged; --with adds one";
  throw new TypeinError(
    "listing",
    `this program needs ${turboBasic.title}, which typein does not include, so ${advice}`,
  );
}

function chosenFile({ image, files, chosen }: Medium): BootPlan | undefined {
  const file = files.at(chosen);
  if (!file || isBasic(file)) return undefined;
  const name = file.name ? `"${file.name}"` : "The machine code";
  if (isExecutable(file.content) && isInterpreter(file)) {
    return {
      from: "executable",
      executable: file.content,
      ...withTurbo(`${turboBasic.title} is started`, { interpreter: file.content }),
    };
  }
  if (isExecutable(file.content)) return { from: "executable", executable: file.content, ...off(`${name} is started`) };
  if (image?.format !== "cas" || !isBootFile(file.content)) return undefined;
  return { from: "tape", file: chosen, ...off(`The tape is booted from ${name}`) };
}

export function bootPlanFor(medium: Medium, isAsked: boolean, isTurbo: boolean): BootPlan | undefined {
  if (isTurbo && !(isAsked && boots(medium.image))) return turboProgram(medium);
  if (!isAsked) return chosenFile(medium) ?? (medium.files.some(isBasic) ? undefined : wholeImage(medium));
  const plan = wholeImage(medium) ?? chosenFile(medium);
  if (plan) return plan;
  const causes: Record<string, string> = { atr: "the disk has no boot sectors or no DOS", cas: "it is no boot tape" };
  const cause = causes[medium.image?.format ?? ""] ?? "only a disk, a tape or an executable can be";
  throw new TypeinError("input", `this cannot be booted: ${cause}; leave out --boot`);
}
