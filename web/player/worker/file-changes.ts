/** What the Files panel, and a running program, do to a listing's tape or disk. */
import { TypeinError } from "../../../src/errors.ts";
import { isError } from "../../../src/intake/diagnostics.ts";
import { requestsOf } from "../../../src/intake/medium/file-requests.ts";
import { entriesOf, isFaultyListing, readGiven, requestFor } from "../../../src/intake/medium/given-files.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import type { GivenFile, Source } from "../../../src/intake/source.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import { type ImageEntry, isBasic } from "../../../src/media/format.ts";
import { addFile, type Medium, removeFile, renameFile, replaceFile } from "../../../src/media/medium.ts";
import { formatDiagnostic } from "../../../src/session/runnable.ts";
import type { FileChange } from "../protocol.ts";
import { isPlaceForText, placeForText } from "./packed-medium.ts";

function hasDisks({ formats }: MachineDefinition): boolean {
  return formats.some(({ medium }) => medium === "disk");
}

/** On a Sinclair's tape a program and its code or data often share a name. */
function namesakeOf(machine: MachineDefinition, { files }: Medium, file: ImageEntry, except = -1): number {
  const { answers } = machine.filing;
  const isNamed = ({ name }: ImageEntry): boolean =>
    name !== "" && (answers(name, file.name) || answers(file.name, name));
  return files.findIndex(
    (old, index) => index !== except && isNamed(old) && (hasDisks(machine) || isBasic(old) === isBasic(file)),
  );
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

/** Gives the new medium, and the names of the files that were put on it. */
export async function changedMedium(
  typed: Source,
  base: Medium,
  change: FileChange,
): Promise<{ medium: Medium; names: string[] }> {
  const { machine } = typed;
  if (change.kind === "remove") return { medium: removeFile(machine, base, change.index), names: [] };
  if (change.kind === "rename") return { medium: renamed(machine, base, change.index, change.name), names: [] };
  const files =
    change.kind === "add"
      ? await entriesOfGiven(typed, change.file)
      : change.files.map((file) => machine.filing.entryOf(file));
  const result = { medium: base, names: [] as string[] };
  for (const file of files) {
    const { medium, name } = put(machine, result.medium, file);
    result.medium = medium;
    result.names.push(name);
  }
  return result;
}
