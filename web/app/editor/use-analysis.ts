import { useEffect, useState } from "preact/hooks";
import type { CodesByNumber } from "../../../src/intake/checksums/by-number.ts";
import type { Diagnostic } from "../../../src/intake/source.ts";
import { messageOf } from "../../player/failures.ts";
import type { Repair } from "../../player/protocol.ts";
import { atDesk } from "../desk.ts";
import { runOptions } from "../machine.ts";
import type { StoredListing } from "../store/records.ts";
import { textInput } from "./listing-input.ts";

const CHECK_AFTER_MS = 250;
/** Repair is slower, and a line half typed is not damage. */
const REPAIR_AFTER_MS = 700;

/** Repairs hold offsets, so they fit only the text that they were made for. */
export interface FoundRepairs {
  text: string;
  repairs: Repair[];
}

/** The latest diagnostics and repairs, which follow the text after a pause. */
export function useAnalysis(
  listing: StoredListing,
  codes?: CodesByNumber,
): { diagnostics?: Diagnostic[]; found?: FoundRepairs } {
  const [diagnostics, setDiagnostics] = useState<Diagnostic[]>();
  const [found, setFound] = useState<FoundRepairs>();
  const { text, machine, notation } = listing;
  const { ramKb } = runOptions.value;
  useEffect(() => {
    const input = { ...textInput(listing), ramKb };
    let isCurrent = true;
    const asDiagnostic = (error: unknown): Diagnostic[] => [
      {
        file: input.file,
        line: 1,
        column: 1,
        basicLine: null,
        severity: "error",
        code: "unreadable",
        message: messageOf(error),
      },
    ];
    const check = async (): Promise<void> => {
      const result = await atDesk((desk) => desk.check(input, codes)).catch(asDiagnostic);
      if (isCurrent) setDiagnostics(result);
    };
    const repair = async (): Promise<void> => {
      // Whatever stops a repair stops the check too, which reports it.
      const repairs = await atDesk((desk) => desk.repairs(input, codes)).catch(() => []);
      if (isCurrent) setFound({ text, repairs });
    };
    const timers = [setTimeout(check, CHECK_AFTER_MS), setTimeout(repair, REPAIR_AFTER_MS)];
    return () => {
      isCurrent = false;
      for (const timer of timers) clearTimeout(timer);
    };
  }, [text, machine, notation, ramKb, JSON.stringify(codes ?? {})]);
  return { diagnostics, found };
}
