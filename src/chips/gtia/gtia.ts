/**
 * GTIA: colours, players and missiles, collisions, triggers, console keys and the speaker. A line is worked out in
 * stretches, each ending where a register is touched. Collisions use the same stretches whether or not it is drawn.
 *
 * Known gaps: a shift register that has locked up is freed at the line's end, and a change to or from one of GTIA's own
 * modes is clean, where the chip shows a clock or two of neither.
 */
import { ObjectLayer, type ObjectState } from "./objects.ts";
import { Painter } from "./painter.ts";
import { GTIA, PRIOR } from "./registers.ts";
import { RowCache } from "./row-cache.ts";
import {
  ALL_CELLS,
  asLowResolution,
  END_CLOCK,
  endOf,
  FIRST_CLOCK,
  firstRun,
  type PlayfieldSource,
  ROWS,
  startOf,
} from "./signal.ts";

const COLLISION_REGISTERS = 16;
const READ = { trig0: 0x10, pal: 0x14, consol: 0x1f };
export const GRACTL = { missiles: 1, players: 2, latchTriggers: 4 } as const;
const SPEAKER = 0x08;
export const CONSOLE_KEY = { start: 1, select: 2, option: 4 } as const;

/** Colour clocks from a write to its effect on the beam. */
const DELAY = { colour: 1, priority: 2, shape: 3, size: 3, mode: 4, position: 5 };
/** The most colour clocks that an object can cover. */
const WIDEST_OBJECT = 32;

function initialState() {
  return {
    /** The picture's row; `ROWS` for a line that is not shown. */
    row: 0,
    /** The colour clock up to which it is done; `END_CLOCK` also during the vertical blank. */
    doneTo: END_CLOCK,
    /** One of GTIA's own modes has been on in this line, which turns high resolution off until the next. */
    hiresLost: false,
    /** Bits that are set for what is held down. */
    triggers: 0,
    latchedTriggers: 0,
    consoleKeys: 0,
  };
}

export interface GtiaState extends ReturnType<typeof initialState> {
  registers: Uint8Array;
  objects: ObjectState;
}

export class Gtia {
  drawing = false;
  /** As last written, indexed by `GTIA`. */
  readonly registers = new Uint8Array(32);
  /** Whether any player or missile has a shape. */
  hasShapes = false;
  private readonly state = initialState();
  private readonly objects = new ObjectLayer(this.registers);
  private readonly playfield: PlayfieldSource;
  private readonly painter: Painter;
  private readonly cache: RowCache;
  private readonly pal: boolean;

