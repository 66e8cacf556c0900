export const FLAG = { carry: 1, subtract: 2, parity: 4, x: 8, half: 16, y: 32, zero: 64, sign: 128 } as const;

/** What the last instruction was, where that changes how an interrupt is taken straight after it. */
export const LAST = { ordinary: 0, ei: 1, readOfIff2: 2, ixPrefix: 3, iyPrefix: 4 } as const;

export const NO_TRAP = -1;

/** A Z80 as plain data. Restore one with `Object.assign`: an interpreter keeps the object that it was made with. */
export interface Z80 {
  /** T-states. A machine takes a frame's length off it every frame, since small integers are the fast ones. */
  t: number;
  /** A run ends with the first instruction that reaches this time. */
  limit: number;
  /** When the interpreter next looks at `limit`, the interrupt lines and HALT. */
  stop: number;
  a: number;
  f: number;
  bc: number;
  de: number;
  hl: number;
  af2: number;
  bc2: number;
  de2: number;
  hl2: number;
  ix: number;
  iy: number;
  sp: number;
  /** While halted, the address after the HALT. */
  pc: number;
  i: number;
  /** The seven bits of R that count. */
  r: number;
  /** Bit 7 of R, in place. */
  r7: number;
  /** MEMPTR. */
  wz: number;
  /** F if the last instruction set the flags, and otherwise 0. SCF and CCF show it. */
  q: number;
  iff1: boolean;
  iff2: boolean;
  im: number;
  halted: boolean;
  /** One of `LAST`. */
  last: number;
  /** The INT line: a level, which the machine holds and releases. */
  interrupt: boolean;
  /** An edge on NMI that has not been taken yet. */
  nmi: boolean;
  /** The address of the trap that ended the last run, which the next run passes; or `NO_TRAP`. */
  trappedAt: number;
}

/** The registers as snapshots hold them. */
export interface Z80Registers
  extends Pick<Z80, "bc" | "de" | "hl" | "af2" | "bc2" | "de2" | "hl2" | "ix" | "iy" | "sp" | "pc" | "i" | "im"> {
  af: number;
  r: number;
  iff1: boolean;
  iff2: boolean;
}

/** As at power-on. */
export function newZ80(): Z80 {
  return {
    t: 0,
    limit: 0,
    stop: 0,
    a: 0xff,
    f: 0xff,
    bc: 0,
    de: 0,
    hl: 0,
    af2: 0,
    bc2: 0,
    de2: 0,
    hl2: 0,
    ix: 0,
    iy: 0,
    sp: 0xffff,
    pc: 0,
    i: 0,
    r: 0,
    r7: 0,
    wz: 0,
    q: 0,
    iff1: false,
    iff2: false,
    im: 0,
    halted: false,
    last: LAST.ordinary,
    interrupt: false,
    nmi: false,
    trappedAt: NO_TRAP,
  };
}

/** Snapshots have no place for HALT or a pending prefix, so PC is put back to run them again. */
export function registersOf(cpu: Z80): Z80Registers {
  const { bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, i, im, iff1, iff2 } = cpu;
  const pc = cpu.halted || cpu.last >= LAST.ixPrefix ? (cpu.pc - 1) & 0xffff : cpu.pc;
  return {
    af: (cpu.a << 8) | cpu.f,
    bc,
    de,
    hl,
    af2,
    bc2,
    de2,
    hl2,
    ix,
    iy,
    sp,
    pc,
    i,
    r: cpu.r7 | cpu.r,
    im,
    iff1,
    iff2,
  };
}

/** Also clears the hidden state, so that what follows depends on the registers alone. */
export function setRegisters(cpu: Z80, registers: Z80Registers): void {
  const { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, im, iff1, iff2 } = registers;
  Object.assign(cpu, { bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, im, iff1, iff2 });
  Object.assign(cpu, { a: af >> 8, f: af & 0xff, r: r & 0x7f, r7: r & 0x80 });
  Object.assign(cpu, { wz: 0, q: 0, halted: false, last: LAST.ordinary, trappedAt: NO_TRAP });
}
