import { TypeinError } from "../../errors.ts";
import { soundFormatOf } from "../../media/recording/sound-format.ts";
import { refusalOf } from "../../media/unread-formats.ts";
import { claimantsOf } from "../image/open-image.ts";
import { checkSize, MAX_UNPACKED_BYTES, sizeLimitOf } from "../limits.ts";
import { gunzip, isGzip } from "./gzip.ts";
import type { Part } from "./part.ts";
import { kindOfPart } from "./part-kind.ts";
import { isZip, type Member, membersOf } from "./zip.ts";

type Packed = Omit<Part, "kind">;

/** Counts bytes against the one limit on all that an input unpacks to. */
type Meter = (subject: string, bytes: number) => void;

/** The first stage: an input's bytes to its parts. Only a zip has more or fewer than one. */
export async function unpack(bytes: Uint8Array, file: string): Promise<Part[]> {
  if (!soundFormatOf(bytes)) checkSize(`${file}: the file is`, bytes.length, sizeLimitOf(bytes));
  let total = 0;
  const meter: Meter = (subject, more) => {
    total += more;
    checkSize(subject, total, MAX_UNPACKED_BYTES);
  };
  const opened = await open({ file, bytes }, meter);
  if (!Array.isArray(opened)) return [opened];

  meter(
    `${file}: the zip unpacks to`,
    opened.reduce((sum, { size }) => sum + size, 0),
  );
  const parts: Part[] = [];
  for (const { name, read } of opened) {
    const packed = { file: `${file}/${name.replace(/\p{Cc}/gu, "?")}`, member: name, bytes: await read() };
    try {
      const part = await open(packed, meter);
      if (Array.isArray(part)) throw new TypeinError("input", `${packed.file}: a zip inside a zip is not opened`);
      parts.push(part);
    } catch (error) {
      if (!(error instanceof TypeinError) || total > MAX_UNPACKED_BYTES) throw error;
      parts.push({ ...packed, kind: "document", refusal: error });
    }
  }
  return parts;
}

/** One part, or a zip's members. */
async function open(packed: Packed, meter: Meter): Promise<Part | Member[]> {
  const { file } = packed;
  const count = (more: number): void => meter(`${file}: the file unpacks to over`, more);
  const bytes = isGzip(packed.bytes) ? await gunzip(packed.bytes, file, count) : packed.bytes;
  const refusal = refusalOf(bytes, file);
  if (refusal && !claimantsOf(bytes).some(({ isCertain }) => isCertain))
    throw new TypeinError("input", `${file}: ${refusal}`);
  if (!isZip(bytes)) return { ...packed, bytes, kind: await kindOfPart(bytes) };
  const members = await membersOf(bytes, file);
  const body = wordProcessorBody(members);
  if (!body) return members;
  meter(`${file}: the document unpacks to`, body.size);
  return { ...packed, bytes: await body.read(), kind: "document" };
}

/** DOCX and ODT are zips that keep their text in one member. */
function wordProcessorBody(members: readonly Member[]): Member | undefined {
  const named = (pattern: RegExp): Member | undefined => members.find(({ name }) => pattern.test(name));
  return named(/^word\/document\d?\.xml$/) ?? (named(/^mimetype$/) && named(/^content\.xml$/));
}
