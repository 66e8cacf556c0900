import { dequal } from "dequal";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Rectangle } from "../../../src/machines/machine.ts";
import type { Moment } from "../../../src/session/recorder/moment.ts";
import { player, status } from "../machine.ts";
import { usePaintedCanvas } from "../use-painted-canvas.ts";

interface StillProps {
  moment: Moment;
  marked?: Rectangle;
  /** In the picture's pixels. */
  onPoint(x: number, y: number): void;
}

/** The screen at a moment, to be pointed at. The machine's own screen does as well, while it shows the same. */
export function Still({ moment, marked, onPoint }: StillProps): JSX.Element {
  const canvas = usePaintedCanvas(moment.picture);
  const { width, height } = moment.picture;
  useEffect(() => {
    const point = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
      const box = (currentTarget as HTMLElement).getBoundingClientRect();
      const pixel = (share: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
      onPoint(pixel((clientX - box.left) / box.width, width), pixel((clientY - box.top) / box.height, height));
    };
    const isSame = (): boolean => status.value?.isPaused === true && dequal(status.value.screen, moment.screen);
    const listening = new AbortController();
    canvas.current?.addEventListener("click", point, listening);
    player.canvas.addEventListener("click", (event) => isSame() && point(event), listening);
    return () => listening.abort();
  }, [moment, onPoint]);
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  return (
    <div class="still">
      <canvas ref={canvas} role="img" aria-label="The screen where you stopped" />
      {marked && (
        <span
          style={{
            left: share(marked.x, width),
            top: share(marked.y, height),
            width: share(marked.width, width),
            height: share(marked.height, height),
          }}
        />
      )}
    </div>
  );
}
