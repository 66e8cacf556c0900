import { isAnswered, requestsIn, withoutDevice } from "../intake/medium/file-requests.ts";
import { mediumOf } from "./runnable.ts";
import { newFilesIn } from "./saved-files.ts";
import type { Session } from "./session.ts";

export interface MissingFile {
  line: number;
  /** Empty for the next file on the tape. */
  name: string;
  /** Set if the file is there, but cannot be loaded as it is. */
  isDamaged: boolean;
}

/** The file that is not there, where a program has failed or is left waiting at a line that asks for one. */
export function missingFile({ source, machine }: Session): MissingFile | null {
  const { probe } = machine;
  const { state, line, isWithoutBasic } = probe.status();
  if (line === null || isWithoutBasic || state === "stopped") return null;
  const definition = source.machine;
  const lines = definition.dialect.list(probe.program()).lines.filter((text) => Number.parseInt(text, 10) === line);
  const requests = requestsIn(definition, lines).filter(({ kind }) => kind !== "output");
  if (requests.length === 0) return null;

  const medium = mediumOf(source);
  const files = [...medium.files, ...newFilesIn(definition, machine.savedFiles(), medium)];
  const damaged = files.filter(({ damage, isSalvaged }) => damage && !isSalvaged);
  const sound = files.filter((file) => !damaged.includes(file));
  const unnamed = requests.filter(({ name }) => name === "").length;
  for (const request of requests) {
    const value = request.variable === undefined ? undefined : variableNamed(probe.variables(), request.variable);
    const name = typeof value === "string" ? withoutDevice(value).trimEnd() : request.name;
    if (name === undefined || /[*?]/.test(name)) continue;
    const isThere = name === "" ? sound.length > Math.max(1, unnamed) : isAnswered(definition, sound, name);
    if (!isThere)
      return { line, name, isDamaged: name === "" ? damaged.length > 0 : isAnswered(definition, damaged, name) };
  }
  return null;
}

/** For the command line and the library, whose options have the same names. */
export function describeMissingFile({ line, name, isDamaged }: MissingFile): string {
  const asks = `line ${line} asks for ${name === "" ? "the next file on the tape" : `the file "${name}"`}`;
  if (isDamaged) return `${asks}, which is damaged: --salvage takes what can still be read`;
  return `${asks}, which is not there: supply it with --with FILE, or its folder with --with DIR`;
}

function variableNamed(variables: Record<string, unknown>, name: string): unknown {
  return Object.entries(variables).find(([other]) => other.toUpperCase() === name.toUpperCase())?.[1];
}
