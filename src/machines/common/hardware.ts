import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { NO_TRAP, newZ80 } from "../../cpu/z80/state.ts";
import type { Hang, Machine } from "../machine.ts";
import { AddressSpace } from "./address-space.ts";
import { type Parts, restoreParts, type SavedParts, saveParts } from "./parts.ts";
import type { Traps } from "./traps.ts";

/** JR to itself, as a word. */
const ENDLESS_LOOP = 0xfe18;

type Clock = Pick<Machine, "cyclesPerSecond" | "framesPerSecond" | "cycles">;

/** What every machine's board offers: the chips and the wires between them, which know nothing of BASIC. */
export interface Hardware extends Clock, Pick<Machine, "drawing" | "picture" | "peek" | "poke" | "setPaddle"> {
  readonly traps: Traps;
  readonly deck: { readonly playing: boolean };
  /** `null` while the processor can still go on. */
  readonly hang: Hang | null;
  /** Runs to the end of the frame and returns true, or returns false where a trap paused it. */
  run(): boolean;
  holdProgram(): void;
  connectSound(sampler: SoundSampler | null): void;
  /** For a sound chip that catches up only when it is asked. */
  catchUpSound?(cycle: number): void;
  setJoystick?(port: number, held: number): void;
}

/** What the three boards with a Z80 have in common. */
export abstract class Z80Board extends AddressSpace {
  readonly cpu = newZ80();
  protected abstract readonly parts: Parts;

  get hang(): Hang | null {
    if (!this.cpu.halted || this.cpu.iff1) return null;
    const address = (this.cpu.pc - 1) & 0xffff;
    return { cause: "halt", address, message: `the Z80 has halted with interrupts off at address ${address}` };
  }

  /** The loop goes on the stack, the one place where it is in nobody's way. */
  holdProgram(): void {
    const { cpu } = this;
    cpu.pc = cpu.sp = (cpu.sp - 2) & 0xffff;
    cpu.trappedAt = NO_TRAP;
    this.pokeWord(cpu.sp, ENDLESS_LOOP);
  }

  saveState(): SavedParts {
    return saveParts(this.parts);
  }

  restoreState(state: SavedParts): void {
    restoreParts(this.parts, state);
  }
}
