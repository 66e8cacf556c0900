import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Picture } from "../../src/machines/machine.ts";
import { ScreenPainter } from "../player/screen-painter.ts";

/** The `ref` for a canvas that shows one still picture of a machine's screen. */
export function usePaintedCanvas(picture: Picture | undefined): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (picture && canvas.current) new ScreenPainter(canvas.current).paint(picture);
  }, [picture]);
  return canvas;
}
