import { checkSource } from "../../intake/check/check-source.ts";
import { errorsIn, formatDiagnostic } from "../../session/runnable.ts";
import { counted, EXIT, eachReporting, failWith, print, printJson, say } from "../messages.ts";
import { inputOpener } from "../open-input.ts";
import type { InputOptions } from "../options.ts";

export async function check(names: string[], options: InputOptions & { json?: boolean }): Promise<void> {
  const open = await inputOpener(options);
  const found = await eachReporting(names, async (name) => {
    const { source } = await open(name);
    const diagnostics = checkSource(source);
    if (!options.json) {
      for (const diagnostic of diagnostics) print(formatDiagnostic(diagnostic));
      const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
      const summary = `${counted(errorsIn(diagnostics).length, "error")} and ${counted(warnings, "warning")}`;
      say(`${source.file}: ${summary} for ${source.machine.name}`);
    }
    return diagnostics;
  });
  if (options.json) printJson(found.flat());
  if (errorsIn(found.flat()).length > 0) failWith(EXIT.listing);
}
