/** Goes through a recording once, and reads whatever a machine wrote on it. */

import { TypeinError } from "../../errors.ts";
import { MARK_HERTZ } from "../atari/wav.ts";
import { ATARI, followGap, RECORD_BITS } from "./atari.ts";
import { AtariGaps } from "./atari-gaps.ts";
import { sureCount, sureRuns } from "./bits.ts";
import { burstPaceAt } from "./bursts.ts";
import { mend } from "./copies.ts";
import { CPC } from "./cpc.ts";
import { type Experience, readCycleBlock } from "./cycle-blocks.ts";
import type { HeardBlock } from "./heard.ts";
import { SAMPLE_RATE, Signal } from "./signal.ts";
import { MAX_RECORDING_HOURS } from "./sound-format.ts";
import { SPECTRUM } from "./spectrum.ts";
import { FRAME_SIZE, followLeader, type LeaderEnd, spectrumAt, strongestTone, type Tone } from "./tones.ts";
import { readZx81File } from "./zx81.ts";

export interface Hearing {
  blocks: HeardBlock[];
  /** In seconds: the leaders that gave way to something that could not be read. */
  unread: number[];
  seconds: number;
}

/** No block lasts longer, so with this much in hand any can be read to its end. */
const LOOK_AHEAD = 10 * 60 * SAMPLE_RATE;
const LOOK_BACK = 3 * SAMPLE_RATE;
const HOP = SAMPLE_RATE / 10;
const LONGEST_TONE = 60 * SAMPLE_RATE;
const BANDS = { leader: [450, 2400], mark: [0.82 * MARK_HERTZ, 1.2 * MARK_HERTZ] };
const PURITY = 0.45;
const STEADINESS = 0.06;
const FRAMES_OF_A_TONE = 3;
const HOPS_BETWEEN_BURST_TRIALS = 3;
/** The ZX81 has no leader, so its file is noticed somewhat after it has started. */
const BURST_RUN_UP = 1.3 * SAMPLE_RATE;
/** A vowel can be as steady as a leader, but not for as long. */
const LEADER_SECONDS = { least: 0.45, plain: 1 };
/** A tone that has broken off is sought in short hops, and known again by one frame. */
const RESUMPTION = { hop: HOP / 5, leader: SAMPLE_RATE, mark: 6 * SAMPLE_RATE };
/** What is not whole must have this many sure bits to be told from speech or music. */
const LEAST_SURE_BITS = { promised: 8, spectrum: 64, cpc: 400, zx81: 200, atari: 0 };

interface Sighting extends Tone {
  frames: number;
}

export class Listener {
  readonly channels: readonly Signal[];
  private readonly blocks: HeardBlock[] = [];
  private readonly unread: number[] = [];
  private readonly experience: Experience = {};
  private readonly atariGaps = new AtariGaps();
  private sightings: Record<keyof typeof BANDS, Sighting>[] = [];
  private brokenOff = { hertz: 0, until: 0, leader: 0 };
  private place = 0;
  private hops = 0;
  /** Up to here the recording has been read as a block, whether whole or not. */
  private readUpTo = 0;

  constructor(channelCount: number) {
    this.channels = Array.from({ length: channelCount }, () => new Signal());
  }

  /** To be called as the channels grow. */
  catchUp(): void {
    if (this.channels[0].seconds > MAX_RECORDING_HOURS * 3600) {
      throw new TypeinError("input", `the recording is over the limit of ${MAX_RECORDING_HOURS} hours`);
    }
    this.listenUntil(this.channels[0].length - LOOK_AHEAD - LONGEST_TONE);
  }

  finish(): Hearing {
    const { seconds } = this.channels[0];
    for (const channel of this.channels) channel.finish();
    this.listenUntil(this.channels[0].length);
    const isInBlock = (time: number): boolean => this.blocks.some(({ leader, end }) => time > leader - 5 && time < end);
    return { blocks: this.blocks, unread: this.unread.filter((time) => !isInBlock(time)), seconds };
  }

  private listenUntil(limit: number): void {
    while (this.place < limit) {
      const before = this.place;
      this.step();
      if (this.place > before) this.sightings = [];
      else this.place = before + (before < this.brokenOff.until ? RESUMPTION.hop : HOP);
      for (const channel of this.channels) channel.forgetBefore(this.place - LOOK_BACK);
    }
  }

  private step(): void {
    this.sightings = this.channels.map((channel, index) => {
      const powers = spectrumAt(channel, this.place);
      const [leader, mark] = (["leader", "mark"] as const).map((band) => {
        const tone = strongestTone(powers, BANDS[band]);
        const last = this.sightings[index]?.[band];
        const isNear = (hertz: number): boolean => Math.abs(tone.hertz - hertz) < STEADINESS * tone.hertz;
        if (tone.purity < PURITY) return { ...tone, frames: 0 };
        if (this.resumes(tone)) return { ...tone, frames: FRAMES_OF_A_TONE };
        return { ...tone, frames: last && isNear(last.hertz) ? last.frames + 1 : 1 };
      });
      // A square wave's overtones can be as pure as the Atari's tone.
      const isOvertone = leader.purity > PURITY / 2 && leader.power > 2 * mark.power;
      return { leader, mark: isOvertone ? { ...mark, frames: 0 } : mark };
    });
    const before = this.place;
    if (this.hops++ % HOPS_BETWEEN_BURST_TRIALS === 0) this.tryBursts();
    if (this.place === before) this.tryLeader();
    if (this.place === before) this.tryMark();
  }

  private resumes({ hertz }: Tone): boolean {
    return this.place < this.brokenOff.until && Math.abs(hertz - this.brokenOff.hertz) < STEADINESS * hertz;
  }

