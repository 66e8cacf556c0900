/** The claim that is being made, which outlasts a reload of its tab. */
import { fromUint8Array, toUint8Array } from "js-base64";
import type { Statement } from "../../../src/making/settle.ts";

const PREFIX = "typein-claim-1-";

export type Point = Pick<Statement, "moment" | "seed">;

/** Storage that is refused or full costs only this convenience. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function noteSays(exhibit: string, says: string): void {
  withStorage((storage) => storage.setItem(`${PREFIX}says-${exhibit}`, says));
}

export function notedSays(exhibit: string): string {
  return withStorage((storage) => storage.getItem(`${PREFIX}says-${exhibit}`)) ?? "";
}

export function notePoint(exhibit: string, point: Point): void {
  const { pixels, palette } = point.moment.picture;
  const picture = { ...point.moment.picture, pixels: fromUint8Array(pixels), palette: [...palette] };
  const text = JSON.stringify({ ...point, moment: { ...point.moment, picture } });
  withStorage((storage) => {
    storage.removeItem(`${PREFIX}point-${exhibit}`);
    storage.setItem(`${PREFIX}point-${exhibit}`, text);
  });
}

export function notedPoint(exhibit: string): Point | undefined {
  return withStorage((storage) => {
    const text = storage.getItem(`${PREFIX}point-${exhibit}`);
    if (!text) return undefined;
    const point = JSON.parse(text);
    const { picture } = point.moment;
    Object.assign(picture, { pixels: toUint8Array(picture.pixels), palette: Uint32Array.from(picture.palette) });
    return point;
  });
}
