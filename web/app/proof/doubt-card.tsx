import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Box, UNKNOWN_CHARACTER } from "../../../src/reader/page.ts";
import { type OpenDoubt, textAsRead } from "./follow-edits.ts";
import { drawPart, type PagePicture, uprightView } from "./page-canvas.ts";

const CLOSE_UP_HEIGHT = 128;

export function named(text: string): string {
  return text === "" ? "nothing" : text === " " ? "a space" : text;
}

/** A place on the page, enlarged, among its neighbours. */
export function CloseUp({ picture, box, reach }: { picture?: PagePicture; box: Box; reach: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!picture || !canvas.current) return;
    const view = uprightView(box, picture.turns);
    const around = { ...view, width: view.width + 2 * reach * view.height, height: view.height * 1.2 };
    drawPart(canvas.current, picture, around, [box], CLOSE_UP_HEIGHT / around.height);
  }, [picture, box, reach]);
  return <canvas ref={canvas} class="close-up" />;
}

interface DoubtCardProps {
  doubt: OpenDoubt;
  picture?: PagePicture;
  choose(text: string): void;
}

/** Takes the keyboard: Enter keeps what was read, the arrows go among the runners-up, and a character replaces it. */
export function DoubtCard({ doubt, picture, choose }: DoubtCardProps): JSX.Element {
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus({ preventScroll: true }), [doubt.id]);
  const read = textAsRead(doubt);
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLButtonElement>): void => {
    const { key, ctrlKey, metaKey, currentTarget } = event;
    const neighbours = {
      ArrowLeft: currentTarget.previousElementSibling,
      ArrowRight: currentTarget.nextElementSibling,
    };
    if (key === "ArrowLeft" || key === "ArrowRight") (neighbours[key] as HTMLElement | null)?.focus();
    else if (key === "Delete" || key === "Backspace") choose("");
    else if (/^\S$/u.test(key) && !ctrlKey && !metaKey) choose(key);
    else return;
    event.preventDefault();
  };
  return (
    <fieldset class="doubt-card" aria-label="Doubt">
      <CloseUp picture={picture} box={doubt.box} reach={2} />
      <div>
        <p>
          Line {doubt.line.text.trim().split(" ")[0]}: {doubt.reason}.
        </p>
        <div class="row palette">
          {[...new Set([read, ...doubt.alternatives.filter((text) => text !== UNKNOWN_CHARACTER)])].map((text) => (
            <button
              key={text}
              ref={text === read ? first : undefined}
              type="button"
              onClick={() => choose(text)}
              onKeyDown={onKeyDown}
            >
              {text === read ? `Keep ${named(text)}` : named(text)}
            </button>
          ))}
        </div>
        <p class="aside">Enter takes the marked choice. Or type the right character.</p>
      </div>
    </fieldset>
  );
}
