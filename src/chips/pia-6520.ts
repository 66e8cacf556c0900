/**
 * The 6520 PIA: two ports, each with a direction register and a control line that can be an output or raise an
 * interrupt. Known gaps: nothing drives CA1 and CB1, and the handshake and pulse modes give no strobe.
 */

const CONTROL = { selectData: 0x04, lineMode: 0x38, writable: 0x3f, lineFlag: 0x40 };
/** What the mode's bits mean for CA2 or CB2 as an input, and its four modes as an output. */
const INPUT = { interrupts: 0x08, risingEdge: 0x10 };
const OUTPUT = { any: 0x20, handshake: 0x20, pulse: 0x28, low: 0x30, high: 0x38 };
const PORT_A = 0;

interface Port {
  output: number;
  direction: number;
  control: number;
  /** Bits that something outside pulls low. */
  pulledLow: number;
  lineLow: boolean;
  /** The control line has moved while it was an output, which sets the flag once it is an input. */
  edgeSeen: boolean;
}

const idlePort = (): Port => ({ output: 0, direction: 0, control: 0, pulledLow: 0, lineLow: false, edgeSeen: false });

const interrupts = ({ control }: Port): boolean =>
  (control & CONTROL.lineFlag) !== 0 && (control & INPUT.interrupts) !== 0;

export class Pia {
  readonly ports = [idlePort(), idlePort()];

  get irqAsserted(): boolean {
    return interrupts(this.ports[0]) || interrupts(this.ports[1]);
  }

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
    return this.ports[index].lineLow;
  }

  /** The registers are in the Atari's order: PORTA, PORTB, PACTL, PBCTL. */
  peek(register: number): number {
    const port = this.ports[register & 1];
    if (register & 2) return port.control;
    return port.control & CONTROL.selectData ? this.pins(register & 1) : port.direction;
  }

  /** Reading a port's data clears its interrupt. */
  read(register: number): number {
    const port = this.ports[register & 1];
    if (!(register & 2) && port.control & CONTROL.selectData) port.control &= ~CONTROL.lineFlag;
    return this.peek(register);
  }

  write(register: number, value: number): void {
    const port = this.ports[register & 1];
    if (register & 2) this.setControl(register & 1, value & CONTROL.writable);
    else if (port.control & CONTROL.selectData) port.output = value;
    else port.direction = value;
  }

  /** The two sides differ, as Acid800 measures: A remembers that its line was low, and B that it was driven up. */
  private setControl(index: number, value: number): void {
    const port = this.ports[index];
    const mode = value & CONTROL.lineMode;
    if (mode & OUTPUT.any) {
      port.control = value;
      if (mode === OUTPUT.pulse) port.edgeSeen = false;
      else if (mode === OUTPUT.low) port.edgeSeen = index === PORT_A;
      else if (mode === OUTPUT.high && port.lineLow) port.edgeSeen = true;
      if (mode !== OUTPUT.handshake) port.lineLow = mode === OUTPUT.low;
      return;
    }
    const wantsRise = (mode & INPUT.risingEdge) !== 0;
    const triggers = index === PORT_A ? port.edgeSeen && wantsRise : port.edgeSeen || (port.lineLow && wantsRise);
    port.control = value | (triggers ? CONTROL.lineFlag : port.control & CONTROL.lineFlag);
    port.lineLow = port.edgeSeen = false;
  }
}
