import type { JSX } from "preact";
import { hasOneCase } from "../../../src/session/live-input.ts";
import { player, runningMachine } from "../machine.ts";

const LINE_ID = "typed-line";
/** Whether the line took the focus from the screen, which then gets it back. */
let isBorrowed = false;

/** Called during a key press, whose character then goes into the line. */
export function continueInLine(): void {
  document.getElementById(LINE_ID)?.focus();
  isBorrowed = true;
}

/** A whole line for the machine: the keyboard of a phone, and the way to spell out a Sinclair's keywords. */
export function LineTyper({ giveBack }: { giveBack(): void }): JSX.Element {
  const keyboard = runningMachine.value?.keyboard;
  const finish = (form: HTMLFormElement | null): void => {
    form?.reset();
    if (isBorrowed) giveBack();
  };
  const send = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const text = `${new FormData(event.currentTarget).get("line")}\n`;
    player.tell((engine) => engine.typeText(text));
    finish(event.currentTarget);
  };
  return (
    <form class="line-typer" onSubmit={send}>
      <input
        id={LINE_ID}
        name="line"
        aria-label="Type a line"
        placeholder={keyboard?.hasKeywordKeys ? "Type a line, words in full" : "Type a line"}
        autocapitalize={keyboard && hasOneCase(keyboard) ? "characters" : "off"}
        autocomplete="off"
        autoCorrect="off"
        spellcheck={false}
        enterKeyHint="send"
        disabled={!keyboard}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && finish(currentTarget.form)}
        onBlur={() => {
          isBorrowed = false;
        }}
      />
      <button type="submit" disabled={!keyboard}>
        Send
      </button>
    </form>
  );
}
