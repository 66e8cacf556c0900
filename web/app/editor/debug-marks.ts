import { type Extension, type Line, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, keymap } from "@codemirror/view";

/** By BASIC line number, so they stay right however the text is edited. */
export interface DebugMarks {
  breakpoints: readonly number[];
  currentLine: number | null;
}

export const showDebugMarks = StateEffect.define<DebugMarks>();

const marks = StateField.define<DebugMarks>({
  create: () => ({ breakpoints: [], currentLine: null }),
  update: (value, { effects }) => effects.findLast((effect) => effect.is(showDebugMarks))?.value ?? value,
});

class BreakpointMarker extends GutterMarker {
  override elementClass = "breakpoint";
}

const BREAKPOINT = new BreakpointMarker();
const CURRENT_LINE = Decoration.line({ class: "current-line" });

function basicNumberOf({ text }: Line): number {
  return Number(/^\s*(\d+)/.exec(text)?.[1]);
}

export function findBasicLine(
  { state: { doc } }: Pick<EditorView, "state">,
  basicLine: number | null,
): Line | undefined {
  for (let number = doc.lines; number >= 1; number--)
    if (basicNumberOf(doc.line(number)) === basicLine) return doc.line(number);
  return undefined;
}

/** The current line, and breakpoints set by a click in the margin or by F9. */
export function debugMarks(toggleBreakpoint: (line: number) => void): Extension {
  const toggleAt = ({ state }: EditorView, position: number): boolean => {
    const number = basicNumberOf(state.doc.lineAt(position));
    if (!Number.isNaN(number)) toggleBreakpoint(number);
    return true;
  };
  return [
    marks,
    gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      lineMarker: ({ state }, { from }) =>
        state.field(marks).breakpoints.includes(basicNumberOf(state.doc.lineAt(from))) ? BREAKPOINT : null,
      lineMarkerChange: ({ state, startState }) => state.field(marks) !== startState.field(marks),
      domEventHandlers: { click: (view, { from }) => toggleAt(view, from) },
    }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
    EditorView.decorations.compute([marks, "doc"], (state) => {
      const line = findBasicLine({ state }, state.field(marks).currentLine);
      return Decoration.set(line ? [CURRENT_LINE.range(line.from)] : []);
    }),
  ];
}
