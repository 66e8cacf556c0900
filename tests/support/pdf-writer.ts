/** Just enough of PDF to make pages for the reader. Places are in points from the bottom left of an A4 page. */
import { deflateSync } from "node:zlib";
import type { Grey } from "../../src/reader/page.ts";

export const [PAGE_WIDTH, PAGE_HEIGHT] = [595, 842];

export interface PdfPageContent {
  /** May use the fonts /Listing, /Prose and /Title, and the picture /Scan. */
  drawing: string;
  scan?: Grey;
}

/** A standard font by name, or a TrueType file whose characters are `advance` thousandths wide. */
export type ListingFont = string | { file: Uint8Array; advance: number };

export const show = (font: string, size: number, x: number, y: number, text: string, state = "") =>
  `q BT /${font} ${size} Tf ${state} ${x.toFixed(2)} ${y.toFixed(2)} Td (${text.replace(/[\\()]/g, "\\$&")}) Tj ET Q\n`;

export const WHOLE_PAGE_SCAN = `q ${PAGE_WIDTH} 0 0 ${PAGE_HEIGHT} 0 0 cm /Scan Do Q\n`;

export function writePdf(pages: PdfPageContent[], listingFont: ListingFont = "Courier-Bold", trailer = "") {
  const objects: string[] = ["<< /Type /Catalog /Pages 2 0 R >>", ""];
  const add = (body: string) => `${objects.push(body)} 0 R`;
  const packed = new Map<Uint8Array, string>();
  const stream = (entries: string, bytes: Uint8Array) => {
    const data = packed.get(bytes) ?? deflateSync(bytes, { level: 1 }).toString("latin1");
    packed.set(bytes, data);
    return add(`<< ${entries} /Filter /FlateDecode /Length ${data.length} >>\nstream\n${data}\nendstream`);
  };
  const font = (face: ListingFont) => {
    const common = "/Type /Font /Encoding /WinAnsiEncoding";
    if (typeof face === "string") return add(`<< ${common} /Subtype /Type1 /BaseFont /${face} >>`);
    const descriptor = add(`<< /Type /FontDescriptor /FontName /Own /Flags 33 /FontFile2 ${stream("", face.file)} >>`);
    const widths = `/FirstChar 32 /LastChar 255 /Widths [${`${face.advance} `.repeat(224)}]`;
    return add(`<< ${common} /Subtype /TrueType /BaseFont /Own ${widths} /FontDescriptor ${descriptor} >>`);
  };
  const fonts = `/Font << /Listing ${font(listingFont)} /Prose ${font("Times-Roman")} /Title ${font("Helvetica-Bold")} >>`;
  const kids = pages.map(({ drawing, scan }) => {
    const shape = `/Subtype /Image /Width ${scan?.width} /Height ${scan?.height} /ColorSpace /DeviceGray /BitsPerComponent 8`;
    const pictures = scan ? `/XObject << /Scan ${stream(shape, scan.pixels)} >>` : "";
    const contents = stream("", Buffer.from(drawing, "latin1"));
    const box = `/MediaBox [0 0 ${PAGE_WIDTH} ${PAGE_HEIGHT}]`;
    return add(`<< /Type /Page /Parent 2 0 R ${box} /Resources << ${fonts} ${pictures} >> /Contents ${contents} >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;

  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return new Uint8Array(Buffer.from(file + table + end, "latin1"));
}
