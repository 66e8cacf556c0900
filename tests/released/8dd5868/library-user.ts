/** A program written against the library of 8dd5868. It uses every export, option and field. */
import {
  build,
  type CatalogueEntry,
  type Diagnostic,
  type Input,
  list,
  type Observation,
  type Options,
  openSession,
  type ProgramSession,
  readImage,
  TypeinError,
  tokenize,
} from "typein";

const listing: Input = '10 INPUT n\n20 PRlNT "TWICE ";n*2\n30 LPRINT n\n40 GO TO 99\n';
const errata = `version: 1
errata:
  - { line: 20, replace: PRlNT, with: PRINT, kind: scan, reason: Misread. }
  - { line: 40, replace: GO TO 99, with: STOP, kind: author, reason: No such line. }`;
const notes: string[] = [];
const options: Options = {
  name: "double.txt",
  machine: "spectrum48",
  video: "pal",
  ram: 48,
  notation: "typein",
  file: 1,
  errata,
  fixBugs: true,
  seed: 7,
  roms: undefined,
  onNote: (note: string) => void notes.push(note),
};

const sound = await tokenize(listing, options);
const faulty = await tokenize(listing, { ...options, errata: false });
const diagnostics: Diagnostic[] = faulty.diagnostics;
const tape: Uint8Array = await build(listing, { ...options, format: "tap" });
const image: { machine: string; files: CatalogueEntry[] } = await readImage(tape);

const session: ProgramSession = await openSession(tape, { realTape: true });
const waiting: Observation = session.run();
const ended: Observation = session.run('type "21\\n"; wait stop', { seconds: 30 });
const failures: (() => Promise<unknown>)[] = [
  () => list(listing, { machine: "spectrum48" }),
  () => list(listing, { machine: "no such machine" }),
  () => list(new Uint8Array()),
  () => openSession(tape, { roms: "no such folder" }),
];
const faults: unknown[] = [];
for (const fail of failures) faults.push(await fail().catch((error) => error instanceof TypeinError && error.fault));

console.log(
  JSON.stringify({
    sound: { ...sound, bytes: [...(sound.bytes ?? [])] },
    faulty: { ...faulty, diagnostics },
    wasTold: notes.length > 0,
    tape: [...tape],
    image,
    listed: await list(tape),
    waiting,
    ended,
    observed: session.observe(),
    screenshot: [...session.screenshot().subarray(0, 24)],
    faults,
  }),
);
