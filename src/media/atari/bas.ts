import {
  endsProperly,
  SAVE_HEADER_SIZE,
  saveFileFault,
  saveFileSize,
  saveHeaderFault,
  splitSaveFile,
  VALUE_SIZE,
} from "../../../tokenizers/atari/save-file.ts";
import { TURBO_MAX_VARIABLES } from "../../../tokenizers/atari/turbo-tokens.ts";
import type { Format } from "../format.ts";
import { damageOf, remainsOf, unlessRuined } from "../salvage.ts";
import { programEntry } from "./entries.ts";
import { bytesOf } from "./filing.ts";
import { salvageProgram } from "./salvage.ts";

/** Whether VNTD and the value table's size are as BASIC leaves them, which other files' first bytes seldom mimic. */
function hasUsualTables(bytes: Uint8Array): boolean {
  const header = new DataView(bytes.buffer, bytes.byteOffset, SAVE_HEADER_SIZE);
  const [nameEnd, values, lines] = [4, 6, 8].map((offset) => header.getUint16(offset, true));
  return (
    values === nameEnd + 1 && (lines - values) % VALUE_SIZE === 0 && lines - values <= TURBO_MAX_VARIABLES * VALUE_SIZE
  );
}

export const bas: Format = {
  name: "bas",
  title: "Atari BASIC program",
  medium: "file",
  holdsMany: false,
  recognise(bytes) {
    if (saveHeaderFault(bytes)) return "no";
    if (!saveFileFault(bytes) && endsProperly(splitSaveFile(bytes))) return "certain";
    return hasUsualTables(bytes) || saveFileSize(bytes) === bytes.length ? "likely" : "no";
  },
  read(bytes, options) {
    const fault = saveFileFault(bytes);
    if (fault) {
      const cause = `byte ${fault.offset}: ${fault.cause}`;
      const damage = damageOf(cause, salvageProgram(remainsOf(bytes, bytes.length)));
      const entries = [{ name: "", size: bytes.length, description: "BASIC, cut short", damage }];
      return unlessRuined({ format: "bas", bytes, entries, warnings: [cause] }, cause, options);
    }
    const size = saveFileSize(bytes);
    const warnings = size < bytes.length ? [`byte ${size}: ${bytes.length - size} bytes follow the program's end`] : [];
    return { format: "bas", bytes, entries: [programEntry("", bytes.subarray(0, size))], warnings };
  },
  write: ([file]) => bytesOf(file),
};
