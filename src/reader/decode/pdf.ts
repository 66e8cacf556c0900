import { PDFiumModule } from "@hyzyla/pdfium";
import { TypeinError } from "../../errors.ts";
import type { Grey, LoadAsset, PageRow } from "../page.ts";
import { typesetRows } from "./pdf-text.ts";
import { numbersFrom, type Pdfium } from "./pdfium.ts";

/** Boxes on a PDF's page are in pixels at this many to the inch. */
const DOTS_PER_INCH = 300;
const POINTS_PER_INCH = 72;
/** A larger page, such as a scan that was saved at 72 to the inch, is drawn at a smaller scale. */
const MOST_PIXELS = 16_000_000;
const [PASSWORD_ERROR, SECURITY_ERROR] = [4, 5];
const [IMAGE_OBJECT, FORM_OBJECT] = [3, 5];
const [GREY_BITMAP, WHITE] = [1, 0xffffffff];
/** Text over pictures that cover this much of the page is a scan's OCR. */
const SCAN_SHARE = 0.7;
/** A smaller picture is no listing. */
const FIGURE_SHARE = 0.02;
/** PDFium keeps what it has parsed until the document is closed. */
const PAGES_PER_OPENING = 8;

export interface PdfPage {
  width: number;
  height: number;
  /** The page's own text, where it was typeset. */
  rows: PageRow[];
  /** The page as it looks, unless its text is all there is to read. It may be at a smaller scale than the page. */
  picture?: Grey;
}

export class Pdf {
  readonly pageCount: number;
  private readonly pdfium: Pdfium;
  private readonly file: string;
  private readonly data: { address: number; length: number };
  private handle: number;
  private pagesRead = 0;

  /** Each document has its own instance, whose memory goes when it does. */
  static async open(bytes: Uint8Array, file: string, load: LoadAsset): Promise<Pdf> {
    const wasmBinary = (await load("pdfium.wasm")) as unknown as ArrayBuffer;
    return new Pdf((await PDFiumModule({ wasmBinary, locateFile: (name) => name })) as unknown as Pdfium, bytes, file);
  }

  private constructor(pdfium: Pdfium, bytes: Uint8Array, file: string) {
    pdfium._FPDF_InitLibrary();
    this.pdfium = pdfium;
    this.file = file;
    this.data = { address: pdfium.wasmExports.malloc(bytes.length), length: bytes.length };
    pdfium.HEAPU8.set(bytes, this.data.address);
    this.handle = this.load();
    this.pageCount = pdfium._FPDF_GetPageCount(this.handle);
  }

  /** `index` is from 0. */
  page(index: number, isAlwaysDrawn: boolean = false): PdfPage {
    const { pdfium } = this;
    if (++this.pagesRead % PAGES_PER_OPENING === 0) {
      pdfium._FPDF_CloseDocument(this.handle);
      this.handle = this.load();
    }
    const page = pdfium._FPDF_LoadPage(this.handle, index);
    if (!page) throw new TypeinError("input", `${this.file}: page ${index + 1} is damaged; --pages can leave it out`);
    try {
      const points = [pdfium._FPDF_GetPageWidth(page), pdfium._FPDF_GetPageHeight(page)];
      const [width, height] = points.map((size) => Math.max(1, Math.round((size * DOTS_PER_INCH) / POINTS_PER_INCH)));
      const covered = this.pictureArea(page) / (points[0] * points[1]);
      const rows = covered < SCAN_SHARE ? typesetRows(pdfium, page, width, height) : [];
      const isAllText = rows.length > 0 && covered < FIGURE_SHARE && !isAlwaysDrawn;
      return { width, height, rows, picture: isAllText ? undefined : this.render(page, width, height) };
    } finally {
      pdfium._FPDF_ClosePage(page);
    }
  }

  private load(): number {
    const handle = this.pdfium._FPDF_LoadMemDocument(this.data.address, this.data.length, 0);
    if (handle) return handle;
    const problem = [PASSWORD_ERROR, SECURITY_ERROR].includes(this.pdfium._FPDF_GetLastError())
      ? "the PDF needs a password: open it in a viewer, and save or print a copy without one"
      : "the PDF is damaged or cut short";
    throw new TypeinError("input", `${this.file}: ${problem}`);
  }

  /** In square points. A form that holds a picture counts as one. */
  private pictureArea(page: number): number {
    const { pdfium } = this;
    const holdsPicture = (object: number): boolean => {
      const type = pdfium._FPDFPageObj_GetType(object);
      if (type !== FORM_OBJECT) return type === IMAGE_OBJECT;
      const length = pdfium._FPDFFormObj_CountObjects(object);
      return Array.from({ length }, (_, at) => pdfium._FPDFFormObj_GetObject(object, at)).some(holdsPicture);
    };
    let area = 0;
    for (let at = pdfium._FPDFPage_CountObjects(page) - 1; at >= 0; at--) {
      const object = pdfium._FPDFPage_GetObject(page, at);
      if (!holdsPicture(object)) continue;
      const [left, bottom, right, top] = numbersFrom(pdfium, Float32Array, 4, (places) =>
        pdfium._FPDFPageObj_GetBounds(object, ...places),
      );
      area += (right - left) * (top - bottom);
    }
    return area;
  }

  /** The page is drawn, since its picture may be stored mirrored, in bands or in layers. */
  private render(page: number, fullWidth: number, fullHeight: number): Grey {
    const { pdfium } = this;
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (fullWidth * fullHeight)));
    const [width, height] = [Math.ceil(fullWidth * scale), Math.ceil(fullHeight * scale)];
    const address = pdfium.wasmExports.malloc(width * height);
    const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, GREY_BITMAP, address, width);
    pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium._FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
    const pixels = pdfium.HEAPU8.slice(address, address + width * height);
    pdfium._FPDFBitmap_Destroy(bitmap);
    pdfium.wasmExports.free(address);
    return { width, height, pixels };
  }
}
