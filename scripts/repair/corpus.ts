import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TypeinError } from "../../src/errors.ts";
import { isComment, isFault } from "../../src/intake/line-text.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { openSource } from "../../src/intake/open-source.ts";
import type { MachineDefinition } from "../../src/machines/definition.ts";

export interface CorpusProgram {
  name: string;
  machine: MachineDefinition;
  /** Those that are lawful, as LIST shows them. */
  lines: string[];
  /** Such a program is used for the published figure, and for nothing else. */
  isHeldOut: boolean;
}

const CORPUS = join(process.env.TYPEIN_TEST_DATA ?? "../shared", "corpus");
const FOLDERS = [
  ["atari800", "atari/bas", /(?<!retok)\.bas$/],
  ["cpc6128", "cpc/listed", /\.6128\.txt$/],
  ["spectrum48", "spectrum/tape", /./],
  ["zx81", "zx81/tape", /./],
] as const;

export function hashOf(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32BE();
}

/** The corpus's programs, in a fixed but mixed order. Of those that begin alike, one is taken. */
export async function corpusPrograms(): Promise<CorpusProgram[]> {
  const programs = new Map<string, CorpusProgram>();
  for (const [machine, folder, pattern] of FOLDERS) {
    for (const file of readdirSync(join(CORPUS, folder)).filter((name) => pattern.test(name))) {
      try {
        const source = await openSource(readFileSync(join(CORPUS, folder, file)), { file, machine });
        const isLawful = (text: string): boolean =>
          text !== "" && !isComment(text) && !source.machine.dialect.parseLine(text).problems.some(isFault);
        const lines = listSource(source).text.split("\n").filter(isLawful);
        const name = `${machine}-${file.split(".")[0]}`;
        const isHeldOut = hashOf(name) % 3 === 0;
        programs.set(lines.slice(0, 8).join(), { name, machine: source.machine, lines, isHeldOut });
      } catch (error) {
        if (!(error instanceof TypeinError)) throw error;
      }
    }
  }
  return [...programs.values()].sort((a, b) => hashOf(a.name) - hashOf(b.name));
}
