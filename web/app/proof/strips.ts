/** Shows each line of the editor under its strip of the page, with its doubts marked in both. */
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { followEdits, type OpenDoubt } from "./follow-edits.ts";
import { centreOf, drawPart, type PagePictures, uprightView, type View } from "./page-canvas.ts";
import type { Proof, StoredCell, StoredLine } from "./proof.ts";

const PIXELS_A_CELL = 24;
/** In cells. */
const MARGIN = 0.25;
const STRIP_HEIGHT = 1.9;

function distanceBetween(first: StoredCell, second: StoredCell): number {
  const [from, to] = [centreOf(first.box), centreOf(second.box)];
  return first.page === second.page ? Math.hypot(to.x - from.x, to.y - from.y) : Number.POSITIVE_INFINITY;
}

/** A line's cells, parted where the print goes on to another row. A space put in at a join has no place of its own. */
function rowsOf({ cells }: StoredLine): StoredCell[][] {
  const rows: StoredCell[][] = [];
  for (const cell of cells) {
    const last = rows.at(-1)?.at(-1);
    const step = last ? distanceBetween(last, cell) : Number.POSITIVE_INFINITY;
    if (step > 3 * Math.max(cell.box.width, cell.box.height)) rows.push([cell]);
    else if (step > 0) rows.at(-1)?.push(cell);
  }
  return rows;
}

/** Follows the row's own slope, which a photograph changes from row to row. */
function viewOf(cells: readonly StoredCell[], turns: number): View & { pitch: number } {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const [from, to] = [uprightView(first.box, turns), centreOf(last.box)];
  const length = distanceBetween(first, last);
  const pitch = cells.length > 1 ? length / (cells.length - 1) : from.width;
  const angle = cells.length > 1 ? Math.atan2(to.y - from.y, to.x - from.x) : from.angle;
  const [width, height] = [length + pitch * (1 + 2 * MARGIN), pitch * STRIP_HEIGHT];
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width, height, angle, pitch };
}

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
    const strip = document.createElement("div");
    strip.className = "strip";
    for (const cells of rowsOf(this.line)) {
      const [{ page }] = cells;
      const picture = this.pictures.get(page);
      if (!picture) continue;
      const { pitch, ...view } = viewOf(cells, picture.turns);
      const marks = this.doubts.flatMap((doubt) => (doubt.page === page ? [doubt.box] : []));
      const canvas = strip.appendChild(document.createElement("canvas"));
      drawPart(canvas, picture, view, marks, PIXELS_A_CELL / pitch);
      // A cell of the print is as wide as a character of the text below it.
      canvas.style.width = `${canvas.width / PIXELS_A_CELL}ch`;
    }
    return strip;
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
