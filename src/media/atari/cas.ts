import type { Format } from "../format.ts";
import { blocksOfFile, filesOf, hasCassetteSignature, readCassette, writeCassette } from "./cassette.ts";
import { entryOf } from "./entries.ts";

export const cas: Format = {
  name: "cas",
  title: "Atari tape",
  medium: "tape",
  holdsMany: true,
  // Text may start with the same four letters, but has no zero among the next four.
  recognise: (bytes) => (hasCassetteSignature(bytes) && bytes.subarray(4, 8).includes(0) ? "certain" : "no"),
  read(bytes) {
    const { title, blocks, warnings } = readCassette(bytes);
    const entries = filesOf(blocks).map((file, index) => {
      const name = (index === 0 && title) || `FILE${index + 1}`;
      const [fault, ...others] = file.faults;
      if (fault) warnings.push(others.length > 0 ? `${fault} (and ${others.length} more faults in ${name})` : fault);
      return entryOf(name, file.bytes, warnings);
    });
    return { format: "cas", bytes, entries, warnings };
  },
  write: (programs) =>
    writeCassette(
      programs.flatMap((program) => blocksOfFile(program.bytes)),
      programs[0]?.name,
    ),
};
