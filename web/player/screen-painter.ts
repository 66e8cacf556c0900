import type { Picture } from "../../src/machines/machine.ts";

const MOST_ENLARGEMENT = 4;

/**
 * Paints pictures on a canvas. They are enlarged by a whole factor and then shrunk a little by the browser, which keeps
 * pixels both sharp and even at any size.
 */
export class ScreenPainter {
  private readonly canvas: HTMLCanvasElement;
  private readonly native = document.createElement("canvas");
  private image?: ImageData;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    canvas.addEventListener("contextrestored", () => {
      this.image = undefined;
    });
  }

  /** Most frames are like the last, and cost the browser nothing if the canvas is left alone. */
  paint(picture: Picture): void {
    const { canvas, native } = this;
    const { width, height, pixelAspect } = picture;
    const isNew = this.paintNative(picture);
    canvas.style.setProperty("--aspect", `${(width * pixelAspect) / height}`);
    const enlarged = (size: number, shown: number): number =>
      size * Math.min(MOST_ENLARGEMENT, Math.max(1, Math.ceil((shown * devicePixelRatio) / size)));
    const size = { width: enlarged(width, canvas.clientWidth), height: enlarged(height, canvas.clientHeight) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    else if (!isNew) return;
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(native, 0, 0, size.width, size.height);
  }

  /** Whether it differs from the last. */
  private paintNative({ width, height, pixels, palette }: Picture): boolean {
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.native, { width, height });
    }
    // Canvas bytes are red, green, blue and alpha, which a little-endian word holds backwards.
    const colours = palette.map((rgb) => 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16));
    const words = new Uint32Array(this.image.data.buffer);
    let changedBits = 0;
    for (let index = 0; index < words.length; index++) {
      changedBits |= words[index] ^ colours[pixels[index]];
      words[index] = colours[pixels[index]];
    }
    if (changedBits) this.native.getContext("2d")?.putImageData(this.image, 0, 0);
    return changedBits !== 0;
  }
}
