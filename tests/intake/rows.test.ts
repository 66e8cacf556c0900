import { gzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { textHoldings } from "../../src/intake/document/open-document.ts";
import { textOfPageRows } from "../../src/intake/rows/page-rows.ts";
import { open, SAMPLES, utf8 } from "./samples.ts";

const printed = async (input, machine = "spectrum48") => (await open(input, { machine })).listing?.printed;
const sideBySide = (columns: string[][], gap: (cell: string) => string) =>
  columns[0].map((_, row) => columns.map((column) => gap(column[row] ?? "")).join("")).join("\n");
const dealt = (rows: string[], count: number) => {
  const height = Math.ceil(rows.length / count);
  return Array.from({ length: count }, (_, column) => rows.slice(column * height, (column + 1) * height));
};
const wrapped = (line: string) => line.match(/\S.{0,43}(?= |$)|\S+/g).map((row, at) => (at ? `    ${row}` : row));
const coded = (lines: string[], write: (line: string, code: string) => string) =>
  lines.map((line, at) => write(line, String.fromCharCode(65 + at, 81 - at))).join("\n");
const xml = (line: string) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const docx = (body: string) =>
  zipSync({ "word/document.xml": utf8(`<w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`) });
const paragraphs = (lines: string[]) => lines.map((line) => `<w:p><w:r><w:t>${xml(line)}</w:t></w:r></w:p>`).join("");

const FORMS = {
  "in two columns": (lines) => sideBySide(dealt(lines, 2), (cell) => cell.padEnd(95)),
  "in three columns, by tabs": (lines) => sideBySide(dealt(lines, 3), (cell) => `${cell}\t`),
  "in two columns, wrapped": (lines) => sideBySide(dealt(lines.flatMap(wrapped), 2), (cell) => cell.padEnd(84)),
  "beside a column of prose": (lines) =>
    sideBySide([lines, lines.map(() => "more words about our game")], (cell) => cell.padEnd(95)),
  "with codes before": (lines) => coded(lines, (line, code) => `${code} ${line}`),
  "with codes well before": (lines) => coded(lines, (line, code) => `${code}\t${line}`),
  "in a page's table of two columns": (lines) =>
    `<table><tr><td>${sideBySide(dealt(lines.map(xml), 2), (cell) => `${cell}<td>`)
      .replaceAll("<td>\n", "<tr><td>")
      .slice(0, -4)}</table>`,
  "with keywords in bold": (lines) =>
    lines.map((line) => line.replace(/\b(PRINT|NEXT|IF|THEN)\b/g, "**$1**")).join("\n"),
  "in bold": (lines) => lines.map((line) => `**${line}**`).join("\n\n"),
  "with figures before": (lines) => lines.map((line, at) => `${91 - at * 7} ${line}`).join("\n"),
  "with codes in angles before": (lines) => coded(lines, (line, code) => `<${code}> ${line}`),
  "with codes in braces after": (lines) => coded(lines, (line, code) => `${line} {${code}}`),
  "with :rem after": (lines) => lines.map((line, at) => `${line} :rem ${at * 31}`).join("\n"),
  "with codes at the margin": (lines) => lines.map((line, at) => `${line.padEnd(95)}[${at * 311}]`).join("\n"),
  "with a terminal's colours": (lines) => lines.map((line) => `\x1b[1;31m${line}\x1b[0m`).join("\n"),
  "with bullets": (lines) => lines.map((line) => `• ${line}`).join("\n"),
  "in a forum's tags": (lines) => `[quote="ann"]Look:[code=basic]${lines.join("\n")}[/code][/quote]`,
  "in a Markdown table": (lines) =>
    `| Line | Code | Why |\n|--|--|--|\n${lines.map((line) => `| ${line.replace(" ", " | ")} | It sets X=1 |`).join("\n")}`,
  "in a Markdown table of two columns": (lines) =>
    sideBySide(dealt(lines, 2), (cell) => `| ${cell && `\`${cell}\``} `).replace(/$/gm, "|"),
  "in a drawn box": (lines) => lines.map((line) => `│ ${line.padEnd(95)}│`).join("\n"),
  "in a numbered list": (lines) => lines.map((line, at) => `${at + 1}. ${line}`).join("\n"),
  "in a wiki's braces": (lines) => `Look:\n{{{${lines.join("\n")}}}}\nThat is all.`,
  "in a wiki's code marks": (lines) => `Look:\n{code:basic}${lines.join("\n")}{code}`,
  "in a wiki's tags": (lines) => `Look:\n<syntaxhighlight lang="basic">${lines.join("\n")}</syntaxhighlight>`,
  "copied from a forum": (lines) => `Code: Select all ${lines.join("\n")}`,
  "over a turn of the page": (lines) => lines.toSpliced(3, 0, "", "continued on page 45", "").join("\n"),
  "in tight fences": (lines) => `\`\`\`${lines.join("\n")}\`\`\``,
  "escaped for Markdown": (lines) => lines.map((line) => line.replace(/[*<#_]/g, "\\$&")).join("  \n"),
  "as DOCX": (lines) => docx(paragraphs(lines)),
  "as DOCX in a zip": (lines) => zipSync({ "a.docx": docx(paragraphs(lines)) }),
  "as RTF": (lines) => `{\\rtf1\\ansi{\\fonttbl{\\f0 Courier;}}\\f0 ${lines.join("\\par\n")}}`,
  gzipped: (lines) => gzipSync(utf8(lines.join("\n"))),
};

describe.each(Object.entries(SAMPLES))("a listing for the %s", (machine, lines) => {
  it.each(Object.entries(FORMS))("%s gives the same lines", async (_, save) => {
    expect((await printed(save(lines), machine)).map((line) => line.trimEnd())).toEqual(lines);
  });
});

describe("what only resembles markup", () => {
  it.each([
    ["a menu in remarks", "spectrum48", ["10 REM   1 PRINT", "20 REM   2 LIST", "30 REM   3 STOP"]],
    ["a menu in strings", "spectrum48", ['10 PRINT "   1 RUN"', '20 PRINT "   2 STOP"']],
    ["comparisons", "cpc6128", ["10 a=b >QA", "20 a=c >BN"]],
    ["whole division", "cpc6128", ["10 a=7\\(2)", "20 PRINT a\\-2"]],
    ["inverse letters", "zx81", ['10 PRINT "[B]"', '20 PRINT "[I]"']],
    ["tags that it prints", "cpc6128", ['10 PRINT "[b]a[/b]"']],
  ])("is kept: %s", async (_, machine, lines) => {
    expect(await printed(lines.join("\n"), machine)).toEqual(lines);
  });
});

describe("the text of a document", () => {
  it("leaves out what a word processor keeps of deletions, and keeps runs of spaces", async () => {
    const deleted = "<w:del><w:r><w:t>9</w:t></w:r></w:del>";
    expect(await printed(docx(`<w:p><w:r><w:t>10 PRINT 1</w:t></w:r>${deleted}</w:p>`))).toEqual(["10 PRINT 1"]);
    const odt = '<office:document-content a=""><text:p>10 PRINT "a<text:s text:c="3"/>b"</text:p>';
    expect(await printed(zipSync({ mimetype: utf8("odt"), "content.xml": utf8(odt) }))).toEqual(['10 PRINT "a   b"']);
  });

  it("has RTF's escaped characters", async () => {
    const rtf = String.raw`{\rtf1{\*\generator 9 STOP}10 PRINT \ldblquote \'a3\u169\'3f\{A\}\rdblquote\par}`;
    expect(await printed(rtf)).toEqual(['10 PRINT "£©{A}"']);
  });

  it("joins the rows of a paragraph, where each line is one", async () => {
    const lines = ["10 CLS", "20 CLS", "30 CLS", "40 CLS", "50 CLS", "60 CLS", "70 CLS", "80 CLS", "85 CLS", "86 CLS"];
    const text = [...lines, "90 GOSUB\n590:END", "95 END"].join("\n\n");
    expect((await printed(text, "cpc6128")).at(-2)).toBe("90 GOSUB 590:END");
  });

  it("keeps a line feed in a CPC string", async () => {
    const { program } = await open('10 MODE 1:PRINT "a\nb"\r\n20 END\r\n');
    expect(Buffer.from(program.bytes).includes('"a\nb"')).toBe(true);
  });

  it("changes a lacking letter in a remark, and reports one in a string", async () => {
    const { listing, diagnostics } = await open('10 ? "ß":REM ß', { machine: "atari800" });
    expect([listing.corrected, diagnostics]).toMatchObject([['10 ? "ß":REM ss'], [{ column: 7 }]]);
  });

  it("is refused with its cause", async () => {
    await expect(open("10 CLS", { encoding: "morse" })).rejects.toMatchObject({ fault: "usage" });
    await expect(open(gzipSync(utf8("10 CLS")).slice(0, -6))).rejects.toThrow("gzip file is damaged");
    await expect(open(gzipSync(new Uint8Array(33 << 20), { level: 1 }))).rejects.toThrow("the limit is 32 MB");
    await expect(open(`10 ${"CLS:".repeat(200_000)}`)).rejects.toThrow("the limit is 65536");
    await expect(open(`10 ${"CLS:".repeat(20_000)}`)).rejects.toThrow("the limit is 65536");
  });
});

it("keeps each character's cell and each line's code through joining", async () => {
  const rowOf = (text: string, y: number) => ({
    page: 1,
    box: { x: 0, y, width: text.length, height: 1 },
    cells: [...text].map((character, x) => ({
      box: { x, y, width: 1, height: 1 },
      alternatives: [{ text: character, probability: 1 }],
    })),
  });
  const rows = ["AB 10 PRINT 1+", "      Z", "CD 20 STOP"].map(rowOf);
  const [holding] = textHoldings(textOfPageRows(rows), { file: "page", machine: "spectrum48" });
  const { trace } = (await holding.open()).listing;
  const [{ text, offsets }] = trace.printed;
  expect(trace.sightingAt(offsets[text.indexOf("Z")]).cell.box).toMatchObject({ x: 6, y: 1 });
  expect(trace.codes.map((code) => code.text)).toEqual(["AB", "CD"]);
});
