declare module "gifenc" {
  interface FrameOptions {
    first: boolean;
    palette: number[][];
    colorDepth: number;
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    dispose: number;
  }

  export interface Encoder {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  }

  type Create = (options: { auto: false }) => Encoder;
  const gifenc: Create | { GIFEncoder: Create };
  export default gifenc;
}
