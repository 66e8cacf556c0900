/** The 8255 parallel interface in its mode 0, the only one that the CPC's wiring can use. */

const PORT_A_INPUT = 0x10;
const PORT_B_INPUT = 0x02;
const PORT_C_HIGH_INPUT = 0x08;
const PORT_C_LOW_INPUT = 0x01;
const SET_MODE = 0x80;
const ALL_INPUTS = SET_MODE | PORT_A_INPUT | PORT_B_INPUT | PORT_C_HIGH_INPUT | PORT_C_LOW_INPUT;

export const PPI_PORT = { a: 0, b: 1, c: 2, control: 3 } as const;

export interface PpiState {
  /** What was last written to ports A, B and C. */
  latches: Uint8Array;
  control: number;
}

export class Ppi8255 {
  readonly state: PpiState = { latches: new Uint8Array(3), control: ALL_INPUTS };

  write(port: number, value: number): void {
    const { latches } = this.state;
    if (port !== PPI_PORT.control) {
      latches[port] = value;
    } else if (value & SET_MODE) {
      this.state.control = value;
      latches.fill(0);
    } else {
      const bit = 1 << ((value >> 1) & 7);
      latches[PPI_PORT.c] = value & 1 ? latches[PPI_PORT.c] | bit : latches[PPI_PORT.c] & ~bit;
    }
  }

  /** A port's lines: the latch where they are outputs, and `outside` where they are inputs. */
  read(port: number, outside: number): number {
    if (port === PPI_PORT.control) return 0xff;
    const inputs = this.inputLines(port);
    return (this.state.latches[port] & ~inputs) | (outside & inputs);
  }

  private inputLines(port: number): number {
    const { control } = this.state;
    if (port === PPI_PORT.a) return control & PORT_A_INPUT ? 0xff : 0;
    if (port === PPI_PORT.b) return control & PORT_B_INPUT ? 0xff : 0;
    return (control & PORT_C_HIGH_INPUT ? 0xf0 : 0) | (control & PORT_C_LOW_INPUT ? 0x0f : 0);
  }
}
