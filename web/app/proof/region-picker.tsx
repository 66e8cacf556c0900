import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../../src/reader/page.ts";
import { drawPart, type PagePicture } from "./page-canvas.ts";

const SHOWN_WIDTH = 1100;
/** In pixels of the page. A smaller drag was a click. */
const SMALLEST_SIDE = 12;

interface RegionPickerProps {
  picture: PagePicture;
  /** Outlined until a region is dragged out. */
  found: readonly Box[];
  region?: Box;
  pick(region: Box | undefined): void;
}

/** A whole page, on which a drag marks the part to read. */
export function RegionPicker({ picture, found, region, pick }: RegionPickerProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [start, setStart] = useState<[number, number]>();
  const { width, height } = picture;
  useEffect(() => {
    if (!canvas.current) return;
    drawPart(
      canvas.current,
      { ...picture, turns: 0 },
      { x: 0, y: 0, width, height },
      region ? [] : found,
      SHOWN_WIDTH / width,
    );
    if (!region) return;
    const shade = new Path2D();
    shade.rect(0, 0, width, height);
    shade.rect(region.x, region.y, region.width, region.height);
    const context = canvas.current.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = "#0007";
    context.fill(shade, "evenodd");
  }, [picture, found, region]);

  const pointOf = ({ clientX, clientY, currentTarget }: TargetedPointerEvent<HTMLCanvasElement>): [number, number] => {
    const shown = currentTarget.getBoundingClientRect();
    const within = (share: number, size: number): number => Math.round(Math.min(1, Math.max(0, share)) * size);
    return [within((clientX - shown.x) / shown.width, width), within((clientY - shown.y) / shown.height, height)];
  };
  const drag = (event: TargetedPointerEvent<HTMLCanvasElement>): void => {
    if (!start) return;
    const [[x, y], [startX, startY]] = [pointOf(event), start];
    const box = {
      x: Math.min(x, startX),
      y: Math.min(y, startY),
      width: Math.abs(x - startX),
      height: Math.abs(y - startY),
    };
    pick(Math.min(box.width, box.height) < SMALLEST_SIDE ? undefined : box);
  };
  return (
    <canvas
      ref={canvas}
      class="whole-page"
      role="img"
      aria-label={`Page ${picture.number}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setStart(pointOf(event));
      }}
      onPointerMove={drag}
      onPointerUp={(event) => {
        drag(event);
        setStart(undefined);
      }}
    />
  );
}
