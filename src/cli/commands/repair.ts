import { existsSync } from "node:fs";
import { formatErrata } from "../../exhibits/errata-file.ts";
import type { Erratum } from "../../exhibits/erratum.ts";
import { openSource } from "../../intake/open-source.ts";
import { repairSource } from "../../intake/repair/repair-source.ts";
import { errorsIn, formatDiagnostic } from "../../session/runnable.ts";
import { counted, EXIT, failWith, printJson, say } from "../messages.ts";
import { inputOpener } from "../open-input.ts";
import type { InputOptions } from "../options.ts";
import { refuseClashes, STANDARD_STREAM, writeOutput } from "../outputs.ts";

interface RepairOptions extends InputOptions {
  output?: string;
  writeErrata?: string;
  json?: boolean;
}

function describeErratum(erratum: Erratum): string {
  const change =
    "replace" in erratum && erratum.replace !== erratum.with
      ? `${JSON.stringify(erratum.replace)} to ${JSON.stringify(erratum.with)}: `
      : "insert" in erratum
        ? `${JSON.stringify(erratum.insert)} is a line of its own: `
        : "";
  return `line ${erratum.line}: ${change}${erratum.reason}`;
}

/** As comments, which a reviewer can turn into errata by deleting each `#`. */
function suggestionsAsComments(suggested: readonly Erratum[]): string {
  if (suggested.length === 0) return "";
  const entries = formatErrata(suggested).split("\n").slice(2, -1);
  return `\n# Less certain, and not applied. Delete the # before those that you accept.\n${entries.map((line) => `#${line}\n`).join("")}`;
}

export async function repair(name: string, options: RepairOptions): Promise<void> {
  const { output, writeErrata, json } = options;
  const { source, bytes, sourceOptions, paths } = await (await inputOpener(options))(name);
  const outputs = Object.entries({
    "the JSON": json ? STANDARD_STREAM : undefined,
    "the listing": output ?? (json ? undefined : STANDARD_STREAM),
    "the errata": writeErrata,
  });
  refuseClashes(
    outputs.flatMap(([from, path]) => (path === undefined ? [] : [{ from, path }])),
    [...paths, options.errata],
  );
  const { listing, applied, suggested } = repairSource(source);
  const repairs = applied.slice(source.errata.length);

  for (const erratum of repairs) say(`${source.file}: repaired ${describeErratum(erratum)}`);
  for (const erratum of suggested) say(`${source.file}: suggested for ${describeErratum(erratum)}`);
  say(`${source.file}: ${counted(repairs.length, "repair")} applied, ${suggested.length} suggested`);
  if (json) printJson({ listing, applied, suggested });
  if (output !== undefined || !json) writeOutput(output ?? STANDARD_STREAM, listing);
  if (writeErrata !== undefined && applied.length === 0 && existsSync(writeErrata)) {
    say(`${writeErrata} is left as it was: there are no errata to write`);
  } else if (writeErrata !== undefined) {
    writeOutput(writeErrata, formatErrata(applied).replace("errata: []", "errata:") + suggestionsAsComments(suggested));
  }

  const repaired = await openSource(bytes, {
    ...sourceOptions,
    machine: source.machine.name,
    errata: applied,
    fixBugs: true,
  });
  // The mended listing lacks these rows.
  for (const row of repaired.diagnostics.filter(({ code }) => code === "doubtful-row")) say(formatDiagnostic(row));
  for (const error of errorsIn(repaired.diagnostics)) {
    say(formatDiagnostic(error));
    failWith(EXIT.listing);
  }
}
