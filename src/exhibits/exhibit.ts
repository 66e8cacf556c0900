import type { Pace } from "../machines/definition.ts";
import type { Erratum } from "./erratum.ts";

/** The files of an exhibit's folder that have set names. */
export const EXHIBIT_FILES = {
  description: "exhibit.yaml",
  errata: "errata.yaml",
  claims: "claims.yaml",
  reconstruction: "reconstruction.bas",
} as const;

export interface Article {
  file: string;
  bytes: Uint8Array;
}

/** Where a listing is to be found. */
export interface ProgramChoice {
  /** A path inside the exhibit's folder. Without it, the listing is in the article. */
  program?: string;
  /** Among that input's programs, by name or by number from 1. */
  file?: string;
  /** Of a PDF, as `3,5-7`. */
  pages?: string;
}

export interface Citation {
  author?: string;
  publication?: string;
  date?: string;
  url?: string;
}

export type Verdict = "confirmed" | "contradicted" | "illustrated" | "untested";

/** `firmware` is a small probe program; the others are the article's own listing and the one written from its prose. */
export type Basis = "original" | "firmware" | "reconstruction";

/** A script, and where it starts, for messages. */
export interface ScriptText {
  text: string;
  file: string;
  line: number;
  /** How far its lines are indented in that file. */
  indent?: number;
}

export interface Claim {
  /** The article's statement, in our words. */
  says: string;
  /** The verdict on record, with which a run is compared. */
  recorded: Verdict;
  /** What the machine does, or why the claim cannot be tested. */
  found: string;
  basis: Basis;
  /** The probe program of the basis `firmware`. */
  listing?: ScriptText;
  /** The claim is tried on each; the exhibit's own machine by default. */
  machines?: string[];
  fixBugs?: boolean;
  seed?: number;
  pace?: Pace;
  /** Brings the machine to the point at issue. If it fails, the claim has no verdict. */
  setup?: ScriptText;
  /** Passes if the machine does as the article says, and fails if not. Absent from a claim that cannot be tested. */
  test?: ScriptText;
  /** Runs after `test` has failed, and passes if the machine does what `found` says. */
  instead?: ScriptText;
}

/** What this project, or a user, wrote about one article. */
export interface Exhibit extends ProgramChoice {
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
  /** Listings whose lines are laid over the original, in order, before the errata. */
  overlays?: ProgramChoice[];
  /** The files that `program` names, by path, once a host has read them. */
  programs?: Readonly<Record<string, Uint8Array>>;
  /** What messages call the folder that they were read from. */
  folder?: string;
  errata: Erratum[];
  /** The listing of a program written from the article's prose. */
  reconstruction?: string;
  /** A script that brings the reconstruction to a screen worth showing. */
  poster?: ScriptText;
  /** The same for the original. */
  originalPoster?: ScriptText;
  claims: Claim[];
}
