import { dequal } from "dequal";
import { TypeinError } from "../../../src/errors.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { SavedFile } from "../../../src/machines/machine.ts";
import { isBasic } from "../../../src/media/format.ts";
import {
  canBeStored,
  contentOf,
  formatToKeep,
  type Medium,
  replaceFile,
  writeMedium,
} from "../../../src/media/medium.ts";
import { mediumOf } from "../../../src/session/runnable.ts";
import type { FileChange, FilesView, InputFile, PackedMedium } from "../protocol.ts";
import { changedMedium } from "./file-changes.ts";
import { editorTextOf, openListing, sourceOf } from "./open-listing.ts";
import { isPlaceForText, packMedium } from "./packed-medium.ts";

interface Changed {
  medium: PackedMedium;
  /** The damaged files, which cannot follow the others off their image. */
  lost: string[];
  /** The files that a program has erased, and that no program had saved. */
  erased: string[];
}

/** A program as its tape or disk holds it. */
export interface HeldProgram {
  name: string;
  text: string;
}

function savedNames({ home }: InputFile): string[] {
  return home?.medium?.saved ?? [];
}

function isSnapshot({ formats }: MachineDefinition, { image }: Medium): boolean {
  return formats.some(({ name, medium }) => name === image?.format && medium === "snapshot");
}

/** Work on the files of a listing's tape or disk. Each request gives the whole listing, and nothing is kept between them. */
export class Cabinet {
  async view(input: InputFile): Promise<FilesView> {
    const { typed, base, problem } = await openListing(input);
    const { machine } = typed;
    const files = base.files.map((file) => ({
      name: file.name,
      description: file.description,
      size: file.size,
      isBasic: isBasic(file),
      isReadable: canBeStored(file),
      isSaved: savedNames(input).includes(file.name),
    }));
    const storedText = editorTextOf(machine, base.files[base.chosen]);
    return { files, chosen: base.chosen, storedText, isSnapshot: isSnapshot(machine, base), problem };
  }

  async change(input: InputFile, change: FileChange): Promise<Changed> {
    const { typed, base, problem } = await openListing(input);
    const { machine } = typed;
    if ((input.home?.medium?.family ?? machine.family) !== machine.family)
      throw new TypeinError("usage", `No file can be kept with this listing. ${problem}`);
    const { medium, names } = await changedMedium(typed, base, change);
    const whole = change.kind === "add" && sourceOf({ typed, base: medium }, input).medium;
    // This throws if there is no room.
    if (whole) writeMedium(whole, formatToKeep(machine, whole));
    const old = savedNames(input).filter(
      (name) => !names.includes(name) && medium.files.some((it) => it.name === name),
    );
    const lost = medium.image ? [] : medium.files.filter((file) => !canBeStored(file)).map(({ name }) => name);
    if (change.kind !== "save") return { medium: packMedium(machine, medium, old), lost, erased: [] };
    const isOn = ({ files }: Medium, name: string): boolean => files.some((file) => file.name === name);
    const erased = change.erased.filter((it) => isOn(base, it) && !isOn(medium, it) && !savedNames(input).includes(it));
    return { medium: packMedium(machine, medium, [...old, ...names]), lost, erased };
  }

  /** One file, in a form that can be added again. */
  async hostFile(input: InputFile, index: number): Promise<SavedFile> {
    const { typed, base } = await openListing(input);
    const file = base.files[index];
    const { name, content } = typed.machine.filing.hostFileOf({
      name: file.name,
      content: contentOf(typed.machine, file),
    });
    return { name, bytes: content };
  }

  /** Another program of the medium, on which this listing's text has taken its place. */
  async otherProgram(
    input: InputFile,
    chosen: number,
  ): Promise<{ own: HeldProgram; other: HeldProgram; medium: PackedMedium }> {
    const source = sourceOf(await openListing(input), input);
    if (!source.medium)
      throw new TypeinError("listing", "Mend this listing's errors first, since it goes on the same tape or disk.");
    const medium = mediumOf(source);
    const [own, other] = [medium.files[medium.chosen], medium.files[chosen]].map((file) => ({
      name: file.name,
      text: editorTextOf(source.machine, file) ?? "\n",
    }));
    return { own, other, medium: packMedium(source.machine, { ...medium, chosen }, savedNames(input)) };
  }

  /** The medium for another program's listing. Its own program is as it had it, so that Revert still undoes its edits. */
  async returnedTo(owner: InputFile, input: InputFile, chosen: number): Promise<PackedMedium> {
    const source = sourceOf(await openListing(input), input);
    const { files, chosen: own } = (await openListing(owner)).base;
    const medium = { ...mediumOf(source), chosen };
    const isAsIs = isPlaceForText(files[own]) || dequal(files[own].content, medium.files[chosen].content ?? null);
    const returned = isAsIs
      ? medium
      : replaceFile(source.machine, medium, chosen, { ...files[own], name: medium.files[chosen].name });
    return packMedium(source.machine, returned, savedNames(input));
  }

  /** What a link should carry beside the text, whole and as loose files. Nothing, if the text says it all. */
  async forSharing(input: InputFile): Promise<{ whole: PackedMedium; loose: PackedMedium } | undefined> {
    const { typed, base } = await openListing(input);
    const { machine } = typed;
    const own = base.files[base.chosen];
    const isAllInText =
      isPlaceForText(own) || (isBasic(own) && !own.program?.variables?.length && !isSnapshot(machine, base));
    if (base.files.length === 1 && isAllInText) return undefined;
    const packed = (medium: Medium): PackedMedium => packMedium(machine, medium, savedNames(input));
    return { whole: packed(base), loose: packed({ ...base, image: undefined }) };
  }
}
