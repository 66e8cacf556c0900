/** Shows each line of the editor under its strip of the page, with its doubts marked in both. */
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { followEdits, type OpenDoubt } from "./follow-edits.ts";
import type { PagePictures } from "./page-canvas.ts";
import type { Proof, StoredLine } from "./proof.ts";
import { MARGIN, stripOf } from "./strip.ts";

class Strip extends WidgetType {
  private readonly line: StoredLine;
  private readonly doubts: readonly OpenDoubt[];
  private readonly pictures: PagePictures;

  constructor(line: StoredLine, doubts: readonly OpenDoubt[], pictures: PagePictures) {
    super();
    this.line = line;
    this.doubts = doubts;
    this.pictures = pictures;
  }

  override eq(other: Strip): boolean {
    const marked = ({ doubts }: Strip): string => doubts.map(({ id }) => id).join();
    return other.line === this.line && other.pictures === this.pictures && marked(other) === marked(this);
  }

  override get estimatedHeight(): number {
    return this.line.rows.length * 22 + 8;
  }

  toDOM(): HTMLElement {
    return stripOf(this.line, this.doubts, this.pictures);
  }
}

const theme = EditorView.theme({
  ".cm-content, .cm-gutters": { fontSize: "1.05rem" },
  ".strip": { padding: `0.5rem 0 0 calc(6px - ${MARGIN}ch)` },
  ".strip canvas": { display: "block", maxWidth: "100%" },
  ".doubt": { outline: "2px solid var(--accent)", borderRadius: "2px", background: "var(--highlight)" },
});

export function strips(proof: Proof, pictures: PagePictures): Extension {
  const decorate = ({ doc }: EditorState): DecorationSet => {
    const { lines, doubts } = followEdits(proof, doc.toString());
    const above = lines.map(({ line, from }) => {
      const widget = new Strip(
        line,
        doubts.filter((doubt) => doubt.line === line),
        pictures,
      );
      return Decoration.widget({ widget, block: true, side: -1 }).range(from);
    });
    const marks = doubts.map(({ from, to, reason }) => {
      const mark = Decoration.mark({ class: "doubt", attributes: { title: reason } });
      return mark.range(from < to ? from : Math.max(0, from - 1), Math.max(to, 1));
    });
    return Decoration.set([...above, ...marks], true);
  };
  const field = StateField.define({
    create: decorate,
    update: (decorations, change) => (change.docChanged ? decorate(change.state) : decorations),
    provide: (it) => EditorView.decorations.from(it),
  });
  return [field, theme];
}
