import { writeZ80Interpreter } from "../../cpu/z80/write-interpreter.ts";
import { SPECTRUM_48 } from "./models.ts";
import { ulaBus } from "./ula-bus.ts";

/** The 48K has an interpreter of its own, since looking up a page at every access takes time. */
export default (): string =>
  writeZ80Interpreter(
    ulaBus([SPECTRUM_48], {
      prologue: "const { memory, contention, stops, unwatched, ramEnd } = bus;",
      arrays: { memory: ["Uint8Array", 0x10000], unwatched: ["Int32Array", 1] },
      isContended: (address) => `${address} >> 14 === 1`,
      placeOf: (address) => address,
      isUnwatched: (address) => `${address} >= unwatched[0] && ${address} < ramEnd`,
    }),
  );
