/**
 * An Epson-like printer on a serial line, read back as text. Known gaps: it takes one bit each time that the line is
 * driven, as the Spectrum 128's ROM sends them, and so suits any baud rate; and graphics are passed over.
 */

const DATA_BITS = 8;
const IDLE = -1;
const LINE_FEED = 0x0a;
const ESCAPE = 0x1b;
/** After ESC, K, L, Y and Z start graphics, whose length follows in two bytes. */
const GRAPHICS_COMMANDS = [0x4b, 0x4c, 0x59, 0x5a];
/** A program that prints for ever must not fill the host's memory. */
const MAX_CHARACTERS = 2 ** 21;

export class SerialPrinter {
  readonly state = {
    /** How many bits of the current byte have come, after its start bit. */
    bits: IDLE,
    byte: 0,
    /** What has followed an ESC so far, or `null` outside an escape. */
    command: null as readonly number[] | null,
    graphicsLeft: 0,
    text: "",
  };
  private readonly characterOf: (code: number) => string | undefined;

  constructor(characterOf: (code: number) => string | undefined) {
    this.characterOf = characterOf;
  }

  drive(high: boolean): void {
    const { state } = this;
    if (state.bits === IDLE) {
      if (!high) Object.assign(state, { bits: 0, byte: 0 });
    } else if (state.bits < DATA_BITS) {
      state.byte |= Number(high) << state.bits++;
    } else {
      state.bits = IDLE;
      if (high) this.receive(state.byte);
    }
  }

  private receive(code: number): void {
    const { state } = this;
    if (state.graphicsLeft > 0) state.graphicsLeft--;
    else if (state.command) this.obey([...state.command, code]);
    else if (code === ESCAPE) state.command = [];
    else if (state.text.length < MAX_CHARACTERS) {
      state.text += code === LINE_FEED ? "\n" : (this.characterOf(code) ?? "");
      if (state.text.length === MAX_CHARACTERS) state.text += `\n(out of paper after ${MAX_CHARACTERS} characters)\n`;
    }
  }

  private obey(command: readonly number[]): void {
    const [letter, low = 0, high = 0] = command;
    const isUnfinished = GRAPHICS_COMMANDS.includes(letter) && command.length < 3;
    Object.assign(this.state, isUnfinished ? { command } : { command: null, graphicsLeft: low | (high << 8) });
  }
}
