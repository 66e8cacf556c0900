import { TypeinError } from "../../errors.ts";
import type { Article, Exhibit, ProgramChoice } from "../../exhibits/exhibit.ts";
import { parsePages } from "../../reader/choice.ts";
import { pictureFormat } from "../../reader/formats.ts";
import type { ChosenInput, SourceOptions } from "../source.ts";

/** What `openSource` needs in order to give an exhibit's original. */
export type Original = ChosenInput & Pick<SourceOptions, "machine" | "exhibits" | "errata" | "overlays" | "originalOf">;

const choicesOf = (exhibit: Exhibit): ProgramChoice[] => [exhibit, ...(exhibit.overlays ?? [])];

/** The paths of the files that it names in its folder. */
export function programsNamedBy(exhibit: Exhibit): string[] {
  return [...new Set(choicesOf(exhibit).flatMap(({ program }) => program ?? []))];
}

/** Whether any of the original is printed in the article. */
export function needsArticle(exhibit: Exhibit): boolean {
  if (exhibit.program === undefined) return exhibit.printsListing;
  return choicesOf(exhibit).some(({ program }) => program === undefined);
}

/** Whether the exhibit says more of its original than that it is the article's listing. */
export function choosesOriginal({ program, file, pages, overlays }: Exhibit): boolean {
  return (program ?? file ?? pages ?? overlays) !== undefined;
}

function programNamed({ programs = {}, folder, name }: Exhibit, path: string): Article | undefined {
  return Object.hasOwn(programs, path) ? { file: `${folder ?? name}/${path}`, bytes: programs[path] } : undefined;
}

/** The first file that it names and does not have. */
export function missingProgram(exhibit: Exhibit): string | undefined {
  return programsNamedBy(exhibit).find((path) => !programNamed(exhibit, path));
}

/** An article may be left out of an exhibit, but not a file that it names. */
export function requirePrograms(exhibit: Exhibit): void {
  const missing = missingProgram(exhibit);
  if (missing === undefined) return;
  const description = `${exhibit.folder ?? exhibit.name}/exhibit.yaml`;
  throw new TypeinError("input", `${description}: program: there is no file "${missing}" in the exhibit's folder`);
}

/** `undefined` unless all that it is made of is at hand. */
export function originalFrom(exhibit: Exhibit, article?: Article): Original | undefined {
  const inputs: ChosenInput[] = [];
  for (const { program, file: choice, pages } of choicesOf(exhibit)) {
    const input = program === undefined ? article : programNamed(exhibit, program);
    if (!input) return undefined;
    inputs.push({ file: input.file, bytes: input.bytes, choice, pages: pages ? parsePages(pages) : undefined });
  }
  const [base, ...overlays] = inputs;
  const { name, machine, errata } = exhibit;
  // An article's text is recognised again, and its errata go to the listing that they fit.
  if (!choosesOriginal(exhibit) && !pictureFormat(base.bytes)) return { ...base, machine, exhibits: [exhibit] };
  return { ...base, machine, exhibits: [], errata, overlays, originalOf: name };
}
