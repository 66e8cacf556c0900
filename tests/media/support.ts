import { listSource } from "../../src/intake/list-source.ts";
import { openSource } from "../../src/intake/open-source.ts";
import type { SourceOptions } from "../../src/intake/source.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { drive, untilIdle } from "../../src/session/headless.ts";
import { Session, type SessionOptions } from "../../src/session/session.ts";
import { programOf } from "../support/machines.ts";
import { testRoms } from "../support/sessions.ts";

type Content = string | Uint8Array;

export const bytesOf = (content: Content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;
export const given = (files: Record<string, Content>) =>
  Object.entries(files).map(([name, content]) => ({ name, bytes: bytesOf(content) }));

export const open = (content: Content, options: Partial<SourceOptions> = {}) =>
  openSource(bytesOf(content), { file: "in", ...options });

export const formatOf = (machine: string, name: string) => machineNamed(machine).formats.find((it) => it.name === name);

export const program = (machine: string, text: string, name = "") => ({
  ...programOf(machineNamed(machine), text),
  name,
});

/** An image of the listings, each under its name. */
export const imageOf = (machine: string, format: string, listings: Record<string, string>): Uint8Array =>
  formatOf(machine, format).write(Object.entries(listings).map(([name, text]) => program(machine, text, name)));

/** The numbered lines of a source's program. */
export const linesOf = (source) =>
  listSource(source)
    .text.split("\n")
    .filter((line) => /^\d/.test(line));

export async function finished(source, options: SessionOptions = {}, seconds = 20) {
  const session = await Session.open(source, testRoms, options);
  session.finishLoading();
  drive(session, untilIdle(session, seconds));
  return session;
}

/** The screen after a run, with single spaces. */
export async function screenOf(content: Content, options: Partial<SourceOptions> & SessionOptions = {}) {
  const session = await finished(await open(content, options), options);
  return session.observe().screen.join(" ").replace(/\s+/g, " ");
}

/** Lines 10, 20 and so on, of one length. */
export const numberedLines = (count: number) =>
  Array.from({ length: count }, (_, index) => `${10 * (index + 1)} PRINT "THIS IS LINE ${1000 + index} OF THE TEST"`);

export function indexOfText(bytes: Uint8Array, text: string) {
  const index = Buffer.from(bytes).indexOf(text, 0, "latin1");
  if (index < 0) throw new Error(`"${text}" is not in the image`);
  return index;
}
