import { stringify } from "csv-stringify/sync";
import { type Item, itemPath, type ProgramRecord, type Result } from "./item.ts";
import { baseName } from "./names.ts";

type Cell = string | number | null | undefined;

/** A file that lists every item. Written an item at a time, so that a collection's size costs no memory. */
export interface IndexFile {
  name: string;
  /** How the file starts in every release, which tells it from a user's own of that name. */
  mark: RegExp;
  head: string;
  rows(item: Item, position: number): string;
  tail: string;
}

/** For a spreadsheet, a cell that starts like a formula gets a leading quote, so that it stays text. */
function csv(rows: Cell[][], { isForSpreadsheet = false } = {}): string {
  return stringify(rows, { escape_formulas: isForSpreadsheet, record_delimiter: "windows", quoted_match: /[\r\n]/ });
}

function indexEntry(item: Item): object {
  const { version, id, origin, title, machine, outcome, line, message, sha256 } = item;
  const programs = item.programs.map(({ number, name, machine, outcome, line, message, screenshot, files }) => ({
    ...{ number, name, machine, outcome, line, message },
    screenshot: screenshot && itemPath(id, screenshot),
    files: files.map((path) => itemPath(id, path)),
  }));
  return {
    version,
    source: origin,
    item: itemPath(id, "item.json"),
    title,
    machine,
    outcome,
    line,
    message,
    sha256,
    programs,
  };
}

export const JSON_INDEX: IndexFile = {
  name: "index.json",
  mark: /^\[\n(\]\n$|\{"version":\d+,"source":)/,
  head: "[",
  rows: (item, position) => `${position === 0 ? "" : ","}\n${JSON.stringify(indexEntry(item))}`,
  tail: "\n]\n",
};

export const SPREADSHEET: IndexFile = {
  name: "index.csv",
  mark: /^\ufeffsource,title,program,name,machine,outcome,/,
  // Without the byte order mark, Excel does not read UTF-8.
  head: `\ufeff${csv(["source title program name machine outcome line message item sha256 sha1 md5 crc32".split(" ")])}`,
  rows(item) {
    const results: (Result & Partial<Pick<ProgramRecord, "number" | "name">>)[] = item.programs.length
      ? item.programs
      : [item];
    const { origin, title, id, sha256, sha1, md5, crc32 } = item;
    return csv(
      results.map(({ number, name, machine, outcome, line, message }) => [
        ...[origin, title, number, name, machine, outcome, line, message],
        ...[itemPath(id, "item.json"), sha256, sha1, md5, crc32],
      ]),
      { isForSpreadsheet: true },
    );
  },
  tail: "",
};

const UPLOAD_DESCRIPTION =
  "Files named .rebuilt, the listings and the screenshots were made by typein, and are not original dumps.";

/** For `ia upload --spreadsheet`: one row a file, the source first. */
export const INTERNET_ARCHIVE_UPLOAD: IndexFile = {
  name: "internet-archive.csv",
  mark: /^identifier,file,mediatype,title,creator,date,description[,\r]/,
  head: csv([["identifier", "file", "mediatype", "title", "creator", "date", "description", "REMOTE_NAME"]]),
  rows({ id, title, creator, date, files, programs }) {
    if (programs.length === 0) return "";
    const paths = [...files.map(({ path }) => path), "item.json"];
    // `ia` drops a file's folder, so a source named like a file beside that folder is told to keep it.
    const remoteName = (path: string): string =>
      path !== baseName(path) && paths.includes(baseName(path)) ? path : baseName(path);
    const metadata = ["software", title, creator, date, UPLOAD_DESCRIPTION];
    return csv(paths.map((path) => [id, itemPath(id, path), ...metadata, remoteName(path)]));
  },
  tail: "",
};
