import { openSource } from "../../src/intake/open-source.ts";
import type { SourceOptions } from "../../src/intake/source.ts";
import { CATALOGUE } from "../../src/node/exhibits/catalogue.generated.ts";
import { drive } from "../../src/session/headless.ts";
import { parseScript } from "../../src/session/script/parse-script.ts";
import { ScriptRunner } from "../../src/session/script/script-runner.ts";
import { type FirmwareSource, Session, type SessionOptions } from "../../src/session/session.ts";
import { firmwareFor } from "./machines.ts";

export const testRoms: FirmwareSource = { firmwareFor: async (firmware) => firmwareFor({ firmware }) };

export function exhibitNamed(name: string) {
  const exhibit = CATALOGUE.find((candidate) => candidate.name === name);
  if (!exhibit) throw new Error(`no exhibit ${name}: run "npm run generate"`);
  return exhibit;
}

/** A session that is about to run the first line of a listing, an article or an image. */
export async function sessionOf(input: string | Uint8Array, options: Partial<SourceOptions> & SessionOptions = {}) {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  const source = await openSource(bytes, { file: "test", exhibits: CATALOGUE, ...options });
  const session = await Session.open(source, testRoms, options);
  session.finishLoading();
  return session;
}

export function play(session: Session, script: string, seconds = 3600) {
  const steps = parseScript({ text: script, file: "script", line: 1 }, session.source.machine);
  drive(session, new ScriptRunner(session).run(steps, seconds));
  return session.observe();
}
