import type { SoundSampler } from "../../chips/sound-sampler.ts";
import type { Z80 } from "../../cpu/z80/state.ts";
import type { Hang, Machine } from "../machine.ts";
import type { Traps } from "./traps.ts";

type Clock = Pick<Machine, "cyclesPerSecond" | "framesPerSecond" | "cycles">;

/** What every machine's board offers: the chips and the wires between them, which know nothing of BASIC. */
export interface Hardware extends Clock, Pick<Machine, "drawing" | "picture" | "peek" | "poke" | "setPaddle"> {
  readonly traps: Traps;
  readonly deck: { readonly playing: boolean };
  /** `null` while the processor can still go on. */
  readonly hang: Hang | null;
  connectSound(sampler: SoundSampler | null): void;
  /** For a sound chip that catches up only when it is asked. */
  catchUpSound?(cycle: number): void;
  setJoystick?(port: number, held: number): void;
}

/** For a board on which no NMI can come. */
export function hangOfZ80({ halted, iff1, pc }: Z80): Hang | null {
  if (!halted || iff1) return null;
  const address = (pc - 1) & 0xffff;
  return { cause: "halt", address, message: `the Z80 has halted with interrupts off at address ${address}` };
}
