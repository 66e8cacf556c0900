/** GTIA's write registers, by their offset. The four players or missiles follow one another. */
export const GTIA = {
  hposp0: 0x00,
  hposm0: 0x04,
  sizep0: 0x08,
  sizem: 0x0c,
  grafp0: 0x0d,
  grafm: 0x11,
  colpm0: 0x12,
  colpf0: 0x16,
  colbk: 0x1a,
  prior: 0x1b,
  vdelay: 0x1c,
  gractl: 0x1d,
  hitclr: 0x1e,
  consol: 0x1f,
} as const;

export const PRIOR = { fifthPlayer: 0x10, multicolour: 0x20, mode: 0xc0 } as const;

/** PRIOR's mode bits, named for what BASIC's GRAPHICS 9, 10 and 11 give. */
export const GTIA_MODE = { normal: 0x00, luminances: 0x40, nineColours: 0x80, hues: 0xc0 } as const;
