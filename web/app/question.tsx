import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Question {
  title: string;
  body: ComponentChildren;
  cancel(): void;
}

const questions = signal<Question[]>([]);

/** Shows a dialog, and gives what its body answers, or `undefined` if it is closed. */
export function askUser<Answer>(
  title: string,
  body: (answer: (value: Answer) => void) => ComponentChildren,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const answer = (value?: Answer): void => {
      questions.value = questions.value.filter((other) => other !== question);
      resolve(value);
    };
    const question: Question = { title, body: body(answer), cancel: () => answer() };
    questions.value = [...questions.value, question];
  });
}

function Dialog({ title, body, cancel }: Question): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={cancel}>
      <h2 id="question">{title}</h2>
      {body}
      <button type="button" class="quiet" onClick={cancel}>
        Close
      </button>
    </dialog>
  );
}

export function QuestionDialog(): JSX.Element | null {
  const [question] = questions.value;
  return question ? <Dialog key={question} {...question} /> : null;
}
