import { zipSync } from "fflate";
import { utf8 } from "./samples.ts";

const text = (lines: string[]) => `${lines.join("\n")}\n`;
const escaped = (line: string) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const page = (body: string) =>
  `<!DOCTYPE html><html><head><title>10 PRINT</title><script>if (a<b) x="20 GOTO 10"</script></head>
<body><nav><ul><li>Home<li>1984 issues</ul></nav><h1>Stars</h1>\n${body}\n<footer>2 comments</footer></body></html>`;
const curly = (line: string) =>
  line
    .replace(/"([^"]*)"/g, "“$1”")
    .replaceAll("'", "’")
    .replaceAll("-", "–");
const outsideText = (line: string, change: (code: string) => string) =>
  line.replace(/("[^"]*"|(?<=REM|DATA).*)|((?:(?!REM|DATA)[^"])+|REM|DATA)/g, (all, kept) => kept ?? change(all));
const WINDOWS_1252 = { "“": 0x93, "”": 0x94, "’": 0x92, "–": 0x96 };
const hardWrapped = (line: string, width: number) => line.match(new RegExp(`.{1,${width}}`, "g")) ?? [];
const wordWrapped = (line: string, width: number) =>
  line.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [];
const INTRODUCTION =
  "This month we have a game for 2 players. Type it in with care, then\n1. Save it to tape\n2. Type RUN";

/** The ways in which people save a listing, none of which may change the program. */
export const RESAVINGS: Record<string, (lines: string[]) => string | Uint8Array> = {
  "UTF-8 with a BOM": (lines) => `\ufeff${text(lines)}`,
  "UTF-16LE": (lines) => Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le"),
  "UTF-16BE with no BOM": (lines) => Buffer.from(text(lines), "utf16le").swap16(),
  "Windows-1252": (lines) => Uint8Array.from(text(lines.map(curly)), (it) => WINDOWS_1252[it] ?? it.charCodeAt(0)),
  CRLF: (lines) => lines.join("\r\n"),
  CR: (lines) => `${lines.join("\r")}\r`,
  "^Z and padding": (lines) => `${lines.join("\r\n")}\r\n\x1a\0\0\0`,
  "non-breaking spaces": (lines) => text(lines).replaceAll(" ", "\u00a0"),
  "curly quotes and dashes": (lines) => text(lines.map(curly)),
  tabs: (lines) => text(lines.map((line) => `\t${line.replace(" ", "\t")}`)),
  "trailing spaces": (lines) => text(lines.map((line) => `${line}  `)),
  "double spacing": (lines) => lines.join("\n\n"),
  "keywords in lower case": (lines) =>
    text(
      lines.map((line) =>
        outsideText(line, (code) => code.replace(/\b(PRINT|FOR|TO|NEXT|IF|THEN|LET|REM)\b/g, (it) => it.toLowerCase())),
      ),
    ),
  "a title": (lines) => text(["STARS", "by A. Reader", ...lines]),
  "prose around": (lines) => text([INTRODUCTION, "", ...lines, "", "20 readers sent in this game. Press any key."]),
  "prose touching": (lines) => text(["Type this in:", ...lines, "Then run it and see."]),
  "prose between": (lines) => text([...lines.slice(0, 3), "", "Now we come to the main loop.", "", ...lines.slice(3)]),
  "prose touching between": (lines) => text(lines.flatMap((line) => [line, "The next line does more of the work."])),
  "a page break": (lines) =>
    text([...lines.slice(0, 3), "", "Continued on page 92", "\f", "92", "", ...lines.slice(3)]),
  "a table of lines": (lines) =>
    text([...lines, "", "How it works", "10 Names the game", "20 Sets up the screen", "30-70 Main loop"]),
  comments: (lines) => text(["; Stars", "# from a reader", ...lines.slice(0, 2), "; the main loop", ...lines.slice(2)]),
  Markdown: (lines) =>
    text(["# Stars", "", INTRODUCTION, "", "```basic", ...lines, "```", "", "| 1 | 2 |", "|---|---|"]),
  "indented Markdown": (lines) =>
    text(["## Stars", "", ...lines.map((line) => `    ${line}`), "", "*Have fun with it!*"]),
  "quoted mail": (lines) => text(["You wrote:", ...lines.map((line) => `> ${line}`), "", "It works for me."]),
  "HTML pre": (lines) => page(`<pre><code>${lines.map(escaped).join("\n")}</code></pre>`),
  "HTML pre, unescaped": (lines) => page(`<pre>\n${text(lines)}</pre>`),
  "HTML br": (lines) => page(`<p>${lines.map((line) => escaped(line).replace(" ", "&nbsp;")).join("<br>\n  ")}</p>`),
  "HTML highlighted": (lines) =>
    page(
      lines.map((line) => `<div>${escaped(line).replace(/PRINT|FOR/g, '<span class="k">$&</span>')}</div>`).join(""),
    ),
  "HTML table": (lines) =>
    page(
      `<table>${lines.map((line) => `<tr><td>${escaped(line).replace(" ", "</td><td>")}</td></tr>`).join("\n")}</table>`,
    ),
  "wrapped at 32 columns": (lines) => text(lines.flatMap((line) => hardWrapped(line, 32))),
  "wrapped at 38 columns and trimmed": (lines) =>
    text(lines.flatMap((line) => hardWrapped(line, 38)).map((row) => row.trimEnd())),
  "wrapped at 40 columns, amid prose": (lines) =>
    text([INTRODUCTION, "", ...lines.flatMap((line) => hardWrapped(line, 40)), "", "The end."]),
  "wrapped at words": (lines) => text(lines.flatMap((line) => wordWrapped(line, 60))),
  "wrapped at words, with an indent": (lines) => text(lines.map((line) => wordWrapped(line, 50).join("\n    "))),
  "run together": (lines) => lines.join(" "),
  "run together amid prose": (lines) =>
    `Here is the game that we promised you: ${lines.join(" ")} Type it in with care.`,
  "two lines run together": (lines) => text([lines[0], `${lines[1]} ${lines[2]}`, ...lines.slice(3)]),
  "filled as a paragraph": (lines) => text(wordWrapped(lines.join(" "), 72)),
  zipped: (lines) => zipSync({ "README.txt": utf8("A game."), "game/stars.bas": utf8(text(lines)) }),
};
