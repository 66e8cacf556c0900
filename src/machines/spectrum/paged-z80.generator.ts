import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { CHUNK_BITS, CHUNKS, PAGED_MEMORY_SIZE } from "./memory-layout.ts";
import { SPECTRUM_128, TS_2068 } from "./models.ts";
import { ulaBus } from "./ula-bus.ts";

const inChunkOf = (table: string, address: string): string => `${table}[(${address}) >> ${CHUNK_BITS}]`;

export default (): string =>
  writeZ80Interpreter({
    ...ulaBus([SPECTRUM_128, TS_2068], {
      prologue: "const { memory, contention, stops, unwatched, offsets, contended } = bus;",
      arrays: {
        memory: ["Uint8Array", PAGED_MEMORY_SIZE],
        unwatched: ["Int32Array", CHUNKS],
        offsets: ["Int32Array", CHUNKS],
        contended: ["Uint8Array", CHUNKS],
      },
      isContended: (address) => `${inChunkOf("contended", address)} !== 0`,
      placeOf: (address) => `${inChunkOf("offsets", address)} + (${address}) | 0`,
      isUnwatched: (address) => `(${address}) >= ${inChunkOf("unwatched", address)}`,
    }),
    imports: `import type { Z80 } from "../../cpu/z80/state.ts";\nimport type { PagedBoard } from "./paged-board.ts";`,
    type: "PagedBoard",
  });
