import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type EditorState, type Extension, type Line, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { Piece } from "../../../tokenizers/dialect.ts";
import { isHeaderLine } from "../../../tokenizers/header.ts";

const ADDRESS_MASK = 0xffff;
/** Smaller numbers are too common to be taken for addresses unless one of these comes just before. */
const PLAINLY_AN_ADDRESS = 256;
const ADDRESS_TAKERS = ["POKE", "PEEK", "CALL", "USR"];
const COMPLETION_TYPES = { keyword: "keyword", function: "function", operator: "keyword" } as const;

type LineParser = (line: Line) => Piece[];

function colours(view: EditorView, parse: LineParser): DecorationSet {
  const { doc } = view.state;
  const builder = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    for (const { kind, start, end } of parse(line)) {
      if (end > start) builder.add(line.from + start, line.from + end, Decoration.mark({ class: `basic-${kind}` }));
    }
  }
  return builder.finish();
}

function variableNames({ doc }: EditorState, parse: LineParser, beingTyped: number): Set<string> {
  const names = new Set<string>();
  for (let number = 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    for (const { kind, start, end } of parse(line)) {
      if (kind === "variable" && line.from + start !== beingTyped) names.add(line.text.slice(start, end));
    }
  }
  return names;
}

function completions(
  context: CompletionContext,
  { dialect }: MachineDefinition,
  parse: LineParser,
): CompletionResult | null {
  const word = context.matchBefore(/[A-Za-z][\w$]*/);
  const line = context.state.doc.lineAt(context.pos);
  const column = context.pos - line.from;
  const isInText = parse(line).some(
    ({ kind, start, end }) => ["string", "remark", "data"].includes(kind) && start < column && column <= end,
  );
  if (!word || isInText || (word.text.length < 2 && !context.explicit)) return null;
  const keywords = dialect.keywords.map(({ name, kind }) => ({ label: name, type: COMPLETION_TYPES[kind] }));
  const variables = [...variableNames(context.state, parse, word.from)].map((label) => ({ label, type: "variable" }));
  return { from: word.from, options: [...keywords, ...variables] };
}

function addressTooltip(line: Line, position: number, machine: MachineDefinition, parse: LineParser): Tooltip | null {
  const pieces = parse(line).filter(({ kind }) => kind !== "punctuation");
  const index = pieces.findIndex(
    ({ kind, start, end }) => kind === "number" && line.from + start <= position && position <= line.from + end,
  );
  const { value, start, end } = pieces[index] ?? {};
  if (value === undefined || !Number.isInteger(value)) return null;
  const known = machine.knownAddresses.find(({ address }) => address === (value & ADDRESS_MASK));
  if (!known || (known.address < PLAINLY_AN_ADDRESS && !ADDRESS_TAKERS.includes(pieces[index - 1]?.name ?? "")))
    return null;
  const dom = Object.assign(document.createElement("div"), { className: "address-note" });
  dom.append(Object.assign(document.createElement("b"), { textContent: known.name }), ` ${known.meaning}`);
  return { pos: line.from + start, end: line.from + end, above: true, create: () => ({ dom }) };
}

/** Colours, completion and address notes, all from the machine's own parser. */
export function basicLanguage(machine: MachineDefinition, notation: string | undefined): Extension {
  const parse: LineParser = ({ text }) =>
    isHeaderLine(text)
      ? [{ kind: "remark", start: 0, end: text.length }]
      : machine.dialect.parseLine(text, { notation }).pieces;
  return [
    EditorView.outerDecorations.of((view) => colours(view, parse)),
    // Enter must end the line: a short variable's name is often the start of a keyword.
    autocompletion({ override: [(context) => completions(context, machine, parse)], selectOnOpen: false }),
    hoverTooltip(({ state }, position) => addressTooltip(state.doc.lineAt(position), position, machine, parse)),
  ];
}
