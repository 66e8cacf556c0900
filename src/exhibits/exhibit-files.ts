import { isScalar, LineCounter, parseDocument } from "yaml";
import * as z from "zod";
import { PACES } from "../machines/definition.ts";
import { MACHINES } from "../machines/registry.ts";
import { PAGES_FORM, parsePages } from "../reader/choice.ts";
import { parseErrata } from "./errata-file.ts";
import type { Claim, Exhibit, ScriptText } from "./exhibit.ts";
import { isFingerprint } from "./fingerprint.ts";
import { parseYamlFile } from "./yaml-file.ts";

const VERSION = 1;

export interface TextFile {
  file: string;
  text: string;
}

export interface ExhibitFiles {
  description: TextFile;
  errata?: TextFile;
  claims?: TextFile;
  reconstruction?: TextFile;
}

const prose = z.string().trim().min(1, "must not be empty");
const machineName = z.enum(MACHINES.map(({ name }) => name));

const MOST_OVERLAYS = 16;

const pathInFolder = prose
  .transform((path) => path.replaceAll("\\", "/").normalize())
  .refine(
    (path) => !/^(\/|[a-z]:)|(^|\/)\.\.(\/|$)|\0/i.test(path),
    "must name a file inside the exhibit's folder: move the file there",
  )
  .transform((path) => path.replace(/(?<=^|\/)(\.?\/)+/g, ""));
const page = z.union([z.string(), z.int()]);

const programChoice = {
  program: pathInFolder.optional(),
  file: z.union([prose, z.int().min(1).transform(String)], "expected a name, or a number from 1").optional(),
  pages: z
    .union([page, z.array(page)], `expected ${PAGES_FORM}`)
    .transform(String)
    .refine((text) => parsePages(text), `expected ${PAGES_FORM}`)
    .optional(),
};

const overlay = z
  .strictObject(programChoice, 'expected "program", "file" or "pages", each with its value')
  .refine((choice) => Object.keys(choice).length > 0, 'needs "program", "file" or "pages"');

const descriptionFile = z.strictObject({
  version: z.literal(VERSION),
  title: prose,
  machine: machineName,
  summary: prose.default(""),
  citation: z
    .strictObject({
      author: prose.optional(),
      publication: prose.optional(),
      date: z.union([prose, z.int().transform(String)]).optional(),
      url: z.url({ protocol: /^https?$/ }).optional(),
    })
    .default({}),
  "how-to-play": prose.default(""),
  "prints-listing": z.boolean().default(true),
  fingerprints: z.array(z.string().refine(isFingerprint, 'is not as "typein fingerprint" prints one')).default([]),
  poster: z.string().optional(),
  "original-poster": z.string().optional(),
  ...programChoice,
  overlay: z.preprocess((given) => [given].flat(), z.array(overlay).min(1).max(MOST_OVERLAYS)).optional(),
});

const claimEntry = z
  .strictObject({
    says: prose,
    verdict: z.enum(["confirmed", "contradicted", "illustrated", "untested"]),
    found: prose,
    basis: z.enum(["original", "firmware", "reconstruction"]).default("original"),
    listing: z.string().optional(),
    machines: z.array(machineName).min(1).optional(),
    "fix-bugs": z.boolean().optional(),
    seed: z.int().min(0).optional(),
    pace: z.enum(PACES).optional(),
    setup: z.string().optional(),
    test: z
      .string()
      .regex(/\b(expect|wait)\b/i, "must expect or wait for something")
      .optional(),
    instead: z.string().optional(),
  })
  .refine(
    ({ verdict, test }) => (verdict === "untested") === (test === undefined),
    'a claim has a "test", unless its verdict is untested',
  )
  .refine(
    ({ basis, listing, test }) => (listing !== undefined) === (basis === "firmware" && test !== undefined),
    'a "listing" goes with the basis firmware',
  )
  .refine(
    ({ basis, verdict }) => verdict === "untested" || (verdict === "illustrated") === (basis === "reconstruction"),
    "the verdict illustrated goes with the basis reconstruction",
  );

const claimsFile = z.strictObject({ version: z.literal(VERSION), claims: z.array(claimEntry).nullable() });

/** Looks up a script in a YAML file along with the line where it starts, so that its mistakes are reported by line. */
function scriptFinder({ file, text }: TextFile): (...path: (string | number)[]) => ScriptText | undefined {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, { lineCounter });
  const values = yaml.toJS();
  return (...path) => {
    const script: unknown = path.reduce((parent, key) => parent?.[key], values);
    if (typeof script !== "string") return undefined;
    const node = yaml.getIn(path, true);
    if (!isScalar(node)) return { text: script, file, line: 1 };
    const start = node.range?.[0] ?? 0;
    const { line, col } = lineCounter.linePos(start);
    if (!node.type?.startsWith("BLOCK"))
      return { text: script, file, line, indent: node.type === "PLAIN" ? col - 1 : col };
    return { text: script, file, line: line + 1, indent: /\n( *)\S/.exec(text.slice(start))?.[1].length };
  };
}

function parseClaims(source: TextFile): Claim[] {
  const { claims } = parseYamlFile(source.text, source.file, claimsFile, VERSION);
  const scriptAt = scriptFinder(source);
  return (claims ?? []).map((entry, index) => ({
    says: entry.says,
    recorded: entry.verdict,
    found: entry.found,
    basis: entry.basis,
    machines: entry.machines,
    fixBugs: entry["fix-bugs"],
    seed: entry.seed,
    pace: entry.pace,
    listing: scriptAt("claims", index, "listing"),
    setup: scriptAt("claims", index, "setup"),
    test: scriptAt("claims", index, "test"),
    instead: scriptAt("claims", index, "instead"),
  }));
}

export function parseExhibit(name: string, { description, errata, claims, reconstruction }: ExhibitFiles): Exhibit {
  const entry = parseYamlFile(description.text, description.file, descriptionFile, VERSION);
  return {
    name,
    title: entry.title,
    machine: entry.machine,
    summary: entry.summary,
    citation: entry.citation,
    howToPlay: entry["how-to-play"],
    fingerprints: entry.fingerprints,
    printsListing: entry["prints-listing"],
    program: entry.program,
    file: entry.file,
    pages: entry.pages,
    overlays: entry.overlay,
    poster: scriptFinder(description)("poster"),
    originalPoster: scriptFinder(description)("original-poster"),
    errata: errata ? parseErrata(errata.text, errata.file) : [],
    claims: claims ? parseClaims(claims) : [],
    reconstruction: reconstruction?.text,
  };
}
