import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { messageOf } from "../player/failures.ts";
import { inPageWords } from "./page-wording.ts";

const NEWS_LASTS_MS = 8000;

/** A button in a notice. */
export interface Offer {
  label: string;
  act(): void;
}

interface Notice {
  text: string;
  isProblem: boolean;
  offer?: Offer;
  /** How much of a long job is done, from 0 to 1. */
  share?: Signal<number>;
}

const notices = signal<Notice[]>([]);

export function dismiss(text: string): void {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

function show(notice: Notice): void {
  dismiss(notice.text);
  notices.value = [...notices.value, notice];
}

/** News that stays until it is dealt with. */
export function announce(text: string, offer: Offer): void {
  show({ text, isProblem: false, offer });
}

export function tell(text: string, offer?: Offer): void {
  show({ text, isProblem: false, offer });
  setTimeout(() => dismiss(text), NEWS_LASTS_MS);
}

export function showProgress(text: string): { update(share: number): void; end(): void } {
  const share = signal(0);
  show({ text, isProblem: false, share });
  return {
    update(done) {
      share.value = done;
    },
    end: () => dismiss(text),
  };
}

/** A warning or a problem stays until it is dismissed. */
export function warn(text: string, offer?: Offer): void {
  show({ text: inPageWords(text).text, isProblem: true, offer });
}

export function reportProblem(problem: unknown): void {
  warn(messageOf(problem));
}

function take(text: string, offer: Offer): void {
  dismiss(text);
  offer.act();
}

export function Notices(): JSX.Element {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ text, isProblem, share, offer }) => (
        <div key={text} class={isProblem ? "notice problem" : "notice"} role={isProblem ? "alert" : undefined}>
          <p>{text}</p>
          {share && <progress aria-label={text} value={share.value} />}
          {offer && (
            <button type="button" onClick={() => take(text, offer)}>
              {offer.label}
            </button>
          )}
          <button type="button" class="quiet" onClick={() => dismiss(text)}>
            Dismiss
          </button>
        </div>
      ))}
    </section>
  );
}
