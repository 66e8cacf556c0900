import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { messageOf } from "../player/failures.ts";

const NEWS_LASTS_MS = 8000;

interface Notice {
  text: string;
  isProblem: boolean;
}

const notices = signal<Notice[]>([]);

function dismiss(text: string): void {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

function show(notice: Notice): void {
  dismiss(notice.text);
  notices.value = [...notices.value, notice];
}

export function tell(text: string): void {
  show({ text, isProblem: false });
  setTimeout(() => dismiss(text), NEWS_LASTS_MS);
}

/** A problem stays until it is dismissed. */
export function reportProblem(problem: unknown): void {
  show({ text: messageOf(problem), isProblem: true });
}

export function Notices(): JSX.Element {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ text, isProblem }) => (
        <div key={text} class={isProblem ? "notice problem" : "notice"} role={isProblem ? "alert" : undefined}>
          <p>{text}</p>
          <button type="button" class="quiet" onClick={() => dismiss(text)}>
            Dismiss
          </button>
        </div>
      ))}
    </section>
  );
}
