import { ByteWriter } from "../byte-writer.ts";
import {
  BLOCK_IDS,
  type GeneralizedBlock,
  SYMBOL_STARTS,
  type TapeBlock,
  type TapeSymbol,
  TZX_SIGNATURE,
} from "./blocks.ts";

const VERSION = [1, 20];
const MAX_TEXT_LENGTH = 255;

export function writeTzx(blocks: readonly TapeBlock[]): Uint8Array {
  const file = new ByteWriter().text(TZX_SIGNATURE).bytes(VERSION);
  for (const block of blocks) writeBody(file.byte(block.kind === "other" ? block.id : BLOCK_IDS[block.kind]), block);
  return file.finish();
}

function writeBody(file: ByteWriter, block: TapeBlock): ByteWriter {
  switch (block.kind) {
    case "standard":
      return file.word(block.pauseMs).word(block.data.length).bytes(block.data);
    case "turbo":
      file.word(block.pilotPulse).word(block.firstSyncPulse).word(block.secondSyncPulse);
      file.word(block.zeroPulse).word(block.onePulse).word(block.pilotCount);
      return file.byte(block.usedBits).word(block.pauseMs).unsigned(3, block.data.length).bytes(block.data);
    case "tone":
      return file.word(block.pulse).word(block.count);
    case "pulses":
      return writeWords(file.byte(block.pulses.length), block.pulses);
    case "pureData":
      file.word(block.zeroPulse).word(block.onePulse);
      return file.byte(block.usedBits).word(block.pauseMs).unsigned(3, block.data.length).bytes(block.data);
    case "direct":
      file.word(block.ticksPerSample).word(block.pauseMs).byte(block.usedBits);
      return file.unsigned(3, block.data.length).bytes(block.data);
    case "generalized": {
      const body = generalizedBody(block);
      return file.unsigned(4, body.length).bytes(body);
    }
    case "pause":
      // A length of zero would mean "stop the tape".
      return file.word(Math.max(1, block.pauseMs));
    case "stop":
      return file.word(0);
    case "stopOn48K":
      return file.unsigned(4, 0);
    case "level":
      return file.unsigned(4, 1).byte(block.high ? 1 : 0);
    case "groupStart":
      return writeText(file, block.name);
    case "loopStart":
      return file.word(block.count);
    case "jump":
      return file.word(block.distance);
    case "call":
      return writeWords(file.word(block.distances.length), block.distances);
    case "text":
      return writeText(file, block.text);
    case "archiveInfo": {
      const body = new ByteWriter().byte(block.fields.length);
      for (const { id, text } of block.fields) writeText(body.byte(id), text);
      return file.word(body.length).bytes(body.finish());
    }
    case "select": {
      const body = new ByteWriter().byte(block.choices.length);
      for (const { distance, text } of block.choices) writeText(body.word(distance), text);
      return file.word(body.length).bytes(body.finish());
    }
    case "other":
      return file.bytes(block.body);
    case "groupEnd":
    case "loopEnd":
    case "return":
      return file;
  }
}

function generalizedBody(block: GeneralizedBlock): Uint8Array {
  const body = new ByteWriter().word(block.pauseMs);
  body.unsigned(4, block.pilot.length).byte(mostPulses(block.pilotSymbols)).byte(block.pilotSymbols.length);
  body.unsigned(4, block.symbolCount).byte(mostPulses(block.dataSymbols)).byte(block.dataSymbols.length);
  if (block.pilot.length > 0) writeAlphabet(body, block.pilotSymbols);
  for (const { symbol, count } of block.pilot) body.byte(symbol).word(count);
  if (block.symbolCount > 0) writeAlphabet(body, block.dataSymbols);
  return body.bytes(block.data).finish();
}

function mostPulses(symbols: readonly TapeSymbol[]): number {
  return Math.max(0, ...symbols.map(({ pulses }) => pulses.length));
}

function writeAlphabet(file: ByteWriter, symbols: readonly TapeSymbol[]): void {
  const width = mostPulses(symbols);
  for (const { start, pulses } of symbols) {
    writeWords(file.byte(SYMBOL_STARTS.indexOf(start)), pulses).repeat(0, 2 * (width - pulses.length));
  }
}

function writeWords(file: ByteWriter, words: readonly number[]): ByteWriter {
  for (const word of words) file.word(word);
  return file;
}

function writeText(file: ByteWriter, text: string): ByteWriter {
  const fitted = text.slice(0, MAX_TEXT_LENGTH);
  return file.byte(fitted.length).text(fitted);
}
