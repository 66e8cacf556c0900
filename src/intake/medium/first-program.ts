import { TypeinError } from "../../errors.ts";
import type { Holding } from "../source.ts";
import { type FileRequest, requestsOf } from "./file-requests.ts";
import { requestFor } from "./given-files.ts";

/** More programs than this are a collection, and not one program in parts. */
const MOST_PARTS = 32;

/**
 * Of the programs in a folder or a zip, the index of the one to start: the first, unless another loads it. Then it is
 * the one that loads the most of the others.
 */
export async function firstProgramOf(holdings: readonly Holding[]): Promise<number | undefined> {
  const programs = holdings.filter(({ isBasic }) => isBasic);
  if (programs.length < 2 || programs.length > MOST_PARTS) return undefined;
  const requests: FileRequest[][] = [];
  for (const program of programs) requests.push(await requestsOrNone(program));
  const loads = (loader: number, part: number): boolean =>
    loader !== part && requestFor(programs[part].name, requests[loader]) !== undefined;
  const indexes = [...programs.keys()];
  const isLoaded = (part: number): boolean => indexes.some((loader) => loads(loader, part));
  if (!isLoaded(0)) return undefined;
  const rankOf = (loader: number): number =>
    indexes.filter((part) => loads(loader, part)).length * (isLoaded(loader) ? 1 : MOST_PARTS);
  const ranks = indexes.map(rankOf);
  return holdings.indexOf(programs[ranks.indexOf(Math.max(...ranks))]);
}

async function requestsOrNone(holding: Holding): Promise<FileRequest[]> {
  try {
    return requestsOf(await holding.open());
  } catch (error) {
    if (error instanceof TypeinError) return [];
    throw error;
  }
}
