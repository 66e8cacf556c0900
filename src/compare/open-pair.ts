/** Opens two inputs, each of which may say what machine the other is for. */
import { headerEntries } from "../../tokenizers/header.ts";
import { TypeinError, unlessRefused } from "../errors.ts";
import { isError } from "../intake/diagnostics.ts";
import { AmbiguousMachineError } from "../intake/errors.ts";
import { modelsOf } from "../intake/families.ts";
import { openSource } from "../intake/open-source.ts";
import type { Source, SourceOptions } from "../intake/source.ts";

const HEAD_SIZE = 32;

export interface Unopened {
  bytes: Uint8Array;
  options: SourceOptions;
}

/** `choice` was made for both inputs, and is nothing to one that holds a single program. */
async function openChoosing(input: Unopened, choice?: string): Promise<{ source: Source; passedOver?: unknown }> {
  const open = (more: Partial<SourceOptions>): Promise<Source> =>
    openSource(input.bytes, { ...input.options, ...more });
  if (choice === undefined || input.options.choice !== undefined) return { source: await open({}) };
  try {
    return { source: await open({ choice }) };
  } catch (error) {
    if (!(error instanceof TypeinError) || error.fault !== "usage") throw error;
    const source = await open({});
    if (source.catalogue.filter(({ isBasic }) => isBasic).length > 1) throw error;
    return { source, passedOver: error };
  }
}

function faultsOf({ diagnostics }: Source): number {
  return diagnostics.filter((found) => isError(found) || ["syntax", "needs-other-model"].includes(found.code)).length;
}

function asTheOtherIs(source: Source): Source {
  const note = `The listing is taken to be for the ${source.machine.title}, as the other is; --machine chooses another.`;
  return { ...source, notes: [note, ...source.notes] };
}

/** Whether its machine was only inferred from its text. */
function isGuessed({ listing, medium, exhibit }: Source, { options }: Unopened): boolean {
  const isStated = options.machine !== undefined || exhibit !== undefined || medium?.image !== undefined;
  return !isStated && listing !== undefined && headerEntries(listing.corrected, "machine").length === 0;
}

/**
 * A bare listing that is faultless for the other input's machine need not be tried in every dialect, which is most of
 * the time that a long one takes.
 */
async function openIfFitting(input: Unopened, { machine }: Source): Promise<Source | undefined> {
  const { bytes, options } = input;
  if (options.machine !== undefined || !/^\s*\d+ /.test(new TextDecoder().decode(bytes.subarray(0, HEAD_SIZE))))
    return undefined;
  let isBare = false;
  const onRows: SourceOptions["onRows"] = (_, rows) => {
    isBare = rows.every(({ role }) => role === "line");
  };
  const source = await openSource(bytes, { ...options, machine: machine.name, onRows }).catch(unlessRefused);
  return source && isBare && isGuessed(source, input) && faultsOf(source) === 0 ? asTheOtherIs(source) : undefined;
}

export async function openPair(a: Unopened, b: Unopened, choice?: string): Promise<[Source, Source]> {
  const inputs = [a, b];
  const passedOver: unknown[] = [];
  const open = async (at: number, more: Partial<SourceOptions> = {}): Promise<Source> => {
    const { bytes, options } = inputs[at];
    const opened = await openChoosing({ bytes, options: { ...options, ...more } }, choice);
    passedOver[at] = opened.passedOver;
    return opened.source;
  };
  const unlessTied = (error: unknown): undefined => {
    if (!(error instanceof AmbiguousMachineError)) throw error;
  };
  const alone = await open(0).catch(unlessTied);
  const fitting = alone && choice === undefined && faultsOf(alone) === 0 && (await openIfFitting(b, alone));
  if (fitting) return [alone, fitting];
  const beside = (other?: Source): Partial<SourceOptions> => ({
    candidates: other && [other.machine.name],
    settlesTies: true,
  });
  const second = await open(1, beside(alone));
  const sources: [Source, Source] = [alone ?? (await open(0, beside(second))), second];
  if (passedOver.every(Boolean)) throw passedOver[0];

  // A family's usual model is what is taken where nothing speaks for another, so it gives way first.
  const order = sources[0].machine === modelsOf(sources[0].machine)[0] && faultsOf(sources[0]) > 0 ? [0, 1] : [1, 0];
  for (const at of order) {
    const [own, { machine }] = [sources[at], sources[1 - at]];
    if (own.machine === machine || !isGuessed(own, inputs[at])) continue;
    const interpreterFor = machine.isExtended ? machine.family : undefined;
    const again = await open(at, { machine: machine.name, interpreterFor }).catch(unlessRefused);
    if (!again?.listing || faultsOf(again) > faultsOf(own)) continue;
    if (again.listing.printed.length < (own.listing?.printed.length ?? 0)) continue;
    sources[at] = asTheOtherIs(again);
  }
  return sources;
}
