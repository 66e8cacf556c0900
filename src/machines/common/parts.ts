/** Saves and restores a machine by its parts, so that none has to list its state three times. */

interface SavesItself {
  saveState(): unknown;
  restoreState(state: unknown): void;
}

/** Each part is memory, an object of plain data, or something that saves itself. Each keeps its identity. */
export type Parts = Readonly<Record<string, Uint8Array | SavesItself | object>>;
export type SavedParts = Readonly<Record<string, unknown>>;

const savesItself = (part: object): part is SavesItself => "saveState" in part;

/** For a part whose lists are replaced and never changed, so that saved states can share its tapes and disks. */
export function sharing(part: object): SavesItself {
  return { saveState: () => ({ ...part }), restoreState: (state) => Object.assign(part, state) };
}

export function saveParts(parts: Parts): SavedParts {
  const save = (part: object): unknown => {
    if (part instanceof Uint8Array) return part.slice();
    return savesItself(part) ? part.saveState() : structuredClone(part);
  };
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, save(part)]));
}

export function restoreParts(parts: Parts, saved: SavedParts): void {
  for (const [name, part] of Object.entries(parts)) {
    if (part instanceof Uint8Array) part.set(saved[name] as Uint8Array);
    else if (savesItself(part)) part.restoreState(saved[name]);
    else Object.assign(part, structuredClone(saved[name]));
  }
}
