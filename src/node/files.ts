import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  createReadStream,
  type Dirent,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { TypeinError } from "../errors.ts";
import { MAX_INPUT_BYTES, sizeLimitOf } from "../intake/limits.ts";
import { soundFormatOf } from "../media/recording/sound-format.ts";
import { peek, type ReadingWatcher, transcribeStream } from "./recordings.ts";

const READ_SIZE = 1 << 18;

/** The system's own words for a failure, such as "no space left on device". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function unreadable(path: string, error: unknown): TypeinError {
  return new TypeinError("input", `${path}: cannot be read: ${causeOf(error)}`, { cause: error });
}

/** A small Buffer is a part of Node's pool. A large one is not copied, as it may be a whole magazine. */
function plainBytes({ buffer, byteOffset, length }: Buffer): Uint8Array {
  const bytes = new Uint8Array(buffer, byteOffset, length);
  return buffer.byteLength === length ? bytes : bytes.slice();
}

export function readBytes(path: string): Uint8Array {
  try {
    return plainBytes(readFileSync(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/**
 * A file or a stream that the user named, or the transcript of one that is a recording. It may be a device that never
 * ends, so no more is read than any input has.
 */
export async function readInput(
  name: string,
  stream?: AsyncIterable<Uint8Array>,
  watch?: ReadingWatcher,
): Promise<Uint8Array> {
  const whole = !stream && isWithinLimit(name) ? readBytes(name) : undefined;
  if (whole && !soundFormatOf(whole)) return whole;
  const pieces: Uint8Array[] = [];
  let size = 0;
  let limit = MAX_INPUT_BYTES;
  try {
    const peeked = await peek(stream ?? createReadStream(name, { highWaterMark: READ_SIZE }));
    if (soundFormatOf(peeked.head))
      return await transcribeStream(name, peeked, stream ? 0 : statSync(name).size, watch);
    limit = sizeLimitOf(peeked.head);
    for await (const piece of peeked.pieces) {
      pieces.push(piece);
      size += piece.length;
      if (size > limit) break;
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code ? unreadable(name, error) : error;
  }
  if (size > limit) throw new TypeinError("input", `${name}: is over the limit of ${limit >> 20} MB`);
  return plainBytes(Buffer.concat(pieces));
}

/** The first bytes of a file, by which its kind is known. */
export function startOfFile(path: string | Buffer): Uint8Array {
  const start = new Uint8Array(64);
  const handle = openSync(path, "r");
  try {
    return start.subarray(0, readSync(handle, start));
  } finally {
    closeSync(handle);
  }
}

/** Undefined for a folder, a device or nothing. */
function sizeOfFile(path: string): number | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? stats.size : undefined;
}

/** Only a large file is opened for its kind, on which its limit depends. */
function isWithinLimit(path: string): boolean {
  const size = sizeOfFile(path);
  try {
    return size !== undefined && (size <= MAX_INPUT_BYTES || size <= sizeLimitOf(startOfFile(path)));
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function readText(path: string): string {
  return new TextDecoder().decode(readBytes(path));
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The path with its links followed, whether or not its last parts exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

export function unwritable(path: string, error: unknown): TypeinError {
  return new TypeinError("usage", `${path}: cannot be written: ${causeOf(error)}`, { cause: error });
}

/**
 * Where to draft a file, beside itself or in `drafts`, making its folder if need be. A device or a pipe, such as
 * /dev/stdout, has no draft: it must be written to and not replaced.
 */
export function draftFor(path: string, drafts?: string): { path: string; target: string } | undefined {
  if (existsSync(path) && !statSync(path).isFile()) return undefined;
  const target = realPath(path);
  mkdirSync(dirname(target), { recursive: true });
  return { path: join(drafts ?? dirname(target), `.typein-${randomUUID()}.tmp`), target };
}

/** Writes a file whole or not at all. */
export function writeAtomically(path: string, content: Uint8Array | string, drafts?: string): void {
  let draft: ReturnType<typeof draftFor>;
  try {
    draft = draftFor(path, drafts);
    writeFileSync(draft?.path ?? path, content);
    if (draft) renameSync(draft.path, draft.target);
  } catch (error) {
    if (draft) rmSync(draft.path, { force: true });
    throw unwritable(path, error);
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** A folder itself and all below it, in order, without hidden entries, linked folders and files over `largest` bytes. */
export function foldersAndFilesBelow(folder: string, largest: number): { folders: string[]; files: string[] } {
  const found = { folders: [folder], files: [] as string[] };
  const entries = entriesOf(folder).filter(({ name }) => !name.startsWith("."));
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const { folders, files } = foldersAndFilesBelow(path, largest);
      found.folders.push(...folders);
      found.files.push(...files);
      continue;
    }
    const size = sizeOfFile(path);
    if (size !== undefined && size <= largest) found.files.push(path);
  }
  return found;
}
