import { TypeinError } from "../errors.ts";
import { machineNamed } from "../machines/registry.ts";
import { NoListingError } from "./errors.ts";
import { checkSize, MAX_INPUT_BYTES } from "./limits.ts";
import { documentHoldings } from "./open-document.ts";
import { claimantsOf, imageHoldings } from "./open-image.ts";
import type { Holding, Source, SourceOptions } from "./source.ts";
import { controlShare, decodeText } from "./text/decode.ts";
import { excerpt } from "./wording.ts";
import { isZip, type Member, unpackZip } from "./zip.ts";

const CHOICES_SHOWN = 10;
/** A format that is unsure of bytes leaves them to be read as text if they have no more control codes than this. */
const CONTROLS_IN_TEXT = 0.01;

/**
 * Recognises an input by its content and reads one of its programs. A faulty listing is not thrown: it gives error
 * diagnostics, and no `program`.
 */
export function openSource(bytes: Uint8Array, options: SourceOptions): Source {
  const { file } = options;
  if (options.machine !== undefined) machineNamed(options.machine);
  checkSize(`${file}: the file is`, bytes.length, MAX_INPUT_BYTES);
  const holdings = isZip(bytes) ? zipHoldings(bytes, options) : holdingsOf(bytes, options);
  const index = choose(holdings, options);
  const opened = holdings[index].open();
  const catalogue = holdings.map(({ name, description, isBasic }, at) => ({
    number: at + 1,
    name,
    description,
    isBasic,
  }));

  const programs = holdings.filter(({ isBasic }) => isBasic).length;
  const isOneOfMany = options.choice === undefined && programs > 1 + opened.parts.length;
  const note = `Of ${programs} BASIC programs, the first was taken, "${excerpt(holdings[index].name)}"; --file chooses another.`;
  return { ...opened, file, catalogue, chosen: index + 1, notes: isOneOfMany ? [note, ...opened.notes] : opened.notes };
}

function holdingsOf(bytes: Uint8Array, options: SourceOptions): Holding[] {
  if (bytes.length === 0) throw new NoListingError(`${options.file}: the file is empty`);
  if (/^RIFF.{4}WAVE/s.test(String.fromCharCode(...bytes.subarray(0, 12)))) {
    throw new TypeinError(
      "input",
      `${options.file}: typein writes WAV files but does not read them: give it a tape image`,
    );
  }
  const claimants = claimantsOf(bytes);
  if (claimants.some(({ isCertain }) => isCertain)) return imageHoldings(bytes, claimants, options);
  const decoded = decodeText(bytes);
  if (claimants.length > 0 && (decoded.text === "" || controlShare(decoded.text) > CONTROLS_IN_TEXT)) {
    return imageHoldings(bytes, claimants, options);
  }
  return documentHoldings(bytes, decoded, options);
}

function zipHoldings(bytes: Uint8Array, options: SourceOptions): Holding[] {
  const failures: TypeinError[] = [];
  const memberHoldings = ({ name, bytes: content }: Member): Holding[] => {
    const file = `${options.file}/${name.replace(/\p{Cc}/gu, "?")}`;
    try {
      if (isZip(content)) throw new TypeinError("input", `${file}: a zip inside a zip is not opened`);
      const holdings = holdingsOf(content, { ...options, file });
      return holdings.map((holding) => ({ ...holding, name: holdings.length > 1 ? `${name}/${holding.name}` : name }));
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      failures.push(error);
      const description = error.message.replace(`${file}: `, "");
      return [
        {
          name,
          description,
          isBasic: false,
          open() {
            throw error;
          },
        },
      ];
    }
  };
  const holdings = unpackZip(bytes, options.file).flatMap(memberHoldings);
  if (holdings.length > failures.length) return holdings;
  const telling = failures.find((failure) => !(failure instanceof NoListingError) || failure.exhibit);
  throw telling ?? new NoListingError(`${options.file}: the zip holds no BASIC listing and no image`);
}

function choose(holdings: readonly Holding[], { choice, file }: SourceOptions): number {
  const firstOf = (...tests: ((holding: Holding, index: number) => boolean | undefined)[]): number =>
    tests.map((test) => holdings.findIndex(test)).find((index) => index >= 0) ?? -1;
  if (choice === undefined) {
    return firstOf(
      (holding) => holding.isBasic,
      (holding) => holding.isMounted,
    );
  }
  const wanted = choice.trim().toLowerCase();
  const isNamed = ({ name }: Holding): boolean => name.trim().toLowerCase() === wanted;
  const isPartlyNamed = ({ name }: Holding): boolean =>
    name
      .toLowerCase()
      .split("/")
      .some((part) => [part.trim(), part.replace(/\.\w*$/, "")].includes(wanted));
  const index = firstOf(
    (_, at) => String(at + 1) === wanted,
    (holding) => holding.isBasic && holding.name === choice,
    (holding) => holding.isBasic && isNamed(holding),
    isNamed,
    (holding) => holding.isBasic && isPartlyNamed(holding),
    isPartlyNamed,
  );
  if (index >= 0) return index;
  const choices = holdings.slice(0, CHOICES_SHOWN).map(({ name }, at) => `${at + 1} "${excerpt(name)}"`);
  const more = holdings.length > CHOICES_SHOWN ? ", and more that --catalogue shows" : "";
  throw new TypeinError("usage", `${file}: there is no program "${choice}": it holds ${choices.join(", ")}${more}`);
}
