import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../../src/reader/page.ts";
import { reportProblem } from "../notices.tsx";
import { drawPart, type PagePicture, uprightView } from "./page-canvas.ts";
import { pictureFrom, type StartedReader } from "./reader.ts";

const SHOWN_WIDTH = 1100;
/** In pixels of the page. A smaller drag was a click. */
const SMALLEST_SIDE = 12;

interface WholePageProps {
  picture: PagePicture;
  region?: Box;
  pick(region: Box | undefined): void;
}

/** A whole page, on which a drag marks the part to read. */
function WholePage({ picture, region, pick }: WholePageProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [start, setStart] = useState<[number, number]>();
  const { width, height } = picture;
  useEffect(() => {
    if (!canvas.current) return;
    drawPart(canvas.current, picture, uprightView({ x: 0, y: 0, width, height }, 0), [], SHOWN_WIDTH / width);
    if (!region) return;
    const shade = new Path2D();
    shade.rect(0, 0, width, height);
    shade.rect(region.x, region.y, region.width, region.height);
    const context = canvas.current.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = "#0007";
    context.fill(shade, "evenodd");
  }, [picture, region]);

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

interface RegionPickerProps {
  reader(): StartedReader;
  regions: ReadonlyMap<number, Box>;
  change(regions: ReadonlyMap<number, Box>): void;
}

/** Leafs through the pages, each of which may be given a region. */
export function RegionPicker({ reader, regions, change }: RegionPickerProps): JSX.Element | null {
  const [picture, setPicture] = useState<PagePicture>();
  const [count, setCount] = useState(0);
  const show = (number: number): Promise<void> => pictureFrom(reader(), number).then(setPicture);
  useEffect(() => {
    const start = async (): Promise<void> => {
      setCount(await (await reader().reader).pageCount());
      await show(1);
    };
    // Whatever is wrong with the file has been reported by the reading.
    start().catch(() => {});
  }, []);
  if (!picture) return null;
  const { number } = picture;
  const pick = (region: Box | undefined): void => {
    const others = [...regions].filter(([page]) => page !== number);
    change(new Map(region ? [...others, [number, region]] : others));
  };
  return (
    <>
      {count > 1 && (
        <label class="row">
          Show page
          <input
            type="number"
            min={1}
            max={count}
            defaultValue={1}
            onChange={({ currentTarget }) =>
              currentTarget.validity.valid && show(currentTarget.valueAsNumber || 1).catch(reportProblem)
            }
          />
          of {count}
        </label>
      )}
      <WholePage picture={picture} region={regions.get(number)} pick={pick} />
    </>
  );
}
