/**
 * ANTIC: follows the display list, raises NMIs and keeps the machine's time. The CPU counts only its own cycles, in
 * `cpuCycle`; each line's DMA pattern turns that count into a place on the line.
 *
 * Known gaps: an undisturbed line's screen bytes are all read as it begins, and its glyphs as late as the mode line's
 * end; fetches that collide do not mix their addresses; a jump that ends a scrolled region is fetched only once; player
 * DMA follows DMACTL as the line begins; there is no light pen.
 */
import type { Gtia } from "../gtia/gtia.ts";
import { ROWS } from "../gtia/signal.ts";
import { buildPattern, type DmaPattern, dmaPattern, FETCH, runsOn } from "./dma.ts";
import type { LineBuffer, LineBufferState } from "./line-buffer.ts";
import {
  CYCLES_PER_LINE,
  DMACTL,
  FIRST_DISPLAY_LINE,
  INSTRUCTION,
  isDisplayed,
  isHires,
  isText,
  VERTICAL_BLANK_LINE,
} from "./modes.ts";
import { dliDue, enableNmis, NMI, NMI_PLACE, nmiStatus, pullNmiLine, raiseNmi } from "./nmi.ts";
import { ObjectDma, SHAPES_TAKEN } from "./object-dma.ts";
import { Sequencer } from "./sequencer.ts";
import { ANTIC, type AnticMemory, type AnticState } from "./state.ts";

/** Places on the line. */
const WSYNC_RELEASE = 105;
const VCOUNT_STEP = 111;

/** WSYNC lets one more cycle run. */
const WSYNC_DELAY = 2;
const LONGEST_INSTRUCTION = 7;
/** From this colour clock a wide playfield may show what was on the bus, too far right for anything but a collision. */
const FIRST_STRAY_CLOCK = 218;

interface SavedAntic extends AnticState {
  buffer: LineBufferState;
}

export class Antic {
  readonly state: AnticState;
  /** Whether `awaitRead` and `hearBus` must be called for the CPU's cycles. */
  watchesBus = false;
  private isPhantom = false;
  private readonly memory: AnticMemory;
  private readonly buffer: LineBuffer;
  private readonly gtia: Gtia;
  private readonly sequencer: Sequencer;
  private readonly objects: ObjectDma;
  private readonly linesPerFrame: number;
  private pattern: DmaPattern = dmaPattern(0);

  constructor(state: AnticState, memory: AnticMemory, buffer: LineBuffer, gtia: Gtia, linesPerFrame: number) {
    this.state = state;
    this.memory = memory;
    this.buffer = buffer;
    this.gtia = gtia;
    this.sequencer = new Sequencer(state, memory.image, buffer);
    this.objects = new ObjectDma(state, memory, gtia);
    this.linesPerFrame = linesPerFrame;
  }

  /** The place on the line of the CPU's next cycle. Like `now`, it is valid after `catchUp`. */
  get place(): number {
    return this.pattern.places[this.state.cpuCycle];
  }

  get now(): number {
    return this.state.lineStart + this.place;
  }

  catchUp(): void {
    const { state } = this;
    while (state.cpuCycle >= this.pattern.cpuCycles) {
      state.cpuCycle -= this.pattern.cpuCycles;
      this.nextLine();
    }
  }

  /** The machine cycle in which the CPU was so many of its own cycles ago. */
  timeAgo(cpuCycles: number): number {
    const cycle = this.state.cpuCycle - cpuCycles;
    return this.state.lineStart + (cycle < 0 ? cycle : this.pattern.places[cycle]);
  }