  /** The channels on which a tone has lasted, the purest first. */
  private sounding(band: keyof typeof BANDS): { signal: Signal; tone: Sighting }[] {
    const all = this.channels.map((signal, index) => ({ signal, tone: this.sightings[index][band] }));
    if (!all.some(({ tone }) => tone.frames >= FRAMES_OF_A_TONE)) return [];
    return all.filter(({ tone }) => tone.frames > 0).sort((left, right) => right.tone.purity - left.tone.purity);
  }

  /** Each channel is a copy of the block, and the next is read only if those before do not make it whole. */
  private bestOf<Channel>(
    channels: Channel[],
    read: (channel: Channel) => HeardBlock | undefined,
  ): HeardBlock | undefined {
    let best: HeardBlock | undefined;
    for (const channel of channels) {
      const block = read(channel);
      if (!block || !this.isCredible(block) || (best && Math.abs(block.start - best.start) > 0.1)) continue;
      const mended = best && !block.isWhole ? mend(best, [block]) : undefined;
      if (block.isWhole || mended) return mended ?? block;
      if (!best || sureCount(block.bits) > sureCount(best.bits)) best = block;
    }
    return best;
  }

  private isCredible({ coding, bits, size, isWhole }: HeardBlock): boolean {
    const isPromised = size !== undefined && size !== 8 * 19 && coding === SPECTRUM;
    return isWhole || sureCount(bits) >= LEAST_SURE_BITS[isPromised ? "promised" : coding.family];
  }

  private tryLeader(): void {
    const sighted = Math.max(0, this.place - (FRAMES_OF_A_TONE - 1) * HOP) / SAMPLE_RATE;
    const leader = this.sightings.some((sighting) => this.resumes(sighting.leader)) ? this.brokenOff.leader : sighted;
    const ends: LeaderEnd[] = [];
    const block = this.bestOf(this.sounding("leader"), ({ signal, tone }) => {
      const end = followLeader(signal, this.place + FRAME_SIZE / 2, tone.hertz, this.place + LONGEST_TONE);
      ends.push(end);
      if (end.place / SAMPLE_RATE - leader < LEADER_SECONDS.least) return undefined;
      return readCycleBlock(signal, leader, end, [SPECTRUM, CPC], this.experience);
    });
    // A run of like bits in a damaged block sounds like a leader.
    if (block && (block.isWhole || block.start - leader > LEADER_SECONDS.plain || this.place > this.readUpTo)) {
      this.keep(block);
    } else if (ends.length > 0) {
      const { place: end, period } = ends.reduce((left, right) => (left.place <= right.place ? left : right));
      if (end / SAMPLE_RATE - leader > LEADER_SECONDS.plain && this.place > this.readUpTo) {
        if (this.unread.at(-1) !== leader) this.unread.push(leader);
        this.brokenOff = { hertz: SAMPLE_RATE / period, until: end + RESUMPTION.leader, leader };
      }
      // A hum or a held note on one channel must not hide what starts on another.
      if (this.sounding("mark").length === 0) this.place = Math.round(end);
      else for (const { leader: sighting } of this.sightings) sighting.frames = 0;
    }
  }

  private tryBursts(): void {
    if (this.place < this.readUpTo) return;
    const from = Math.max(this.readUpTo, this.place - BURST_RUN_UP);
    const block = this.bestOf([...this.channels], (signal) => {
      const pace = burstPaceAt(signal, this.place);
      return pace && readZx81File(signal, from, this.place, pace);
    });
    if (block) this.keep(block);
  }

  private tryMark(): void {
    const [first, ...others] = this.sounding("mark");
    if (!first || first.tone.frames < 2) return;
    let hertz = first.tone.hertz;
    let from = this.place - HOP;
    // The gap between two records may be too short to be sighted as a tone.
    for (const limit = this.place + LONGEST_TONE; from < limit; ) {
      const { marks, markHertz, end, record } = followGap(first.signal, from, hertz, limit);
      this.atariGaps.add(marks);
      hertz = markHertz;
      this.brokenOff.hertz = hertz;
      if (!record) {
        if (marks.length === 0) return;
        this.place = Math.max(this.place, Math.round(marks[marks.length - 1][1] * SAMPLE_RATE));
        this.brokenOff = { hertz, until: this.place + RESUMPTION.mark, leader: this.place / SAMPLE_RATE };
        return;
      }
      const near = record.start * SAMPLE_RATE - FRAME_SIZE / 8;
      const best = this.bestOf([first, ...others], (channel) =>
        channel === first ? record : followGap(channel.signal, near, hertz, end + FRAME_SIZE).record,
      );
      const isNoise = !best || (best.coding === ATARI && !best.isWhole && sureCount(best.bits) < RECORD_BITS / 16);
      if (!isNoise) for (const block of this.atariGaps.close(best)) this.keep(block);
      from = isNoise ? Math.max(from, end) + FRAME_SIZE : best.end * SAMPLE_RATE;
      this.place = Math.max(this.place, Math.round(from));
    }
  }

  private keep(block: HeardBlock): void {
    this.blocks.push(block);
    this.experience.previous = block;
    const isAtari = block.coding === ATARI;
    this.brokenOff.until = isAtari ? block.end * SAMPLE_RATE + RESUMPTION.mark : 0;
    this.readUpTo = Math.round(block.end * SAMPLE_RATE);
    let resume = block.end;
    if (!block.isWhole && (block.coding === SPECTRUM || block.coding === CPC)) {
      // Another recording may have been made over this one, and its leader have been read as bits.
      const share = (sureRuns(block.bits, 1)[0]?.[1] ?? 0) / block.bits.values.length;
      resume = block.start + (share * (block.end - block.start)) / 2;
    }
    this.place = Math.max(this.place + 1, Math.round(resume * SAMPLE_RATE));
  }
}
