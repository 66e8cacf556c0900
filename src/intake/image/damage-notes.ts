import type { MachineDefinition } from "../../machines/definition.ts";
import type { ImageEntry } from "../../media/format.ts";
import { canBeStored } from "../../media/medium.ts";
import { DamageError } from "../../media/salvage.ts";
import type { Source } from "../source.ts";
import { wordList } from "../wording.ts";

const SUSPECTS_SHOWN = 20;

/** Throws if the chosen file could be read only by salvaging it. */
export function refuseDamaged({ file, medium, program, listing }: Source): void {
  const { damage, isSalvaged } = medium?.files[medium.chosen] ?? {};
  if (damage?.remains && !isSalvaged && !program && !listing) throw new DamageError(`${file}: ${damage.cause}`);
}

/** What has become of a damaged file, with each line that is lost or in doubt. */
export function damageNotes(machine: MachineDefinition, file: ImageEntry): string[] {
  const { name, damage, isSalvaged, program, listingText } = file;
  if (!damage) return [];
  const subject = name ? `"${name}"` : "the file";
  if (isSalvaged)
    return [
      [`warning: ${subject} is damaged, and was salvaged.`, ...damage.notes, ...suspects(machine, file)].join(" "),
    ];
  if (!damage.remains) return [];
  const isUsed = canBeStored(file) && (program ?? listingText);
  if (!isUsed) return [`${subject} is damaged; --salvage takes what can still be read of it.`];
  const doubts = damage.doubtfulLines.length > 0 ? damage.notes.filter((note) => note.endsWith("in doubt.")) : [];
  const advice = "It is taken as it stands; --salvage leaves out any line that is broken.";
  return [[`warning: ${subject} is damaged.`, ...doubts, ...suspects(machine, file), advice].join(" ")];
}

/** A checksum covers many lines, and the grammar can often tell which of them it failed for. */
function suspects({ dialect }: MachineDefinition, { program, damage }: ImageEntry): string[] {
  if (!program || !damage || damage.doubtfulLines.length < 2) return [];
  const doubtful = new Set(damage.doubtfulLines);
  const numbers = dialect.list(program).lines.flatMap((text) => {
    // `list` marks a line that the grammar would refuse, so that it still builds.
    const { number, problems } = dialect.parseLine(text.replace("{UNCHECKED}", ""));
    return number !== null && doubtful.has(number) && problems.some(({ code }) => code === "syntax") ? `${number}` : [];
  });
  if (numbers.length === 0) return [];
  return [
    `Of those, look first at ${wordList(numbers.slice(0, SUSPECTS_SHOWN), "and")}, which BASIC would not accept.`,
  ];
}