  /**
   * How many cycles the CPU may run off the bus before ANTIC needs attention or the machine's clock reaches `deadline`.
   * With none or less, it must make its next instruction's cycles on the bus.
   */
  cpuBudget(deadline: number): number {
    const { state, pattern } = this;
    const ahead = deadline - state.lineStart;
    if (this.watchesBus && (state.isTraced || state.syncPending || (state.phantomDue && this.place < SHAPES_TAKEN)))
      return 0;
    if (state.nmiPending) return 1;
    if (state.nmiDue !== 0)
      return Math.max(1, pattern.cpuCyclesBefore[Math.min(NMI_PLACE.taken, ahead) | 0] - state.cpuCycle);
    // No instruction that is run off the bus may reach into a line whose first cycles GTIA overhears.
    const rest = pattern.cpuCycles - state.cpuCycle - (this.isPhantom ? LONGEST_INSTRUCTION : 0);
    if (ahead < CYCLES_PER_LINE) return Math.min(rest, pattern.cpuCyclesBefore[ahead | 0] - state.cpuCycle);
    const quiet = this.isPhantom && state.dmactl & DMACTL.missiles ? 0 : this.quietLines();
    if (quiet === 0) return rest;
    const lines = ahead >= (quiet + 1) * CYCLES_PER_LINE ? quiet : (ahead / CYCLES_PER_LINE - 1) | 0;
    return rest + lines * (isDisplayed(state.line) ? this.sequencer.rowPattern : pattern).cpuCycles;
  }

  /** The machine cycle since which an NMI has waited for the CPU, or Infinity. */
  get nmiSince(): number {
    const { state } = this;
    if (state.nmiDue !== 0 && this.place >= NMI_PLACE.raised) raiseNmi(state);
    return state.nmiPending ? state.nmiSince : Infinity;
  }

  acknowledgeNmi(): void {
    this.state.nmiPending = false;
  }

  /** Lets time pass while WSYNC holds the CPU, which goes on reading `held`. */
  awaitRead(held: number): void {
    const { state } = this;
    this.catchUp();
    if (!state.syncPending || this.now < state.syncFrom) return;
    while (this.now < state.syncUntil) {
      if (state.isTraced || state.phantomDue) {
        this.hearBus(held);
        state.cpuCycle++;
      } else {
        const { cpuCycles, cpuCyclesBefore } = this.pattern;
        state.cpuCycle =
          state.syncUntil - state.lineStart < CYCLES_PER_LINE ? cpuCyclesBefore[WSYNC_RELEASE] : cpuCycles;
      }
      this.catchUp();
    }
    state.syncPending = false;
    this.refreshWatch();
  }

  /** Notes what is on the data bus in the CPU's present cycle. */
  hearBus(value: number): void {
    const { state, buffer } = this;
    this.catchUp();
    const { place } = this;
    if (state.isTraced || state.phantomDue) buffer.bus[place] = value;
    if (!state.phantomDue || this.pattern.places[state.cpuCycle + 1] < SHAPES_TAKEN) return;
    state.phantomDue = false;
    this.objects.takePhantom(buffer.bus);
  }

  /** Call it when GTIA's GRACTL has changed. */
  refreshWatch(): void {
    this.isPhantom = this.objects.isPhantom;
    this.watchesBus = this.isPhantom || this.state.isTraced || this.state.syncPending;
    if (!this.isPhantom) this.state.phantomDue = false;
  }

  /** The 400's and 800's SYSTEM RESET key is an NMI that cannot be masked. */
  pressReset(): void {
    this.state.nmist |= NMI.reset;
    pullNmiLine(this.state, this.place);
  }

  /** Makes the next line the first of the vertical blank, and moves on to it. */
  restartFrame(): void {
    const { state } = this;
    Object.assign(state, {
      line: VERTICAL_BLANK_LINE - 1,
      cpuCycle: 0,
      nmiDue: 0,
      nmiPending: false,
      syncPending: false,
    });
    this.nextLine();
    this.refreshWatch();
    state.frameEnded = false;
  }

