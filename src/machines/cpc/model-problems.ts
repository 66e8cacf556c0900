import type { ParsedLine, Piece } from "../../../tokenizers/dialect.ts";
import type { ModelProblem } from "../definition.ts";
import { CALLS_OF_6128, hexAddress, type SystemAddress, systemAddresses } from "./addresses.ts";
import { CPC_464, type Model, otherModel } from "./models.ts";

const MEMORY_WORDS = ["PEEK", "POKE", "CALL"];
const DISK_COMMAND = /^\|(A|B|CPM|DIR|DRIVE|ERA|REN|USER|(DISC|TAPE)(\.IN|\.OUT)?)$/i;

interface Literal {
  piece: Piece;
  address: number;
  afterCall: boolean;
}

/** What the line takes from the other model: its system variables, its firmware calls or its disk commands. */
export function modelProblems(model: Model, { pieces }: ParsedLine, text: string): ModelProblem[] {
  const other = otherModel(model);
  const problems: ModelProblem[] = [];
  const warn = ({ start, end }: Piece, code: string, message: string): void => {
    problems.push({ start, end, severity: "warning", code, message, worksOn: other.name });
  };

  const literals = addressesIn(pieces, text);
  for (const { piece, address, afterCall } of literals) {
    const call = model === CPC_464 && afterCall && CALLS_OF_6128.find((entry) => entry.address === address);
    if (call) warn(piece, "other-model-address", `${hexAddress(address)} is ${call.name} only on the ${other.title}`);

    const theirs = systemAddresses(other).find((variable) => holds(variable, address));
    if (!theirs || afterCall) continue;
    const ours = systemAddresses(model).find(({ name }) => name === theirs.name);
    // A line that names both places is telling the models apart.
    if (ours && literals.some((literal) => holds(ours, literal.address))) continue;
    const here = ours ? `use ${hexAddress(ours.address + address - theirs.address)}` : "there is no such variable";
    const there = `${hexAddress(address)} is a system variable of the ${other.title} (${theirs.name})`;
    warn(piece, "other-model-address", `${there}; on the ${model.title} ${here}`);
  }

  for (const piece of model.hasDisk ? [] : pieces) {
    if (piece.kind !== "keyword" || !DISK_COMMAND.test(piece.name ?? "")) continue;
    warn(piece, "needs-disk", `${piece.name} needs AMSDOS, which the ${model.title} lacks; the ${other.title} has it`);
  }
  return problems;
}

/** Hexadecimal numbers, and in a line that uses memory, decimal ones too. Addresses can be written as negative. */
function addressesIn(pieces: readonly Piece[], text: string): Literal[] {
  const usesMemory = pieces.some(({ kind, name = "" }) => kind !== "variable" && MEMORY_WORDS.includes(name));
  return pieces.flatMap((piece, index) => {
    if (piece.kind !== "number" || piece.value === undefined || Math.abs(piece.value) > 0xffff) return [];
    const hexadecimal = text[piece.start] === "&";
    const before = pieces[index - 1]?.name;
    const address = (before === "-" && !hexadecimal ? -piece.value : piece.value) & 0xffff;
    return hexadecimal || usesMemory ? [{ piece, address, afterCall: before === "CALL" }] : [];
  });
}

function holds({ address: start, size }: SystemAddress, address: number): boolean {
  return address >= start && address < start + size;
}
