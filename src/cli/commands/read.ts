import { transcriptOf } from "../../intake/picture/transcript.ts";
import { errorsIn, formatDiagnostic } from "../../session/runnable.ts";
import { counted, EXIT, failWith, printJson, say } from "../messages.ts";
import { inputOpener } from "../open-input.ts";
import type { InputOptions } from "../options.ts";
import { refuseClashes, STANDARD_STREAM, writeOutput } from "../outputs.ts";

interface ReadOptions extends InputOptions {
  output?: string;
  json?: boolean;
}

export async function read(name: string, options: ReadOptions): Promise<void> {
  const outputs = Object.entries({
    "the JSON": options.json ? STANDARD_STREAM : undefined,
    "the listing": options.output ?? (options.json ? undefined : STANDARD_STREAM),
  }).flatMap(([from, path]) => (path === undefined ? [] : [{ from, path }]));
  refuseClashes(outputs, [name, options.errata]);
  const { source } = await (await inputOpener({ ...options, settlesTies: true }))(name);
  const transcript = transcriptOf(source);

  for (const diagnostic of source.diagnostics) say(formatDiagnostic(diagnostic));
  const doubtful = transcript.lines.filter(({ doubts }) => doubts.length > 0).length;
  const errors = errorsIn(source.diagnostics).length;
  say(
    `${source.file}: ${counted(transcript.lines.length, "line")}, ${doubtful} in doubt, and ${counted(errors, "error")}`,
  );
  if (options.json) printJson(transcript);
  const listing = outputs.find(({ from }) => from === "the listing");
  if (listing) writeOutput(listing.path, transcript.listing);
  if (errors > 0) failWith(EXIT.listing);
}
