import { Compartment, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../src/intake/wording.ts";
import { CloseUp, DoubtCard, named } from "./doubt-card.tsx";
import { type FollowedProof, followEdits, type Range, type StandingCell, textAsRead, twinsOf } from "./follow-edits.ts";
import type { PagePictures } from "./page-canvas.ts";
import type { Proof } from "./proof.ts";
import { strips } from "./strips.ts";

const TWINS_SHOWN = 12;

interface ProofreaderProps {
  view: EditorView;
  text: string;
  proof: Proof;
  pictures: PagePictures;
  confirm(doubt: string): void;
}

/** A cell as it was read, and what it was changed to. */
interface Correction {
  cell: StandingCell;
  text: string;
}

/** What an edit did, if it put something else in the place of one cell. */
function correctionIn(before: FollowedProof, { from, to }: Range, text: string): Correction | undefined {
  const cell = before.cells.find((it) => it.from === from && it.to === to);
  return cell && text !== "" && text !== textAsRead(cell) ? { cell, text } : undefined;
}

/** The bar above the editor, for a listing that was read from pages. */
export function Proofreader({ view, text, proof, pictures, confirm }: ProofreaderProps): JSX.Element {
  const followed = useMemo(() => followEdits(proof, text), [proof, text]);
  const [showsStrips, setShowsStrips] = useState(true);
  /** The doubt in hand is the first at or after this offset. */
  const [place, setPlace] = useState<number>();
  const [correction, setCorrection] = useState<Correction>();
  const { doubts } = followed;
  const doubt = place === undefined ? undefined : (doubts.find(({ from }) => from >= place) ?? doubts[0]);
  const twins = correction ? twinsOf(correction.cell, followed).filter((it) => textAsRead(it) !== correction.text) : [];

  const bar = useRef<HTMLElement>(null);
  // On a phone the machine fills the first screenful, and the doubts would be missed.
  useEffect(() => {
    const isBelowView = (bar.current?.getBoundingClientRect().top ?? 0) > innerHeight;
    if (doubts.length > 0 && isBelowView) bar.current?.scrollIntoView();
  }, []);

  const compartment = useMemo(() => new Compartment(), []);
  useEffect(() => {
    const listener = EditorView.updateListener.of(({ changes, startState, docChanged, view }) => {
      if (!docChanged) return;
      // Whoever types in the editor keeps the keyboard.
      if (view.hasFocus) setPlace(undefined);
      const before = followEdits(proof, startState.doc.toString());
      const made: (Correction | undefined)[] = [];
      changes.iterChanges((from, to, _, __, insert) =>
        made.push(correctionIn(before, { from, to }, insert.toString())),
      );
      setCorrection(made.length === 1 ? made[0] : undefined);
    });
    const extension = [listener, showsStrips ? strips(proof, pictures) : []];
    const isInstalled = compartment.get(view.state) !== undefined;
    view.dispatch({
      effects: isInstalled
        ? compartment.reconfigure(extension)
        : StateEffect.appendConfig.of(compartment.of(extension)),
    });
  }, [view, proof, pictures, showsStrips]);

  useEffect(() => {
    if (!doubt || doubt.to > view.state.doc.length) return;
    view.dispatch({
      selection: { anchor: doubt.from, head: doubt.to },
      effects: EditorView.scrollIntoView(doubt.from, { y: "nearest", yMargin: 90 }),
    });
  }, [doubt?.id]);

  const step = (isBackwards: boolean): void => {
    const earlier = doubts.findLast(({ from }) => from < (doubt?.from ?? 0)) ?? doubts.at(-1);
    setPlace(isBackwards ? earlier?.from : doubt ? doubt.from + 1 : view.state.selection.main.to % text.length);
  };
  const latestStep = useRef(step);
  latestStep.current = step;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "F8") return;
      event.preventDefault();
      event.stopPropagation();
      latestStep.current(event.shiftKey);
    };
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  }, []);

  const replace = (ranges: readonly Range[], insert: string): void =>
    view.dispatch({ changes: ranges.map(({ from, to }) => ({ from, to, insert })) });
  const choose = (chosen: string): void => {
    if (!doubt) return;
    setPlace(doubt.from);
    if (chosen === textAsRead(doubt)) confirm(doubt.id);
    else replace([doubt], chosen);
  };
  return (
    <section ref={bar} class="proofreader" aria-label="Proofreading">
      <div class="row">
        <p class="grows" aria-live="polite">
          {doubts.length > 0 ? `${counted(doubts.length, "doubt")} to look at.` : "No doubt is left."}
        </p>
        <button type="button" disabled={doubts.length === 0} aria-keyshortcuts="F8" onClick={() => step(false)}>
          Next doubt (F8)
        </button>
        <button type="button" aria-pressed={showsStrips} onClick={() => setShowsStrips(!showsStrips)}>
          Print
        </button>
      </div>
      {doubt && <DoubtCard key={place} doubt={doubt} picture={pictures.get(doubt.page)} choose={choose} />}
      {correction && twins.length > 0 && (
        <fieldset class="row twins" aria-label="The same shape elsewhere">
          <p class="grows">The same shape stands in {counted(twins.length, "other place")}.</p>
          <div>
            {twins.slice(0, TWINS_SHOWN).map(({ from, page, box }) => (
              <CloseUp key={from} picture={pictures.get(page)} box={box} reach={0.6} />
            ))}
          </div>
          <button type="button" onClick={() => replace(twins, correction.text)}>
            Change to {named(correction.text)}
          </button>
          <button type="button" class="quiet" onClick={() => setCorrection(undefined)}>
            Leave
          </button>
        </fieldset>
      )}
    </section>
  );
}
