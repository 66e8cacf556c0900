import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSpec, Compartment, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Diagnostic } from "../../../src/intake/source.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { Repair } from "../../player/protocol.ts";
import { inPageWords } from "../page-wording.ts";
import { type DebugMarks, debugMarks, findBasicLine, showDebugMarks } from "./debug-marks.ts";
import { basicLanguage } from "./language.ts";
import { editorTheme } from "./theme.ts";

export interface EditorListener {
  onChange(text: string): void;
  onRun(): void;
  onToggleBreakpoint(line: number): void;
}

function offsetOf(doc: Text, { line, column }: Pick<Diagnostic, "line" | "column">): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

/** CodeMirror, in the workbench's own terms. */
export class ListingEditor {
  readonly view: EditorView;
  /** Whether the latest change was made by a button, which has taken the focus from the editor. */
  isChangedByButton = false;
  private readonly language = new Compartment();

  constructor(host: HTMLElement, text: string, { onChange, onRun, onToggleBreakpoint }: EditorListener) {
    // In a shadow root CodeMirror adopts its style sheet; outside one it adds a <style>, which a strict policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const run = (): boolean => {
      onRun();
      return true;
    };
    this.view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        editorTheme,
        history(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Listing", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged) return;
          this.isChangedByButton = false;
          if (!transactions.every((it) => it.annotation(Transaction.remote))) onChange(state.doc.toString());
        }),
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        debugMarks(onToggleBreakpoint),
        this.language.of([]),
      ],
    });
  }

  setLanguage(machine: MachineDefinition, notation: string | undefined): void {
    this.view.dispatch({ effects: this.language.reconfigure(basicLanguage(machine, notation)) });
  }

  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const marks = diagnostics.map((diagnostic) => {
      const from = offsetOf(state.doc, diagnostic);
      const to = state.wordAt(from)?.to ?? from;
      const severity = diagnostic.severity === "note" ? ("info" as const) : diagnostic.severity;
      return {
        from,
        to: Math.max(to, Math.min(from + 1, state.doc.lineAt(from).to)),
        severity,
        message: inPageWords(diagnostic.message).text,
      };
    });
    this.view.dispatch(setDiagnostics(state, marks));
  }

  showDebugMarks(marks: DebugMarks, scrollToCurrent: boolean): void {
    const line = scrollToCurrent ? findBasicLine(this.view, marks.currentLine) : undefined;
    this.view.dispatch({ effects: showDebugMarks.of(marks) });
    if (!line) return;
    // Only the editor scrolls: on a phone the page must stay on the debugger's buttons.
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(line.from);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  goTo(place: Pick<Diagnostic, "line" | "column">): void {
    this.view.dispatch({ selection: { anchor: offsetOf(this.view.state.doc, place) }, scrollIntoView: true });
    this.view.focus();
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  /** As one step, which one undo takes back. */
  apply(repairs: readonly Repair[]): void {
    const { doc } = this.view.state;
    const changes = repairs.map(({ start, end, insert }) => ({
      from: offsetOf(doc, start),
      to: offsetOf(doc, end),
      insert,
    }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.isChangedByButton = true;
  }

  /** As one step too. */
  replaceText(text: string): void {
    this.view.dispatch({ changes: this.changeTo(text), annotations: isolateHistory.of("full") });
    this.isChangedByButton = true;
  }

  /** Shows what another tab has made of the text, which is not this one's to undo. */
  follow(text: string): void {
    const changes = this.changeTo(text);
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    if (changes) this.view.dispatch({ changes, annotations });
  }

  undo(): void {
    undo(this.view);
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  /** Only the part that differs, so that the cursor and the view stay where they are. */
  private changeTo(text: string): ChangeSpec | undefined {
    const { state } = this.view;
    const [old, wanted] = [state.doc.toString(), state.toText(text).toString()];
    if (old === wanted) return undefined;
    const shorter = Math.min(old.length, wanted.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === wanted[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === wanted.at(-1 - kept)) kept++;
    return { from, to: old.length - kept, insert: wanted.slice(from, wanted.length - kept) };
  }
}