  read(register: number): number {
    const { state } = this;
    switch (register) {
      case ANTIC.vcount: {
        // The counter goes back to 0 a cycle after it has passed the last line.
        const line = state.line + (this.place >= VCOUNT_STEP ? 1 : 0);
        return (this.place > VCOUNT_STEP ? line % this.linesPerFrame : line) >> 1;
      }
      case ANTIC.nmist:
        return nmiStatus(state, this.place) | 0x1f;
      case ANTIC.penh:
      case ANTIC.penv:
        return 0;
      default:
        return 0xff;
    }
  }

  write(register: number, value: number): void {
    const { state, place } = this;
    if (place >= NMI_PLACE.raised) raiseNmi(state);
    switch (register) {
      case ANTIC.dmactl:
        if (state.dmactl === (value & 0x3f)) break;
        this.gtia.drawUntil(place);
        state.dmactl = value & 0x3f;
        this.objects.refresh();
        this.movePlayfield();
        break;
      case ANTIC.chactl:
        this.gtia.drawUntil(place);
        state.chactl = value & 7;
        break;
      case ANTIC.chbase:
        this.gtia.drawUntil(place + 2);
        state.chbase = value;
        break;
      case ANTIC.hscrol:
        this.gtia.drawUntil(place);
        state.hscrol = value & 15;
        this.movePlayfield();
        break;
      case ANTIC.vscrol:
        this.sequencer.setVerticalScroll(value & 15, place);
        if (place < NMI_PLACE.dliDecided && isDisplayed(state.line)) state.nmiDue = dliDue(state);
        break;
      case ANTIC.dlistl:
        state.listAddress = (state.listAddress & 0xff00) | value;
        break;
      case ANTIC.dlisth:
        state.listAddress = (state.listAddress & 0x00ff) | (value << 8);
        break;
      case ANTIC.pmbase:
        state.pmbase = value;
        this.objects.refresh();
        break;
      case ANTIC.wsync:
        this.beginSync();
        break;
      case ANTIC.nmien:
        enableNmis(state, value, place);
        break;
      case ANTIC.nmist:
        state.nmist = 0;
        break;
    }
  }

  saveState(): SavedAntic {
    return { ...this.state, buffer: this.buffer.saveState() };
  }

  /** GTIA's state must be restored first. */
  restoreState({ buffer, ...state }: SavedAntic): void {
    Object.assign(this.state, state);
    this.buffer.restoreState(buffer);
    this.sequencer.refresh();
    this.objects.refresh();
    if (state.isTraced) this.retrace();
    else this.pattern = dmaPattern(state.dmaKey);
    this.refreshWatch();
  }

  /** The second write of an INC changes nothing, unless it alone is too late for this line. */
  private beginSync(): void {
    const { state, place } = this;
    const release = state.lineStart + WSYNC_RELEASE + (place + WSYNC_DELAY > WSYNC_RELEASE ? CYCLES_PER_LINE : 0);
    if (state.syncPending && state.syncUntil === release) return;
    state.syncPending = this.watchesBus = true;
    state.syncFrom = this.now + WSYNC_DELAY;
    state.syncUntil = release;
  }

  /** Follows a write to DMACTL or HSCROL, which may move the edges of the line that is being fetched. */
  private movePlayfield(): void {
    const { state, sequencer } = this;
    const before = sequencer.rowKey;
    sequencer.refresh();
    if ((before ^ sequencer.rowKey) & ~DMACTL.objects && isDisplayed(state.line)) {
      if (!state.isTraced) this.beginTrace(0);
      state.changes = [...state.changes, { place: this.place, key: sequencer.rowKey }];
      this.retrace();
    }
    this.refreshWatch();
  }

  private beginTrace(ring: number): void {
    this.state.isTraced = this.watchesBus = true;
    this.state.ring = ring;
    this.buffer.beginTrace();
  }

  private retrace(): void {
    const { dmaKey, ring, changes } = this.state;
    this.pattern = ring === 0 && changes.length === 0 ? dmaPattern(dmaKey) : buildPattern(dmaKey, ring, changes);
    this.buffer.pulses = this.pattern.pulses;
  }

