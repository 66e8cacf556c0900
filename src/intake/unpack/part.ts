import type { TypeinError } from "../../errors.ts";

export type PartKind = "image" | "document" | "picture" | "recording";

/** A file that is no container: the input itself, or something that was packed in it. */
export interface Part {
  kind: PartKind;
  /** For messages: the input's name, with the member's for a zip. */
  file: string;
  /** Its name in a zip. */
  member?: string;
  bytes: Uint8Array;
  /** Why this member of a zip could not be unpacked further. */
  refusal?: TypeinError;
}
