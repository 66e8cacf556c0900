import type { Erratum } from "./erratum.ts";

export interface Citation {
  author?: string;
  publication?: string;
  date?: string;
  url?: string;
}

export type Verdict = "confirmed" | "contradicted" | "illustrated" | "untested";

/** One way to try a claim: a script that passes only if the machine does what `shows` says. */
export interface Trial {
  /** `firmware` runs `listing`, a small probe program; the others run the exhibit's own programs. */
  basis: "original" | "firmware" | "reconstruction";
  listing?: string;
  machine?: string;
  fixBugs?: boolean;
  seed?: number;
  /** Brings the machine to the point at issue. If it fails, the claim has no verdict. */
  setup?: string;
  /** Passes if the machine does as the article says, and fails if not. */
  test: string;
  /** For a claim recorded as contradicted: passes, after `test` has failed, if the machine does what `found` says. */
  instead?: string;
}

export interface Claim {
  /** The article's statement, in our words. */
  says: string;
  /** The verdict on record, with which a run is compared. */
  recorded: Verdict;
  /** What the machine does, or why the claim cannot be tested. */
  found: string;
  /** The first that can be run decides. */
  trials: Trial[];
}

/** What this project, or a user, wrote about one article. */
export interface Exhibit {
  name: string;
  title: string;
  machine: string;
  summary: string;
  citation: Citation;
  howToPlay: string;
  /** Of the article's text: see `fingerprint.ts`. */
  fingerprints: string[];
  /** Whether the article prints its program, or only describes it. */
  printsListing: boolean;
  errata: Erratum[];
  /** The listing of a program written from the article's prose. */
  reconstruction?: string;
  /** A script that brings the reconstruction to a screen worth showing. */
  poster?: string;
  claims: Claim[];
}
