/** What years in a shoebox do to a recording, from a seed. Sound is at 44.1 kHz throughout. */

import { wavOfSamples } from "../../src/media/tape/wav.ts";

export const RATE = 44_100;

export interface Wear {
  /** The signal's power over that of white noise, in decibels, after the filters. */
  snr?: number;
  /** The corners of a second-order low-pass and a first-order high-pass filter, in hertz. */
  lowPass?: number;
  highPass?: number;
  /** The peak of the change of speed, as a share: slow wow with a quarter as much flutter. */
  wow?: number;
  /** The speed at the start and at the end. */
  speed?: [number, number];
  /** How many a minute, how long in seconds, and the share of the level that is left. */
  dropouts?: { rate: number; seconds: number; left: number };
  /** Of 50 Hz and its harmonics, in times the signal's level. */
  hum?: number;
  /** Negative for the other polarity. */
  level?: number;
}

export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2545f491) >>> 0) / 2 ** 32;
  };
}

function withSpeed(sound: Float32Array, { wow = 0, speed = [1, 1] }: Wear, random: () => number): Float32Array {
  const [slow, fast, phase] = [0.5 + 2.5 * random(), 8 + 12 * random(), 7 * random()];
  const played = new Float32Array(Math.ceil(sound.length / (Math.min(...speed) * (1 - wow))));
  let [count, step] = [0, 1];
  for (let place = 0; place < sound.length - 1; place += step) {
    const [index, angle] = [Math.floor(place), (2 * Math.PI * count) / RATE];
    if (count % 32 === 0) {
      const waver = wow * (0.8 * Math.sin(slow * angle + phase) + 0.2 * Math.sin(fast * angle));
      step = (speed[0] + ((speed[1] - speed[0]) * place) / sound.length) * (1 + waver);
    }
    played[count++] = sound[index] + (sound[index + 1] - sound[index]) * (place - index);
  }
  return played.subarray(0, count);
}

function lowPass(sound: Float32Array, hertz: number): void {
  const warp = Math.tan((Math.PI * hertz) / RATE);
  const scale = 1 / (1 + Math.SQRT2 * warp + warp * warp);
  const [forward, back, furtherBack] = [warp * warp, 2 * (warp * warp - 1), 1 - Math.SQRT2 * warp + warp * warp];
  for (let index = 0, first = 0, second = 0; index < sound.length; index++) {
    const input = (sound[index] + 1e-9) * forward * scale;
    const output = input + first;
    first = 2 * input - back * scale * output + second;
    second = input - furtherBack * scale * output;
    sound[index] = output;
  }
}

function highPass(sound: Float32Array, hertz: number): void {
  const share = 1 - Math.exp((-2 * Math.PI * hertz) / RATE);
  for (let index = 0, mean = sound[0]; index < sound.length; index++) {
    mean += share * (sound[index] + 1e-9 - mean);
    sound[index] -= mean;
  }
}

/** Of the tenths of a second that are not pauses. */
function levelOf(sound: Float32Array): number {
  const powers: number[] = [];
  for (let start = 0; start < sound.length; start += RATE / 10) {
    let power = 0;
    for (let index = start; index < Math.min(sound.length, start + RATE / 10); index++) power += sound[index] ** 2;
    powers.push(power / (RATE / 10));
  }
  const loudest = Math.max(...powers);
  const sounding = powers.filter((power) => power > loudest / 100);
  return Math.sqrt(sounding.reduce((sum, power) => sum + power) / sounding.length);
}

/** Fades in and out over a millisecond. */
export function dropOut(sound: Float32Array, start: number, seconds: number, left = 0): void {
  const [first, count] = [Math.round(start * RATE), Math.round(seconds * RATE)];
  for (let index = 0; index < count; index++) {
    const depth = Math.min(1, Math.min(index, count - index) / (RATE / 1000));
    sound[first + index] *= 1 - depth * (1 - left);
  }
}

export function worn(clean: Float32Array, wear: Wear, seed: number): Float32Array {
  const random = seeded(seed);
  const sound = withSpeed(clean, wear, random);
  // No tape keeps a steady level.
  highPass(sound, wear.highPass ?? 30);
  if (wear.lowPass) lowPass(sound, wear.lowPass);
  const gain = (wear.level ?? 0.15) / levelOf(sound);
  const { rate = 0, seconds = 0, left = 0 } = wear.dropouts ?? {};
  for (let count = Math.ceil((rate * sound.length) / RATE / 60); count > 0; count--) {
    dropOut(sound, (random() * sound.length) / RATE, seconds * (0.5 + random()), left);
  }
  const level = Math.abs(wear.level ?? 0.15);
  const noise = wear.snr === undefined ? 0 : level / 10 ** (wear.snr / 20);
  const mains = Float32Array.from({ length: RATE / 50 }, (_, index) => {
    const angle = (2 * Math.PI * 50 * index) / RATE;
    return (wear.hum ?? 0) * level * (Math.sin(angle) + 0.4 * Math.sin(2 * angle) + 0.2 * Math.sin(3 * angle));
  });
  for (let index = 0; index < sound.length; index++) {
    const hiss = noise && noise * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    sound[index] = sound[index] * gain + hiss + mains[index % mains.length];
  }
  return sound;
}

/** Something like a voice: syllables of a gliding pitch through two moving formants. */
export function babble(seconds: number, seed: number): Float32Array {
  const random = seeded(seed);
  const sound = new Float32Array(Math.round(seconds * RATE));
  for (let start = 0, length = 0; start < sound.length; start += length) {
    length = Math.round((0.1 + 0.4 * random()) * RATE);
    const [pitch, glide] = [90 + 180 * random(), 0.1 * (random() - 0.5)];
    const formants = [300 + 600 * random(), 900 + 2200 * random()];
    for (let harmonic = 1; harmonic * pitch < 4000; harmonic++) {
      const gain = formants.reduce((sum, hertz) => sum + 0.12 / (1 + ((harmonic * pitch - hertz) / 90) ** 2), 0);
      for (let index = 0; index < length && gain > 0.01; index++) {
        const angle = (2 * Math.PI * harmonic * pitch * index * (1 + (glide * index) / length)) / RATE;
        sound[start + index] += gain * Math.sin(angle) * Math.sin((Math.PI * index) / length);
      }
    }
  }
  return sound;
}

export function inTurn(...sounds: Float32Array[]): Float32Array {
  const whole = new Float32Array(sounds.reduce((length, sound) => length + sound.length, 0));
  let at = 0;
  for (const sound of sounds) {
    whole.set(sound, at);
    at += sound.length;
  }
  return whole;
}

export function wavOf(sound: Float32Array): Uint8Array {
  return wavOfSamples(sound, RATE);
}
