import type { MachineDefinition } from "../../machines/definition.ts";
import { type CodedLine, checksumSchemeOf } from "../checksums/verify.ts";
import { isFault } from "../line-text.ts";
import { editText } from "../text/traced.ts";
import { weighedByChecksum } from "./checksum-repairs.ts";
import { dataRepairs } from "./data-repairs.ts";
import { editsOf } from "./errata-of.ts";
import { standInsFor } from "./missing-characters.ts";
import { overlaps, type Proposal, proposalsOf } from "./proposals.ts";
import { ScanConfusions } from "./scan-confusions.ts";
import type { Vocabulary } from "./search/vocabulary.ts";
import { smallLetterRepairs } from "./small-letters.ts";
import { strayCaseRepairs } from "./stray-case.ts";
import { Survey } from "./survey.ts";
import { wordDoubts } from "./word-doubts.ts";

/** What to change in each line of a listing that may have been through OCR, and what to suggest. */
export function mendLines(machine: MachineDefinition, notation: string, lines: readonly CodedLine[]): Proposal[][] {
  const confusions = new ScanConfusions();
  const latticeOf = (index: number) => confusions.latticeOf(lines[index].text);
  const survey = new Survey(machine, notation, { length: lines.length, latticeOf, confusions });
  const { proposals, isScan } = proposalsOf(survey);
  const doubts = isScan ? wordDoubts(lines.map(({ text }, index) => ({ text, tokens: survey.tokens[index] }))) : [];
  const capitals = isScan ? smallLetterRepairs(survey) : [];
  const strays = isScan ? strayCaseRepairs(survey) : [];
  const mended = lines.map(({ text, code }, index) => ({ text: editText(text, editsOf(proposals[index])), code }));
  const scheme = (checksumSchemeOf(lines, notation) ?? checksumSchemeOf(mended, notation))?.scheme;

  return lines.map(({ text, code }, index) => {
    const standIns = standInsFor(text, survey.vocabulary);
    const data = dataRepairs(survey.tokens[index], latticeOf(index)).map((it) => ({ ...it, isSure: isScan }));
    // Where stand-ins make the line lawful, it was no misreading that the search found.
    const isExplained =
      standIns.length > 0 && faultsIn(editText(text, editsOf(standIns)), survey.vocabulary).length === 0;
    const searched = proposals[index].filter(({ isForced }) => !(isExplained && isForced));
    let found = withoutClashes([
      ...(capitals[index] ?? []),
      ...searched.filter(({ isSure }) => isSure),
      ...(strays[index] ?? []),
      ...searched.filter(({ isSure }) => !isSure),
      ...standIns,
      ...data,
      ...(doubts[index] ?? []),
    ]);
    if (scheme && code !== undefined) found = weighedByChecksum(index, found, { scheme, code, notation }, survey);
    return doingNoHarm(text, found, survey.vocabulary);
  });
}

function withoutClashes(proposals: readonly Proposal[]): Proposal[] {
  const kept: Proposal[] = [];
  for (const proposal of proposals) {
    const clashes = ({ edits }: Proposal): boolean =>
      edits.some(
        (edit) =>
          edit.end > edit.start && proposal.edits.some((other) => other.end > other.start && overlaps(edit, other)),
      );
    if (!kept.some(clashes)) kept.push(proposal);
  }
  return kept;
}

function faultsIn(text: string, vocabulary: Vocabulary): ReturnType<Vocabulary["parse"]>["problems"] {
  return vocabulary.parse(text).problems.filter(isFault);
}

/** Repairs that would leave more faults than they found are only suggested, and a fault that stays is marked. */
function doingNoHarm(text: string, proposals: Proposal[], vocabulary: Vocabulary): Proposal[] {
  const before = faultsIn(text, vocabulary);
  if (proposals.length === 0 && before.length === 0) return [];
  const after = faultsIn(editText(text, editsOf(proposals.filter(({ isSure }) => isSure))), vocabulary);
  const isHarmful = after.length > before.length;
  const weighed = isHarmful ? proposals.map((it) => ({ ...it, isSure: false })) : proposals;
  const [fault] = isHarmful ? before : after;
  if (!fault || weighed.some(({ isSure, isForced }) => isForced && !isSure)) return weighed;
  // The fault's place is in the mended line, so it is moved back past the repairs before it.
  let start = fault.start;
  for (const edit of editsOf(weighed.filter(({ isSure }) => isSure))) {
    if (edit.start < start) start = Math.max(edit.start, start - edit.text.length + edit.end - edit.start);
  }
  start = Math.min(start, text.length - 1);
  const end = Math.min(text.length, start + Math.max(1, fault.end - fault.start));
  return [
    ...weighed,
    { start, end, edits: [], reason: `No likely reading was found: ${fault.message}`, isSure: false },
  ];
}
