import { holdsSignal } from "../../media/recording/signal-blocks.ts";
import { soundFormatOf } from "../../media/recording/sound-format.ts";
import { isTranscript } from "../../media/recording/transcript.ts";
import { pictureFormat } from "../../reader/formats.ts";
import { claimantsOf } from "../image/open-image.ts";
import { isBinary } from "../text/binary.ts";
import type { PartKind } from "./part.ts";

/** A format that is unsure of bytes leaves them to be read as text if they have no more control codes than this. */
const CONTROLS_IN_TEXT = 0.01;

/** By content alone. Whatever nothing else claims is a document. */
export async function kindOfPart(bytes: Uint8Array): Promise<PartKind> {
  if (soundFormatOf(bytes) || isTranscript(bytes) || holdsSignal(bytes)) return "recording";
  if (pictureFormat(bytes)) return "picture";
  const claimants = claimantsOf(bytes);
  if (claimants.length === 0) return "document";
  if (claimants.some(({ isCertain }) => isCertain)) return "image";
  return isBinary(bytes, CONTROLS_IN_TEXT) ? "image" : "document";
}
