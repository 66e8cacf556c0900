import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../src/intake/wording.ts";
import type { Sentence } from "../../../src/making/article.ts";

const SENTENCES_IN_A_PAGE = 8;

interface SentenceListProps {
  sentences: readonly Sentence[];
  /** The exhibit's listing, by its number in the article. */
  listing?: number;
  onChoose(text: string): void;
  /** Enter was pressed. */
  onDone(): void;
}

/** The article's prose. A click or the arrow keys choose a sentence, and dragging chooses any stretch. */
export function SentenceList({ sentences, listing, onChoose, onDone }: SentenceListProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [sought, setSought] = useState("");
  const [chosen, setChosen] = useState<number>();
  const isAfterListing = ({ afterListings }: Sentence): boolean => afterListings.includes(listing ?? 0);
  const shown = useMemo(() => {
    const wanted = sought.trim().toLowerCase();
    return sentences.flatMap(({ text }, index) => (text.toLowerCase().includes(wanted) ? index : []));
  }, [sentences, sought]);
  const isWhole = shown.length === sentences.length;
  const home = Math.max(0, sentences.findIndex(isAfterListing) - 1);
  const reveal = (index: number, isCentred: boolean): void => {
    const [list, item] = [box.current, document.getElementById(`sentence-${index}`)];
    if (!list || !item) return;
    const isInView =
      item.offsetTop >= list.scrollTop && item.offsetTop + item.offsetHeight <= list.scrollTop + list.clientHeight;
    if (isCentred || !isInView)
      list.scrollTop = item.offsetTop - Math.max(0, list.clientHeight - item.offsetHeight) / 2;
  };
  useLayoutEffect(() => reveal(isWhole ? (chosen ?? home) : shown[0], true), [shown]);
  useEffect(() => reveal(chosen ?? -1, false), [chosen]);
  const choose = (index: number): void => {
    setChosen(index);
    onChoose(sentences[index].text);
  };
  const press = (event: KeyboardEvent): void => {
    const steps: Record<string, number | undefined> = {
      ArrowDown: 1,
      ArrowRight: 1,
      ArrowUp: -1,
      ArrowLeft: -1,
      PageDown: SENTENCES_IN_A_PAGE,
      PageUp: -SENTENCES_IN_A_PAGE,
      End: shown.length,
      Home: -shown.length,
    };
    const [step, at] = [steps[event.key], shown.indexOf(chosen ?? -1)];
    if (event.key === "Enter" && at >= 0) {
      choose(shown[at]);
      onDone();
    } else if (step === undefined) return;
    else if (at < 0 && Math.abs(step) === 1) choose(shown.includes(home) ? home : shown[0]);
    else choose(shown[Math.max(0, Math.min(shown.length - 1, at + step))]);
    event.preventDefault();
  };
  const click = ({ target }: MouseEvent): void => {
    const dragged = getSelection()?.toString().replace(/\s+/g, " ").trim();
    const index = (target as HTMLElement).dataset.index;
    if (dragged) {
      setChosen(undefined);
      onChoose(dragged);
    } else if (index) choose(Number(index));
  };
  const classOf = (sentence: Sentence): string | undefined => {
    if (isWhole && isAfterListing(sentence)) return "after-listing";
    return !isWhole || sentence.startsParagraph ? "paragraph" : undefined;
  };
  // A handbook has thousands, and the page is drawn again at every key.
  const options = useMemo(
    () =>
      shown.map((index) => (
        // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus
        <span
          key={index}
          id={`sentence-${index}`}
          role="option"
          class={classOf(sentences[index])}
          aria-selected={index === chosen}
          data-index={index}
        >
          {sentences[index].text}{" "}
        </span>
      )),
    [shown, chosen],
  );
  return (
    <>
      <div class="row">
        <input
          type="search"
          class="grows"
          aria-label="Find in the article"
          placeholder="Find in the article"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
        <span class="aside" aria-live="polite">
          {counted(shown.length, "sentence")}
        </span>
      </div>
      <div
        ref={box}
        class="sentences"
        role="listbox"
        tabIndex={0}
        hidden={shown.length === 0}
        aria-label="The article's sentences"
        aria-activedescendant={shown.includes(chosen ?? -1) ? `sentence-${chosen}` : undefined}
        onKeyDown={press}
        onClick={click}
      >
        {options}
      </div>
    </>
  );
}