  private endTrace(): void {
    const { state } = this;
    this.buffer.endTrace();
    state.isTraced = false;
    state.ring = 0;
    state.changes = [];
    this.pattern = dmaPattern(state.dmaKey);
    this.refreshWatch();
  }

  /** How many of the next lines share one DMA pattern, raise no NMI and need nothing from memory on time. */
  private quietLines(): number {
    const { line, instruction, dmactl, row, lastRow, vscrol, endsScroll, waitsForBlank } = this.state;
    if (line >= VERTICAL_BLANK_LINE) return this.linesPerFrame - line + FIRST_DISPLAY_LINE - 1;
    if (line < FIRST_DISPLAY_LINE) return FIRST_DISPLAY_LINE - 1 - line;
    const remaining = VERTICAL_BLANK_LINE - 1 - line;
    let lines = (lastRow - row) & 15;
    if (instruction & INSTRUCTION.dli) lines--;
    else if (waitsForBlank || (dmactl & (DMACTL.list | DMACTL.width)) === 0) lines = remaining;
    if (lines <= 0 || (endsScroll && lastRow !== vscrol)) return 0;
    return this.linesThatCanWait(Math.min(lines, remaining));
  }

  /** Collisions can be found late if they depend only on the line buffer, ROM and the guarded table of shapes. */
  private linesThatCanWait(lines: number): number {
    const { dmactl, instruction, chbase } = this.state;
    const fetchesShapes = (dmactl & DMACTL.objects) !== 0;
    if (!fetchesShapes && !this.gtia.hasShapes) return lines;
    if (fetchesShapes && !this.objects.isGuarded) return 0;
    const readsRam = isText(instruction & INSTRUCTION.mode) && !this.memory.isRom(chbase << 8);
    if (!readsRam && !this.sequencer.isWide) return lines;
    return this.gtia.hasShapes ? 0 : this.objects.emptyLines(lines);
  }

  private nextLine(): void {
    const { state, sequencer, gtia } = this;
    const { ring } = this.pattern;
    gtia.endLine();
    if (state.isTraced) this.endTrace();
    if (state.nmiDue !== 0) raiseNmi(state);
    state.lineStart += CYCLES_PER_LINE;
    const line = state.line + 1 === this.linesPerFrame ? 0 : state.line + 1;
    state.line = line;
    if (!isDisplayed(line)) {
      this.beginBlankLine();
      return;
    }
    const key = line === FIRST_DISPLAY_LINE ? sequencer.firstLine() : sequencer.nextLine();
    if (key !== state.dmaKey) {
      state.dmaKey = key;
      this.pattern = key === sequencer.rowKey ? sequencer.rowPattern : dmaPattern(key);
    }
    state.nmiDue = dliDue(state);
    state.phantomDue = this.isPhantom && (key & (FETCH.instruction | DMACTL.missiles)) !== 0;
    gtia.beginLine(line - FIRST_DISPLAY_LINE);
    if (state.dmactl & DMACTL.objects) this.objects.fetch();
    const isOutOfStep = ring !== 0 && runsOn(ring, key);
    if (isOutOfStep || (sequencer.isWide && gtia.reaches(FIRST_STRAY_CLOCK))) {
      this.beginTrace(isOutOfStep ? ring : 0);
      this.retrace();
    }
  }

  /** If the last displayed line was in high resolution, ANTIC fails to blank the beam and objects go on colliding. */
  private beginBlankLine(): void {
    const { state } = this;
    if (state.line === VERTICAL_BLANK_LINE) {
      state.nmiDue = NMI.vbi;
      state.frameEnded = true;
      state.phantomDue = false;
      state.dmaKey = 0;
      this.pattern = dmaPattern(0);
    }
    if (isHires(state.instruction & INSTRUCTION.mode) && state.dmactl & DMACTL.width) this.gtia.beginLine(ROWS);
  }
}
