/** The 6520 PIA: two ports, each with a direction register. Known gap: its interrupt inputs are not wired. */

const SELECT_DATA = 0x04;
const CONTROL_LINE_BITS = 0x38;
const CONTROL_LINE_LOW = 0x30;

interface Port {
  output: number;
  direction: number;
  control: number;
  /** Bits that something outside pulls low. */
  pulledLow: number;
}

const idlePort = (): Port => ({ output: 0, direction: 0, control: 0, pulledLow: 0 });

export class Pia {
  readonly ports = [idlePort(), idlePort()];

  reset(): void {
    for (const port of this.ports) Object.assign(port, idlePort(), { pulledLow: port.pulledLow });
  }

  /** The levels on a port's pins. An input floats high. */
  pins(index: number): number {
    const { output, direction, pulledLow } = this.ports[index];
    return (output | ~direction) & ~pulledLow & 0xff;
  }

  /** Whether CA2 or CB2 is driven low. */
  controlLineLow(index: number): boolean {
    return (this.ports[index].control & CONTROL_LINE_BITS) === CONTROL_LINE_LOW;
  }

  /** The registers are in the Atari's order: PORTA, PORTB, PACTL, PBCTL. */
  read(register: number): number {
    const port = this.ports[register & 1];
    if (register & 2) return port.control;
    return port.control & SELECT_DATA ? this.pins(register & 1) : port.direction;
  }

  write(register: number, value: number): void {
    const port = this.ports[register & 1];
    if (register & 2) port.control = value & 0x3f;
    else if (port.control & SELECT_DATA) port.output = value;
    else port.direction = value;
  }
}
