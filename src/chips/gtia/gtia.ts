/**
 * GTIA: colours, players and missiles, collisions, triggers, console keys and the speaker. A line is worked out in
 * stretches, each ending where a register is touched. Collisions use the same stretches whether or not it is drawn.
 *
 * Known gaps: an object that is moved while the beam is inside it is cut short; with GRACTL on and ANTIC's DMA off the
 * objects keep their shapes, where the chip would load them from the bus; leaving one of GTIA's own modes within a line
 * returns to high resolution, where the chip would show four colours.
 */
import { ObjectLayer } from "./objects.ts";
import { Painter } from "./painter.ts";
import { GTIA } from "./registers.ts";
import type { PlayfieldSource } from "./signal.ts";

const READ = { collisionsEnd: 0x10, trig0: 0x10, pal: 0x14, consol: 0x1f };
const GRACTL = { missiles: 1, players: 2, latchTriggers: 4 };
const SPEAKER = 0x08;
export const CONSOLE_KEY = { start: 1, select: 2, option: 4 } as const;

/** Outside these colour clocks the beam is blanked, and nothing collides. */
const FIRST_CLOCK = 34;
const END_CLOCK = 222;
/** Machine cycles from a write to its effect on the beam. */
const COLOUR_DELAY = 1;
const OBJECT_DELAY = 3;

function initialState() {
  return {
    /** The picture's row. */
    row: 0,
    /** The colour clock up to which it is done; `END_CLOCK` also during the vertical blank. */
    doneTo: END_CLOCK,
    /** Bits that are set for what is held down. */
    triggers: 0,
    latchedTriggers: 0,
    consoleKeys: 0,
  };
}

export interface GtiaState extends ReturnType<typeof initialState> {
  registers: Uint8Array;
  hits: Uint8Array;
}

export class Gtia {
  drawing = false;
  /** As last written, indexed by `GTIA`. */
  readonly registers = new Uint8Array(32);
  private readonly hits = new Uint8Array(READ.collisionsEnd);
  private readonly state = initialState();
  private readonly objects = new ObjectLayer();
  private readonly playfield: PlayfieldSource;
  private readonly painter: Painter;
  private readonly pal: boolean;

  constructor(playfield: PlayfieldSource, pal: boolean, artifacts: boolean) {
    this.playfield = playfield;
    this.painter = new Painter(this.registers, playfield.signals, artifacts && !pal);
    this.pal = pal;
  }

  get picture(): Uint8Array {
    return this.painter.picture;
  }

  get speakerOn(): boolean {
    return (this.registers[GTIA.consol] & SPEAKER) === 0;
  }

  setTrigger(index: number, held: boolean): void {
    const { state } = this;
    state.triggers = held ? state.triggers | (1 << index) : state.triggers & ~(1 << index);
    if (this.registers[GTIA.gractl] & GRACTL.latchTriggers) state.latchedTriggers |= state.triggers;
  }

  setConsoleKeys(held: number): void {
    this.state.consoleKeys = held;
  }

  /** Whether the next lines must each be worked out on time, for the picture or for collisions. */
  watchesLines(objectDma: number): boolean {
    const loadsObjects = objectDma !== 0 && (this.registers[GTIA.gractl] & (GRACTL.missiles | GRACTL.players)) !== 0;
    return this.drawing || loadsObjects || this.hasObjects();
  }

  beginLine(row: number): void {
    this.state.row = row;
    this.state.doneTo = FIRST_CLOCK;
  }

  endLine(): void {
    this.workUntil(END_CLOCK);
  }

  endFrame(): void {
    this.painter.endFrame();
  }

  /** Works the line out as far as the beam is at machine cycle `place`. */
  drawUntil(place: number): void {
    this.workUntil(Math.min(2 * place, END_CLOCK));
  }

  /** VDELAY makes an object take its shape on odd lines only, which moves a two-line shape down by one. */
  receivePlayer(index: number, shape: number, oddLine: boolean): void {
    const { registers } = this;
    if (!(registers[GTIA.gractl] & GRACTL.players)) return;
    if (oddLine || !(registers[GTIA.vdelay] & (0x10 << index))) registers[GTIA.grafp0 + index] = shape;
  }

  receiveMissiles(shapes: number, oddLine: boolean): void {
    const { registers } = this;
    if (!(registers[GTIA.gractl] & GRACTL.missiles)) return;
    const delays = oddLine ? 0 : registers[GTIA.vdelay];
    const kept = 3 * ((delays & 1) | ((delays & 2) << 1) | ((delays & 4) << 2) | ((delays & 8) << 3));
    registers[GTIA.grafm] = (registers[GTIA.grafm] & kept) | (shapes & ~kept);
  }

  read(register: number, place: number): number {
    if (register < READ.collisionsEnd) this.drawUntil(place);
    return this.peek(register);
  }

  peek(register: number): number {
    const { state } = this;
    if (register < READ.collisionsEnd) return this.hits[register];
    if (register < READ.pal) return (~(state.triggers | state.latchedTriggers) >> (register - READ.trig0)) & 1;
    if (register === READ.pal) return this.pal ? 0x01 : 0x0f;
    return register === READ.consol ? ~(state.consoleKeys | this.registers[GTIA.consol]) & 0x0f : 0x0f;
  }

  write(register: number, value: number, place: number): void {
    const { registers, state } = this;
    const isColour = register >= GTIA.colpm0 && register <= GTIA.colbk;
    const stored = isColour ? value & 0xfe : value;
    if (register === GTIA.hitclr) {
      this.drawUntil(place);
      this.hits.fill(0);
    } else if (register === GTIA.gractl) {
      state.latchedTriggers = value & GRACTL.latchTriggers ? state.latchedTriggers | state.triggers : 0;
    } else if (register <= GTIA.prior && registers[register] !== stored) {
      this.drawUntil(place + (register >= GTIA.colpm0 ? COLOUR_DELAY : OBJECT_DELAY));
      if (register >= GTIA.colpm0) this.painter.coloursChanged();
    }
    registers[register] = stored;
  }

  saveState(): GtiaState {
    return { ...this.state, registers: this.registers.slice(), hits: this.hits.slice() };
  }

  restoreState({ registers, hits, ...state }: GtiaState): void {
    Object.assign(this.state, state);
    this.registers.set(registers);
    this.hits.set(hits);
    this.painter.coloursChanged();
  }

  private hasObjects(): boolean {
    const { registers } = this;
    const first = GTIA.grafp0;
    const players = registers[first] | registers[first + 1] | registers[first + 2] | registers[first + 3];
    return (players | registers[GTIA.grafm]) !== 0;
  }

  private workUntil(to: number): void {
    const from = this.state.doneTo;
    if (to <= from) return;
    this.state.doneTo = to;
    if (this.drawing || this.hasObjects()) this.work(from, to);
  }

  private work(from: number, to: number): void {
    const { objects, playfield } = this;
    objects.clear();
    if (this.hasObjects()) objects.lay(this.registers, from, to);
    if (objects.count === 0 && !this.drawing) return;
    playfield.decode();
    if (objects.count > 0) objects.collide(playfield.signals, this.registers[GTIA.prior], this.hits);
    if (this.drawing) this.painter.paint(this.state.row, from, to, objects);
  }
}
