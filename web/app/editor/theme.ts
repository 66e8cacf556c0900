import { EditorView } from "@codemirror/view";

/** The page's custom properties reach into the editor's shadow root, so one theme serves light and dark. */
export const editorTheme = EditorView.theme({
  "&": { maxHeight: "max(15rem, 100vh - 27rem)", color: "var(--ink)", background: "var(--sheet)", fontSize: "0.9rem" },
  "&.cm-focused": { outline: "2px solid var(--focus)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content, .cm-gutter": { minHeight: "10rem" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--ink)" },
  ".cm-line": { paddingLeft: "calc(0.4rem + 4ch)", textIndent: "-4ch", wordBreak: "break-all" },
  ".cm-line span": { wordBreak: "normal" },
  ".cm-gutters": { background: "var(--well)", border: "none" },
  ".breakpoints .cm-gutterElement": { width: "1.5rem", cursor: "pointer", textAlign: "center", color: "var(--accent)" },
  ".breakpoints .cm-gutterElement:hover::before": { content: '"○"' },
  ".breakpoints .cm-gutterElement.breakpoint::before": { content: '"●"' },
  ".current-line": { background: "var(--highlight)" },
  ".cm-tooltip, .cm-panels": { color: "var(--ink)", background: "var(--paper)", border: "1px solid var(--rule)" },
  ".cm-button, .cm-textfield": { color: "var(--ink)", background: "var(--sheet)" },
  ".address-note, .cm-diagnostic": { maxWidth: "26rem", padding: "0.4rem 0.6rem", fontFamily: "var(--sans)" },
  ".basic-lineNumber, .basic-lineReference": { color: "var(--soft)", fontWeight: "bold" },
  ".basic-keyword": { color: "var(--blue)", fontWeight: "bold" },
  ".basic-function": { color: "var(--violet)" },
  ".basic-number": { color: "var(--amber)" },
  ".basic-string, .basic-data": { color: "var(--green)" },
  ".basic-remark": { color: "var(--soft)", fontStyle: "italic" },
  ".basic-invalid": { color: "var(--accent)" },
});
