import { appendFileSync, closeSync, openSync, renameSync, rmSync, writeSync } from "node:fs";
import { bytesOfLevels, wavHeader } from "../media/tape/wav.ts";
import { draftFor, unwritable } from "./files.ts";

const SAMPLE_SIZE = 2;

/** Writes sound as it is made, so that its length costs no memory. The file appears whole or not at all. */
export class WavFile {
  private readonly path: string;
  private readonly sampleRate: number;
  private readonly draft?: { path: string; target: string };
  private descriptor?: number;
  private size = 0;

  constructor(path: string, sampleRate: number) {
    this.path = path;
    this.sampleRate = sampleRate;
    try {
      this.draft = draftFor(path);
      this.descriptor = openSync(this.draft?.path ?? path, "w");
    } catch (error) {
      throw unwritable(path, error);
    }
    this.write((descriptor) =>
      appendFileSync(descriptor, wavHeader(sampleRate, SAMPLE_SIZE, Number.POSITIVE_INFINITY)),
    );
  }

  append(levels: Float32Array): void {
    this.write((descriptor) => appendFileSync(descriptor, bytesOfLevels(levels)));
    this.size += SAMPLE_SIZE * levels.length;
  }

  /** A pipe cannot be wound back, and keeps the header that says "until the end". */
  finish(): void {
    this.write((descriptor) => {
      const header = wavHeader(this.sampleRate, SAMPLE_SIZE, this.size);
      if (this.draft) writeSync(descriptor, header, 0, header.length, 0);
      this.close();
      if (this.draft) renameSync(this.draft.path, this.draft.target);
    });
  }

  /** Does nothing to a file that is finished. */
  discard(): void {
    this.close();
    if (this.draft) rmSync(this.draft.path, { force: true });
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private write(action: (descriptor: number) => void): void {
    try {
      if (this.descriptor !== undefined) action(this.descriptor);
    } catch (error) {
      this.discard();
      throw unwritable(this.path, error);
    }
  }
}
