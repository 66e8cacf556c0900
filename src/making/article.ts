/** An article as someone who is choosing a statement reads it. */
import { TypeinError } from "../errors.ts";
import type { Article } from "../exhibits/exhibit.ts";
import { fileFingerprint, fingerprintsOf } from "../exhibits/fingerprint.ts";
import { documentText } from "../intake/document/article-text.ts";
import { LARGEST_ARTICLE } from "../intake/exhibit/find-article.ts";
import { checkSize } from "../intake/limits.ts";
import { openSource } from "../intake/open-source.ts";
import type { ListedRow } from "../intake/source.ts";
import { pictureFormat } from "../reader/formats.ts";
import type { LoadAsset } from "../reader/page.ts";

/** A row shorter than this that lacks a full stop is a heading, and was not wrapped. */
const SHORTEST_WRAPPED_ROW = 40;
const WORDS_OF_A_SENTENCE = 5;
/** A PDF with this many pages running that have no text of their own is a scan. */
const PAGES_OF_A_SCAN = 4;

/** A title, or an initial after one or after "by". Any other letter before a full stop is more likely a key. */
const ENDS_IN_A_NAME = /\b(?:(?:Mrs?|Ms|Dr|Prof|St)\.|(?:[Bb]y|Mrs?\.?|Ms\.?|Dr\.?)(?: [A-Z]\.| (?:[A-Z]\.){2,3})+) $/;
const SEGMENTER = new Intl.Segmenter("en", { granularity: "sentence" });
const ENDS_BEFORE_A_NUMBER = /\b(?:fig|no|vol|pp?|approx)\. $/i;

export interface Sentence {
  text: string;
  startsParagraph: boolean;
  /** The numbers of the listings that are printed just before it. */
  afterListings: number[];
}

export async function fingerprintsOfArticle({ file, bytes }: Article): Promise<string[]> {
  if (pictureFormat(bytes)) return [fileFingerprint(bytes)];
  checkSize(`${file}: the article is`, bytes.length, LARGEST_ARTICLE);
  const fingerprints = fingerprintsOf(await documentText(bytes, file));
  if (fingerprints.length > 0) return fingerprints;
  throw new TypeinError("input", `${file}: is no article, which is a document, a picture or a PDF`);
}

async function rowsOf({ file, bytes }: Article, machine: string): Promise<readonly ListedRow[]> {
  let rows: readonly ListedRow[] = [];
  const onRows = (_: string, found: readonly ListedRow[]): void => {
    rows = found;
  };
  try {
    await openSource(bytes, { file, machine, onRows });
  } catch (error) {
    // An article need not print a listing.
    if (!(error instanceof TypeinError)) throw error;
  }
  return rows;
}

async function typesetRowsOf({ file, bytes }: Article, loadAsset: LoadAsset): Promise<ListedRow[]> {
  const pdf = await (await import("../reader/decode/pdf.ts")).Pdf.open(bytes, file, loadAsset);
  const texts: string[] = [];
  for (let index = 0, bare = 0; index < pdf.pageCount && bare < PAGES_OF_A_SCAN; index++) {
    const { rows } = pdf.page(index);
    bare = rows.length > 0 ? 0 : bare + 1;
    texts.push(...rows.map(({ cells }) => cells.map(({ readings }) => readings[0].text).join("")));
  }
  return texts.map((text, at) => ({ line: at + 1, role: /^\s*\d+ +[A-Z]{2}/.test(text) ? "line" : "prose", text }));
}

function carriesOn(before: ListedRow, row: ListedRow): boolean {
  const text = before.text.trim();
  if (/[.!?:]["'’”)]?$/.test(text)) return false;
  return /^\s*\p{Ll}/u.test(row.text) || (row.line === before.line + 1 && text.length >= SHORTEST_WRAPPED_ROW);
}

/** Unicode's rules know no abbreviations. */
function sentencesInText(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of SEGMENTER.segment(text)) {
    const last = sentences.at(-1) ?? "";
    const goesOn = ENDS_IN_A_NAME.test(last) || (ENDS_BEFORE_A_NUMBER.test(last) && /^\d/.test(segment));
    sentences.push(goesOn ? sentences.pop() + segment : segment);
  }
  return sentences;
}

function sentencesInRows(rows: readonly ListedRow[]): Sentence[] {
  const paragraphs: { rows: string[]; afterListings: number[] }[] = [];
  const listings = new Set<number>();
  let before: ListedRow | undefined;
  for (const row of rows) {
    const isProse = row.role === "prose" || (row.role === "doubt" && !/^\s*\d/.test(row.text));
    if (!isProse) {
      if (row.role === "line" && row.listing) listings.add(row.listing);
      before = undefined;
    } else if (/\p{L}/u.test(row.text)) {
      if (before && carriesOn(before, row)) paragraphs.at(-1)?.rows.push(row.text.trim());
      else paragraphs.push({ rows: [row.text.trim()], afterListings: [...listings] });
      listings.clear();
      before = row;
    }
  }
  return paragraphs.flatMap(({ rows, afterListings }) => {
    const text = rows
      .join("\n")
      .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "")
      .replace(/^#+ /, "")
      .replace(/\s+/g, " ");
    return sentencesInText(text).map((sentence, index) => ({
      text: sentence.trim(),
      startsParagraph: index === 0,
      afterListings: index === 0 ? afterListings : [],
    }));
  });
}

/** A picture has none, and nor has a scanned PDF. */
export async function sentencesOf(article: Article, machine: string, loadAsset?: LoadAsset): Promise<Sentence[]> {
  const format = pictureFormat(article.bytes);
  if (!format) return sentencesInRows(await rowsOf(article, machine));
  return format === "pdf" && loadAsset ? sentencesInRows(await typesetRowsOf(article, loadAsset)) : [];
}

/** Whether a file says something about its listing, and is more than the listing under a title and some comments. */
export async function isArticle(file: Article, machine: string): Promise<boolean> {
  const rows = (await rowsOf(file, machine)).filter(({ text }) => !/^\s*#/.test(text));
  return sentencesInRows(rows).some(({ text }) => text.split(" ").length >= WORDS_OF_A_SENTENCE);
}
