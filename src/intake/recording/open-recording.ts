import { TypeinError } from "../../errors.ts";
import { machineNamed } from "../../machines/registry.ts";
import type { ImageEntry } from "../../media/format.ts";
import { soundFormatOf } from "../../media/recording/sound-format.ts";
import {
  type BlockNote,
  type HeardTape,
  isTranscript,
  readTranscript,
  type Transcript,
} from "../../media/recording/transcript.ts";
import { DamageError } from "../../media/salvage.ts";
import { isCsw } from "../../media/tape/csw.ts";
import { NoListingError } from "../errors.ts";
import { familyDefaults } from "../families.ts";
import { type Claimant, claimantsOf, imageHoldings } from "../image/open-image.ts";
import type { Holding, OpenedEntry, SourceOptions } from "../source.ts";
import { asSentence } from "../wording.ts";

const FORMAT_NAMES = { spectrum: "tzx", zx81: "tzx", cpc: "cdt", atari: "cas" };
const TIMES_SHOWN = 8;
/** Beyond this the odds rest on the model of the noise more than on the recording. */
const BEST_ODDS = 1e6;

/** A sound file, its transcript, or a tape image that holds a signal in place of bytes. */
export async function recordingHoldings(bytes: Uint8Array, options: SourceOptions): Promise<Holding[]> {
  const { file } = options;
  if (soundFormatOf(bytes)) {
    const { transcribe } = await import("../../media/recording/transcribe.ts");
    return recordingHoldings(await transcribe({ file, head: bytes, pieces: [bytes] }), options);
  }
  if (isTranscript(bytes)) return transcriptHoldings(await naming(file, () => readTranscript(bytes)), options);
  const { plainTape, transcribeCsw } = await import("../../media/recording/pulse-tapes.ts");
  if (isCsw(bytes)) return transcriptHoldings(await naming(file, () => transcribeCsw(bytes)), options);
  const plain = await naming(file, () => plainTape(bytes));
  const claimants = claimantsOf(plain.bytes);
  return imageHoldings(plain.bytes, claimants, options).map((holding) =>
    withNotes(holding, plain.warnings.map(asSentence)),
  );
}

async function naming<Result>(file: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof TypeinError
      ? new TypeinError(error.fault, `${file}: ${error.message}`, { cause: error })
      : error;
  }
}

function withNotes(holding: Holding, notes: readonly string[], more?: Partial<OpenedEntry>): Holding {
  return {
    ...holding,
    async open() {
      const opened = await holding.open();
      return { ...opened, ...more, notes: [...notes, ...opened.notes] };
    },
  };
}

function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function unreadNotes({ unread }: Transcript): string[] {
  const times = `${unread.slice(0, TIMES_SHOWN).map(clockTime).join(", ")}${unread.length > TIMES_SHOWN ? " and later" : ""}`;
  const cause = "it is too worn, or in a format of a loader's own";
  return unread.length > 0 ? [`what follows the tone at ${times} could not be read: ${cause}`] : [];
}

function claimantOf({ family }: HeardTape): Claimant {
  const claimants = familyDefaults().flatMap((machine) =>
    machine.family === family ? machine.formats.map((format) => ({ machine, format, isCertain: true })) : [],
  );
  return claimants.filter(({ format }) => format.name === FORMAT_NAMES[family])[0];
}

/** The files of every family, in the order in which they were heard. */
function transcriptHoldings(transcript: Transcript, options: SourceOptions): Holding[] {
  const asked = options.machine && machineNamed(options.machine).family;
  const ofFamily = transcript.tapes.filter(({ family }) => family === asked);
  const tapes = ofFamily.length > 0 ? ofFamily : transcript.tapes;
  const failures: TypeinError[] = [];
  const timed = tapes.flatMap((tape) => {
    const others = transcript.tapes.filter((other) => other !== tape).map((other) => claimantOf(other).machine.title);
    const leftOut =
      others.length > 0
        ? [`the recording also holds files for the ${others.join(" and the ")}, which --machine chooses`]
        : [];
    try {
      return tapeHoldings(tape, [...unreadNotes(transcript), ...leftOut].map(asSentence), options);
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      failures.push(error);
      return [];
    }
  });
  if (timed.length > 0) return timed.sort((left, right) => left.seconds - right.seconds).map(({ holding }) => holding);
  const nothing = `no Spectrum, ZX81, CPC or Atari can be heard in this recording of ${clockTime(transcript.seconds)}`;
  throw failures[0] ?? new NoListingError(`${options.file}: ${[nothing, ...unreadNotes(transcript)].join("; ")}`);
}

function tapeHoldings(
  tape: HeardTape,
  notes: string[],
  options: SourceOptions,
): { seconds: number; holding: Holding }[] {
  const { bytes, doubts, blocks } = tape;
  const claimant = claimantOf(tape);
  const { holdings, isRuined } = holdingsEvenIfRuined(bytes, claimant, { ...options, doubts });
  const entries = claimant.format.read?.(bytes, { doubts, salvage: true }).entries ?? [];
  const offsets = entries.map(({ offset = 0 }) => offset);
  return holdings.map((holding, index) => {
    const end = Math.min(...offsets.filter((offset) => offset > offsets[index]));
    const own = blocks.filter(({ offset }) => offset >= offsets[index] && offset < end);
    const seconds = own[0]?.seconds ?? 0;
    const state = stateOf(entries[index], own, tape.family !== "zx81");
    const description = `${holding.description.replace(/ \((damaged|salvaged)\)/, "")}; at ${clockTime(seconds)}, ${state}`;
    const heard = `"${holding.name}" was heard at ${clockTime(seconds)}, and is ${state}.`;
    const { damage } = entries[index];
    // An Atari's image is run as it stands, whatever its checksums say, but a recording's damage is no guess.
    if (isRuined || (damage && holding.isBasic && !options.salvage)) {
      const problem = damage ? `is damaged: ${damage.cause}` : "is on a tape with no whole program";
      const refusal = new DamageError(`${options.file}: "${holding.name}", at ${clockTime(seconds)}, ${problem}`);
      return { seconds, holding: { ...holding, description, isBasic: false, open: () => Promise.reject(refusal) } };
    }
    return { seconds, holding: withNotes({ ...holding, description }, [heard, ...notes], { isWhole: true }) };
  });
}

/** A tape with no whole program is refused, but its files still belong in the catalogue of the side. */
function holdingsEvenIfRuined(
  bytes: Uint8Array,
  claimant: Claimant,
  options: SourceOptions,
): { holdings: Holding[]; isRuined: boolean } {
  try {
    return { holdings: imageHoldings(bytes, [claimant], options), isRuined: false };
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return { holdings: imageHoldings(bytes, [claimant], { ...options, salvage: true }), isRuined: true };
  }
}

function stateOf({ damage }: ImageEntry, blocks: readonly BlockNote[], hasChecksum: boolean): string {
  if (damage) return "damaged";
  const copy = blocks.find(({ mendedFrom }) => mendedFrom !== undefined)?.mendedFrom;
  const whole = copy === undefined ? "whole" : `whole with the help of its copy at ${clockTime(copy)}`;
  if (hasChecksum) return whole;
  const odds = 1 / blocks.reduce((sum, { expectedErrors }) => sum + expectedErrors, 0);
  const figure = odds >= BEST_ODDS ? "over a million" : Number(odds.toPrecision(1)).toLocaleString("en");
  return `${whole} (no checksum: ${figure} to 1 that every bit is right)`;
}