  constructor(playfield: PlayfieldSource, pal: boolean, artifacts: boolean) {
    this.playfield = playfield;
    this.painter = new Painter(this.registers, playfield.signals, artifacts && !pal);
    this.cache = new RowCache(this.registers);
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

  /** Whether an object may show at `clock` or to the right of it. */
  reaches(clock: number): boolean {
    if (!this.hasShapes) return false;
    const positions = this.registers.subarray(GTIA.hposp0, GTIA.sizep0);
    return positions.some((position) => position > clock - WIDEST_OBJECT && position < END_CLOCK);
  }

  beginLine(row: number): void {
    const { state } = this;
    state.row = row;
    state.doneTo = 0;
    state.hiresLost = false;
  }

  endLine(): void {
    if (this.drawing || this.mayCollide()) this.workUntil(END_CLOCK);
    else this.state.doneTo = END_CLOCK;
    if (this.objects.isShifting) this.objects.endLine();
  }

  endFrame(): void {
    this.painter.endFrame();
  }

  /** Works the line out as far as the beam is at machine cycle `place`. */
  drawUntil(place: number): void {
    this.workUntil(2 * place);
  }

  /**
   * Takes the shapes that ANTIC has fetched: the missiles' byte, and the four players' packed from the low end, or
   * `null`. VDELAY makes an object take its shape on odd lines only, which moves a two-line shape down by one.
   */
  receiveShapes(missiles: number, players: number | null, oddLine: boolean): void {
    if (missiles === 0 && !players && !this.hasShapes) return;
    const { registers } = this;
    const delays = oddLine ? 0 : registers[GTIA.vdelay];
    if (registers[GTIA.gractl] & GRACTL.missiles) {
      const kept = 3 * ((delays & 1) | ((delays & 2) << 1) | ((delays & 4) << 2) | ((delays & 8) << 3));
      registers[GTIA.grafm] = (registers[GTIA.grafm] & kept) | (missiles & ~kept);
    }
    if (players !== null && registers[GTIA.gractl] & GRACTL.players) {
      for (let index = 0; index < 4; index++) {
        if (!(delays & (0x10 << index))) registers[GTIA.grafp0 + index] = players >> (8 * index);
      }
    }
    this.noteShapes();
  }

  read(register: number, place: number): number {
    if (register < COLLISION_REGISTERS && this.showsObjects) this.drawUntil(place);
    return this.peek(register);
  }

  peek(register: number): number {
    const { state } = this;
    if (register < COLLISION_REGISTERS) return this.objects.collisions(register);
    if (register < READ.pal) return (~(state.triggers | state.latchedTriggers) >> (register - READ.trig0)) & 1;
    if (register === READ.pal) return this.pal ? 0x01 : 0x0f;
    return register === READ.consol ? ~(state.consoleKeys | this.registers[GTIA.consol]) & 0x0f : 0x0f;
  }

  write(register: number, value: number, place: number): void {
    const { registers, state } = this;
    const isColour = register >= GTIA.colpm0 && register <= GTIA.colbk;
    const stored = isColour ? value & 0xfe : value;
    if (register === GTIA.hitclr) {
      if (this.showsObjects) this.drawUntil(place);
      this.objects.clearCollisions();
    } else if (register === GTIA.gractl) {
      state.latchedTriggers = value & GRACTL.latchTriggers ? state.latchedTriggers | state.triggers : 0;
    } else if (register <= GTIA.prior && registers[register] !== stored) {
      this.change(register, stored, 2 * place);
    }
    registers[register] = stored;
  }

  saveState(): GtiaState {
    return { ...this.state, registers: this.registers.slice(), objects: this.objects.saveState() };
  }

  restoreState({ registers, objects, ...state }: GtiaState): void {
    Object.assign(this.state, state);
    this.registers.set(registers);
    this.objects.restoreState(objects);
    this.noteShapes();
    this.noteColours();
  }

  private get showsObjects(): boolean {
    return this.hasShapes || this.objects.isShifting;
  }

  private mayCollide(): boolean {
    const { objects } = this;
    return objects.isShifting || (this.hasShapes && (this.state.hiresLost || objects.mayTouch(this.playfield)));
  }

  /** Changes a register of the picture, once the line is done up to where that takes effect. */
  private change(register: number, value: number, clock: number): void {
    const { registers } = this;
    if (register < GTIA.grafp0) {
      if (this.showsObjects) this.workUntil(clock + (register < GTIA.sizep0 ? DELAY.position : DELAY.size));
    } else if (register < GTIA.prior) {
      this.workUntil(clock + (register < GTIA.colpm0 ? DELAY.shape : DELAY.colour));
    } else {
      const mode = registers[GTIA.prior] & PRIOR.mode;
      this.workUntil(clock + (mode === (value & PRIOR.mode) ? DELAY.priority : DELAY.mode));
      if (mode !== 0 && this.state.doneTo > FIRST_CLOCK) this.state.hiresLost = true;
    }
    registers[register] = value;
    if (register >= GTIA.colpm0) this.noteColours();
    else this.noteShapes();
  }

  private noteColours(): void {
    this.painter.coloursChanged();
    this.cache.coloursChanged();
  }

  private noteShapes(): void {
    const { registers } = this;
    const first = GTIA.grafp0;
    const players = registers[first] | registers[first + 1] | registers[first + 2] | registers[first + 3];
    this.hasShapes = (players | registers[GTIA.grafm]) !== 0;
  }

  private workUntil(clock: number): void {
    const { state } = this;
    const from = state.doneTo;
    const to = Math.min(clock, END_CLOCK);
    if (to <= from) return;
    state.doneTo = to;
    let objectCells = 0;
    if (this.showsObjects) {
      this.objects.lay(from, to);
      objectCells = this.objects.cells;
    }
    const paints = this.drawing && state.row < ROWS && to > FIRST_CLOCK;
    const cells = paints ? objectCells | this.staleCells(from, to, objectCells) : objectCells;
    if (cells !== 0) this.work(from, to, cells, objectCells, paints);
  }

  private staleCells(from: number, to: number, objectCells: number): number {
    const { row } = this.state;
    if (from <= FIRST_CLOCK && to === END_CLOCK) {
      return this.cache.renew(row, objectCells) | this.playfield.changedCells(row);
    }
    this.cache.forget(row);
    return ALL_CELLS;
  }

  /** Takes each run of `cells` in turn, as far as it lies between two clocks. */
  private work(from: number, to: number, cells: number, objectCells: number, paints: boolean): void {
    const { objects, painter, playfield, state } = this;
    const { signals } = playfield;
    const mode = this.registers[GTIA.prior] & PRIOR.mode;
    for (let rest = cells; rest !== 0; ) {
      const run = firstRun(rest);
      rest ^= run;
      const left = Math.max(from, startOf(run));
      const right = Math.min(to, endOf(run));
      playfield.decode(left, right);
      if (state.hiresLost && mode === 0) {
        for (let clock = left; clock < right; clock++) signals[clock] = asLowResolution(signals[clock]);
      }
      if (paints) painter.paint(state.row, left, right);
      for (let covered = run & objectCells; covered !== 0; ) {
        const object = firstRun(covered);
        covered ^= object;
        if (paints) painter.paintObjects(state.row, startOf(object), endOf(object), objects.coverage);
        objects.collide(signals, mode, startOf(object), endOf(object));
      }
    }
  }
}
