import { TypeinError } from "../../errors.ts";
import type { Article, Exhibit } from "../../exhibits/exhibit.ts";
import { recogniseArticle, recogniseFile } from "../../exhibits/fingerprint.ts";
import { documentText } from "../document/article-text.ts";

/** A saved web page is far smaller; anything larger is a scan or an image, and is not read as text. */
export const LARGEST_ARTICLE = 4 << 20;

export async function isArticleOf(exhibit: Exhibit, { file, bytes }: Article): Promise<boolean> {
  if (recogniseFile(bytes, [exhibit])) return true;
  if (bytes.length > LARGEST_ARTICLE || exhibit.fingerprints.length === 0) return false;
  try {
    return recogniseArticle(await documentText(bytes, file), [exhibit]) !== undefined;
  } catch (error) {
    // A folder may hold anything: what cannot be read as a document is not the article.
    if (!(error instanceof TypeinError)) throw error;
    return false;
  }
}
