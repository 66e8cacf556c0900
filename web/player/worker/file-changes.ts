/** What the Files panel, and a running program, do to a listing's tape or disk. */
import { TypeinError } from "../../../src/errors.ts";
import { isError } from "../../../src/intake/diagnostics.ts";
import { requestsOf } from "../../../src/intake/medium/file-requests.ts";
import { entriesOf, isFaultyListing, readGiven, requestFor } from "../../../src/intake/medium/given-files.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import type { GivenFile, Source } from "../../../src/intake/source.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import { type ImageEntry, isBasic } from "../../../src/media/format.ts";
import {
  addFile,
  canBeStored,
  contentOf,
  type Medium,
  removeFile,
  renameFile,
  replaceFile,
} from "../../../src/media/medium.ts";
import { formatDiagnostic } from "../../../src/session/runnable.ts";
import type { FileChange, FileInView } from "../protocol.ts";
import { isPlaceForText, placeForText } from "./packed-medium.ts";

function hasDisks({ formats }: MachineDefinition): boolean {
  return formats.some(({ medium }) => medium === "disk");
}

/** A name without its extension stands for the one that this kind of file is given: the data GAME is not GAME.BAS. */
function isSameOnDisk(machine: MachineDefinition, files: readonly ImageEntry[]): boolean {
  const [first, second] = files.map((file) => {
    if (isBasic(file) || !canBeStored(file)) return isBasic(file);
    return machine.filing.hostFileOf({ name: file.name, content: contentOf(machine, file) }).name;
  });
  return first === second;
}

/** On a Sinclair's tape a program and its code or data often share a name. */
function namesakeOf(machine: MachineDefinition, { files }: Medium, file: ImageEntry, except = -1): number {
  const { answers } = machine.filing;
  return files.findIndex((old, index) => {
    const ways = [answers(old.name, file.name), answers(file.name, old.name)];
    if (index === except || old.name === "" || !ways.includes(true)) return false;
    if (!hasDisks(machine)) return isBasic(old) === isBasic(file);
    return !ways.includes(false) || isSameOnDisk(machine, [old, file]);
  });
}

/** A file takes the place of its namesake, unless that is the listing's own program, which only the editor changes. */
function put(machine: MachineDefinition, medium: Medium, offered: ImageEntry): { medium: Medium; name: string } {
  const { filing } = machine;
  const { content } = offered;
  const isInItsPlace = hasDisks(machine) && namesakeOf(machine, medium, offered) === medium.chosen;
  const otherName = filing.nameOf(`new${offered.name}`, isBasic(offered));
  const file = isInItsPlace && content ? filing.entryOf({ name: otherName, content }) : offered;
  const index = namesakeOf(machine, medium, file, medium.chosen);
  const changed = index < 0 ? addFile(machine, medium, file) : replaceFile(machine, medium, index, file);
  return { medium: changed, name: file.name };
}

async function entriesOfGiven(typed: Source, given: GivenFile): Promise<ImageEntry[]> {
  const { machine } = typed;
  const open = ({ name, bytes }: GivenFile): Promise<Source> =>
    openSource(bytes, { file: name, machine: machine.name, together: true });
  const read = await readGiven(given, open);
  const request = requestFor(given.name, requestsOf(typed));
  const error = isFaultyListing(read, request) && read.opened?.diagnostics.find(isError);
  if (error) throw new TypeinError("listing", formatDiagnostic(error));
  return entriesOf(machine, read, request);
}

function renamed(machine: MachineDefinition, medium: Medium, index: number, wanted: string): Medium {
  const name = machine.filing.nameOf(wanted, false);
  const file = medium.files[index];
  if (namesakeOf(machine, medium, { ...file, name }, index) >= 0)
    throw new TypeinError("usage", `There is a file called "${name}" already.`);
  if (!isPlaceForText(file)) return renameFile(machine, medium, index, name);
  return { ...medium, files: medium.files.with(index, placeForText(name)) };
}

function placeOf({ files }: Medium, { index, name }: FileInView): number {
  if (files.at(index)?.name === name) return index;
  throw new TypeinError("usage", `The files have changed meanwhile, so nothing was done to "${name}".`);
}

/** The listing's own program stays, since only the editor changes that. */
function without(machine: MachineDefinition, medium: Medium, name: string): Medium {
  const index = medium.files.findIndex((file, at) => file.name === name && at !== medium.chosen);
  return index < 0 ? medium : removeFile(machine, medium, index);
}

/** Gives the new medium, and the names of the files that were put on it. */
export async function changedMedium(
  typed: Source,
  base: Medium,
  change: FileChange,
): Promise<{ medium: Medium; names: string[] }> {
  const { machine } = typed;
  if (change.kind === "remove") return { medium: removeFile(machine, base, placeOf(base, change.file)), names: [] };
  if (change.kind === "rename")
    return { medium: renamed(machine, base, placeOf(base, change.file), change.name), names: [] };
  const files =
    change.kind === "add"
      ? await entriesOfGiven(typed, change.file)
      : change.files.map((file) => machine.filing.entryOf(file));
  const result = { medium: base, names: [] as string[] };
  for (const name of change.kind === "save" ? change.erased : []) result.medium = without(machine, result.medium, name);
  for (const file of files) {
    const { medium, name } = put(machine, result.medium, file);
    result.medium = medium;
    result.names.push(name);
  }
  return result;
}
