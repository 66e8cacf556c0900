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
import { COLLISION_REGISTERS, RowCache } from "./row-cache.ts";
import type { PlayfieldSource } from "./signal.ts";

const READ = { trig0: 0x10, pal: 0x14, consol: 0x1f };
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
  private readonly hits = new Uint8Array(COLLISION_REGISTERS);
  /** Whether any player or missile has a shape. */
  private hasObjects = false;
  private readonly state = initialState();
  private readonly objects = new ObjectLayer();
  private readonly playfield: PlayfieldSource;
  private readonly painter: Painter;
  private readonly cache: RowCache;
  private readonly pal: boolean;

  constructor(playfield: PlayfieldSource, pal: boolean, artifacts: boolean) {
    this.playfield = playfield;
    this.painter = new Painter(this.registers, playfield.signals, artifacts && !pal);
    this.cache = new RowCache(this.registers, this.hits);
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

  /** Whether the next lines must each be worked out on time, for their collisions. */
  watchesLines(objectDma: number): boolean {
    const loadsObjects = objectDma !== 0 && (this.registers[GTIA.gractl] & (GRACTL.missiles | GRACTL.players)) !== 0;
    return loadsObjects || this.hasObjects;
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

  /**
   * Takes the shapes that ANTIC has fetched: the missiles' byte, and the four players' packed from the low end, or
   * `null`. VDELAY makes an object take its shape on odd lines only, which moves a two-line shape down by one.
   */
  receiveShapes(missiles: number, players: number | null, oddLine: boolean): void {
    if (missiles === 0 && !players && !this.hasObjects) return;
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
    if (register < COLLISION_REGISTERS) this.drawUntil(place);
    return this.peek(register);
  }

  peek(register: number): number {
    const { state } = this;
    if (register < COLLISION_REGISTERS) return this.hits[register];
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
    if (register <= GTIA.grafm) this.noteShapes();
  }

  saveState(): GtiaState {
    return { ...this.state, registers: this.registers.slice(), hits: this.hits.slice() };
  }

  restoreState({ registers, hits, ...state }: GtiaState): void {
    Object.assign(this.state, state);
    this.registers.set(registers);
    this.hits.set(hits);
    this.noteShapes();
    this.painter.coloursChanged();
  }

  private noteShapes(): void {
    const { registers } = this;
    const first = GTIA.grafp0;
    const players = registers[first] | registers[first + 1] | registers[first + 2] | registers[first + 3];
    this.hasObjects = (players | registers[GTIA.grafm]) !== 0;
  }

  private workUntil(to: number): void {
    const from = this.state.doneTo;
    if (to <= from) return;
    this.state.doneTo = to;
    if (!this.drawing && !this.hasObjects) return;
    if (to - from === END_CLOCK - FIRST_CLOCK) {
      this.workWholeRow();
    } else {
      this.work(from, to, this.hits);
      this.cache.forget(this.state.row);
    }
  }

  private workWholeRow(): void {
    const { cache, playfield, drawing, hasObjects } = this;
    const { row } = this.state;
    playfield.compare(row);
    const { from, to } = playfield.changed;
    if (!cache.isUsable(row, hasObjects, drawing) || (hasObjects && from < to)) {
      this.work(FIRST_CLOCK, END_CLOCK, cache.rowHits);
      cache.keep(row, drawing);
    } else if (from < to) {
      // Artifacts and GTIA's own modes carry a change into the clocks beside it.
      this.work((from - 2) & ~3, (to + 5) & ~3, cache.rowHits);
    }
    if (hasObjects) cache.addHits(row);
  }

  private work(from: number, to: number, hits: Uint8Array): void {
    const { objects, playfield } = this;
    objects.clear();
    if (this.hasObjects) objects.lay(this.registers, from, to);
    if (objects.count === 0 && !this.drawing) return;
    if (this.drawing) playfield.decode(from, to);
    else playfield.decode(objects.left, objects.right);
    objects.collide(playfield.signals, this.registers[GTIA.prior], hits);
    if (this.drawing) this.painter.paint(this.state.row, from, to, objects);
  }
}
