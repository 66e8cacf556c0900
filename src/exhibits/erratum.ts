export type ErratumKind = "scan" | "conjecture" | "author";

interface ErratumBase {
  /** The BASIC line number as printed, which a damaged scan may spell with letters. */
  line: number | string;
  /** Which of the printed lines with that number, from 1. */
  occurrence?: number;
  kind: ErratumKind;
  reason: string;
}

/** One repair, laid over a listing as printed. */
export type Erratum = ErratumBase &
  (
    | {
        replace: string;
        with: string;
        /** Which match in the line, from 1, or every one. Without it the fragment must occur exactly once. */
        match?: number | "all";
      }
    /** A new line's text, without its number; or a header's, if `line` is `#`. */
    | { insert: string }
    | { delete: true }
    /** Appends this printed line, number and all, to the one before it, with this text between them. */
    | { join: string }
  );
