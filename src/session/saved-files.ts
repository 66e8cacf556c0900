/** What a running program has saved, as files of its medium. */

import { sameBytes } from "../../tokenizers/same-bytes.ts";
import { TypeinError } from "../errors.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import type { SavedFile } from "../machines/machine.ts";
import { type Format, type ImageEntry, isBasic } from "../media/format.ts";
import { stemOf } from "../media/host-files.ts";
import { contentOf, type Medium } from "../media/medium.ts";

/** The files on the saved tapes and disks that `medium` lacks or has otherwise. Of two of one name and kind, the later stands. */
export function newFilesIn(machine: MachineDefinition, saved: readonly SavedFile[], medium: Medium): ImageEntry[] {
  // On a tape, a program and its code or data often share a name.
  const entries = saved.flatMap((file) => entriesOf(machine, file));
  const files = new Map(entries.map((entry) => [`${isBasic(entry)} ${entry.name}`, entry]));
  const held = medium.files.filter(({ content, program }) => content ?? program);
  const isHeld = (file: ImageEntry): boolean =>
    held.some((old) => {
      if (old.program && file.program)
        return sameProgram(old, file) && [old, ...asOnDisk(machine, old)].some((it) => isNamesake(machine, it, file));
      return isNamesake(machine, old, file) && sameBytes(hostBytes(machine, old), hostBytes(machine, file));
    });
  return [...files.values()].filter((file) => !isHeld(file));
}

/** The tapes and disks that were saved, and by itself each new file of data, which they alone would hide. */
export function hostFilesOf(machine: MachineDefinition, saved: readonly SavedFile[], medium: Medium): SavedFile[] {
  const data = newFilesIn(machine, saved, medium).flatMap((file) => {
    if (file.program || file.listingText) return [];
    const { name, content } = machine.filing.hostFileOf({ name: file.name, content: contentOf(machine, file) });
    return saved.some(({ bytes }) => sameBytes(bytes, content)) ? [] : { name, bytes: content };
  });
  return [...saved, ...data];
}

export function formatOf({ formats }: MachineDefinition, { name }: SavedFile): Format | undefined {
  return formats.find((format) => name.endsWith(`.${format.name}`));
}

function entriesOf(machine: MachineDefinition, saved: SavedFile): ImageEntry[] {
  const { name, bytes } = saved;
  const format = formatOf(machine, saved);
  if (format?.medium !== "tape" && format?.medium !== "disk") return [];
  try {
    const files = format.read?.(bytes).entries.flatMap(({ name, content }) => (content ? { name, content } : [])) ?? [];
    return files.map((file) => machine.filing.entryOf({ ...file, name: file.name || stemOf(name) }));
  } catch (error) {
    // The program was stopped as it saved.
    if (error instanceof TypeinError) return [];
    throw error;
  }
}

/** A listing that has only ever been text is given a name as it is put on the machine's disk. */
function asOnDisk({ formats }: MachineDefinition, { content, program }: ImageEntry): readonly ImageEntry[] {
  const { read, write } = formats.find(({ medium }) => medium === "disk") ?? {};
  return !content && program && read && write ? read(write([program])).entries : [];
}

function isNamesake({ filing }: MachineDefinition, old: ImageEntry, file: ImageEntry): boolean {
  return filing.answers(file.name, old.name) || filing.answers(old.name, file.name);
}

function sameProgram({ program: a }: ImageEntry, { program: b }: ImageEntry): boolean {
  const none = new Uint8Array();
  return sameBytes(a?.bytes ?? none, b?.bytes ?? none) && sameBytes(a?.variables ?? none, b?.variables ?? none);
}

function hostBytes(machine: MachineDefinition, file: ImageEntry): Uint8Array {
  return machine.filing.hostFileOf({ name: "", content: contentOf(machine, file) }).content;
}
