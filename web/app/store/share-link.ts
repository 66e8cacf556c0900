import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromUint8Array, toUint8Array } from "js-base64";
import { TypeinError } from "../../../src/errors.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import type { StoredListing } from "./records.ts";

const VERSION = 1;
/** Several times the longest listing that fits in any of the machines. */
const MOST_BYTES = 2 << 20;

export type SharedListing = Pick<StoredListing, "name" | "machine" | "text" | "notation">;

/** `#/share/VERSION/DATA`. A fragment is never sent to a server. */
export function shareFragment({ name, machine, text, notation }: SharedListing): string {
  const packed = deflateSync(strToU8(JSON.stringify({ name, machine, text, notation })), { level: 9 });
  return `#/share/${VERSION}/${fromUint8Array(packed, true)}`;
}

function unpack(data: string): Partial<Record<keyof SharedListing, unknown>> {
  try {
    return JSON.parse(strFromU8(inflateSync(toUint8Array(data), { out: new Uint8Array(MOST_BYTES) }))) ?? {};
  } catch {
    return {};
  }
}

export function readShareLink(version: string, data: string): SharedListing {
  if (Number(version) > VERSION)
    throw new TypeinError("input", "This link was made by a later typein than this site has.");
  const { name, machine, text, notation } = unpack(data);
  if (typeof name !== "string" || typeof machine !== "string" || typeof text !== "string") {
    throw new TypeinError("input", "This link is damaged or cut short. Ask for it to be sent again, whole.");
  }
  return {
    name,
    machine: machineNamed(machine).name,
    text,
    notation: typeof notation === "string" ? notation : undefined,
  };
}
