import { SOUND_HEAD_SIZE } from "../media/recording/sound-format.ts";

/** Told the size of a recording, or 0 where that is unknown. It gives what to tell of the bytes read, and of the end. */
export type ReadingWatcher = (size: number) => Promise<{ update(bytes: number): void; stop(): void } | undefined>;

export interface PeekedStream {
  head: Uint8Array;
  /** All of it, the head included. */
  pieces: AsyncIterable<Uint8Array>;
}

export async function peek(stream: AsyncIterable<Uint8Array>): Promise<PeekedStream> {
  const iterator = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < SOUND_HEAD_SIZE) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* pieces(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, pieces: pieces() };
}

/** A recording is too large to hold, so it is heard as it is read, and its transcript stands for it from then on. */
export async function transcribeStream(
  file: string,
  { head, pieces }: PeekedStream,
  size: number,
  watch?: ReadingWatcher,
): Promise<Uint8Array> {
  const { transcribe } = await import("../media/recording/transcribe.ts");
  const progress = await watch?.(size);
  async function* counted(): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const piece of pieces) {
      yield piece;
      bytes += piece.length;
      progress?.update(bytes);
    }
  }
  try {
    return await transcribe({ file, head, size, pieces: counted() });
  } finally {
    progress?.stop();
  }
}
