import type { Article, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { originalFrom } from "../../../src/intake/exhibit/original.ts";
import { fingerprintsOfArticle, type Sentence, sentencesOf } from "../../../src/making/article.ts";
import { type Draft, draftExhibit, withProgram } from "../../../src/making/draft.ts";
import * as folders from "../../../src/making/folder.ts";
import { type Settled, type Statement, settle } from "../../../src/making/settle.ts";
import type { FirmwareSource } from "../../../src/session/session.ts";
import type { InputFile } from "../protocol.ts";
import { assetsAt } from "./fetch-asset.ts";
import { openInput } from "./open-listing.ts";
import { readerFor } from "./reader-assets.ts";

/** The desk's work on exhibits that are being made. */
export class Studio {
  readonly described = folders.described;
  readonly withClaim = folders.withClaim;
  readonly withoutClaim = folders.withoutClaim;
  readonly withProgram = withProgram;
  readonly zipOf = folders.zipOf;
  readonly fingerprintsOfArticle = fingerprintsOfArticle;
  private readonly roms: FirmwareSource;

  constructor(roms: FirmwareSource) {
    this.roms = roms;
  }

  /** From a listing of the library. */
  async draft(input: InputFile, pages: Article[]): Promise<Draft> {
    const { file: title, bytes, notation, home } = input;
    const [source, text] = [await openInput(input), new TextDecoder().decode(bytes)];
    return draftExhibit({ title, source, text, notation, origin: home?.original, pages }, this.roms);
  }

  sentencesOf(article: Article, machine: string, site: string): Promise<Sentence[]> {
    return sentencesOf(article, machine, assetsAt(site));
  }

  settle(exhibit: Exhibit, article: Article | undefined, statement: Statement, site: string): Promise<Settled> {
    const original = originalFrom(exhibit, article);
    const reader = original && readerFor(site, original);
    return settle(exhibit, statement, { roms: this.roms, article, reader, howToSupply: "drop it on the page" });
  }
}
