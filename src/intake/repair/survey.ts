import type { Dialect, ParsedLine } from "../../../tokenizers/dialect.ts";
import { factsOf, type ProgramFacts, type ProgramLine, parseLines } from "../program-facts.ts";
import type { Edit } from "../text/traced.ts";
import { Candidates } from "./candidates.ts";
import { Confusions } from "./confusions.ts";
import { type Draft, draftOf, followedBy, revise } from "./draft.ts";

/** Another reading of a repaired line. Its change puts the same text back where no other reading was found. */
export interface Doubt {
  lineIndex: number;
  draft: Draft;
}

/** Trial readings allowed for each line, on average, so that time stays in proportion to the listing's length. */
const TRIALS_A_LINE = 1000;
const TRIALS_AT_LEAST = 150_000;
const PARSES_KEPT = 20_000;

/** A listing under repair: its lines as they now stand, and what is known of the program and of the scan. */
export class Survey {
  readonly confusions = new Confusions();
  readonly drafts: Draft[];
  readonly doubts: Doubt[] = [];
  /** Whether the listing has shown the marks of OCR, without which repairs are only suggested. */
  isScan = false;
  facts: ProgramFacts;
  candidates: Candidates;
  private readonly dialect: Dialect;
  private readonly notation: string;
  private readonly parsed = new Map<string, ParsedLine>();
  private trialsLeft: number;

  constructor(dialect: Dialect, texts: readonly string[], notation: string) {
    this.dialect = dialect;
    this.notation = notation;
    this.drafts = texts.map(draftOf);
    this.trialsLeft = TRIALS_AT_LEAST + TRIALS_A_LINE * texts.length;
    this.facts = factsOf(dialect, parseLines(dialect, texts, notation));
    this.candidates = new Candidates(this.facts, this.confusions);
  }

  parse(text: string, lineIndex: number): ProgramLine {
    // Each round tries many of the last one's readings again.
    if (this.parsed.size >= PARSES_KEPT) this.parsed.clear();
    const line = this.parsed.get(text) ?? this.dialect.parseLine(text, { notation: this.notation });
    this.parsed.set(text, line);
    return { ...line, lineIndex, text };
  }

  /** Whether one more reading may be tried. */
  spend(): boolean {
    return this.trialsLeft-- > 0;
  }

  /** `repair` starts from the line's present text. `facts` stay as they were until `refresh`. */
  apply(lineIndex: number, repair: Draft): void {
    this.drafts[lineIndex] = followedBy(this.drafts[lineIndex], repair);
    for (const { start, end, text } of repair.changes) this.confusions.learn(repair.original.slice(start, end), text);
  }

  /** `edits` are placed in their lines' present texts, and do not overlap. */
  applyEdits(edits: readonly LineEdit[]): void {
    for (const { lineIndex, reason, ...edit } of edits.toSorted((a, b) => b.start - a.start)) {
      this.apply(lineIndex, revise(draftOf(this.drafts[lineIndex].text), edit, reason));
    }
    if (edits.length > 0) this.refresh();
  }

  /** `edit` is placed in the line's present text, which must be its last. */
  doubt({ lineIndex, reason, ...edit }: LineEdit): void {
    this.doubts.push({ lineIndex, draft: revise(draftOf(this.drafts[lineIndex].text), edit, reason) });
  }

  refresh(): void {
    const lines = this.facts.lines.map((line) => {
      const { text } = this.drafts[line.lineIndex];
      return text === line.text ? line : this.parse(text, line.lineIndex);
    });
    this.facts = factsOf(this.dialect, lines);
    this.candidates = new Candidates(this.facts, this.confusions);
  }
}

export interface LineEdit extends Edit {
  lineIndex: number;
  reason: string;
}
