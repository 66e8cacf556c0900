import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Article } from "../../../src/exhibits/exhibit.ts";
import { reportProblem } from "../notices.tsx";
import { bitmapOf } from "../proof/page-canvas.ts";
import { startReader } from "../proof/reader.ts";

/** A scanned article, whose prose the reader leaves for people to read. */
export function ArticlePages({ article }: { article: Article }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const started = useMemo(() => startReader([article]), [article]);
  const [count, setCount] = useState(1);
  const [number, setNumber] = useState(1);
  const [isEnlarged, setEnlarged] = useState(false);
  useEffect(() => {
    started.reader.then((reader) => reader.pageCount()).then(setCount, reportProblem);
    return started.terminate;
  }, [started]);
  useEffect(() => {
    const draw = async (): Promise<void> => {
      const bitmap = await bitmapOf((await (await started.reader).picture(number)).picture);
      if (!canvas.current) return;
      Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
      canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
    };
    draw().catch(reportProblem);
  }, [started, number]);
  return (
    <>
      <div class="row">
        <span class="aside grows">This is a scan, so type its statement below.</span>
        {count > 1 && (
          <select aria-label="Page" value={number} onChange={(event) => setNumber(Number(event.currentTarget.value))}>
            {Array.from({ length: count }, (_, at) => (
              <option key={at} value={at + 1}>
                Page {at + 1}
              </option>
            ))}
          </select>
        )}
        <button type="button" aria-pressed={isEnlarged} onClick={() => setEnlarged(!isEnlarged)}>
          Enlarge
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class={isEnlarged ? "scan enlarged" : "scan"} tabIndex={0} aria-label="The article">
        <canvas ref={canvas} role="img" aria-label={`Page ${number} of ${article.file}`} />
      </section>
    </>
  );
}
